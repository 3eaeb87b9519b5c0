"""The three-stage learner for separators on the lifted circle in R³ (section 2.1)."""

from fractions import Fraction
from math import ceil

import numpy as np

from splitindex.impl.base.arrays import Positions
from splitindex.impl.base.errors import InputError
from splitindex.impl.base.logarithms import ceil_lg, ceil_ln
from splitindex.impl.classes.lifted.hypotheses import LiftedCircle
from splitindex.impl.classes.lifted.plane import Plane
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
    first_in_cell = np.full(2 * cells, len(pool))
    cell = (cells * angles).astype(int) + cells * (heights > 0)
    np.minimum.at(first_in_cell, cell, np.arange(len(pool)))
    lower, upper = (half[half < len(pool)] for half in first_in_cell.reshape(2, cells))
    if not (len(lower) and len(upper)):
        return queries.finish(Plane(None, Fraction(0)), Outcome.EXHAUSTED)

    def nearest(positions: Positions, angle: Fraction) -> int:
        return int(positions[np.argmin(abs((angles[positions] - float(angle) + 0.5) % 1 - 0.5))])

    start = angles.item(lower[0])
    first = queries.ask(pool, lower[0])  # its antipode has the other label
    boundary = queries.boundary(pool, lower, angles[lower], start, start + 0.5, first)
    direction = (boundary + Fraction(-1 if first else 1, 4)) % 1
    opposite = direction + Fraction(1, 2)
    vertical = queries.ask(pool, nearest(lower, opposite))

    queries.stage = "both-labels"
    front, back = nearest(upper, direction), nearest(upper, opposite)
    ahead, behind = queries.ask(pool, front), queries.ask(pool, back)
    if ahead == behind:
        return queries.finish(Plane(None if vertical else direction, Fraction(ahead)))
    if vertical or behind:
        return queries.finish(Plane(direction, Fraction(1, 2)), Outcome.INCONSISTENT)

    queries.stage = "search"
    low, cap = queries.arc(pool, upper, angles[upper], angles.item(front), angles.item(back))
    return queries.finish(Plane((low + cap / 2) % 1, cap))


def three_stage_bound(setting: Setting[Plane]) -> Bound:
    return Bound(4 + 3 * ceil_lg(cell_count(setting.epsilon)), ALWAYS)
