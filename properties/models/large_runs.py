"""Runs of Figure 3 on so many hypotheses that its edges are counted by matrix products.

The counts share no code with the learner's. On small tables `figure_3` unfolds their definitions.
"""

from fractions import Fraction
from functools import cache, partial
from math import comb, floor
from typing import Any, NamedTuple

import numpy as np

from splitindex.impl.base.arrays import Counts
from splitindex.impl.core.hypothesis_class import provides
from splitindex.impl.core.schedule import Schedule, cover_schedule, finite_schedule
from splitindex.impl.learners.catalogue import LEARNERS
from splitindex.impl.metrics.distributions import FiniteDistribution
from splitindex.properties.models.figure_3 import constants
from splitindex.properties.models.learned import as_learned
from splitindex.properties.models.runs import Task, Watched
from splitindex.properties.models.splitting import anything
from splitindex.theory import definitions as the
from splitindex.theory.claims import theorem_4 as stated
from splitindex.theory.definitions import figure_3 as the_run
from splitindex.theory.language.evaluation import Values

DEFAULT_DRAWS = 64  # in a round, at lengths from 1/16 up

sample_size = the.variable("SampledEdges", the.INT)
members_left = the.variable("MembersLeft", the.INT, the.POINT, the.INT)


class LargeTask(NamedTuple):
    """A task, and the options that `learn` is given."""

    task: Task
    options: dict[str, Any]
    learner: str = "splitting"


def _schedule(case: LargeTask) -> Schedule:
    """The defaults have the lengths of a finite class, if ε is a power of 2."""
    (space, _, epsilon, delta, _), options, _ = case
    known = options or {"rho": 1, "tau": 1}
    if provides(space, "all_hypotheses"):
        return finite_schedule(len(space.all_hypotheses()), epsilon, delta, **known)
    return cover_schedule(space.cover_size, epsilon, delta, **known)


class LargeRun:
    """A hypothesis is its place in S, with the target after those. A point is its draw's number."""

    def __init__(self, case: LargeTask, rng: np.random.Generator) -> None:
        self.case, self.schedule = case, _schedule(case)
        (space, target, *_), options, name = case
        self.watched = Watched(partial(LEARNERS[name].function, **options), case.task, rng)
        radius = self.schedule.radius
        self.start = list(space.cover(radius) if radius else space.all_hypotheses())
        self.m = self.schedule.phases[0].draws if options else DEFAULT_DRAWS

        hypotheses = [*self.start, target]
        cells = space.cells(hypotheses)
        masses, on_cells = FiniteDistribution(cells.masses), space.predict(hypotheses, cells.points)
        assert masses.total < 2**53  # so that floats add the weights exactly
        one_way = (on_cells * np.array(masses.weights, float)) @ (~on_cells).T.astype(float)
        self._gaps, self._unit = one_way + one_way.T, masses.total
        self._labels = space.predict(hypotheses, self.watched.points)

        self.rounds = self.watched.run.draws // self.m
        self.asked = {int(at) // self.m: int(at) for at in np.flatnonzero(self.watched.was_asked)}
        self.alive = [np.arange(len(hypotheses)) < len(self.start)]
        for k in range(self.rounds + 1):
            labels = self._labels[:, self.asked.get(k, 0)]
            self.alive.append(self.alive[-1] & ((labels == labels[-1]) | (k not in self.asked)))

    def distance(self, first: int, second: int) -> Fraction:
        return Fraction(int(self._gaps[first, second]), self._unit)

    def _long(self, k: int, t: int) -> Any:
        limit = floor(self.schedule.phases[t - 1].length * self._unit)
        return self._gaps[np.ix_(self.alive[k], self.alive[k])] > limit

    def edges(self, k: int, t: int) -> int:
        return int(np.count_nonzero(self._long(k, t))) // 2

    def phase(self, k: int) -> int:
        """As in `RecordedRun`: the first with an edge, while the code goes on."""
        last = len(self.schedule.phases)
        if k >= self.rounds:
            return last + 1
        return next((t for t in range(1, last) if self.edges(k, t)), last)

    def _sides(self, k: int) -> Any:
        ones = self._labels[self.alive[k], k * self.m : (k + 1) * self.m]
        return np.array([ones, ~ones], dtype=np.float32)  # exact: each sum is under 2²⁴

    def most_edges_left(self, k: int) -> Counts:
        sides = self._sides(k)
        twice = (self._long(k, self.phase(k)).astype(np.float32) @ sides * sides).sum(axis=1)
        return np.asarray(twice.max(axis=0) // 2, dtype=np.int64)

    def most_members_left(self, k: int) -> Counts:
        return np.asarray(self._sides(k).sum(axis=1).max(axis=0), dtype=np.int64)

    def values(self) -> Values:
        (_, _, epsilon, delta, _), options, name = self.case
        run, size, m = self.watched.run, len(self.start), self.m
        steps = dict(zip(self.asked, run.trace, strict=False))
        nearest = int(self._gaps[size, :size].argmin())
        edges_left = cache(lambda k: self.most_edges_left(k).tolist())
        most_members = cache(lambda k: self.most_members_left(k).tolist())
        return {
            **as_learned(name, self.watched, **options),
            **constants(self.schedule),
            the.rho: options.get("rho", 1),
            the.tau: options.get("tau", 1),
            the.epsilon: epsilon,
            the.delta: delta,
            the.m: m,
            the.n: comb(size, 2),
            the.OUTCOME: [None],
            the.HYPOTHESIS: range(size),
            the.INT: range(self.rounds + 1),
            the.omega: None,
            the.k: self.rounds,
            the.H: anything,
            the.S: lambda h: h < size or not self.distance(h, nearest),
            the.target: size,
            the.g: nearest,
            the.distance: self.distance,
            the.covers: lambda _s, _h, radius: self.distance(size, nearest) <= radius,
            the.label: self._labels.item,
            the_run.drawn: lambda _, k, j: k * m + j,
            the_run.alive: lambda _, k, h: self.alive[k].item(h),
            the_run.phase: cache(lambda _, k: self.phase(k)),
            the_run.query: lambda _, k: self.asked.get(k, k * m),
            the_run.asks: lambda _, k: k in self.asked,
            the_run.edges: cache(lambda _, k, t: self.edges(k, t) if t else 0),
            the_run.left: lambda _, k, x: edges_left(k)[x % m],
            members_left: lambda k, x: most_members(k)[x % m],
            sample_size: self.schedule.phases[0].sample,
            stated.output: self.start.index(run.hypothesis),
            stated.run_labels: run.labels,
            stated.run_draws: run.draws,
            stated.reported_edges: lambda k: steps[k].edges,
        }
