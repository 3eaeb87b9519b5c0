"""The best learner for a small problem: minimax over the targets, randomised, and exact.

Learning is a zero-sum game. Nature picks a target, and the learner a decision tree for each set
of points that it may draw. A set of targets, or of points, is the bits of an integer.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from operator import itemgetter
from typing import NamedTuple

from splitindex.impl.base.tableau import Tableau
from splitindex.impl.learners.oracle import Oracle
from splitindex.properties.models.every_run import Learner


class Ask(NamedTuple):
    """Query the point, and go on with `then[answer]`. A tree that is an integer is the output."""

    point: int
    then: tuple["Tree", "Tree"]


Tree = Ask | int


class Policy(NamedTuple):
    """A tree for each set of points, and for each target the weight of the sets that it wins."""

    trees: dict[int, Tree]
    wins: list[int]


class Optimum(NamedTuple):
    """The mixture reaches the value on every target, and no learner beats it under the prior."""

    value: Fraction
    mixture: list[tuple[Fraction, Policy]]
    prior: list[int]


def bits(members: Sequence[object]) -> int:
    return sum(1 << position for position, member in enumerate(members) if member)


def pool_weights(weights: Sequence[int], draws: int) -> tuple[tuple[int, int], ...]:
    """Each set of distinct points that so many draws can give, with a weight for its chance."""
    inside = [0]
    for weight in weights:
        inside += [total + weight for total in inside]
    exactly: list[int] = [total**draws for total in inside]
    for point in range(len(weights)):  # inclusion and exclusion, one point at a time
        for pool in range(len(exactly)):
            if pool >> point & 1:
                exactly[pool] -= exactly[pool ^ 1 << point]
    return tuple((pool, weight) for pool, weight in enumerate(exactly) if weight)


@dataclass(frozen=True)
class Game:
    """`ones[x]` are the targets that label x with 1, and `close[g]` those that output g wins."""

    targets: int
    ones: tuple[int, ...]
    close: tuple[int, ...]
    pools: tuple[tuple[int, int], ...]
    queries: int

    def planner(self, prior: Sequence[int]) -> Callable[[int], tuple[int, Tree]]:
        """For a set of points, the best tree under the prior, after the targets that it wins."""
        outputs = {won: output for output, won in reversed(list(enumerate(self.close)))}
        weight = cache(lambda won: sum(w for target, w in enumerate(prior) if won >> target & 1))

        @cache
        def guess(alive: int) -> tuple[int, int, Tree]:
            best = max(outputs, key=lambda won: weight(won & alive))
            return weight(best & alive), best & alive, outputs[best]

        @cache
        def plan(points: tuple[int, ...], alive: int, queries: int) -> tuple[int, int, Tree]:
            options = [guess(alive)]
            useful = tuple(x for x in points if self.ones[x] & alive not in (0, alive))
            for x in useful if queries else ():
                rest = useful if queries > 1 else ()
                no = plan(rest, alive & ~self.ones[x], queries - 1)
                yes = plan(rest, alive & self.ones[x], queries - 1)
                options.append((no[0] + yes[0], no[1] | yes[1], Ask(x, (no[2], yes[2]))))
            return max(options, key=itemgetter(0))

        def best(pool: int) -> tuple[int, Tree]:
            points = tuple(x for x in range(len(self.ones)) if pool >> x & 1)
            return plan(points, (1 << self.targets) - 1, self.queries)[1:]

        return best

    def best_reply(self, prior: Sequence[int]) -> Policy:
        """The learner with the best average chance of success, if the prior weighs the targets."""
        best, policy = self.planner(prior), Policy({}, [0] * self.targets)
        for pool, weight in self.pools:
            won, policy.trees[pool] = best(pool)
            for target in range(self.targets):
                policy.wins[target] += weight * (won >> target & 1)
        return policy

    def certifies(self, optimum: Optimum) -> bool:
        """Whether both sides meet the value. This does not rest on how they were found."""
        value, mixture, prior = optimum
        goal, shares = value * sum(w for _, w in self.pools), [share for share, _ in mixture]
        each = zip(*(policy.wins for _, policy in mixture), strict=True)
        return (
            min(shares) >= 0
            and min(prior) >= 0
            and sum(shares) == 1
            and all(_dot(shares, wins) >= goal for wins in each)
            and 0 < _dot(prior, self.best_reply(prior).wins) <= goal * sum(prior)
        )


def _dot(left: Sequence[Fraction | int], right: Sequence[int]) -> Fraction | int:
    return sum(a * b for a, b in zip(left, right, strict=True))


@lru_cache(maxsize=256)
def solve(game: Game) -> Optimum:
    """Add best replies to an exact linear program, until none beats its prior.

    The program finds the heaviest prior on which no policy so far wins more than 1. Its prices
    are the mixture.
    """
    targets = range(game.targets)
    policies = [game.best_reply([t == target for t in targets]) for target in targets]
    names = [-1 - target for target in targets]
    basic, nonbasic = set[int](), set[int]()
    while True:
        rows = [[0] + [-1] * game.targets, *([1, *policy.wins] for policy in policies)]
        tableau = Tableau(rows, list(range(len(policies))), names)
        tableau.move_to(basic, nonbasic, lambda: None)
        values, unit = tableau.optimise(lambda: None)
        basic, nonbasic = set(tableau.basic[1:]), set(tableau.nonbasic[1:])
        prior = [values[name] if name in basic else 0 for name in names]
        reply = game.best_reply(prior)
        if _dot(prior, reply.wins) <= unit:
            break
        policies.append(reply)
    prices = zip(tableau.nonbasic[1:], tableau.entries[0, 1:], strict=True)
    mixture = [(Fraction(z, sum(prior)), policies[name]) for name, z in prices if name >= 0 and z]
    optimum = Optimum(Fraction(unit, sum(prior) * sum(w for _, w in game.pools)), mixture, prior)
    if not game.certifies(optimum):
        raise ArithmeticError(f"the linear program's answer is not optimal for {game}")
    return optimum


def as_learner(mixture: Sequence[tuple[Fraction, Policy]], draws: int) -> Learner:
    """The learner that draws, lets its coin pick a policy, and follows that policy's tree."""

    def play(oracle: Oracle[int], coin: int) -> int:
        pool = oracle.draw(draws)
        points = pool.points.tolist()
        tree = mixture[coin][1].trees[sum(1 << point for point in set(points))]
        while isinstance(tree, Ask):
            tree = tree.then[pool.query(points.index(tree.point))]
        return tree

    return Learner(play, [share for share, _ in mixture])
