"""Runs on a class of unknown shape, and the counts on which their promise rests."""

from fractions import Fraction
from typing import Any
from unittest.mock import patch

import numpy as np

from splitindex.impl.base.arrays import Labels, Points
from splitindex.impl.core.hypothesis_class import HypothesisClass
from splitindex.impl.learners.confirmation import passes_flawlessly
from splitindex.impl.learners.oracle import Oracle
from splitindex.impl.learners.own_class import sampled
from splitindex.impl.learners.run import Outcome
from splitindex.properties.models.figure_3 import Disguised
from splitindex.properties.models.learned import learned
from splitindex.properties.models.runs import Task
from splitindex.theory import definitions as the
from splitindex.theory.language.evaluation import Values


class Uncovered(Disguised):
    """A table with only the three methods, and distances."""

    cover = HypothesisClass.cover  # type: ignore[assignment]


class Blinkered(Uncovered):
    """It draws only its first row, so only a confirmation can correct a run."""

    def draw_hypothesis(self, rng: np.random.Generator) -> int:
        return 0

    def draw_near(self, rng: np.random.Generator, centre: int, radius: Fraction) -> int:
        return centre

    def draw_consistent(self, rng: np.random.Generator, points: Points, labels: Labels) -> int:
        return int((self.table.labels[:, points] == labels).all(axis=1).argmax())


_finished, _unchecked = (the.variable(name, the.BOOL) for name in ("Finished", "Unconfirmed"))
_attempts, _tested, _missed, _drawn = (
    the.variable(name, the.INT) for name in ("Attempts", "Tested", "Missed", "Drawn")
)
_accuracy, _radius = (the.variable(name, the.REAL) for name in ("Accuracy", "CoverRadius"))
_odds = the.ratio(_attempts * (_attempts + 1), the.delta)
CONFIRMED = {
    "that the run is confirmed, unless it is told not to be": _finished & _unchecked,
    "that attempt j passes on ⌈ln(j(j+1)/δ)/ε⌉ labels": the.equal(
        _tested, the.ceiling(the.ratio(the.log(_odds), _accuracy))
    ),
    "that the output gives every answer": the.equal(_missed, 0),
}
ON_A_FINE_COVER = {
    "that the run finishes with no confirmation": _finished & the.equal(_tested, 0),
    "that the sample has ⌈ln(4·10⁵/δ)/ε⌉ points": the.equal(
        _drawn, the.ceiling(the.ratio(the.log(the.ratio(4 * 10**5, the.delta)), _accuracy))
    ),
    "that the neighbour is lost with chance at most δ/2": 2 * _radius * _drawn <= the.delta,
    "that the output labels the sample as the target does": the.equal(_missed, 0),
}


def confirmed_run(name: str, task: Task, seed: int) -> Values:
    """The words of `CONFIRMED`. Attempts may have no query between them, so each is watched."""
    starts: list[int] = []

    def watched(oracle: Oracle[Any], *rest: Any) -> bool:
        starts.append(oracle.labels)
        return passes_flawlessly(oracle, *rest)

    with patch.object(sampled, "passes_flawlessly", watched):
        run = learned(name, task, seed)
    points = np.array([step.point for step in run.trace])
    answers = np.array([step.answer for step in run.trace])
    return {
        the.delta: task.delta,
        _accuracy: task.epsilon,
        _finished: run.outcome is Outcome.FINISHED,
        _unchecked: learned(name, task, seed, confirm=False).outcome is Outcome.UNCONFIRMED,
        _attempts: max(1, len(starts)),
        _tested: run.labels - max(starts, default=run.labels),
        _missed: int((task.space.label(run.hypothesis, points) != answers).sum()),
    }


def fine_cover_run(name: str, task: Task, seed: int) -> Values:
    """The words of `ON_A_FINE_COVER`, for a target that is in the cover."""
    space, run = task.space, learned(name, task, seed)
    assert isinstance(space, Disguised)
    pool = Oracle.of_target(space, task.target, seed=seed).draw(run.draws)
    return {
        the.delta: task.delta,
        _accuracy: task.epsilon,
        _finished: run.outcome is Outcome.FINISHED,
        _tested: run.confirming,
        _drawn: run.draws,
        _radius: space.last_radius,
        _missed: int((space.label(run.hypothesis, pool.points) != pool.query_all()).sum()),
    }
