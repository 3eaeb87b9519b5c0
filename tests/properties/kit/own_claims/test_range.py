"""The search reaches both ends of a claim's range, and says so if it cannot."""

from fractions import Fraction
from math import exp

import pytest

from splitindex import Intervals, Thresholds
from splitindex.logic import epsilon, h, indicator, log, mass, ratio
from tests.properties.kit.classes import Cube, Discs, Full, Near
from tests.properties.kit.own_claims.stating import BALL, claim, result_of


def refuted_at(space, false):
    result = result_of(space, false)
    assert result.status == "refuted", result.failures
    return result.counterexample.epsilon


def test_a_constant_rho_is_searched_well_below_itself():
    assert refuted_at(Discs, claim("1/32", epsilon / 4, **BALL)) < Fraction(1, 32)
    assert refuted_at(Intervals, claim("1/100", epsilon / 8, **BALL)) < Fraction(1, 100)


def test_a_tau_that_does_not_fall_is_searched_below_itself():
    assert refuted_at(Thresholds, claim("1/2", "1/1000000")) < Fraction(1, 10**6)


@pytest.mark.parametrize("space", [Thresholds, Near])
@pytest.mark.parametrize(
    ("given", "window"),
    [
        ((), epsilon > Fraction(9, 10)),
        (epsilon < Fraction(1, 10), epsilon > Fraction(19, 200)),
        (epsilon > Fraction(1, 300), epsilon < Fraction(1, 280)),
        ((), epsilon < Fraction(1, 500)),
    ],
    ids=["the top", "a premise's top", "a premise's bottom", "far down"],
)
def test_a_claim_that_is_false_only_at_an_end_is_refuted(space, given, window):
    assert refuted_at(space, claim("1/2", epsilon / 2 + indicator(window), given=given))


def test_the_top_may_depend_on_the_centre():
    false = claim("1/2", indicator(epsilon > Fraction(1, 5)), given=mass(h) > 4 * epsilon)
    assert Fraction(1, 5) < refuted_at(Thresholds, false) < Fraction(1, 4)


@pytest.mark.parametrize(
    ("space", "unsearchable", "reason"),
    [
        (Near, claim("1/1000", epsilon / 2), "down to ε = 1/8192"),
        (Near, claim("1/2", epsilon / 2, given=epsilon * 10**6 < 1), "give the class cells"),
        (Thresholds, claim("1/2", epsilon / 2, given=epsilon * 10**12 < 1), "the search reaches"),
        (Intervals, claim("1/300", epsilon / 8, **BALL, epsilons=["1/3000"]), "over 128 spokes"),
    ],
)
def test_what_cannot_be_searched_is_not_tested(space, unsearchable, reason):
    result = result_of(space, unsearchable)
    assert result.status == "failed"
    assert [reason in failure.message for failure in result.failures] == [True]


def test_cells_let_a_true_claim_be_searched_far_down():
    result = result_of(Thresholds, claim("1/1000", epsilon))
    assert result.status == "tested"
    low, high = map(float, result.notes[0].removeprefix("searched at ε from ").split(" to "))
    assert (low < 1e-6, high > 0.9) == (True, True)


def test_a_tau_that_outgrows_epsilon_slowly_is_followed():
    slow = epsilon * log(ratio(1, epsilon)) / 18
    assert refuted_at(Thresholds, claim("1/2", slow, **BALL)) < exp(-18)
    assert result_of(Near, claim("1/2", slow, **BALL)).status == "failed"


def test_what_can_be_searched_is_searched_before_the_claim_fails():
    assert refuted_at(Near, claim("2/3", "1/10000")) > Fraction(1, 1024)


def test_long_edges_do_not_stand_in_for_the_short_ones_that_no_draw_gave():
    (failure,) = result_of(Cube, claim("1/8", "1/100", epsilons=["1/400"])).failures
    assert "edges shorter than 0.01" in failure.message


@pytest.mark.parametrize(("rho", "status"), [("1/2", "tested"), ("2/3", "refuted")])
@pytest.mark.parametrize(("low", "high"), [("0.26", "0.3"), ("0.255", "0.26")])
def test_a_narrow_range_is_found(low, high, rho, status):
    window = [epsilon > Fraction(low), epsilon < Fraction(high)]
    assert result_of(Thresholds, claim(rho, epsilon, given=window)).status == status


@pytest.mark.parametrize(("share", "status"), [(1, "tested"), (Fraction(21, 20), "refuted")])
def test_a_range_just_under_the_longest_edge_is_searched(share, status):
    coarse = claim("1/2", share * epsilon, given=epsilon > Fraction(7, 10))
    assert result_of(Full, coarse).status == status


@pytest.mark.parametrize(
    ("space", "given"),
    [
        (Intervals, mass(h) > epsilon / 2),
        (Intervals, mass(h) > 3 * epsilon),
        (Intervals, mass(h) > Fraction(1, 100)),
        (Discs, mass(h) > epsilon),
    ],
)
def test_a_star_is_found_whose_hub_the_premises_bar_as_centre(space, given):
    assert refuted_at(space, claim("1/10", epsilon / 8, given=given, **BALL))
