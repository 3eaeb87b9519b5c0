"""Covers, and Theorem 4 on real runs of Figure 3: single runs, all runs, and samples."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache, partial
from itertools import product
from math import comb, floor
from typing import Any, NamedTuple

import numpy as np
from hypothesis import strategies as st

from splitindex.impl.classes.circle.hypotheses import Circle
from splitindex.impl.classes.lifted.hypotheses import LiftedCircle
from splitindex.impl.classes.line.hypotheses import Intervals, Thresholds
from splitindex.impl.classes.sphere.hypotheses import Sphere
from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.core.covers import as_cover
from splitindex.impl.core.hypothesis_class import HypothesisClass
from splitindex.impl.core.schedule import cover_lengths, schedule_for
from splitindex.impl.learners.catalogue import learn
from splitindex.impl.learners.run import Outcome
from splitindex.properties.engine.property import Binding, Floor, Profile, Property
from splitindex.properties.engine.sampling import Sampled
from splitindex.properties.models.cells import DefaultRun
from splitindex.properties.models.cone import far_members
from splitindex.properties.models.figure_3 import Figure3Runs, Figure3Task, RecordedRun, constants
from splitindex.properties.models.runs import Task
from splitindex.properties.models.splitting import anything, decided_by_solver
from splitindex.properties.strategies.common import HAIR, open_unit, shares
from splitindex.properties.strategies.figure_3 import (
    problems,
    scales,
    small_problems,
    splittable_problems,
    widest_errors,
)
from splitindex.properties.strategies.members import MEMBERS, Members, members
from splitindex.theory import definitions as the
from splitindex.theory.claims import theorem_4 as stated
from splitindex.theory.definitions import cells
from splitindex.theory.definitions import figure_3 as the_run
from splitindex.theory.definitions.figure_3 import succeeds
from splitindex.theory.definitions.schedule import COVERED, FINITE
from splitindex.theory.definitions.vc import haussler
from splitindex.theory.language import enclosure
from splitindex.theory.language.evaluation import Values, evaluate

PROBES = 64
CLASSES: list[HypothesisClass[Any]] = [Thresholds(), Intervals(), Circle(), LiftedCircle()]
CLASSES += [Sphere(dimension) for dimension in (1, 2, 3, 4, 10, 50)]


class Covering(NamedTuple):
    space: HypothesisClass[Any]
    radius: Fraction
    hypothesis: Any = None


def sizes(space: HypothesisClass[Any]) -> Values:
    """The VC dimension and the covers' sizes, as the class declares them."""
    return {
        the.H: anything,
        the.dim: space.vc_dimension,
        the.vc_at_most: lambda _, most: space.vc_dimension <= most,
        the.has_cover: lambda _, radius, most: space.cover_size(radius) <= most,
    }


def _distance(space: HypothesisClass[Any], first: Any, second: Any) -> Fraction:
    """Exact, or on a sphere a rational that is surely no less."""
    if isinstance(space, Sphere):
        return space.distance_bounds(first, second)[1]
    return space.distance(first, second)


def bind_size(case: Covering, _: object) -> Binding:
    return Binding({**sizes(case.space), the.radius: case.radius})


def bind_covering(case: Covering, rng: np.random.Generator) -> Binding:
    space, radius, hypothesis = case
    cover = as_cover(space, space.cover(radius))
    # The order cannot change the verdict. Likely neighbours come first, to save exact distances.
    points = space.draw_points(rng, PROBES)
    order = np.argsort((cover.predict(points) != space.label(hypothesis, points)).sum(axis=1))
    values = {
        **sizes(space),
        the.h: hypothesis,
        the.radius: radius,
        the.distance: partial(_distance, space),
        the.n: len(cover),
        stated.M: space.cover_size(radius),
        stated.member: lambda i: cover[int(order[i])],
    }
    return Binding(values)


def coverings(chosen: st.SearchStrategy[Members]) -> st.SearchStrategy[Covering]:
    return st.builds(
        lambda some, radius: Covering(some.space, radius, some.hypotheses[0]),
        chosen,
        shares(one=True, steps=12) | st.integers(2, 16).map(lambda steps: Fraction(1, steps)),
    )


