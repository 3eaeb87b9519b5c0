"""The index of a class itself. Each witness is valued again, on a class with exact cells."""

import signal
from fractions import Fraction
from itertools import count

import numpy as np
import pytest

from splitindex import (
    Circle,
    InputError,
    Intervals,
    Sphere,
    Thresholds,
    index_by_epsilon,
    splitting_index,
)
from splitindex.impl.base import clock
from splitindex.impl.estimate import index as search
from splitindex.impl.estimate.gathering import Ball
from splitindex.impl.estimate.witness import Judge
from tests.properties.kit.classes import Cube, Full, Near
from tests.support.witnesses import ExactRectangles, Sampled, assert_shown

EPSILON = Fraction(1, 32)
TAU, RADIUS = EPSILON / 8, 4 * EPSILON


@pytest.mark.parametrize(
    ("exact", "centre", "goal"),
    [
        (Thresholds(), "1/2", "0.51"),
        (Intervals(), "1/4,3/4", "0.26"),
        (Intervals(), "empty", 3 * EPSILON),
        (ExactRectangles(), "0.2,0.2,0.8,0.8", "0.18"),
    ],
)
def test_sampling_alone_finds_a_hard_edge_set(exact, centre, goal):
    ball = {"ball": exact.parse(centre), "radius": RADIUS}
    result = splitting_index(Sampled(exact), EPSILON, TAU, **ball, time_limit=None)
    assert result.upper <= Fraction(goal)
    assert (result.claim, result.risk) == ("lemma-1-sharp", Fraction(1, 10**6))
    assert_shown(result, exact)


@pytest.mark.parametrize("tau", [TAU, None])
def test_cells_close_the_bracket_of_thresholds(tau):
    result = splitting_index(Thresholds(), EPSILON, tau)
    assert (result.solved, result.upper, result.risk) == (True, Fraction(1, 2), 0)
    assert_shown(result, Thresholds())


@pytest.mark.parametrize(("space", "centre"), [(Intervals(), "1/4,3/4"), (Circle(), "0,1/2")])
def test_the_limit_needs_edges_that_do_not_overlap_at_all(space, centre, monkeypatch):
    monkeypatch.setattr(search, "MOST_CLIMBS", 1)
    result = splitting_index(space, EPSILON, ball=centre, radius=RADIUS, time_limit=None)
    assert result.upper == Fraction(1, 4)
    assert_shown(result, space)


def test_the_whole_class_shows_its_star():
    result = splitting_index(Intervals(), "1/3", time_limit=None)
    assert result.lower == Fraction(1, 3) < result.upper < Fraction(2, 5)
    assert_shown(result, Intervals())


def test_one_short_edge_shows_that_tau_is_too_large():
    result = splitting_index(Near(), "1/16", "1/4")
    assert (result.lower, result.upper, result.claim) == (0, 0, None)
    assert_shown(result, Full())


@pytest.mark.parametrize(
    ("space", "centre", "radius"), [(Thresholds(), 0.5, "1/16"), (Cube(), np.ones(6), "1/60")]
)
def test_a_ball_with_no_long_edge_found_is_starved(space, centre, radius):
    epsilon = "1/8" if isinstance(space, Thresholds) else "1/64"
    result = splitting_index(space, epsilon, ball=centre, radius=radius)
    assert (result.starved, result.upper, result.stopped) == (True, None, False)
    assert "starved" in repr(result)


def test_the_seed_decides_the_search():
    first, again, other = (splitting_index(Thresholds(), "1/8", seed=seed) for seed in (1, 1, 2))
    assert first.named_witness == again.named_witness != other.named_witness


def test_a_slow_class_keeps_the_time_limit(monkeypatch):
    """Each call of `label` takes a second, by a clock that the test moves."""
    calls = []

    class Slow(Near):
        def label(self, hypothesis, points):
            calls.append(len(points))
            return super().label(hypothesis, points)

    monkeypatch.setattr(clock, "monotonic", lambda: len(calls))
    result = splitting_index(Slow(), "1/256", time_limit=500)
    assert (result.stopped, result.starved) == (True, False)
    assert 500 <= len(calls) <= 516


