"""Section 4's remarks made exact, and later results that tie the index to other measures."""

from fractions import Fraction

from splitindex.theory.claims.claim import A_LITTLE, Claim, Status
from splitindex.theory.definitions import *
from splitindex.theory.definitions import runs
from splitindex.theory.definitions.measures import *
from splitindex.theory.definitions.naive import asks, chance_asked, naive_over, naive_under

least_mass = variable("μ", REAL)
ALL_HEAVY = forall(y, probability(x, equal(x, y)) >= least_mass)
_BY_HALVING = t * ceiling(lg(N))
_MEMBER_LETTERS = {N: "the number of hypotheses listed", member: "c(i) is hypothesis i of the list"}


def teaching(
    share: Operand = 1,
    from_star: Term = s,
    from_queries: Term = k,
    queries: Term = _BY_HALVING,
) -> Claim:
    return Claim(
        "teaching",
        given(
            [xtd_at_most(S, t), t >= 1, epsilon >= 0, ALL_HEAVY],
            splittable(S, ratio(share, t), epsilon, least_mass),
        )
        & given([star_at_most(S, s), s >= 0, lists_points(m, point)], xtd_at_most(S, from_star))
        & given([queries_at_most(S, k), k >= 0], xtd_at_most(S, from_queries))
        & given(
            [xtd_at_most(S, t), t >= 0, N >= 1, lists_members(N, member, S)],
            queries_at_most(S, queries),
        ),
        "On a finite table, the inverse of the splitting index is at most the extended teaching "
        "dimension, which is at most the star number and nearly the number of queries needed.",
        title="The teaching dimension",
        section="4",
        reach=Status.PROVED,
        inner_steps={
            "members are labellings too": xtd_at_most(S, t) >> td_at_most(S, t),
            "a shattered set is a star": star_at_most(S, s) >> vc_at_most(S, s),
            "each spoke has a point and a leaf": star_at_most(S, m) & star_at_most(S, N - 1),
            "a query gives one bit": queries_at_most(S, k) >> (ceiling(lg(N)) <= k),
            "a query removes a member": queries_at_most(S, m) & queries_at_most(S, N - 1),
        },
        remark="The paper says only that Corollary 3 generalises the teaching dimension. The four "
        "clauses are 1/index ≤ XTD, XTD ≤ star number, XTD ≤ queries, and queries ≤ XTD·⌈lg N⌉. "
        "None is new: see Hegedüs (1995) for the extended teaching dimension XTD, and Hanneke and "
        "Yang (2015) for the star number. The first clause bounds the index as τ → 0 if every "
        "point has positive mass. The property reads each measure off `measure`.",
        letters={
            **_MEMBER_LETTERS,
            t: "a bound on the extended teaching dimension",
            s: "a bound on the star number",
            k: "a bound on the queries needed",
            m: "the number of points listed",
            point: "z(j) is point j of the list",
            least_mass: "a mass that every point has, or more",
        },
    )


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
        title="The chance that a point splits",
        reach=Status.PROVED,
        inner_steps={
            "on intervals the chance is constant": chance_on_intervals(),
            "on the sphere it falls as 1/√D": chance_on_sphere(),
        },
        remark="This upper bound is ours, and is not in the paper. ε is free, and below 0 it keeps "
        "all of Q. Section 4 remarks that in its positive examples a random point of disagreement "
        "has a good chance of Ω(1)-splitting, which is a lower bound. Two corollaries, tested and "
        "not proved, say where that holds of the ball B(h, 4ε). It holds around an interval of "
        "mass over 4ε, where such a point (1/32)-splits with chance at least 1/32. By the claim "
        "thresholds it holds there too: ε of a mass of at most 8ε (1/2)-splits. On the sphere "
        "it holds only with a chance that falls with the dimension D ≥ 2: if r√D ≤ 1/10, the ball "
        "disagrees on a slab of mass at least (4/3)r√D, so the chance is at most 3/(2ρ√D).",
    )


def star_disagreement(most: Term = s * radius) -> Claim:
    return Claim(
        "star-disagreement",
        given(
            [H(h), star_at_most(H, s), s >= 0, radius >= 0, N >= 0, every(i, N, BALL(member(i)))],
            probability(x, in_dispute(N, member, x)) <= most,
        ),
        "If the star number is at most s, finitely many members of B(h, r) disagree on mass at "
        "most s·r.",
        title="The star number bounds disagreement",
        reach=Status.PROVED,
        remark="After Hanneke and Yang (2015). So on a finite class the disagreement coefficient "
        "is at most the star number, whatever the distribution.",
        letters={**_MEMBER_LETTERS, s: "a bound on the star number"},
    )


_STAR_SHARE = ratio(1, 8 * s)


def star_splitting(share: Term = _STAR_SHARE, useful_mass: Term = epsilon / 2) -> Claim:
    return Claim(
        "star-splitting",
        given(
            [H(h), star_at_most(H, s), s >= 1, epsilon > 0, epsilon < 1],
            splittable(ball(H, h, 4 * epsilon), share, epsilon, useful_mass),
        ),
        "If the star number is at most s ≥ 1, then B(h, 4ε) is (1/(8s), ε, ε/2)-splittable.",
        title="The star number bounds the index",
        reach=Status.PROVED,
        remark="After Hanneke and Yang (2015). It holds for every distribution, and follows from "
        "star-disagreement by the argument of Lemma 1.",
        letters={**_MEMBER_LETTERS, s: "a bound on the star number"},
    )


