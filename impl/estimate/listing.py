"""A finite class with all its distances, which show where its balls hold long edges."""

from fractions import Fraction
from typing import Generic

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from splitindex.impl.base.errors import InputError
from splitindex.impl.core.hypothesis_class import H, HypothesisClass, provides, shown
from splitindex.impl.sampling.partition import Partition

MOST_LISTED = 2**11
DRAWS = 200  # that must be among those listed
NEAREST, OTHERS = 400, 200
ROUNDING = 1 + 1e-6  # floats cannot tell distances apart that are within this factor


def is_listed(space: HypothesisClass[H]) -> bool:
    """Whether all the class's distances can be known, and are few enough to hold."""
    has_both = provides(space, "all_hypotheses") and provides(space, "cells")
    return has_both and len(space.all_hypotheses()) <= MOST_LISTED


class Listing(Generic[H]):
    """Row i of `partition` and of `gaps` is the hypothesis `members[i]`."""

    def __init__(self, space: HypothesisClass[H], rng: Generator) -> None:
        self.members = list(space.all_hypotheses())
        drawn = [space.draw_hypothesis(rng) for _ in range(DRAWS)]
        together = Partition.of_cells(space, self.members + drawn)
        count = len(self.members)
        listed = {row.tobytes() for row in together.labels[:count]}
        for hypothesis, row in zip(drawn, together.labels[count:], strict=True):
            if row.tobytes() not in listed:
                raise InputError(
                    "all_hypotheses must list every hypothesis, "
                    f"but draw_hypothesis gave {shown(space, hypothesis)}, which it lacks"
                )
        self.partition = together.part(range(count))
        self.gaps = self.partition.gaps()
        np.fill_diagonal(self.gaps, 0)

    def ball(self, row: int, radius: Fraction) -> NDArray[np.intp]:
        return np.flatnonzero(self.gaps[row] <= float(radius) * ROUNDING)

    def has_long_edge(self, row: int, radius: Fraction, epsilon: Fraction) -> bool:
        inside, least = self.ball(row, radius), float(epsilon) * ROUNDING
        farthest = self.gaps[row, inside].max()
        if farthest > least or 2 * farthest <= least:
            return bool(farthest > least)
        return bool(self.gaps[np.ix_(inside, inside)].max() > least)

    def shortest_long_edge(self, centre: H, radius: Fraction, epsilon: Fraction) -> list[H]:
        """Its two ends, or none if the ball has no long edge."""
        inside = self.ball(self._row(centre), radius)
        lengths = self.gaps[np.ix_(inside, inside)]
        lengths[lengths <= float(epsilon) * ROUNDING] = np.inf
        ends = np.unravel_index(lengths.argmin(), lengths.shape)
        return [self.members[inside[end]] for end in ends] if lengths[ends] < np.inf else []

    def around(
        self, centre: H, radius: Fraction, hub: H, shortest: float, rng: Generator
    ) -> list[H]:
        """Members of the ball: the nearest to the hub beyond `shortest`, and others at random."""
        inside, lengths = self.ball(self._row(centre), radius), self.gaps[self._row(hub)]
        beyond = inside[lengths[inside] > shortest]
        nearest = beyond[np.argsort(lengths[beyond], kind="stable")[:NEAREST]]
        return [self.members[k] for k in np.union1d(nearest, rng.permutation(inside)[:OTHERS])]

    def _row(self, member: H) -> int:
        return next(row for row, listed in enumerate(self.members) if listed is member)
