"""The measures of finite classes, and the chance that a point of disagreement splits."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil, sqrt
from typing import Any, cast

import numpy as np
from hypothesis import strategies as st

from impl.classes.line import Intervals
from impl.classes.table import Table
from impl.constructions import Boxes
from impl.edges import Edges
from impl.geometry import disagreement_region
from impl.index import splitting_index
from impl.measures import measure
from properties.binding import anything, edge_values
from properties.property import Binding, Floor, Profile, Property
from properties.slab import equator_density, sphere_values
from properties.strategies.common import HAIR, EdgeCase, shares
from properties.strategies.line import interval_edges
from properties.strategies.sphere import Plan, plane_edges, plans
from properties.strategies.tables import accuracies, all_classes, table_edges, tables
from theory.enclosure import PI, Enclosure

TableCase = tuple[Table, Fraction]


def small_classes(profile: Profile) -> Iterator[TableCase]:
    """Every class on up to 3 points (4 if thorough), up to symmetry. Every edge is long."""
    for points in range(1, 4 if profile is Profile.QUICK else 5):
        yield from ((Table(rows), HAIR) for rows in all_classes(points, up_to_symmetry=True))


@st.composite
def table_cases(draw: st.DrawFn) -> TableCase:
    table = draw(tables(points=7, hypotheses=12, zeros=False))
    return table, draw(st.just(HAIR) | accuracies(table))


def bind_teaching(case: TableCase, _: object) -> Binding:
    table, epsilon = case
    measures = measure(table, time_limit=None)
    values = {
        "Members": len(table.hypotheses),
        "Points": len(table.distribution.masses),
        "LeastMass": min(table.distribution.masses),
        "ε": epsilon,
        "Index": splitting_index(table, epsilon, time_limit=None).lower,
        "TD": measures.teaching_dimension.value,
        "XTD": measures.extended_teaching_dimension.value,
        "Star": measures.star_number.value,
        "Queries": measures.optimal_queries.value,
        "VC": measures.vc_dimension.value,
    }
    return Binding(values, trivial=not table.long_edges(epsilon).size)


ChanceCase = tuple[EdgeCase, Fraction]


def _ball(radius: Fraction, rho: Fraction, dimension: int | None = None) -> dict[str, Any]:
    """A ball in any class, or on the sphere of this dimension."""
    return {
        "H": anything,
        "r": radius,
        "ρ": rho,
        "D": dimension,
        "UniformOnSphere": lambda d: d is not None,
        "AroundHeavyInterval": False,
    }


def bind_table(instance: ChanceCase, _: object) -> Binding:
    """The ball is the smallest around hypothesis 0 that holds the edges."""
    case, rho = instance
    radius = max(case.edges.space.distance(0, end) for end in case.edges.ends)
    _, values, trivial = edge_values(case._replace(centre=0))
    return Binding({**values, **_ball(radius, rho)}, trivial)


def opposite_ends(_: Profile) -> Iterator[ChanceCase]:
    """One edge whose ends leave the centre at different points, which meets the bound."""
    table = Table([[0, 0, 0], [1, 0, 0], [0, 1, 0]])
    yield EdgeCase(Edges(table, [(1, 2)]), HAIR), Fraction(1)


def bind_intervals(instance: ChanceCase, _: object) -> Binding:
    case, rho = instance
    _, values, trivial = edge_values(case)
    radius = 4 * case.epsilon
    boxes = Boxes(cast(Intervals, case.edges.space).distribution, case.centre, radius)
    heavy = {"AroundHeavyInterval": True, "Disagreement": boxes.between().mass}
    return Binding({**values, **_ball(radius, rho), **heavy}, trivial)


def bind_plane(instance: ChanceCase, _: object) -> Binding:
    case, rho = instance
    _, values, trivial = edge_values(case)
    radius = 4 * case.epsilon
    rim = [case.centre - radius / 2, case.centre + radius / 2]
    disagreement = disagreement_region(case.edges.space, rim).mass
    return Binding({**values, **_ball(radius, rho, 2), "Disagreement": disagreement}, trivial)


def slab_mass(dimension: int, radius: Fraction) -> Enclosure:
    """Where B(h, r) disagrees: 2c·∫cos(φ)^(d−2) up to φ = πr, using cos φ ≥ 1 − φ²/2."""
    angle = PI * radius
    flat = 2 * equator_density(dimension) * angle
    return Enclosure((flat * (1 - angle * angle * (dimension - 2) / 6)).low, flat.high)


def bind_sphere(instance: tuple[Plan, Fraction], rng: np.random.Generator) -> Binding:
    plan, rho = instance
    radius = 4 * plan.epsilon
    values = {**sphere_values(plan.build(), rng), **_ball(radius, rho, plan.dimension)}
    return Binding({**values, "Disagreement": slab_mass(plan.dimension, radius)})


def _largest(dimension: int) -> Fraction:
    """An ε at which r = 4ε is just inside the corollary's range."""
    return Fraction(1, ceil(40 * sqrt(dimension)) + 1)


_RHOS = shares(one=True)
_KEEPING_ALL = table_edges().map(lambda case: case._replace(epsilon=Fraction(-1)))
_SPHERES = st.one_of([plans(d, _largest(d)) for d in (3, 10, 50)])
PROPERTIES = {
    "teaching": [
        Property("all small classes", small_classes, bind_teaching, Floor(20, 400)),
        Property("generated tables", table_cases(), bind_teaching),
    ],
    "good-chance": [
        Property("an edge that meets the bound", opposite_ends, bind_table, Floor(1, 1)),
        Property(
            "tables", st.tuples(table_edges() | _KEEPING_ALL, _RHOS), bind_table, Floor(90, 5000)
        ),
        Property("intervals", st.tuples(interval_edges(), _RHOS), bind_intervals, Floor(50, 2200)),
        Property(
            "the plane", st.tuples(plane_edges(_largest(2)), _RHOS), bind_plane, Floor(40, 2200)
        ),
        Property("spheres", st.tuples(_SPHERES, _RHOS), bind_sphere, Floor(20, 600)),
    ],
}