def test_ctrl_c_gives_the_bracket_so_far(keyboard):
    draws = count()

    class Interrupted(Full):
        def draw_near(self, rng, centre, radius):
            if next(draws) == 500:
                signal.raise_signal(signal.SIGINT)
            return super().draw_near(rng, centre, radius)

    result = splitting_index(Interrupted(), EPSILON, TAU)
    assert (result.stopped, result.upper, next(draws)) == (True, Fraction(1, 2), 501)


def judged(space, members, pairs, tau):
    ball = Ball(space, [0.5], Fraction(1, 4), Fraction(1, 8))
    judge = Judge(ball, Fraction(tau), np.random.default_rng(0))
    return judge, judge.witness([[end] for end in members], pairs)


@pytest.mark.parametrize("space", [Full(), Near()])
def test_edges_that_are_just_short_or_just_outside_are_dropped(space):
    members = [0.5, 0.625, 0.7, 0.7501]
    _, witness = judged(space, members, [(0, 1), (0, 2), (0, 2), (0, 3), (3, 0)], "1/64")
    assert (witness.edges.pairs, witness.edges.weights) == ([([0.5], [0.7])], [2])
    assert judged(space, members, [(0, 1)], "1/64")[1] is None


@pytest.mark.parametrize("space", [Full(), Near()])
@pytest.mark.parametrize(("tau", "upper"), [("1/16", "1"), ("1/12", "1/2"), ("1/2", "0")])
def test_splitters_of_mass_exactly_tau_count(space, tau, upper):
    """The two edges overlap on a mass of 1/16, where a point removes both."""
    _, witness = judged(space, [0.3125, 0.5, 0.4375, 0.6875], [(0, 1), (2, 3)], tau)
    assert witness.upper == Fraction(upper)


def test_no_look_is_taken_once_the_risk_is_spent():
    judge, _ = judged(Near(), [0.5, 0.7], [(0, 1)], "1/64")
    assert judge.intervals_left == 10**6 - 4  # a length, two radii and a mass
    judge.intervals_left = 3
    assert judge.witness([[0.5], [0.7]], [(0, 1)]) is None


def test_the_plot_keeps_the_radius_and_tau_in_proportion():
    ladder = index_by_epsilon(Thresholds(), TAU, epsilon=EPSILON, ball=0.5, radius=RADIUS)
    asked = [result.question for result in ladder]
    assert [1 / one.epsilon for one in asked] == [8, 16, 32, 64, 128]
    assert {(one.tau / one.epsilon, one.ball[1] / one.epsilon) for one in asked} == {(TAU * 32, 4)}
    (axes,) = ladder.plot().axes
    assert axes.get_title() == "B(h, 4ε) in Thresholds, τ = ε/8"
    assert [set(line.get_ydata()) for line in axes.lines[:2]] == [{0.5}, {0.5}]


@pytest.mark.parametrize(
    ("space", "options", "message"),
    [
        (Near(), {"epsilon": "1e-6"}, "give Near a cells"),
        (Near(), {"tau": "1e-6"}, "give Near a cells"),
        (Full(), {"epsilon": "1e-12"}, "at least 1/1073741824"),
        (Full(), {"epsilon": 0}, "epsilon must lie"),
        (Full(), {"radius": "1/2"}, "both its centre"),
        (Full(), {"ball": "0.5", "radius": 1}, "give it a parse method"),
        (Full(), {"edges": "set"}, "only a table"),
        (Full(), {"seed": -1}, "the seed"),
        (Sphere(2000), {}, "1,024 coordinates"),
        ("thresholds", {}, "needs a HypothesisClass"),
    ],
)
def test_bad_input_is_explained(space, options, message):
    with pytest.raises(InputError, match=message):
        splitting_index(space, **{"epsilon": "1/8", **options})
