"""Passive learning, CAL, and the learners of sections 2.1 and 3.2."""

from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from scipy.stats import binom

from splitindex import (
    Arc,
    Circle,
    InputError,
    Interval,
    Intervals,
    LiftedCircle,
    LineDistribution,
    Oracle,
    Sphere,
    Table,
    Thresholds,
    learn,
)
from splitindex.impl.classes.lifted.plane import DOWN, UP, Plane
from splitindex.impl.classes.line.interval import EMPTY
from splitindex.impl.learners import queries
from splitindex.impl.learners.catalogue import learners_for
from splitindex.impl.learners.warm_up import locate, warm_up_count
from tests.support.thresholds import OwnThresholds

EPSILON, DELTA = Fraction(1, 20), Fraction(1, 20)
LUMPY = LineDistribution([(0, 1, 2), (5, 6, 1)], {"1/3": 1, 7: 1})


SPACES = {
    "thresholds": Thresholds(),
    "lumpy thresholds": Thresholds(LUMPY),
    "intervals": Intervals(),
    "lumpy intervals": Intervals(LUMPY),
    "circle": Circle(),
    "lifted": LiftedCircle(),
    "mostly trace": LiftedCircle("9/10"),
    "line": Sphere(1),
    "plane": Sphere(2),
    "sphere": Sphere(4),
    "table": Table(np.random.default_rng(0).random((60, 40)) < 0.1, range(40)),
    "user": OwnThresholds(),
}
PAIRS = [
    (name, learner)
    for name, space in SPACES.items()
    for learner in learners_for(space)
    if learner not in ("splitting", "gbs")
]


def assert_rare(failures, chance=DELTA):
    """A learner that keeps to the chance trips this once in 10⁸."""
    assert sum(failures) <= binom.isf(1e-8, len(failures), float(chance))


def stages(run):
    return Counter(step.stage for step in run.trace)


@pytest.mark.parametrize(("name", "learner"), PAIRS)
def test_runs_are_accurate_repeatable_and_traced(name, learner):
    space = SPACES[name]
    runs = [learn(space, learner, "1/8", DELTA, seed=seed) for seed in range(16)]
    assert_rare([run.error > Fraction(1, 8) for run in runs])
    assert runs[0] == learn(space, learner, "1/8", DELTA)
    for run in runs:
        assert run.outcome in ("finished", "one-label")
        assert len({step.point for step in run.trace}) == len(run.trace) == run.labels <= run.draws
        points = np.array([step.point for step in run.trace])
        assert space.label(run.target, points).tolist() == [step.answer for step in run.trace]


@pytest.mark.parametrize(("name", "learner"), PAIRS)
def test_a_function_serves_as_the_oracle(name, learner):
    space = SPACES[name]
    run = learn(space, learner, "1/2", seed=3)
    same = learn(
        space, learner, "1/2", oracle=lambda x: space.label(run.target, np.array([x]))[0], seed=3
    )
    assert (same.hypothesis, same.trace, same.error) == (run.hypothesis, run.trace, None)


@pytest.mark.parametrize(("name", "learner"), PAIRS)
def test_coin_flips_for_answers_end_in_a_result(name, learner):
    coins = np.random.default_rng(0)
    run = learn(SPACES[name], learner, "1/4", oracle=lambda _: coins.random() < 0.5)
    assert run.outcome in ("unconfirmed", "inconsistent")
    assert run.labels == len(run.trace) > 0
    assert SPACES[name].distance(run.hypothesis, run.hypothesis) == 0
    if learner == "passive" and name not in ("user", "line"):
        assert run.outcome == "inconsistent"


@pytest.mark.parametrize("dimension", [3, 5, 8])
def test_cal_on_the_sphere_infers_no_wrong_label(dimension):
    """It rests on SciPy's `nnls`, which before 1.16 reports a zero residual where there is none."""
    space = Sphere(dimension)
    for seed in range(4):
        cal, passive = (learn(space, name, "1/4", seed=seed) for name in ("cal", "passive"))
        points = np.array([step.point for step in passive.trace])
        assert np.array_equal(space.label(cal.hypothesis, points), space.label(cal.target, points))


def test_binary_search_labels_its_whole_pool():
    for seed in range(50):
        run = learn(Thresholds(), "binary-search", EPSILON, DELTA, seed=seed)
        assert (run.draws, run.trace[-1].hypotheses) == (74, 1)  # ⌈20 ln 40⌉
        assert run.labels <= 7
        assert run.error <= run.trace[-1].diameter < run.trace[0].diameter
        assert (
            run.hypothesis == learn(Thresholds(), "passive", EPSILON, DELTA, seed=seed).hypothesis
        )


