"""Sound classes pass the list of checks, and each broken one is told which rule it breaks."""

import numpy as np
import pytest

import splitindex
from splitindex import CheckFailed, InputError, Table, check_class, parametrize_with_checks
from splitindex.properties.kit.checks import checks_for
from tests.properties.kit.classes import BROKEN, Bare, Crashing, Full, Signs

OURS = [
    splitindex.Thresholds(),
    splitindex.Intervals(),
    splitindex.Circle(),
    splitindex.LiftedCircle(),
    splitindex.Sphere(3),
    Table([[0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, 0]], [1, 2, 997]),
]


@pytest.mark.parametrize("space", OURS, ids=lambda space: type(space).__name__)
def test_our_classes_keep_the_contract(space):
    assert all(result.cases for result in check_class(space).results)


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
    assert report.not_checked["variety"] == "labels must pass first"


def test_each_result_says_what_it_rests_on():
    asked = ["labels", "independence", "pseudometric", "cover"]
    bare, full = check_class(Bare, only=asked), check_class(Full, only=asked)
    assert [result.basis for result in bare.results] == ["exact", "statistical"]
    assert "not checked: cover" in str(bare)
    assert [result.basis for result in full.results] == ["exact", "statistical", "exact", "exact"]


def test_a_check_with_nothing_to_check_does_not_pass():
    with pytest.raises(InputError, match="no cover method"):
        check_class(Bare, only="cover")


def test_each_check_is_failed_by_some_broken_class():
    assert {check.id for check in checks_for(Full())} <= {check for check, _ in BROKEN.values()}


def test_a_claim_of_the_paper_is_no_pass_for_a_class():
    report = check_class(Bare, only=["labels", "lemma-1"])
    assert "lemma-1" not in report
    assert "no class's code can fail it" in report.not_checked["lemma-1"]


def test_a_float_distance_may_be_off_by_rounding():
    class Floating(Bare):
        def distance(self, first, second):
            return abs(first[0] / 3 - second[0] / 3) * 3

    assert check_class(Floating, only=["distance", "pseudometric"]).ok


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

    assert check_class(Objects, only=["labels", "determinism", "variety"]).ok
    assert splitindex.discretise(Objects(), 2).names[0].startswith("function({'cut': 0.")


def test_a_bare_class_is_told_to_discretise():
    with pytest.raises(NotImplementedError, match=r"discretise\(space\)"):
        splitindex.Edges(Bare(), [([0.1], [0.9])]).longer_than("1/2")
