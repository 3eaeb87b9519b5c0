"""Learners that cheat, or that fail too often, are caught by a counterexample."""

from dataclasses import replace
from functools import partial

import pytest

from splitindex.impl.learners.binary_search import binary_search
from splitindex.impl.learners.catalogue import LEARNERS
from splitindex.properties.claims.first_learners.searches import of_threshold_run
from splitindex.properties.engine.judge import Cause
from splitindex.properties.engine.property import Profile
from splitindex.properties.engine.trials import Trials
from splitindex.properties.ledger import PROPERTIES
from splitindex.properties.strategies.learners import bind_run
from splitindex.theory import ledger


def reads_the_target(oracle, epsilon, delta):
    return replace(binary_search(oracle, epsilon, delta), hypothesis=oracle._Oracle__label.args[0])


def takes_a_free_label(oracle, epsilon, delta):
    run = binary_search(oracle, epsilon, delta)
    oracle._Oracle__label(oracle.space.draw_points(oracle.coins, 1))
    return run


def hides_a_draw(oracle, epsilon, delta):
    run = binary_search(oracle, epsilon, delta)
    oracle.draw(1)
    return run


def fails_with_three_times_delta(oracle, epsilon, delta):
    run = binary_search(oracle, epsilon, delta)
    return replace(run, hypothesis=2) if oracle.coins.random() < 3 * delta else run


@pytest.mark.parametrize(
    ("learner", "complaint"),
    [
        (reads_the_target, "only through the answers"),
        (takes_a_free_label, "every label given"),
        (hides_a_draw, "every point drawn"),
    ],
)
def test_a_cheat_is_caught(learner, complaint):
    bind = partial(bind_run, learner, of_threshold_run)
    assert complaint in counterexample(replace(PROPERTIES["binary-search"][0], bind=bind))


def test_a_learner_that_fails_too_often_is_caught(monkeypatch):
    entry = LEARNERS["binary-search"]._replace(function=fails_with_three_times_delta)
    monkeypatch.setitem(LEARNERS, "binary-search", entry)
    assert "ChanceThresholdErrorOver" in counterexample(PROPERTIES["binary-search"][-1])


def counterexample(prop):
    failure = Trials(ledger.LEDGER["binary-search"], prop, seed=0).run(Profile.QUICK).failure
    assert failure.cause is Cause.COUNTEREXAMPLE
    return failure.message
