"""Theorem 5 in the plane: exactly, on generated edge sets and on all edge sets of grids."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from impl.classes.sphere import Sphere
from impl.classes.table import Table
from impl.distributions import Cells
from properties.binding import World, anything, decided_by_solver, edge_values
from properties.property import Binding, Floor, Profile, Property
from properties.strategies.common import HAIR, EdgeCase
from properties.strategies.sphere import plane_edges, tight_plane_edges

LARGEST = (1 - HAIR) / 8
QUARTER = Fraction(1, 4)


def bind_edges(case: EdgeCase, _: object) -> Binding:
    """The boundaries of h join the points, with mass 0, so that its open end is tested too."""
    world, values, trivial = edge_values(case)
    points, masses = world.cells
    boundaries = [(case.centre + side) % 1 for side in (QUARTER, -QUARTER)]
    world.cells = Cells(np.append(points, boundaries), [*masses, Fraction(0), Fraction(0)])
    separators = {"θ": lambda h: h, "Semicircles": anything}
    return Binding({**values, **world.primitives(), **separators}, trivial)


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
        **World(table, table.hypotheses).values(),
        **decided_by_solver(table),
        "position": angles.__getitem__,
        "θ": angles.__getitem__,
        "h": wheel.centre,
        "ε": wheel.epsilon,
    }
    return Binding(values)


PROPERTIES = {
    "theorem-5-plane": [
        Property("tight edge sets", lambda _: tight_plane_edges(LARGEST), bind_edges, Floor(2, 2)),
        Property("generated edge sets", plane_edges(LARGEST), bind_edges),
        Property("all edge sets on grids", wheels, bind_wheel, Floor(10, 150), inner_steps=False),
    ]
}
