"""Which points each learner queries, when a population stands for the version space."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from splitindex.impl.base.arrays import Counts, Labels
from splitindex.impl.learners.queries import Queries
from splitindex.impl.metrics.long_edges import LongEdges

CANDIDATES = 16  # drawn points that are expected to separate the two farthest members

Gaps = NDArray[np.float64]


class Rule(NamedTuple):
    """`ask` makes one round's queries, given the members and the distances between them."""

    stage: str
    ask: Callable[[Queries[Any], Sequence[Any], Gaps], None]


def _ask_all(queries: Queries[Any], members: Sequence[Any], gaps: Gaps) -> None:
    pool = queries.oracle.draw(ceil(1 / gaps.max()))
    for position in range(len(pool)):
        queries.ask(pool, position)


def _asking_best(cost: Callable[[Labels, Gaps], Counts], wanted: int) -> Callable[..., None]:
    """Query the point of disagreement that costs least, and of equals the first drawn."""

    def ask(queries: Queries[Any], members: Sequence[Any], gaps: Gaps) -> None:
        pool = queries.oracle.draw(ceil(wanted / gaps.max()))
        labels = queries.oracle.space.predict(members, pool.points)
        contested = np.flatnonzero((labels != labels[0]).any(axis=0))
        if len(contested):
            queries.ask(pool, int(contested[cost(labels[:, contested], gaps).argmin()]))

    return ask


def _edges_left(labels: Labels, gaps: Gaps) -> Counts:
    """Figure 3's Q is the pairs longer than half the diameter."""
    is_long = gaps > gaps.max() / 2
    edges = LongEdges.of_blocks(len(gaps), lambda rows, columns: is_long[rows, columns])
    return np.maximum(*edges.survivors(labels))


def _members_left(labels: Labels, gaps: Gaps) -> Counts:
    ones = labels.sum(axis=0)
    return np.asarray(np.maximum(ones, len(labels) - ones))


def _order_drawn(labels: Labels, gaps: Gaps) -> Counts:
    return np.arange(labels.shape[1])


PASSIVE = Rule("sample", _ask_all)
CAL = Rule("disagreement", _asking_best(_order_drawn, 2))
SPLITTING = Rule("splitting", _asking_best(_edges_left, CANDIDATES))
GBS = Rule("halving", _asking_best(_members_left, CANDIDATES))
