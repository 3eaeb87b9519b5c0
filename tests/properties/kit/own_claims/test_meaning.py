"""A user's words mean what the user said, whatever they are called and however they print."""

import copy
import pickle
from fractions import Fraction

import pytest

from splitindex import InputError, Intervals, Thresholds
from splitindex.logic import (
    BOOL,
    HYPOTHESIS,
    INT,
    POINT,
    REAL,
    define,
    distance,
    epsilon,
    forall,
    h,
    label,
    mass,
    probability,
    ratio,
    variable,
    x,
)
from tests.properties.kit.classes import Full, Near
from tests.properties.kit.own_claims.stating import BALL, claim, result_of

ONE_SCALE = {"epsilons": ["1/10"]}
region = variable("R", POINT, BOOL)


def causes(result):
    return [failure.cause for failure in result.failures]


@pytest.mark.parametrize("name", ["Mass", "d", "Ratio", "SplittingMass"])
def test_a_definition_with_one_of_our_names_is_still_the_users(name):
    outside = define(name, [h], 1 - mass(h))
    false = claim("1/8", epsilon / 8, **BALL, given=outside(h) > 4 * epsilon, epsilons=["1/40"])
    result = result_of(Intervals, false)
    assert result.status == "refuted"
    assert result.counterexample.centre.high - result.counterexample.centre.low < Fraction(1, 10)


@pytest.mark.parametrize(("name", "sort"), [("n", INT), ("d", REAL), ("h", REAL), ("ε", INT)])
@pytest.mark.parametrize(("value", "status"), [(2, "tested"), (1, "refuted")])
def test_a_variable_with_one_of_our_names_is_still_the_users(name, sort, value, status):
    own = claim(ratio(1, variable(name, sort)), epsilon, meaning={name: value}, **ONE_SCALE)
    assert result_of(Thresholds, own).status == status


def test_a_meaning_that_would_be_ambiguous_or_ignored_is_refused():
    with pytest.raises(InputError, match="two variables called c"):
        claim(variable("c", REAL), variable("c", INT), meaning={"c": 1})
    with pytest.raises(InputError, match="Mass is a definition"):
        claim("1/2", epsilon, given=mass(h) > 0, meaning={"Mass": len})


def test_a_named_hypothesis_is_itself_and_no_position():
    far = distance(h, variable("top", HYPOTHESIS)) > Fraction(1, 2)
    result = result_of(Thresholds, claim("2/3", epsilon, given=far, meaning={"top": 1}))
    assert result.status == "refuted"
    assert result.counterexample.centre < Fraction(1, 2)


class Mute(Near):
    def describe(self, hypothesis):
        return "a threshold"


def test_hypotheses_that_print_alike_are_different_cases():
    assert result_of(Mute, claim("1/2", epsilon / 2, **ONE_SCALE)).status == "tested"


@pytest.mark.parametrize("space", [Near, Full])
@pytest.mark.parametrize(
    ("end", "rho", "status"), [(0.2, "1/2", "tested"), (0.2, "2/3", "refuted"), (0.3, 1, "failed")]
)
def test_the_chance_of_a_users_event_is_evaluated(space, end, rho, status):
    small = probability(x, region(x)) <= Fraction(1, 4)
    meaning = {"R": lambda point: point < end}
    result = result_of(space, claim(rho, epsilon / 2, given=small, meaning=meaning, **ONE_SCALE))
    assert (result.status, result.basis) == (status, "statistical")
    assert "counterexample" not in causes(result)


def test_an_event_may_speak_of_the_centre():
    left = probability(x, region(x) & label(h, x)) > Fraction(1, 4)
    meaning = {"R": lambda point: point < 0.5}
    result = result_of(Full, claim("2/3", epsilon, given=left, meaning=meaning, **ONE_SCALE))
    assert result.counterexample.centre[0] < 0.25


def test_an_event_of_labels_alone_is_exact_on_cells():
    light = probability(x, ~label(h, x)) > Fraction(9, 10)
    result = result_of(Full, claim("2/3", epsilon, given=light, **ONE_SCALE))
    assert (result.basis, result.counterexample.centre[0] > 0.9) == ("exact", True)


@pytest.mark.parametrize(
    ("unreadable", "reason"),
    [
        (claim("1/2", epsilon, given=forall(x, label(h, x))), "no sample can settle"),
        (claim("1/2", ratio(epsilon, epsilon - 1)), "has no value at ε"),
    ],
)
def test_what_cannot_be_evaluated_is_no_counterexample(unreadable, reason):
    result = result_of(Full, unreadable)
    assert (result.status, causes(result)) == ("failed", ["bad input"])
    assert reason in result.failures[0].message


def test_a_claim_can_be_copied():
    original = claim("1/2", epsilon, **BALL)
    assert copy.deepcopy(original) == pickle.loads(pickle.dumps(original)) == original
