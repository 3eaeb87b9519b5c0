"""Theorem 5: exactly in the plane, and by confidence bounds in 3, 10 and 50 dimensions."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from math import ceil, pi, sqrt
from typing import Any

import numpy as np

from properties.binding import anything, edge_values
from properties.property import Binding, Floor, Property
from properties.slab import sphere_values
from properties.strategies.common import EdgeCase
from properties.strategies.sphere import Plan, plane_edges, plans, tight_plane_edges
from theory.claims.sphere import SHARP_RANGE
from theory.enclosure import PI, Enclosure, Real, enclose, root, through_intervals

DIMENSIONS = 3, 10, 50
SERIES_TERMS = 60


def _setting(dimension: int) -> dict[str, Any]:
    return {"D": dimension, "UniformOnSphere": anything, "Separators": anything}


def bind_plane(case: EdgeCase, _: object) -> Binding:
    """Points are angles here, with no coordinates. theorem-5-plane checks their labels."""
    _, values, trivial = edge_values(case)
    return Binding({**values, **_setting(2), "Point": []}, trivial)


def bind_plan(plan: Plan, rng: np.random.Generator) -> Binding:
    case = plan.build()
    points = case.edges.space.draw_points(rng, 2)
    labels = case.edges.space.label(case.centre, points)
    two_points = {
        "Point": range(len(points)),
        "label": lambda _, x: labels[x],
        "coord": points.item,
        "normal": lambda h, j: h[j],
    }
    return Binding({**sphere_values(case, rng), **_setting(plan.dimension), **two_points})


def normal_tail(level: Real) -> Enclosure:
    """P{|Z| > z} = 1 − √(2/π)·Σ (−z²/2)ᵏ z/(k!(2k+1)). It falls with z, so take each end."""

    def at(z: Fraction) -> Enclosure:
        term, series = z, Fraction(0)
        for k in range(SERIES_TERMS):
            series += term / (2 * k + 1)
            term *= -z * z / (2 * k + 2)
        # By Taylor's theorem for exp, the first term left out bounds all the rest.
        return 1 - root(2 / PI) * Enclosure(series - abs(term), series + abs(term))

    return Enclosure(at(enclose(level).high).low, at(enclose(level).low).high)


def bind_constants(epsilon: Fraction, _: object) -> Binding:
    return Binding({"ε": epsilon, "Tail": normal_tail, "tan": partial(through_intervals, "tan")})


def splitting_properties(largest: Callable[[int], Fraction]) -> list[Property]:
    """`largest` gives the greatest ε to try in each dimension."""
    exact = partial(Property, bind=bind_plane)
    return [
        exact("tight edge sets, D = 2", lambda _: tight_plane_edges(largest(2)), floor=Floor(2, 2)),
        exact("generated edge sets, D = 2", plane_edges(largest(2)), floor=Floor(125, 8200)),
        *(
            Property(
                f"searched edge sets, D = {d}", plans(d, largest(d)), bind_plan, Floor(25, 600)
            )
            for d in DIMENSIONS
        ),
    ]


PROPERTIES = {
    "theorem-5": splitting_properties(lambda d: Fraction(1, ceil(32 * pi**2 * sqrt(d)))),
    "theorem-5-sharp": [
        Property(
            "the constants of the proof",
            lambda _: [SHARP_RANGE],
            bind_constants,
            Floor(1, 1),
            clause=1,
            inner_steps=False,
        ),
        *splitting_properties(lambda _: SHARP_RANGE),
    ],
}
