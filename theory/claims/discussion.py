"""Section 4's remarks on teaching and on querying points of disagreement, made exact."""

from fractions import Fraction

from splitindex.theory.claims.claim import Claim, Status
from splitindex.theory.definitions import *
from splitindex.theory.definitions.runs import (
    HONEST,
    RANGE,
    THRESHOLD_POOL,
    draws,
    labels,
    labels_over,
    mistakes,
)

members, points, teaching_dimension, xtd, star_number, queries, vc_dimension = (
    variable(name, INT) for name in ("Members", "Points", "TD", "XTD", "Star", "Queries", "VC")
)
index, least_mass = variable("Index", REAL), variable("LeastMass", REAL)
CHAIN = (
    ratio(1, index) <= xtd,
    xtd <= star_number,
    xtd <= queries,
    queries <= xtd * ceiling(lg(members)),
)


def teaching(*links: Term) -> Claim:
    return Claim(
        "teaching",
        given([members >= 2, least_mass > 0, epsilon > 0], all_of(*links)),
        "On a finite class, the inverse of the splitting index is at most the extended teaching "
        "dimension, which is at most the star number and nearly the number of queries needed.",
        section="4",
        inner_steps={
            "members are labellings too": teaching_dimension <= xtd,
            "a shattered set is a star": vc_dimension <= star_number,
            "each spoke has a point and a leaf": star_number <= least(points, members - 1),
            "a query gives one bit": ceiling(lg(members)) <= queries,
            "a query removes a member": queries <= least(points, members - 1),
        },
        remark="The paper says that Corollary 3 generalises the teaching dimension. Here a class "
        "has Members hypotheses, its lightest point has mass LeastMass, and Index is its splitting "
        "index at ε as τ → 0. XTD is the most points that any labelling needs to leave at most "
        "one member (Hegedüs 1995). Star is the star number (Hanneke and Yang 2015), and Queries "
        "the fewest adaptive queries that identify every target. For the first inequality, give "
        "each point the label that leaves most edges: XTD of those answers remove every edge, so "
        "one of them removes a share of at least 1/XTD.",
        letters={
            members: "the number of hypotheses",
            least_mass: "the mass of the lightest point",
            index: "the splitting index at ε, as τ → 0",
            xtd: "the extended teaching dimension",
            star_number: "the star number",
            queries: "the fewest adaptive queries that identify every target",
        },
    )


def _strictly(place: int) -> Claim:
    small, large = CHAIN[place].args
    return teaching(*CHAIN[:place], small < large, *CHAIN[place + 1 :])


around_interval, disagreement = (
    variable("AroundHeavyInterval", BOOL),
    variable("Disagreement", REAL),
)


def chance_on_intervals(chance: Fraction = Fraction(1, 32)) -> Term:
    return given(
        [around_interval, equal(radius, 4 * epsilon)],
        splitting_mass(*Q, epsilon, Fraction(1, 32)) >= chance * disagreement,
    )


def chance_on_sphere(factor: Fraction = Fraction(3, 2)) -> Term:
    return given(
        [uniform(D), D >= 2, radius * root(D) <= Fraction(1, 10)],
        splitting_mass(*Q, epsilon, rho) <= ratio(factor, rho * root(D)) * disagreement,
    )


BALL = ball(H, h, radius)


def good_chance(reach: Term = 2 * radius) -> Claim:
    return Claim(
        "good-chance",
        given(
            [edges_in(*Q, BALL), long_edges(*Q, epsilon) > 0, rho > 0],
            splitting_mass(*Q, epsilon, rho) <= ratio(reach, rho),
        ),
        "The points that ρ-split a nonempty edge set in B(h, r) have mass at most 2r/ρ, "
        "which is 8ε/ρ in B(h, 4ε).",
        section="4",
        reach=Status.PROVED,
        inner_steps={
            "on intervals the chance is constant": chance_on_intervals(),
            "on the sphere it falls as 1/√D": chance_on_sphere(),
        },
        remark="ε is free, and below 0 it keeps all of Q. The paper remarks that in its examples "
        "a random point of disagreement has a good chance of splitting. Two corollaries, which are "
        "tested and not proved, put numbers on that. Around an interval of mass over 4ε, such a "
        "point of B(h, 4ε) (1/32)-splits with chance at least 1/32. On the sphere in D ≥ 2 "
        "dimensions with r√D ≤ 1/10, the ball disagrees on a slab of mass at least (4/3)r√D, so "
        "the chance is at most 3/(2ρ√D).",
    )


