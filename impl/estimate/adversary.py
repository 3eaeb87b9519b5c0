"""Choosing, among some members of a class, edges that few points split."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import ceil

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from splitindex.impl.base.arrays import Labels
from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.index import splitting_index
from splitindex.impl.sampling.partition import Partition

Pairs = list[tuple[int, int]]
Floats = NDArray[np.float32]

MOST_EDGES = 400
MOST_STEPS = 70
SOLVER_HYPOTHESES, SOLVER_POINTS = 10, 14
LEAST_POINTS, MOST_POINTS = 2**16, 2**21


@dataclass(frozen=True)
class HardEdgeSets:
    """Edge sets, each under the name of its kind. The hardest has these `ends`, and this index."""

    candidates: list[tuple[str, Pairs]]
    ends: list[int]
    index: float


def sample_size(epsilon: Fraction) -> int:
    """Enough points to bound a mass near ε within about a sixth of itself."""
    return max(LEAST_POINTS, min(ceil(2000 / epsilon), MOST_POINTS))


def long_pairs(partition: Partition, radius: Fraction, epsilon: Fraction) -> Pairs:
    """The pairs in the ball around row 0 that are long by so much that a fresh sample agrees."""
    lengths = partition.gaps().clip(0, 1)
    if partition.exact:
        doubt = np.full_like(lengths, float(epsilon) * 1e-9)
        inside = np.array([partition.distance(0, row) <= radius for row in range(len(lengths))])
    else:
        size = sample_size(epsilon)
        doubt = 11 * np.sqrt(lengths * (1 - lengths) / size) + 30 / size
        inside = (lengths[0] + doubt[0] <= float(radius)) | (radius == 1)
    long = (lengths - doubt > float(epsilon)) & inside & inside[:, None]
    return [(first, second) for first, second in np.argwhere(np.triu(long, 1)).tolist()]


def least_overlapping(differs: Labels, chances: NDArray[np.float64], most: int) -> list[int]:
    """Rows in turn, each the one that least overlaps the union so far, and the lightest of such."""
    columns = np.ascontiguousarray(differs.T)
    cost, chosen = np.einsum("p,pr->r", chances, columns) / 64, []
    free = np.ones(len(chances), dtype=bool)
    for _ in range(min(most, len(differs))):
        chosen.append(row := int(cost.argmin()))
        taken = differs[row] & free
        free &= ~taken
        cost += np.einsum("p,pr->r", chances[taken], columns[taken])
        cost[row] = np.inf
    return chosen


class Adversary:
    """Looks among the `long` pairs for edges that points of mass under τ can ρ-split.

    Its stars are around the row `hub`.
    """

    def __init__(
        self,
        partition: Partition,
        long: Pairs,
        rho: Fraction,
        tau: Fraction,
        rng: Generator,
        hub: int = 0,
    ) -> None:
        self.partition, self.rho, self.tau, self.rng = partition, float(rho), float(tau), rng
        self.spokes = [pair for pair in long if hub in pair]
        others = [pair for pair in long if hub not in pair]
        self.long = self.spokes + [others[k] for k in rng.permutation(len(others))[:MOST_EDGES]]
        first, second = partition.labels[np.array(self.long).T]
        self._survives = np.hstack([first & second, ~(first | second)]).astype(np.float32)
        self._cut = first != second
        self.steps = min(MOST_STEPS, 4 + ceil(2 / max(self.rho, 1 / MOST_STEPS)))

    def search(self, epsilon: Fraction) -> HardEdgeSets:
        candidates = list(self._candidates())
        hardest = min((pairs for _, pairs in candidates), key=self.index)
        ends = list(dict.fromkeys(end for pair in hardest for end in pair))
        if solved := self._solved(ends, epsilon):
            candidates.append(("the solver's edge sets", solved))
        return HardEdgeSets(candidates, ends, self.index(hardest))

    def _candidates(self) -> Iterator[tuple[str, Pairs]]:
        shortest = int((self._cut @ self.partition.chances).argmin())
        yield "single edges", [self.long[shortest]]
        if self.spokes:
            cut = self._cut[: len(self.spokes)]
            star = least_overlapping(cut, self.partition.chances, len(cut))
            yield "stars", self._hardest_prefix(star)
        apart = least_overlapping(self._cut, self.partition.chances, self.steps)
        yield "disjoint edges", self._hardest_prefix(apart)
        for start in (shortest, *self.rng.integers(len(self.long), size=3).tolist()):
            yield "steered edge sets", self._hardest_prefix(self._climb(start))
        for size in self.rng.integers(2, 9, size=2):
            drawn = self.rng.integers(len(self.long), size=size)
            yield "random edge sets", [self.long[k] for k in drawn]

    def index(self, pairs: Pairs) -> float:
        """The ρ that points of mass τ reach on these edges."""
        left = self._survives[[self.long.index(pair) for pair in pairs]].mean(axis=0)
        return self._index(self._split(left))

    @staticmethod
    def _split(left: Floats) -> Floats:
        return np.asarray(1 - left.reshape(2, -1).max(axis=0))

    def _index(self, split: Floats) -> float:
        order = np.argsort(-split, kind="stable")
        enough = np.searchsorted(self.partition.chances[order].cumsum(), self.tau)
        return float(split[order[min(int(enough), len(order) - 1)]])

    def _hardest_prefix(self, edges: list[int]) -> Pairs:
        shares = self._survives[edges].cumsum(axis=0) / np.arange(1, len(edges) + 1)[:, None]
        size = 1 + np.argmin([self._index(self._split(left)) for left in shares])
        return [self.long[edge] for edge in edges[:size]]

    def _climb(self, start: int) -> list[int]:
        """Keep adding the edge that best survives the worse answers at the best splitters."""
        edges, left = [start], self._survives[start].copy()
        power, spares = self.rng.choice([1, 2, 4, 8]), self.rng.random() < 0.5
        while len(edges) < self.steps:
            split = self._split(left / len(edges))
            if spares:  # points of mass under τ may split as well as they like
                split = np.where(split > self._index(split), 0, split)
            urgency = self.partition.chances * (split / (split.max() or 1) + 0.01) ** power
            ones, zeros = left.reshape(2, -1)
            worse = np.hstack([urgency * (ones > zeros), urgency * (ones <= zeros)])
            edges.append(int((self._survives @ worse.astype(np.float32)).argmax()))
            left += self._survives[edges[-1]]
        return edges

    def _solved(self, ends: list[int], epsilon: Fraction) -> Pairs:
        """The exact solver's worst edge set on a table of a few hypotheses and points."""
        others = self.rng.permutation(np.unique(self.long)).tolist()
        rows = list(dict.fromkeys(ends + others))[:SOLVER_HYPOTHESES]
        labels = self.partition.labels[rows]
        chances = self.partition.chances * (labels != labels[0]).any(axis=0)
        disputed = min(
            Fraction(chances.sum()).limit_denominator(ceil(10**4 / epsilon)), Fraction(1)
        )
        marks = (np.arange(SOLVER_POINTS) + self.rng.random()) / SOLVER_POINTS * chances.sum()
        columns = np.searchsorted(chances.cumsum(), marks).clip(max=len(chances) - 1)
        table = Table(
            np.column_stack([labels[:, columns], np.zeros(len(rows), dtype=bool)]),
            [*[disputed / SOLVER_POINTS] * SOLVER_POINTS, 1 - disputed],
            names=[str(row) for row in rows],
        )
        tau = min(Fraction(self.tau), Fraction(1)) if self.tau > 0 else None
        found = splitting_index(table, epsilon, tau, time_limit=None).named_witness
        edges = [
            pair
            for first, second, count in found
            if (pair := (min(ends := [int(first), int(second)]), max(ends))) in self.long
            for _ in range(count)
        ]
        return edges if len(edges) <= MOST_EDGES else list(dict.fromkeys(edges))
