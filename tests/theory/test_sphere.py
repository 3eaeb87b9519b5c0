"""`UniformOnSphere` can be met, and rules out a distribution that is not uniform."""

from fractions import Fraction
from functools import partial
from itertools import product

import pytest

from splitindex.theory import definitions as the
from splitindex.theory.language.evaluation import evaluate

# The normals' lines cut the circle into eight equal arcs, and each point stands for one of them.
# So with even masses, each of their cones has the mass that the uniform distribution gives it.
NORMALS = [normal for normal in product([-1, 0, 1], repeat=2) if any(normal)]
ARCS = [(a * x, b * y) for x, y in [(1, 2), (2, 1)] for a, b in product([-1, 1], repeat=2)]
PATTERNS = [lambda signs: signs(0) and signs(1), lambda signs: signs(0) and not signs(1)]


def is_uniform(weights):
    values = {
        the.D: 2,
        the.POINT: {x: Fraction(weight, sum(weights.values())) for x, weight in weights.items()},
        the.coordinate: lambda x, j: x[j],
        the.INT: [2],
        the.VECTOR: [normal.__getitem__ for normal in NORMALS],
        the.vectors.sort: [partial(_entry, pair) for pair in product(NORMALS, repeat=2)],
        the.pattern.sort: PATTERNS,
    }
    return evaluate(the.uniform(the.D), values)


def _entry(pair, i, j):
    return pair[i][j]


def test_the_uniform_circle_meets_it():
    assert is_uniform(dict.fromkeys(ARCS, 1))


@pytest.mark.parametrize(
    "weights",
    [dict.fromkeys(ARCS, 1) | {(1, 2): 2}, dict.fromkeys([*ARCS, *NORMALS], 1)],
    ids=["a heavier arc", "mass on a hyperplane"],
)
def test_others_do_not(weights):
    assert not is_uniform(weights)
