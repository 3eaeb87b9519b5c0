"""Asking for labels while keeping a trace, and the binary searches that the learners share."""

from bisect import bisect_left
from dataclasses import replace
from fractions import Fraction
from typing import Any, Generic

import numpy as np
from numpy.typing import NDArray

from splitindex.impl.base.arrays import Positions
from splitindex.impl.base.errors import InputError
from splitindex.impl.classes.line.version_space import between
from splitindex.impl.core.hypothesis_class import H
from splitindex.impl.learners.oracle import Oracle, Pool, point_keys
from splitindex.impl.learners.run import Outcome, QueryStep, Run

MAX_LABELS = 2_000_000  # their trace and the oracle's memory of them take about 1 GB


class Queries(Generic[H]):
    """A run in progress. Each label that is paid for is one step, in the current stage."""

    def __init__(self, oracle: Oracle[H], stage: str) -> None:
        self.oracle = oracle
        self.stage = stage
        self.trace: list[QueryStep] = []

    def ask(self, pool: Pool, position: int) -> bool:
        paid = self.oracle.labels
        if paid >= MAX_LABELS:
            raise InputError(f"a run is limited to {MAX_LABELS:,} labels; raise epsilon")
        answer = pool.query(position)
        if self.oracle.labels > paid:
            point = point_keys(pool.points[position : position + 1])[0]
            self.trace.append(QueryStep(point, answer, stage=self.stage))
        return answer

    def note(self, **left: Any) -> None:
        """Add to the last step what its answer left."""
        if self.trace:
            self.trace[-1] = replace(self.trace[-1], **left)

    def finish(self, hypothesis: H, outcome: Outcome = Outcome.FINISHED) -> Run[H]:
        return Run.of(self.oracle, hypothesis, self.trace, outcome)

    def boundary(
        self,
        pool: Pool,
        positions: Positions,
        angles: NDArray[Any],
        start: float,
        stop: float,
        first: bool,
    ) -> Fraction:
        """Where the label changes on a circle, going up from angle `start` to `stop`.

        The label is `first` at `start` and the other at `stop`. Of the pool's points at these
        positions and angles, the k that lie between take at most ⌈lg(k+1)⌉ queries.
        """
        turned, reach = (angles - start) % 1, (stop - start) % 1
        inside = np.flatnonzero((turned > 0) & (turned < reach))
        inside = inside[np.argsort(turned[inside])]
        changed = bisect_left(positions[inside], True, key=lambda at: self.ask(pool, at) != first)
        marks = np.concatenate([[0], turned[inside], [reach]])
        return Fraction(start) + Fraction(between(marks[changed], marks[changed + 1]))

    def arc(
        self,
        pool: Pool,
        positions: Positions,
        angles: NDArray[Any],
        positive: float,
        negative: float,
    ) -> tuple[Fraction, Fraction]:
        """The start and the length of the positive arc, by one search on each side."""
        start = self.boundary(pool, positions, angles, negative, positive, False)
        stop = self.boundary(pool, positions, angles, positive, negative, True)
        return start % 1, (stop - start) % 1
