"""The statements, one file a topic of the paper. No file here imports a proof."""

from splitindex.theory.claims import (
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
