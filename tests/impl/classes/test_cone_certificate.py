"""The check of a cone's certificate accepts what is true, and rejects each kind of forgery."""

from fractions import Fraction as F
from math import atan, pi, sqrt

import mpmath
import numpy as np
import pytest

from splitindex import Sphere
from splitindex.impl.classes.sphere.certificate import KAPPA, Certificate, is_valid, sine
from splitindex.impl.classes.sphere.relaxation import bound_angle

WIDTH = 1 / 64


def box(dimension, width=WIDTH):
    """The cone |w_i| ≤ width·w_0, its axis, and its exact radius, which is that of a corner."""
    axes = np.eye(dimension)
    rows = np.vstack([width * axes[0] + axes[1:], width * axes[0] - axes[1:]])
    return rows, axes[0], F(atan(width * sqrt(dimension - 1)) / pi)


def by_hand(dimension, epsilon):
    """The products of opposite walls sum to (d−1) width² w_0² − |w⊥|²."""
    side = dimension - 1
    weight = float(1 - sine(epsilon) ** 2) * (1 + 1e-9)
    return Certificate(list(range(2 * side)), weight * np.eye(2 * side, k=side), np.eye(dimension))


@pytest.mark.parametrize("dimension", [2, 3, 10])
def test_a_box_is_certified_just_above_its_radius_and_not_at_it(dimension):
    rows, centre, radius = box(dimension)
    for epsilon, verdict in (radius * F(1002, 1000), True), (radius, False):
        assert is_valid(by_hand(dimension, epsilon), rows, centre, epsilon) is verdict


@pytest.mark.parametrize("width", [WIDTH, 1e-7])
@pytest.mark.parametrize("dimension", [3, 12])
def test_the_search_finds_the_radius_of_a_turned_box(dimension, width):
    rows, centre, radius = box(dimension, width)
    turn = np.linalg.qr(np.random.default_rng(0).standard_normal((dimension, dimension)))[0]
    rows, centre, epsilon = rows @ turn, centre @ turn, radius * F(101, 100)
    angle, certificate = bound_angle(rows, list(range(len(rows))), centre, float(sine(epsilon)))
    assert angle / pi == pytest.approx(radius, rel=1e-3)
    assert is_valid(certificate, rows, centre, epsilon)
    assert not is_valid(certificate, rows, centre, radius)


def test_the_search_gives_nothing_for_a_cone_that_holds_a_line():
    rows, centre, _ = box(3)
    for support in [0, 2], [0, 1, 2]:
        assert bound_angle(rows, support, centre, 0.5).certificate is None


ROWS, CENTRE, RADIUS = box(3)
EPSILON = 2 * RADIUS
GOOD = by_hand(3, EPSILON)


def test_the_certificate_that_is_forged_below_is_valid():
    assert is_valid(GOOD, ROWS, CENTRE, EPSILON)


@pytest.mark.parametrize(
    "forged",
    [
        {"multipliers": GOOD.multipliers / 2},
        {"multipliers": GOOD.multipliers * 5},
        {"multipliers": GOOD.multipliers * np.nan},
        {"support": [0, 1, 2, 1]},
        {"basis": np.zeros((3, 3))},
        {"basis": np.full((3, 3), np.inf)},
        {"multipliers": np.zeros((4, 4)), "basis": np.eye(3)[:, :1]},
        {"multipliers": np.zeros((4, 4)), "basis": np.eye(3)[:, [0, 0, 0]]},
        {"multipliers": np.zeros((4, 4)), "basis": np.eye(3) / 1000 + CENTRE[:, None]},
    ],
)
def test_a_forged_certificate_is_rejected(forged):
    assert not is_valid(GOOD._replace(**forged), ROWS, CENTRE, EPSILON)


def test_negative_multipliers_are_rejected():
    """With them, any cone with three independent walls would pass."""
    negative = Certificate([0, 1, 2], -10 * np.eye(3), np.eye(3))
    assert not is_valid(negative, np.eye(3), np.ones(3), EPSILON)


@pytest.mark.parametrize("centre", [-CENTRE, 0 * CENTRE, np.array([1, 0.99, 0.99]) * WIDTH])
def test_another_centre_is_rejected(centre):
    assert not is_valid(GOOD, ROWS, centre, EPSILON)


def test_a_centre_within_rounding_of_a_wall_is_rejected():
    for slack, verdict in (1e-11, True), (1e-13, False), (0, False):
        assert is_valid(GOOD, np.vstack([ROWS, [slack, 1, 0]]), CENTRE, EPSILON) is verdict


def test_on_the_line_one_answer_is_needed_and_enough():
    empty = Certificate([], np.zeros((0, 0)), np.eye(1))
    assert is_valid(empty, np.ones((1, 1)), np.ones(1), EPSILON)
    assert not is_valid(empty, np.ones((0, 1)), np.ones(1), EPSILON)


@pytest.mark.parametrize("epsilon", [F(1, 10**7), F(1, 100), F(1, 4), F(1, 2), F(1)])
def test_the_sine_is_a_close_lower_bound(epsilon):
    with mpmath.workdps(50):
        share = min(epsilon / (1 + KAPPA), F(1, 2))
        true = F(str(mpmath.sinpi(mpmath.mpf(share.numerator) / share.denominator)))
    assert true * (1 - F(1, 10**6) - F(3, 2) * share**4) < sine(epsilon) < true


@pytest.mark.parametrize("size", [5e-324, 1.7e308])
def test_labels_neither_underflow_nor_overflow(size):
    space = Sphere(30)
    points = space.draw_points(np.random.default_rng(0), 1000)
    assert (space.label((size,) * 30, points) == (points.sum(axis=1) >= 0)).all()
