"""Classes of unknown shape: on a sampled version space, and on a fine cover."""

from fractions import Fraction as F
from itertools import groupby
from math import ceil, log
from statistics import mean

import numpy as np
import pytest

from examples.conjunctions import Conjunctions
from examples.unions import Unions
from splitindex import HypothesisClass, InputError, Oracle, learn, splitting
from splitindex.impl.learners.own_class import sampled
from splitindex.impl.sampling import population
from splitindex.impl.sampling.population import Population
from tests.support.thresholds import BareThresholds, OwnThresholds

every_learner = pytest.mark.parametrize("learner", ["splitting", "gbs", "cal", "passive"])


class BareUnions(Unions):
    draw_near = HypothesisClass.draw_near


def attempts(run):
    """The steps of each confirmation."""
    groups = groupby(run.trace, key=lambda step: step.stage)
    return [list(steps) for stage, steps in groups if stage == "confirmation"]


@pytest.fixture
def short_search(monkeypatch):
    monkeypatch.setattr(population, "DESCENT", 100)


@every_learner
def test_three_methods_are_enough(learner):
    run = learn(BareThresholds(), learner, "1/50", seed=1)
    assert run == learn(BareThresholds(), learner, "1/50", seed=1)
    assert (run.outcome, run.error, run.labels) == ("finished", None, len(run.trace))
    low, high = run.error_bounds
    assert low <= abs(run.hypothesis - run.target) <= high <= F(1, 50)
    assert run.hypothesis != run.target
    unchecked = learn(BareThresholds(), learner, "1/50", seed=1, confirm=False)
    assert (unchecked.outcome, unchecked.confirming) == ("unconfirmed", 0)
    assert unchecked.trace == run.trace[: unchecked.labels]


@pytest.mark.parametrize(("learner", "most"), [("splitting", 10), ("gbs", 10), ("cal", 15)])
def test_thresholds_cost_about_what_ours_do(learner, most):
    runs = [learn(BareThresholds(), learner, "1/100", seed=n, confirm=False) for n in range(4)]
    assert mean(run.labels for run in runs) <= most


@every_learner
def test_a_short_cover_needs_no_confirmation(learner):
    run = learn(OwnThresholds(), learner, "1/20", target=F(1, 3))
    assert (run.outcome, run.confirming, run.draws) == ("finished", 0, 318)  # ⌈20 ln(8·10⁶)⌉
    pool = Oracle.of_target(OwnThresholds(), F(1, 3)).draw(318)
    assert np.array_equal(OwnThresholds().label(run.hypothesis, pool.points), pool.query_all())
    assert run.labels == 318 if learner == "passive" else run.labels <= 20


def test_a_cover_too_long_is_not_used():
    run = learn(OwnThresholds(), "cal", "1/200")
    assert (run.outcome, run.confirming >= 738) == ("finished", True)  # ⌈200 ln 40⌉


@pytest.mark.parametrize("learner", ["cal", "passive"])
def test_a_finite_class_is_its_own_version_space(learner):
    run = learn(Conjunctions(), learner, "1/200", target=[1, 4])
    assert (run.outcome, run.confirming, run.hypothesis) == ("finished", 0, [1, 4])


def test_the_labels_grow_as_epsilon_falls():
    """They would not, if the target were one of finitely many."""
    labels = [
        learn(BareThresholds(), "splitting", F(1, 2**k), confirm=False).labels for k in (4, 12)
    ]
    assert labels[1] >= labels[0] + 6


@pytest.mark.parametrize("space", [Unions(), BareUnions()], ids=["draw_near", "bare"])
def test_it_learns_from_a_failed_confirmation(space, monkeypatch):
    """With no hunt for rivals, only a confirmation can come upon the narrow interval."""
    monkeypatch.setattr(Population, "add_rivals", lambda *_: False)
    runs = [learn(space, "splitting", "1/100", target="0.1,0.12,0.5,0.9", seed=n) for n in (0, 1)]
    assert max(len(attempts(run)) for run in runs) > 1
    for run in runs:
        assert (run.outcome, run.error <= F(1, 100)) == ("finished", True)
        *failed, passed = attempts(run)
        assert len(passed) == ceil(100 * log(20 * (len(failed) + 1) * (len(failed) + 2)))
        points = np.array([step.point for step in run.trace])
        assert space.label(run.hypothesis, points).tolist() == [step.answer for step in run.trace]


