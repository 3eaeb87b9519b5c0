"""Weights for edges, such that all but a few points split them badly.

Suppose that each point has its answer. A point's load is the weight of the edges that its answer
removes, and the point splits the edges no better than that. Multiplicative weights even out the
loads: a point near the greatest load is dear, and an edge pays for the points that remove it.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from splitindex.impl.base.arrays import Labels, Positions

Floats = NDArray[np.floating[Any]]

SHARPNESS = np.geomspace(4, 120, 4 * 16).reshape(4, -1)  # a row for each batch of new edges
MOMENTUM = 0.8
NEW_EDGES, MOST_EDGES = 100, 400
NEW_WEIGHT, NEGLIGIBLE = 0.1, 0.01  # as shares of the greatest weight


@dataclass(frozen=True)
class Weighted:
    """Each row of `pairs` is the two ends of an edge. The weights add up to 1."""

    pairs: Positions
    weights: Floats

    def majority(self, labels: Labels) -> Labels:
        """The label that most of the ends give each point. That answer leaves the most edges."""
        votes = np.bincount(self.pairs.ravel(), self.weights.repeat(2), len(labels))
        return np.asarray(votes.astype(np.float32) @ labels > 1)

    def heaviest(self) -> "Weighted":
        """Heaviest first, and without those that hardly count."""
        order = np.argsort(-self.weights, kind="stable")[:MOST_EDGES]
        kept = order[self.weights[order] >= NEGLIGIBLE * self.weights.max()]
        return Weighted(self.pairs[kept], self.weights[kept] / self.weights[kept].sum())


def quantile(values: Floats, chances: Floats, mass: float) -> float:
    """The greatest value that points of this mass reach. Points that are not given have 0."""
    order = np.argsort(-values)
    enough = int(np.searchsorted(chances[order].cumsum(), mass))
    return float(values[order[enough]]) if enough < len(order) else 0.0


def balanced(
    start: Weighted, long: Positions, against: Labels, chances: Floats, spare: float
) -> Weighted:
    """Better weights, on these edges and others of the `long` pairs.

    `against` says where each member differs from the answer. Points of mass `spare` may have
    any load.
    """
    edges, prices = start, np.zeros(len(chances))
    for batch, steps in enumerate(SHARPNESS):
        if batch:
            edges = _joined(edges, _cheapest(long, against, prices))
        removes = csr_array(against[edges.pairs].any(axis=1)).astype(float)
        removed_by, weights, velocity = removes.T, edges.weights, np.zeros(len(edges.weights))
        for sharpness in steps:
            loads = np.asarray(removed_by @ weights)
            if not (level := quantile(loads, chances, spare)):
                return Weighted(edges.pairs, weights).heaviest()
            prices = chances * np.exp(-sharpness * np.abs(loads / level - 1).clip(max=1))
            costs = removes @ prices
            bargains = np.log((costs / (costs @ weights)).clip(0.05, 20))
            velocity = MOMENTUM * velocity - bargains / sharpness
            weights = weights * np.exp(velocity)
            weights /= weights.sum()
        edges = Weighted(edges.pairs, weights).heaviest()
    return edges


def _cheapest(long: Positions, against: Labels, prices: Floats) -> Positions:
    rooted = against * np.sqrt(prices / prices.max()).clip(1e-9).astype(np.float32)
    shared, (first, second) = rooted @ rooted.T, long.T
    costs = shared[first, first] + shared[second, second] - shared[first, second]
    return long[np.argsort(costs, kind="stable")[:NEW_EDGES]]


def _joined(edges: Weighted, new: Positions) -> Weighted:
    """The new edges together get little weight, since they may all load one point."""
    pairs, firsts = np.unique(np.vstack([edges.pairs, new]), axis=0, return_index=True)
    share = NEW_WEIGHT * min(edges.weights.max(), 2 / len(new))
    weights = np.append(edges.weights, np.full(len(new), share))[firsts]
    return Weighted(pairs, weights / weights.sum())
