"""Homogeneous separators in R³, on the lifted circle with its trace mixture (section 2.1)."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import cos, pi, sin

import numpy as np

from splitindex.impl.base.arrays import Labels, Points, Positions
from splitindex.impl.base.errors import InputError
from splitindex.impl.base.exact import Number, exact, proportion
from splitindex.impl.base.ordering import floor_times
from splitindex.impl.classes.circle.hypotheses import (
    HALF,
    Arc,
    ArcGrid,
    arc_cells,
    arc_metric,
    arcs_hold,
    clamped,
    draw_angle,
    draw_length,
)
from splitindex.impl.core.grids import Grid, GridClass, lattice
from splitindex.impl.core.hypothesis_class import nudge, read_numbers
from splitindex.impl.metrics.distances import Metric
from splitindex.impl.metrics.distributions import Cells


@dataclass(frozen=True, init=False)
class Plane:
    """The separator w·x ≥ 0 with w = (cos 2πφ, sin 2πφ, −cos πc), for direction φ and cap c.

    At height 1 it is 1 on the arc of length c around φ, and at height 0 on the half around φ.
    Any steeper w gives the same labels as cap 0 or 1, except for the vertical w = (0, 0, ±1).
    Those have direction None and cap 1 or 0, and are 1 throughout at height 0.
    """

    direction: Fraction | None
    cap: Fraction

    def __init__(self, direction: Number | None, cap: Number) -> None:
        angle = None if direction is None else exact(direction, "a direction") % 1
        object.__setattr__(self, "direction", angle)
        object.__setattr__(self, "cap", proportion(cap, "a cap", zero=True, one=True))
        if angle is None and self.cap not in (0, 1):
            raise InputError(f"a vertical separator has cap 0 or 1, not {self.cap}")

    def __repr__(self) -> str:
        direction = None if self.direction is None else str(self.direction)
        return f"Plane({direction!r}, '{self.cap}')"

    def arc(self, height: int) -> Arc:
        """Where it is 1 on the circle at this height."""
        if self.direction is None:
            return Arc(0, self.cap if height else 1)
        return Arc.around(self.direction, self.cap if height else HALF)

    def normal(self) -> tuple[float, float, float]:
        if self.direction is None:
            return 0.0, 0.0, float(2 * self.cap - 1)
        return cos(2 * pi * self.direction), sin(2 * pi * self.direction), -cos(pi * self.cap)


DOWN, UP = Plane(None, 0), Plane(None, 1)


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


class LiftedCircle(GridClass[Plane]):
    """Mass 1−τ on the unit circle at height 1, and a trace τ on the one at height 0.

    A point is a row (angle in turns, height), and a hypothesis is a `Plane`.
    """

    vc_dimension = 3

    def __init__(self, tau: Number = Fraction(1, 10)) -> None:
        self.tau = proportion(tau, "the trace mass tau", zero=True)
        self._shares = self.tau, 1 - self.tau

    def __repr__(self) -> str:
        return f"LiftedCircle('{self.tau}')"

    def draw_points(self, rng: np.random.Generator, count: int) -> Points:
        points = rng.random((count, 2))
        points[:, 1] = points[:, 1] >= float(self.tau)
        return points

    def draw_hypothesis(self, rng: np.random.Generator) -> Plane:
        if rng.integers(16) == 0:
            return Plane(None, int(rng.integers(2)))
        return Plane(draw_angle(rng), draw_length(rng))

    def draw_near(self, rng: np.random.Generator, centre: Plane, radius: Fraction) -> Plane:
        anywhere = centre.direction is None or not rng.integers(4)  # thin caps are all close
        direction = (
            draw_angle(rng) if anywhere else (centre.direction or 0) + nudge(rng, radius / 2)
        )
        return Plane(direction, clamped(centre.cap + nudge(rng, radius)))

    def label(self, hypothesis: Plane, points: Points) -> Labels:
        return np.asarray(self.predict([hypothesis], points)[0])

    def predict(self, hypotheses: Sequence[Plane], points: Points) -> Labels:
        labels = np.empty((len(hypotheses), len(points)), dtype=bool)
        lifted = points[:, 1].astype(bool)
        for height, here in enumerate([~lifted, lifted]):
            labels[:, here] = arcs_hold([h.arc(height) for h in hypotheses], points[here, 0])
        return labels

    def cells(self, hypotheses: Sequence[Plane]) -> Cells:
        points, masses = [], []
        for height, share in enumerate(self._shares):
            cells = arc_cells(h.arc(height) for h in hypotheses)
            points += [(angle, height) for angle in cells.points]
            masses += [share * mass for mass in cells.masses]
        return Cells(np.array(points, dtype=object), masses)

    def distance(self, first: Plane, second: Plane) -> Fraction:
        low, high = (first.arc(height).distance(second.arc(height)) for height in (0, 1))
        return self.tau * low + (1 - self.tau) * high

    def metric(self, hypotheses: Sequence[Plane]) -> Metric:
        return arc_metric([[h.arc(height) for h in hypotheses] for height in (0, 1)], self._shares)

    def grid(self, steps: int) -> Grid[Plane]:
        return LiftedGrid(steps, self.tau)

    def parse(self, text: str) -> Plane:
        if text in ("down", "up"):
            return UP if text == "up" else DOWN
        return Plane(*read_numbers(text, 2, "a plane is DIRECTION,CAP in turns, or up or down"))

    def describe(self, hypothesis: Plane) -> str:
        if hypothesis.direction is None:
            return "up" if hypothesis.cap else "down"
        return f"{hypothesis.direction},{hypothesis.cap}"
