"""Thresholds on the line (section 3.1)."""

from fractions import Fraction

from splitindex.theory.claims.claim import A_LITTLE, Claim, Status
from splitindex.theory.claims.lemma_1 import AVERAGING
from splitindex.theory.definitions import *

# The paper's construction, which the properties take from `impl`.
in_median_region = variable("InMedianRegion", POINT, BOOL)


def on_thresholds(share: Fraction = Fraction(1, 2), useful_mass: Term = epsilon) -> Claim:
    return Claim(
        "thresholds",
        given([epsilon > 0, epsilon <= 1], splittable(thresholds, share, epsilon, useful_mass)),
        "Thresholds on the line are (1/2, ε, ε)-splittable under any distribution.",
        title="Thresholds are splittable",
        change="“Any ε > 0” means ε ≤ 1.",
        section="3.1",
        reach=Status.PROVED,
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


def thresholds_tight(raised: Term = (rho > Fraction(1, 2)) | (tau > epsilon)) -> Claim:
    premises = atomless, ALL_THRESHOLDS, epsilon > 0, 2 * epsilon < 1, rho > 0, tau > 0, raised
    return Claim(
        "thresholds-tight",
        given(premises, ~set_splittable(thresholds, rho, epsilon, tau)),
        "Without atoms, and for ε < 1/2, thresholds are not (ρ, ε, τ)-splittable with any ρ > 1/2 "
        "or with any τ > ε.",
        title="The constants for thresholds are best",
        sharpens="thresholds",
        change="Neither ρ = 1/2 nor τ = ε can be raised.",
        reach=Status.PROVED,
    )


CLAIMS = [
    on_thresholds().with_false_variants(
        {
            "ρ = 0.51": on_thresholds(HALF + A_LITTLE),
            "τ = 1.01ε": on_thresholds(useful_mass=(1 + A_LITTLE) * epsilon),
        }
    ),
    thresholds_tight().with_false_variants(
        {
            "ρ ≥ 1/2": thresholds_tight((rho >= HALF) | (tau > epsilon)),
            "τ ≥ ε": thresholds_tight((rho > HALF) | (tau >= epsilon)),
        }
    ),
]
