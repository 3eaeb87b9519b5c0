"""Real runs of Figure 3, recorded round by round in the words of `theory.figure_3`."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache, cached_property
from itertools import combinations, product
from math import prod
from typing import NamedTuple

import numpy as np

from splitindex.impl.base.arrays import Labels, Points
from splitindex.impl.base.exact import Number
from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.core.hypothesis_class import HypothesisClass
from splitindex.impl.core.schedule import Schedule, cover_schedule, finite_schedule
from splitindex.impl.learners.figure_3.splitting import splitting
from splitindex.impl.learners.oracle import Oracle, Pool
from splitindex.impl.learners.run import Run
from splitindex.impl.metrics.distributions import Cells
from splitindex.properties.models.splitting import CellModel, anything, family
from splitindex.theory import definitions as the
from splitindex.theory.definitions import figure_3 as the_run
from splitindex.theory.language.evaluation import Values, evaluate


class Figure3Task(NamedTuple):
    """What Figure 3 is given. If `covered`, it starts from a cover and not from the whole table."""

    table: Table
    target: int
    epsilon: Fraction
    delta: Fraction
    rho: Fraction
    tau: Fraction
    covered: bool


class Disguised(HypothesisClass[int]):
    """A table that a learner cannot tell is finite."""

    def __init__(self, table: Table) -> None:
        self.table, self._cover = table, cache(table.cover)
        self.last_radius = Fraction(1)  # of the covers that were asked for

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.table})"

    def draw_points(self, rng: np.random.Generator, count: int) -> Points:
        return self.table.draw_points(rng, count)

    def draw_hypothesis(self, rng: np.random.Generator) -> int:
        return self.table.draw_hypothesis(rng)

    def label(self, hypothesis: int, points: Points) -> Labels:
        return self.table.label(hypothesis, points)

    def predict(self, hypotheses: Sequence[int], points: Points) -> Labels:
        return self.table.predict(hypotheses, points)

    def cells(self, hypotheses: Sequence[int]) -> Cells:
        return self.table.cells(hypotheses)

    def cover(self, radius: Number) -> list[int]:
        self.last_radius = Fraction(radius)
        return self._cover(radius)


class RecordedRun:
    """One run, which stands for an outcome ω. After its last round nothing changes."""

    def __init__(self, runner: "Figure3Runs", log: list[Pool], run: Run[int], seed: int) -> None:
        self._runner, self.run, self.seed = runner, run, seed
        self.rounds: list[list[int]] = [pool.points.tolist() for pool in log]
        self.asked = {k: self.rounds[k][at] for k, pool in enumerate(log) for at in pool.queried}
        self.points = [point for drawn in self.rounds for point in drawn]
        self.steps = dict(zip(self.asked, run.trace, strict=False))
        self._alive = [frozenset(runner.start)]
        for round_ in range(len(self.rounds)):
            left, step = self._alive[-1], self.steps.get(round_)
            if step:
                left = frozenset(
                    h for h in left if runner.labels[h][self.asked[round_]] == step.answer
                )
            self._alive.append(left)

    def alive(self, round_: int) -> frozenset[int]:
        return self._alive[min(round_, len(self.rounds))]

    def phase(self, round_: int) -> int:
        """The code shows when it stops, but not its phase, which is the first with an edge."""
        lengths = [phase.length for phase in self._runner.schedule.phases]
        if round_ >= len(self.rounds):
            return len(lengths) + 1
        pairs = combinations(self.alive(round_), 2)
        diameter = max((self._runner.distance(*pair) for pair in pairs), default=0)
        return 1 + sum(length >= diameter for length in lengths[:-1])

    def query(self, round_: int) -> int:
        """If no point would help, they are all equally good."""
        return self.asked.get(round_, self.rounds[round_][0]) if round_ < len(self.rounds) else 0


def constants(schedule: Schedule) -> Values:
    """The schedule, under the statement's names."""
    phases = schedule.phases
    return {
        the_run.T: len(phases),
        the_run.length: lambda t: phases[t - 1].length,
        the_run.E: schedule.edges,
        the_run.L: phases[0].rounds,
        the_run.K: schedule.queries,
        the.m: phases[0].draws,
        the_run.cover_radius: schedule.radius,
    }


class Figure3Runs:
    """Runs the learner on one problem, and gives the statement's names their values."""

    def __init__(self, problem: Figure3Task) -> None:
        self.problem, table = problem, problem.table
        self._space, self._model = Disguised(table), CellModel(table, table.hypotheses)
        self.labels, self.distance = self._model.labels, cache(table.distance)
        asked = problem.epsilon, problem.delta, problem.rho, problem.tau
        if problem.covered:
            self.schedule = cover_schedule(self._space.cover_size, *asked)
            self.start: Sequence[int] = self._space.cover(self.schedule.radius)
        else:
            self.schedule = finite_schedule(len(table.hypotheses), *asked)
            self.start = table.hypotheses

    def run(self, seed: int, script: Sequence[Sequence[int]] = ()) -> RecordedRun:
        """A run whose first rounds draw the scripted points."""
        table, target, epsilon, delta, rho, tau, covered = self.problem
        log: list[Pool] = []

        def draw(rng: np.random.Generator, count: int) -> Points:
            if len(log) < len(script):
                return np.array(script[len(log)])
            return table.draw_points(rng, count)

        space = self._space if covered else table
        oracle = Oracle.of_target(space, target, seed=seed, draw=draw, log=log)
        return RecordedRun(self, log, splitting(oracle, epsilon, delta, rho=rho, tau=tau), seed)

    def every_run(self, script: Sequence[Sequence[int]] = ()) -> dict[RecordedRun, Fraction]:
        """A run for each way in which the first K rounds can go, with its exact probability."""
        record, masses = self.run(0, script), self.problem.table.distribution.masses
        if len(script) >= min(len(record.rounds), self.schedule.queries):
            chances = (masses[point] for drawn in script for point in drawn)
            return {record: prod(chances, start=Fraction(1))}
        runs = {}
        for drawn in product(range(len(masses)), repeat=len(record.rounds[len(script)])):
            runs.update(self.every_run([*script, drawn]))
        return runs

    @cached_property
    def _shared(self) -> Values:
        values = {
            **self._model.primitives(),
            **constants(self.schedule),
            **family(combinations(self.start, 2)),
            the.target: self.problem.target,
            the.epsilon: self.problem.epsilon,
            the.delta: self.problem.delta,
            the.rho: self.problem.rho,
            the.tau: self.problem.tau,
            the.distance: self.distance,
            the.H: anything,
            the.INDEPENDENT: True,  # `every_run` lists product masses, and `run` draws from P
            the.S: self.start.__contains__,
            the.coins: lambda record: record.seed,
            the.draw: lambda record, j: record.points[j] if j < len(record.points) else 0,
            the_run.alive: lambda record, k, h: h in record.alive(k),
            the_run.phase: cache(RecordedRun.phase),
            the_run.query: RecordedRun.query,
            the_run.asks: lambda record, k: k in record.asked,
        }
        # These are the statement's own definitions, remembered so that each is worked out once.
        for definition in the_run.in_q, the_run.edges, the_run.left:
            values[definition] = cache(evaluate(definition, values))
        return values

    def values(self, outcomes: Sequence[RecordedRun] | dict[RecordedRun, Fraction]) -> Values:
        """∀ω ranges over these runs, and ∀k and ∀t over all their rounds and phases."""
        most = max(len(self.schedule.phases), *(len(record.rounds) for record in outcomes))
        return {**self._shared, the.OUTCOME: outcomes, the.INT: range(most + 1)}
