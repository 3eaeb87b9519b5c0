"""The upper bound that an edge set puts on the index: exact on cells, or else from fresh points."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import ceil
from typing import Generic, NamedTuple

import numpy as np
from numpy.random import Generator

from splitindex.impl.core.edges import Edges
from splitindex.impl.core.hypothesis_class import H, provides
from splitindex.impl.estimate.adversary import Pairs, sample_size
from splitindex.impl.estimate.gathering import Ball
from splitindex.impl.sampling.confidence import ERROR_RATE
from splitindex.impl.sampling.measuring import length_bounds, share_bounds
from splitindex.impl.sampling.partition import Partition

RISK = Fraction(1, 10**6)
"""The chance that any bound of one search is wrong. Each confidence interval takes its share."""

SPLITTERS = 250  # the points of mass τ that a sample should hold


class Witness(NamedTuple, Generic[H]):
    """Long edges in the ball. The points that split them better than `upper` have mass under τ."""

    edges: Edges[H]
    upper: Fraction


class Judge(Generic[H]):
    """Values edge sets in a ball. With τ = 0, the limit, the class must have cells."""

    def __init__(self, ball: Ball[H], tau: Fraction, rng: Generator) -> None:
        self.ball, self.space, self.tau, self.rng = ball, ball.space, tau, rng
        self.exact = provides(self.space, "cells")
        self.points = max(sample_size(ball.epsilon), 0 if self.exact else ceil(SPLITTERS / tau))
        self.intervals_left = int(RISK / Fraction(str(ERROR_RATE)))

    def witness(self, members: Sequence[H], pairs: Pairs) -> Witness[H] | None:
        """The edges that are surely long and in the ball, unless there are none or no risk is left.

        They are valued on a second sample, since the first has chosen them.
        """
        counts = Counter(pairs)
        self.intervals_left -= 0 if self.exact else 3 * len(counts) + 1
        if self.intervals_left < 0:
            return None
        sure = self._sure(members, list(counts))
        if not sure:
            return None
        weights = [counts[pair] for pair in sure]
        ends = [(members[first], members[second]) for first, second in sure]
        return Witness(Edges(self.space, ends, weights), self._upper(members, sure, weights))

    def _sure(self, members: Sequence[H], pairs: Pairs) -> Pairs:
        ends, moved = _ends(members, pairs)
        centre = len(ends)
        asked = [*moved, *((end, centre) for end in range(centre))]
        size = sample_size(self.ball.epsilon)
        lengths = length_bounds(self.space, [*ends, self.ball.centre], asked, self.rng, size)
        inside = [most <= self.ball.radius for _, most in lengths[len(pairs) :]]
        return [
            pair
            for pair, (first, second), (least, _) in zip(pairs, moved, lengths, strict=False)
            if inside[first] and inside[second] and least > self.ball.epsilon
        ]

    def _upper(self, members: Sequence[H], pairs: Pairs, weights: list[int]) -> Fraction:
        """The best split that may have mass τ.

        This is too low only if one interval misses: that for the true value's splitters.
        """
        ends, moved = _ends(members, pairs)
        leaving: Counter[int] = Counter()
        for part in Partition.batches(self.space, ends, self.rng, self.points):
            survivors = Edges(part, moved, weights).survivors(np.arange(len(part.weights)))
            for left, weight in zip(np.maximum(*survivors).tolist(), part.weights, strict=True):
                leaving[left] += weight
        total, hits = leaving.total(), 0
        for left in sorted(leaving):
            hits += leaving[left]
            if share_bounds(hits, total, exact=self.exact)[1] >= self.tau:
                break
        return 1 - Fraction(left, sum(weights))


def _ends(members: Sequence[H], pairs: Pairs) -> tuple[list[H], Pairs]:
    """The members that these pairs join, and the pairs by their positions among those."""
    rows = {row: place for place, row in enumerate({end for pair in pairs for end in pair})}
    return [members[row] for row in rows], [(rows[first], rows[second]) for first, second in pairs]
