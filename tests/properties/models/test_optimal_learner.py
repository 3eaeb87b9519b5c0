"""The minimax learner against brute force, and the finite model of a learner."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from splitindex.impl.classes.table.hypotheses import Table
from splitindex.properties.models.contests import best_runs, game_of, with_every_labelling
from splitindex.properties.models.every_run import Learner, every_run, independent_draws
from splitindex.properties.models.optimal_learner import pool_weights, solve
from splitindex.properties.models.splitting import CellModel
from splitindex.theory import definitions as the
from splitindex.theory.definitions import h, radius
from splitindex.theory.definitions.learner import success, uses_labels
from splitindex.theory.language.evaluation import evaluate
from tests.impl.tables import families as grids

ACCURACY = Fraction(1, 5)


def problem(seed):
    table = grids.random_table(5, 3, seed, masses=[1, 2 + seed % 3, 4])
    outputs, draws, queries = with_every_labelling(table), 1 + seed % 3, 1 + seed % 2
    game = game_of(outputs, table.hypotheses, lambda miss: miss <= ACCURACY, queries, draws)
    return table, outputs, draws, game


def all_ways_to_win(outputs, targets, points, queries):
    """For every decision tree, the targets that it wins."""
    ways = {
        frozenset(t for t in targets if outputs.distance(g, t) <= ACCURACY)
        for g in outputs.hypotheses
    }
    for x in points if queries else ():
        sides = [[t for t in targets if outputs.labels[t, x] == answer] for answer in (0, 1)]
        below = [all_ways_to_win(outputs, side, points, queries - 1) for side in sides]
        ways |= {no | yes for no, yes in product(*below)}
    return ways


@pytest.mark.parametrize("seed", range(12))
def test_the_value_is_reached_by_runs_and_beaten_by_no_tree(seed):
    table, outputs, draws, game = problem(seed)
    value, _, prior = solve(game)
    values = {**CellModel(outputs, table.hypotheses).values(), **best_runs(table, game, draws)}
    chances = [
        evaluate(success(h, radius), {**values, h: target, radius: ACCURACY})
        for target in table.hypotheses
    ]
    assert min(chances) == value
    assert values[the.k] <= game.queries
    best = 0
    for sample, chance in independent_draws(table.distribution.masses, draws).items():
        ways = all_ways_to_win(outputs, table.hypotheses, set(sample), game.queries)
        best += chance * max(sum(prior[t] for t in won) for won in ways)
    assert best == value * sum(prior)


@pytest.mark.parametrize("shift", [Fraction(1, 10**9), Fraction(-1, 10**9)])
def test_a_wrong_value_is_not_certified(shift):
    game = problem(1)[-1]
    optimum = solve(game)
    assert not game.certifies(optimum._replace(value=optimum.value + shift))


@pytest.mark.parametrize("draws", range(5))
def test_pool_weights_count_samples(draws):
    weights, urn = [2, 0, 1, 3], [0, 0, 2, 3, 3, 3]
    counted = Counter(sum(1 << x for x in set(sample)) for sample in product(urn, repeat=draws))
    assert dict(pool_weights(weights, draws)) == counted


def test_a_learner_that_peeks_is_outside_the_premises():
    table = Table([[0, 0], [1, 0]])
    samples = independent_draws(table.distribution.masses, 1)
    peeking = Learner(lambda oracle, _: oracle._Oracle__label.args[0])
    honest = Learner(lambda oracle, _: int(oracle.draw(1).query(0)))
    assert not every_run(table.labels, samples, peeking)[uses_labels]()
    assert every_run(table.labels, samples, honest)[uses_labels]()