def test_a_rival_is_found_where_no_member_is():
    space, points = Unions(), np.array([0.499, 0.501, 0.899, 0.901, *np.linspace(0.2, 1, 200)])
    members = Population(space, np.random.default_rng(0), F(1, 800))
    members.keep(points, space.label([0, 0, 0.5, 0.9], points))
    assert members.add_rivals([0, 0, 0.5, 0.9], F(1, 10))
    assert not members.add_rivals([0, 0, 0.5, 0.9], F(1, 2))
    assert (space.predict(members.members, points) == space.label([0.5, 0.9], points)).all()


def test_a_search_finds_a_narrow_part_far_from_every_member():
    space, rng = Unions(), np.random.default_rng(0)
    points = np.array([0.5999, 0.6001, 0.8999, 0.9001, *np.linspace(0, 1, 90)])
    members = Population(space, rng, F(1, 800))
    members.keep(points, space.label([0.5, 0.5, 0.6, 0.9], points))
    points = np.append(points, 0.23)
    answers = space.label([0.229, 0.231, 0.6, 0.9], points)
    members.keep(points, answers)
    assert len(members.members) == population.SIZE
    assert (space.predict(members.members, points) == answers).all()


@every_learner
def test_labels_that_fit_no_member_end_unconfirmed(learner, short_search):
    run = learn(BareThresholds(), learner, "1/10", oracle=lambda x: int(10 * x) % 2)
    assert (run.outcome, run.error, run.error_bounds) == ("unconfirmed", None, None)


def test_a_function_that_is_nearly_a_member_is_confirmed(short_search):
    answers = iter([True] * 3)  # wrong at first, so that no member fits
    run = learn(
        BareThresholds(), "passive", "1/20", oracle=lambda x: next(answers, False) or x >= 0.95
    )
    assert run.outcome == "finished"
    assert abs(run.hypothesis - 0.95) <= 0.05


class Everything(HypothesisClass):
    """Any labels of 1,000 points, so that there is always more to learn."""

    def draw_points(self, rng, count):
        return rng.integers(1000, size=count)

    def draw_hypothesis(self, rng):
        return rng.random(1000) < 0.5

    def label(self, hypothesis, points):
        return hypothesis[points]


def test_a_run_that_cannot_learn_ends(monkeypatch):
    monkeypatch.setattr(sampled, "MOST_ROUNDS", 5)
    run = learn(Everything(), "splitting", "1/10")
    assert (run.outcome, run.labels - run.confirming) == ("unconfirmed", 5)


@pytest.mark.parametrize("most", [10, 1000])
def test_a_run_that_is_out_of_points_says_so(most):
    run = splitting(Oracle.of_target(BareThresholds(), 0.3, max_draws=most), "1/100")
    assert (run.outcome, run.draws <= most) == ("exhausted", True)


class Rare(BareThresholds):
    """No draw and no move comes near a threshold over 1/2."""

    def draw_hypothesis(self, rng):
        return rng.random() / 2


class RareButFound(Rare):
    def draw_consistent(self, rng, points, labels):
        return rng.uniform(points[~labels].max(initial=0), points[labels].min(initial=1))


class RareButSolved(Rare):
    def draw_consistent(self, rng, points, labels):
        return points[labels].min(initial=1)


def test_a_class_may_find_its_own_consistent_members(short_search):
    assert learn(Rare(), "splitting", "1/20", target=0.8).outcome == "unconfirmed"
    for space in RareButFound(), RareButSolved():
        run = learn(space, "splitting", "1/20", target=0.8)
        assert (run.outcome, abs(run.hypothesis - 0.8) <= 0.05) == ("finished", True)


def test_a_member_that_does_not_fit_is_refused():
    class Wrong(BareThresholds):
        def draw_consistent(self, rng, points, labels):
            return 2

    with pytest.raises(InputError, match=r"but 2 does not give 0\.\d+ the label 1"):
        learn(Wrong(), "cal", "1/20", target=0.3)


def test_points_may_be_objects_that_cannot_be_hashed():
    class Records(BareThresholds):
        def draw_points(self, rng, count):
            return np.array([{"x": x} for x in rng.random(count)])

        def label(self, hypothesis, points):
            return np.array([point["x"] for point in points]) >= float(hypothesis)

    assert learn(Records(), "cal", "1/4").outcome == "finished"
