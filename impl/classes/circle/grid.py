"""Grids whose members are arcs, and that of the circle."""

from abc import abstractmethod
from fractions import Fraction

import numpy as np

from splitindex.impl.base.arrays import Counts, Labels, Points, Positions
from splitindex.impl.base.ordering import floor_times
from splitindex.impl.classes.circle.arc import HALF, Arc
from splitindex.impl.core.cover import first_of_each
from splitindex.impl.core.grids import SweptGrid, lattice, weight_below
from splitindex.impl.core.hypothesis_class import H
from splitindex.impl.metrics.distances import ArcMetric, Metric


class ArcGrid(SweptGrid[H]):
    """A grid whose members are one arc on each of some circles, in quarters of a step."""

    weights: tuple[int, ...] = (1,)  # the circles' shares of the mass
    slack: int  # how far the ends of an arc move within a cell

    @abstractmethod
    def arcs(self) -> tuple[Positions, Positions]:
        """The members' starts and lengths, circles by members."""

    def places(self, points: Points) -> tuple[Positions, Positions]:
        """Each point's circle, and its angle rounded down."""
        return np.zeros(len(points), dtype=np.int64), floor_times(points, self.turn)

    @property
    def turn(self) -> int:
        return 4 * self.steps

    def distinct(self, points: Points) -> Positions:
        circles, angles = self.places(points)
        return first_of_each(circles * self.turn + angles)

    def predict(self, points: Points) -> Labels:
        return self._hold(points, 0)

    def bounds(self, points: Points) -> tuple[Labels, Labels]:
        return self._hold(points, -self.slack), self._hold(points, self.slack)

    def _hold(self, points: Points, widening: int) -> Labels:
        circles, angles = self.places(points)
        labels = np.empty((len(self), len(points)), dtype=bool)
        for circle, (start, length) in enumerate(zip(*self.arcs(), strict=True)):
            low = ((start - widening) % self.turn).astype(np.int32)[:, None]
            high = low + (length + 2 * widening).astype(np.int32)[:, None]
            here = angles[circles == circle].astype(np.int32)
            held: Labels = (low <= here) & (here < high) | (here < high - self.turn)
            if len(here) == len(points):
                return held
            labels[:, circles == circle] = held
        return labels

    def weigh(self, points: Points, weights: Counts) -> tuple[Counts, Counts]:
        circles, angles = self.places(points)
        totals = np.empty((2, len(weights), len(points)), dtype=np.int64)
        for circle, (start, length) in enumerate(zip(*self.arcs(), strict=True)):
            here = circles == circle
            for total, widening in zip(totals, (-self.slack, self.slack), strict=True):
                low = (start - widening) % self.turn
                high = low + (length + 2 * widening).clip(0, self.turn)
                started, stopped = (
                    weight_below(end, weights, 2 * self.turn) for end in (low, high)
                )
                total[:, here] = sum(
                    started[:, past] - stopped[:, past]
                    for past in (angles[here] + 1, angles[here] + 1 + self.turn)
                )
        return totals[0], totals[1]

    def metric(self) -> Metric:
        return ArcMetric(*self.arcs(), self.turn, self.weights, self.turn * sum(self.weights))


class CircleGrid(ArcGrid[Arc]):
    """Cells by the start and the stop of an arc. Each end moves by at most half a step."""

    axes, reach, slack = 2, Fraction(1), 2

    def whole_size(self) -> int:
        return self.steps * (self.steps + 1)

    def whole(self) -> Positions:
        cells = lattice(1, self.steps, self.steps + 1)
        cells[:, 2] += cells[:, 1]
        return cells

    def is_needed(self, cells: Positions) -> Labels:
        _, start, stop = cells.T
        return np.asarray((start <= stop) & (stop <= start + self.steps))

    def arcs(self) -> tuple[Positions, Positions]:
        _, start, stop = self.cells.T
        return 4 * start[None] + 2, 4 * (stop - start)[None]

    def member(self, position: int) -> Arc:
        _, start, stop = self.cells[position].tolist()
        return Arc((start + HALF) / self.steps, Fraction(stop - start, self.steps))
