"""The oracle counts honestly, and repeats itself from a seed."""

import random
from fractions import Fraction as F
from itertools import count

import numpy as np
import pandas as pd
import pytest

from splitindex.impl.base.errors import InputError
from splitindex.impl.classes.line.hypotheses import Thresholds
from splitindex.impl.classes.sphere.hypotheses import Sphere
from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.learners.oracle import Oracle, PoolExhausted

TABLE = Table([[0, 1, 1], [1, 0, 1]])


def test_a_point_is_charged_once_across_pools():
    oracle = Oracle.of_target(TABLE, 0)
    first, second = oracle.draw(50), oracle.draw(30)
    assert first.query(7) == first.query(7) == TABLE.labels[0, first.points[7]]
    assert (oracle.draws, oracle.labels) == (80, 1)
    for pool in first, second:
        assert np.array_equal(pool.query_all(), TABLE.labels[0, pool.points])
    points, answers = oracle.answers()
    assert oracle.labels == 3
    assert sorted(zip(points, answers, strict=True)) == [(0, False), (1, True), (2, True)]


@pytest.mark.parametrize("position", [-1, 5, 0.5, None])
def test_only_drawn_points_have_labels(position):
    oracle = Oracle.of_target(Thresholds(), F(1, 2))
    with pytest.raises(InputError, match="only drawn points"):
        oracle.draw(5).query(position)
    assert oracle.labels == 0


def test_a_drawn_point_cannot_be_swapped_for_another():
    pool = Oracle.of_target(Thresholds(), F(1, 2)).draw(5)
    with pytest.raises(ValueError, match="read-only"):
        pool.points[0] = 0.5


def test_the_counts_cannot_be_set():
    oracle = Oracle.of_target(Thresholds(), F(1, 2))
    for name in "labels", "draws":
        with pytest.raises(AttributeError):
            setattr(oracle, name, 0)


def test_draws_can_be_scripted_and_logged():
    script, log = iter([2, 0, 1, 1, 0]), []
    oracle = Oracle.of_target(TABLE, 0, draw=lambda _, n: np.fromiter(script, int, n), log=log)
    first, second = oracle.draw(2), oracle.draw(3)
    assert [second.query(2), first.query(0)] == [False, True]
    assert [(pool.points.tolist(), pool.queried) for pool in log] == [
        ([2, 0], [0]),
        ([1, 1, 0], [2]),
    ]


def test_a_function_is_asked_once_a_point_so_it_cannot_go_back_on_an_answer():
    calls = count()
    oracle = Oracle(TABLE, lambda point: next(calls) % 2)
    pool = oracle.draw(40)
    assert np.array_equal(pool.query_all(), [pool.query(position) for position in range(40)])
    assert next(calls) == 3


def test_a_function_gets_one_point_at_a_time():
    pool = Oracle(Sphere(3), lambda point: point[0] > 0).draw(9)
    assert np.array_equal(pool.query_all(), pool.points[:, 0] > 0)


@pytest.mark.parametrize(
    "answer", [-1, 2, 0.5, np.nan, None, pd.NA, "yes", "1", "", [1], [1, [0]], np.ma.masked]
)
def test_an_answer_that_is_no_label_is_refused(answer):
    oracle = Oracle(TABLE, lambda point: answer)
    with pytest.raises(InputError, match="must answer 0 or 1"):
        oracle.draw(1).query(0)
    assert oracle.labels == 0


@pytest.mark.parametrize("kind", [bool, int, float, np.bool_, np.uint8, np.array])
def test_a_label_may_have_any_numeric_type(kind):
    pool = Oracle(Thresholds(), lambda x: kind(x > 0.5)).draw(9)
    assert np.array_equal(pool.query_all(), pool.points > 0.5)


def test_the_first_bad_answer_stops_the_asking():
    asked = []
    with pytest.raises(InputError, match="not None"):
        Oracle(Thresholds(), asked.append).draw(9).query_all()
    assert len(asked) == 1


def test_the_seed_fixes_the_draws_whatever_the_learner_does_with_its_coins():
    before = random.getstate(), np.random.get_state()[1].tolist()
    first, second, other = (Oracle.of_target(Thresholds(), 0, seed=seed) for seed in (3, 3, 4))
    second.coins.random(10)
    points = first.draw(5).points
    assert np.array_equal(points, second.draw(5).points)
    assert not np.array_equal(points, other.draw(5).points)
    assert before == (random.getstate(), np.random.get_state()[1].tolist())


def test_the_pool_runs_out():
    oracle = Oracle.of_target(TABLE, 0, max_draws=10)
    oracle.draw(10)
    with pytest.raises(PoolExhausted):
        oracle.draw(1)
    assert oracle.draws == 10


def test_bad_arguments_are_named():
    with pytest.raises(InputError, match="seed"):
        Oracle.of_target(TABLE, 0, seed=-1)
    with pytest.raises(InputError, match="of_target"):
        Oracle(TABLE, 0)
