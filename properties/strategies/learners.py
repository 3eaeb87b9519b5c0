"""The properties that every learner of ours has: single runs in detail, and chances."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
from hypothesis.strategies import SearchStrategy

from splitindex.impl.learners.catalogue import DELTA, LEARNERS
from splitindex.properties.engine.property import Binding, Floor, Profile, Property
from splitindex.properties.models.learned import AS_LEARN_RUNS_IT, as_learned
from splitindex.properties.models.learner_terms import LearnerTerm, Masses
from splitindex.properties.models.runs import Learner, Task, Watched
from splitindex.properties.strategies import hard_tasks as hard
from splitindex.theory.kernel.terms import Term
from splitindex.theory.language.evaluation import Values


def bind_run(
    learner: Learner, more: Callable[[Watched], Values], task: Task, rng: np.random.Generator
) -> Binding:
    """`more` gives the words that this learner's claim alone uses."""
    watched = Watched(learner, task, rng)
    return Binding({**watched.values(), **more(watched)})


def runs(
    learner: Learner,
    more: Callable[[Watched], Values],
    tasks: SearchStrategy[Task],
    costly: Task,
    checks: dict[str, Term] | None = None,
) -> list[Property]:
    """Generated runs, after some on a task where most runs come near the bound."""
    bind = partial(bind_run, learner, more)
    repeats = [costly._replace(repeat=repeat) for repeat in range(hard.REPEATS)]
    return [
        Property("runs near the bound", lambda _: repeats, bind, Floor(1, 1)),
        Property("generated runs", tasks, bind, Floor(170, 10_000), checks=checks or {}),
        *(
            through_learn(name, more, lambda _: [costly._replace(delta=DELTA)], Floor(1, 1))
            for name, entry in LEARNERS.items()
            if entry.function is learner
        ),
    ]


def through_learn(
    name: str,
    more: Callable[[Watched], Values],
    tasks: Callable[[Profile], Iterable[Task]],
    floor: Floor,
    title: str = "as `learn` runs it",
    checks: Mapping[str, Term] = AS_LEARN_RUNS_IT,
) -> Property:
    """Runs of the catalogue's learner, each of which `learn` must repeat."""
    bind = partial(bind_run, LEARNERS[name].function, lambda run: more(run) | as_learned(name, run))
    return Property(title, tasks, bind, floor, checks=checks)


def same_run(
    learner: Learner,
    term: LearnerTerm,
    clause: int,
    tasks: SearchStrategy[Task] | Callable[[Profile], Iterable[Task]],
    masses: Masses = lambda _: {},
) -> Property:
    """The learner runs as the term does, of which this clause says that it learns by queries.

    `masses` stand for P, if the term reads it. Terms are slow, so the tasks must have few draws.
    """

    def bind(task: Task, rng: np.random.Generator) -> Binding:
        watched = Watched(learner, task, rng)
        return Binding(term.values(watched, masses(watched), task.space.draw_hypothesis(rng)))

    name, floor = "the same run as the term", Floor(40, 2000)
    return Property(name, tasks, bind, floor, clause, inner_steps=False, checks=term.same_run())


def chances(
    name: str,
    clause: int,
    bind: Callable[[Any, np.random.Generator], Binding],
    tasks: hard.TaskLists,
) -> Property:
    def listed(profile: Profile) -> Sequence[Any]:
        return tasks.quick if profile is Profile.QUICK else tasks.all

    each = Floor(len(tasks.quick), len(tasks.all))
    return Property(name, listed, bind, each, clause, inner_steps=False)
