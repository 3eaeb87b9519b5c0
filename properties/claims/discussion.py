"""The measures of finite classes, and querying random points of disagreement."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import product
from math import ceil, floor, sqrt
from typing import NamedTuple, cast

import numpy as np
from hypothesis import strategies as st

from splitindex.impl.classes.lifted.hypotheses import LiftedCircle
from splitindex.impl.classes.line.constructions import Boxes
from splitindex.impl.classes.line.hypotheses import Intervals, Thresholds
from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.core.edges import Edges
from splitindex.impl.core.geometry import disagreement_region
from splitindex.impl.core.listed_version_space import versions_of
from splitindex.impl.index import splitting_index
from splitindex.impl.learners.cal import cal
from splitindex.impl.learners.catalogue import DELTA, LEARNERS
from splitindex.properties.engine.property import Binding, Floor, Profile, Property
from splitindex.properties.models.learned import AS_LEARN_RUNS_IT, PROMISE, as_learned
from splitindex.properties.models.lifted import (
    CoarseLiftedCircle,
    lifted_values,
)
from splitindex.properties.models.measures import listing, measured, whole_table
from splitindex.properties.models.runs import Task, Watched, chance_of, labels_up_to
from splitindex.properties.models.samples import WHOLE_SAMPLE, doubts, whole_sample
from splitindex.properties.models.sphere import equator_density, sphere_values
from splitindex.properties.models.splitting import CellModel, EdgeCase, anything, edge_values
from splitindex.properties.strategies import hard_tasks as hard
from splitindex.properties.strategies.common import HAIR, shares
from splitindex.properties.strategies.learners import chances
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
from splitindex.properties.strategies.tasks import (
    BUILT_IN,
    CoarseCircle,
    CoarseSphere,
    cube,
    drawn_targets,
    lifted_tasks,
    threshold_tasks,
)
from splitindex.theory import definitions as the
from splitindex.theory.claims import discussion as stated
from splitindex.theory.definitions import measures, naive
from splitindex.theory.definitions import runs as the_run
from splitindex.theory.language.enclosure import PI, Enclosure, Real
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
    """Where the reach is 1/2 or more, a premise fails."""
    table = draw(tables(points=5, hypotheses=6))
    weights = draw(masses(len(table.hypotheses)))
    reach = draw(st.sampled_from([(1 - HAIR) / 2] * 3 + [Fraction(1, 4), Fraction(0), Fraction(4)]))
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
    epsilon = min(reach * average, Fraction(1))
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
_COARSE_TASKS = lifted_tasks(8).map(
    lambda task: task._replace(space=CoarseLiftedCircle(cast(LiftedCircle, task.space).tau))
)


_IN_DETAIL = 100  # draws, which reach into CAL's second batch
_QUARTER = Fraction(1, 4)


def bind_naive_run(task: Task, rng: np.random.Generator) -> Binding:
    watched = Watched(cal, task, rng)
    return Binding({**watched.values(), **doubts(watched, _IN_DETAIL)})


def bind_sample(name: str, first: int, task: Task, rng: np.random.Generator) -> Binding:
    """A run of passive learning or CAL, whose `first` draws are looked at in detail."""
    watched = Watched(LEARNERS[name].function, task, rng)
    values = {**watched.values(), **doubts(watched, first), **as_learned(name, watched)}
    return Binding({**values, **whole_sample(watched, may_settle=name == "cal")})


def _each_class(profile: Profile) -> Iterator[Task]:
    """With the default δ. Two classes draw the same points again and again."""
    spaces = [*BUILT_IN, CoarseCircle(), CoarseSphere()]
    return drawn_targets(spaces, 2 if profile is Profile.QUICK else 60, Fraction(2, 5), DELTA)


def _large_samples(name: str, _: Profile) -> Iterator[Task]:
    """More labels than a table gives at once, and more draws than CAL takes at once."""
    late_news = Table(cube(70_000).labels, [*[1] * 16, 40])
    yield Task(late_news, 2**16 - 1, Fraction(1, 8), DELTA)
    if name == "cal":
        yield Task(Thresholds(), Fraction(1, 3), Fraction(1, 40_000), DELTA)


def _likely_errors(profile: Profile) -> Iterator[Task]:
    """Most members are over ε from the target, and δ is large enough to be sampled."""
    return drawn_targets(BUILT_IN, 1 if profile is Profile.QUICK else 5, Fraction(1, 3), _QUARTER)


def _through_a_sample(name: str) -> list[Property]:
    """Passive learning is the strategy that the claim compares with, on the same sample."""
    is_cal = name == "cal"
    checks = {**the_run.HONEST, **AS_LEARN_RUNS_IT, **WHOLE_SAMPLE}
    briefly = partial(Property, bind=partial(bind_sample, name, 3), inner_steps=False)
    return [
        Property(
            f"{name} on each class",
            _each_class,
            partial(bind_sample, name, _IN_DETAIL if is_cal else 3),
            Floor(18, 540),
            inner_steps=is_cal,
            checks=checks,
        ),
        briefly(
            f"{name} on large samples",
            partial(_large_samples, name),
            floor=Floor(2, 2) if is_cal else Floor(1, 1),
            checks=checks,
        ),
        briefly(f"{name}'s chance of error", _likely_errors, floor=Floor(7, 35), checks=PROMISE),
    ]


def _setting(task: Task) -> Values:
    """The code goes through m independent draws, and keeps the whole class."""
    draws = versions_of(task.space).sample_size(task.epsilon, task.delta)
    own = {the.INDEPENDENT: True, the.H: anything, the.target: task.target, the.m: draws}
    return {**task.values(), **own}


def _lifted_setting(task: Task) -> Values:
    return {
        **lifted_values(cast(LiftedCircle, task.space).tau, (task.target,)),
        **_setting(task),
        the.holds_planes: anything,
        the.facing: task.target.direction,
        the.cap: task.target.cap,
    }


def bind_naive_chances(task: Task, rng: np.random.Generator) -> Binding:
    def is_over(_members: object, _target: object, _draws: int, most: Real) -> bool:
        return labels_up_to(cal, task, rng, floor(most) + 1) > floor(most)

    own = {the.quantiles: anything, naive.naive_over: chance_of(is_over)}
    return Binding({**CellModel(task.space, [task.target]).primitives(), **_setting(task), **own})


def bind_thin_cap(task: Task, rng: np.random.Generator) -> Binding:
    def is_under(_members: object, _target: object, _draws: int, least: int) -> bool:
        return labels_up_to(cal, task, rng, least) < least

    return Binding({**_lifted_setting(task), naive.naive_under: chance_of(is_under)})


def bind_late_draw(instance: tuple[Task, int], rng: np.random.Generator) -> Binding:
    task, draw = instance

    def is_asked(_members: object, _target: object, t: int) -> bool:
        """CAL's version space alone, since a run would go on to the end of its batch."""
        points, versions = task.space.draw_points(rng, t), task.space.offer_version_space()
        versions.add_all(points[:-1], task.space.label(task.target, points[:-1]))
        return bool(list(versions.uncertain(points[-1:])))

    return Binding({**_lifted_setting(task), the.t: draw, naive.chance_asked: chance_of(is_asked)})


PROPERTIES = {
    "teaching": [
        prop
        for clause, link in enumerate(_LINKS)
        for prop in (
            Property(
                f"{link}, on small classes", small_classes, bind_teaching, Floor(20, 400), clause
            ),
            Property(f"{link}, on tables", table_cases(), bind_teaching, Floor(40, 2500), clause),
        )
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
    "naive-strategy": [
        chances("labels on thresholds", 1, bind_naive_chances, hard.FINE_THRESHOLDS),
        chances("the query at draw t", 3, bind_late_draw, hard.LATE_DRAWS),
        chances("labels on thin caps", 2, bind_thin_cap, hard.THIN_CAPS),
        Property("runs on thresholds", threshold_tasks(), bind_naive_run, Floor(110, 9000)),
        Property("runs on the lifted circle", _COARSE_TASKS, bind_naive_run, Floor(30, 1000)),
        *_through_a_sample("cal"),
        *_through_a_sample("passive"),
    ],
}
