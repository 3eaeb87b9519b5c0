"""Section 4's remarks on teaching and on random points of disagreement, made exact."""

from fractions import Fraction
from functools import partial

from theory.claim import Claim, Status
from theory.claims.sphere import dimension, uniform
from theory.definitions import Q, edges_in, epsilon, long_edges, radius, rho, splitting_mass
from theory.kernel.terms import BOOL, INT, REAL, Term, variable
from theory.logic import all_of, ceiling, equal, given, least, lg, ratio, root
from theory.proofs.good_chance import BALL, prove_good_chance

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
    )


def _strictly(place: int) -> Claim:
    small, large = CHAIN[place].args
    return teaching(*CHAIN[:place], small < large, *CHAIN[place + 1 :])


around_interval, disagreement = (
    variable("AroundHeavyInterval", BOOL),
    variable("Disagreement", REAL),
)


def on_intervals(chance: Fraction = Fraction(1, 32)) -> Term:
    return given(
        [around_interval, equal(radius, 4 * epsilon)],
        splitting_mass(*Q, epsilon, Fraction(1, 32)) >= chance * disagreement,
    )


def on_sphere(factor: Fraction = Fraction(3, 2)) -> Term:
    return given(
        [uniform(dimension), dimension >= 2, radius * root(dimension) <= Fraction(1, 10)],
        splitting_mass(*Q, epsilon, rho) <= ratio(factor, rho * root(dimension)) * disagreement,
    )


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
        proof=partial(prove_good_chance, reach=reach),
        inner_steps={
            "on intervals the chance is constant": on_intervals(),
            "on the sphere it falls as 1/√D": on_sphere(),
        },
        remark="ε is free, and below 0 it keeps all of Q. The paper remarks that in its examples "
        "a random point of disagreement has a good chance of splitting. Two corollaries, which are "
        "tested and not proved, put numbers on that. Around an interval of mass over 4ε, such a "
        "point of B(h, 4ε) (1/32)-splits with chance at least 1/32. On the sphere in D ≥ 2 "
        "dimensions with r√D ≤ 1/10, the ball disagrees on a slab of mass at least (4/3)r√D, so "
        "the chance is at most 3/(2ρ√D).",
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
]
