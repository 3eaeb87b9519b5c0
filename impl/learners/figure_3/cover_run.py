"""A run of Figure 3 on a cover, from one phase to the next."""

from fractions import Fraction
from math import inf
from typing import Generic

from splitindex.impl.base.errors import InputError
from splitindex.impl.core.cover import Cover
from splitindex.impl.core.hypothesis_class import H
from splitindex.impl.learners.figure_3.edge_sources import MakeSource
from splitindex.impl.learners.figure_3.loop import cut_edges
from splitindex.impl.learners.oracle import Oracle
from splitindex.impl.learners.run import Outcome, QueryStep, Run


class CoverRun(Generic[H]):
    """The members that are left, and the queries so far.

    `cautious` is as in `CoverEdges`.
    """

    def __init__(self, oracle: Oracle[H], cover: Cover[H], *, cautious: bool = False) -> None:
        if not cover:
            raise InputError("the learner needs at least one hypothesis to start from")
        self.oracle, self.cover, self._cautious = oracle, cover, cautious
        self.trace: list[QueryStep] = []

    def result(self, outcome: Outcome = Outcome.FINISHED) -> Run[H]:
        return Run.of(self.oracle, self.cover[0], self.trace, outcome)

    def resume_with(self, cover: Cover[H]) -> bool:
        """Go on with those of these members that all answers so far allow, if there are any."""
        allowed = cover.allowing(*self.oracle.answers())
        if allowed:
            self.cover = allowed
        return bool(allowed)

    def reach(
        self, make: MakeSource, length: Fraction, draws: int, candidates: float = inf
    ) -> None:
        """One phase: `cut_edges`, until no two members are farther apart than the length."""
        if len(self.cover) == 1:
            return
        source = make(self.cover, length, self._cautious)
        for step in cut_edges(self.oracle, source, draws, candidates):
            self.trace.append(step)
            self.cover = source.cover
