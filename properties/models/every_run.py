"""Running a learner on every sample, coin and target: a finite model of the theory's learner."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from itertools import product
from math import prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from splitindex.impl.base.arrays import Points
from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.learners.oracle import Oracle
from splitindex.properties.models.splitting import CellModel, anything
from splitindex.theory import definitions as the
from splitindex.theory.definitions import learner as the_learner
from splitindex.theory.language.evaluation import Values, evaluate

Samples = Mapping[tuple[int, ...], Fraction]


class Learner(NamedTuple):
    """`play(oracle, coin)` returns a hypothesis. The coin is c with chance `coins[c]`."""

    play: Callable[[Oracle[int], int], int]
    coins: Sequence[Fraction] = (Fraction(1),)


class _IndependentSamples(dict[tuple[int, ...], Fraction]):
    """Their chances are products of masses, so they meet the premise IndependentDraws."""


def independent_draws(masses: Sequence[Fraction], count: int) -> Samples:
    """Every sample of this size that can occur, with its chance."""
    support = [point for point, mass in enumerate(masses) if mass]
    return _IndependentSamples(
        (sample, prod((masses[point] for point in sample), start=Fraction(1)))
        for sample in product(support, repeat=count)
    )


def unlimited_draws(points: int) -> Samples:
    """The one sample that holds every point."""
    return {tuple(range(points)): Fraction(1)}


class _Run(NamedTuple):
    queries: list[int]
    output: int
    labels: int
    draws: int


def every_run(targets: ArrayLike, samples: Samples, learner: Learner) -> Values:
    """The values of Outcome, draw, query and output, and the budgets m and k that oracles counted.

    The targets are distinct rows of labels, and S holds their positions. The two premises on the
    learner are evaluated here, once, by unfolding their definitions on these runs.
    """
    table = Table(targets)
    outcomes = list(product(samples, range(len(learner.coins))))

    def run(sample: tuple[int, ...], coin: int, target: int) -> _Run:
        script = iter(sample)

        def draw(_: object, count: int) -> Points:
            return np.fromiter(script, np.intp, count)

        oracle = Oracle.of_target(table, target, max_draws=len(sample), draw=draw)
        output = learner.play(oracle, coin)
        return _Run(oracle.answers()[0].tolist(), output, oracle.labels, oracle.draws)

    runs = [[run(*outcome, target) for target in table.hypotheses] for outcome in outcomes]

    def query(omega: int, target: int, t: int) -> int:
        """A run that ends early goes on by asking for the first point drawn."""
        asked = runs[omega][target].queries
        return asked[t] if t < len(asked) else outcomes[omega][0][0]

    labels = table.labels.tolist()
    values: Values = {
        the.OUTCOME: dict(enumerate(samples[s] * learner.coins[c] for s, c in outcomes)),
        the.HYPOTHESIS: table.hypotheses,
        the.S: table.hypotheses.__contains__,
        the.label: lambda h, x: labels[h][x],
        the.draw: lambda omega, j: outcomes[omega][0][j],
        the_learner.query: query,
        the_learner.output: lambda omega, target: runs[omega][target].output,
        the.m: max(one.draws for row in runs for one in row),
        the.k: max(one.labels for row in runs for one in row),
    }
    blind = evaluate(the_learner.uses_labels(the.S, the.k), values)
    drawn = evaluate(the_learner.uses_draws(the.S, the.k, the.m), values)
    return {
        **values,
        the.INDEPENDENT: isinstance(samples, _IndependentSamples),
        the_learner.uses_labels: lambda *_: blind,
        the_learner.uses_draws: lambda *_: drawn,
    }


class Described(NamedTuple):
    """A learner that names its output, the faces of its fair die, and its draws if limited."""

    play: Callable[[Oracle[int], int], str]
    faces: int = 1
    draws: int | None = None


def _samples(table: Table, draws: int | None) -> Samples:
    masses = table.distribution.masses
    return unlimited_draws(len(masses)) if draws is None else independent_draws(masses, draws)


def runs_of_example(example: Mapping[str, Any], learner: Described) -> tuple[Table, Values]:
    """The class, and the values that the learner's runs on all of it give."""
    table = Table([list(map(int, row)) for row in example["H"]], example["P"], names=example["H"])
    play, faces, draws = learner
    played = Learner(
        lambda oracle, coin: table.hypothesis(play(oracle, coin)), [Fraction(1, faces)] * faces
    )
    runs = every_run(table.labels, _samples(table, draws), played)
    return table, {
        the.epsilon: example["ε"],
        **CellModel(table, table.hypotheses).values(),
        **runs,
        the.H: anything,
    }