def boundary_cases(_: Profile) -> Iterator[Covering]:
    """A sphere's pole, where its cells are widest, two rows about r apart, and thresholds."""
    for dimension, steps in product((3, 4), range(2, 12)):
        yield Covering(Sphere(dimension), Fraction(1, steps), (1.0,) + (0.0,) * (dimension - 1))
    for steps in range(2, 8):
        radius = Fraction(1, steps)
        for gap in radius, radius * (1 + HAIR):
            yield Covering(Table([[0, 0], [1, 0]], [gap, 1 - gap]), radius, 1)
        for place in range(4 * steps + 1):
            yield Covering(Thresholds(), radius, Fraction(place, 4 * steps))


def all_radii(_: Profile) -> Iterator[Covering]:
    for space, scale in product(CLASSES, (1, 2, 3, 10, 1000, 10**6, 10**12)):
        yield Covering(space, Fraction(1, scale))


def _normals(space: Sphere) -> st.SearchStrategy[tuple[float, ...]]:
    """Small whole coordinates often lie on the borders of the cover's cells."""
    return st.tuples(*[st.integers(-6, 6).map(float)] * space.dimension).filter(any)


_KINDS = {**MEMBERS, "spheres": members(st.sampled_from([1, 3]).map(Sphere), _normals)}
_THOROUGH = {"the sphere in the plane": 300}  # it has only some 500 instances

BATCH = 110  # so many successes in a row show a chance of at least 3/4
RUNS_DESCRIBED = 3


def _fresh_run(runner: Figure3Runs, rng: np.random.Generator) -> RecordedRun:
    return runner.run(int(rng.integers(2**63)))


def bind_run(problem: Figure3Task, rng: np.random.Generator) -> Binding:
    """One run, at its end.

    The premises that describe the code are checked as inner steps here. So code that strays from
    them gives a counterexample, where a failed premise would only have set the case aside.
    """
    runner = Figure3Runs(problem)
    record = _fresh_run(runner, rng)
    values = {
        **runner.values([record]),
        (COVERED if problem.covered else FINITE).formula: True,
        the_run.FIGURE_3: True,
        the.omega: record,
        the.k: len(record.rounds),
        the.g: min(runner.start, key=partial(runner.distance, problem.target)),
        stated.output: record.run.hypothesis,
        stated.run_labels: record.run.labels,
        stated.run_draws: record.run.draws,
        stated.reported_edges: lambda k: record.steps[k].edges,
    }
    return Binding(values, trivial=not record.asked)


def bind_widest_error(problem: Figure3Task, rng: np.random.Generator) -> Binding:
    """These runs need no query, and are cases all the same."""
    return Binding(bind_run(problem, rng).values)


def _splittability(problem: Figure3Task) -> Values:
    return {
        **decided_by_solver(problem.table),
        the.REAL: scales(problem.table, problem.epsilon / 2),
    }


def bind_every_run(problem: Figure3Task, _: object) -> Binding:
    runner = Figure3Runs(problem)
    return Binding({**runner.values(runner.every_run()), **_splittability(problem)})


def bind_sampled_runs(problem: Figure3Task, rng: np.random.Generator) -> Binding:
    runner = Figure3Runs(problem)
    described = [_fresh_run(runner, rng) for _ in range(RUNS_DESCRIBED)]
    values = {**runner.values(described), **_splittability(problem)}
    success = evaluate(succeeds, values)

    @cache
    def chance(accuracy: Fraction) -> Sampled:
        return Sampled(
            lambda n: sum(success(_fresh_run(runner, rng), accuracy) for _ in range(n)), BATCH
        )

    return Binding({**values, the_run.success_chance: chance}, trivial=not described[0].rounds)


