"""A false fact would prove anything, so each is evaluated on finite models."""

from fractions import Fraction as F
from itertools import product

import numpy as np
import pytest

from splitindex.impl.classes.table.hypotheses import Table
from splitindex.properties.models.splitting import CellModel, anything
from splitindex.theory import definitions as the
from splitindex.theory.claims.facts import FACTS
from splitindex.theory.definitions import H
from splitindex.theory.definitions.vc import vc_at_most
from splitindex.theory.kernel.terms import BOOL, HYPOTHESIS, INT, POINT
from splitindex.theory.language.evaluation import evaluate
from splitindex.theory.language.printing import as_text, glossary
from splitindex.theory.language.syntax import as_written


def judged(name, values):
    """Whether the fact's premises hold, and whether its conclusion does."""
    _, premises, conclusion = as_written(FACTS[name].statement)
    return all(evaluate(premise, values) for premise in premises), evaluate(conclusion, values)


def class_model(table):
    return {**CellModel(table, table.hypotheses).primitives(), H: anything}


@pytest.mark.parametrize("seed", range(20))
def test_the_vc_dimension_is_the_one_that_we_compute(seed):
    table = Table(np.random.default_rng(seed).random((1 + seed, 3)) < 0.4)
    for most in range(4):
        points, patterns = (
            product(values, repeat=most + 1) for values in (range(3), [False, True])
        )
        values = {
            **class_model(table),
            (INT, POINT): [chosen.__getitem__ for chosen in points],
            (INT, BOOL): [pattern.__getitem__ for pattern in patterns],
            the.dim: most,
        }
        assert evaluate(vc_at_most(H, the.dim), values) == (table.vc_dimension <= most)


def covered(table, radius, most):
    """The fact, with the greedy cover as the only witness on offer."""
    cover = table.cover(radius)
    values = {
        **class_model(table),
        the.distance: table.distance,
        vc_at_most: lambda _, bound: table.vc_dimension <= bound,
        INT: [len(cover)],
        (INT, HYPOTHESIS): [cover.__getitem__],
    }
    return judged("haussler-cover", {**values, the.radius: radius, the.dim: most})


@pytest.mark.parametrize("radius", [F(1), F(1, 2), F(1, 10), F(1, 61)])
@pytest.mark.parametrize("seed", range(3))
def test_hausslers_cover(radius, seed):
    rng = np.random.default_rng(seed)
    shapes = np.tri(60), np.eye(60), np.ones((1, 60)), rng.random((40, 60)) < 0.03
    for rows in shapes:
        table = Table(rows.astype(bool), rng.integers(1, 2 + 5 * seed, 60).tolist())
        assert covered(table, radius, table.vc_dimension) == (True, True)


def test_hausslers_cover_needs_its_premise():
    assert covered(Table(np.tri(60, dtype=bool)), F(1, 10), 0) == (False, False)


@pytest.mark.parametrize("name", FACTS)
def test_no_fact_speaks_of_splitting_edges_or_learners(name):
    statement = FACTS[name].statement
    assert {free.data[0] for free in statement.free} <= {"draw", "coins", "label"}
    words = " ".join(map(as_text, [statement, *(call for call, _ in glossary(statement))])).lower()
    assert not any(word in words for word in ("split", "edge", "alive", "query"))
