"""What a query is chosen to cut down: all long edges, a sample of them, or the hypotheses."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np

from splitindex.impl.base.arrays import Counts, Labels, Positions
from splitindex.impl.base.errors import InputError
from splitindex.impl.base.exact import brief
from splitindex.impl.core.covers import Cover
from splitindex.impl.metrics.distances import Metric
from splitindex.impl.metrics.long_edges import BLOCK_COLUMNS, MOST_HYPOTHESES, SIDE

MOST_SAMPLED = 10**7
TRIES_AT_ONCE = 2**16
PAIRS_SCANNED_PER_TRY = 1000  # about how much cheaper a pair is in a block than at random


class Goal(ABC):
    """One phase's work, which is done when no two members are farther apart than its length."""

    judges: Cover[Any]  # the members whose labels decide what an answer leaves
    size: int  # how many things are to be cut down
    edges: int | None  # how many long edges are left, if that is known

    @abstractmethod
    def left(self, labels: Labels) -> tuple[Counts, Counts]:
        """For each point, how many of the things answer 1 leaves, and how many answer 0 leaves."""

    @abstractmethod
    def keep(self, cover: Cover[Any], kept: Labels) -> None:
        """Go on with this cover, which is the marked members of the last one."""


MakeGoal = Callable[[Cover[Any], Fraction], Goal]


class AllEdges(Goal):
    """Figure 3's Q: every pair longer than the length."""

    def __init__(self, cover: Cover[Any], length: Fraction) -> None:
        if len(cover) > MOST_HYPOTHESES:
            raise InputError(
                f"a cover of {len(cover):,} hypotheses is too large for memory; the limit is "
                f"{MOST_HYPOTHESES:,}, unless the edges are sampled"
            )
        self._long = cover.metric().long_edges(length)
        self.judges = cover
        self.size = self.edges = self._long.size

    def left(self, labels: Labels) -> tuple[Counts, Counts]:
        return self._long.survivors(labels)

    def keep(self, cover: Cover[Any], kept: Labels) -> None:
        self._long = self._long.keep(kept)
        self.judges = cover
        self.size = self.edges = self._long.size


class AllMembers(Goal):
    """Generalised binary search counts hypotheses. The long edges only say when to stop."""

    def __init__(self, cover: Cover[Any], long: Goal) -> None:
        self._long = long
        self.judges, self.size, self.edges = cover, len(cover), long.edges

    def left(self, labels: Labels) -> tuple[Counts, Counts]:
        ones = np.count_nonzero(labels, axis=0)
        return ones, len(labels) - ones

    def keep(self, cover: Cover[Any], kept: Labels) -> None:
        self._long.keep(cover, kept)
        self.judges, self.size, self.edges = cover, len(cover), self._long.edges


class SampledEdges(Goal):
    """`size` independent, uniform edges of Q, drawn afresh after each answer."""

    def __init__(
        self, cover: Cover[Any], length: Fraction, coins: np.random.Generator, size: int = 4096
    ) -> None:
        if size > MOST_SAMPLED:
            raise InputError(
                f"cannot sample {brief(size)} edges a round; the limit is {MOST_SAMPLED:,}"
            )
        self.size, self._length, self._coins = size, length, coins
        self._sample(cover)

    def _sample(self, cover: Cover[Any]) -> None:
        pairs = sample_long_pairs(cover.metric(), self._length, self.size, self._coins)
        ends, places = np.unique(pairs, return_inverse=True)
        self._pairs = places.reshape(pairs.shape)
        self.judges = cover.take(ends)
        self.edges = None if pairs.size else 0

    def left(self, labels: Labels) -> tuple[Counts, Counts]:
        both, either = np.zeros((2, labels.shape[1]), dtype=np.int64)
        for start in range(0, self.size, 255):  # as many as can be summed in a byte
            first, second = labels.view(np.uint8)[self._pairs[:, start : start + 255]]
            both += (first & second).sum(axis=0, dtype=np.uint8)
            either += (first | second).sum(axis=0, dtype=np.uint8)
        return both, self.size - either

    def keep(self, cover: Cover[Any], kept: Labels) -> None:
        self._sample(cover)


def long_edges_that_fit(cover: Cover[Any], length: Fraction, coins: np.random.Generator) -> Goal:
    """All the long edges if they fit in memory, and a sample if not."""
    if len(cover) <= MOST_HYPOTHESES:
        return AllEdges(cover, length)
    return SampledEdges(cover, length, coins)


def sample_long_pairs(
    metric: Metric, length: Fraction, size: int, coins: np.random.Generator
) -> Positions:
    """Two rows: the ends of `size` independent, uniform long edges, or of none if none exist.

    Random pairs are tried first. If long ones prove rare, every pair is looked at, a block at
    a time. So an empty result is certain, and the memory is linear in the hypotheses.
    """
    found = np.empty((2, 0), dtype=np.int64)
    for _ in range(metric.count**2 // (PAIRS_SCANNED_PER_TRY * TRIES_AT_ONCE)):
        pairs = coins.integers(metric.count, size=(2, TRIES_AT_ONCE))
        found = np.hstack([found, pairs[:, metric.gaps(*pairs) > metric.limit(length)]])
        if found.shape[1] >= size:
            return found[:, :size]

    def block(top: int, left: int) -> Labels:
        bottom = min(top + SIDE, metric.count)
        right = min(left + BLOCK_COLUMNS, bottom)
        long = metric.is_long(length, slice(top, bottom), slice(left, right))
        return long if right <= top else np.tril(long, top - left - 1)

    tops = range(0, metric.count, SIDE)
    corners = [(top, left) for top in tops for left in range(0, top + 1, BLOCK_COLUMNS)]
    counts = np.array([np.count_nonzero(block(*corner)) for corner in corners])
    if not counts.any():
        return found
    shares = np.bincount(
        np.searchsorted(counts.cumsum(), coins.integers(counts.sum(), size=size), "right")
    )
    parts = []
    for (top, left), share in zip(corners, shares, strict=False):
        if share:
            long = block(top, left)
            rows, columns = np.divmod(coins.choice(np.flatnonzero(long), share), long.shape[1])
            parts.append([top + rows, left + columns])
    return np.hstack(parts)
