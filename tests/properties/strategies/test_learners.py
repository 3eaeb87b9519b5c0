"""Learners that cheat, or that fail too often, are caught by a counterexample."""

from dataclasses import replace
from functools import partial

import pytest

from splitindex.impl.learners.binary_search import binary_search
from splitindex.properties.claims.first_learners import bind_chances, of_threshold_run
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
    ("place", "bind", "complaint"),
    [
        (0, partial(bind_run, reads_the_target, of_threshold_run), "only through the answers"),
        (0, partial(bind_run, takes_a_free_label, of_threshold_run), "every label given"),
        (0, partial(bind_run, hides_a_draw, of_threshold_run), "every point drawn"),
        (-1, partial(bind_chances, fails_with_three_times_delta), "ChanceErrorOver"),
    ],
)
def test_it_is_caught(place, bind, complaint):
    prop = replace(PROPERTIES["binary-search"][place], bind=bind)
    failure = Trials(ledger.LEDGER["binary-search"], prop, seed=0).run(Profile.QUICK).failure
    assert failure.cause is Cause.COUNTEREXAMPLE
    assert complaint in failure.message
