"""Figure 3 on the sphere's cone: its labels, its queries, and each way in which a run can end."""

from fractions import Fraction as F
from math import log2

import numpy as np
import pytest

from splitindex import InputError, Oracle, Outcome, Sphere, gbs, learn, splitting
from splitindex.impl.classes.sphere import cone
from splitindex.impl.learners.figure_3.convex_run import ChordEdges
from splitindex.impl.learners.figure_3.loop import cut_edges
from tests.impl.classes.spaces import surely_within

EPSILON = F(1, 100)


@pytest.mark.parametrize("learner", ["splitting", "gbs"])
@pytest.mark.parametrize("dimension", [1, 2, 3, 4, 7, 12, 24])
def test_it_reaches_epsilon_in_about_d_lg_1_over_epsilon_labels(learner, dimension):
    space = Sphere(dimension)
    run = learn(space, learner, EPSILON, seed=dimension)
    assert run.outcome is Outcome.FINISHED
    assert surely_within(space, run.hypothesis, run.target, EPSILON)
    assert run.labels == len(run.trace) <= 1.2 * dimension * log2(1 / EPSILON)


def test_each_query_best_splits_long_edges_between_members():
    space, pools = Sphere(5), []
    oracle = Oracle.of_target(space, (1, 2, 3, 4, 5), log=pools)
    source = ChordEdges(space.offer_convex(EPSILON), oracle.coins)
    source.length, chords = F(1, 50), source.chords
    for _ in cut_edges(oracle, source, 30, np.inf):
        ends = [tuple(end) for end in chords.ends]
        first, second = space.predict(ends, pools[-1].points)[chords.pairs]
        left = np.maximum((first & second).sum(axis=0), (~first & ~second).sum(axis=0))
        assert left[pools[-1].queried] == left.min() < len(first)
        assert all(space.distance(ends[i], ends[j]) > F(1, 50) for i, j in chords.pairs.T[::50])
        chords, (points, answers) = source.chords, oracle.answers()
        assert (space.predict(list(chords.ends), points) == answers).all()
    assert oracle.labels > 10


def test_only_the_exact_check_ends_a_run(monkeypatch):
    monkeypatch.setattr(cone, "is_valid", lambda *_: False)
    assert learn(Sphere(3), "splitting", "1/10", max_draws=10**4).outcome is Outcome.EXHAUSTED


def test_one_seed_gives_one_run():
    first, again, other = (learn(Sphere(4), "splitting", "1/10", seed=seed) for seed in (1, 1, 2))
    assert first == again != other


def test_a_small_pool_is_made_to_last_and_a_smaller_one_is_reported():
    space = Sphere(10)
    assert learn(space, "splitting", EPSILON, max_draws=10**4).outcome is Outcome.FINISHED
    run = learn(space, "splitting", EPSILON, max_draws=400)
    assert (run.outcome, len(run.trace)) == (Outcome.EXHAUSTED, run.labels)
    assert run.draws <= 400
    points = np.array([step.point for step in run.trace])
    assert space.label(run.hypothesis, points).tolist() == [step.answer for step in run.trace]


@pytest.mark.parametrize("run", [splitting, gbs])
def test_it_carries_on_from_earlier_answers(run):
    space, target = Sphere(6), (1, -2, 3, 0, 0, 1)
    oracle = Oracle.of_target(space, target)
    oracle.draw(1000).query_all()
    assert run(oracle, "1/10").trace == ()
    for epsilon in F(1, 1000), F(1, 4000):
        finer = run(oracle, epsilon)
        assert 0 < len(finer.trace) < 30
        assert surely_within(space, finer.hypothesis, target, epsilon)


@pytest.mark.parametrize("dimension", [1, 3, 10])
def test_earlier_answers_that_no_separator_gives_are_reported(dimension):
    oracle = Oracle(Sphere(dimension), lambda _: 1)
    oracle.draw(100).query_all()
    assert splitting(oracle, "1/10").outcome is Outcome.INCONSISTENT


@pytest.mark.parametrize(
    ("function", "confirm", "outcome"),
    [
        (lambda x: x[0] >= x[1], False, Outcome.UNCONFIRMED),
        (lambda x: x[0] >= x[1], True, Outcome.FINISHED),
        (lambda x: x[0] * x[1] >= 0, True, Outcome.UNCONFIRMED),
        (lambda _: 0, True, Outcome.UNCONFIRMED),
    ],
)
def test_a_function_finishes_only_if_confirmed(function, confirm, outcome):
    run = learn(Sphere(10), "splitting", "1/20", oracle=function, confirm=confirm)
    assert run.outcome is outcome


@pytest.mark.parametrize(
    ("dimension", "epsilon", "message"),
    [(201, "1/10", "up to dimension 200"), (100, "9e-6", "in dimension 100 the least is 1e-05")],
)
def test_past_a_limit_no_label_is_asked_for(dimension, epsilon, message):
    with pytest.raises(InputError, match=message):
        learn(Sphere(dimension), "splitting", epsilon, oracle=lambda _: pytest.fail("asked"))
