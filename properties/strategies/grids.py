"""Grids of each class, with hypotheses in the corners of their cells."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from typing import Any

import numpy as np

from splitindex.impl.classes.circle.arc import Arc
from splitindex.impl.classes.circle.hypotheses import Circle
from splitindex.impl.classes.lifted.hypotheses import LiftedCircle
from splitindex.impl.classes.lifted.plane import DOWN, UP, Plane
from splitindex.impl.classes.line.hypotheses import Intervals, Thresholds
from splitindex.impl.classes.line.interval import EMPTY, Interval
from splitindex.impl.classes.sphere.hypotheses import Semicircles, Sphere
from splitindex.impl.core.hypothesis_class import HypothesisClass
from splitindex.impl.metrics.distributions import LineDistribution
from splitindex.properties.engine.property import Profile
from splitindex.properties.models.grids import GridCase
from splitindex.properties.strategies.common import HAIR

# Long denominators take the distances from 32 bits to 64, and then to Python's integers.
_LINES = [LineDistribution(), LineDistribution([(0, 1, 5), (1, 4, 0), (4, 9, 2)])]
_LINES += [
    LineDistribution([(0, 1, 3)], {Fraction(1, 4): 1 + Fraction(1, scale), Fraction(1, 2): 1})
    for scale in (1, 10**10, 10**20)
]
_FLAT: list[HypothesisClass[Any]] = [*map(Thresholds, _LINES), *map(Intervals, _LINES)]
_FLAT += [Circle(), Sphere(2), *(LiftedCircle(Fraction(1, odds)) for odds in (3, 10**10, 10**20))]


def _in_corners(space: HypothesisClass[Any], steps: int, rng: np.random.Generator) -> list[Any]:
    """Each parameter is at the start of a step, or just short of its end."""

    def level() -> Fraction:
        return (int(rng.integers(steps)) + (1 - HAIR) * int(rng.integers(2))) / steps

    pairs = [(level(), level()) for _ in range(8)]
    if isinstance(space, Thresholds):
        line = space.distribution
        return [line.quantile(one) for one, _ in pairs] + [atom + HAIR for atom in line.atoms]
    if isinstance(space, Intervals):
        ends = [sorted(map(space.distribution.quantile, pair)) for pair in pairs]
        return [*(Interval(*pair) for pair in ends), EMPTY]
    if isinstance(space, Circle):
        return [*(Arc(start, (stop - start) % 1) for start, stop in pairs), Arc(0, 0), Arc(0, 1)]
    if isinstance(space, LiftedCircle):
        return [*(Plane(*pair) for pair in pairs), UP, DOWN]
    if isinstance(space, Semicircles):
        return [one for one, _ in pairs]
    assert isinstance(space, Sphere)
    faces = [[float(2 * level() - 1) for _ in range(space.dimension - 1)] for _ in range(3)]
    faces.append([0.0] * (space.dimension - 1))  # where cells are widest
    places = rng.integers(space.dimension, size=4), rng.choice([-1, 1], size=4)
    return [tuple(np.insert(*part).tolist()) for part in zip(faces, *places, strict=True)][::-1]


def grid_cases(profile: Profile) -> Iterator[GridCase]:
    """Some grids have over 512 members, and some over 2048. Some are too large to build."""
    rng = np.random.default_rng(0)
    sizes = [*product(_FLAT, [3, 4, 7]), *product(_FLAT[5:], [50])]
    sizes += [(Sphere(1), 1), (Sphere(3), 5), (Sphere(3), 20), (Sphere(4), 6), (Sphere(5), 4)]
    sizes += product(map(Sphere, [3, 5, 6, 10, 50]), [40])
    for space, steps in sizes * (1 if profile is Profile.QUICK else 20):
        yield GridCase(space, steps, _in_corners(space, steps, rng))
