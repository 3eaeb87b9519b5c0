"""Linear separators on the uniform circle (section 2.1). Points are angles in turns, in [0, 1)."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from splitindex.impl.base.arrays import Labels, Points
from splitindex.impl.classes.circle.arc import (
    Arc,
    arc_cells,
    arc_metric,
    arcs_hold,
    clamped,
    draw_angle,
    draw_length,
)
from splitindex.impl.classes.circle.grid import CircleGrid
from splitindex.impl.classes.circle.version_space import ArcVersions
from splitindex.impl.core.covers import GridClass
from splitindex.impl.core.grids import Grid
from splitindex.impl.core.hypothesis_class import nudge, read_numbers
from splitindex.impl.core.version_space import VersionSpace
from splitindex.impl.metrics.distances import Metric
from splitindex.impl.metrics.distributions import Cells

__all__ = ["Arc", "Circle"]


class Circle(GridClass[Arc]):
    """Linear separators on the uniform circle. A point is an angle in turns.

    A line cuts off an `Arc` of any length, from none of the circle to all of it.

    Examples
    --------
    >>> from splitindex import Arc, Circle
    >>> Circle().distance(Arc(0, "1/2"), Arc("1/4", "1/2"))
    Fraction(1, 2)
    """

    vc_dimension = 3
    paper_claims = ("circle-splitting",)

    def __repr__(self) -> str:
        return "Circle()"

    def draw_points(self, rng: np.random.Generator, count: int) -> Points:
        return rng.random(count)

    def draw_hypothesis(self, rng: np.random.Generator) -> Arc:
        return Arc(draw_angle(rng), draw_length(rng))

    def draw_near(self, rng: np.random.Generator, centre: Arc, radius: Fraction) -> Arc:
        """If the ball holds a constant, half of the draws start anywhere."""
        is_free = min(centre.length, 1 - centre.length) <= radius and rng.integers(2)
        back, ahead = nudge(rng, radius), nudge(rng, radius)
        start = draw_angle(rng) if is_free else centre.start - back
        return Arc(start, clamped(centre.length + back + ahead))

    def label(self, hypothesis: Arc, points: Points) -> Labels:
        return np.asarray(self.predict([hypothesis], points)[0])

    def predict(self, hypotheses: Sequence[Arc], points: Points) -> Labels:
        return arcs_hold(hypotheses, points)

    def cells(self, hypotheses: Sequence[Arc]) -> Cells:
        return arc_cells(hypotheses)

    def distance(self, first: Arc, second: Arc) -> Fraction:
        return first.distance(second)

    def offer_metric(self, hypotheses: Sequence[Arc]) -> Metric:
        return arc_metric([hypotheses], [Fraction(1)])

    def offer_grid(self, steps: int) -> Grid[Arc]:
        return CircleGrid(steps)

    def offer_version_space(self) -> VersionSpace[Arc]:
        return ArcVersions()

    def parse(self, text: str) -> Arc:
        return Arc(*read_numbers(text, 2, "an arc is START,LENGTH in turns"))

    def describe(self, hypothesis: Arc) -> str:
        return f"{hypothesis.start},{hypothesis.length}"
