"""Each learner's bound on its labels, with the ρ and τ that the ledger has for the class."""

from fractions import Fraction
from functools import cache, partial

from splitindex.impl.core.hypothesis_class import H, HypothesisClass
from splitindex.impl.learners.bounds import Bound, Setting
from splitindex.impl.learners.catalogue import LEARNERS
from splitindex.properties.experiments.lower_bound import true_words
from splitindex.properties.experiments.statements import premises_hold, rho_and_tau
from splitindex.theory import definitions as the


def label_bound(
    space: HypothesisClass[H], learner: str, target: H, epsilon: Fraction, delta: Fraction
) -> Bound | None:
    """The bound for this target, or None if we know of none."""
    constants = cache(partial(best_constants, space, target))
    rho, tau = (lambda length: constants(length)[0]), (lambda length: constants(length)[1])
    return LEARNERS[learner].bound(Setting(space, target, epsilon, delta, rho, tau))


def best_constants(
    space: HypothesisClass[H], target: H, length: Fraction
) -> tuple[Fraction, Fraction]:
    """ρ and τ for B(target, 4Δ), by a claim of the class if one applies, or else by Lemma 1."""
    values = {**true_words(space, target), the.epsilon: length, the.alpha: Fraction(1, 2)}
    for claim_id in space.paper_claims:
        if premises_hold(claim_id, values):
            return rho_and_tau(claim_id, values)
    return rho_and_tau("lemma-1", values)
