"""Lemma 1, Corollary 3, and the two classes on the line."""

from fractions import Fraction
from functools import partial

from theory import definitions
from theory.claim import Claim, Status
from theory.definitions import (
    H,
    Q,
    S,
    alpha,
    distance,
    epsilon,
    g,
    h,
    i,
    is_long,
    mass,
    n,
    rho,
    splits,
    splittable,
    tau,
    u,
    v,
    x,
)
from theory.kernel.terms import BOOL, HYPOTHESIS, POINT, REAL, Term, variable
from theory.logic import TRUE, equal, every, forall, given, if_else, probability, total
from theory.proofs import star
from theory.proofs.averaging import CUT_ON_AVERAGE, expected_cut, prove_lemma_1
from theory.proofs.intervals import BALL, ENDS_DIFFER, LITTLE_DISAGREEMENT, prove_intervals
from theory.proofs.star import DISJOINT, NOTHING_SPLITS, N, centre, leaf, prove_corollary_3
from theory.proofs.thresholds import prove_thresholds

LEMMA_1_RANGE = alpha > 0, alpha < 1, epsilon > 0, epsilon < 1
LEMMA_1_RHO = (1 - alpha) * epsilon
# The paper's constructions, which the properties take from `impl`.
in_median_region, between = (variable(name, POINT, BOOL) for name in ("InMedianRegion", "Between"))
mass_between = variable("MassBetween", REAL)
in_ball = variable("InBall", HYPOTHESIS, BOOL)
AVERAGING = {
    "that the masses add up to 1": equal(probability(x, TRUE), 1),
    "that the expected cut is the total length of Q_ε": equal(
        expected_cut, total(i, n, if_else(is_long(i), distance(u(i), v(i)), 0))
    ),
    "the expected number of cut edges": CUT_ON_AVERAGE,
}
STAR = (
    N >= 1,
    H(centre),
    every(i, N, star.BALL(leaf(i)) & (distance(centre, leaf(i)) > epsilon)),
    DISJOINT,
)


def lemma_1(useful_mass: Term = alpha * epsilon) -> Claim:
    return Claim(
        "lemma-1",
        given(LEMMA_1_RANGE, splittable(S, LEMMA_1_RHO, epsilon, useful_mass)),
        "Every set of hypotheses is ((1−α)ε, ε, αε)-splittable.",
        section="2.2",
        reach=Status.PROVED,
        proof=partial(prove_lemma_1, rho=LEMMA_1_RHO),
        inner_steps=AVERAGING,
        remark="So the splitting index is at least ε in the limit α → 0, where τ → 0 too.",
    )


def lemma_1_sharp(slope: Term = LEMMA_1_RHO) -> Claim:
    return Claim(
        "lemma-1-sharp",
        given(
            [*LEMMA_1_RANGE, tau * (1 - slope) <= alpha * epsilon],
            splittable(S, LEMMA_1_RHO, epsilon, tau),
        ),
        "Lemma 1 holds with τ = αε/(1−(1−α)ε).",
        reach=Status.PROVED,
        proof=partial(prove_lemma_1, rho=LEMMA_1_RHO),
        inner_steps=AVERAGING,
        remark="The paper's proof gives this if it counts the points that do not split exactly.",
    )


def corollary_3(too_much: Term = rho * N > 1) -> Claim:
    return Claim(
        "corollary-3",
        given([*STAR, epsilon >= 0, too_much, tau > 0], ~splittable(star.BALL, rho, epsilon, tau)),
        "A ball that holds a star of N long spokes with disjoint disagree sets "
        "is not (ρ, ε, τ)-splittable for ρ > 1/N.",
        section="2.3",
        reach=Status.PROVED,
        proof=prove_corollary_3,
        inner_steps={
            "that no point splits the star": NOTHING_SPLITS,
            "that the code finds the ball": forall(g, equal(in_ball(g), star.BALL(g))),
        },
        remark='The paper says "any τ". It must be positive: at τ = 0 every set is splittable.',
    )


def thresholds(share: Fraction = Fraction(1, 2)) -> Claim:
    return Claim(
        "thresholds",
        given(
            [epsilon > 0, epsilon <= 1], splittable(definitions.thresholds, share, epsilon, epsilon)
        ),
        "Thresholds on the line are (1/2, ε, ε)-splittable under any distribution.",
        section="3.1",
        reach=Status.PROVED,
        proof=partial(prove_thresholds, rho=share),
        inner_steps={
            **AVERAGING,
            "that the median region splits": forall(
                x, in_median_region(x) >> splits(*Q, epsilon, x, share)
            ),
            "the mass of the median region": probability(x, in_median_region(x)) >= epsilon,
        },
        remark='The paper assumes a density; atoms do no harm. Its "any ε > 0" needs '
        "ε ≤ 1, since no set has mass over 1.",
    )


def intervals(share: Fraction = Fraction(1, 32)) -> Claim:
    return Claim(
        "intervals",
        given(
            [definitions.intervals(h), epsilon > 0, mass(h) > 4 * epsilon],
            splittable(BALL, share, epsilon, epsilon / 8),
        ),
        "Around an interval h of mass over 4ε, the ball B(h, 4ε) is (1/32, ε, ε/8)-splittable.",
        section="3.2",
        reach=Status.PROVED,
        proof=partial(prove_intervals, rho=share),
        inner_steps={
            **AVERAGING,
            "the mass on which the ends differ from h": LITTLE_DISAGREEMENT,
            "that they differ between the boxes only": forall(x, ENDS_DIFFER >> between(x)),
            "the mass between the boxes": mass_between <= 16 * epsilon,
        },
        remark="The paper also bounds the mass between the boxes below by 4ε. That needs "
        "a density, but the claim does not need it.",
    )


CLAIMS = [
    lemma_1().with_false_variants({"τ = 2αε": lemma_1(2 * alpha * epsilon)}),
    lemma_1_sharp().with_false_variants({"τ = αε/(1−ε)": lemma_1_sharp(epsilon)}),
    corollary_3().with_false_variants({"ρ ≥ 1/N": corollary_3(rho * N >= 1)}),
    thresholds().with_false_variants({"ρ = 2/3": thresholds(Fraction(2, 3))}),
    intervals().with_false_variants({"ρ = 1/2": intervals(Fraction(1, 2))}),
]
