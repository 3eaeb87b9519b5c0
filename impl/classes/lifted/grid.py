"""The grid of the lifted circle."""

from fractions import Fraction

import numpy as np

from splitindex.impl.base.arrays import Labels, Points, Positions
from splitindex.impl.base.ordering import floor_times
from splitindex.impl.classes.circle.arc import HALF
from splitindex.impl.classes.circle.grid import ArcGrid
from splitindex.impl.classes.lifted.plane import Plane
from splitindex.impl.core.grids import lattice


class LiftedGrid(ArcGrid[Plane]):
    """Face 0 has cells by direction and cap. Faces 1 and 2 are the two vertical separators.

    Within a cell an end moves by half a step with the direction, and a quarter with the cap.
    """

    axes, reach, slack = 2, Fraction(3, 2), 3

    def __init__(self, steps: int, tau: Fraction) -> None:
        super().__init__(steps)
        self.weights = tau.numerator, tau.denominator - tau.numerator

    def whole_size(self) -> int:
        return self.steps**2 + 2

    def whole(self) -> Positions:
        return np.vstack([lattice(1, self.steps, self.steps), [[1, 0, 0], [2, 0, 0]]])

    def is_needed(self, cells: Positions) -> Labels:
        return np.asarray((cells[:, 0] == 0) | ~cells[:, 1:].any(axis=1))

    def places(self, points: Points) -> tuple[Positions, Positions]:
        return points[:, 1].astype(np.int64), floor_times(points[:, 0], self.turn)

    def arcs(self) -> tuple[Positions, Positions]:
        face, direction, cap = self.cells.T
        trace = np.where(face, self.turn, self.turn // 2)
        lengths = np.array([trace, np.where(face, (face - 1) * self.turn, 4 * cap + 2)])
        return 4 * direction + 2 - lengths // 2, lengths

    def member(self, position: int) -> Plane:
        face, direction, cap = self.cells[position].tolist()
        if face:
            return Plane(None, face - 1)
        return Plane((direction + HALF) / self.steps, (cap + HALF) / self.steps)
