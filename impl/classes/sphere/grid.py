"""The grids of the sphere: faces of a cube, and in the plane directions."""

from fractions import Fraction
from math import ceil, pi, sqrt

import numpy as np

from splitindex.impl.base.arrays import Labels, Points, Positions
from splitindex.impl.classes.circle.arc import HALF
from splitindex.impl.classes.circle.grid import ArcGrid
from splitindex.impl.classes.sphere.normals import Floats, Normal, products, sides, unit
from splitindex.impl.core.grids import Grid, lattice
from splitindex.impl.metrics.distances import ChordMetric, Metric

DOT_MARGIN = 1e-12  # well above the rounding error of a dot product in a grid


class SphereGrid(Grid[Normal]):
    """Normals on the faces of the cube [−1, 1]^d, each face being cut into small cubes.

    A normal is within √(d−1)/steps of its cube's centre, on a plane at distance 1 from the
    origin. So the angle between them is at most that, and the distance at most that over π.
    """

    def __init__(self, steps: int, dimension: int) -> None:
        super().__init__(steps)
        self.axes = dimension - 1
        # Rounded up by at least 10⁻⁴, which pays for every rounding error in the distances.
        self.reach = Fraction(ceil(10**4 * sqrt(self.axes) / pi) + 1, 10**4)

    def whole_size(self) -> int:
        return int(2 * (self.axes + 1) * self.steps**self.axes)

    def whole(self) -> Positions:
        return lattice(2 * (self.axes + 1), *[self.steps] * self.axes)

    def _centres(self) -> Floats:
        axis, side = np.divmod(self.cells[:, 0], 2)
        fixed = np.arange(self.axes + 1) == axis[:, None]
        centres = np.empty(fixed.shape)
        centres[fixed] = 1 - 2 * side
        centres[~fixed] = ((2 * self.cells[:, 1:] + 1 - self.steps) / self.steps).ravel()
        return centres

    def member(self, position: int) -> Normal:
        return tuple(self.take(np.array([position]))._centres()[0].tolist())

    def predict(self, points: Points) -> Labels:
        return sides(self._centres(), points)

    def bounds(self, points: Points) -> tuple[Labels, Labels]:
        sizes = abs(points.T)
        spread_on_axis = (sizes.sum(axis=0) - sizes) / self.steps + DOT_MARGIN
        surely, possibly = np.empty((2, len(self), len(points)), dtype=bool)
        for rows, dots in products(self._centres(), points):
            spread = spread_on_axis[self.cells[rows, 0] // 2]
            surely[rows], possibly[rows] = dots >= spread, dots >= -spread
        return surely, possibly

    def metric(self) -> Metric:
        return ChordMetric(unit(self._centres()))


class SemicircleGrid(ArcGrid[Fraction]):
    """Cells by direction. Both ends of the half circle move by at most half a step."""

    axes, reach, slack = 1, Fraction(1), 2

    def whole_size(self) -> int:
        return self.steps

    def whole(self) -> Positions:
        return lattice(1, self.steps)

    def arcs(self) -> tuple[Positions, Positions]:
        return 4 * self.cells.T[1:] + 2 - self.steps, np.full((1, len(self)), 2 * self.steps)

    def member(self, position: int) -> Fraction:
        return (int(self.cells[position, 1]) + HALF) / self.steps
