"""An upper bound on the splitting index of any class, from the hardest edge set that is found.

A climb starts at a hub. In each round it draws members near the hub and near the ends of its
edges, and lets the adversary choose among them all, on a new sample.
"""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from math import inf
from typing import Generic

import numpy as np
from numpy.random import Generator

from splitindex.impl.base.clock import Clock, Stopped
from splitindex.impl.base.errors import InputError
from splitindex.impl.base.exact import whole
from splitindex.impl.core.edges import Edges
from splitindex.impl.core.hypothesis_class import H
from splitindex.impl.estimate.adversary import (
    MOST_POINTS,
    WORTH,
    Adversary,
    HardEdgeSets,
    long_pairs,
)
from splitindex.impl.estimate.gathering import MEMBERS, Ball, spokes_against, varied_centres
from splitindex.impl.estimate.result import ClassIndex, ClassQuestion, Proved
from splitindex.impl.estimate.watching import watched
from splitindex.impl.estimate.witness import RISK, Judge, Witness
from splitindex.impl.sampling.partition import Partition, checked_points

FIRST_SPOKES, NEW_MEMBERS = 12, 80
MOST_COUNT = 2000  # of a witness's edges, with their multiplicities
MOST_COORDINATES = 1024  # of a point, since many points are held at once
GAIN = 0.98  # a round gains if it lowers the index to this share
LEAP = 0.95  # a climb gains if it does this, and edges that do are judged before the climb ends
PATIENCE, MOST_ROUNDS = 8, 30  # rounds with no gain that end a climb, and its rounds in all
HOPELESS, HASTE = 1.5, 2  # a climb that is so many times the best has only this much patience
RESTARTS, MOST_CLIMBS = 4, 12  # climbs with no gain that end the search, and climbs in all


def estimate(question: ClassQuestion[H], proved: Proved, seed: int, clock: Clock) -> ClassIndex[H]:
    """The proved lower bound, and the upper bound of the best witness that the search finds."""
    space, rng = question.space, np.random.default_rng(whole(seed, "the seed"))
    if checked_points(space, rng, 1).size > MOST_COORDINATES:
        raise InputError(f"the search holds points of at most {MOST_COORDINATES:,} coordinates")
    centre, radius = question.ball or (space.draw_hypothesis(rng), Fraction(1))
    ball = Ball(space, centre, min(radius, Fraction(1)), question.epsilon)
    search = IndexSearch(ball, question.tau or Fraction(0), proved.lower, rng, clock)
    stopped = not search.run()
    edges, upper = search.best or (Edges(space, []), None)
    if upper is not None and upper < proved.lower:
        raise InputError(
            f"a witness of {upper} contradicts {proved.claim}, so the methods of "
            f"{type(space).__name__} disagree: `splitindex verify --class` finds where"
        )
    risk = Fraction(0) if question.has_cells else RISK
    return ClassIndex(question, proved.lower, proved.claim, upper, edges, risk, stopped)


class IndexSearch(Generic[H]):
    """`best` is the witness so far. The search ends once that reaches the proved `lower` bound."""

    def __init__(
        self, ball: Ball[H], tau: Fraction, lower: Fraction, rng: Generator, clock: Clock
    ) -> None:
        self.space, self.tau, self.lower, self.rng = ball.space, tau, lower, rng
        self.best: Witness[H] | None = None
        self._best_hub = ball.centre
        self.ball = replace(ball, space=watched(ball.space, lambda: clock.check(self._bracket)))
        self.judge = Judge(self.ball, tau, rng)

    def run(self) -> bool:
        """Search, and say whether that ended before the clock did."""
        if 2 * self.ball.radius <= self.ball.epsilon:
            return True  # no edge is long
        fruitless = 0
        try:
            for hub in islice(self._hubs(), MOST_CLIMBS):
                before = self._upper()
                self._climb(hub)
                fruitless = 0 if self._upper() < LEAP * before else fruitless + 1
                if self._upper() <= self.lower or fruitless == RESTARTS:
                    break
        except Stopped:
            return False
        return True

    def _upper(self) -> float | Fraction:
        return self.best.upper if self.best else inf

    def _bracket(self) -> tuple[Fraction, Fraction]:
        return self.lower, self.best.upper if self.best else Fraction(1)

    def _hubs(self) -> Iterator[H]:
        """The centre, the lightest and the heaviest member, and then the best and any in turn."""
        ball, rng = self.ball, self.rng
        yield ball.centre
        lightest, heaviest, *_ = varied_centres(ball.space, rng)
        yield ball.extreme(rng, [lightest], True)
        yield ball.extreme(rng, [heaviest], False)
        while True:
            yield self._best_hub
            yield next(iter(ball.members(rng, ball.centre, least=1)), ball.centre)

    def _climb(self, hub: H) -> None:
        least, idle, rivals = inf, 0, self._upper()
        unjudged = None
        for members, found in islice(self._rounds(hub), MOST_ROUNDS):
            idle += 1
            if found:
                if found.index < GAIN * least:
                    least, idle = found.index, 0
                if found.index < LEAP * self._upper() or found.index <= self.lower * WORTH:
                    self._offer(members, found)
                    unjudged = None
                elif found.index * WORTH < (unjudged[1].index if unjudged else self._upper()):
                    unjudged = members, found
            patience = HASTE if rivals * HOPELESS < least else PATIENCE
            if self._upper() <= self.lower or idle >= patience:
                break
        if unjudged:
            self._offer(*unjudged)

    def _rounds(self, hub: H) -> Iterator[tuple[list[H], HardEdgeSets | None]]:
        """The members of each round, from the centre and the hub on, and their edge sets if any."""
        ball, rng = self.ball, self.rng
        kept: list[H] = []
        weighted, spokes = None, FIRST_SPOKES
        while True:
            new = ball.members(rng, hub, kept, spokes, NEW_MEMBERS if kept else MEMBERS)
            members = [ball.centre, hub, *kept, *new]
            guide = Partition.of(ball.space, members, rng, min(self.judge.points, MOST_POINTS) // 4)
            if not len(long := long_pairs(guide, ball.radius, ball.epsilon)):
                kept, weighted = (new + kept)[:NEW_MEMBERS], None
                yield members, None
                continue
            found = Adversary(guide, long, self.tau, rng, most=MOST_COUNT, hub=1).search(weighted)
            yield members, found
            rows = np.unique([0, 1, *found.weighted.pairs.ravel(), *np.ravel(found.hardest)])
            kept = [members[row] for row in rows[2:]]
            weighted = replace(found.weighted, pairs=np.searchsorted(rows, found.weighted.pairs))
            spokes = max(
                FIRST_SPOKES, spokes_against(Fraction(found.index), ball.epsilon, large=True)
            )

    def _offer(self, members: list[H], found: HardEdgeSets) -> None:
        witness = self.judge.witness(members, found.hardest)
        if witness and witness.upper < self._upper():
            edges = Edges(self.space, witness.edges.pairs, witness.edges.weights)
            self.best, self._best_hub = Witness(edges, witness.upper), members[1]
