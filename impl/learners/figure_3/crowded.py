"""Scoring points on a grid whose members lie all along an axis, as the short intervals do.

A target near a constant keeps about 1/ε such members for about 1/ε queries. To label each member
on each point in every round would take time 1/ε³, so here the grid sums over its members in one
sweep. The best point is the same.
"""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any, cast

import numpy as np

from splitindex.impl.base.arrays import Counts, Points, Positions
from splitindex.impl.core.cover import Cover
from splitindex.impl.core.grids import SweptGrid
from splitindex.impl.learners.figure_3.edge_sources import (
    AllEdges,
    AllMembers,
    CoverEdges,
    SampledEdges,
)
from splitindex.impl.metrics.long_edges import MOST_HYPOTHESES, SIDE

STEPS_PER_MEMBER = 8  # a sweep passes over every step, so it is wasted on a few members


class SweptEdges(AllEdges):
    """Only the points that may be the best are counted exactly.

    An answer that removes k members with edges, of total degree D, removes at most D edges. Only
    an edge between two of them is counted twice, so it removes at least D/2, and D − C(k, 2).
    """

    def batches(self, points: Points) -> Iterator[Positions]:
        yield self.cover.distinct(points)

    def left(self, points: Points) -> Counts:
        grid, degrees = cast(SweptGrid[Any], self.cover), self._long.degrees
        ends, members = grid.removed(points, np.array([degrees, degrees > 0]))
        most = ends.min(axis=0)
        least = np.maximum((ends + 1) // 2, ends - members * (members - 1) // 2).min(axis=0)
        worst: Counts = self.size - least
        unsure = np.flatnonzero((most >= least.max()) & (most > least))
        for part in np.array_split(unsure, 1 + len(unsure) // self.width):
            worst[part] = super().left(points[part])
        return worst


class SweptMembers(AllMembers):
    def batches(self, points: Points) -> Iterator[Positions]:
        yield self.cover.distinct(points)

    def left(self, points: Points) -> Counts:
        grid = cast(SweptGrid[Any], self.cover)
        (members,) = grid.removed(points, np.ones((1, self.size), dtype=np.int64))
        return np.asarray(self.size - members.min(axis=0))


def is_crowded(cover: Cover[Any], cautious: bool) -> bool:
    if not (cautious and isinstance(cover, SweptGrid)):
        return False
    return len(cover) > max(SIDE, cover.steps // STEPS_PER_MEMBER)


def long_edges_that_fit(
    cover: Cover[Any], length: Fraction, cautious: bool, coins: np.random.Generator
) -> CoverEdges:
    """All the long edges if they fit in memory, and a sample if not."""
    if len(cover) > MOST_HYPOTHESES:
        return SampledEdges(cover, length, cautious, coins)
    return (SweptEdges if is_crowded(cover, cautious) else AllEdges)(cover, length, cautious)


def all_members(
    cover: Cover[Any], length: Fraction, cautious: bool, coins: np.random.Generator
) -> CoverEdges:
    long = long_edges_that_fit(cover, length, cautious, coins)
    return SweptMembers(long) if is_crowded(cover, cautious) else AllMembers(long)
