"""Learning on a cover so fine that no point of the sample is likely to tell it from the class."""

from collections.abc import Callable
from fractions import Fraction

import numpy as np

from splitindex.impl.base.logarithms import ceil_ln
from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.classes.table.reading.cells import MAX_CELLS
from splitindex.impl.core.covers import is_short
from splitindex.impl.core.hypothesis_class import H, checked_labels, provides
from splitindex.impl.learners.oracle import Oracle
from splitindex.impl.learners.queries import Queries
from splitindex.impl.learners.run import Outcome, Run

MOST_MEMBERS = 10**5
MOST_POINTS = 2500

TableLearner = Callable[[Oracle[int], Fraction, Fraction], Run[int]]


def learn_on_fine_cover(
    oracle: Oracle[H], epsilon: Fraction, delta: Fraction, stage: str, learner: TableLearner
) -> Run[H] | None:
    """A run with the usual guarantee, or None if the class has no cover that is short enough.

    Draw m = ⌈ln(4N/δ)/ε⌉ points, where N is `MOST_MEMBERS`, and take a cover of radius δ/(2m).
    Except with probability δ/2, the target's neighbour labels them as the target does. Except
    with δ/4, no member that errs by over ε does. Except with δ/4, the learner then finds those
    labels, on the table of the cover by the points.
    """
    space, size = oracle.space, ceil_ln(4 * MOST_MEMBERS / delta, epsilon)
    radius = delta / (2 * size)
    affordable = size <= min(MOST_POINTS, oracle.max_draws - oracle.draws)
    if not (affordable and provides(space, "cover") and is_short(space, radius, MOST_MEMBERS)):
        return None
    pool = oracle.draw(size)
    by_row = {checked_labels(space, h, pool.points).tobytes(): h for h in space.cover(radius)}
    if len(by_row) * size > MAX_CELLS:
        return None
    table = Table([np.frombuffer(row, dtype=bool) for row in by_row])
    queries = Queries(oracle, stage)
    seed = int(oracle.coins.integers(2**63))
    columns = Oracle(table, lambda column: queries.ask(pool, column), seed=seed)
    run = learner(columns, Fraction(1, 2 * size), delta / 4)  # less than one column
    outcome = Outcome.EXHAUSTED if run.outcome is Outcome.EXHAUSTED else Outcome.FINISHED
    return queries.finish(list(by_row.values())[run.hypothesis], outcome)
