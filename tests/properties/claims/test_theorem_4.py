"""The checks of Theorem 4 have teeth, and the learner's defaults keep their promise."""

from dataclasses import replace
from fractions import Fraction as F
from itertools import count

import numpy as np
import pytest
from hypothesis import given, settings
from scipy.stats import binom

from splitindex.impl.classes.circle.arc import Arc
from splitindex.impl.classes.circle.hypotheses import Circle
from splitindex.impl.classes.line.hypotheses import Intervals, Thresholds
from splitindex.impl.classes.line.interval import Interval
from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.learners.figure_3.splitting import splitting
from splitindex.impl.learners.oracle import Oracle
from splitindex.impl.sampling.confidence import clopper_pearson
from splitindex.properties.engine.judge import judge
from splitindex.properties.engine.property import Profile
from splitindex.properties.engine.sampling import Sampled
from splitindex.properties.ledger import PROPERTIES
from splitindex.properties.models.figure_3 import Disguised, Figure3Runs, Figure3Task
from splitindex.properties.models.learned import BATCH
from splitindex.properties.models.splitting import decided_by_solver
from splitindex.properties.strategies.figure_3 import problems, small_problems
from splitindex.theory import definitions as the
from splitindex.theory import ledger
from splitindex.theory.definitions import epsilon
from splitindex.theory.definitions.figure_3 import (
    FIGURE_3,
    NO_FORESIGHT,
    asks,
    phase,
    success_chance,
)
from splitindex.theory.language.evaluation import evaluate

HALF = F(1, 2)


@settings(max_examples=30, derandomize=True, database=None, deadline=None)
@given(problems(covered=True))
def test_the_cover_is_smaller_than_the_class_and_lacks_the_target(problem):
    start = Figure3Runs(problem).start
    assert problem.target not in start
    assert 2 * len(start) <= len(problem.table.hypotheses)


@pytest.mark.parametrize(("covered", "draws"), [(False, 1), (True, 4)])
def test_the_listed_runs_give_the_chance_worked_out_by_hand(covered, draws):
    """The run succeeds if the heavy point is drawn, and with a cover before the light one is."""
    runner = Figure3Runs(next(small_problems(Profile.QUICK, covered=covered)))
    runs = runner.every_run()
    heavy, *_, rest = runner.problem.table.distribution.masses
    assert sum(runs.values()) == 1
    by_hand = sum(heavy * rest**earlier for earlier in range(draws))
    assert evaluate(success_chance(epsilon), runner.values(runs)) == by_hand


def test_a_tie_broken_by_a_later_draw_is_no_run_of_figure_3():
    runner = Figure3Runs(
        Figure3Task(Table([[0, 0], [1, 0]]), 1, F(1, 4), HALF, 1, HALF, covered=False)
    )
    m = runner.schedule.phases[0].draws
    runs = [runner.run(0, [[1] * m, [x] * m]) for x in (0, 1)]
    values = runner.values(runs)
    assert evaluate(FIGURE_3, values)
    peeking = {asks: lambda run, k: k in run.asked or (k == 0 and run is runs[0])}
    assert not evaluate(NO_FORESIGHT, values | peeking)


def test_a_run_that_stops_early_is_a_counterexample():
    claim = ledger.LEDGER["theorem-4-finite"]
    prop = next(prop for prop in PROPERTIES[claim.id] if prop.name == "single runs")
    problem = Figure3Task(Table([[0], [1]]), 0, HALF, HALF, 1, 1, covered=False)

    def idle(*args):
        binding = prop.bind(*args)
        return binding._replace(values=binding.values | {phase: lambda *_: 2})

    assert not judge(claim, prop, problem, 0).failure
    assert judge(claim, replace(prop, bind=idle), problem, 0).failure.cause == "counterexample"


def test_the_premise_says_nothing_below_half_epsilon():
    """So without the clamp, a last phase at 2⁻ᵀ has edges that no point splits well."""
    singletons, accuracy = Table(np.eye(63, dtype=bool)), F(4, 63)
    runner = Figure3Runs(Figure3Task(singletons, 62, accuracy, F(1, 10), 1, 1, covered=True))
    splittable = decided_by_solver(singletons)[the.splittable]
    clamped, unclamped = runner.schedule.phases[-1].length, HALF ** len(runner.schedule.phases)
    assert splittable(lambda _: True, 1, clamped, 1)
    assert not splittable(lambda h: h < 6, HALF, unclamped, F(1, 63))
    assert runner.run(0).run.labels == 0


@pytest.mark.parametrize("delta", [F(1, 4), F(3, 10)])
def test_one_sampled_case_catches_a_learner_that_fails_with_chance_three_delta(delta):
    refuting = [hits for hits in range(BATCH + 1) if clopper_pearson(hits, BATCH)[1] < 1 - delta]
    assert binom.cdf(max(refuting), BATCH, float(1 - 3 * delta)) >= 0.99


# The light last point splits the other rows best, and removes the target's neighbour.
_LIGHT = Table(
    [[1, 0, 0, 0, 0], [0, 1, 0, 0, 0], [0, 0, 1, 0, 1], [0, 0, 0, 1, 1], [1, 0, 0, 0, 1]],
    [250, 250, 250, 250, 1],
)


@pytest.mark.parametrize(
    ("space", "target"),
    [
        (_LIGHT, 4),
        (Disguised(_LIGHT), 4),
        (Thresholds(), F(37, 101)),
        (Intervals(), Interval(F(13, 101), F(47, 101))),
        (Circle(), Arc(F(90, 101), F(31, 101))),
    ],
    ids=["a table", "a listed cover", "thresholds", "intervals", "the circle"],
)
def test_the_defaults_meet_epsilon_and_delta_on_a_target_outside_the_cover(space, target):
    accuracy, delta, seeds = F(1, 4), F(1, 4), count()
    assert target not in list(space.cover(accuracy / 100 if target == 4 else accuracy / 4))

    def succeeds():
        run = splitting(Oracle.of_target(space, target, seed=next(seeds)), accuracy, delta)
        return space.distance(run.hypothesis, target) <= accuracy

    assert Sampled(lambda runs: sum(succeeds() for _ in range(runs)), BATCH) >= 1 - delta
