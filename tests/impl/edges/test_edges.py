"""Distributions, geometry and edge sets, on values worked out by hand."""

from fractions import Fraction as F
from math import inf

import numpy as np
import pytest
from hypothesis import given

from splitindex import (
    Boxes,
    Edges,
    FiniteDistribution,
    InputError,
    Interval,
    Intervals,
    LineDistribution,
    Table,
    Thresholds,
    ball,
    diameter,
    disagreement_region,
    median_region,
    star,
    version_space,
)
from splitindex.impl.core.hypothesis_class import HypothesisClass
from splitindex.properties.strategies.common import shares
from splitindex.properties.strategies.line import distributions, interval_edges, threshold_edges

# Half the mass is spread over [0, 1], a quarter sits at 1/2, and a quarter is spread over [2, 4].
LINE = LineDistribution([(0, 1, 2), (2, 4, 1)], {"1/2": 1})


def test_masses_on_the_line():
    assert (LINE.below(F(1, 2)), LINE.at_most(F(1, 2))) == (F(1, 4), F(1, 2))
    assert [LINE.mass(*ends) for ends in [(1, 2), (3, inf), (-inf, inf), (1, 0)]] == [
        0,
        F(1, 8),
        1,
        0,
    ]
    assert [LINE.quantile(F(k, 8)) for k in (1, 3, 6, 7, 9)] == [F(1, 4), F(1, 2), 1, 3, 4]


@given(distributions(), shares(one=True))
def test_cells_and_quantiles_agree_with_the_distribution(line, level):
    cut = line.quantile(level)
    cells = line.cells([cut])
    assert line.below(cut) <= level <= line.at_most(cut)
    assert (cells.mass, cells.where(cells.points < cut).mass) == (1, line.below(cut))


def test_draws_hit_an_atom_that_no_float_equals():
    points = LineDistribution([(0, 1, 1)], {"1/3": 1}).draw(np.random.default_rng(0), 1000)
    assert 380 < sum(points == F(1, 3)) < 620  # by Hoeffding, wrong with chance under 10⁻¹²


@pytest.mark.parametrize(
    "build",
    [
        lambda: FiniteDistribution([1, -1]),
        lambda: FiniteDistribution([0, 0]),
        lambda: FiniteDistribution(["much"]),
        lambda: FiniteDistribution(["1e999999999"]),
        lambda: LineDistribution([(1, 1, 1)]),
        lambda: Edges(Thresholds(), [(0, 1)], [0]),
        lambda: Edges(Thresholds(), [(0, 1)], [1, 1]),
        lambda: median_region(Edges(Thresholds(), [])),
    ],
)
def test_bad_input(build):
    with pytest.raises(InputError):
        build()


def test_geometry_of_thresholds():
    space, members = Thresholds(LINE), [F(0), F(1, 2), F(1), F(3)]
    assert ball(space, members, F(1, 2), "1/4") == [0, F(1, 2)]
    assert version_space(space, members, np.array([0.25, 1.0]), [False, True]) == [F(1, 2), 1]
    assert diameter(space, members) == disagreement_region(space, members).mass == F(7, 8)


def test_an_edge_of_length_epsilon_is_not_long():
    edges = Edges(Thresholds(), [(0, F(1, 10)), (0, F(1, 5))], [3, 2])
    assert edges.longer_than(0.1).size == 2


def test_splitting_a_star():
    table = Table([[0, 0, 0], [1, 0, 0], [0, 1, 0]], [1, 2, 5])
    edges, points = star(table, 0, [1, 2, 2]), np.arange(3)
    assert edges.split(points) == [F(1, 3), F(2, 3), 0]
    assert edges.best_splitter(points) == 1
    assert [edges.splitting_mass(rho) for rho in ("1/3", "2/3", "0.67")] == [F(3, 8), F(1, 4), 0]
    assert Edges(table, []).splitting_mass(1) == 1


def test_multiplicities_beyond_64_bits():
    edges = Edges(Thresholds(), [(0, F(1, 4)), (F(1, 2), 1)], [10**30, 10**30 + 1])
    assert edges.splitting_mass("1/2") == F(1, 2)


@given(threshold_edges() | interval_edges())
def test_the_sweep_on_the_line_agrees_with_the_definitions(case):
    space, pairs, weights = case.edges.space, case.edges.pairs, np.array(case.edges.weights)
    points = space.cells(case.edges.ends).points[::-1]
    plain = HypothesisClass.survivors(space, pairs, weights, points)
    assert np.array_equal(case.edges.survivors(points), plain)
    assert space.distance(*pairs[0]) == HypothesisClass.distance(space, *pairs[0])


def test_the_median_of_three_edges_is_the_second():
    assert median_region(Edges(Thresholds(), [(5, 4), (0, 1), (2, 3)])) == (2, 3)


def test_the_space_between_the_boxes():
    assert Boxes(LineDistribution(), Interval(F(1, 4), F(3, 4)), F(1, 10)).between().mass == F(2, 5)
    # With an atom it can be less than the 4ε that the paper finds under a density.
    atoms = LineDistribution(atoms={0: 17, 1: 3})
    assert Boxes(atoms, Interval(0, 0), F(4, 10)).between().mass == F(3, 20)
    assert Intervals(atoms).distance(Interval(0, 0), Interval(0, 1)) == F(3, 20)


def test_an_edge_too_short_for_floats_still_has_its_mass():
    speck = F(1, 10**30)
    assert Edges(Thresholds(), [(F(1, 3), F(1, 3) + speck)]).splitting_mass(1) == speck


@pytest.mark.parametrize("read", [float, str])
def test_ends_on_the_line_are_the_numbers_typed(read):
    a, b, c = map(read, ["0.1", "0.3", "0.4"])
    assert Edges(Thresholds(), [(a, c)]).longer_than(0.3).size == 0
    assert Intervals().distance(Interval(a, b), Interval(a, c)) == F(1, 10)
    points = np.array([(float if read is float else F)(end) for end in (a, b, c)])
    assert Intervals().label(Interval(b, c), points).tolist() == [False, True, True]
    assert Edges(Thresholds(), [(b, c)]).split(points) == [0, 1, 0]


def test_a_name_serves_for_a_row_and_a_wrong_row_is_refused():
    table = Table([[0, 0], [0, 1]], names=["none", "one"])
    assert table.distance("none", 1) == Edges(table, [("none", "one")]).splitting_mass(1) == F(1, 2)
    for row in (-1, 2, "two"):
        with pytest.raises(InputError):
            table.distance(0, row)
