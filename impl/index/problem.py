"""A table and an ε, cut down to what the search needs, and the exact worth of an edge set."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from math import floor, gcd

import numpy as np

from splitindex.impl.base.arrays import Array, Labels
from splitindex.impl.base.bracket import Bracket
from splitindex.impl.base.errors import InputError
from splitindex.impl.base.twins import merge_twins
from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.index.cases import FREE, ONE, ZERO
from splitindex.impl.metrics.long_edges import distance_test

Witness = dict[tuple[int, int], int]
"""Long edges, as pairs of the problem's hypotheses, with their multiplicities."""

Tree = list[int | list[int]]

MOST_HYPOTHESES = 20_000
MOST_POINTS = 4_000
BLOCK = 256
PADDING = 64


IndexBracket = Bracket[Fraction, Witness]
"""The witness attains `upper`. A `Tree` proves `lower`; None stands for an enumeration."""


def target(upper: Fraction, goal: Fraction | None) -> Fraction:
    """The lower bound worth proving. With a goal, the question is only whether it is reached."""
    if goal is None:
        return upper
    return goal if upper >= goal else Fraction(0)


class IndexProblem:
    """The members in sorted order, on one point for each way of dividing them.

    Points that divide the members alike split the same edges, so they pool their weights.
    `rows` and `points` lead back to the table.
    """

    def __init__(self, table: Table, members: Sequence[int], epsilon: Fraction) -> None:
        if len(members) > MOST_HYPOTHESES:
            raise InputError(
                f"the index takes at most {MOST_HYPOTHESES:,} hypotheses, not {len(members):,}"
            )
        labels = table.labels[members]
        pooled = _dividing_points(labels, table.distribution.weights)
        if len(pooled) > MOST_POINTS:
            raise InputError(
                f"the index takes at most {MOST_POINTS:,} points that divide the hypotheses "
                f"in different ways, not {len(pooled):,}"
            )
        self.points, self.weights = list(pooled), list(pooled.values())
        self.weight_array = _whole_numbers(self.weights)
        self.total = table.distribution.total
        self.limit = floor(epsilon * self.total)  # a long edge weighs more
        labels = labels[:, self.points]
        order = np.lexsort(labels.T) if pooled else np.arange(len(labels))
        self.rows: list[int] = np.asarray(members)[order].tolist()
        self.labels = np.ascontiguousarray(labels[order]).view(np.uint8)
        self._implications: dict[int, list[list[int]]] = {}
        self.long = self._mark_long()

    def _mark_long(self) -> Array:
        """A lower triangle, padded, with −1 for a long edge: the kernel uses it as a mask."""
        count = len(self.labels)
        long = np.zeros((count, -(-count // PADDING) * PADDING), np.int8)
        is_long = distance_test(self.labels.view(bool), self.weights, self.limit)
        for top in range(0, count if self.points else 0, BLOCK):
            block = is_long(slice(top, top + BLOCK), slice(0, top + BLOCK))
            block[:, top:] &= np.tri(len(block), k=-1, dtype=bool)
            long[top : top + BLOCK, : block.shape[1]] = -block.view(np.int8)
        return long

    @cached_property
    def columns(self) -> Array:
        """The labels, points by hypotheses, as masks like `long`."""
        columns = np.zeros((len(self.points), self.long.shape[1]), np.int8)
        columns[:, : len(self.labels)] = -self.labels.T.view(np.int8)
        return columns

    @cached_property
    def flips(self) -> Array:
        """The hypotheses from last to first, each as its changes 2·point + label and then −1."""
        walk = np.vstack([np.zeros_like(self.labels[0]), self.labels[::-1]])
        codes = 2 * np.arange(len(self.points), dtype=np.int16) + walk[1:]
        ends = np.full((len(codes), 1), -1, np.int16)
        return np.hstack([codes, ends])[np.hstack([walk[1:] != walk[:-1], ends < 0])]

    @cached_property
    def edge_count(self) -> int:
        return int(np.count_nonzero(self.long))

    def implications(self, point: int) -> list[list[int]]:
        """Each [a, b, x] such that the hypotheses with answer a at the point all give b at x."""
        if point not in self._implications:
            sides = (self.labels[self.labels[:, point] == a] for a in (0, 1))
            holds = np.array([[~side.any(axis=0), side.all(axis=0)] for side in sides])
            holds[..., point] = False
            self._implications[point] = np.argwhere(holds).tolist()
        return self._implications[point]

    def first_edge(self) -> Witness:
        """Some long edge, as a witness to start from."""
        return {divmod(int(self.long.argmin()), self.long.shape[1]): 1}

    def survivors(self, witness: Witness) -> Array:
        """The number of edges that each answer leaves, answers by points."""
        counts = _whole_numbers(list(witness.values()))
        ones = self.labels[list(witness)].sum(axis=1)
        return np.array([counts @ (ones == 0), counts @ (ones == 2)])

    def value(self, witness: Witness, budget: int) -> Fraction:
        """The greatest ρ such that the points that ρ-split the witness weigh over the budget."""
        left = self.survivors(witness).max(axis=0).tolist()
        for count, weight in sorted(zip(left, self.weights, strict=True)):
            budget -= weight
            if budget < 0:
                return 1 - Fraction(count, sum(witness.values()))
        return Fraction(0)

    def splitting_mass(self, witness: Witness, rho: Fraction) -> Fraction:
        """P{x ρ-splits the witness}, for ρ > 0."""
        splits = self.survivors(witness).max(axis=0) <= floor((1 - rho) * sum(witness.values()))
        return Fraction(int(self.weight_array[splits].sum()), self.total)

    def answers(self, survivors: Array, budget: int) -> Array:
        """Give each point the answer that leaves more, but free the best splitters in budget."""
        cases = np.where(survivors[1] > survivors[0], ONE, ZERO).astype(np.int8)
        for x in survivors.max(axis=0).argsort(kind="stable").tolist() if budget else ():
            if self.weights[x] <= budget:
                budget -= self.weights[x]
                cases[x] = FREE
        return cases


def _dividing_points(labels: Labels, weights: list[int]) -> dict[int, int]:
    """The first point of positive weight for each way of dividing the rows, with its twins'."""
    divisions, given = labels ^ labels[0], _whole_numbers(weights)
    useful = np.flatnonzero(divisions.any(axis=0) & (given > 0))
    kept, pooled = merge_twins(divisions.take(useful, axis=1), given[useful])
    return dict(sorted(zip(useful[kept].tolist(), pooled.tolist(), strict=True)))


def _whole_numbers(numbers: list[int]) -> Array:
    return np.array(numbers, np.int64 if sum(numbers) < 2**63 else object)


def reduced(witness: Witness) -> Witness:
    """The same proportions with the fewest edges."""
    common = gcd(*witness.values())
    return {edge: count // common for edge, count in witness.items() if count}
