"""Covers cover, keep to Haussler's bound, and their fast paths agree with the class."""

from fractions import Fraction as F
from itertools import combinations
from math import e, log

import numpy as np
import pytest

from splitindex.impl.base.errors import InputError
from splitindex.impl.classes.circle.hypotheses import Circle
from splitindex.impl.classes.line.hypotheses import Intervals, Thresholds
from splitindex.impl.classes.sphere.hypotheses import Sphere
from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.core.covers import ListCover, greedy_cover
from splitindex.impl.core.geometry import diameter
from splitindex.impl.metrics.distances import Metric
from tests.impl.classes.spaces import (
    SPACES,
    OwnThresholds,
    OwnThresholdsWithCells,
    surely_within,
    targets,
)

every_space = pytest.mark.parametrize("space", SPACES.values(), ids=SPACES)


def haussler(radius, dimension):
    return 2 * (2 * e / radius * log(2 * e / radius)) ** dimension


@every_space
@pytest.mark.parametrize("radius", [F(1), F(1, 3), F(1, 7)])
def test_every_hypothesis_is_near_a_member_whose_bounds_hold_it(space, radius):
    cover = space.cover(radius)
    assert cover.radius <= radius
    points = space.draw_points(np.random.default_rng(0), 300)
    for grid in cover, cover.halved():
        for target in targets(space, 12):
            candidates = grid.allowing(points, space.label(target, points))
            assert any(surely_within(space, target, member, grid.radius) for member in candidates)


@every_space
@pytest.mark.parametrize("radius", [F(1), F(1, 2), F(1, 10), F(1, 10**4), F(1, 10**12)])
def test_sizes_keep_to_hausslers_bound(space, radius):
    assert space.cover_size(radius) <= haussler(radius, space.vc_dimension)
    if radius >= F(1, 10):
        assert 0 < len(space.cover(radius)) <= space.cover_size(radius)


@every_space
def test_a_grid_labels_as_its_members_do(space):
    cover = space.cover(F(1, 5))
    points = space.draw_points(np.random.default_rng(1), 200)
    labels = cover.predict(points)
    assert np.array_equal(labels, space.predict(list(cover), points))
    kept = cover.distinct(points)
    for rows in labels, np.vstack(cover.bounds(points)):
        firsts = np.unique(rows, axis=1, return_index=True)[1]
        assert set(firsts) <= set(kept)


@every_space
def test_a_grid_measures_as_the_class_does(space):
    cover = space.cover(F(1, 6))
    cover = cover.take(np.random.default_rng(2).permutation(len(cover))[:16])
    assert_same_distances(space, list(cover), cover.metric())


def assert_same_distances(space, members, metric):
    slack = 0 if type(space) is not Sphere else F(1, 10**7)
    for i, j in combinations(range(len(members)), 2):
        gap = metric.gaps(np.array([i]), np.array([j]))[0]
        assert abs(metric.length(gap) - space.distance(members[i], members[j])) <= slack
    assert abs(metric.diameter() - diameter(space, members)) <= slack


@every_space
def test_the_compiled_test_of_length_agrees_with_numpy(space):
    cover = space.cover(F(1, 8))
    metric = cover.take(np.random.default_rng(3).integers(len(cover), size=600)).metric()
    block = slice(500, 600), slice(30, 590)
    for length in F(1, 4), F(1, 2):
        assert np.array_equal(
            metric.is_long(length, *block), Metric.is_long(metric, length, *block)
        )


def test_an_edge_of_exactly_the_length_is_not_long():
    assert Thresholds().cover(F(1, 8)).metric().long_edges(F(1, 4)).size == 3
    assert Sphere(3).offer_grid(1).metric().long_edges(F(1, 2)).size == 3  # the opposite faces


@pytest.mark.parametrize("space", [Thresholds(), Intervals(), Circle(), Sphere(3), Sphere(900)])
def test_a_cover_too_large_is_refused(space):
    with pytest.raises(InputError, match="too large for memory"):
        space.cover("1e-9")


@pytest.mark.parametrize("radius", [F(0), F(1, 10), F(1, 4), F(1)])
@pytest.mark.parametrize("scale", [1, 10**30])
def test_greedy_packing_covers_and_packs(radius, scale):
    rng = np.random.default_rng(4)
    table = Table(rng.random((40, 8)) < 0.3, [0, 1, *(scale * k for k in range(1, 7))])
    cover = greedy_cover(table, table.hypotheses, radius)
    assert all(min(table.distance(h, g) for g in cover) <= radius for h in table.hypotheses)
    assert all(table.distance(*pair) > radius for pair in combinations(cover, 2))


@every_space
def test_any_hypotheses_are_measured_as_the_class_does(space):
    members = targets(space, 10)
    assert_same_distances(space, members, ListCover(space, members).metric())


@pytest.mark.parametrize("space", [OwnThresholds(), OwnThresholdsWithCells()])
def test_a_users_hypotheses_are_measured_with_or_without_cells(space):
    members = space.cover(F(1, 10))
    assert_same_distances(space, members, ListCover(space, members).metric())
