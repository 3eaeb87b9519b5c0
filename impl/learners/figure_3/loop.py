"""The loop that Figure 3 and generalised binary search share: draw, query the best, discard."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from fractions import Fraction
from math import inf
from typing import Any, NamedTuple

import numpy as np

from splitindex.impl.base.arrays import Counts, Points, Positions
from splitindex.impl.base.errors import InputError
from splitindex.impl.learners.oracle import Oracle, Pool, PoolExhausted
from splitindex.impl.learners.run import QueryStep

DRAWS_AT_ONCE = 2**16
SPARE = 2  # a pool is to hold this many times the useful points that a round wants


class EdgeSource(ABC):
    """One phase's Q: the edges longer than `length` in the version space, or a stand-in for them.

    The loop sees nothing else, so a source may keep its hypotheses in any way.
    """

    length: Fraction
    size: int  # how many edges `left` counts among
    patience = 1000  # a long edge stays uncut by patience/length draws with chance e^−patience

    @property
    @abstractmethod
    def done(self) -> bool:
        """Whether no long edge is left."""

    @abstractmethod
    def batches(self, points: Points) -> Iterator[Positions]:
        """The positions of the points worth scoring, in order, as many at a time as fit."""

    @abstractmethod
    def left(self, points: Points) -> Counts:
        """For each point, how many of the edges its worse answer leaves.

        A useful point that another surely beats may be given more, though less than `size`.
        """

    @abstractmethod
    def answer(self, point: Points, label: bool) -> QueryStep:
        """Take in the label of one point, given as an array of one, and say what it left."""


class Round(NamedTuple):
    best: tuple[Pool, int] | None
    draws_per_useful: float


def cut_edges(
    oracle: Oracle[Any], source: EdgeSource, draws: int, candidates: float
) -> Iterator[QueryStep]:
    """Query the best of `draws` points, round after round, until no long edge is left.

    A round stops drawing once it has seen `candidates` useful points, and the next draws its points
    in pools that should just do. A round that sees none costs no label. Raises `PoolExhausted`
    before a round that the oracle's draws would not last.
    """
    idle, draws_per_useful = 0, inf
    while not source.done:
        if oracle.draws + draws > oracle.max_draws:
            raise PoolExhausted("the draws ran out")
        at_once = int(min(SPARE * candidates * draws_per_useful, DRAWS_AT_ONCE))
        best, draws_per_useful = _round(oracle, source, draws, at_once, candidates)
        if best:
            pool, position = best
            yield source.answer(pool.points[position : position + 1], pool.query(position))
            idle = 0
        elif (idle := idle + draws) > source.patience / source.length:
            raise InputError(
                f"none of {idle:,} points separates two hypotheses said to be over "
                f"{source.length} apart: the class's distances do not fit its labels"
            )


def _round(
    oracle: Oracle[Any], source: EdgeSource, draws: int, at_once: int, candidates: float
) -> Round:
    """Find the point whose worse answer leaves least, and of equals the first drawn.

    A point is useful only if each answer removes something. So one on which the members
    agree is never queried, and no answer can remove them all.
    """
    best, least, useful = None, source.size, 0
    for drawn in range(0, draws, at_once):
        pool = oracle.draw(min(at_once, draws - drawn))
        for positions in source.batches(pool.points):
            worst = source.left(pool.points[positions])
            if worst.min() < least:
                best, least = (pool, int(positions[worst.argmin()])), worst.min()
            useful += int(np.count_nonzero(worst < source.size))
            if useful >= candidates:
                return Round(best, (drawn + len(pool)) / useful)
    return Round(best, inf)
