"""The simplex's pivots, in floats: choosing one, and making it."""

import numpy as np

from splitindex.impl.base.arrays import Array
from splitindex.impl.base.compiled import compiled
from splitindex.impl.index.lanes import FLOATS, if_greater, load, spread, store, total

TINY = 1e-9
LEAST_PIVOT = 1e-7
NOISE = 1e-13


@compiled
def subtract(tableau: Array, row: int, factor: float, other: int) -> None:
    width = tableau.shape[1]
    for j in range(0, width, FLOATS):
        entries = load(tableau, row * width + j) - load(tableau, other * width + j) * factor
        store(tableau, row * width + j, entries)


@compiled
def pivot(tableau: Array, rows: int, row: int, column: int, scratch: Array) -> None:
    inverse, others = 1 / tableau[row, column], 0
    for i in range(rows):
        scratch[others] = i
        others += (abs(tableau[i, column]) > NOISE) & (i != row)
    for j in range(tableau.shape[1]):
        tableau[row, j] *= inverse
    tableau[row, column] = 1 + inverse
    for k in range(others):
        subtract(tableau, int(scratch[k]), tableau[int(scratch[k]), column], row)
    tableau[row, column] = inverse


@compiled
def _first_least(numbers: Array, count: int) -> int:
    """The place of the least finite number after the one at 0, or else 0."""
    place, least = 0, np.inf
    for i in range(1, count):
        place, least = i if numbers[i] < least else place, min(least, numbers[i])
    return place


@compiled
def choose_pivot(tableau: Array, rows: int, scratch: Array) -> tuple[int, int]:
    """The steepest dual pivot if a row is violated, else a primal one. (0, 0) at the optimum.

    Adding TINY in a ratio test favours the largest pivot among near ties.
    """
    width, violated = tableau.shape[1], 0
    for i in range(1, rows):
        scratch[violated] = i
        violated += tableau[i, 0] < -10 * TINY
    row, steepest = 0, 0.0
    for k in range(violated):
        i, squares = int(scratch[k]), spread(1 / FLOATS)
        for j in range(0, width, FLOATS):
            entries = load(tableau, i * width + j)
            squares += entries * entries
        slope = tableau[i, 0] ** 2 / total(squares)
        row, steepest = i if slope > steepest else row, max(steepest, slope)
    for j in range(0, width, FLOATS):
        costs = load(tableau, j)
        if row:
            entries = load(tableau, row * width + j) * -1.0
            ratios = (if_greater(costs, 0, costs, 0) + TINY) / entries
            store(scratch, j, if_greater(entries, LEAST_PIVOT, ratios, np.inf))
        else:
            squares = spread(1.0)
            for i in range(1, rows):
                entries = load(tableau, i * width + j)
                squares += entries * entries
            store(scratch, j, if_greater(costs, -10 * TINY, np.inf, costs * costs / squares * -1.0))
    column = _first_least(scratch, width)
    if row or not column:
        return row, column
    for i in range(1, rows):
        entry = tableau[i, column]
        ratio = (max(tableau[i, 0], 0.0) + TINY) / max(entry, LEAST_PIVOT)
        scratch[i] = ratio if entry > LEAST_PIVOT else np.inf
    return _first_least(scratch, rows), column
