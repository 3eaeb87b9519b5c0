"""Generated tiny classes agree with the definition, and every certificate passes the checker."""

import json
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest

from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.index import best_tau, splitting_index
from splitindex.theory.certificate import check_certificate
from tests.impl.index import brute_force

READINGS = ["multiset", "ordered", "set"]
MASSES = {
    "even": [1],
    "uneven": [1, 2, 3, 7],
    "some zero": [0, 0, 1, 2],
    "nearly equal": [10**30, 10**30 + 1, 10**30 - 1],
    "far apart": [1, 3, 10**12, 10**40],
}


def instances(kind, count):
    """Tables, with ε on the length of an edge and τ on the mass of some points, or just off."""
    rng = np.random.default_rng(list(MASSES).index(kind))

    def pick(options):
        return options[rng.integers(len(options))]

    for _ in range(count):
        points = pick([2, 3, 4, 4, 5])
        masses = [pick(MASSES[kind]) for _ in range(points - 1)] + [MASSES[kind][-1]]
        table = Table(rng.integers(2, size=(pick([2, 3, 4, 4, 4, 5]), points)), masses)
        hair = Fraction(1, 10**50)
        lengths = sorted(table.distance(*pair) for pair in combinations(table.hypotheses, 2))
        epsilon = max(0, pick([0, *lengths[:4]]) - pick([0, hair]))
        mass = sum(m for m in table.distribution.masses if rng.random() < 0.3)
        tau = pick([None, mass, min(1, mass + hair)]) or None
        if len(brute_force.long_pairs(table, epsilon)) <= 6:
            yield table, epsilon, tau


def assert_certified(result):
    verified = check_certificate(json.loads(json.dumps(result.certificate)))
    assert (verified.lower, verified.upper) == (result.lower, result.upper)


@pytest.mark.parametrize("edges", READINGS)
@pytest.mark.parametrize("kind", MASSES)
def test_index_and_best_tau(kind, edges):
    seen = set()
    for table, epsilon, tau in instances(kind, 25):
        splits = brute_force.all_splits(table, epsilon, edges)
        index = min(brute_force.value(table, split, tau) for split in splits)
        result = splitting_index(table, epsilon, tau, edges=edges, time_limit=None)
        assert result.lower == result.upper == index, (table, epsilon, tau)
        assert_certified(result)
        seen.add(index)
        for rho in {index or 1, Fraction(1, 2), Fraction(1, 3)}:
            least = min(brute_force.splitting_mass(table, split, rho) for split in splits)
            result = best_tau(table, epsilon, rho, edges=edges, time_limit=None)
            assert result.lower == result.upper == least, (table, epsilon, rho)
            assert_certified(result)
    assert len(seen) >= 3


@pytest.mark.parametrize(
    ("rows", "epsilon", "indices"),
    [
        ("0000 0001 0110 1010 1100", "1/8", ["2/5", "2/5", "1/2"]),
        ("00000 00001 01110 10110 11010 11100", "1/10", ["3/7", "1/2", "1/2"]),
    ],
)
def test_the_readings_differ(rows, epsilon, indices):
    table = Table([[int(cell) for cell in row] for row in rows.split()])
    for edges, index in zip(READINGS, indices, strict=True):
        result = splitting_index(table, epsilon, edges=edges)
        assert result.lower == result.upper == Fraction(index)
        assert_certified(result)


@pytest.mark.parametrize("edges", READINGS)
@pytest.mark.parametrize("rows", [[[0, 1]], [[0, 1], [0, 1]], [[0, 0], [1, 0]]])
def test_without_long_edges_everything_splits(rows, edges):
    for result in (
        splitting_index(Table(rows), "1/2", 1, edges=edges),
        best_tau(Table(rows), "1/2", 1, edges=edges),
    ):
        assert (result.lower, result.upper, result.witness.size) == (1, 1, 0)
        assert_certified(result)


def test_equal_rows_do_not_repeat_an_edge():
    rows = [[0, 0, 0, 0], [0, 0, 0, 1], [0, 1, 1, 0], [1, 0, 1, 0], [1, 1, 0, 0]]
    assert splitting_index(Table(rows * 2), "1/8", edges="set").upper == Fraction(1, 2)
