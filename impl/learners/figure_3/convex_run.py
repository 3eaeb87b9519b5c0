"""Figure 3 on a convex version space itself: no cover, and a stop that is certified."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil
from typing import Any

import numpy as np

from splitindex.impl.base.arrays import Counts, Points, Positions
from splitindex.impl.core.convex import ConvexVersions
from splitindex.impl.core.hypothesis_class import H
from splitindex.impl.learners.figure_3.loop import EdgeSource, cut_edges
from splitindex.impl.learners.oracle import Oracle, PoolExhausted, point_keys
from splitindex.impl.learners.run import Outcome, QueryStep, Run

SHORTLIST = 64  # only the points that pass nearest the centre can split the edges well
MOST_EFFORT, LEAST_EFFORT = Fraction(32), Fraction(1, 4)  # a round draws effort/Δ points
DRAWS_PER_EFFORT = 3  # times d√d/ε, for a whole run: over twice what is measured


class ChordEdges(EdgeSource):
    """The longest edges among members on the rim of the version space, drawn after each answer.

    A phase ends when they are no longer all over the length, or the whole run is certified.
    """

    def __init__(self, versions: ConvexVersions[Any], coins: np.random.Generator) -> None:
        self.versions, self._coins = versions, coins
        self.length = Fraction(1, 2)
        self._renew()

    def _renew(self) -> None:
        self.is_certified = self.versions.certify()
        if not self.is_certified:
            self.chords = self.versions.chords(self._coins)
            self.size = self.chords.pairs.shape[1]

    @property
    def done(self) -> bool:
        return self.is_certified or self.chords.shortest <= self.length

    def batches(self, points: Points) -> Iterator[Positions]:
        yield self.versions.most_doubtful(points, SHORTLIST)

    def left(self, points: Points) -> Counts:
        first, second = self.versions.predict(self.chords.ends, points)[self.chords.pairs]
        ones, zeros = (first & second).sum(axis=0), (~first & ~second).sum(axis=0)
        return np.asarray(np.maximum(ones, zeros))

    def answer(self, point: Points, label: bool) -> QueryStep:
        agrees = self.versions.predict(self.chords.ends, point)[:, 0] == label
        self.versions.add(point[0], label, self.chords.ends[agrees])
        self._renew()
        return QueryStep(point_keys(point)[0], label)


class ChordEnds(ChordEdges):
    """Generalised binary search counts the members."""

    def _renew(self) -> None:
        super()._renew()
        if not self.is_certified:
            self.size = len(self.chords.ends)

    def left(self, points: Points) -> Counts:
        ones = self.versions.predict(self.chords.ends, points).sum(axis=0)
        return np.asarray(np.maximum(ones, self.size - ones))


def learn_convex(oracle: Oracle[H], epsilon: Fraction, make: type[ChordEdges]) -> Run[H]:
    """Halve the length, phase by phase, until every member is proved within ε of the centre.

    Each answer leaves an end of some edge, so whatever the labels, a member is always left.
    """
    versions = oracle.space.offer_convex(epsilon)
    if not versions.resume_with(*oracle.answers()):
        return Run.of(oracle, versions.centre(), [], Outcome.INCONSISTENT)
    # More points give a better query, but a small pool has to last.
    affordable = oracle.max_draws * epsilon / ceil(DRAWS_PER_EFFORT * versions.dimension**1.5)
    effort = max(LEAST_EFFORT, min(MOST_EFFORT, affordable))
    source = make(versions, oracle.coins)
    trace: list[QueryStep] = []
    try:
        while not source.is_certified:
            draws = ceil(effort / source.length)
            trace.extend(cut_edges(oracle, source, draws, np.inf))
            source.length /= 2
    except PoolExhausted:
        return Run.of(oracle, versions.centre(), trace, Outcome.EXHAUSTED)
    return Run.of(oracle, versions.centre(), trace)
