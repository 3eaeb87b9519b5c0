"""The sources of edges that a cover gives: all long edges, a sample of them, or its members."""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np

from splitindex.impl.base.arrays import Counts, Labels, Points, Positions
from splitindex.impl.base.errors import InputError
from splitindex.impl.base.exact import brief
from splitindex.impl.core.cover import Cover
from splitindex.impl.learners.figure_3.loop import EdgeSource
from splitindex.impl.learners.oracle import point_keys
from splitindex.impl.learners.run import QueryStep
from splitindex.impl.metrics.distances import Metric
from splitindex.impl.metrics.long_edges import BLOCK_COLUMNS, MOST_HYPOTHESES, SIDE

LABELS_AT_ONCE = 2**20
MOST_SAMPLED = 10**7
TRIES_AT_ONCE = 2**16
PAIRS_SCANNED_PER_TRY = 1000  # about how much cheaper a pair is in a block than at random


class CoverEdges(EdgeSource):
    """Edges among the members of a cover, which shrinks with each answer.

    If `cautious`, a member is discarded only when all the hypotheses that it stands for are
    contradicted.
    """

    edges: int | None  # how many long edges are left, if that is known

    def __init__(self, cover: Cover[Any], length: Fraction, cautious: bool) -> None:
        self.cover, self.length, self.cautious = cover, length, cautious
        if cautious:  # fewer points separate two whole cells
            self.patience *= 100
        # A step of the trace measures its diameter from these. A cover for each would fill memory.
        self._first, self._places = cover, np.arange(len(cover))
        self._answers, self._survived = 0, np.zeros(len(cover), dtype=np.int64)

    @property
    def judges(self) -> Cover[Any]:
        """The members whose labels decide what an answer leaves."""
        return self.cover

    @abstractmethod
    def survivors(self, labels: Labels) -> tuple[Counts, Counts]:
        """From the judges' labels: how many edges answer 1 leaves, and how many answer 0 leaves."""

    @abstractmethod
    def keep(self, cover: Cover[Any], kept: Labels) -> None:
        """Go on with this cover, which is the marked members of the last one."""

    @property
    def done(self) -> bool:
        return self.edges == 0

    @property
    def width(self) -> int:
        """How many points are labelled at once."""
        return max(LABELS_AT_ONCE // len(self.judges), 128)

    def batches(self, points: Points) -> Iterator[Positions]:
        width, distinct = self.width, self.judges.distinct(points)
        return (distinct[start : start + width] for start in range(0, len(distinct), width))

    def left(self, points: Points) -> Counts:
        surely, possibly = self._labels(self.judges, points)
        contested = np.flatnonzero(surely.any(axis=0) & ~possibly.all(axis=0))
        worst = np.full(len(points), self.size)
        if not len(contested):
            return worst
        if 2 * len(contested) > len(points):  # too few to drop to repay a copy
            contested = np.arange(len(points))
            ones, zeros = self.survivors(possibly)
        else:
            ones, zeros = self.survivors(possibly.take(contested, axis=1))
        if surely is not possibly:
            _, zeros = self.survivors(surely.take(contested, axis=1))
        worst[contested] = np.maximum(ones, zeros)
        return worst

    def answer(self, point: Points, label: bool) -> QueryStep:
        surely, possibly = self._labels(self.cover, point)
        kept = (possibly if label else ~surely)[:, 0]
        cover = self.cover.take(np.flatnonzero(kept))
        self.keep(cover, kept)
        self._answers, self._places = self._answers + 1, self._places[kept]
        self._survived[self._places] = self._answers
        diameter = partial(_diameter_after, self._first, self._survived, self._answers)
        return QueryStep(point_keys(point)[0], label, len(cover), self.edges, diameter)

    def _labels(self, cover: Cover[Any], points: Points) -> tuple[Labels, Labels]:
        if self.cautious:
            return cover.bounds(points)
        labels = cover.predict(points)
        return labels, labels


def _diameter_after(cover: Cover[Any], survived: Counts, answers: int) -> Fraction:
    return cover.take(np.flatnonzero(survived >= answers)).diameter()


MakeSource = Callable[[Cover[Any], Fraction, bool], CoverEdges]


class AllEdges(CoverEdges):
    """Figure 3's Q: every pair longer than the length."""

    def __init__(self, cover: Cover[Any], length: Fraction, cautious: bool) -> None:
        if len(cover) > MOST_HYPOTHESES:
            raise InputError(
                f"a cover of {len(cover):,} hypotheses is too large for memory; the limit is "
                f"{MOST_HYPOTHESES:,}, unless the edges are sampled"
            )
        super().__init__(cover, length, cautious)
        self._long = cover.metric().long_edges(length)
        self.size = self.edges = self._long.size

    def survivors(self, labels: Labels) -> tuple[Counts, Counts]:
        return self._long.survivors(labels)

    def keep(self, cover: Cover[Any], kept: Labels) -> None:
        self.cover, self._long = cover, self._long.keep(kept)
        self.size = self.edges = self._long.size


class AllMembers(CoverEdges):
    """Generalised binary search counts hypotheses. The long edges only say when to stop."""

    def __init__(self, long: CoverEdges) -> None:
        super().__init__(long.cover, long.length, long.cautious)
        self._long, self.size, self.edges = long, len(long.cover), long.edges

    def survivors(self, labels: Labels) -> tuple[Counts, Counts]:
        ones = np.count_nonzero(labels, axis=0)
        return ones, len(labels) - ones

    def keep(self, cover: Cover[Any], kept: Labels) -> None:
        self._long.keep(cover, kept)
        self.cover, self.size, self.edges = cover, len(cover), self._long.edges


class SampledEdges(CoverEdges):
    """`size` independent, uniform edges of Q, drawn afresh after each answer."""

    def __init__(
        self,
        cover: Cover[Any],
        length: Fraction,
        cautious: bool,
        coins: np.random.Generator,
        size: int = 4096,
    ) -> None:
        if size > MOST_SAMPLED:
            raise InputError(
                f"cannot sample {brief(size)} edges a round; the limit is {MOST_SAMPLED:,}"
            )
        super().__init__(cover, length, cautious)
        self.size, self._coins = size, coins
        self._sample()

    def _sample(self) -> None:
        pairs = sample_long_pairs(self.cover.metric(), self.length, self.size, self._coins)
        ends, places = np.unique(pairs, return_inverse=True)
        self._ends, self._pairs = self.cover.take(ends), places.reshape(pairs.shape)
        self.edges = None if pairs.size else 0

    @property
    def judges(self) -> Cover[Any]:
        return self._ends

    def survivors(self, labels: Labels) -> tuple[Counts, Counts]:
        both, either = np.zeros((2, labels.shape[1]), dtype=np.int64)
        for start in range(0, self.size, 255):  # as many as can be summed in a byte
            first, second = labels.view(np.uint8)[self._pairs[:, start : start + 255]]
            both += (first & second).sum(axis=0, dtype=np.uint8)
            either += (first | second).sum(axis=0, dtype=np.uint8)
        return both, self.size - either

    def keep(self, cover: Cover[Any], kept: Labels) -> None:
        self.cover = cover
        self._sample()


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
