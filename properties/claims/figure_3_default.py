"""Figure 3 as `learn` runs it with no ρ or τ: on each class, and in each of its modes."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache, partial
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from hypothesis import strategies as st

from splitindex.impl.classes.line.hypotheses import Intervals
from splitindex.impl.classes.line.interval import Interval
from splitindex.impl.classes.sphere.hypotheses import Sphere
from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.core.hypothesis_class import HypothesisClass
from splitindex.impl.learners.catalogue import DELTA, learn
from splitindex.impl.learners.run import Outcome, Run
from splitindex.properties.engine.property import Binding, Floor, Profile, Property
from splitindex.properties.models.cells import DefaultRun
from splitindex.properties.models.certificates import CERTIFIED, certificate_values
from splitindex.properties.models.cone import far_members
from splitindex.properties.models.default_plan import PLAN, plan_values
from splitindex.properties.models.figure_3 import (
    Disguised,
)
from splitindex.properties.models.grids import distance
from splitindex.properties.models.learned import PROMISE, promised
from splitindex.properties.models.own_class import (
    CONFIRMED,
    ON_A_FINE_COVER,
    Blinkered,
    Uncovered,
    confirmed_run,
    fine_cover_run,
)
from splitindex.properties.models.rounds import ROUNDS, round_values
from splitindex.properties.models.runs import Task
from splitindex.properties.models.splitting import anything
from splitindex.properties.strategies.figure_3 import (
    one_long_edge,
)
from splitindex.properties.strategies.members import MEMBERS, Members
from splitindex.properties.strategies.tasks import WITH_CELLS, cube, drawn_targets, misleading
from splitindex.theory import definitions as the
from splitindex.theory.claims import theorem_4 as stated
from splitindex.theory.definitions import figure_3 as the_run
from splitindex.theory.definitions import patches
from splitindex.theory.kernel.terms import Term
from splitindex.theory.language.evaluation import Values


class DefaultCase(NamedTuple):
    """The first hypothesis is the target. The cells of the others are watched too."""

    some: Members
    epsilon: Fraction
    sampled: bool = False
    learner: str = "splitting"


def _record(case: DefaultCase, rng: np.random.Generator, **options: Any) -> DefaultRun:
    task = Task(case.some.space, case.some.hypotheses[0], case.epsilon, DELTA)
    seed = int(rng.integers(2**62))
    return DefaultRun(case.learner, task, seed, sampled=case.sampled, **options)


def _values(case: DefaultCase, record: DefaultRun) -> Values:
    """The premises that describe the code are checked as inner steps, and not assumed."""
    space, watched = case.some
    phases, last = record.phases, record.phases[-1]
    left = list(last.kept.cover)
    labels = cache(lambda h: space.label(h, record.asked))
    return {
        **dict.fromkeys([patches.REFINES, patches.CAUTIOUS, patches.ENDS], True),
        the.HYPOTHESIS: [*watched, *left],
        the.H: anything,
        the.S: set(left).__contains__,
        the.target: watched[0],
        the.epsilon: case.epsilon,
        the.radius: last.kept.radius,
        the.distance: cache(partial(distance, space)),
        the.m: len(record.asked),
        the.asked: lambda j: j,
        the.label: lambda h, j: labels(h)[j],
        the_run.T: len(phases),
        patches.last_length: last.length,
        patches.offered: lambda t, h: phases[t].offered.hold(h),
        patches.kept: lambda t, h: phases[t].kept.hold(h),
        patches.stand_in: lambda t, h: phases[t].kept.member_for(h),
        stated.output: record.run.hypothesis,
        stated.finished: record.run.outcome is Outcome.FINISHED,
    }


def bind_default(case: DefaultCase, rng: np.random.Generator) -> Binding:
    record = _record(case, rng)
    plan = plan_values(case.some.space, case.epsilon, record)
    return Binding({**_values(case, record), **plan}, trivial=not record.run.labels)


class ConeCase(NamedTuple):
    space: Sphere
    epsilon: Fraction
    number: int
    learner: str = "splitting"


def bind_cone(case: ConeCase, rng: np.random.Generator) -> Binding:
    """One phase, whose one kept cell is the version space: the output stands for it, at radius ε.

    The target is seldom the worst member, so the cone's far corners are watched too.
    """
    space, epsilon, _, learner = case
    run = learn(space, learner, epsilon, seed=int(rng.integers(2**62)))
    assert run.target is not None
    points = np.array([step.point for step in run.trace])
    labels = cache(lambda h: space.label(h, points))
    rows = np.where(labels(run.target)[:, None], points, -points)
    corners = far_members(rows, run.hypothesis, run.target, rng)
    values: Values = {
        **dict.fromkeys([patches.REFINES, patches.CAUTIOUS, patches.ENDS], True),
        the.HYPOTHESIS: [run.target, run.hypothesis, *corners],
        the.H: anything,
        the.S: lambda h: h == run.hypothesis,
        the.target: run.target,
        the.epsilon: epsilon,
        the.radius: epsilon,
        the.distance: cache(partial(distance, space)),
        the.m: len(points),
        the.asked: lambda j: j,
        the.label: lambda h, j: labels(h)[j],
        the_run.T: 1,
        patches.last_length: Fraction(0),
        patches.offered: lambda _, h: True,
        patches.kept: lambda _, h: bool((labels(h) == labels(run.target)).all()),
        patches.stand_in: lambda _, h: run.hypothesis,
        stated.output: run.hypothesis,
        stated.finished: run.outcome is Outcome.FINISHED,
    }
    return Binding(values)


def bind_certificate(epsilon: Fraction, rng: np.random.Generator) -> Binding:
    """The statement sees a run at this ε, and the checks see the test that ends it."""
    run = bind_cone(ConeCase(Sphere(3), epsilon, 0), rng)
    return Binding({**run.values, **certificate_values(epsilon)})


def _cones(profile: Profile) -> Iterator[ConeCase]:
    """In few dimensions the certificate is nearly tight, so a corner lies just inside ε."""
    for number in range(10 if profile is Profile.THOROUGH else 1):
        for dimension, parts in product((1, 3, 4, 5, 9), (3, 10, 100)):
            yield ConeCase(Sphere(dimension), Fraction(1, parts), number)
        for dimension in 3, 5:
            yield ConeCase(Sphere(dimension), Fraction(1, 10), number, "gbs")
        yield ConeCase(Sphere(20), Fraction(1, 20), number)


def _two_rows_left(_: Profile) -> Iterator[DefaultCase]:
    """One query removes the third row, and leaves two that are just ε apart."""
    for epsilon in Fraction(1, 3), Fraction(1, 4), Fraction(1, 10):
        table = Table([[0, 0], [1, 0], [0, 1]], [epsilon, 1 - epsilon])
        yield DefaultCase(Members(table, [1, 0, 2]), epsilon)


def bind_rounds(size: int, rng: np.random.Generator) -> Binding:
    """The statement sees a small run, and the checks see the parts of a round."""
    run = bind_default(next(_two_rows_left(Profile.QUICK)), rng)
    return Binding({**run.values, **round_values(size, rng)})


def _default_runs(kind: str, finest: int, cases: Floor) -> Property:
    accuracies = st.integers(4, 3 * finest).map(lambda thirds: Fraction(3, thirds))
    instances = st.builds(
        DefaultCase, MEMBERS[kind], accuracies, st.booleans(), st.just("splitting")
    )
    return Property(kind, instances, bind_default, cases, checks=PLAN)


def _each_class(profile: Profile) -> Iterator[DefaultCase]:
    """Figure 3 on all edges and on a sample, GBS, and the warm-up's hand-over to Figure 3."""
    modes = (False, "splitting"), (True, "splitting"), (False, "gbs")
    count, epsilon = 1 if profile is Profile.QUICK else 20, Fraction(1, 5)
    for task, mode in product(drawn_targets(WITH_CELLS, count, epsilon, DELTA), modes):
        yield DefaultCase(Members(task.space, [task.target]), epsilon, *mode)
    wide = Members(Intervals(), [Interval(Fraction(1, 9), Fraction(8, 9))])
    yield DefaultCase(wide, Fraction(1, 10_000), learner="warm-up")


