"""Each version space against a linear program, on the separators that its class stands for."""

from fractions import Fraction

import numpy as np
import pytest
from scipy.optimize import linprog

from splitindex import Arc, Circle, Interval, Intervals, LiftedCircle, Sphere, Table, Thresholds
from splitindex.impl.classes.lifted.plane import DOWN, UP, Plane
from splitindex.impl.core.listed_version_space import versions_of
from splitindex.impl.core.version_space import vc_sample_size

TENTH = Fraction(1, 10)


def ring(angles, *height):
    return np.column_stack([np.cos(2 * np.pi * angles), np.sin(2 * np.pi * angles), *height])


def separable(rows, answers, bounds):
    signed = np.where(answers[:, None], rows, -rows)
    found = linprog(np.zeros(rows.shape[1]), -signed, -np.ones(len(rows)), bounds=bounds)
    return found.status == 0


FREE = (None, None)
LINEAR = {
    "thresholds": (Thresholds(), lambda x: np.c_[x, x**0], [(0, None), FREE], []),
    "intervals": (
        Intervals(),
        lambda x: np.c_[x**2, x, x**0],
        [(None, 0), FREE, FREE],
        [Interval(1, 0)],
    ),
    "circle": (Circle(), lambda x: ring(x, x**0), FREE, [Arc(0, 0), Arc(0, 1), Arc("0.1", "0.9")]),
    "lifted": (
        LiftedCircle("1/4"),
        lambda x: ring(*x.T),
        FREE,
        [UP, DOWN, Plane(0, 0), Plane("0.3", 1), Plane("0.98", "0.1")],
    ),
    "plane": (Sphere(2), ring, FREE, []),
    "sphere": (Sphere(3), lambda x: x, FREE, []),
}


@pytest.mark.parametrize("name", LINEAR)
def test_a_point_is_uncertain_just_when_both_labels_are_possible(name):
    space, embed, bounds, special = LINEAR[name]
    rng, verdicts = np.random.default_rng(0), set()
    for target in [*special, *(space.draw_hypothesis(rng) for _ in range(4))]:
        versions = versions_of(space)
        points = space.draw_points(rng, 24)
        answers = space.label(target, points)
        for count, point in enumerate(points.tolist()):
            seen, other = points[: count + 1], np.append(answers[:count], ~answers[count])
            vertical = name == "lifted" and any(
                np.array_equal(space.label(plane, seen), other) for plane in (UP, DOWN)
            )
            uncertain = vertical or separable(embed(seen), other, bounds)
            assert list(versions.uncertain(seen[-1:])) == [0] * uncertain
            verdicts.add(uncertain)
            versions.add(point, bool(answers[count]))
            assert np.array_equal(space.label(versions.member(), seen), answers[: count + 1])
    assert verdicts == {True, False}


@pytest.mark.parametrize("answer", [False, True])
def test_an_angle_that_was_answered_is_certain_while_one_label_prevails(answer):
    versions = versions_of(Circle())
    for angle in 0.5, 0.25:
        versions.add(angle, answer)
    assert list(versions.uncertain(np.array([0, 0.25, 0.375, 0.5, 0.75]))) == [0, 2, 4]


@pytest.mark.parametrize("name", LINEAR)
def test_a_point_that_was_answered_is_certain(name):
    """Angles are rounded as they are turned, and a sphere's first points span no cone."""
    space, rng = LINEAR[name][0], np.random.default_rng(0)
    for _ in range(40):
        versions, points = versions_of(space), space.draw_points(rng, 8)
        answers = space.label(space.draw_hypothesis(rng), points).tolist()
        for count, point in enumerate(points.tolist()):
            versions.add(point, answers[count])
            assert not list(versions.uncertain(points[: count + 1]))


def test_points_on_one_great_circle_settle_only_what_lies_between_them():
    versions = versions_of(Sphere(3))
    for point in [1.0, 0, 0], [0.8, 0.6, 0], [0.6, 0.8, 0]:
        versions.add(point, True)
    points = np.array([[0.96, 0.28, 0], [-0.96, -0.28, 0], [0, 1, 0], [0, 0, 1]])
    assert list(versions.uncertain(points)) == [2, 3]


def test_a_table_keeps_the_rows_that_agree():
    versions = versions_of(Table([[0, 0, 0], [0, 1, 0], [1, 1, 0], [1, 1, 1]]))
    found = versions.uncertain(np.array([1, 1, 0, 2]))
    assert next(found) == 0
    versions.add(1, False)
    assert (list(found), versions.size, versions.member()) == ([], 1, 0)


@pytest.mark.parametrize("dimension", [1, 3, 50])
@pytest.mark.parametrize("epsilon", [Fraction(9, 10), TENTH, Fraction(1, 1000)])
def test_the_sample_meets_the_vc_bound_with_little_to_spare(dimension, epsilon):
    def lg_risk(size):
        return 1 + dimension * np.log2(2 * np.e * size / dimension) - float(epsilon) * size / 2

    size = vc_sample_size(dimension, epsilon, TENTH)
    assert lg_risk(size) < np.log2(0.1) < lg_risk(0.9 * size)