def _on_runs(*, covered: bool, thorough: int) -> list[Property]:
    likely = partial(Property, clause=1, inner_steps=False)
    return [
        Property(
            "the widest errors",
            partial(widest_errors, covered=covered),
            bind_widest_error,
            Floor(3, 3),
        ),
        likely(
            "all runs of small problems",
            partial(small_problems, covered=covered),
            bind_every_run,
            Floor(4, 12),
        ),
        Property("single runs", problems(covered=covered), bind_run, Floor(200, thorough)),
        likely(
            "sampled runs", splittable_problems(covered=covered), bind_sampled_runs, Floor(2, 60)
        ),
    ]


class ClosedForm(NamedTuple):
    """ε₀ is `fineness` times the most allowed. The cover is Haussler's size, or else our own."""

    space: HypothesisClass[Any]
    epsilon: Fraction
    delta: Fraction
    rho: Fraction
    tau: Fraction
    fineness: Fraction
    largest: bool


def bind_closed_form(case: ClosedForm, _: object) -> Binding:
    space, epsilon, delta, rho, tau, fineness, largest = case
    lengths, values = cover_lengths(epsilon), sizes(space)
    a = 8 * len(lengths) * values[the.dim] / (rho * tau * delta)
    log_a = enclosure.log(a).high
    radius = fineness * min(epsilon / 2, Fraction(1, floor(10 * a * log_a**2) + 1))
    most = floor(evaluate(haussler, {})(radius, values[the.dim]).low)
    size = most if largest else space.cover_size(radius)
    values |= constants(schedule_for(lengths, size, delta / 2, rho, tau))
    values |= {
        the.epsilon: epsilon,
        the.delta: delta,
        the.rho: rho,
        the.tau: tau,
        the_run.cover_radius: radius,
        stated.A: a,
    }
    return Binding({**values, the.N: size, the.n: comb(size, 2), the.INT: range(len(lengths) + 1)})


_UP_TO_ONE = st.just(Fraction(1)) | open_unit()
_CLOSED_FORMS = st.builds(
    ClosedForm,
    st.sampled_from(CLASSES[:-1]),
    _UP_TO_ONE,  # ε
    open_unit(),  # δ
    _UP_TO_ONE,  # ρ
    _UP_TO_ONE,  # τ
    _UP_TO_ONE,  # the fineness
    st.sampled_from([True, True, False]),
)


class DefaultCase(NamedTuple):
    """The first hypothesis is the target. The cells of the others are watched too."""

    some: Members
    epsilon: Fraction
    sampled: bool = False


def bind_default(case: DefaultCase, rng: np.random.Generator) -> Binding:
    """As in `bind_run`, the premises that describe the code are checked as inner steps."""
    (space, watched), epsilon, sampled = case
    task = Task(space, watched[0], epsilon, Fraction(1, 20))
    record = DefaultRun(task, int(rng.integers(2**62)), sampled=sampled)
    phases, last = record.phases, record.phases[-1]
    left = list(last.kept.cover)
    labels = cache(lambda h: space.label(h, record.asked))
    values: Values = {
        **dict.fromkeys([cells.REFINES, cells.CAUTIOUS, cells.ENDS], True),
        the.HYPOTHESIS: [*watched, *left],
        the.H: anything,
        the.S: set(left).__contains__,
        the.target: task.target,
        the.epsilon: epsilon,
        the.radius: last.kept.radius,
        the.distance: partial(_distance, space),
        the.m: len(record.asked),
        the.asked: lambda j: j,
        the.label: lambda h, j: labels(h)[j],
        the_run.T: len(phases),
        cells.last_length: last.length,
        cells.offered: lambda t, h: phases[t].offered.hold(h),
        cells.kept: lambda t, h: phases[t].kept.hold(h),
        cells.stand_in: lambda t, h: phases[t].kept.member_for(h),
        stated.output: record.run.hypothesis,
        stated.finished: record.run.outcome is Outcome.FINISHED,
    }
    return Binding(values, trivial=not record.run.labels)


class ConeCase(NamedTuple):
    space: Sphere
    epsilon: Fraction
    number: int


