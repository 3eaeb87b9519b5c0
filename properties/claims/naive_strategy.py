"""Querying random points of disagreement (CAL), and passive learning on the same sample."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from math import floor
from typing import cast

import numpy as np

from splitindex.impl.classes.lifted.hypotheses import LiftedCircle
from splitindex.impl.classes.line.hypotheses import Thresholds
from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.core.listed_version_space import versions_of
from splitindex.impl.learners.cal import cal
from splitindex.impl.learners.catalogue import DELTA, LEARNERS
from splitindex.properties.engine.property import Binding, Floor, Profile, Property
from splitindex.properties.models.learned import AS_LEARN_RUNS_IT, PROMISE, as_learned
from splitindex.properties.models.lifted import (
    CoarseLiftedCircle,
    lifted_values,
)
from splitindex.properties.models.runs import Task, Watched, chance_of, labels_up_to
from splitindex.properties.models.samples import WHOLE_SAMPLE, doubts, whole_sample
from splitindex.properties.models.splitting import CellModel, anything
from splitindex.properties.strategies import hard_tasks as hard
from splitindex.properties.strategies.learners import chances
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
from splitindex.theory.definitions import naive
from splitindex.theory.definitions import runs as the_run
from splitindex.theory.language.enclosure import Real
from splitindex.theory.language.evaluation import Values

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


ON_SAMPLES = [
    chances("labels on thresholds", 1, bind_naive_chances, hard.FINE_THRESHOLDS),
    chances("the query at draw t", 3, bind_late_draw, hard.LATE_DRAWS),
    chances("labels on thin caps", 2, bind_thin_cap, hard.THIN_CAPS),
    Property("runs on thresholds", threshold_tasks(), bind_naive_run, Floor(110, 9000)),
    Property("runs on the lifted circle", _COARSE_TASKS, bind_naive_run, Floor(30, 1000)),
    *_through_a_sample("cal"),
    *_through_a_sample("passive"),
]