def _large_classes(_: Profile) -> Iterator[DefaultCase]:
    """Too many rows for all their edges, and an edge too rare for random pairs to hit."""
    yield DefaultCase(Members(cube(150_001), [5, 6, 150_000]), Fraction(1, 20))
    for sampled in False, True:
        yield DefaultCase(Members(one_long_edge(8200), [8199, 0, 1]), Fraction(1, 2), sampled)


_passed = the.variable("Passed", the.BOOL)
_tried, _wrong = (the.variable(name, the.INT) for name in ("Tried", "Wrong"))
_asked_for = the.variable("AskedFor", the.REAL)
_TO_PASS = the.ceiling(
    the.ratio(2 * the.log(the.ratio(the.power(2, _wrong), the.delta)), _asked_for)
)
_WALD = {
    "that a confirmation passes just when W reaches 1/δ": the.equal(
        _passed, the.equal(_tried, _TO_PASS)
    ),
    "that it fails only when W has fallen to 1/1000": _passed
    | (_asked_for * _tried / 2 <= the.log(the.power(2, _wrong) / 1000)),
}


def _wald(run: Run[Any], space: HypothesisClass[Any], epsilon: Fraction) -> Values:
    steps = [step for step in run.trace if step.stage == "confirmation"]
    guesses = space.label(run.hypothesis, np.array([step.point for step in steps]))
    return {
        the.delta: DELTA,
        _asked_for: epsilon,
        _passed: run.outcome is Outcome.FINISHED,
        _tried: len(steps),
        _wrong: int((guesses != [step.answer for step in steps]).sum()),
    }


def bind_confirmed(case: DefaultCase, rng: np.random.Generator) -> Binding:
    """The run aims at ε/2. A confirmation fails it with a small chance, which is no fault."""
    record = _record(case, rng, confirm=True)
    aimed = _values(case._replace(epsilon=case.epsilon / 2), record)
    wald = _wald(record.run, case.some.space, case.epsilon)
    return Binding({**aimed, **wald, stated.finished: True})


