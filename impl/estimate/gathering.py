"""Drawing members of a ball among which a hard edge set may lie."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import compress, islice
from math import ceil
from typing import Generic, NamedTuple

import numpy as np
from numpy.random import Generator

from splitindex.impl.base.arrays import Labels, Points
from splitindex.impl.core.hypothesis_class import H, HypothesisClass, provides
from splitindex.impl.estimate.adversary import least_overlapping
from splitindex.impl.estimate.listing import ROUNDING, Listing
from splitindex.impl.estimate.weighting import Floats
from splitindex.impl.sampling.partition import Partition, checked_points

DRAWS, BATCH, DESCENTS = 200, 50, 6
STAR_DRAWS, MOST_LEAVES = 8000, 800  # for a large star
POINTS_AN_EDGE, MOST_POINTS = 64, 2**15
MEMBERS, MOST_MEMBERS = 16, 200
MOST_SPOKES = 128  # of a star that so many members can be trusted to hold


class _Seen(NamedTuple):
    """Some draws, on points of these `chances`: where each differs from a hub, and by how much."""

    differs: Labels
    chances: Floats
    lengths: Floats
    inside: Labels  # the ball
    hub_offset: float  # from the centre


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

    def members(
        self, rng: Generator, hub: H, kept: Sequence[H] = (), spokes: int = 0, least: int = MEMBERS
    ) -> list[H]:
        """New members: leaves for a star of so many spokes around the hub, and others.

        Some are variations of those `kept`. There are at least `least`, if the draws allow.
        """
        exact = provides(self.space, "cells")
        size = ceil(POINTS_AN_EDGE / self.epsilon)
        on_cells = self.listing or (exact and size > MOST_POINTS)
        points = None if on_cells else checked_points(self.space, rng, min(size, MOST_POINTS))
        shortest = self.epsilon
        if hub is not self.centre:
            room = self.radius - self._seen([], hub, points).hub_offset
            if room < shortest * 5 / 4:  # spokes are short here, but two leaves make a long edge
                shortest, spokes = shortest / 2, 2 * spokes
        is_large = spokes > 2 * MEMBERS
        # Cells will show that some leaves are too short, or overlap between the points.
        leaves = min(3 * spokes if exact and is_large else spokes, MOST_MEMBERS)
        if self.listing:
            drawn = self.listing.around(self.centre, self.radius, hub, float(shortest), rng)
        else:
            drawn = [self._draw(rng, hub, shortest, kept) for _ in range(DRAWS)]
            if is_large or shortest < self.epsilon:
                wanted = MOST_LEAVES if is_large and not kept else min(3 * spokes, DRAWS)
                drawn += islice(self._leaves(rng, hub, shortest, points), wanted)
        seen = self._seen(drawn, hub, points)
        margin = 1 if on_cells else 1.1 if exact else 1.3
        long = np.flatnonzero(seen.inside & (seen.lengths > float(shortest) * margin))
        chosen = long[least_overlapping(seen.differs[long], seen.chances, leaves)].tolist()
        others = rng.permutation(np.flatnonzero(seen.inside & (seen.lengths > 0))).tolist()
        return [drawn[row] for row in dict.fromkeys(chosen + others)][: max(least, leaves + 3)]

    def extreme(self, rng: Generator, starts: Sequence[H], label: bool) -> H:
        """Descend to a member that gives this label to few points. Stars surround such members."""
        points, candidates = checked_points(self.space, rng, 2**16), starts
        for _ in range(DESCENTS):
            candidates = [self.centre, *candidates]
            labels = self.space.predict(candidates, points)
            masses = np.count_nonzero(labels == label, axis=1) / len(points)
            if self.radius < 1:
                masses[(labels != labels[0]).mean(axis=1) > float(self.radius)] = np.inf
            best, reach = candidates[int(masses.argmin())], min(Fraction(masses.min()), self.radius)
            if not reach:
                break
            candidates = [best, *(self.space.draw_near(rng, best, reach) for _ in range(BATCH))]
        return best

    def _seen(self, drawn: Sequence[H], hub: H, points: Points | None) -> _Seen:
        """On the points, or else on cells."""
        members = [self.centre, hub, *drawn]
        if points is None:
            partition = Partition.of_cells(self.space, members)
            labels, chances = partition.labels, partition.chances
        else:
            labels = self.space.predict(members, points)
            chances = np.full(len(points), 1 / len(points))
        differs = labels != labels[1]
        lengths = np.einsum("rp,p->r", differs, chances)
        radii = np.einsum("rp,p->r", labels != labels[0], chances) if lengths[0] else lengths
        inside = radii <= float(self.radius) * ROUNDING
        return _Seen(differs[2:], chances, lengths[2:], inside[2:], float(lengths[0]))

    def _leaves(
        self, rng: Generator, hub: H, shortest: Fraction, points: Points | None
    ) -> Iterator[H]:
        """Members whose spokes are long enough, but not by much."""
        for _ in range(STAR_DRAWS // BATCH):
            drawn = [self._draw(rng, hub, shortest, ()) for _ in range(BATCH)]
            seen = self._seen(drawn, hub, points)
            fits = (float(shortest) < seen.lengths) & (seen.lengths <= 4 * float(shortest))
            yield from compress(drawn, seen.inside & fits)

    def _draw(self, rng: Generator, hub: H, shortest: Fraction, kept: Sequence[H]) -> H:
        if kept and rng.integers(2):
            step = min(self.radius, 2 * self.epsilon) / 2 ** int(rng.integers(5))
            return self.space.draw_near(rng, kept[int(rng.integers(len(kept)))], step)
        kind = rng.integers(4)
        if kind == 0:
            return self.space.draw_hypothesis(rng)
        near = min(self.radius, shortest * int(rng.integers(2, 5)))
        return self.space.draw_near(rng, hub, self.radius if kind == 1 else near)


def spokes_against(rho: Fraction, epsilon: Fraction, *, large: bool) -> int:
    """A star that refutes ρ has over 1/ρ spokes. It fits if ε < ρ, but takes many draws."""
    spokes = ceil(Fraction(3, 2) / max(rho, Fraction(1, 1000)))
    return spokes if large and epsilon < rho else min(spokes, 3 * MEMBERS // 2)


def varied_centres(space: HypothesisClass[H], rng: Generator) -> list[H]:
    """The lightest and the heaviest hypothesis that can be found, and then others of all masses."""
    many = [space.draw_hypothesis(rng) for _ in range(15 * DRAWS)]
    ones = np.count_nonzero(space.predict(many, checked_points(space, rng, 2**11)), axis=1)
    order = np.argsort(ones, kind="stable").tolist()
    whole = Ball(space, many[0], Fraction(1), Fraction(1))
    extremes = [
        whole.extreme(rng, [many[row] for row in rows], label)
        for rows, label in [(order[:20], True), (order[-20:], False)]
    ]
    return extremes + [many[row] for row in sorted({*order[:20], *order[-20:], *range(DRAWS)})]
