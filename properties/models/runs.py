"""Watching a learner: one run in detail, or the chance of an event over many."""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np

from splitindex.impl.base.arrays import Labels, Points
from splitindex.impl.core.hypothesis_class import HypothesisClass
from splitindex.impl.learners.oracle import Oracle, Pool, point_keys
from splitindex.impl.learners.run import Run
from splitindex.properties.engine.sampling import Sampled
from splitindex.theory import definitions as the
from splitindex.theory.definitions import runs as the_run
from splitindex.theory.language.evaluation import Values

Learner = Callable[[Oracle[Any], Fraction, Fraction], Run[Any]]

FIRST_RUNS = 150


class Task(NamedTuple):
    """A target to learn. `repeat` tells equal tasks apart, so that each gets its own draws."""

    space: HypothesisClass[Any]
    target: Any
    epsilon: Fraction
    delta: Fraction
    repeat: int = 0

    def values(self) -> Values:
        return {the.epsilon: self.epsilon, the.delta: self.delta}


class _Enough(Exception):
    """Ends a run whose outcome is known."""


class Watched:
    """One run, with every point that it drew. It is cut short, before a draw, once `enough`."""

    def __init__(
        self,
        learner: Learner,
        task: Task,
        rng: np.random.Generator,
        enough: Callable[[Oracle[Any]], bool] = lambda _: False,
    ) -> None:
        self.learner, self.task, self.seed = learner, task, int(rng.integers(2**62))
        self._pools: list[Pool] = []

        def draw(nature: np.random.Generator, count: int) -> Points:
            if enough(self.oracle):
                raise _Enough
            return task.space.draw_points(nature, count)

        self.oracle: Oracle[Any] = Oracle.of_target(
            task.space, task.target, seed=self.seed, draw=draw, log=self._pools
        )
        with suppress(_Enough):
            self.run = learner(self.oracle, task.epsilon, task.delta)

    @property
    def was_asked(self) -> list[bool]:
        """For each draw, whether its label was asked for."""
        return [place in pool.queried for pool in self._pools for place in range(len(pool))]

    @property
    def points(self) -> Points:
        return np.concatenate([pool.points for pool in self._pools])

    @property
    def queried(self) -> list[Any]:
        """The points asked, in order, and again each time that one is asked again."""
        return [point for pool in self._pools for point in point_keys(pool.points[pool.queried])]

    @property
    def error(self) -> Fraction:
        return self.task.space.distance(self.run.hypothesis, self.task.target)

    def replay(self) -> tuple[Run[Any], int]:
        """The run again with another target, which gives the same answers and lies elsewhere.

        A learner that reads the target, or gets a label without paying, now goes another way.
        Also returns how many labels were given out.
        """
        space, target, epsilon, delta, _ = self.task
        paid, asked = set(point_keys(self.oracle.answers()[0])), []

        def label(_: object, points: Points) -> Labels:
            asked.extend(keys := point_keys(points))
            return np.asarray(space.label(target, points) == [key in paid for key in keys])

        decoy = space.draw_hypothesis(np.random.default_rng(self.seed))
        oracle = Oracle.of_target(space, decoy, seed=self.seed, label=label)
        return self.learner(oracle, epsilon, delta), len(asked)

    def named(self) -> Values:
        """The target and the sample, by the letters that a learner's term has for them."""
        return {the.h: self.task.target, the.sample: point_keys(self.points).__getitem__}

    def values(self) -> Values:
        """What the claims say of any one run."""
        space, points = self.task.space, self.points
        again, given = self.replay()
        output, truth = space.predict([self.run.hypothesis, self.task.target], points)
        return {
            **self.task.values(),
            the_run.labels: self.run.labels,
            the_run.draws: self.run.draws,
            the_run.run_error: self.error,
            the_run.mistakes: int((output != truth).sum()),
            the_run.same_run_from_answers: again == self.run,
            the_run.labels_given: given,
            the_run.points_drawn: len(points),
        }


def drawn_from_p(task: Task) -> Values:
    """The task, and what holds of every oracle: it draws independently, from a distribution."""
    return {
        **task.values(),
        the.h: task.target,
        the.INDEPENDENT: True,
        the.quantiles: lambda _: True,
        the.position: lambda x: x,
    }


def chance(happens: Callable[[], object]) -> Sampled:
    """The chance that a fresh call gives a true value."""
    return Sampled(lambda runs: sum(bool(happens()) for _ in range(runs)), FIRST_RUNS)


def chance_of(event: Callable[..., object]) -> Callable[..., Sampled]:
    """The chance is sampled when the statement asks for it, at the statement's own numbers."""
    return cache(lambda *numbers: chance(partial(event, *numbers)))


def labels_up_to(learner: Learner, task: Task, rng: np.random.Generator, limit: int) -> int:
    """The labels of a fresh run, which is cut short once it has asked for `limit`."""
    return Watched(learner, task, rng, lambda oracle: oracle.labels >= limit).oracle.labels
