"""The circle, the lifted circle and the sphere are the separators that they claim to be."""

import pickle
from fractions import Fraction as F
from itertools import combinations, product
from math import inf, nextafter
from operator import ge, le

import numpy as np
import pytest
from scipy.stats import binom

from splitindex.impl.base.errors import InputError
from splitindex.impl.base.ordering import compare, floor_times
from splitindex.impl.classes.circle.arc import Arc
from splitindex.impl.classes.circle.hypotheses import Circle
from splitindex.impl.classes.lifted.hypotheses import LiftedCircle
from splitindex.impl.classes.lifted.plane import Plane
from splitindex.impl.classes.line.hypotheses import Intervals, Thresholds
from splitindex.impl.classes.sphere.hypotheses import Sphere
from splitindex.impl.core.hypothesis_class import HypothesisClass
from tests.impl.classes.spaces import SPACES, targets

every_space = pytest.mark.parametrize("space", SPACES.values(), ids=SPACES)


def in_the_plane(angles):
    return np.column_stack([np.cos(2 * np.pi * angles), np.sin(2 * np.pi * angles)])


def test_arcs_are_measured_as_counting_eighths_does():
    eighths = {
        Arc(F(start, 8), F(length, 8)): {(start + k) % 8 for k in range(length)}
        for start, length in product(range(8), range(9))
    }
    for arc, held in eighths.items():
        assert set(np.flatnonzero(Circle().label(arc, np.arange(8) / 8))) == held
    for first, second in combinations(eighths, 2):
        assert first.distance(second) == F(len(eighths[first] ^ eighths[second]), 8)


@pytest.mark.parametrize("space", [Circle(), LiftedCircle("1/7"), LiftedCircle(0), Sphere(2)])
def test_cells_partition_the_space_and_give_the_same_distances(space):
    members = targets(space, 9)
    assert space.cells(members).mass == 1
    for pair in combinations(members, 2):
        assert space.distance(*pair) == HypothesisClass.distance(space, *pair)


@every_space
def test_distance_is_the_chance_that_a_drawn_point_separates(space):
    members, count = targets(space, 8), 4000
    labels = space.predict(members, space.draw_points(np.random.default_rng(0), count))
    for i, j in combinations(range(8), 2):
        low, high = binom.interval(1 - 1e-11, count, float(space.distance(members[i], members[j])))
        assert low <= np.count_nonzero(labels[i] != labels[j]) <= high


def test_a_plane_labels_as_its_normal_does_in_three_dimensions():
    space = LiftedCircle("1/2")
    points = space.draw_points(np.random.default_rng(0), 500)
    in_space = np.column_stack([in_the_plane(points[:, 0]), points[:, 1]])
    for plane in targets(space, 40):
        assert np.array_equal(space.label(plane, points), in_space @ plane.normal() >= 0)


def test_every_homogeneous_separator_is_a_plane():
    rng, space = np.random.default_rng(1), LiftedCircle("1/2")
    points = space.draw_points(rng, 500)
    in_space = np.column_stack([in_the_plane(points[:, 0]), points[:, 1]])
    for x, y, z in rng.standard_normal((40, 3)):
        cap = np.arccos(np.clip(-z / np.hypot(x, y), -1, 1)) / np.pi
        plane = Plane(np.arctan2(y, x) / (2 * np.pi), cap)
        assert np.array_equal(space.label(plane, points), in_space @ [x, y, z] >= 0)


def test_in_the_plane_a_separator_is_the_angle_of_its_normal():
    space = pickle.loads(pickle.dumps(Sphere(2)))
    points, angles = np.random.default_rng(0).random(200), targets(space, 10)
    expected = in_the_plane(np.array(angles, float)) @ in_the_plane(points).T >= 0
    assert np.array_equal(space.predict(angles, points), expected)
    assert space.distance(F(1, 12), F(11, 12)) == F(1, 3)


