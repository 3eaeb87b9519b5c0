"""A number far out of range is refused before any work that grows with it, in a short message."""

from decimal import Context
from fractions import Fraction as F

import pytest

from splitindex import (
    Circle,
    InputError,
    Intervals,
    LiftedCircle,
    Sphere,
    Thresholds,
    learn,
)
from splitindex.impl.base.exact import brief, exact
from splitindex.impl.base.logarithms import floor_ln
from splitindex.impl.learners.catalogue import learners_for
from tests.support.thresholds import BareThresholds


class Cuts(BareThresholds):
    """Its cover fails the test if it is asked for one that would fill the memory."""

    def cover(self, radius):
        assert radius > F(1, 10**7)
        return range(int(1 / radius))


SPACES = [Thresholds(), Intervals(), Circle(), LiftedCircle(), Sphere(2), Sphere(10_000), Cuts()]


@pytest.mark.parametrize("epsilon", ["1e-12", "1e-999", F(1, 10**9000)], ids=range(3))
@pytest.mark.parametrize(
    ("space", "learner"), [(space, name) for space in SPACES for name in learners_for(space)]
)
def test_a_tiny_epsilon_costs_no_label(space, learner, epsilon):
    with pytest.raises(InputError) as refusal:
        learn(space, learner, epsilon, oracle=lambda _: pytest.fail("a label was asked for"))
    assert len(str(refusal.value)) < 150


def test_a_grid_too_fine_is_not_counted(monkeypatch):
    monkeypatch.setattr(
        type(Sphere(3).offer_grid(1)), "whole_size", lambda _: pytest.fail("counted")
    )
    with pytest.raises(InputError, match="too large for memory"):
        learn(Sphere(10_000), "splitting", "1e-999", rho="1/2", tau="1/2")


@pytest.mark.parametrize("text", ["1e-1000", "1E+1_000", "1e-0001000", "1e-١٠٠٠", "1e" + "9" * 99])
def test_a_long_exponent(text):
    with pytest.raises(InputError, match="exponent beyond 999"):
        exact(text)


def test_a_number_too_long_to_print_is_still_named():
    with pytest.raises(InputError, match=r"not about 1\.0e9000"):
        Sphere(10**9000)
    with pytest.raises(InputError, match=r"not about -2\.0e9000"):
        learn(Thresholds(), "cal", -2 * 10**9000)
    numbers = [1234, F(1, 3), F(1, 3 * 10**30), 10**30 - 1]
    assert list(map(brief, numbers)) == ["1,234", "1/3", "about 3.3e-31", "about 1.0e30"]


@pytest.mark.parametrize("number", [3, 40, 7**3000], ids=range(3))
def test_long_logarithms_agree_with_decimal(number):
    assert floor_ln(number, F(1, 10**300)) == int(F(Context(prec=400).ln(number)) * 10**300)
