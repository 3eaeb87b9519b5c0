"""The sizes of ε for a finite class. Its distances show where a claim has cases, and where none."""

from fractions import Fraction
from functools import cache
from itertools import islice, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from splitindex.impl.estimate.listing import Listing
from splitindex.properties.kit.own_claims.meaning import Meaning
from splitindex.properties.kit.own_claims.model import Model
from splitindex.properties.kit.own_claims.scales import (
    Planner,
    Scale,
    Unsearchable,
    boundary,
    just_under,
)
from splitindex.theory.definitions import h

MOST_LENGTHS, RANDOM_CENTRES = 12, 8


class FinitePlanner(Planner):
    """Each scale is one ε at which some h meets the premises and has a long edge in its ball."""

    def __init__(self, meaning: Meaning, listing: Listing[Any]) -> None:
        partition, self.listing, self.rng = listing.partition, listing, meaning.rng
        self.models = [
            Model(meaning, [member], partition.part([row]))
            for row, member in enumerate(listing.members)
        ]
        self.lightest_first = np.argsort(partition.labels @ partition.chances, kind="stable")
        super().__init__([self.models[row] for row in self.lightest_first], listing.gaps.max())
        self.lengths = np.unique(listing.gaps[listing.gaps > float(self.finest)].round(14))
        self._nearest = np.min(listing.gaps, axis=1, where=listing.gaps > 0, initial=np.inf)
        self._has_case = cache(self._centre_has_case)

    def scales(self) -> list[Scale]:
        epsilons = self.claim.epsilons or self._epsilons()
        scales = [Scale(each, each, self._centres(each), is_rung=True) for each in epsilons]
        if any(h in term.free for term in (*self.claim.premises, self.claim.rho, self.claim.tau)):
            scales += [Scale(each, each, self._extreme_centres(each)) for each in epsilons]
        return scales

    def _epsilons(self) -> list[Fraction]:
        """Just under the class's lengths, a grid, and both ends of each stretch that has cases."""
        spread = np.linspace(0, len(self.lengths) - 1, min(len(self.lengths), MOST_LENGTHS))
        critical = {just_under(length) for length in self.lengths[spread.astype(int)]}
        ladder = [epsilon for epsilon in self.ladder if epsilon >= self.finest]
        is_open = {epsilon: self._is_open(epsilon) for epsilon in sorted({*ladder, *critical})}
        ends = set()
        for low, high in pairwise(is_open):
            if is_open[low] != is_open[high]:
                inside, outside = (low, high) if is_open[low] else (high, low)
                ends.add(boundary(self._is_open, inside, outside))
        # Well below the shortest edge all edges are long, so few values do.
        least = self.lengths.min(initial=1) / 4
        grid = {epsilon for epsilon in ladder[::2] if epsilon >= least} | set(ladder[::8])
        found = sorted({e for e in grid | critical if is_open[e]} | ends, reverse=True)
        if not found:
            raise Unsearchable(
                f"the claim has no case at any ε over {self.finest}: "
                "no h meets the premises and has a longer edge in its ball"
            )
        highs = [octave[0] for octave in self.octaves if octave[0] <= found[0]]
        if (depth := min(self._depths(highs, found[0]), default=found[0])) < self.finest:
            self.shortfall = self._too_fine(depth)
        return found

    def _is_open(self, epsilon: Fraction) -> bool:
        return any(self._has_case(row, epsilon) for row in self._hopeful(epsilon))

    def _hopeful(self, epsilon: Fraction) -> list[int]:
        """The rows, but for those that plainly have no case."""
        if epsilon >= self.widest or not self.in_range(epsilon):
            return []
        if self.claim.radius is not None and h in self.claim.radius.free:
            return list(range(len(self.models)))
        radius = float(self.models[0].radius(epsilon))
        return np.flatnonzero(self._nearest <= 2 * radius).tolist()

    def _centre_has_case(self, row: int, epsilon: Fraction) -> bool:
        centre = self.models[row]
        return centre.applies(epsilon) and self.listing.has_long_edge(
            row, centre.radius(epsilon), epsilon
        )

    def _centres(self, epsilon: Fraction) -> list[Model]:
        """First the one with most short spokes, and last the one with the shortest."""
        rows = self.rng.permutation(self._hopeful(epsilon)).astype(int)
        gaps = self.listing.gaps[rows]
        is_long = gaps > float(epsilon)
        short_spokes = np.count_nonzero(is_long & (gaps <= 2 * float(epsilon)), axis=1)
        shortest = np.min(gaps, axis=1, where=is_long, initial=np.inf)
        return [
            *self._first(1, rows[np.argsort(-short_spokes, kind="stable")], epsilon),
            *self._first(RANDOM_CENTRES, rows, epsilon),
            *self._first(1, rows[np.argsort(shortest, kind="stable")], epsilon),
        ]

    def _extreme_centres(self, epsilon: Fraction) -> list[Model]:
        rows = self.lightest_first
        return self._first(1, rows, epsilon) + self._first(1, rows[::-1], epsilon)

    def _first(self, count: int, rows: NDArray[np.intp], epsilon: Fraction) -> list[Model]:
        """The first so many of these rows that have a case."""
        with_cases = (row for row in rows.tolist() if self._has_case(row, epsilon))
        return [self.models[row] for row in islice(with_cases, count)]
