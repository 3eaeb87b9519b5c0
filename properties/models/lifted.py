"""The lifted circle's definitions, given their meaning by `impl`."""

from fractions import Fraction
from functools import cache, lru_cache
from itertools import product

import numpy as np

from splitindex.impl.base.arrays import Labels, Points
from splitindex.impl.classes.lifted.hypotheses import LiftedCircle
from splitindex.impl.classes.lifted.plane import DOWN, UP, Plane
from splitindex.properties.models.splitting import CellModel
from splitindex.theory import definitions as the
from splitindex.theory.language.evaluation import Values, evaluate


@lru_cache(maxsize=64)
def lifted_values(tau: Fraction, planes: tuple[Plane, ...]) -> Values:
    """A point is a cell of these planes. `Tilted` is unfolded on them, once for each plane.

    `LiftedCircle` speaks of every arc, so it is bound by name.
    """
    space = LiftedCircle(tau)
    model = CellModel(space, planes)
    values = {
        **model.primitives(),
        the.position: lambda x: model.cells.points[x, 0],
        the.upper: lambda x: model.cells.points[x, 1] == 1,
        the.tau: tau,
    }
    return {
        **values,
        the.tilted: cache(evaluate(the.tilted, values)),
        the.distance: cache(space.distance),
        the.lifted_circle: lambda trace: trace == tau,
    }


ANGLES = 8


class CoarseLiftedCircle(LiftedCircle):
    """It draws from a few angles, so that points repeat, and few planes give every labelling."""

    def __repr__(self) -> str:
        return f"Coarse{super().__repr__()}"

    def draw_points(self, rng: np.random.Generator, count: int) -> Points:
        points = super().draw_points(rng, count)
        points[:, 0] = np.floor(ANGLES * points[:, 0]) / ANGLES
        return points


def coarse_places(points: Points) -> list[int]:
    """The column of each point in `coarse_labellings`."""
    return [int(ANGLES * (angle + height)) for angle, height in points.tolist()]


@cache
def coarse_labellings() -> Labels:
    """A label changes only as an end of an arc passes an angle, so a finer grid misses none."""
    directions = [Fraction(step, 4 * ANGLES) for step in range(4 * ANGLES)]
    caps = [Fraction(step, 2 * ANGLES) for step in range(2 * ANGLES + 1)]
    planes = [UP, DOWN, *(Plane(*plane) for plane in product(directions, caps))]
    points = [(step / ANGLES, height) for height in (0, 1) for step in range(ANGLES)]
    return np.unique(LiftedCircle().predict(planes, np.array(points)), axis=0)
