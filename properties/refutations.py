"""The learners that refute Theorem 2 and Corollary 3, run on every sample and coin."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from impl.classes.table import Table
from impl.geometry import ball
from impl.learners.oracle import Oracle
from properties.binding import World, anything, decided_by_solver
from properties.every_run import Learner, Samples, every_run, independent_draws, unlimited_draws
from properties.property import Binding


def midpoint(oracle: Oracle[int], coin: int) -> str:
    return "100"


def query_or_guess(oracle: Oracle[int], coin: int) -> str:
    pool = oracle.draw(2)
    points = pool.points.tolist()
    is_one = pool.query(points.index(0)) if 0 in points else points[0] == 2
    return "100" if is_one else "000"


def one_spoke(oracle: Oracle[int], coin: int) -> str:
    return "100" if oracle.draw(3).query(0) else "010"


def all_spokes_but_one(oracle: Oracle[int], coin: int) -> str:
    pool, (left_out, die) = oracle.draw(4), divmod(coin, 5)
    otherwise = left_out if die == 0 else None
    found = next((x for x in range(4) if x != left_out and pool.query(x)), otherwise)
    return "".join("1" if x == found else "0" for x in range(4))


class Described(NamedTuple):
    """A learner that names its output, the faces of its fair die, and its draws if limited."""

    play: Callable[[Oracle[int], int], str]
    faces: int = 1
    draws: int | None = None


LEARNERS = {
    "midpoint": Described(midpoint, draws=0),
    "query or guess": Described(query_or_guess, draws=2),
    "one spoke, then the midpoint": Described(one_spoke),
    "all spokes but one": Described(all_spokes_but_one, faces=20),
}


def _samples(table: Table, draws: int | None) -> Samples:
    masses = table.distribution.masses
    return unlimited_draws(len(masses)) if draws is None else independent_draws(masses, draws)


def _run(example: Mapping[str, Any]) -> tuple[Table, dict[str, Any]]:
    """The class, and the values that the learner's runs on all of it give."""
    table = Table([list(map(int, row)) for row in example["H"]], example["P"], names=example["H"])
    play, faces, draws = LEARNERS[example["learner"]]
    learner = Learner(
        lambda oracle, coin: table.hypothesis(play(oracle, coin)), [Fraction(1, faces)] * faces
    )
    runs = every_run(table.labels, _samples(table, draws), learner)
    return table, {**example, **World(table, table.hypotheses).values(), **runs, "H": anything}


def bind_printed_theorem(example: Mapping[str, Any], _: object) -> Binding:
    table, values = _run(example)
    members = set(map(table.hypothesis, example["S"]))
    return Binding({**values, **decided_by_solver(table), "S": members.__contains__})


def bind_printed_corollary(example: Mapping[str, Any], _: object) -> Binding:
    table, values = _run(example)
    leaves = list(map(table.hypothesis, example["leaves"]))
    star = {
        "h0": table.hypothesis(example["h0"]),
        "N": len(leaves),
        "leaf": leaves.__getitem__,
        "Ball": lambda _, centre, radius, h: h in ball(table, table.hypotheses, centre, radius),
    }
    return Binding({**values, **star})
