"""The definition of independent draws holds of independent draws, and of no others."""

from fractions import Fraction
from itertools import product
from math import prod

import pytest

from splitindex.theory import definitions as the
from splitindex.theory.kernel.rules import establishes
from splitindex.theory.language.evaluation import evaluate
from splitindex.theory.library.draws import fresh_draws, independent_draws

MASSES = {0: Fraction(1, 3), 1: Fraction(2, 3)}
SAMPLES = list(product(MASSES, repeat=2))
EVENTS = [
    lambda coin, z: z(0) == 0,
    lambda coin, z: z(1) == 0,
    lambda coin, z: z(0) == z(1),
    lambda coin, z: z(0) == coin,
    lambda coin, z: coin == 0,
]


def model(outcomes):
    """An outcome is a coin and two points."""
    return {
        the.POINT: MASSES,
        the.OUTCOME: outcomes,
        the.INT: range(3),
        the.REAL: [0, 1],
        the.SAMPLE: [points.__getitem__ for points in SAMPLES],
        (the.REAL, (the.SAMPLE, the.BOOL)): EVENTS,
        the.coins: lambda outcome: outcome[0],
        the.draw: lambda outcome, j: outcome[1 + j],
    }


def chance(points):
    return prod(MASSES[x] for x in points)


def test_the_mean_over_draws_is_the_sum_over_all_samples():
    values = {**model({}), the.payoff: lambda z: 5 * z(0) + z(0) * z(1) + z(2)}
    mean = the.mean_over_draws(2, the.payoff, the.sample)
    expected = sum(chance((a, b)) * (5 * a + a * b + 7) for a, b in SAMPLES)
    assert evaluate(mean, {**values, the.sample: lambda j: 7}) == expected


def test_a_product_distribution_meets_the_definition():
    outcomes = {(coin, *points): chance(points) / 2 for coin in (0, 1) for points in SAMPLES}
    assert evaluate(the.INDEPENDENT, model(outcomes))


@pytest.mark.parametrize(
    "outcomes",
    [
        {(0, x, x): mass for x, mass in MASSES.items()},
        {(points[0], *points): chance(points) for points in SAMPLES},
        {(0, *points): Fraction(1, 4) for points in SAMPLES},
    ],
    ids=["a repeated point", "coins that foresee a draw", "another distribution"],
)
def test_other_draws_do_not(outcomes):
    assert not evaluate(the.INDEPENDENT, model(outcomes))


@pytest.mark.parametrize("lemma", [independent_draws, fresh_draws], ids=["independent", "fresh"])
def test_the_lemmas_assume_nothing_else(lemma):
    assert establishes(lemma(), lemma.statement)
