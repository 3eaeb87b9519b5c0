"""The three-step learner for linear separators on the circle (section 2.1)."""

from bisect import bisect_left
from fractions import Fraction
from math import ceil

import numpy as np

from splitindex.impl.base.arrays import Points
from splitindex.impl.base.logarithms import ceil_lg, ceil_ln
from splitindex.impl.classes.circle.arc import Arc
from splitindex.impl.learners.bounds import MOSTLY, Bound, Setting
from splitindex.impl.learners.oracle import Oracle, Pool
from splitindex.impl.learners.queries import Queries
from splitindex.impl.learners.run import Outcome, Run


def pool_size(epsilon: Fraction, delta: Fraction) -> int:
    """m = ⌈(2/ε) ln(4/δ)⌉, enough to hit the mass ε/2 on each side of each boundary."""
    return ceil_ln(4 / delta, epsilon / 2)


def circle(oracle: Oracle[Arc], epsilon: Fraction, delta: Fraction) -> Run[Arc]:
    """Draw a pool, query at random until both labels show, then search for the two boundaries.

    The error is at most ε with probability ≥ 1−δ. If the target's smaller class has mass i, the
    stage `both-labels` takes at most min(m, ⌈3/i⌉) queries with probability ≥ 9/10. The stage
    `search` takes at most 2⌈lg m⌉. A pool with one label throughout gives that constant.
    """
    pool = oracle.draw(pool_size(epsilon, delta))
    queries = Queries(oracle, "both-labels")
    common = queries.ask(pool, 0)  # the order of drawing is a random order
    other = next((at for at in range(1, len(pool)) if queries.ask(pool, at) != common), None)
    if other is None:
        return queries.finish(Arc(Fraction(0), Fraction(common)), Outcome.ONE_LABEL)

    queries.stage = "search"
    positive, negative = pool.points[[0, other] if common else [other, 0]].tolist()
    angles = np.sort(pool.points)
    start = _boundary(queries, pool, angles, negative, positive, True)
    stop = _boundary(queries, pool, angles, positive, negative, False)
    return queries.finish(Arc(start % 1, (stop - start) % 1))


def _boundary(
    queries: Queries[Arc], pool: Pool, angles: Points, start: float, stop: float, wanted: bool
) -> Fraction:
    """Where the label turns to the one that is wanted, going up from angle `start` to `stop`.

    `angles` is the pool, sorted. The k of them that lie between take at most ⌈lg(k+1)⌉ queries.
    """
    size = len(angles)
    first = int(np.searchsorted(angles, start, side="right"))
    end = int(np.searchsorted(angles, stop)) + (size if stop < start else 0)

    def is_wanted(place: int) -> bool:
        return queries.ask_for(pool, angles[place % size]) == wanted

    def turned(place: int) -> Fraction:
        return Fraction(angles[place % size]) + place // size

    changed = bisect_left(range(end), True, lo=first, key=is_wanted)
    return (turned(changed - 1) + turned(changed)) / 2


def circle_bound(setting: Setting[Arc]) -> Bound:
    pool = pool_size(setting.epsilon, setting.delta)
    smaller = min(setting.target.length, 1 - setting.target.length)
    first = min(pool, ceil(3 / smaller)) if smaller else pool
    return Bound(first + 2 * ceil_lg(pool), MOSTLY)
