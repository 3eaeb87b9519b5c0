"""Small learning problems on tables, each with the runs of its best learner."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product

from splitindex.impl.classes.table.hypotheses import Table
from splitindex.properties.models.every_run import every_run, independent_draws, unlimited_draws
from splitindex.properties.models.optimal_learner import Game, as_learner, bits, pool_weights, solve
from splitindex.theory.language.evaluation import Values

Rows = tuple[tuple[bool, ...], ...]


def with_every_labelling(table: Table) -> Table:
    """The table's hypotheses, in their places, and then all else that a learner could output."""
    labellings = product([False, True], repeat=table.labels.shape[1])
    return Table([*table.labels.tolist(), *labellings], table.distribution.masses)


def game_of(
    outputs: Table,
    targets: Sequence[int],
    is_close: Callable[[Fraction], bool],
    queries: int,
    draws: int | None = None,
) -> Game:
    """The learner returns any hypothesis of `outputs`. With unlimited draws it sees all points."""
    weights = outputs.distribution.weights
    close = [[is_close(outputs.distance(g, h)) for h in targets] for g in outputs.hypotheses]
    return Game(
        len(targets),
        tuple(map(bits, outputs.labels[list(targets)].T.tolist())),
        tuple(map(bits, close)),
        ((2 ** len(weights) - 1, 1),) if draws is None else pool_weights(weights, draws),
        queries,
    )


def best_runs(
    table: Table, game: Game, draws: int | None = None, *, at_once: bool = False
) -> Values:
    """Every run of the game's minimax learner, on each hypothesis of the table.

    With `at_once` it is the learner that most often succeeds on all targets together.
    """
    rows = tuple(map(tuple, table.labels.tolist()))
    masses = () if draws is None else tuple(table.distribution.masses)
    return _best_runs(rows, masses, game, draws, at_once)


@lru_cache(maxsize=256)
def _best_runs(
    rows: Rows, masses: tuple[Fraction, ...], game: Game, draws: int | None, at_once: bool
) -> Values:
    # The best reply to the even prior wins every target whenever the sample allows it.
    mixture = (
        [(Fraction(1), game.best_reply([1] * game.targets))] if at_once else solve(game).mixture
    )
    if draws is None:
        return every_run(rows, unlimited_draws(len(game.ones)), as_learner(mixture, len(game.ones)))
    return every_run(rows, independent_draws(masses, draws), as_learner(mixture, draws))
