"""The strategies build valid cases, and reach the hard ones within one quick run."""

from functools import cache
from itertools import pairwise

import pytest
from hypothesis import given, settings

from splitindex.impl.core.geometry import disagreement_region
from splitindex.properties.strategies.common import HAIR
from splitindex.properties.strategies.line import interval_edges, threshold_edges
from splitindex.properties.strategies.tables import all_classes, stars, table_edges


@cache
def sample(strategy):
    cases = []
    settings(max_examples=200)(given(strategy())(lambda case: cases.append(case)))()
    return cases


def lengths(case):
    return [case.edges.space.distance(*pair) for pair in case.edges.pairs]


def line(case):
    return case.edges.space.distribution


def is_star(case):
    pairs = case.edges.pairs
    return len(set(pairs)) >= 3 and all(first == case.centre for first, _ in pairs)


EDGE_FEATURES = {
    "length exactly ε": lambda case: case.epsilon in lengths(case),
    "length just over ε": lambda case: any(
        0 < d - case.epsilon <= 2 * HAIR * d for d in lengths(case)
    ),
    "an odd count over 1": lambda case: (
        case.edges.longer_than(case.epsilon).size in range(3, 99, 2)
    ),
    "a repeated long edge": lambda case: (
        max(case.edges.longer_than(case.epsilon).weights, default=0) > 1
    ),
}
LINE_FEATURES = {
    "an atom at an end": lambda case: any(
        end in line(case).atoms for h in case.edges.ends for end in case.edges.space.support(h)
    ),
    "a gap of mass zero": lambda case: any(
        line(case).at_most(k) == line(case).below(after) for k, after in pairwise(line(case).knots)
    ),
}
BALL_FEATURES = {
    "mass barely over 4ε": lambda case: (
        line(case).mass(*case.centre) <= 4 * case.epsilon * (1 + 2 * HAIR)
    ),
    "an end on the rim": lambda case: any(
        case.edges.space.distance(case.centre, end) == 4 * case.epsilon for end in case.edges.ends
    ),
    "a star": is_star,
}
FEATURES = {
    table_edges: EDGE_FEATURES | {"a point of mass zero": lambda case: 0 in line(case).masses},
    threshold_edges: EDGE_FEATURES | LINE_FEATURES,
    interval_edges: EDGE_FEATURES | LINE_FEATURES | BALL_FEATURES,
}


@pytest.mark.parametrize(
    ("strategy", "feature"), [(s, name) for s in FEATURES for name in FEATURES[s]]
)
def test_hard_cases_are_reached(strategy, feature):
    assert sum(map(FEATURES[strategy][feature], sample(strategy))) >= 5


def test_every_ball_is_valid():
    for edges, epsilon, centre in sample(interval_edges):
        assert edges.space.distribution.mass(*centre) > 4 * epsilon > 0
        assert all(edges.space.distance(centre, end) <= 4 * epsilon for end in edges.ends)


def test_every_star_is_valid():
    for table, leaves, epsilon, radius in sample(stars):
        spokes = [disagreement_region(table, [0, leaf + 1]) for leaf in range(leaves)]
        assert all(0 < epsilon < spoke.mass <= radius for spoke in spokes)
        points = [point for spoke in spokes for point in spoke.points]
        assert len(points) == len(set(points))
    assert {star.leaves for star in sample(stars)} == {1, 2, 3, 4, 5}


def test_classes_are_counted_as_boolean_functions_are():
    assert [len(list(all_classes(points))) for points in (1, 2, 3)] == [3, 15, 255]
    kinds = [len(list(all_classes(points, up_to_symmetry=True))) for points in (1, 2, 3, 4)]
    assert kinds == [2, 5, 21, 401]
