"""Many runs of several learners, each beside the number of labels that theory allows it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice, product
from typing import Any

import numpy as np

from splitindex.impl.base.errors import InputError
from splitindex.impl.base.exact import Number, brief, proportion, whole
from splitindex.impl.base.workers import as_finished
from splitindex.impl.core.hypothesis_class import HypothesisClass, shown
from splitindex.impl.learners.catalogue import (
    DELTA,
    find_labels,
    find_learner,
    find_target,
    learn,
    learners_for,
)
from splitindex.properties.experiments.label_bounds import label_bound
from splitindex.properties.kit.blame import blame

REFUSED = "refused"
MOST_RUNS = 10**6
LEAST_EPSILON = Fraction(1, 10**15)  # drawn points are floats, which resolve no less


@dataclass(frozen=True)
class SweepRecord:
    """One run. If it was refused, `note` says why, and it has no costs and no error."""

    learner: str
    epsilon: Fraction
    delta: Fraction
    target: str
    seed: int
    outcome: str = REFUSED
    labels: int | None = None
    draws: int | None = None
    error: Fraction | None = None
    bound: int | None = None
    bound_sense: str = ""
    note: str = ""
    confirming: int | None = None  # how many of the labels
    error_low: Fraction | None = None  # these two bound the error, if it can only be sampled
    error_high: Fraction | None = None
    best_error: Fraction | None = None  # these two are for a table's true labels
    fits: bool | None = None

    @property
    def learning(self) -> int:
        """The labels that were not spent on confirming."""
        return (self.labels or 0) - (self.confirming or 0)


class Sweep:
    """Each learner at each ε, on each target, with each seed. Iterating makes the runs, in order.

    Parameters
    ----------
    space : HypothesisClass
        The class, with its distribution.
    epsilons : iterable of numbers
        The errors to aim at, each at least 1e-15.
    learners : iterable of str
        By default all that run on the class.
    delta : number
        The chance of failure.
    targets : iterable
        Hypotheses, or their text. With none, each seed picks one, the same for every learner and
        ε.
    labels : path, sequence or mapping, optional
        The true label of each point of a table, in place of targets.
    confirm : bool, optional
        As in `learn`.
    seeds : iterable of int
        One run is made with each.
    jobs : int
        The number of processes. The records do not depend on it.

    Examples
    --------
    >>> from splitindex import Sweep, Thresholds
    >>> (record,) = Sweep(Thresholds(), ["1/20"], ["binary-search"], seeds=[0])
    >>> record.draws, record.bound
    (74, 7)
    """

    def __init__(
        self,
        space: HypothesisClass[Any],
        epsilons: Iterable[Number],
        learners: Iterable[str] = (),
        *,
        delta: Number = DELTA,
        targets: Iterable[Any] = (),
        labels: Any = None,
        confirm: bool | None = None,
        seeds: Iterable[int] = range(10),
        jobs: int = 1,
    ) -> None:
        epsilons, learners = _listed("epsilons", epsilons), _listed("learners", learners)
        targets, seeds = _listed("targets", targets), _listed("seeds", seeds)
        self.space, self.jobs = space, whole(jobs, "jobs", 1)
        self.delta = proportion(delta, "delta")
        self.epsilons = sorted({proportion(value, "epsilon") for value in epsilons}, reverse=True)
        self.learners = list(dict.fromkeys(map(str, learners))) or learners_for(space)
        for name in self.learners:
            find_learner(space, name)
        count = len(self.learners) * len(self.epsilons) * max(1, len(targets)) * len(seeds)
        if not 1 <= count <= MOST_RUNS:
            raise InputError(f"a sweep needs from 1 to {MOST_RUNS:,} runs, not {count:,}")
        if self.epsilons[-1] < LEAST_EPSILON:
            raise InputError(f"a sweep needs epsilon of at least {float(LEAST_EPSILON)}")
        self.confirm, self.labels = confirm, None if labels is None else find_labels(space, labels)
        self.trials: list[tuple[Any, int]]
        if labels is None:
            pairs = product(targets or [None], seeds)
            self.trials = [(find_target(space, target, seed), int(seed)) for target, seed in pairs]
        elif targets:
            raise InputError("give targets or labels, not both")
        else:
            self.trials = [(None, whole(seed, "the seed")) for seed in seeds]

    def __repr__(self) -> str:
        return (
            f"<Sweep of {len(self):,} runs on {type(self.space).__name__}: "
            f"{', '.join(self.learners)}; epsilon from {brief(self.epsilons[-1])} to "
            f"{brief(self.epsilons[0])}>"
        )

    def __len__(self) -> int:
        return len(self.learners) * len(self.epsilons) * len(self.trials)

    def __iter__(self) -> Iterator[SweepRecord]:
        early: dict[int, SweepRecord] = {}
        turn = 0
        for position, record in self.as_finished():
            early[position] = record
            while turn in early:
                yield early.pop(turn)
                turn += 1

    def as_finished(self) -> Iterator[tuple[int, SweepRecord]]:
        """Each run as soon as it ends, with its position in the order."""
        cells = list(product(self.learners, self.epsilons, self.trials))
        return as_finished(self._run, cells, self.jobs)

    def _run(self, cell: tuple[str, Fraction, tuple[Any, int]]) -> SweepRecord:
        learner, epsilon, (target, seed) = cell
        space, delta = self.space, self.delta
        name = shown(space, target) if self.labels is None else ""
        record = SweepRecord(learner, epsilon, delta, name, seed)
        aim = epsilon / 2 if self.confirm else epsilon
        with suppress(InputError):  # a bound may need a cover that the class cannot give
            if bound := label_bound(space, learner, target, aim, delta):
                record = replace(record, bound=bound.labels, bound_sense=bound.sense)
        try:
            run = learn(
                space,
                learner,
                epsilon,
                delta,
                target=target,
                labels=self.labels,
                confirm=self.confirm,
                seed=seed,
            )
        except InputError as refusal:
            cause = refusal.__cause__
            if cause and not isinstance(cause, NotImplementedError) and blame(cause):
                raise cause from None  # a crash in the user's class is no refusal
            return replace(record, note=str(refusal))
        low, high = run.error_bounds or (None, None)
        kept = "outcome", "labels", "draws", "error", "confirming", "best_error", "fits"
        found = {name: getattr(run, name) for name in kept}
        return replace(record, error_low=low, error_high=high, **found)


def _listed(name: str, given: Iterable[Any]) -> list[Any]:
    if isinstance(given, str) or not np.iterable(given):
        raise InputError(f"{name} must be a list, such as [{given!r}]")
    values = list(islice(given, MOST_RUNS + 1))
    if len(values) > MOST_RUNS:
        raise InputError(f"a sweep needs from 1 to {MOST_RUNS:,} runs, and there are more {name}")
    return values


def grouped(
    records: Iterable[SweepRecord],
    key: Callable[[SweepRecord], Fraction] = lambda record: record.epsilon,
) -> dict[str, dict[Fraction, list[SweepRecord]]]:
    """The records by learner, and then by ε or another key."""
    groups: dict[str, dict[Fraction, list[SweepRecord]]] = {}
    for record in records:
        groups.setdefault(record.learner, {}).setdefault(key(record), []).append(record)
    return groups
