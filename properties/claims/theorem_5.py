"""Theorem 5: exactly in the plane, and by confidence bounds in 3, 10 and 50 dimensions."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import chain
from math import ceil, pi, sqrt
from typing import NamedTuple

import numpy as np

from splitindex.impl.classes.sphere.hypotheses import Sphere
from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.metrics.distributions import Cells
from splitindex.properties.engine.property import Binding, Floor, Profile, Property
from splitindex.properties.models.sphere import sphere_values
from splitindex.properties.models.splitting import (
    CellModel,
    EdgeCase,
    anything,
    decided_by_solver,
    edge_values,
)
from splitindex.properties.models.uniformity import UNIFORMITY, uniformity_values
from splitindex.properties.strategies.common import HAIR
from splitindex.properties.strategies.sphere import (
    Plan,
    Shape,
    odd_wheels,
    plane_edges,
    plans,
    tight_plane_edges,
)
from splitindex.theory import definitions as the
from splitindex.theory.claims.theorem_5 import SHARP_RANGE
from splitindex.theory.language.evaluation import Values

DIMENSIONS = 3, 10, 50


def _setting(dimension: int) -> Values:
    return {the.D: dimension, the.uniform: anything, the.separators: anything}


def bind_plane(case: EdgeCase, _: object) -> Binding:
    """Points are angles here, with no coordinates. theorem-5-plane checks their labels."""
    _, values, trivial = edge_values(case)
    return Binding({**values, **_setting(2), the.POINT: []}, trivial)


def bind_plan(plan: Plan, rng: np.random.Generator) -> Binding:
    case = plan.build()
    points = case.edges.space.draw_points(rng, 2)
    labels = case.edges.space.label(case.centre, points)
    two_points = {
        the.POINT: range(len(points)),
        the.label: lambda _, x: labels[x],
        the.coordinate: points.item,
        the.normal_of: lambda h, j: h[j],
    }
    return Binding({**sphere_values(case, rng), **_setting(plan.dimension), **two_points})


def bind_uniform(plan: Plan, rng: np.random.Generator) -> Binding:
    """The premise on P, for the draws, and the distance that follows from it."""
    return Binding({**bind_plan(plan, rng).values, **uniformity_values(plan.dimension, rng)})


def splitting_properties(largest: Callable[[int], Fraction]) -> list[Property]:
    """`largest` gives the greatest ε to try in each dimension."""
    one_edge = [Plan(d, largest(d), Shape.STAR, 1, 1 + HAIR, Fraction(0), 0) for d in DIMENSIONS]
    return [
        Property(
            "tight edge sets, D = 2",
            lambda _: tight_plane_edges(largest(2)),
            bind_plane,
            Floor(2, 2),
        ),
        Property("uniform draws", lambda _: one_edge, bind_uniform, Floor(3, 3), checks=UNIFORMITY),
        Property(
            "odd wheels",
            lambda _: chain(*(odd_wheels(d, largest(d)) for d in DIMENSIONS)),
            bind_plan,
            Floor(9, 9),
        ),
        Property(
            "generated edge sets, D = 2", plane_edges(largest(2)), bind_plane, Floor(125, 8200)
        ),
        *(
            Property(
                f"searched edge sets, D = {d}", plans(d, largest(d)), bind_plan, Floor(25, 600)
            )
            for d in DIMENSIONS
        ),
    ]


LARGEST = (1 - HAIR) / 8
QUARTER = Fraction(1, 4)


def bind_edges(case: EdgeCase, _: object) -> Binding:
    """The boundaries of h join the points, with mass 0, so that its open end is tested too."""
    points, masses = case.edges.space.cells([case.centre, *case.edges.ends])
    boundaries = [(case.centre + side) % 1 for side in (QUARTER, -QUARTER)]
    cells = Cells(np.append(points, boundaries), [*masses, Fraction(0), Fraction(0)])
    _, values, trivial = edge_values(case, cells)
    separators = {the.direction: lambda h: h, the.semicircles: anything}
    return Binding({**values, **separators}, trivial)


class Wheel(NamedTuple):
    """Evenly spaced angles with these masses. As many separators tell them apart."""

    weights: tuple[int, ...]
    epsilon: Fraction
    centre: int


def wheels(profile: Profile) -> Iterator[Wheel]:
    """Even masses and lopsided ones, with ε just under each multiple of the least mass."""
    for points in (12, 18) if profile is Profile.QUICK else range(10, 42, 2):
        for weights in (1,) * points, tuple(1 + x * x % 5 for x in range(points)):
            for units in range(1, sum(weights) // 8 + 1):
                yield Wheel(weights, Fraction(units, sum(weights)) * (1 - HAIR), units)


def bind_wheel(wheel: Wheel, _: object) -> Binding:
    angles = [Fraction(step, len(wheel.weights)) for step in range(len(wheel.weights))]
    table = Table(Sphere(2).predict(angles, np.array(angles)), wheel.weights)
    values = {
        **CellModel(table, table.hypotheses).values(),
        **decided_by_solver(table),
        the.position: angles.__getitem__,
        the.direction: angles.__getitem__,
        the.h: wheel.centre,
        the.epsilon: wheel.epsilon,
    }
    return Binding(values)


PROPERTIES = {
    "theorem-5": splitting_properties(lambda d: Fraction(1, ceil(32 * pi**2 * sqrt(d)))),
    "theorem-5-sharp": splitting_properties(lambda _: SHARP_RANGE),
    "theorem-5-plane": [
        Property("tight edge sets", lambda _: tight_plane_edges(LARGEST), bind_edges, Floor(2, 2)),
        Property("generated edge sets", plane_edges(LARGEST), bind_edges),
        Property("all edge sets on grids", wheels, bind_wheel, Floor(10, 150), inner_steps=False),
    ],
}
