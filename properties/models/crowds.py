"""Many hypotheses at once: what a metric and its long edges give, beside the class's distance."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from splitindex.impl.base.arrays import Labels, Positions
from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.core.covers import as_cover
from splitindex.impl.core.hypothesis_class import HypothesisClass, provides
from splitindex.impl.metrics.distances import PairMetric
from splitindex.impl.metrics.long_edges import LongEdges
from splitindex.properties.models.agreement import agree, compared
from splitindex.theory.language.evaluation import Values

CROWD_CHECKS = agree("distances", "diameter", "long_pairs", "edge_counts", "degrees", "survivors")
_FEW = 30  # distances that are read one by one are read among so many members


class Crowd(NamedTuple):
    """`size` hypotheses in a random order, each one of a few `kinds`, and so many points to label.

    However large the crowd, each count then follows from the distances among the kinds.
    """

    space: HypothesisClass[Any]
    kinds: Sequence[Any]
    epsilon: Fraction
    size: int
    points: int = 24
    pair_by_pair: bool = False


def rational(space: HypothesisClass[Any], distance: Fraction) -> Fraction:
    """A class without cells measures in floats. Its crowds have distances with short fractions."""
    return distance if provides(space, "cells") else distance.limit_denominator(10**9)


def distances_among(space: HypothesisClass[Any], kinds: Sequence[Any]) -> list[list[Fraction]]:
    return [[rational(space, space.distance(h, g)) for g in kinds] for h in kinds]


def _survivors(long: Labels, kind_of: Positions, labels: Labels) -> list[list[int]]:
    """At each point, the long pairs with both labels 1, and with both labels 0."""
    is_kind = (kind_of == np.arange(len(long))[:, None]).astype(np.int64)
    counts = (is_kind @ side for side in (labels, ~labels))
    return [(np.sum(count * (long @ count), axis=0) // 2).tolist() for count in counts]


def _shrinking(
    edges: LongEdges, kind_of: Positions, rng: np.random.Generator
) -> Iterator[tuple[LongEdges, Positions]]:
    """All the edges, those among most members, and those among a few far apart in the order."""
    yield edges, kind_of
    for chance in 0.7, 6 / (6 + len(kind_of)):
        kept = rng.random(len(kind_of)) < chance
        edges, kind_of = edges.keep(kept), kind_of[kept]
        yield edges, kind_of


def crowd_values(crowd: Crowd, rng: np.random.Generator) -> Values:
    space, kinds, epsilon, size, points, pair_by_pair = crowd
    distance = np.array(distances_among(space, kinds), object)
    long = (distance > epsilon).astype(bool)
    everyone = rng.permutation(size) % len(kinds)
    members = [kinds[kind] for kind in everyone]
    metric = (
        PairMetric(members, space.distance) if pair_by_pair else as_cover(space, members).metric()
    )

    few = np.arange(size)[-_FEW:]
    blocks = [(slice(size // 3, size // 2), slice(1, _FEW))]
    blocks += [(slice(at, at + 1), slice(at + 1, at + 2)) for at in few[:-1]]  # of one pair each
    gaps = metric.gaps(few[:, None], few[None])
    three = as_cover(space, members[:3]).metric()
    sizes, defined_sizes, left, defined_left = [], [], [], []
    degrees, defined_degrees = [], []
    for edges, kind_of in _shrinking(metric.long_edges(epsilon), everyone, rng):
        labels = rng.random((len(kind_of), points)) < rng.uniform(-0.1, 1.1, points)
        sizes.append(edges.size)
        degrees += edges.degrees.tolist()
        defined_degrees += (long @ np.bincount(kind_of, minlength=len(kinds)))[kind_of].tolist()
        defined_sizes += _survivors(long, kind_of, np.ones((len(kind_of), 1), bool))[0]
        left += [side.tolist() for side in edges.survivors(labels)]
        defined_left += _survivors(long, kind_of, labels)
        if isinstance(space, Table) and not pair_by_pair:  # whose edges know its labels
            left += [side.tolist() for side in edges.survivors()]
            defined_left += _survivors(long, kind_of, space.labels[kind_of])

    def among(matrix: Any, down: Any, across: Any) -> Any:
        return matrix[np.ix_(everyone[down], everyone[across])]

    return compared(
        distances=(
            [[rational(space, metric.length(gap)) for gap in row] for row in gaps],
            among(distance, few, few).tolist(),
        ),
        diameter=(rational(space, three.diameter()), among(distance, slice(3), slice(3)).max()),
        long_pairs=(
            [metric.is_long(epsilon, *block).tolist() for block in blocks],
            [among(long, *block).tolist() for block in blocks],
        ),
        edge_counts=(sizes, defined_sizes),
        degrees=(degrees, defined_degrees),
        survivors=(left, defined_left),
    )
