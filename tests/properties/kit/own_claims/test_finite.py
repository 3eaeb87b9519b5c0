"""On a finite class, a claim is searched wherever it has cases, and needs none elsewhere."""

from fractions import Fraction

import numpy as np
import pytest

from splitindex import Cells, HypothesisClass, Table
from splitindex.logic import epsilon, h, indicator, mass
from tests.properties.kit.own_claims.stating import BALL, claim, result_of


def steps(*masses):
    return Table(np.triu(np.ones((len(masses) + 1, len(masses)), dtype=int)), masses)


class Unlisted(HypothesisClass):
    """Thresholds on ten even points."""

    def draw_points(self, rng, count):
        return rng.integers(10, size=count)

    def draw_hypothesis(self, rng):
        return int(rng.integers(11))

    def label(self, hypothesis, points):
        return points >= hypothesis

    def cells(self, hypotheses):
        return Cells(np.arange(10), [Fraction(1, 10)] * 10)


class Listed(Unlisted):
    def all_hypotheses(self):
        return range(11)


@pytest.mark.parametrize("ball", [BALL, {}], ids=["balls", "whole"])
@pytest.mark.parametrize("space", [Listed(), steps(1), steps(1, 1, 1), steps(1, 10**5, 10**5)])
def test_a_true_claim_passes_though_small_balls_hold_one_member(space, ball):
    assert result_of(space, claim("1/2", epsilon, **ball)).status == "tested"


@pytest.mark.parametrize("window", [epsilon < Fraction(251, 10**4), epsilon > Fraction(99, 100)])
def test_both_ends_of_the_range_are_searched(window):
    """The range runs from 1/40, where a ball first holds two members, to 1."""
    false = claim("1/2", epsilon + indicator(window), **BALL)
    assert result_of(Listed, false).status == "refuted"


def test_one_short_edge_among_many_members_is_found():
    table = steps(*[10**6] * 300, 1, *[10**6] * 300)
    result = result_of(table, claim("1/2", epsilon + indicator(epsilon * 10**6 < 1), **BALL))
    assert [sorted(pair) for pair in result.counterexample.pairs] == [[300, 301]]


@pytest.mark.parametrize(("spokes", "status"), [(32, "tested"), (33, "refuted")])
def test_a_star_refutes_rho_just_when_it_is_large_enough(spokes, status):
    table = Table(np.eye(spokes + 1, spokes, dtype=int))
    assert result_of(table, claim("1/32", epsilon / 4, **BALL)).status == status


@pytest.mark.parametrize("where", [{"epsilons": ["1/4", "1/50"]}, {"given": epsilon * 50 < 1}])
def test_a_claim_with_no_case_is_not_tested(where):
    (failure,) = result_of(Listed, claim("1/2", epsilon, **BALL, **where)).failures
    assert "has no case" in failure.message


def test_draws_alone_cannot_show_that_the_range_has_ended():
    (failure,) = result_of(Unlisted, claim("1/2", epsilon, **BALL)).failures
    assert "all_hypotheses()" in failure.message


def test_a_list_that_lacks_a_member_is_refused():
    class Partial(Unlisted):
        def all_hypotheses(self):
            return range(0, 11, 2)

    (failure,) = result_of(Partial, claim("1/2", "1/5")).failures
    assert (failure.cause, "must list every hypothesis" in failure.message) == ("bad input", True)


@pytest.mark.parametrize("end", [mass(h) < Fraction(1, 500), mass(h) > Fraction(499, 500)])
def test_the_lightest_and_the_heaviest_centre_are_tried(end):
    false = claim("1/2", epsilon + indicator(end), **BALL, epsilons=["1/100"])
    assert result_of(steps(*[1] * 400), false).status == "refuted"
