"""Watching a learner: one run in detail, or the chance of an event over many."""

from collections.abc import Callable
from contextlib import suppress
from copy import copy
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from impl.distributions import Points
from impl.hypothesis_class import HypothesisClass, Labels
from impl.learners.oracle import Oracle, Pool, plain
from impl.learners.run import Run
from properties.sampling import Sampled

Learner = Callable[[Oracle[Any], Fraction, Fraction], Run[Any]]

FIRST_RUNS = 150


class Task(NamedTuple):
    """A target to learn. `repeat` tells equal tasks apart, so that each gets its own draws."""

    space: HypothesisClass[Any]
    target: Any
    epsilon: Fraction
    delta: Fraction
    repeat: int = 0

    def values(self) -> dict[str, Any]:
        return {"ε": self.epsilon, "δ": self.delta}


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
        self.oracle = Oracle.of_target(task.space, task.target, seed=self.seed)
        self._pools: list[Points] = []
        draw = self.oracle.draw

        def recorded(count: int) -> Pool:
            if enough(self.oracle):
                raise _Enough
            pool = draw(count)
            self._pools.append(pool.points)
            return pool

        self.oracle.draw = recorded  # type: ignore[method-assign]
        with suppress(_Enough):
            self.run = learner(self.oracle, task.epsilon, task.delta)

    @property
    def points(self) -> Points:
        return np.concatenate(self._pools)

    @property
    def error(self) -> Fraction:
        return self.task.space.distance(self.run.hypothesis, self.task.target)

    def replay(self) -> tuple[Run[Any], int]:
        """The run again with another target, which gives the same answers and lies elsewhere.

        A learner that reads the target, or gets a label without paying, now goes another way.
        Also returns how many labels were given out.
        """
        space, target, epsilon, delta, _ = self.task
        paid, asked = set(plain(self.oracle.answers()[0])), []

        def label(_: object, points: Points) -> Labels:
            asked.extend(keys := plain(points))
            return np.asarray(space.label(target, points) == [key in paid for key in keys])

        decoy = space.draw_hypothesis(np.random.default_rng(self.seed))
        stand_in = copy(space)
        stand_in.label = label  # type: ignore[method-assign, assignment]
        oracle = Oracle.of_target(stand_in, decoy, seed=self.seed)
        oracle.space = space
        return self.learner(oracle, epsilon, delta), len(asked)

    def values(self) -> dict[str, Any]:
        """What the claims say of any one run."""
        space, points = self.task.space, self.points
        again, given = self.replay()
        output, truth = space.predict([self.run.hypothesis, self.task.target], points)
        return {
            **self.task.values(),
            "Labels": self.run.labels,
            "Draws": self.run.draws,
            "Error": self.error,
            "Mistakes": int((output != truth).sum()),
            "SameRunFromAnswers": again == self.run,
            "LabelsGiven": given,
            "PointsDrawn": len(points),
        }


def chance(happens: Callable[[], object]) -> Sampled:
    """The chance that a fresh call gives a true value."""
    return Sampled(lambda runs: sum(bool(happens()) for _ in range(runs)), FIRST_RUNS)