on_thresholds, on_lifted = variable("OnThresholds", BOOL), variable("OnLiftedCircle", BOOL)
cap = variable("c", REAL)
labels_under, queried = (
    variable(name, INT, REAL) for name in ("ChanceLabelsUnder", "ChanceQueried")
)
records, needless_on_trace = variable("Records", INT), variable("NeedlessOnTrace", INT)


def naive_strategy(
    slope: int = 2, wasted: Operand = Fraction(1, 4), rate: Fraction = Fraction(1, 2)
) -> Claim:
    lifted, tenth = [*RANGE, on_lifted, tau > 0], Fraction(1, 10)
    return Claim(
        "naive-strategy",
        given(RANGE, equal(mistakes, 0))
        & given(
            [*RANGE, on_thresholds],
            labels_over(slope * lg(THRESHOLD_POOL / 2 + 1) - lg(delta)) <= delta,
        )
        & given(
            [*lifted, tau <= epsilon, cap <= epsilon],
            labels_under(floor(ratio(wasted, epsilon))) <= Fraction(1, 2),
        )
        & given(
            [*lifted, tau <= tenth, tau * t >= 1, cap * t <= tenth, epsilon * t <= 8],
            queried(t) >= ratio(rate, tau * t),
        ),
        "Querying every random point of disagreement takes O(log 1/ε) labels on thresholds. On "
        "thin caps of the lifted circle it takes Ω(1/ε) if τ ≤ ε, and Ω((1/τ)log(τ/ε)) for larger "
        "τ up to 1/10.",
        section="4",
        inner_steps=HONEST
        | {
            "on thresholds it queries just the draws that come closer to the target": (
                on_thresholds >> (equal(draws, THRESHOLD_POOL) & equal(labels, records))
            ),
            "nor does it query a point of the trace whose label is implied": (
                on_lifted >> equal(needless_on_trace, 0)
            ),
        },
        remark="The paper asks when this strategy works. It goes through the passive learner's m "
        "draws, and Mistakes counts those that its output labels wrongly. ChanceLabelsOver(k) and "
        "ChanceLabelsUnder(k) are the chances that it asks for more, or fewer, than k labels. On "
        "thresholds the j-th draw on one side is queried with chance at most 1/j, independently, "
        "so 2^Labels has mean at most (m/2 + 1)², and Markov's inequality gives the second clause. "
        "On the lifted circle m ≥ 8/ε, the target is tilted and has a cap of length c, and "
        "ChanceQueried(t) is the chance that draw t is queried. Every draw is queried until one "
        "falls on the trace or the cap, and each does so with chance at most 2ε: the third clause. "
        "After j draws on the trace the cap could be in any of an arc of directions, of mean "
        "length 1/(j+1). So draw t is queried with chance at least "
        "(1−τ)(1−ct)(1 − (1−τ)^t)/(τt): the last clause, whose sum over t is the logarithm. "
        "lifted-upper needs O(log 1/ε) labels on the same targets, for every τ.",
        letters={
            on_thresholds: "the class is the thresholds",
            on_lifted: "the class is the lifted circle, and the target is tilted",
            tau: "the mass of the trace, the lower circle",
            cap: "the length of the target's cap",
            t: "the number of a draw",
            labels_under: "ChanceLabelsUnder(k) is the chance that a run asks for under k labels",
            queried: "ChanceQueried(t) is the chance that draw t is queried",
        },
    )


CLAIMS = [
    teaching(*CHAIN).with_false_variants(
        {
            "1/Index < XTD": _strictly(0),
            "XTD < Star": _strictly(1),
            "XTD < Queries": _strictly(2),
            "Queries < XTD·⌈lg Members⌉": _strictly(3),
        }
    ),
    good_chance().with_false_variants({"1.99r/ρ": good_chance(Fraction(199, 100) * radius)}),
    naive_strategy().with_false_variants(
        {
            "half the logarithm on thresholds": naive_strategy(slope=1),
            "4/ε labels on thin caps": naive_strategy(wasted=4),
            "draw t is queried with chance 2/(τt)": naive_strategy(rate=Fraction(2)),
        }
    ),
]
