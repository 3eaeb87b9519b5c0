"""Binary search for a threshold (section 2.1)."""

from fractions import Fraction
from functools import partial
from math import inf

import numpy as np

from splitindex.impl.base.arrays import Points, chunks
from splitindex.impl.base.logarithms import ceil_lg
from splitindex.impl.classes.line.hypotheses import Thresholds
from splitindex.impl.classes.line.version_space import ThresholdVersions
from splitindex.impl.learners.bounds import ALWAYS, Bound, Setting
from splitindex.impl.learners.oracle import Oracle
from splitindex.impl.learners.queries import Queries
from splitindex.impl.learners.run import Outcome, Run
from splitindex.impl.metrics.distributions import LineDistribution, Position


def binary_search(oracle: Oracle[Position], epsilon: Fraction, delta: Fraction) -> Run[Position]:
    """Draw m = ⌈ln(2/δ)/ε⌉ points, and find all their labels with at most ⌈lg(m+1)⌉ queries.

    The error is at most ε with probability ≥ 1−δ, under any distribution. A step's `hypotheses`
    counts the labellings of the pool that are left. Of two middle points, the upper is queried.
    """
    assert isinstance(oracle.space, Thresholds)
    versions, queries = ThresholdVersions(), Queries(oracle, "search")
    pool = oracle.draw(versions.sample_size(epsilon, delta))
    points = _sorted_distinct(pool.points)
    low, high = 0, len(points)
    while low < high:
        middle = (low + high) // 2
        answer = queries.ask_for(pool, points[middle])
        low, high = (low, middle) if answer else (middle + 1, high)
        versions.add(points.item(middle), answer)
        gap = partial(_gap, oracle.space.distribution, versions.negative, versions.positive)
        queries.note(hypotheses=high - low + 1, measure=gap)
    one_label = versions.negative == -inf or versions.positive == inf
    return queries.finish(versions.member(), Outcome.ONE_LABEL if one_label else Outcome.FINISHED)


def _sorted_distinct(points: Points) -> Points:
    """As `np.unique`, but with one copy of the points, and not two."""
    ordered, count = np.sort(points), 1
    for chunk in chunks(len(ordered) - 1):
        later = ordered[1:][chunk]
        new = later[later != ordered[chunk]]
        ordered[count : count + len(new)] = new
        count += len(new)
    return ordered[:count]


def _gap(distribution: LineDistribution, negative: Position, positive: Position) -> Fraction:
    return distribution.below(positive) - distribution.at_most(negative)


def binary_search_bound(setting: Setting[Position]) -> Bound:
    return Bound(ceil_lg(setting.sample_size() + 1), ALWAYS)
