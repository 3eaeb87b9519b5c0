"""Grids for thresholds and intervals, under any distribution on the line.

An end of a hypothesis is a cut, whose level is the mass to its left. Levels are divided into
equal steps. No cut has a level strictly inside an atom's span, from P(X < a) to P(X ≤ a).
"""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from math import floor, lcm
from operator import ge

import numpy as np
from numpy.typing import NDArray

from splitindex.impl.base.arrays import Counts, Labels, Points, Positions
from splitindex.impl.base.ordering import compare
from splitindex.impl.core.cover import first_of_each
from splitindex.impl.core.grids import SweptGrid, lattice, weight_below
from splitindex.impl.core.hypothesis_class import H
from splitindex.impl.metrics.distances import ArcMetric, Metric
from splitindex.impl.metrics.distributions import LineDistribution


class Ruler:
    """The steps of level, and the cut that stands for each.

    That is the step's middle, unless an atom spans it. Then it is `moved` to just beside the
    atom, which leaves it within 5/4 of a step of every cut that it stands for.
    """

    def __init__(self, distribution: LineDistribution, steps: int) -> None:
        self.distribution, self.steps = distribution, steps
        knots = distribution.knots
        spans = [(distribution.below(knot), distribution.at_most(knot)) for knot in knots]
        # With a knot beyond each end, every atom has a stretch on both sides.
        knots, spans = (
            [knots[0] - 1, *knots, knots[-1] + 1],
            [(spans[0][0],) * 2, *spans, (spans[-1][1],) * 2],
        )
        masses = [right[0] - left[1] for left, right in pairwise(spans)]
        densities = [mass / (b - a) for mass, (a, b) in zip(masses, pairwise(knots), strict=True)]
        self._knots, self._densities = np.array(knots, float), np.array([*densities, 0], float)
        self._levels = np.array([top for _, top in spans], float)
        denominators = [level.denominator for span in spans for level in span]
        self.unit = 2 * lcm(2 * steps, *denominators) if distribution.atoms else 2 * steps

        self.moved: dict[int, Fraction] = {}
        self._skipped = []
        for at, (bottom, top) in enumerate(spans):
            if bottom < top:
                first, last = (min(floor(level * steps), steps - 1) for level in (bottom, top))
                self._skipped.append((first, last))
                for step, stretch, way in [(last, at, 1), (first, at - 1, -1)]:
                    if bottom <= self._middle(step) <= top:
                        density, width = densities[stretch], knots[stretch + 1] - knots[stretch]
                        shift = 1 / (self.unit * density) if density else width / 2
                        self.moved[step] = knots[at] + way * shift

    def _middle(self, step: int) -> Fraction:
        return Fraction(2 * step + 1, 2 * self.steps)

    def position(self, step: int) -> Fraction:
        if step in self.moved:
            return self.moved[step]
        return self.distribution.quantile(self._middle(step))

    def has_cuts(self, steps: Positions) -> Labels:
        """False for the steps that lie inside an atom's span."""
        found = np.ones(len(steps), dtype=bool)
        for first, last in self._skipped:
            found &= (steps <= first) | (steps >= last)
        return found

    def levels(self, steps: Positions) -> Counts:
        """The levels of the steps' cuts, in whole numbers of 1/unit."""
        kind = np.int64 if self.unit < 2**58 else object
        levels: Counts = (2 * steps + 1).astype(kind) * (self.unit // (2 * self.steps))
        for step, position in self.moved.items():
            levels[steps == step] = int(self.distribution.below(position) * self.unit)
        return levels

    def half_steps(self, points: Points) -> NDArray[np.int32]:
        """Two rows: the half steps in which each point's span begins and ends."""
        halves, rounded = 2 * self.steps, points.astype(float)
        blur = 8 * np.spacing(abs(self._knots).max())
        near = np.array([rounded - blur, rounded + blur])
        knot = np.searchsorted(self._knots[1:], near, side="right")
        levels = self._levels[knot] + self._densities[knot] * (near - self._knots[knot])
        spans = np.floor((levels + np.array([[-1e-14], [1e-14]])) * halves).clip(-1, halves)
        exact = lru_cache(
            lambda x: [
                floor(side(x) * halves)
                for side in (self.distribution.below, self.distribution.at_most)
            ]
        )
        for unsure in np.flatnonzero(spans[0] != spans[1]):
            spans[:, unsure] = exact(points.item(unsure))
        return np.asarray(spans.clip(0, halves - 1), dtype=np.int32)

    def after(self, steps: Positions, points: Points, halves: NDArray[np.int32]) -> Labels:
        """Whether each point lies at or past each step's cut, steps by points."""
        labels = halves > 2 * steps.astype(np.int32)[:, None]
        for step, position in self.moved.items():
            labels[steps == step] = compare(points, ge, [position])
        return labels


ruler = lru_cache(maxsize=64)(Ruler)


class LineGrid(SweptGrid[H]):
    """Cells by the step of each cut: one cut for a threshold, and two for an interval.

    `make` turns the positions of the cuts into a hypothesis.
    """

    def __init__(
        self, steps: int, distribution: LineDistribution, axes: int, make: Callable[..., H]
    ) -> None:
        super().__init__(steps)
        self.distribution, self.axes, self._make = distribution, axes, make
        self.reach = axes * (Fraction(5, 4) if distribution.atoms else Fraction(1, 2))

    @property
    def _ruler(self) -> Ruler:
        return ruler(self.distribution, self.steps)

    def whole_size(self) -> int:
        return self.steps if self.axes == 1 else self.steps * (self.steps + 1) // 2

    def whole(self) -> Positions:
        if self.axes == 1:
            return lattice(1, self.steps)
        starts, stops = np.triu_indices(self.steps)
        return np.column_stack([np.zeros_like(starts), starts, stops])

    def is_needed(self, cells: Positions) -> Labels:
        first, last = cells[:, 1], cells[:, -1]
        return np.asarray(
            (first <= last) & self._ruler.has_cuts(first) & self._ruler.has_cuts(last)
        )

    def member(self, position: int) -> H:
        return self._make(*map(self._ruler.position, self.cells[position, 1:].tolist()))

    def distinct(self, points: Points) -> Positions:
        if self.distribution.atoms:
            return super().distinct(points)
        return first_of_each(self._ruler.half_steps(points)[0].astype(np.int64))

    def predict(self, points: Points) -> Labels:
        halves = self._ruler.half_steps(points)[0]
        labels = self._ruler.after(self.cells[:, 1], points, halves)
        if self.axes == 2:
            labels ^= self._ruler.after(self.cells[:, 2], points, halves)
        return labels

    def bounds(self, points: Points) -> tuple[Labels, Labels]:
        begins, ends = self._ruler.half_steps(points) // 2
        cuts = self.cells[:, 1:].T.astype(np.int32)[:, :, None]
        surely, possibly = cuts[0] < ends, cuts[0] <= begins
        if self.axes == 2:
            surely &= cuts[1] > begins
            possibly &= cuts[1] >= ends
        return surely, possibly

    def weigh(self, points: Points, weights: Counts) -> tuple[Counts, Counts]:
        begins, ends = self._ruler.half_steps(points) // 2
        starts = self.cells[:, 1]
        stops = self.cells[:, 2] if self.axes == 2 else np.full_like(starts, self.steps)
        started, stopped, within = (
            weight_below(cuts, rows, self.steps + 1)
            for cuts, rows in [
                (starts, weights),
                (stops, weights),
                (starts, weights * (starts == stops)),
            ]
        )
        possibly = started[:, begins + 1] - stopped[:, ends]
        # A member within the point's own step has stopped by then, and yet has not started.
        surely = started[:, ends] - stopped[:, begins + 1] + within[:, begins + 1] - within[:, ends]
        return surely, possibly

    def metric(self) -> Metric:
        unit, starts = self._ruler.unit, self._ruler.levels(self.cells[:, 1])
        stops = self._ruler.levels(self.cells[:, 2]) if self.axes == 2 else unit
        return ArcMetric(starts[None], (stops - starts)[None], 2 * unit, [1], unit)
