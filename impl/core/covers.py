"""Covers: finite sets of hypotheses that come within a radius of every member of a class."""

from abc import abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, Self

import numpy as np

from splitindex.impl.base.arrays import Labels, Points, Positions
from splitindex.impl.base.errors import InputError
from splitindex.impl.base.exact import Number, brief, proportion
from splitindex.impl.core.hypothesis_class import H, HypothesisClass
from splitindex.impl.metrics.distances import Metric, PairMetric, TableMetric
from splitindex.impl.metrics.distributions import FiniteDistribution


class Cover(Sequence[H]):
    """A sequence of hypotheses that can be labelled and measured all at once."""

    @abstractmethod
    def member(self, position: int) -> H: ...

    @abstractmethod
    def take(self, positions: Positions) -> Self:
        """The members at these positions."""

    @abstractmethod
    def predict(self, points: Points) -> Labels:
        """The labels, members by points."""

    @abstractmethod
    def metric(self) -> Metric: ...

    def __getitem__(self, position: Any) -> Any:
        chosen = range(len(self))[position]
        if isinstance(chosen, range):
            return self.take(np.array(chosen, dtype=np.int64))
        return self.member(chosen)

    def bounds(self, points: Points) -> tuple[Labels, Labels]:
        """Where all the hypotheses that a member stands for are 1, and where some may be.

        Unless a subclass knows better, a member stands for itself alone.
        """
        labels = self.predict(points)
        return labels, labels

    def distinct(self, points: Points) -> Positions:
        """The positions of the points, less any known to be labelled just like an earlier one."""
        return np.arange(len(points))

    def allowing(self, points: Points, answers: Labels) -> Self:
        """The members that may stand for a hypothesis which gives these answers."""
        cover, done = self, 0
        while done < len(points) and cover:
            batch = slice(done, done + 1 + 2**22 // len(cover))
            surely, possibly = cover.bounds(points[batch])
            allowed = np.where(answers[batch], possibly, ~surely).all(axis=1)
            cover, done = cover.take(np.flatnonzero(allowed)), batch.stop
        return cover

    def diameter(self) -> Fraction:
        return self.metric().diameter()


class MeasuredClass(HypothesisClass[H]):
    """A class with a fast way to measure any of its hypotheses."""

    @abstractmethod
    def metric(self, hypotheses: Sequence[H]) -> Metric: ...


class Listed(Cover[H]):
    """Any hypotheses of any class, one by one."""

    def __init__(self, space: HypothesisClass[H], members: Sequence[H]) -> None:
        self.space, self.members = space, members

    def __len__(self) -> int:
        return len(self.members)

    def member(self, position: int) -> H:
        return self.members[position]

    def take(self, positions: Positions) -> Self:
        return type(self)(self.space, [self.members[position] for position in positions.tolist()])

    def predict(self, points: Points) -> Labels:
        return self.space.predict(self.members, points)

    def distinct(self, points: Points) -> Positions:
        return (
            first_of_each(points)
            if points.ndim == 1 and points.dtype.kind in "iu"
            else super().distinct(points)
        )

    def metric(self) -> Metric:
        if isinstance(self.space, MeasuredClass):
            return self.space.metric(self.members)
        try:
            cells = self.space.cells(self.members)
        except NotImplementedError:
            return PairMetric(self.members, self.space.distance)
        cells = cells.where(map(bool, cells.masses))
        return TableMetric(self.predict(cells.points), FiniteDistribution(cells.masses))


def first_of_each(keys: Positions) -> Positions:
    """The position at which each key first occurs, in increasing order."""
    return np.sort(np.unique(keys, return_index=True)[1])


def as_cover(space: HypothesisClass[H], hypotheses: Sequence[H]) -> Cover[H]:
    return hypotheses if isinstance(hypotheses, Cover) else Listed(space, hypotheses)


def is_short(space: HypothesisClass[H], radius: Fraction, most: int) -> bool:
    """Whether the cover has at most `most` members. Counting may build it, so start coarse."""
    coarser = Fraction(1, 2)
    while coarser > radius:
        if space.cover_size(coarser) > most:
            return False
        coarser /= 2
    return space.cover_size(radius) <= most


def require_short(space: HypothesisClass[H], radius: Fraction, most: int) -> None:
    if not is_short(space, radius, most):
        raise InputError(
            f"this run needs a cover of radius {brief(radius)}, which has over {most:,} "
            "hypotheses: too many for a cover given as a list"
        )


def greedy_cover(space: HypothesisClass[H], hypotheses: Sequence[H], radius: Number) -> list[H]:
    """Keep each hypothesis, in order, that is farther than `radius` from all those kept so far.

    The result covers the hypotheses and is a packing too. Haussler's bound is one on packings.
    """
    metric = as_cover(space, hypotheses).metric()
    limit = metric.limit(proportion(radius, "the radius", zero=True, one=True))
    kept, uncovered = [], np.arange(len(hypotheses))
    while len(uncovered):
        first, rest = uncovered[:1], uncovered[1:]
        kept.append(hypotheses[first.item()])
        uncovered = rest[metric.gaps(first, rest) > limit]
    return kept
