"""Lemma 1: every set of hypotheses is splittable (section 2.2)."""

from splitindex.theory.claims.claim import A_LITTLE, Claim, Status
from splitindex.theory.definitions import *

LEMMA_1_RANGE = alpha > 0, alpha < 1, epsilon > 0, epsilon < 1
LEMMA_1_RHO = (1 - alpha) * epsilon
cut_here = cut(*Q, epsilon, x)
CUT_ON_AVERAGE = expected_cut(*Q, epsilon) >= epsilon * size

AVERAGING = {
    "that the masses add up to 1": equal(probability(x, TRUE), 1),
    "that the expected cut is the total length of Q_ε": equal(
        expected_cut(*Q, epsilon), total(i, n, if_else(is_long(i), distance(u(i), v(i)), 0))
    ),
    "the expected number of cut edges": CUT_ON_AVERAGE,
}


def lemma_1(useful_mass: Term = alpha * epsilon) -> Claim:
    return Claim(
        "lemma-1",
        given(LEMMA_1_RANGE, splittable(S, LEMMA_1_RHO, epsilon, useful_mass)),
        "Every set of hypotheses is ((1−α)ε, ε, αε)-splittable.",
        title="Lemma 1",
        change="It gives an index of at least ε only in the limit α → 0, where τ → 0 too.",
        section="2.2",
        reach=Status.PROVED,
        inner_steps=AVERAGING,
        remark="So the splitting index is at least ε in the limit α → 0, where τ → 0 too.",
    )


def lemma_1_sharp(room: Term = alpha * epsilon) -> Claim:
    return Claim(
        "lemma-1-sharp",
        given(
            [*LEMMA_1_RANGE, tau * (1 - LEMMA_1_RHO) <= room],
            splittable(S, LEMMA_1_RHO, epsilon, tau),
        ),
        "Lemma 1 holds with τ = αε/(1−(1−α)ε).",
        title="Lemma 1, sharpened",
        sharpens="lemma-1",
        change="τ = αε/(1−(1−α)ε) in place of αε.",
        reach=Status.PROVED,
        inner_steps=AVERAGING,
        remark="The paper's proof gives this if it counts the points that do not split exactly.",
    )


_TOO_MUCH = (1 + A_LITTLE) * alpha * epsilon
CLAIMS = [
    lemma_1().with_false_variants({"τ = 1.01αε": lemma_1(_TOO_MUCH)}),
    lemma_1_sharp().with_false_variants({"τ = 1.01αε/(1−(1−α)ε)": lemma_1_sharp(_TOO_MUCH)}),
]
