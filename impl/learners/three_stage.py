"""The three-stage learner for separators on the lifted circle in R³ (section 2.1)."""

from bisect import bisect_left
from fractions import Fraction
from math import ceil, floor

import numpy as np

from splitindex.impl.base.arrays import Points, Positions, chunks
from splitindex.impl.base.errors import InputError
from splitindex.impl.base.logarithms import ceil_lg, ceil_ln
from splitindex.impl.classes.circle.arc import HALF
from splitindex.impl.classes.lifted.hypotheses import LiftedCircle
from splitindex.impl.classes.lifted.plane import DOWN, Plane
from splitindex.impl.learners.bounds import ALWAYS, Bound, Setting
from splitindex.impl.learners.oracle import Oracle
from splitindex.impl.learners.queries import Queries
from splitindex.impl.learners.run import Outcome, Run


def cell_count(epsilon: Fraction) -> int:
    """J = ⌈4/ε⌉, but at least 9, so that two cells are less than a quarter of a turn."""
    return max(9, ceil(4 / epsilon))


def pool_size(epsilon: Fraction, delta: Fraction, tau: Fraction) -> int:
    """⌈(J/τ) ln(2J/δ)⌉ draws hit all J cells of both circles, τ being the lighter one's mass."""
    if not tau:
        raise InputError("the three-stage learner needs a trace mass above 0")
    cells = cell_count(epsilon)
    return ceil_ln(2 * cells / delta, min(tau, 1 - tau) / cells)


def three_stage(oracle: Oracle[Plane], epsilon: Fraction, delta: Fraction) -> Run[Plane]:
    """Let the lower circle, which every tilted target halves, point to the cap on the upper one.

    With probability ≥ 1−δ the error is at most ε, on every target. It takes at most 4 + 3⌈lg J⌉
    labels: 2 + ⌈lg J⌉ in the stage `direction`, 2 in `both-labels`, and 2⌈lg J⌉ in `search`.
    The paper's second stage finds a point of each label, which an empty or tiny cap does not
    allow. Here two equal answers end the run, as the other label then has mass below ε.
    """
    assert isinstance(oracle.space, LiftedCircle)
    queries, cells = Queries(oracle, "direction"), cell_count(epsilon)
    pool = oracle.draw(pool_size(epsilon, delta, oracle.space.tau))
    angles, heights = pool.points.T
    if heights.all() or not heights.any():
        return queries.finish(DOWN, Outcome.EXHAUSTED)
    lower, upper = _kept_points(pool.points, cells)

    def ask(circle: Positions, cell: int) -> bool:
        return queries.ask(pool, circle[cell % cells])

    def search(circle: Positions, origin: int, end: int, wanted: bool) -> int:
        """The first cell past the origin with this label, which the end is known to have."""
        way = range(origin + 1, end)
        return way.start + bisect_left(way, True, key=lambda cell: ask(circle, cell) == wanted)

    start = heights.argmin()
    first, angle = queries.ask(pool, int(start)), Fraction(angles[start])
    crossing = search(lower, floor(cells * angle), floor(cells * (angle + HALF)), not first)
    # The other label lies around `near`, on both circles, and the first label around `far`.
    near, far = crossing + cells // 4, crossing + 3 * cells // 4
    vertical = ask(lower, near if first else far)

    queries.stage = "both-labels"
    at_near, at_far = ask(upper, near), ask(upper, far)
    if vertical or at_near == first or at_far != first:
        direction = Fraction(crossing, cells) + (-HALF if first else HALF) / 2
        outcome = Outcome.FINISHED if at_near == at_far else Outcome.INCONSISTENT
        return queries.finish(Plane(None if vertical else direction, int(at_near)), outcome)

    queries.stage = "search"
    out, back = search(upper, near, far, first), search(upper, far, near + cells, not first)
    rise, fall = (out, back) if first else (back, out + cells)
    return queries.finish(Plane(Fraction(rise + fall, 2 * cells), Fraction(fall - rise, cells)))


def _kept_points(points: Points, cells: int) -> list[Positions]:
    """On each circle, the first point drawn in each cell. An empty cell takes the next one's."""
    first_in_cell = np.full(2 * cells, len(points))
    for chunk in chunks(len(points)):
        angles, heights = points[chunk].T
        cell = (cells * angles).astype(int) + cells * (heights > 0)
        np.minimum.at(first_in_cell, cell, np.arange(chunk.start, chunk.stop))
    kept = []
    for circle in first_in_cell.reshape(2, cells):
        hit = np.flatnonzero(circle < len(points))
        kept.append(circle[hit[np.searchsorted(hit, np.arange(cells)) % len(hit)]])
    return kept


def three_stage_bound(setting: Setting[Plane]) -> Bound:
    return Bound(4 + 3 * ceil_lg(cell_count(setting.epsilon)), ALWAYS)