def average_splitting(share: Term = rho / 2, least_average: Term = 2 * epsilon) -> Claim:
    return Claim(
        "average-splitting",
        given(
            [
                splittable(S, rho, epsilon, tau),
                rho >= 0,
                epsilon >= 0,
                N >= 0,
                every(i, N, S(member(i))),
                every(i, N, prior(i) >= 0),
                equal(total(i, N, prior(i)), 1),
                average_distance(*PRIOR) > least_average,
            ],
            probability(x, splits_on_average(*PRIOR, x, share)) >= tau,
        ),
        "A set that is (ρ, ε, τ)-splittable with repeated edges has average splitting "
        "(ρ/2, 2ε, τ) under every prior on finitely many members.",
        title="Average splitting",
        reach=Status.PROVED,
        remark="After Tosh and Dasgupta (2017), who measure a version space by the average "
        "distance between its members in place of its diameter. The proof repeats each edge in "
        "proportion to its weight, so it needs splittability for edge sets with repeats.",
        letters={**_MEMBER_LETTERS, prior: "w(i) is the prior chance of hypothesis i"},
    )


code_asks = variable("CodeAsks", INT, BOOL)
ON_THRESHOLDS = forall(h, H(h) >> thresholds(h)), H(target), quantiles(position), INDEPENDENT
ON_LIFTED = (
    *(lifted_circle(tau), tau > 0, holds_planes(H)),
    *(tilted(target, facing, cap), cap >= 0, INDEPENDENT),
)
TENTH = Fraction(1, 10)
LATE = tau <= TENTH, tau * t >= 1, cap * t <= TENTH


def naive_strategy(
    slope: Operand = 2, wasted: Operand = Fraction(1, 4), rate: Fraction = Fraction(1, 2)
) -> Claim:
    asked_for, agrees = asks(H, target, sample, j), ~differ(h, target, sample(j))
    same_queries = every(j, t + 1, equal(asks(H, h, sample, j), asked_for))
    return Claim(
        "naive-strategy",
        given(
            [H(target), H(h), t >= 0, every(j, t, asked_for >> agrees)],
            every(j, t, agrees) & same_queries,
        )
        & given(
            [*ON_THRESHOLDS, m >= 0, delta > 0],
            naive_over(H, target, m, slope * lg(m / 2 + 1) - lg(delta)) <= delta,
        )
        & given(
            [*ON_LIFTED, tau <= epsilon, cap <= epsilon, epsilon * m >= 8],
            naive_under(H, target, m, floor(ratio(wasted, epsilon))) <= HALF,
        )
        & given([*ON_LIFTED, *LATE], chance_asked(H, target, t) >= ratio(rate, tau * t)),
        "Querying every random point of disagreement takes O(log 1/ε) labels on thresholds. On "
        "thin caps of the lifted circle it takes Ω(1/ε) if τ ≤ ε. For τ up to 1/10, draw number t "
        "is queried with chance Ω(1/(τt)).",
        title="When the naive strategy works",
        reach=Status.PROVED,
        inner_steps=runs.HONEST
        | {
            "the code asks for the same labels": every(j, t + 1, equal(code_asks(j), asked_for)),
            "its output labels every drawn point rightly": equal(runs.mistakes, 0),
        },
        remark="Section 4 asks when this strategy works. It goes through the passive learner's m "
        "draws, and returns any member h that fits the answers. By the first clause h fits all "
        "the draws, and as the target it would have had the same queries. On thresholds "
        "m = ⌈ln(2/δ)/ε⌉, and on the lifted circle m ≥ 8/ε. Summed over t up to 1/(10ε), the "
        "last clause gives Ω((1/τ)log(τ/ε)) labels on average, if τ > 10ε and the cap has length "
        "c ≤ ε. That sum is taken on paper. lifted-upper needs O(log 1/ε) labels on the same "
        "targets.",
        letters={
            sample: "a sample, whose point j is z(j)",
            m: "the number of draws",
            tau: "the mass of the trace, the lower circle",
            facing: "the target's direction",
            cap: "the length of the target's cap",
            t: "the number of a draw",
        },
    )


CLAIMS = [
    teaching().with_false_variants(
        {
            "1/Index < XTD": teaching(share=1 + A_LITTLE),
            "XTD < Star": teaching(from_star=s - 1),
            "XTD < Queries": teaching(from_queries=k - 1),
            "Queries < XTD·⌈lg N⌉": teaching(queries=_BY_HALVING - 1),
        }
    ),
    good_chance().with_false_variants({"1.99r/ρ": good_chance(Fraction(199, 100) * radius)}),
    # The true constants are about 1.5, 0.55 and 0.72 on the tasks that are tried.
    naive_strategy().with_false_variants(
        {
            "1.4 for 2 on thresholds": naive_strategy(slope=Fraction(7, 5)),
            "0.9/ε labels on thin caps": naive_strategy(wasted=Fraction(9, 10)),
            "draw t is queried with chance 4/(5τt)": naive_strategy(rate=Fraction(4, 5)),
        }
    ),
    star_disagreement().with_false_variants(
        {"0.99·s·r": star_disagreement((1 - A_LITTLE) * s * radius)}
    ),
    # The edges are ρ = 1/s and τ = ε, which stars meet.
    star_splitting().with_false_variants(
        {
            "ρ = 1.01/s": star_splitting(share=ratio(1 + A_LITTLE, s)),
            "τ = 1.01ε": star_splitting(useful_mass=(1 + A_LITTLE) * epsilon),
        }
    ),
    # Both constants are the best, as the cluster of short edges grows.
    average_splitting().with_false_variants(
        {
            "0.54ρ": average_splitting(share=Fraction(27, 50) * rho),
            "an average over 1.8ε": average_splitting(least_average=Fraction(9, 5) * epsilon),
        }
    ),
]
