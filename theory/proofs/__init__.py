"""The proofs, under the names of the files that state their claims. None is trusted."""

from splitindex.theory.proofs import (
    corollary_3,
    discussion,
    first_learners,
    intervals,
    lemma_1,
    metric,
    theorem_2,
    theorem_4,
    theorem_5,
    thresholds,
)

TOPICS = (
    first_learners,
    metric,
    lemma_1,
    theorem_2,
    corollary_3,
    theorem_4,
    thresholds,
    intervals,
    theorem_5,
    discussion,
)
