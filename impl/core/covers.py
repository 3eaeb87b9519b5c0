"""Covers: finite sets of hypotheses that come within a radius of every member of a class."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil, floor, log2
from typing import Self

import numpy as np

from splitindex.impl.base.arrays import Labels, Points, Positions
from splitindex.impl.base.errors import InputError
from splitindex.impl.base.exact import Number, brief, proportion
from splitindex.impl.core.cover import Cover, first_of_each
from splitindex.impl.core.grids import Grid
from splitindex.impl.core.hypothesis_class import H, HypothesisClass, provides
from splitindex.impl.metrics.distances import Metric, PairMetric, TableMetric
from splitindex.impl.metrics.distributions import FiniteDistribution


class GridClass(HypothesisClass[H]):
    """A class that writes `offer_grid`, and whose covers are those grids."""

    def cover(self, radius: Number) -> Grid[H]:
        grid = grid_within(self, radius)
        len(grid)  # build it, so that one too large is refused here
        return grid

    def cover_size(self, radius: Number) -> int:
        return grid_within(self, radius).whole_size()


def grid_within(space: HypothesisClass[H], radius: Number) -> Grid[H]:
    """The class's coarsest grid of at most this radius. Its cells are not yet made."""
    reach = space.offer_grid(1).reach
    return space.offer_grid(ceil(reach / proportion(radius, "the radius", one=True)))


class ListCover(Cover[H]):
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
        if provides(self.space, "offer_metric"):
            return self.space.offer_metric(self.members)
        if not provides(self.space, "cells"):
            return PairMetric(self.members, self.space.distance)
        cells = self.space.cells(self.members)
        cells = cells.where(map(bool, cells.masses))
        return TableMetric(self.predict(cells.points), FiniteDistribution(cells.masses))


def as_cover(space: HypothesisClass[H], hypotheses: Sequence[H]) -> Cover[H]:
    return hypotheses if isinstance(hypotheses, Cover) else ListCover(space, hypotheses)


def is_short(space: HypothesisClass[H], radius: Fraction, most: int) -> bool:
    """Whether the cover has at most `most` members. Counting may build it, so start coarse.

    One halving of the radius multiplies a cover of d parameters by 2^d. So the power is estimated
    on the way, and a step is shortened if it would go far past the limit.
    """
    coarser, step, last = Fraction(1), Fraction(1, 2), 0.0
    while True:
        coarser = max(coarser * step, radius)
        size = space.cover_size(coarser)
        if size > most or coarser == radius:
            return size <= most
        bits = log2(max(size, 1))
        power, last = max(1.0, (bits - last) / log2(1 / step)), bits
        halvings = min(1.0, (log2(most) + 0.3 - bits) / power)  # to a little past the limit
        step = Fraction(floor(32 / 2**halvings), 32)


def require_short(space: HypothesisClass[H], radius: Fraction, most: int) -> None:
    if not is_short(space, radius, most):
        raise InputError(
            f"this run needs a cover of radius {brief(radius)}, which has over {most:,} "
            "hypotheses: too many for a cover given as a list"
        )


def greedy_cover(space: HypothesisClass[H], hypotheses: Sequence[H], radius: Number) -> list[H]:
    """Keep each hypothesis, in order, that is farther than `radius` from all those kept so far.

    The result covers the hypotheses and is a packing too. Haussler's bound is one on packings.

    Parameters
    ----------
    space : HypothesisClass
        The class, with its distribution.
    hypotheses : sequence
        Members of the class.
    radius : number
        From 0 to 1.

    Examples
    --------
    >>> from splitindex import Thresholds, greedy_cover
    >>> greedy_cover(Thresholds(), [0.1, 0.2, 0.5, 0.6], "1/10")
    [0.1, 0.5]
    """
    metric = as_cover(space, hypotheses).metric()
    limit = metric.limit(proportion(radius, "the radius", zero=True, one=True))
    kept, uncovered = [], np.arange(len(hypotheses))
    while len(uncovered):
        first, rest = uncovered[:1], uncovered[1:]
        kept.append(hypotheses[first.item()])
        uncovered = rest[metric.gaps(first, rest) > limit]
    return kept
