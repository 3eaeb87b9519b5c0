"""The measures of finite classes, and the chance that a point of disagreement splits."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from math import ceil, sqrt
from typing import NamedTuple, cast

import numpy as np
from hypothesis import strategies as st

from splitindex.impl.classes.line.constructions import Boxes
from splitindex.impl.classes.line.hypotheses import Intervals
from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.core.edges import Edges
from splitindex.impl.core.geometry import disagreement_region
from splitindex.impl.index import splitting_index
from splitindex.properties.claims.naive_strategy import ON_SAMPLES
from splitindex.properties.engine.property import Binding, Floor, Profile, Property
from splitindex.properties.models.measures import (
    BY_DEFINITION,
    by_definition,
    listing,
    measured,
    whole_table,
)
from splitindex.properties.models.sphere import equator_density, sphere_values
from splitindex.properties.models.splitting import EdgeCase, anything, edge_values
from splitindex.properties.strategies.common import HAIR, shares
from splitindex.properties.strategies.line import interval_edges
from splitindex.properties.strategies.sphere import Plan, plane_edges, plans
from splitindex.properties.strategies.tables import (
    accuracies,
    all_classes,
    masses,
    stars,
    table_edges,
    tables,
)
from splitindex.theory import definitions as the
from splitindex.theory.claims import discussion as stated
from splitindex.theory.definitions import measures
from splitindex.theory.language.enclosure import PI, Enclosure
from splitindex.theory.language.evaluation import Values, evaluate

TableCase = tuple[Table, Fraction]
_WITH_STARS = tables() | stars().map(lambda star: star.table)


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
    values = {**measured(table), the.epsilon: epsilon}
    values[stated.least_mass] = min(values[the.POINT].values())
    return Binding(values, trivial=not table.long_edges(epsilon).size)


def random_tables(profile: Profile) -> Iterator[Table]:
    """Sparse and dense, and large enough that a greedy answer is often not the best."""
    rng = np.random.default_rng(0)
    for _ in range(700 if profile is Profile.QUICK else 5000):
        rows, points = rng.integers(1, 33), rng.choice([3, 5, 6, 7, 7, 8])
        labels = rng.random((rows, points)) < rng.choice([0.15, 0.3, 0.5])
        yield Table(labels ^ (rng.random(points) < 0.5))


def bind_definitions(table: Table, _: object) -> Binding:
    return Binding({**measured(table), **by_definition(table)})


@st.composite
def table_balls(draw: st.DrawFn) -> TableCase:
    """A table, and the radius of a ball around hypothesis 0 that has a member on its rim."""
    table = draw(_WITH_STARS)
    return table, table.distance(0, draw(st.sampled_from(table.hypotheses[1:])))


def even_stars(_: Profile) -> Iterator[TableCase]:
    """Each disagrees on mass s·r, and has the index 1/s on that mass."""
    for spokes in range(1, 7):
        table = Table(np.eye(spokes + 1, k=-1, dtype=bool) & (np.arange(spokes + 1) < spokes))
        yield table, table.distance(0, 1)


def bind_disagreement(case: TableCase, _: object) -> Binding:
    table, radius = case
    near = [other for other in table.hypotheses if table.distance(0, other) <= radius]
    ball = {the.h: 0, the.radius: radius, **listing(near)}
    return Binding({**measured(table), **ball}, trivial=not radius)


def bind_star_splitting(instance: tuple[TableCase, Fraction], _: object) -> Binding:
    """ε is the given share of the radius. From a quarter on, B(h, 4ε) holds a long edge."""
    (table, radius), share = instance
    return Binding({**measured(table), the.h: 0, the.epsilon: share * radius})


class PriorCase(NamedTuple):
    """The prior is in proportion to `weights`, and ε is `reach` times its average distance."""

    table: Table
    weights: list[int]
    reach: Fraction
    tau: Fraction


@st.composite
def prior_cases(draw: st.DrawFn) -> PriorCase:
    """The premises ask for a reach under 1/2."""
    table = draw(tables(points=5, hypotheses=6))
    weights = draw(masses(len(table.hypotheses)))
    reach = draw(st.sampled_from([(1 - HAIR) / 2] * 3 + [Fraction(1, 4), Fraction(0)]))
    tau = draw(st.just(table.distance(0, 1)) | st.just(HAIR) | shares(one=True))
    return PriorCase(table, weights, reach, tau)


def outliers(_: Profile) -> Iterator[PriorCase]:
    """Sixteen members just ε apart give nearly half of the average, and no long edge.

    One point cuts every long edge, which all end at the outlier, and leaves the rest of the
    average. At the greater reach, the average is only 1.8ε.
    """
    table = Table(np.eye(17, dtype=bool), [*[1] * 16, 999])
    epsilon = table.distance(0, 1)
    for weight in 17_100, 14_000:
        case = PriorCase(table, [*[10**6] * 16, weight], Fraction(0), table.distance(0, 16) / 2)
        yield case._replace(reach=epsilon / _average(_with_prior(case)))


def _with_prior(case: PriorCase) -> Values:
    shares = [Fraction(weight, sum(case.weights)) for weight in case.weights]
    return {**whole_table(case.table), measures.prior: shares.__getitem__}


def _average(values: Values) -> Fraction:
    return Fraction(evaluate(measures.average_distance(*measures.PRIOR), values))


def bind_prior(case: PriorCase, _: object) -> Binding:
    """ρ is the exact index, which is the greatest that the premise allows."""
    table, _, reach, tau = case
    values = _with_prior(case)
    average = _average(values)
    epsilon = reach * average
    rho = splitting_index(table, epsilon, tau, time_limit=None).lower
    known = {the.epsilon: epsilon, the.rho: rho, the.tau: tau}
    return Binding({**values, **known, measures.average_distance: lambda *_: average}, not rho)


ChanceCase = tuple[EdgeCase, Fraction]


def _ball(radius: Fraction, rho: Fraction, dimension: int | None = None) -> Values:
    """A ball in any class, or on the sphere of this dimension."""
    return {
        the.H: anything,
        the.radius: radius,
        the.rho: rho,
        the.D: dimension,
        the.uniform: lambda d: d is not None,
        stated.around_interval: False,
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
    heavy = {stated.around_interval: True, stated.disagreement: boxes.between().mass}
    return Binding({**values, **_ball(radius, rho), **heavy}, trivial)


def bind_plane(instance: ChanceCase, _: object) -> Binding:
    case, rho = instance
    _, values, trivial = edge_values(case)
    radius = 4 * case.epsilon
    rim = [case.centre - radius / 2, case.centre + radius / 2]
    disagreement = disagreement_region(case.edges.space, rim).mass
    return Binding({**values, **_ball(radius, rho, 2), stated.disagreement: disagreement}, trivial)


def slab_mass(dimension: int, radius: Fraction) -> Enclosure:
    """Where B(h, r) disagrees: 2c·∫cos(φ)^(d−2) up to φ = πr, using cos φ ≥ 1 − φ²/2."""
    angle = PI * radius
    flat = 2 * equator_density(dimension) * angle
    return Enclosure((flat * (1 - angle * angle * (dimension - 2) / 6)).low, flat.high)


def bind_sphere(instance: tuple[Plan, Fraction], rng: np.random.Generator) -> Binding:
    plan, rho = instance
    radius = 4 * plan.epsilon
    values = {**sphere_values(plan.build(), rng), **_ball(radius, rho, plan.dimension)}
    return Binding({**values, stated.disagreement: slab_mass(plan.dimension, radius)})


def _largest(dimension: int) -> Fraction:
    """An ε at which r = 4ε is just inside the corollary's range."""
    return Fraction(1, ceil(40 * sqrt(dimension)) + 1)


