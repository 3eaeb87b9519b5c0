"""Choosing, among some members of a class, edges that few points split."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from math import ceil, sqrt

import numpy as np
from numpy.random import Generator

from splitindex.impl.base.arrays import Labels, Positions
from splitindex.impl.estimate.weighting import MOST_EDGES, Floats, Weighted, balanced, quantile
from splitindex.impl.sampling.partition import Partition

Pairs = list[tuple[int, int]]

LEAST_POINTS, MOST_POINTS = 2**16, 2**21
MOST_COLUMNS = 2**13
GREATEST_COUNTS = 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 64  # tried when weights are made whole
WORTH = 1.002  # a larger edge set must be harder by this factor


@dataclass(frozen=True)
class HardEdgeSets:
    """Edge sets, each under the name of its kind. A pair is listed as often as it counts.

    The `hardest` has this index. A later search can go on from the `weighted` edges.
    """

    candidates: list[tuple[str, Pairs]]
    hardest: Pairs
    index: float
    weighted: Weighted


def sample_size(epsilon: Fraction) -> int:
    """Enough points to bound a mass near ε within about a sixth of itself."""
    return max(LEAST_POINTS, min(ceil(2000 / epsilon), MOST_POINTS))


def long_pairs(partition: Partition, radius: Fraction, epsilon: Fraction) -> Positions:
    """The pairs in the ball around row 0 that are long by so much that a fresh sample agrees."""
    lengths = partition.gaps().clip(0, 1)
    if partition.exact:
        doubt = np.full_like(lengths, max(float(epsilon) * 1e-9, 1e-14))
        inside = np.array([partition.distance(0, row) <= radius for row in range(len(lengths))])
    else:
        size = sample_size(epsilon)
        doubt = 11 * np.sqrt(lengths * (1 - lengths) / size) + 30 / size
        inside = (lengths[0] + doubt[0] <= float(radius)) | (radius == 1)
    inside &= _first_twins(partition.labels) == np.arange(len(lengths))
    long = (lengths - doubt > float(epsilon)) & inside & inside[:, None]
    return np.argwhere(np.triu(long, 1))


def least_overlapping(differs: Labels, chances: Floats, most: int) -> list[int]:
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
    """Looks among the `long` pairs for at most `most` edges that points of mass τ split badly.

    Its stars are around the row `hub`.
    """

    def __init__(
        self,
        partition: Partition,
        long: Positions,
        tau: Fraction,
        rng: Generator,
        *,
        most: int,
        hub: int = 0,
    ) -> None:
        self.long, self.rng, self.most = long, rng, most
        self.hub = _first_twins(partition.labels)[hub]
        self.labels, self.chances = _disputed(partition, np.unique(long), rng)
        self.spare = _spare(partition, float(tau))

    def search(self, earlier: Weighted | None = None) -> HardEdgeSets:
        """The weights start from the `earlier` ones, or else from the plain edge sets."""
        candidates = list(self._plain())
        start = earlier and self._still_long(earlier)
        answers = start.majority(self.labels) if start else self.labels[self.hub]
        start = start or _evenly([pair for _, pairs in candidates for pair in pairs])
        against = self.labels != answers
        weighted = balanced(start, self.long, against, self.chances, self.spare)
        candidates.append(("weighted edge sets", self._made_whole(weighted)))
        apart = self._apart(weighted.pairs, self.most)
        candidates.append(("disjoint edges", self._hardest_prefix(apart)))
        hardest = self._hardest([pairs for _, pairs in candidates])
        return HardEdgeSets(candidates, hardest, self.index(hardest), weighted)

    def index(self, pairs: Pairs) -> float:
        """The ρ that all but the spared points stay within."""
        edges = _evenly(pairs)
        return self._index(edges.weights.astype(np.float32) @ self._survives(edges.pairs))

    def _plain(self) -> Iterator[tuple[str, Pairs]]:
        on_hub = (self.long == self.hub).any(axis=1)
        spokes, others = self.long[on_hub], self.rng.permutation(self.long[~on_hub])[:MOST_EDGES]
        some = np.vstack([spokes, others])
        apart = self._apart(some, self.most)
        yield "single edges", _listed(apart[:1])
        if len(spokes):
            yield "stars", self._hardest_prefix(self._apart(spokes, len(spokes)))
        yield "disjoint edges", self._hardest_prefix(apart)
        for size in self.rng.integers(2, 9, size=4):
            yield "random edge sets", _listed(self.rng.choice(some, size))

    def _apart(self, pairs: Positions, most: int) -> Positions:
        first, second = self.labels[pairs.T]
        return pairs[least_overlapping(first != second, self.chances, most)]

    def _survives(self, pairs: Positions) -> Labels:
        """For each edge, where answer 1 leaves it, and beside that where answer 0 does."""
        first, second = self.labels[pairs.T]
        return np.hstack([first & second, ~(first | second)])

    def _index(self, left: Floats) -> float:
        return quantile(1 - left.reshape(2, -1).max(axis=0), self.chances, self.spare)

    def _hardest(self, edge_sets: list[Pairs]) -> Pairs:
        edge_sets = sorted(edge_sets, key=len)
        return edge_sets[_first_least([self.index(pairs) for pairs in edge_sets])]

    def _hardest_prefix(self, pairs: Positions) -> Pairs:
        # Row by row: NumPy's `cumsum` walks down each column, many times more slowly.
        lefts = accumulate(self._survives(pairs).astype(np.int16))
        indices = [self._index(left / size) for size, left in enumerate(lefts, 1)]
        return _listed(pairs[: 1 + _first_least(indices)])

    def _still_long(self, edges: Weighted) -> Weighted | None:
        is_long = np.zeros((len(self.labels),) * 2, dtype=bool)
        is_long[tuple(self.long.T)] = True
        pairs = np.sort(edges.pairs, axis=1)
        kept = is_long[tuple(pairs.T)]
        return Weighted(pairs[kept], edges.weights[kept]).heaviest() if kept.any() else None

    def _made_whole(self, edges: Weighted) -> Pairs:
        shares = edges.weights / edges.weights.max()
        roundings = [np.rint(shares * greatest).astype(int) for greatest in GREATEST_COUNTS]
        roundings = [counts for counts in roundings if counts.sum() <= self.most] or roundings[:1]
        table = np.array([counts / counts.sum() for counts in roundings], dtype=np.float32)
        indices = [self._index(left) for left in table @ self._survives(edges.pairs)]
        return _listed(edges.pairs.repeat(roundings[_first_least(indices)], axis=0))


def _spare(partition: Partition, tau: float) -> float:
    """The mass that may split well: under τ by so much that cells, or a larger sample, agree."""
    if partition.exact:
        return tau * (1 - 1e-6)
    return max(tau / 2, tau - 4 * sqrt(max(tau, 0) / partition.total))


def _disputed(partition: Partition, rows: Positions, rng: Generator) -> tuple[Labels, Floats]:
    """The labels and masses of the points on which these rows differ, thinned if they are many."""
    disputed = (partition.labels[rows] != partition.labels[rows[0]]).any(axis=0)
    labels, chances = partition.labels[:, disputed], partition.chances[disputed]
    if len(chances) > MOST_COLUMNS:
        step = chances.sum() / MOST_COLUMNS
        counts = np.diff(np.floor(chances.cumsum() / step + rng.random()), prepend=0)
        labels, chances = labels[:, counts > 0], counts[counts > 0] * step
    return np.ascontiguousarray(labels), chances


def _first_twins(labels: Labels) -> Positions:
    """For each row, the first row that equals it."""
    firsts: dict[bytes, int] = {}
    return np.array([firsts.setdefault(row.tobytes(), k) for k, row in enumerate(labels)])


def _first_least(indices: list[float]) -> int:
    enough = min(indices) * WORTH + 1e-6  # single floats round by so much
    return next(position for position, index in enumerate(indices) if index <= enough)


def _evenly(pairs: Pairs) -> Weighted:
    counts = Counter(pairs)
    return Weighted(np.array([*counts]), np.array([*counts.values()]) / len(pairs))


def _listed(pairs: Positions) -> Pairs:
    return [(first, second) for first, second in pairs.tolist()]