def bind_cone(case: ConeCase, rng: np.random.Generator) -> Binding:
    """One phase, whose one kept cell is the version space: the output stands for it, at radius ε.

    The target is seldom the worst member, so the cone's far corners are watched too.
    """
    space, epsilon, _ = case
    run = learn(space, "splitting", epsilon, seed=int(rng.integers(2**62)))
    assert run.target is not None
    points = np.array([step.point for step in run.trace])
    labels = cache(lambda h: space.label(h, points))
    rows = np.where(labels(run.target)[:, None], points, -points)
    corners = far_members(rows, run.hypothesis, run.target, rng)
    values: Values = {
        **dict.fromkeys([cells.REFINES, cells.CAUTIOUS, cells.ENDS], True),
        the.HYPOTHESIS: [run.target, run.hypothesis, *corners],
        the.H: anything,
        the.S: lambda h: h == run.hypothesis,
        the.target: run.target,
        the.epsilon: epsilon,
        the.radius: epsilon,
        the.distance: cache(partial(_distance, space)),
        the.m: len(points),
        the.asked: lambda j: j,
        the.label: lambda h, j: labels(h)[j],
        the_run.T: 1,
        cells.last_length: Fraction(0),
        cells.offered: lambda _, h: True,
        cells.kept: lambda _, h: bool((labels(h) == labels(run.target)).all()),
        cells.stand_in: lambda _, h: run.hypothesis,
        stated.output: run.hypothesis,
        stated.finished: run.outcome is Outcome.FINISHED,
    }
    return Binding(values)


def _cones(profile: Profile) -> Iterator[ConeCase]:
    """In few dimensions the certificate is nearly tight, so a corner lies just inside ε."""
    for number in range(10 if profile is Profile.THOROUGH else 1):
        for dimension, parts in product((1, 3, 4, 5, 9), (3, 10, 100)):
            yield ConeCase(Sphere(dimension), Fraction(1, parts), number)
        yield ConeCase(Sphere(20), Fraction(1, 20), number)


def _two_rows_left(_: Profile) -> Iterator[DefaultCase]:
    """One query removes the third row, and leaves two that are just ε apart."""
    for epsilon in Fraction(1, 3), Fraction(1, 4), Fraction(1, 10):
        table = Table([[0, 0], [1, 0], [0, 1]], [epsilon, 1 - epsilon])
        yield DefaultCase(Members(table, [1, 0, 2]), epsilon)


def _default_runs(kind: str, finest: int, cases: Floor) -> Property:
    accuracies = st.integers(4, 3 * finest).map(lambda thirds: Fraction(3, thirds))
    instances = st.builds(DefaultCase, _KINDS[kind], accuracies, st.booleans())
    return Property(kind, instances, bind_default, cases)


PROPERTIES = {
    "cover-size": [
        Property("hypotheses on a boundary", boundary_cases, bind_covering, Floor(100, 100)),
        Property("sizes down to r = 10⁻¹²", all_radii, bind_size, Floor(70, 70), inner_steps=False),
        *(
            Property(name, coverings(kind), bind_covering, Floor(30, _THOROUGH.get(name, 1450)))
            for name, kind in _KINDS.items()
        ),
    ],
    "theorem-4-finite": _on_runs(covered=False, thorough=10_000),
    "theorem-4": [
        Property(
            "the closed form",
            _CLOSED_FORMS,
            bind_closed_form,
            Floor(50, 5000),
            clause=2,
            inner_steps=False,
        ),
        *_on_runs(covered=True, thorough=5000),
    ],
    "figure-3-default": [
        Property("the widest errors", _two_rows_left, bind_default, Floor(3, 3)),
        _default_runs("thresholds", 40, Floor(70, 3000)),
        _default_runs("the sphere in the plane", 40, Floor(50, 2000)),
        _default_runs("tables", 10, Floor(50, 3000)),
        _default_runs("intervals", 6, Floor(10, 600)),
        _default_runs("the circle", 6, Floor(8, 600)),
        _default_runs("the lifted circle", 6, Floor(8, 600)),
        Property("the sphere's cone", _cones, bind_cone, Floor(16, 160)),
    ],
}
