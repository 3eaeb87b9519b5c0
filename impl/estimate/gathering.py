"""Drawing members of a ball among which a hard edge set may lie."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import compress, islice
from math import ceil
from typing import Generic

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from splitindex.impl.base.arrays import Labels, Points
from splitindex.impl.core.hypothesis_class import H, HypothesisClass, provides
from splitindex.impl.estimate.adversary import least_overlapping
from splitindex.impl.estimate.listing import ROUNDING, Listing
from splitindex.impl.sampling.partition import Partition, checked_points

DRAWS, BATCH, DESCENTS = 200, 50, 6
STAR_DRAWS, MOST_LEAVES = 8000, 800  # for a large star
POINTS_AN_EDGE, MOST_POINTS = 64, 2**15
MEMBERS, MOST_MEMBERS = 16, 200
MOST_SPOKES = 128  # of a star that so many members can be trusted to hold


@dataclass(frozen=True)
class Ball(Generic[H]):
    """B(centre, radius), in which the edges longer than ε count.

    Its members are drawn from the class, or taken from the `listing` of a finite one.
    """

    space: HypothesisClass[H]
    centre: H
    radius: Fraction
    epsilon: Fraction
    listing: Listing[H] | None = None

    def members(self, rng: Generator, kept: Sequence[H] = (), spokes: int = 0) -> list[H]:
        """The centre, some of those `kept`, leaves for a star of so many spokes, and others."""
        exact = provides(self.space, "cells")
        size = ceil(POINTS_AN_EDGE / self.epsilon)
        on_cells = self.listing or (exact and size > MOST_POINTS)
        points = None if on_cells else checked_points(self.space, rng, min(size, MOST_POINTS))
        most, is_large = max(MEMBERS, spokes), spokes > 2 * MEMBERS
        if is_large:
            # Cells will show that some leaves are too short, or overlap between the points.
            most = min(3 * spokes if exact else spokes, MOST_MEMBERS)
        if self.listing:
            drawn = [*kept, *self.listing.around(self.centre, self.radius, self.epsilon, rng)]
        else:
            drawn = [*kept, *(self._draw(rng, kept) for _ in range(DRAWS))]
            drawn += islice(self._leaves(rng, points), MOST_LEAVES if is_large else 0)
        differs, chances = self._disagreement(drawn, points)
        apart = np.einsum("rp,p->r", differs, chances)
        inside = np.flatnonzero((apart > 0) & (apart <= float(self.radius) * ROUNDING))
        chosen = inside[inside < len(kept)].tolist()[: most // 2]
        if spokes:
            margin = 1 if on_cells else 1.1 if exact else 1.3
            leaves = inside[apart[inside] > float(self.epsilon) * margin]
            chosen += leaves[least_overlapping(differs[leaves], chances, most - 3)].tolist()
        chosen = list(dict.fromkeys(chosen + rng.permutation(inside).tolist()))
        return [self.centre, *(drawn[row] for row in chosen[:most])]

    def _disagreement(
        self, drawn: Sequence[H], points: Points | None
    ) -> tuple[Labels, NDArray[np.float64]]:
        """Where each differs from the centre, on the points or else on cells, and the masses."""
        if points is None:
            partition = Partition.of_cells(self.space, [self.centre, *drawn])
            return partition.labels[1:] != partition.labels[0], partition.chances
        labels = self.space.predict([self.centre, *drawn], points)
        return labels[1:] != labels[0], np.full(len(points), 1 / len(points))

    def _leaves(self, rng: Generator, points: Points | None) -> Iterator[H]:
        """Members whose spokes are long, but not by much."""
        shortest, longest = float(self.epsilon), float(min(self.radius, 4 * self.epsilon))
        for _ in range(STAR_DRAWS // BATCH):
            drawn = [self._draw(rng, ()) for _ in range(BATCH)]
            differs, chances = self._disagreement(drawn, points)
            apart = np.einsum("rp,p->r", differs, chances)
            yield from compress(drawn, (shortest < apart) & (apart <= longest))

    def _draw(self, rng: Generator, kept: Sequence[H]) -> H:
        kind = rng.integers(4)
        if kind == 0:
            return self.space.draw_hypothesis(rng)
        if kind == 1 and kept:
            return self.space.draw_near(rng, kept[int(rng.integers(len(kept)))], self.epsilon)
        near = min(self.radius, self.epsilon * int(rng.integers(2, 5)))
        return self.space.draw_near(rng, self.centre, self.radius if kind == 2 else near)


def spokes_against(rho: Fraction, epsilon: Fraction, *, large: bool) -> int:
    """A star that refutes ρ has over 1/ρ spokes. It fits if ε < ρ, but takes many draws."""
    spokes = ceil(Fraction(3, 2) / max(rho, Fraction(1, 1000)))
    return spokes if large and epsilon < rho else min(spokes, 3 * MEMBERS // 2)


def varied_centres(space: HypothesisClass[H], rng: Generator) -> list[H]:
    """Some hypotheses at random, with the lightest and the heaviest of many more."""
    many = [space.draw_hypothesis(rng) for _ in range(15 * DRAWS)]
    ones = np.count_nonzero(space.predict(many, checked_points(space, rng, 2**11)), axis=1)
    order = np.argsort(ones, kind="stable").tolist()
    points = checked_points(space, rng, 2**16)
    extremes = [
        _extreme(space, rng, [many[row] for row in rows], points, label)
        for rows, label in [(order[:20], True), (order[-20:], False)]
    ]
    return extremes + [many[row] for row in sorted({*order[:20], *order[-20:], *range(DRAWS)})]


def _extreme(
    space: HypothesisClass[H], rng: Generator, starts: list[H], points: Points, label: bool
) -> H:
    """Descend to a member that gives this label to few points. Stars surround such members."""
    candidates = starts
    for _ in range(DESCENTS):
        counts = np.count_nonzero(space.predict(candidates, points) == label, axis=1)
        best, radius = candidates[int(counts.argmin())], Fraction(int(counts.min()), len(points))
        if not radius:
            break
        candidates = [best, *(space.draw_near(rng, best, radius) for _ in range(BATCH))]
    return best
