"""Asking for labels while keeping a trace."""

from dataclasses import replace
from typing import Any, Generic

import numpy as np

from splitindex.impl.base.errors import InputError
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

    def ask_for(self, pool: Pool, number: Any) -> bool:
        """Ask for the first drawn point that equals this one, in a pool of numbers.

        A search asks so seldom that it is cheaper to look for each point than to keep all places.
        """
        return self.ask(pool, int(np.argmax(pool.points == number)))

    def note(self, **left: Any) -> None:
        """Add to the last step what its answer left."""
        if self.trace:
            self.trace[-1] = replace(self.trace[-1], **left)

    def finish(self, hypothesis: H, outcome: Outcome = Outcome.FINISHED) -> Run[H]:
        return Run.of(self.oracle, hypothesis, self.trace, outcome)