_LINKS = "1/index ≤ XTD", "XTD ≤ star", "XTD ≤ queries", "queries ≤ XTD·⌈lg N⌉"
_SHARES_OF_RADIUS = st.sampled_from([Fraction(1, 4), Fraction(1, 2), 1 - HAIR])
_RHOS = shares(one=True)
_KEEPING_ALL = table_edges().map(lambda case: case._replace(epsilon=Fraction(-1)))
_SPHERES = st.one_of([plans(d, _largest(d)) for d in (3, 10, 50)])

PROPERTIES = {
    "teaching": [
        Property(
            "the measures by their definitions",
            random_tables,
            bind_definitions,
            Floor(600, 4000),
            clause=2,
            inner_steps=False,
            checks=BY_DEFINITION,
        ),
        *(
            prop
            for clause, link in enumerate(_LINKS)
            for prop in (
                Property(
                    f"{link}, on small classes",
                    small_classes,
                    bind_teaching,
                    Floor(20, 400),
                    clause,
                ),
                Property(
                    f"{link}, on tables", table_cases(), bind_teaching, Floor(40, 2500), clause
                ),
            )
        ),
    ],
    "star-disagreement": [
        Property("even stars", even_stars, bind_disagreement, Floor(6, 6)),
        Property("balls of tables", table_balls(), bind_disagreement),
    ],
    "star-splitting": [
        Property(
            "even stars",
            lambda profile: product(even_stars(profile), [1 - HAIR]),
            bind_star_splitting,
            Floor(6, 6),
        ),
        Property(
            "balls of tables", st.tuples(table_balls(), _SHARES_OF_RADIUS), bind_star_splitting
        ),
    ],
    "average-splitting": [
        Property("a cluster and an outlier", outliers, bind_prior, Floor(1, 1)),
        Property("tables with priors", prior_cases(), bind_prior),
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
    "naive-strategy": ON_SAMPLES,
}
