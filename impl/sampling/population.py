"""A sampled version space: a population of members that agree with the answers so far."""

from fractions import Fraction
from math import ceil
from typing import Generic

import numpy as np
from numpy.typing import NDArray

from splitindex.impl.base.arrays import Labels, Points
from splitindex.impl.base.describing import contents
from splitindex.impl.base.errors import InputError
from splitindex.impl.core.hypothesis_class import (
    H,
    HypothesisClass,
    checked_labels,
    provides,
    shown,
)
from splitindex.impl.sampling.partition import Partition, checked_points
from splitindex.impl.sampling.walk import Walk, Walker

SIZE = 64
NEWCOMERS = 16  # drawn afresh after each answer
MOVES = 4  # tried by each member after each answer
ACCEPTED = 1 / 3  # the share of moves that the radius is tuned to
RESTARTS, DESCENT = 16, 4000
CLIMBERS, CLIMB = 4, 150
RESOLUTION = 32  # drawn points that fall within a distance that is measured


class Population(Generic[H]):
    """It is a heuristic: it may miss any part of the version space, the target's too.

    If a search finds no member that fits, `fits` is false and it holds the best that was found.
    `finest` is the least distance that matters.
    """

    def __init__(
        self, space: HypothesisClass[H], rng: np.random.Generator, finest: Fraction
    ) -> None:
        self.space, self.rng = space, rng
        self.fits = True
        self._walk = Walk(space, rng, finest / 8)
        self._walkers = [self._walk.fresh() for _ in range(SIZE)]
        self._level = 0.0

    @property
    def members(self) -> list[H]:
        return [walker.hypothesis for walker in self._walkers]

    def keep(self, points: Points, answers: Labels) -> None:
        """Agree with these answers, which are all there are so far."""
        walk = self._walk
        walk.points, walk.answers = points, answers
        found = [*filter(walk.fits, self._walkers), *self._newcomers()] or [self._search()]
        self._walkers, self.fits = found, walk.fits(found[0])
        if not self.fits:
            return
        self.rng.shuffle(found)
        del found[SIZE:]
        parents = [walker for walker in found if walk.can_move(walker)]
        while parents and len(found) < SIZE:
            # A copy of a copy has had longer to leave its ancestor.
            parents.append(self._mixed(parents[self.rng.integers(len(parents))]))
            found.append(parents[-1])
        self._walkers = [self._mixed(walker) for walker in found]

    def gaps(self, scale: float) -> NDArray[np.float64]:
        """The distance of each pair, estimated well enough to judge those of this length."""
        size = ceil(RESOLUTION / scale)
        return Partition.of_sample(self.space, self.members, self.rng, size).gaps()

    def add_rivals(self, centre: H, radius: Fraction) -> bool:
        """Look for members that fit and lie outside this ball, and say whether any joined.

        A walk seldom comes to the edge of the version space, or to a far part of it.
        """
        walk = self._walk
        points = checked_points(self.space, self.rng, ceil(RESOLUTION / radius))
        labels = checked_labels(self.space, centre, points)
        outsiders = [walk.descend(walk.fresh(), 2 * CLIMB) for _ in range(CLIMBERS)]
        starts = [*filter(walk.can_move, self._walkers[:CLIMBERS]), *filter(walk.fits, outsiders)]
        climbs = [walk.climb(walker, points, labels, CLIMB) for walker in starts]
        rivals = [walker for walker, distance in climbs if distance > RESOLUTION]
        self._walkers += rivals
        return bool(rivals)

    def _newcomers(self) -> list[Walker[H]]:
        walk = self._walk
        if not provides(self.space, "draw_consistent"):
            return [walker for _ in range(NEWCOMERS) if walk.fits(walker := walk.fresh())]
        found: dict[str, Walker[H]] = {}
        while len(found) < SIZE // 2:
            member = checked_consistent(self.space, self.rng, walk.points, walk.answers)
            if member is None or (text := contents(member)) in found:
                break  # the method may be a slow solver, with one answer
            found[text] = Walker(member)
        return list(found.values())

    def _search(self) -> Walker[H]:
        """Descend from the last members and from new ones, until one fits."""
        walk = self._walk

        def mistakes(walker: Walker[H]) -> int:
            return int(np.count_nonzero(walk.mistakes(walker)))

        former = sorted(self._walkers, key=mistakes)
        best, starts = former[0], filter(walk.can_move, former)
        for restart in range(RESTARTS):
            drawn = min((walk.fresh() for _ in range(NEWCOMERS)), key=mistakes)
            start = drawn if restart % 4 else next(starts, drawn)
            best = min(best, walk.descend(start, DESCENT), key=mistakes)
            if walk.fits(best):
                break
        return best

    def _mixed(self, walker: Walker[H]) -> Walker[H]:
        walk = self._walk
        for is_wide in self.rng.random(MOVES if walk.can_move(walker) else 0) < 1 / 4:
            moved = walk.move(walker, None if is_wide else round(self._level))
            if fits := walk.fits(moved):
                walker = moved
            if not is_wide:
                change = ACCEPTED - 1 if fits else ACCEPTED
                self._level = min(max(self._level + change / 8, 0), 2 * walk.deepest)
        return walker


def checked_consistent(
    space: HypothesisClass[H], rng: np.random.Generator, points: Points, labels: Labels
) -> H | None:
    """The one call of a class's `draw_consistent`. It gets copies, which it may change."""
    member = space.draw_consistent(rng, points.copy(), labels.copy())
    if member is not None:
        for at in np.flatnonzero(checked_labels(space, member, points) != labels)[:1]:
            point = contents(points[at : at + 1].tolist()[0])
            raise InputError(
                f"draw_consistent must give each point its label, but {shown(space, member)} "
                f"does not give {point} the label {labels[at]:d}"
            )
    return member
