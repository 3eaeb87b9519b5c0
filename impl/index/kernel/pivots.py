"""The dual simplex's pivots, in floats: choosing one, and making it."""

import numpy as np

from splitindex.impl.base.arrays import Array
from splitindex.impl.base.compiled import compiled
from splitindex.impl.index.kernel.lanes import FLOATS, if_greater, load, spread, store, total

TINY = 1e-9
LEAST_PIVOT = 1e-7
NOISE = 1e-13
PAST_VALUE = np.minimum(np.arange(FLOATS), 1.0)  # leaves out column 0


@compiled
def subtract(tableau: Array, row: int, factor: float, other: int) -> None:
    width = tableau.shape[1]
    for j in range(0, width, FLOATS):
        entries = load(tableau, row * width + j) - load(tableau, other * width + j) * factor
        store(tableau, row * width + j, entries)


@compiled
def dot(tableau: Array, row: int, vector: Array) -> float:
    width, sums = tableau.shape[1], spread(0.0)
    for j in range(0, width, FLOATS):
        sums += load(tableau, row * width + j) * load(vector, j)
    return float(total(sums))


@compiled
def pivot(tableau: Array, rows: int, row: int, column: int, places: Array) -> None:
    inverse, others = 1 / tableau[row, column], 0
    for i in range(rows):
        places[others] = i
        others += (abs(tableau[i, column]) > NOISE) & (i != row)
    for j in range(0, tableau.shape[1], FLOATS):
        store(
            tableau, row * tableau.shape[1] + j, load(tableau, row * tableau.shape[1] + j) * inverse
        )
    tableau[row, column] = 1 + inverse
    for k in range(others):
        subtract(tableau, places[k], tableau[places[k], column], row)
    tableau[row, column] = inverse


@compiled
def leaving_row(tableau: Array, rows: int, low: Array, high: Array, places: Array) -> int:
    """The row whose value is out of its bounds by the steepest way, or 0 if none is."""
    width, violated = tableau.shape[1], 0
    for i in range(1, rows):
        places[violated] = i
        violated += max(low[i] - tableau[i, 0], tableau[i, 0] - high[i]) > 10 * TINY
    row, steepest = 0, 0.0
    for k in range(violated):
        i = places[k]
        entries = load(tableau, i * width) * load(PAST_VALUE, 0)
        squares = entries * entries
        for j in range(FLOATS, width, FLOATS):
            entries = load(tableau, i * width + j)
            squares += entries * entries
        slope = max(low[i] - tableau[i, 0], tableau[i, 0] - high[i]) ** 2 / (1 + total(squares))
        row, steepest = i if slope > steepest else row, max(steepest, slope)
    return row


@compiled
def entering_column(
    tableau: Array, rows: int, row: int, at: Array, way: Array, ratios: Array, places: Array
) -> int:
    """The column that brings the row's value to 0, or 0 if there is none.

    Cheaper columns that cannot do so go to their other bound first: `way[j]` is the step there.
    Adding TINY in the ratio test favours the largest pivot among near ties.
    """
    width, sign = tableau.shape[1], 1.0 if tableau[row, 0] > 0 else -1.0
    for j in range(0, width, FLOATS):
        ways = load(way, j)
        signs = if_greater(ways, 0, 1, if_greater(spread(0.0), ways, -1, 0))
        costs, entries = load(tableau, j) * signs, load(tableau, row * width + j) * signs * sign
        quotients = (if_greater(costs, 0, costs, 0) + TINY) / entries
        store(ratios, j, if_greater(entries, LEAST_PIVOT, quotients, np.inf))
    count = 0
    for j in range(width):
        places[count], ratio = j, ratios[j]
        ratios[count] = ratio
        count += ratio < np.inf
    while count:
        first, least = 0, np.inf
        for k in range(count):
            first, least = k if ratios[k] < least else first, min(least, ratios[k])
        column = places[first]
        step = way[column]
        if sign * (tableau[row, 0] - tableau[row, column] * step) < TINY:
            return int(column)
        for i in range(rows):
            tableau[i, 0] -= tableau[i, column] * step
        at[column], way[column] = at[column] + step, -step
        count -= 1
        places[first], ratios[first] = places[count], ratios[count]
    return 0
