"""One of each kind of class, and awkward targets for them."""

from fractions import Fraction as F

import numpy as np

from splitindex.impl.classes.circle.arc import Arc
from splitindex.impl.classes.circle.hypotheses import Circle
from splitindex.impl.classes.lifted.hypotheses import LiftedCircle
from splitindex.impl.classes.lifted.plane import DOWN, UP, Plane
from splitindex.impl.classes.line.hypotheses import Intervals, Thresholds
from splitindex.impl.classes.line.interval import EMPTY, Interval
from splitindex.impl.classes.sphere.hypotheses import Sphere
from splitindex.impl.metrics.distributions import Cells, LineDistribution
from tests.support.thresholds import OwnThresholds


class OwnThresholdsWithCells(OwnThresholds):
    def cells(self, hypotheses):
        points, masses = LineDistribution().cells(hypotheses)
        return Cells(points.astype(float), masses)


LUMPY = LineDistribution(
    [(0, "1/2", 3), ("3/4", 1, 1)], {0: 1, "1/3": 4, "2/5": "1/9", "3/5": 1, "2/3": 2, 1: 1}
)
ODD = LineDistribution([(0, 1, 1)], {"1/3": F(10**20 + 1, 10**20 + 39)})  # levels beyond 64 bits
ATOMS = LineDistribution(atoms={0: 1, "1/3": 1, 1: 2})

SPACES = {
    "thresholds": Thresholds(),
    "lumpy thresholds": Thresholds(LUMPY),
    "odd thresholds": Thresholds(ODD),
    "intervals": Intervals(),
    "lumpy intervals": Intervals(LUMPY),
    "atomic intervals": Intervals(ATOMS),
    "circle": Circle(),
    "lifted": LiftedCircle("1/7"),
    **{f"sphere {d}": Sphere(d) for d in (1, 2, 3, 4)},
}
THIRD, TINY = F(1, 3), F(1, 10**30)


def targets(space, count, seed=0):
    """Hypotheses at the edges of the class, then random ones: `count` in all."""
    if isinstance(space, Thresholds):
        awkward = [THIRD, THIRD + TINY, F(0), F(1), F(2)]
    elif isinstance(space, Intervals):
        awkward = [EMPTY, Interval(THIRD, THIRD), Interval(THIRD + TINY, 1 - TINY), Interval(0, 1)]
    elif isinstance(space, Circle):
        awkward = [Arc(0, 0), Arc(0, 1), Arc("9/10", "1/5"), Arc("1/2", "99/100")]
    elif isinstance(space, LiftedCircle):
        awkward = [UP, DOWN, Plane(0, 0), Plane("1/3", 1), Plane("99/100", "1/8")]
    elif space.dimension == 2:
        awkward = [F(0), F(3, 4)]
    else:
        awkward = [(1.0,) * space.dimension, (-1.0,) + (0.0,) * (space.dimension - 1)]
    rng = np.random.default_rng(seed)
    return (awkward + [space.draw_hypothesis(rng) for _ in range(count)])[:count]


def surely_within(space, first, second, radius):
    if isinstance(space, Sphere):
        return space.distance_bounds(first, second)[1] <= radius
    return space.distance(first, second) <= radius
