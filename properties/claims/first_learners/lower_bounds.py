"""Section 2.1: the optimal learner against the two lower bounds."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import ceil, floor
from typing import NamedTuple

from splitindex.impl.classes.circle.arc import Arc
from splitindex.impl.classes.circle.hypotheses import Circle
from splitindex.impl.classes.lifted.hypotheses import LiftedCircle
from splitindex.impl.classes.lifted.plane import Plane
from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.metrics.distributions import FiniteDistribution
from splitindex.properties.engine.property import Binding, Profile, Property
from splitindex.properties.models.contests import best_runs, game_of
from splitindex.properties.models.lifted import lifted_values
from splitindex.properties.models.optimal_learner import Game, Tree, bits, pool_weights
from splitindex.properties.models.splitting import CellModel, anything
from splitindex.properties.strategies.common import HAIR
from splitindex.theory import definitions as the
from splitindex.theory.definitions.learner import success, uses_draws, uses_labels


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
    model = CellModel(circle, arcs)
    table = Table(list(model.labels.values()), model.cells.masses)
    game = game_of(table, table.hypotheses[1:], lambda miss: miss < epsilon, queries)
    values = {
        **model.primitives(),
        **best_runs(table, game),
        the.distance: lru_cache(lambda h, g: circle.distance(arcs[h], arcs[g])),
        the.epsilon: epsilon,
        the.N: count,
        the.centre: 0,
        the.leaf: lambda i: i + 1,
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
    """The learner that does best on average. It returns a target, as no output is close to two.

    It first turns the circle by a random number of caps, so its success is the same on each.
    """
    tau, epsilon, n, k = case
    count = ceil((1 - tau) / epsilon) - 1
    space = LiftedCircle(tau)
    planes = [Plane(Fraction(i, count), Fraction(1, count)) for i in range(count)]
    cells = space.cells(planes)
    labels = space.predict(planes, cells.points)
    questions = defaultdict[int, Fraction](Fraction)  # cells that divide the targets alike are one
    for column, mass in zip((labels ^ labels[0]).T.tolist(), cells.masses, strict=True):
        questions[bits(column)] += mass
    won = _targets_won(Game(count, tuple(questions), tuple(1 << i for i in range(count)), (), k))
    pools = pool_weights(FiniteDistribution(questions.values()).weights, n)
    total = sum(weight for _, weight in pools)
    best = Fraction(sum(won(pool) * weight for pool, weight in pools), count * total)
    values = {
        **lifted_values(tau, tuple(planes)),
        **dict.fromkeys([uses_labels, uses_draws], lambda *_: True),
        the.INDEPENDENT: True,
        the.S: anything,
        the.epsilon: epsilon,
        the.n: n,
        the.k: k,
        the.N: count,
        the.leaf: planes.__getitem__,
        success: lambda *_: best,
        the.delta: 1 - best,
    }
    return Binding(values, trivial=(1 + 2 * n * tau) * (k + 1) > count)


PROPERTIES = {
    "circle-lower": [Property("optimal learners on slices", slices, bind_slices)],
    "lifted-draws": [Property("optimal learners on caps", caps, bind_caps)],
}
