"""A false fact would prove anything, so each is evaluated on finite models."""

from fractions import Fraction as F
from itertools import product
from math import prod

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

DRAWS = 3
EVENT, CHOSEN = the.variable("A", POINT, BOOL), the.variable("A", the.OUTCOME, POINT, BOOL)
LEAST = the.variable("p", the.REAL)


def judged(name, values):
    """Whether the fact's premises hold, and whether its conclusion does."""
    _, premises, conclusion = as_written(FACTS[name].statement)
    return all(evaluate(premise, values) for premise in premises), evaluate(conclusion, values)


def masses(rng, count):
    weights = [1, *rng.integers(0, 4, count - 1).tolist()]
    return {value: F(weight, sum(weights)) for value, weight in enumerate(weights)}


def chance_model(rng):
    """An outcome is a coin and then three independent draws."""
    points, coin = masses(rng, int(rng.integers(2, 4))), masses(rng, 2)
    outcomes = {
        (side, *sample): coin[side] * prod(points[x] for x in sample)
        for side, *sample in product(coin, *[points] * DRAWS)
    }
    return {
        POINT: points,
        the.OUTCOME: outcomes,
        the.coins: lambda outcome: outcome[0],
        the.draw: lambda outcome, j: outcome[1 + j],
    }


def with_sets(model, sets, seen):
    """The set is looked up by the coin and the first `seen` draws, and p is its least mass."""
    least = min(sum(model[POINT][x] for x in chosen) for chosen in sets.values())
    return {**model, CHOSEN: lambda outcome, x: x in sets[outcome[: 1 + seen]], LEAST: least}


@pytest.mark.parametrize("seed", range(10))
def test_independent_draws(seed):
    model = chance_model(np.random.default_rng(seed))
    for inside, n in product(product([False, True], repeat=len(model[POINT])), range(DRAWS + 1)):
        values = {**model, EVENT: inside.__getitem__, the.n: n}
        assert judged("independent-draws", values) == (True, True)


@pytest.mark.parametrize("seed", range(10))
def test_fresh_draws(seed):
    rng = np.random.default_rng(seed)
    model = chance_model(rng)
    for n in range(DRAWS):
        pasts = sorted({outcome[: 1 + n] for outcome in model[the.OUTCOME]})
        spared = rng.integers(len(model[POINT]), size=len(pasts)).tolist()
        sets = {past: set(model[POINT]) - {x} for past, x in zip(pasts, spared, strict=True)}
        values = {**with_sets(model, sets, n), the.n: n}
        for m in range(DRAWS - n + 1):
            assert judged("fresh-draws", {**values, the.m: m}) == (True, True)


@pytest.mark.parametrize("p", [F(-1), F(0), F(1)])
@pytest.mark.parametrize("m", [0, 2])
def test_fresh_draws_at_the_ends_of_the_range(p, m):
    model = chance_model(np.random.default_rng(0))
    values = {**model, CHOSEN: lambda *_: p == 1, LEAST: p, the.n: 1, the.m: m}
    assert judged("fresh-draws", values) == (True, True)


def test_a_set_that_dodges_the_next_draw_is_ruled_out_by_the_premise():
    model = chance_model(np.random.default_rng(4))
    sets = {outcome[:3]: set(model[POINT]) - {outcome[2]} for outcome in model[the.OUTCOME]}
    assert judged("fresh-draws", {**with_sets(model, sets, 2), the.n: 1, the.m: 1}) == (
        False,
        False,
    )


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
