"""The search reaches both ends of a claim's range, and says so if it cannot."""

from fractions import Fraction

import pytest

from splitindex import Intervals, Thresholds
from splitindex.logic import epsilon, h, indicator, mass
from tests.properties.kit.classes import Discs, Near
from tests.properties.kit.own_claims import BALL, claim, result_of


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
