"""Sound classes pass the list of checks, and each broken one is told which rule it breaks."""

from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

import splitindex
from splitindex import CheckFailed, InputError, Table, check_class, parametrize_with_checks
from splitindex.properties.kit import general
from splitindex.theory import ledger
from tests.properties.kit.classes import BROKEN, Bare, Crashing, Full, Signs

OURS = [
    splitindex.Thresholds,
    splitindex.Intervals,
    splitindex.Circle,
    splitindex.LiftedCircle,
    splitindex.Sphere(3),
    Table([[0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, 0]], [1, 2, 997]),
]


@parametrize_with_checks(OURS)
def test_our_classes_pass(space, check):
    assert check(space).cases


@pytest.mark.parametrize("broken", BROKEN, ids=lambda broken: broken.__name__)
def test_a_broken_class_is_told_its_fault(broken):
    check, words = BROKEN[broken]
    with pytest.raises(CheckFailed) as caught:
        check_class(broken, only=check)
    assert caught.value.report[check].status == "failed"
    for word in words:
        assert word in str(caught.value)


def test_the_class_that_they_vary_is_sound():
    checks = {check for check, _ in BROKEN.values()}
    assert set(check_class(Full, only=checks).not_checked) == {"parse"}


def test_the_decorator_fails_a_broken_class():
    cases = {case.id: case.values for case in parametrize_with_checks([Signs]).args[1]}
    space, check = cases["Signs-labels"]
    with pytest.raises(AssertionError, match="False or True"):
        check(space)


def test_nothing_else_runs_until_the_first_rules_hold():
    report = check_class(Crashing, raises=False)
    assert not report
    assert [result.id for result in report.results] == ["points", "labels", "determinism"]
    assert report.not_checked["lemma-1"] == "labels must pass first"


def test_each_result_says_what_it_rests_on():
    asked = ["labels", "independence", "lemma-1", "cover"]
    bare, full = check_class(Bare, only=asked), check_class(Full, only=asked)
    assert [result.basis for result in bare.results] == ["exact", "statistical", "discretisation"]
    assert "not checked: cover" in str(bare)
    assert [result.basis for result in full.results] == ["exact", "statistical", "exact", "exact"]


def test_a_check_with_nothing_to_check_does_not_pass():
    with pytest.raises(InputError, match="no cover method"):
        check_class(Bare, only="cover")


def test_a_float_distance_may_be_off_by_rounding():
    class Floating(Bare):
        def distance(self, first, second):
            return abs(first[0] / 3 - second[0] / 3) * 3

    assert check_class(Floating, only=["distance", "pseudometric"]).ok


@pytest.mark.parametrize(
    ("claim_id", "variant"),
    [
        ("pseudometric", "99/100 of the detour"),
        ("footnote-2-repaired", "τ < l"),
        ("lemma-1", "τ = 2αε"),
        ("teaching", "XTD < Star"),
    ],
)
def test_the_ledgers_false_variants_fail_on_a_class_too(claim_id, variant, monkeypatch):
    false = replace(ledger.LEDGER[claim_id].false_variants[variant], summary="false")
    monkeypatch.setitem(ledger.LEDGER, claim_id, false)
    (failure,) = check_class(Full, only=claim_id, raises=False)[claim_id].failures
    assert failure.cause == "counterexample"


def test_points_and_hypotheses_may_be_any_objects():
    class Spot:
        def __init__(self, x):
            self.x = x

    class Objects(Bare):
        def draw_points(self, rng, count):
            return np.array([Spot(x) for x in rng.random(count)])

        def draw_hypothesis(self, rng):
            cut = rng.random()
            return lambda spot: int(spot.x >= cut)

        def label(self, hypothesis, points):
            return [hypothesis(spot) for spot in points]

    assert check_class(Objects, only=["labels", "determinism", "lemma-1"]).ok
    assert splitindex.discretise(Objects(), 2).names[0].startswith("function({'cut': 0.")


def test_the_general_claims_are_in_the_ledgers_order():
    assert list(general.SOURCES) == [name for name in ledger.LEDGER if name in general.SOURCES]


def test_distances_default_to_confidence_bounds():
    low, high = splitindex.distance_bounds(Bare(), [0.25], [0.75])
    assert 0.48 < low < 0.5 < high < 0.52
    assert splitindex.distance_bounds(Full(), [0.25], [0.75]) == (Fraction(1, 2),) * 2


def test_a_bare_class_is_told_to_discretise():
    with pytest.raises(InputError, match=r"discretise\(space\)"):
        splitindex.learn(Bare(), "splitting", "1/10")
    with pytest.raises(NotImplementedError, match=r"discretise\(space\)"):
        splitindex.Edges(Bare(), [([0.1], [0.9])]).longer_than("1/2")


@pytest.mark.parametrize("space", [Bare(), Full()])
def test_a_discretisation_has_the_labels_of_its_class(space):
    table = splitindex.discretise(space, 10, 12, include=[[0.25], [0.25], [0.75]])
    assert table.members[:2] == [[0.25], [0.75]]
    assert (table.labels == space.predict(table.members, table.points)).all()
    assert table.labels.shape[1] <= 12
    assert (table.distance(0, 1) == Fraction(1, 2)) == table.exact == isinstance(space, Full)
    assert abs(table.distance(0, 1) - 0.5) < 0.1
