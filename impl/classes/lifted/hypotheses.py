"""Homogeneous separators in R³, on the lifted circle with its trace mixture (section 2.1)."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from splitindex.impl.base.arrays import Labels, Points
from splitindex.impl.base.exact import Number, proportion
from splitindex.impl.classes.circle.arc import (
    arc_cells,
    arc_metric,
    arcs_hold,
    clamped,
    draw_angle,
    draw_length,
)
from splitindex.impl.classes.lifted.grid import LiftedGrid
from splitindex.impl.classes.lifted.plane import DOWN, UP, Plane
from splitindex.impl.classes.lifted.version_space import PlaneVersions
from splitindex.impl.core.covers import GridClass
from splitindex.impl.core.grids import Grid
from splitindex.impl.core.hypothesis_class import nudge, read_numbers
from splitindex.impl.core.version_space import VersionSpace
from splitindex.impl.metrics.distances import Metric
from splitindex.impl.metrics.distributions import Cells

__all__ = ["DOWN", "UP", "LiftedCircle", "Plane"]


class LiftedCircle(GridClass[Plane]):
    """Mass 1−τ on the unit circle at height 1, and a trace τ on the one at height 0.

    A point is a row (angle in turns, height), and a hypothesis is a `Plane`.

    Parameters
    ----------
    tau : number
        The mass of the trace, at least 0 and below 1.

    Examples
    --------
    >>> from splitindex import LiftedCircle, Plane
    >>> LiftedCircle("1/10").distance(Plane(0, 0), Plane("1/2", 0))
    Fraction(1, 10)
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

    def offer_metric(self, hypotheses: Sequence[Plane]) -> Metric:
        return arc_metric([[h.arc(height) for h in hypotheses] for height in (0, 1)], self._shares)

    def offer_grid(self, steps: int) -> Grid[Plane]:
        return LiftedGrid(steps, self.tau)

    def offer_version_space(self) -> VersionSpace[Plane]:
        return PlaneVersions()

    def parse(self, text: str) -> Plane:
        if text in ("down", "up"):
            return UP if text == "up" else DOWN
        return Plane(*read_numbers(text, 2, "a plane is DIRECTION,CAP in turns, or up or down"))

    def describe(self, hypothesis: Plane) -> str:
        if hypothesis.direction is None:
            return "up" if hypothesis.cap else "down"
        return f"{hypothesis.direction},{hypothesis.cap}"
