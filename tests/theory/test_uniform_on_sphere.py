"""The definition of a uniform P, on normals that point along a compass.

Their boundaries cut the circle into eight equal arcs. So one point in each arc, with mass 1/8,
gives each of their cones just the mass that the uniform distribution does.
"""

from fractions import Fraction
from itertools import product

import pytest

from splitindex.theory import definitions as the
from splitindex.theory.language.evaluation import evaluate

NORMALS = [(0, 0), (1, 0), (0, 1), (-1, 0), (1, 1), (1, -1)]
IN_ARCS = [(2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1)]
ON_BOUNDARIES = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)]
EVEN = [Fraction(1, 8)] * 8
LOPSIDED = [Fraction(weight, 10) for weight in (2, 1, 1, 1, 2, 1, 1, 1)]


def holds(formula, points, masses):
    """With k = 1, the patterns try to read a label that lies past the list."""
    lists = [lambda i, j, pair=pair: pair[i][j] for pair in product(NORMALS, repeat=2)]
    values = {
        the.D: 2,
        the.POINT: dict(zip(points, masses, strict=True)),
        the.coordinate: lambda x, j: x[j],
        the.INT: [1, 2],
        the.VECTOR: [normal.__getitem__ for normal in NORMALS],
        the.vectors.sort: lists,
        the.pattern.sort: [lambda says: says(0) and says(1), lambda says: says(0) != says(1)],
    }
    return evaluate(formula, values)


def test_the_uniform_distribution_meets_it():
    assert holds(the.uniform(the.D), IN_ARCS, EVEN)


@pytest.mark.parametrize(
    ("points", "masses", "met"),
    [(IN_ARCS, LOPSIDED, the.NULL_HYPERPLANES), (ON_BOUNDARIES, EVEN, the.INVARIANT)],
    ids=["lopsided", "mass on hyperplanes"],
)
def test_each_half_rules_out_a_distribution_that_meets_the_other(points, masses, met):
    assert holds(met, points, masses)
    assert not holds(the.uniform(the.D), points, masses)
