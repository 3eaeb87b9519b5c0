"""A run on a function's labels claims nothing, until fresh labels confirm it."""

from collections import Counter
from fractions import Fraction as F

import numpy as np
import pytest
from scipy.stats import binom

from splitindex import (
    Circle,
    InputError,
    Intervals,
    LiftedCircle,
    Oracle,
    Outcome,
    Sphere,
    Table,
    Thresholds,
    figure_3,
    finite_schedule,
    gbs,
    learn,
    splitting,
)
from splitindex.impl.learners.catalogue import learners_for
from splitindex.impl.learners.confirmation import FALSE_ALARM, is_hopeless, labels_to_pass

TABLE = Table(np.tri(9, 8, -1, dtype=bool))
SPACES = [Thresholds(), Intervals(), Circle(), LiftedCircle(), Sphere(3), TABLE]
SCHEDULE = finite_schedule(9, "1/10", "1/20", "1/2", "1/8")
CALLS = {
    "splitting": lambda oracle, **more: splitting(oracle, "1/10", **more),
    "theorem 4": lambda oracle, **more: splitting(oracle, "1/10", rho="1/2", tau="1/8", **more),
    "gbs": lambda oracle, **more: gbs(oracle, "1/10", **more),
    "figure_3": lambda oracle, **more: figure_3(oracle, TABLE.hypotheses, SCHEDULE, **more),
}


def checks(run):
    return [step for step in run.trace if step.stage == "confirmation"]


@pytest.mark.parametrize(
    ("space", "learner"), [(space, name) for space in SPACES for name in learners_for(space)]
)
def test_a_function_is_unconfirmed_until_it_is_checked(space, learner):
    target, asked = space.draw_hypothesis(np.random.default_rng(1)), []

    def function(point):
        asked.append(point)
        return space.label(target, np.array([point]))[0]

    for confirm in (None, False):
        run = learn(space, learner, "1/4", oracle=function, confirm=confirm)
        assert (run.outcome, checks(run)) == (Outcome.UNCONFIRMED, [])
    asked.clear()
    run = learn(space, learner, "1/4", oracle=function, confirm=True)
    assert run.outcome is Outcome.FINISHED
    assert run.labels == len(run.trace) == len(asked)
    assert len(checks(run)) >= 24  # ⌈8 ln 20⌉


@pytest.mark.parametrize("name", CALLS)
def test_the_learners_that_take_an_oracle(name):
    call, row = CALLS[name], TABLE.labels[3]
    assert call(Oracle.of_target(TABLE, 3)).outcome is Outcome.FINISHED
    assert call(Oracle(TABLE, row.item)).outcome is Outcome.UNCONFIRMED
    run = call(Oracle(TABLE, row.item), confirm=True)
    assert (run.outcome, len(checks(run))) == (Outcome.FINISHED, 60)  # ⌈20 ln 20⌉
    assert call(Oracle(TABLE, lambda x: x % 2), confirm=True).outcome is Outcome.UNCONFIRMED


@pytest.mark.parametrize("confirm", [None, True])
@pytest.mark.parametrize("edge", [0.3, 0.001])
def test_a_function_never_ends_in_one_label(edge, confirm):
    run = learn(Thresholds(), "binary-search", "1/50", oracle=lambda x: x < edge, confirm=confirm)
    assert run.outcome == ("finished" if confirm and edge < 1 / 50 else "unconfirmed")


def chances(error, epsilon, delta):
    """The exact chances of a pass and of a failure in 400 labels, with a look after each."""
    walks, passed, failed = {0: F(1)}, 0, 0
    for labels in range(1, 401):
        after = Counter()
        for mistakes, chance in walks.items():
            after[mistakes] += chance * (1 - error)
            after[mistakes + 1] += chance * error
        walks = {}
        for mistakes, chance in after.items():
            if labels >= labels_to_pass(mistakes, epsilon, delta):
                passed += chance
            elif is_hopeless(mistakes, labels, epsilon):
                failed += chance
            else:
                walks[mistakes] = chance
    return passed, failed


@pytest.mark.parametrize("delta", [F(1, 2), F(1, 20)])
@pytest.mark.parametrize("epsilon", [F(1, 2), F(1, 5)])
def test_the_error_rates(epsilon, delta):
    passed, failed = chances(epsilon, epsilon, delta)
    assert passed <= delta
    assert passed + failed > F(95, 100)
    passed, failed = chances(epsilon / 2, epsilon, delta)
    assert failed <= FALSE_ALARM
    assert passed > F(95, 100)


def test_an_output_just_over_epsilon_is_seldom_confirmed():
    runs = [
        splitting(
            Oracle(Thresholds(), lambda x: x >= 0.251, seed=seed), "1/4", start=[0], confirm=True
        )
        for seed in range(150)
    ]
    assert sum(run.outcome is Outcome.FINISHED for run in runs) <= binom.isf(1e-8, 150, 1 / 20)


def test_the_learner_leaves_room_for_the_test():
    table = Table([[0, 0], [1, 0]], [1, 9])  # row 0 would do for ε = 1/10, but seldom pass
    run = splitting(Oracle(table, table.labels[1].item), "1/10", confirm=True)
    assert (run.hypothesis, run.outcome) == (1, Outcome.FINISHED)


def test_a_wrong_answer_does_not_confirm_itself():
    answers = iter([True])
    oracle = Oracle(Table([[0], [1]]), lambda _: next(answers, False))
    run = splitting(oracle, "1/10", confirm=True)
    assert (run.hypothesis, run.outcome) == (1, Outcome.UNCONFIRMED)
    assert len(checks(run)) < 15  # W ≤ 1/1000 from the 11th mistake on


def test_a_confirmation_that_runs_out_of_points_fails():
    oracle = Oracle.of_target(Thresholds(), 0, max_draws=59)
    assert splitting(oracle, "1/10", start=[0], confirm=True).outcome is Outcome.UNCONFIRMED


def test_a_confirmation_too_long_is_refused_before_any_label():
    with pytest.raises(InputError, match="confirmation is limited"):
        learn(TABLE, "gbs", "1e-6", oracle=pytest.fail, confirm=True)
