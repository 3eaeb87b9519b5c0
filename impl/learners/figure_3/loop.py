"""The loop that Figure 3 and generalised binary search share: draw, query the best, discard."""

from collections.abc import Iterator
from fractions import Fraction
from math import inf
from typing import Any, Generic

import numpy as np

from splitindex.impl.base.arrays import Labels, Points, Positions
from splitindex.impl.base.errors import InputError
from splitindex.impl.core.covers import Cover
from splitindex.impl.core.hypothesis_class import H
from splitindex.impl.learners.figure_3.edge_sources import Goal, MakeGoal
from splitindex.impl.learners.oracle import Oracle, Pool, PoolExhausted, plain
from splitindex.impl.learners.run import Outcome, Run, Step

DRAWS_AT_ONCE = 2**16
LABELS_AT_ONCE = 2**20
PATIENCE = 1000  # an edge longer than Δ stays uncut by PATIENCE/Δ draws with chance e^−PATIENCE


class Search(Generic[H]):
    """A version space, shrinking under an oracle's answers.

    A `cautious` search discards a member only when all the hypotheses that it stands for are
    contradicted. `draw_limit` bounds the oracle's total count of draws.
    """

    def __init__(self, oracle: Oracle[H], cover: Cover[H], *, cautious: bool = False) -> None:
        if not cover:
            raise InputError("the learner needs at least one hypothesis to start from")
        self.oracle, self.cover, self._cautious = oracle, cover, cautious
        self.draw_limit = oracle.max_draws
        self.trace: list[Step] = []

    def result(self, outcome: Outcome = Outcome.FINISHED) -> Run[H]:
        return Run.of(self.oracle, self.cover[0], self.trace, outcome)

    def resume_with(self, cover: Cover[H]) -> bool:
        """Go on with those of these members that all answers so far allow, if there are any."""
        allowed = cover.allowing(*self.oracle.answers())
        if allowed:
            self.cover = allowed
        return bool(allowed)

    def reach(self, make: MakeGoal, length: Fraction, draws: int, candidates: float = inf) -> None:
        """Query the best of `draws` points, round after round, until no long edge is left.

        A round stops drawing once it has seen `candidates` useful points. If it sees none, it
        costs no label. Raises `PoolExhausted` if the draws run out.
        """
        if len(self.cover) == 1:
            return
        goal, idle = make(self.cover, length), 0
        while goal.edges != 0:
            if self.oracle.draws + draws > self.draw_limit:
                raise PoolExhausted("the draws ran out")
            if best := self._best(goal, draws, candidates):
                self._query(goal, *best)
                idle = 0
            elif (idle := idle + draws) > PATIENCE / length * (100 if self._cautious else 1):
                raise InputError(
                    f"none of {idle:,} points separates two hypotheses said to be over {length} "
                    "apart: the class's distances do not fit its labels"
                )

    def _labels(self, cover: Cover[Any], points: Points) -> tuple[Labels, Labels]:
        if self._cautious:
            return cover.bounds(points)
        labels = cover.predict(points)
        return labels, labels

    def _batches(self, judges: Cover[Any], draws: int) -> Iterator[tuple[Pool, Positions]]:
        width = max(LABELS_AT_ONCE // len(judges), 128)
        for done in range(0, draws, DRAWS_AT_ONCE):
            pool = self.oracle.draw(min(DRAWS_AT_ONCE, draws - done))
            distinct = judges.distinct(pool.points)
            for start in range(0, len(distinct), width):
                yield pool, distinct[start : start + width]

    def _best(self, goal: Goal, draws: int, candidates: float) -> tuple[Pool, int] | None:
        """The point whose worse answer leaves least, and of equals the first drawn.

        A point is useful only if each answer removes something. So one on which the members
        agree is never queried, and no answer can remove them all.
        """
        best, least = None, goal.size
        for pool, positions in self._batches(goal.judges, draws):
            surely, possibly = self._labels(goal.judges, pool.points[positions])
            contested = np.flatnonzero(surely.any(axis=0) & ~possibly.all(axis=0))
            if not len(contested):
                continue
            if 2 * len(contested) > len(positions):  # too few to drop to repay a copy
                contested = np.arange(len(positions))
                ones, zeros = goal.left(possibly)
            else:
                ones, zeros = goal.left(possibly.take(contested, axis=1))
            if surely is not possibly:
                _, zeros = goal.left(surely.take(contested, axis=1))
            worst = np.maximum(ones, zeros)
            if worst.min() < least:
                best, least = (pool, int(positions[contested[worst.argmin()]])), worst.min()
            candidates -= np.count_nonzero(worst < goal.size)
            if candidates <= 0:
                break
        return best

    def _query(self, goal: Goal, pool: Pool, position: int) -> None:
        point, answer = pool.points[position : position + 1], pool.query(position)
        surely, possibly = self._labels(self.cover, point)
        kept = (possibly if answer else ~surely)[:, 0]
        self.cover = self.cover.take(np.flatnonzero(kept))
        goal.keep(self.cover, kept)
        step = Step(plain(point)[0], answer, len(self.cover), goal.edges, self.cover.diameter)
        self.trace.append(step)