@pytest.mark.parametrize(
    ("other", "distance"),
    [
        ((2, 2, 0), 0),
        ((1, 0, 0), F(1, 4)),
        ((0, 1, 1), F(1, 3)),
        ((0, 0, 5), F(1, 2)),
        ((-1, 0, 1), F(2, 3)),
        ((-3, -3, 0), 1),
    ],
)
@pytest.mark.parametrize("scale", [1, 2.0**-1000, 2.0**1000])
def test_the_spheres_bounds_hold_the_true_distance(other, distance, scale):
    low, high = Sphere(3).distance_bounds((scale, scale, 0), other)
    assert low <= distance <= high <= low + F(1, 10**14)
    assert Sphere(3).distance((scale, scale, 0), other) == distance


@pytest.mark.parametrize(
    ("first", "second", "distance"),
    [
        ((3, 2, 1), (0, 1, -2), F(1, 2)),
        ((3, 2, 1), (2, -1, 3), F(1, 3)),
        ((3, 2, 1), (-2, 1, -3), F(2, 3)),
        ((1, 1, 0), (2, 1, 1), F(1, 6)),
        ((1, 2, 2), (0, -1, 1), F(1, 2)),
        ((1, 2, 2), (-1, -1, 0), F(3, 4)),
        ((1, 3, 7), (3, 9, 21), 0),
    ],
)
def test_a_rational_distance_on_the_sphere_is_exact(first, second, distance):
    assert Sphere(3).distance(first, second) == distance
    assert Sphere(3).distance_bounds(first, second) == (distance, distance)


def test_a_distance_beside_a_rational_one_is_not_taken_for_it():
    low, high = Sphere(3).distance_bounds((1, 0, 0), (-1e-14, 1, 0))
    assert F(1, 2) < low <= Sphere(3).distance((1, 0, 0), (-1e-14, 1, 0)) <= high


def test_floats_are_compared_exactly_with_fractions_that_round_to_them():
    marks = [F(1, 3), F(1, 10), F(1, 2), inf, -inf]
    points = [nextafter(x, side) for x in (1 / 3, 0.1, 0.5) for side in (0, x, 1)]
    for order, given in product((ge, le), (points, [*points, F(1, 3)])):
        expected = [[order(F(point), mark) for point in given] for mark in marks]
        assert compare(np.array(given), order, marks).tolist() == expected
    assert floor_times(np.array(points), 30).tolist() == [F(x) * 30 // 1 for x in points]


def test_a_grid_on_the_line_is_exact_at_its_own_cuts():
    cover = Thresholds().cover(F(1, 30))
    points = np.array([nextafter(float(w), side) for w in cover for side in (0, float(w), 1)])
    assert np.array_equal(cover.predict(points), Thresholds().predict(list(cover), points))


@every_space
def test_a_description_reads_back_as_the_same_hypothesis(space):
    for hypothesis in targets(space, 8):
        assert space.parse(space.describe(hypothesis)) == hypothesis


def test_the_constant_thresholds_read_back():
    assert [Thresholds().parse(Thresholds().describe(w)) for w in (inf, -inf)] == [inf, -inf]


@pytest.mark.parametrize(
    ("space", "text"),
    [
        (Thresholds(), "a"),
        (Thresholds(), "1e999"),
        (Intervals(), "0.5"),
        (Intervals(), "0.6,0.5"),
        (Circle(), "0,2"),
        (LiftedCircle(), "sideways"),
        (Sphere(2), "1,0"),
        (Sphere(3), "0,0,0"),
        (Sphere(3), "1,2"),
    ],
)
def test_bad_text_is_refused(space, text):
    with pytest.raises(InputError):
        space.parse(text)


@pytest.mark.parametrize(
    "make",
    [lambda: Sphere(0), lambda: Sphere(2.5), lambda: LiftedCircle(1), lambda: Plane(None, 0.5)],
)
def test_bad_parameters_are_refused(make):
    with pytest.raises(InputError):
        make()
