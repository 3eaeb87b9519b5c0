"""A table and an ε, cut down to what the search needs, and the exact worth of an edge set."""

from collections.abc import Sequence
from fractions import Fraction
from math import floor, gcd

import numpy as np

from splitindex.impl.base.arrays import Array, Labels
from splitindex.impl.base.bracket import Bracket
from splitindex.impl.base.clock import Clock
from splitindex.impl.base.errors import InputError
from splitindex.impl.base.twins import merge_twins
from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.index.kernel.cases import FREE, ONE, ZERO
from splitindex.impl.index.tree import Tree
from splitindex.impl.metrics.long_edges import distance_test

Witness = dict[tuple[int, int], int]
"""Long edges, as pairs of the problem's hypotheses, with their multiplicities."""

MOST_HYPOTHESES = 20_000
MOST_POINTS = 4_000
BLOCK = 256
ALWAYS_MARKED = 1024  # rows, which take a moment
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
    `rows` and `points` lead back to the table. If the `clock` runs out on a large one, `long` has
    only some of the long edges, and the problem is not whole.
    """

    def __init__(
        self, table: Table, members: Sequence[int], epsilon: Fraction, clock: Clock
    ) -> None:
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
        labels = labels.take(self.points, axis=1)
        keys = [row.tobytes() for row in np.packbits(labels[:, ::-1], axis=1)]
        order = sorted(range(len(keys)), key=keys.__getitem__)
        self.rows: list[int] = np.asarray(members)[order].tolist()
        self.labels = np.ascontiguousarray(labels[order]).view(np.uint8)
        self._mark_long(clock)

    def _mark_long(self, clock: Clock) -> None:
        """`long` is a lower triangle, padded, with −1 for a long edge: a mask for the kernel."""
        count = len(self.labels)
        self.long = np.zeros((count, -(-count // PADDING) * PADDING), np.int8)
        self.edge_count, self.is_whole = 0, True
        self.first_edge: Witness = {}  # a witness to start from
        is_long = distance_test(self.labels.view(bool), self.weights, self.limit)
        for top in range(0, count if self.points else 0, BLOCK):
            if top >= ALWAYS_MARKED and not clock.left:
                self.is_whole = False
                return
            block = is_long(slice(top, top + BLOCK), slice(0, top + BLOCK))
            block[:, top:] &= np.tri(len(block), k=-1, dtype=bool)
            self.long[top : top + BLOCK, : block.shape[1]] = -block.view(np.int8)
            self.edge_count += int(np.count_nonzero(block))
            if self.edge_count and not self.first_edge:
                h, g = divmod(int(block.argmax()), block.shape[1])
                self.first_edge = {(top + h, g): 1}

    def lemma_1(self, budget: int) -> tuple[Fraction, Tree]:
        """The lower bound that needs no search, in which the masses themselves are multipliers."""
        bound = Fraction(max(0, self.limit + 1 - budget), max(1, sum(self.weights) - budget))
        return bound, self.leaf(self.weights)

    def leaf(self, multipliers: list[int]) -> Tree:
        """The tree that is one leaf."""
        part = np.array([len(multipliers), *multipliers], object)
        return Tree([part], [], self.weights, 0)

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
