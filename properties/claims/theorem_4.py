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
from splitindex.properties.claims.figure_3_default import ON_DEFAULTS
from splitindex.properties.engine.property import Binding, Floor, Profile, Property
from splitindex.properties.engine.sampling import Sampled
from splitindex.properties.models.cells import alone
from splitindex.properties.models.figure_3 import Figure3Runs, Figure3Task, RecordedRun, constants
from splitindex.properties.models.grids import GRID_CHECKS, GridCase, distance, grid_facts
from splitindex.properties.models.large_runs import LargeRun, LargeTask, members_left, sample_size
from splitindex.properties.models.learned import AS_LEARN_RUNS_IT, BATCH
from splitindex.properties.models.schedules import BY_PHASE, by_phase
from splitindex.properties.models.splitting import anything, decided_by_solver
from splitindex.properties.strategies.common import HAIR, open_unit, shares
from splitindex.properties.strategies.figure_3 import (
    default_tables,
    large_covers,
    large_tables,
    problems,
    sampled_tables,
    scales,
    small_problems,
    splittable_problems,
    widest_errors,
)
from splitindex.properties.strategies.grids import grid_cases
from splitindex.properties.strategies.members import MEMBERS, Members, members
from splitindex.theory import definitions as the
from splitindex.theory.claims import theorem_4 as stated
from splitindex.theory.definitions import figure_3 as the_run
from splitindex.theory.definitions.figure_3 import succeeds
from splitindex.theory.definitions.schedule import COVERED, FINITE
from splitindex.theory.definitions.vc import haussler
from splitindex.theory.kernel.terms import Term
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
        the.distance: partial(distance, space),
        the.n: len(cover),
        stated.M: space.cover_size(radius),
        stated.member: lambda i: cover[int(order[i])],
    }
    return Binding(values)


def bind_grid(case: GridCase, rng: np.random.Generator) -> Binding:
    """Each hypothesis is measured against the member of its own cell, and h is the farthest."""
    space, steps, hypotheses = case
    grid = space.offer_grid(steps)
    pairs = zip(hypotheses, alone(space, grid, hypotheses), strict=True)
    hypothesis, member = max(pairs, key=lambda pair: space.distance(*pair))
    values = {
        **sizes(space),
        the.h: hypothesis,
        the.radius: grid.radius,
        the.distance: partial(distance, space),
        the.n: 1,
        stated.M: grid.whole_size(),
        stated.member: lambda _: member,
    }
    return Binding({**values, **grid_facts(case, grid, rng)})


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


def bind_large_run(case: LargeTask, rng: np.random.Generator) -> Binding:
    """As in `bind_run`. The edges are all pairs of S by construction."""
    described = FINITE.formula, COVERED.formula, the_run.FIGURE_3, the_run.ALL_PAIRS
    values = LargeRun(case, rng).values()
    return Binding({**values, **dict.fromkeys(described, True)})


_ROUND = the.omega, the.t
_QUERY, _DRAWN = the_run.query(*_ROUND), the_run.drawn(*_ROUND, the.j)
_ODDS = the.ratio(2 * the_run.K, the.delta)


def _beats_each_draw(comparison: Term) -> Term:
    return the.every(the.t, the.k, the.every(the.j, the.m, comparison))


_ANY_RUN = {
    **AS_LEARN_RUNS_IT,
    "that a round draws m points": the.equal(stated.run_draws, the.m * the.k),
    "that each round has an edge": the.every(the.t, the.k, the_run.q_size(*_ROUND) > 0),
    "that the output is alive": the_run.alive(the.omega, the.k, stated.output),
}
_BY_DEFAULT = {**_ANY_RUN, "that the run follows Figure 3": the_run.STARTS & the_run.ROUNDS}
_HALVING = {
    **_ANY_RUN,
    "that a query divides the members most evenly": _beats_each_draw(
        members_left(the.t, _QUERY) <= members_left(the.t, _DRAWN)
    ),
}
_ON_A_SAMPLE = {
    **_ANY_RUN,
    "the constants for ρ/2": the.all_of(
        the.equal(the_run.L, the.floor(the.ratio(2 * the.log(the_run.E), the.rho)) + 1),
        the.equal(the.m, the.ceiling(the.ratio(the.log(_ODDS), the.tau))),
        the.equal(sample_size, the.ceiling(the.ratio(32 * the.log((the.m + 2) * _ODDS), the.rho))),
    ),
    # By Hoeffding's bound, a count on over 2400 edges is off by |Q|/10 with chance under 10⁻²⁰.
    "that a query is within |Q|/5 of the best": _beats_each_draw(
        the_run.left(*_ROUND, _QUERY) <= the_run.left(*_ROUND, _DRAWN) + the_run.q_size(*_ROUND) / 5
    ),
}
_large = partial(Property, bind=bind_large_run, floor=Floor(3, 3), checks=AS_LEARN_RUNS_IT)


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


def _on_runs(*, covered: bool, single: Floor) -> list[Property]:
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
        Property("single runs", problems(covered=covered), bind_run, single),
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


def bind_by_phase(case: ClosedForm, _: object) -> Binding:
    varying = by_phase(case.delta, case.rho, case.tau)
    return Binding({**bind_closed_form(case, None).values, **varying})


def _tightest(_: Profile) -> Iterator[ClosedForm]:
    """A is least, so that the lower-order terms of ln E weigh most."""
    one = Fraction(1)
    for space in CLASSES[:3]:
        yield ClosedForm(space, one, 1 - HAIR, one, one, one, largest=True)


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


PROPERTIES = {
    "cover-size": [
        Property("hypotheses on a boundary", boundary_cases, bind_covering, Floor(100, 100)),
        Property("the cells of grids", grid_cases, bind_grid, Floor(60, 1200), checks=GRID_CHECKS),
        Property("sizes down to r = 10⁻¹²", all_radii, bind_size, Floor(70, 70), inner_steps=False),
        *(
            Property(name, coverings(kind), bind_covering, Floor(30, _THOROUGH.get(name, 1450)))
            for name, kind in _KINDS.items()
        ),
    ],
    "theorem-4-finite": [
        *_on_runs(covered=False, single=Floor(180, 10_000)),
        _large("large tables", large_tables, floor=Floor(5, 5)),
        _large("sampled edges", sampled_tables, inner_steps=False, checks=_ON_A_SAMPLE),
        _large(
            "no ρ or τ", partial(default_tables, "splitting"), inner_steps=False, checks=_BY_DEFAULT
        ),
        _large("GBS", partial(default_tables, "gbs"), inner_steps=False, checks=_HALVING),
    ],
    "theorem-4": [
        Property(
            "the closed form, where it is tightest",
            _tightest,
            bind_by_phase,
            Floor(3, 3),
            clause=2,
            inner_steps=False,
            checks=BY_PHASE,
        ),
        Property(
            "the closed form",
            _CLOSED_FORMS,
            bind_closed_form,
            Floor(50, 5000),
            clause=2,
            inner_steps=False,
        ),
        *_on_runs(covered=True, single=Floor(140, 5000)),
        _large("large covers", large_covers, floor=Floor(1, 1)),
    ],
    "figure-3-default": ON_DEFAULTS,
}
