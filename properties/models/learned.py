"""A learner as users call it, through `learn`, beside the run that a property watched."""

from dataclasses import fields
from fractions import Fraction
from functools import cache
from typing import Any

import numpy as np

from splitindex.impl.learners.catalogue import Learned, learn
from splitindex.impl.learners.run import Outcome, Run
from splitindex.properties.engine.sampling import Sampled
from splitindex.properties.models.runs import Task, Watched
from splitindex.theory import definitions as the
from splitindex.theory.definitions import runs as the_run
from splitindex.theory.language.evaluation import Values

BATCH = 110  # so many successes in a row show a chance of at least 3/4

_same_run, _guaranteed = (the.variable(name, the.BOOL) for name in ("SameRun", "Guaranteed"))
_reported_error = the.variable("ReportedError", the.REAL)
AS_LEARN_RUNS_IT = {
    "that `learn` makes this run": _same_run,
    "that its outcome carries the guarantee": _guaranteed,
    "the error that `learn` reports": the.equal(_reported_error, the_run.run_error),
}
PROMISE = {"the chance of an error over ε": the_run.error_over(the.epsilon) <= the.delta}


def learned(name: str, task: Task, seed: int, **options: Any) -> Learned[Any]:
    """A δ of 1/20 is left out, since that is the default that the docs promise."""
    space, target, epsilon, delta, _ = task
    confidence = [] if delta == Fraction(1, 20) else [delta]
    return learn(space, name, epsilon, *confidence, target=target, seed=seed, **options)


def promised(name: str, task: Task, seed: int, *, batch: int = BATCH, **options: Any) -> Values:
    """The word of `PROMISE`. Runs are made only if it is asked for."""
    rng = np.random.default_rng(seed)

    def errs(accuracy: Fraction) -> bool:
        run = learned(name, task, int(rng.integers(2**62)), **options)
        return task.space.distance(run.hypothesis, task.target) > accuracy

    @cache
    def error_over(accuracy: Fraction) -> Sampled:
        return Sampled(lambda runs: sum(errs(accuracy) for _ in range(runs)), batch)

    return {**task.values(), the_run.error_over: error_over}


def as_learned(name: str, watched: Watched, **options: Any) -> Values:
    """The words of `AS_LEARN_RUNS_IT` and `PROMISE`. One seed gives one run, whoever calls."""
    run = learned(name, watched.task, watched.seed, **options)
    return {
        **promised(name, watched.task, watched.seed, **options),
        _same_run: all(
            vars(run)[part.name] == vars(watched.run)[part.name] for part in fields(Run)
        ),
        _guaranteed: run.outcome in (Outcome.FINISHED, Outcome.ONE_LABEL),
        _reported_error: run.error,
        the_run.run_error: watched.error,
    }
