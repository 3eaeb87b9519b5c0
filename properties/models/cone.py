"""Far members of a cone of separators, found without the learner's own geometry."""

from collections.abc import Iterator

import numpy as np
from scipy.optimize import linprog

from splitindex.impl.classes.sphere.normals import Floats, Normal

STARTS, CLIMBS = 4, 3
REACH = 100  # bounds the linear programs, whatever the cone


def far_members(
    rows: Floats, centre: Normal, inside: Normal, rng: np.random.Generator
) -> Iterator[Normal]:
    """Corners of {w : rows·w ≥ 0}, each reached by climbing away from the centre.

    They are moved a little towards a member, so that rounding leaves them in the cone.
    """
    axis = np.array(centre)
    for _ in range(STARTS):
        corner = rng.standard_normal(len(axis))
        for _ in range(CLIMBS):
            away = corner - axis * (axis @ corner)
            best = linprog(-away, -rows, np.zeros(len(rows)), [axis], [1], bounds=(-REACH, REACH))
            corner = np.asarray(best.x)
        yield tuple((corner + np.array(inside) / np.linalg.norm(inside) / 1000).tolist())