def bind_misfit(case: DefaultCase, rng: np.random.Generator) -> Binding:
    """The test is of a function that leaves the target at the last point, where no member does."""
    (table, (target, *_)), epsilon, *_ = case
    assert isinstance(table, Table)
    answers = [*table.labels[target, :-1], not table.labels[target, -1]]
    seed = int(rng.integers(2**62))
    run = learn(table, case.learner, epsilon, oracle=answers.__getitem__, confirm=True, seed=seed)
    return Binding({**_values(case, _record(case, rng)), **_wald(run, table, epsilon)})


def _confirmed(profile: Profile) -> Iterator[DefaultCase]:
    count, epsilon = 1 if profile is Profile.QUICK else 20, Fraction(1, 2)
    for task in drawn_targets(WITH_CELLS, count, epsilon, DELTA):
        for learner in "splitting", "gbs":
            yield DefaultCase(Members(task.space, [task.target]), epsilon, learner=learner)


def _misfits(_: Profile) -> Iterator[DefaultCase]:
    """The function's error is from under ε/2, which passes after some mistakes, to over ε."""
    for mass in 1, 2, 3, 6, 9, 20:
        table = Table([[0, 0], [1, 0]], [40 - mass, mass])
        yield DefaultCase(Members(table, [1, 0]), Fraction(1, 6))


class OwnCase(NamedTuple):
    learner: str
    task: Task


def bind_own(
    words: Callable[[str, Task, int], Values], case: OwnCase, rng: np.random.Generator
) -> Binding:
    """The claim is of a run on the table. The words are of one on the table in disguise."""
    (space, target, epsilon, *_), seed = case.task, int(rng.integers(2**62))
    assert isinstance(space, Disguised)
    plain = DefaultCase(Members(space.table, [target]), epsilon)
    return Binding({**_values(plain, _record(plain, rng)), **words(case.learner, case.task, seed)})


def _own(
    name: str, words: Callable[..., Values], checks: dict[str, Term], cases: list[OwnCase]
) -> Property:
    floor, bind = Floor(len(cases), len(cases)), partial(bind_own, words)
    return Property(name, lambda _: cases, bind, floor, inner_steps=False, checks=checks)


def _each_learner(space: Disguised, target: int) -> list[OwnCase]:
    task = Task(space, target, Fraction(1, 6), DELTA)
    return [OwnCase(learner, task) for learner in ("splitting", "gbs", "cal", "passive")]


_HALF, _RISKY = Fraction(1, 2), Fraction(3, 4)  # a δ so large that a few runs can test it
_STAIRS = Table(np.tri(13, 12, -1, dtype=bool))
_FAR_APART = Blinkered(Table([[0, 0], [1, 0]], [4, 1]))
_SAMPLED = [*_each_learner(Uncovered(_STAIRS), 5), *_each_learner(Blinkered(_STAIRS), 12)]
_LIKELY_ERRORS = [
    OwnCase("splitting", Task(_FAR_APART, 1, _HALF, _RISKY)),
    OwnCase("splitting", Task(Disguised(misleading(Fraction(1, 200))), 10, Fraction(1, 6), _RISKY)),
]

ON_DEFAULTS = [
    Property("the widest errors", _two_rows_left, bind_default, Floor(3, 3)),
    Property("each class and learner", _each_class, bind_default, Floor(19, 340), checks=PLAN),
    _default_runs("thresholds", 40, Floor(60, 3000)),
    _default_runs("the sphere in the plane", 40, Floor(40, 2000)),
    _default_runs("tables", 10, Floor(40, 3000)),
    _default_runs("intervals", 6, Floor(6, 600)),
    _default_runs("the circle", 6, Floor(6, 600)),
    _default_runs("the lifted circle", 6, Floor(6, 600)),
    Property("the sphere's cone", _cones, bind_cone, Floor(18, 180)),
    Property(
        "the cone's certificate",
        lambda _: [Fraction(1, 20), Fraction(2, 5), Fraction(3, 5)],
        bind_certificate,
        Floor(3, 3),
        checks=CERTIFIED,
    ),
    Property(
        "the parts of a round",
        lambda _: [20, 1500, 4700, 8200],
        bind_rounds,
        Floor(4, 4),
        checks=ROUNDS,
    ),
    Property("large classes", _large_classes, bind_default, Floor(3, 3)),
    Property("confirmed runs", _confirmed, bind_confirmed, Floor(12, 220), checks=_WALD),
    Property("labels that no member gives", _misfits, bind_misfit, Floor(6, 6), checks=_WALD),
    _own("a fine cover", fine_cover_run, ON_A_FINE_COVER, _each_learner(Disguised(cube(512)), 77)),
    _own("a sampled version space", confirmed_run, CONFIRMED, _SAMPLED),
    _own(
        "errors on a class of unknown shape", partial(promised, batch=40), PROMISE, _LIKELY_ERRORS
    ),
]