def test_the_circle_learner_labels_its_whole_pool():
    slow = []
    for seed in range(100):
        target = Arc(Fraction(seed, 100), "1/10" if seed % 2 else "9/10")
        run = learn(Circle(), "circle", EPSILON, DELTA, target=target, seed=seed)
        assert run.draws == 176  # ⌈40 ln 80⌉
        assert stages(run)["search"] <= 16
        pool = Oracle.of_target(Circle(), target, seed=seed).draw(176)
        assert np.array_equal(Circle().label(run.hypothesis, pool.points), pool.query_all())
        slow.append(stages(run)["both-labels"] > 30)
    assert_rare(slow, 0.1)


@pytest.mark.parametrize(
    ("space", "learner", "target"),
    [
        (Circle(), "circle", Arc(0, 0)),
        (Circle(), "circle", Arc(0, 1)),
        (Intervals(), "warm-up", EMPTY),
        (Thresholds(), "binary-search", Fraction(2)),
        (Thresholds(), "binary-search", Fraction(-1)),
    ],
)
def test_a_pool_of_one_label_gives_that_constant(space, learner, target):
    run = learn(space, learner, EPSILON, target=target)
    assert (run.outcome, run.error) == ("one-label", 0)


@pytest.mark.parametrize("cap", [0, "1/1000", "1/20", "1/16", "1/2", "19/20", 1, UP, DOWN])
def test_three_stages_take_few_labels_on_every_cap(cap):
    wrong = []
    for seed in range(20):
        target = cap if cap in (UP, DOWN) else Plane(Fraction(seed, 20), cap)
        run = learn(LiftedCircle("1/4"), "three-stage", EPSILON, DELTA, target=target, seed=seed)
        assert run.draws == 2583  # J = 80, and ⌈320 ln 3200⌉
        assert not stages(run) - Counter({"direction": 9, "both-labels": 2, "search": 14})
        wrong.append(run.error > EPSILON)
    assert_rare(wrong)


@pytest.mark.parametrize("mass", [Fraction(1, 2), Fraction(1, 10)])
def test_the_warm_up_traps_the_target_within_its_count(mass):
    space, target, slow = Intervals(), Interval(Fraction(1, 3), Fraction(1, 3) + mass), []
    for seed in range(30):
        oracle = Oracle.of_target(space, target, seed=seed)
        run, done = locate(oracle, Fraction(1, 10**6), DELTA)
        points, answers = oracle.answers()
        inner = Interval(points[answers].min(), points[answers].max())
        outer = Interval(
            points[points < inner.low].max(initial=0), points[points > inner.high].min(initial=1)
        )
        assert not done
        assert space.distance(inner, outer) <= mass / 4
        slow.append(run.labels > warm_up_count(mass, DELTA))
    assert_rare(slow)


def test_splitting_follows_the_warm_up():
    run = learn(Intervals(), "warm-up", "1/200", target="1/4,3/4")
    assert list(stages(run)) == ["warm-up", "splitting"]
    assert len(run.trace) == run.labels


@pytest.mark.parametrize(
    "space", [Thresholds(), Intervals(), Circle(), LiftedCircle(), Sphere(2), Sphere(3)]
)
def test_cal_infers_most_of_its_labels(space):
    run = learn(space, "cal", "1/100", seed=2)
    assert run.draws == learn(space, "passive", "1/100", seed=2).draws > 10 * run.labels


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((Circle(), "binary-search", 0.1), {}, "runs only on Thresholds"),
        ((Circle(), "best", 0.1), {}, "no learner"),
        ((Circle, "cal", 0.1), {}, "needs a hypothesis class"),
        ((Circle(), "cal", 0), {}, "epsilon"),
        ((Circle(), "cal", 0.1, 1), {}, "delta"),
        ((Circle(), "cal", 0.1), {"seed": -1}, "seed"),
        ((Circle(), "cal", 0.1), {"target": 3}, "no hypothesis"),
        ((Circle(), "cal", 0.1), {"target": Arc(0, 0), "oracle": bool}, "not both"),
        ((Circle(), "cal", 0.1), {"rho": 0.5, "tau": 0.5}, "for the learner splitting"),
        ((Circle(), "circle", 0.1), {"max_draws": 5}, "at most 5"),
        ((Circle(), "cal", 1e-30), {}, "unlabeled points"),
        ((Circle(), "passive", 1e-30), {}, "raise epsilon"),
        ((Sphere(1000), "cal", 0.1), {}, "dimension"),
        ((LiftedCircle(0), "three-stage", 0.1), {}, "trace mass"),
    ],
)
def test_bad_requests_are_refused(arguments, options, message):
    with pytest.raises(InputError, match=message):
        learn(*arguments, **options)


def test_a_run_stops_at_the_limit_on_labels(monkeypatch):
    monkeypatch.setattr(queries, "MAX_LABELS", 20)
    with pytest.raises(InputError, match="limited to 20 labels"):
        learn(Intervals(), "cal", EPSILON, target=EMPTY)
