"""The lower bounds of section 2.1, against the exactly optimal learner."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import combinations, product
from math import ceil, floor
from typing import NamedTuple

from impl.classes.circle import Arc, Circle
from impl.classes.lifted import LiftedCircle, Plane
from impl.classes.table import Table
from impl.distributions import FiniteDistribution
from properties.binding import World
from properties.contests import best_runs, game_of
from properties.optimal_learner import Game, Tree, bits, pool_weights
from properties.property import Binding, Profile, Property
from properties.strategies.common import HAIR


class Slices(NamedTuple):
    """Slices of mass ε side by side, from the angle `start` on."""

    epsilon: Fraction
    start: Fraction
    queries: int


def slices(profile: Profile) -> Iterator[Slices]:
    """A grid of masses and of starts, with each k that puts the bound under 1."""
    quick = profile is Profile.QUICK
    for count in range(2, 6 if quick else 9):
        steps = 5 if quick or count > 4 else 41
        for step, place, k in product(range(steps), range(steps), range(count - 1)):
            yield Slices(1 / (count + Fraction(step, steps)), Fraction(place, steps), k)


def bind_slices(case: Slices, _: object) -> Binding:
    """The learner returns one of the targets. It meets the bound, so no output could do better."""
    epsilon, start, queries = case
    count, circle = floor(1 / epsilon), Circle()
    arcs = [Arc(0, 1), *(Arc(start + (i + 1) * epsilon, 1 - epsilon) for i in range(count))]
    world = World(circle, arcs)
    table = Table(list(world.labels.values()), world.cells.masses)
    game = game_of(table, table.hypotheses[1:], lambda miss: miss < epsilon, queries)
    values = {
        **world.primitives(),
        **best_runs(table, game),
        "d": lru_cache(lambda h, g: circle.distance(arcs[h], arcs[g])),
        "ε": epsilon,
        "N": count,
        "h0": 0,
        "leaf": lambda i: i + 1,
    }
    return Binding(values)


class Caps(NamedTuple):
    tau: Fraction
    epsilon: Fraction
    draws: int
    queries: int


def caps(profile: Profile) -> Iterator[Caps]:
    """For each number of caps, ε at either end of its range."""
    quick = profile is Profile.QUICK
    traces = [Fraction(1, 2), Fraction(1, 10), Fraction(1, 50), Fraction(0)]
    traces += [] if quick else [Fraction(1, parts) for parts in range(3, 300, 9)]
    draws = [0, 1, 2, 4, 10] if quick else [*range(13), 16, 20, 30, 50]
    for count, tau, n in product([3, 4, 6] if quick else range(2, 7), traces, draws):
        for share, k in product([count + HAIR, Fraction(count + 1)], range(min(n + 1, count, 4))):
            yield Caps(tau, (1 - tau) / share, n, k)


@lru_cache(maxsize=64)
def _targets_won(game: Game) -> Callable[[int], int]:
    """For a set of points, how many targets the best tree wins."""
    best: Callable[[int], tuple[int, Tree]] = game.planner([1] * game.targets)
    return lru_cache(maxsize=None)(lambda pool: best(pool)[0].bit_count())


def bind_caps(case: Caps, _: object) -> Binding:
    """No output is within ε of two targets, so a best learner returns one of them."""
    tau, epsilon, n, k = case
    count, space = ceil((1 - tau) / epsilon) - 1, LiftedCircle(tau)
    planes = [Plane(Fraction(i, count), Fraction(1, count)) for i in range(count)]
    cells = space.cells(planes)
    labels = space.predict(planes, cells.points)
    questions = defaultdict[int, Fraction](Fraction)  # cells that divide the targets alike are one
    for column, mass in zip((labels ^ labels[0]).T.tolist(), cells.masses, strict=True):
        questions[bits(column)] += mass
    won = _targets_won(Game(count, tuple(questions), tuple(1 << i for i in range(count)), (), k))
    pools = pool_weights(FiniteDistribution(questions.values()).weights, n)
    best = Fraction(
        sum(won(pool) * weight for pool, weight in pools), count * sum(dict(pools).values())
    )
    values = {
        "τ": tau,
        "ε": epsilon,
        "n": n,
        "k": k,
        "N": count,
        "BestSuccess": best,
        "δ": 1 - best,
        "Cap": min(cells.where(row & (cells.points[:, 1] == 1)).mass for row in labels),
        "Separation": min(space.distance(*pair) for pair in combinations(planes, 2)),
    }
    return Binding(values, trivial=(1 + 2 * n * tau) * (k + 1) > count)


PROPERTIES = {
    "circle-lower": [Property("optimal learners on slices", slices, bind_slices)],
    "lifted-draws": [Property("optimal learners on caps", caps, bind_caps)],
}
