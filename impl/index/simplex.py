"""A dense simplex that generates its edges, for the program described in cases.py.

Row i of a tableau says: basic[i] = tableau[i, 0] − Σ tableau[i, j]·nonbasic[j]. Row 0 is the gain.
The name OBJECTIVE also marks column 0, and the empty columns that pad a row to whole lanes.
Floats choose the multipliers, but the load and gain returned are exact for the integers returned.
"""

import numpy as np

from splitindex.impl.base.arrays import Array
from splitindex.impl.base.compiled import compiled
from splitindex.impl.index.cases import (
    EDGE,
    FREE,
    GAIN,
    KINDS,
    LINK,
    PRICE,
    SPARE,
    SPLIT,
    SPLIT_ONE,
)
from splitindex.impl.index.constraints import adapt, clear, express, trim
from splitindex.impl.index.pivots import TINY, choose_pivot, pivot, subtract
from splitindex.impl.index.pricing import RANGE, greatest, heaviest_load, integers, weigh

WORK = 10**8  # arithmetic between two looks at the clock
SOLVED, CUT_OFF, PAUSED, STUCK = range(4)


@compiled
def solve(
    labels: Array,
    columns: Array,
    flips: Array,
    long: Array,
    masses: Array,
    cases: Array,
    budget: float,
    old: Array,
    names: Array,
    cutoff: float,
) -> tuple[int, Array, Array, Array, int, int, int]:
    """Go on from a tableau until it is optimal for these cases, or gain/load passes the cutoff.

    `names` are those of its columns and then its rows. Returns the status, the new tableau and
    names, whole multipliers with their load and gain, and the point to branch on.
    """
    points = len(cases)
    wanted = np.zeros(KINDS * points, np.bool_)
    for x in range(points):
        wanted[KINDS * x + cases[x]] = cases[x] != FREE
        wanted[KINDS * x + SPLIT_ONE] = cases[x] == SPLIT
        wanted[PRICE] |= cases[x] == SPARE
    tableau, basic, nonbasic, rows = adapt(labels, masses, wanted, old, names)
    width = len(nonbasic)
    for j, name in enumerate(nonbasic):
        tableau[0, j] = 0 if name < 0 else budget if name == PRICE else -GAIN[name & 7]
    for i in range(1, rows):
        name = basic[i]
        if name >= 0 and wanted[name]:
            subtract(tableau, 0, budget if name == PRICE else -float(GAIN[name & 7]), i)

    values, whole = np.empty(2 * points + 1), np.zeros(2 * points + 1, np.int64)
    shares, best = np.empty((points, 2), np.int64), np.empty((2, long.shape[1]), np.int32)
    scratch = np.empty(len(basic))
    status, heaviest, gain, work = PAUSED, 0, 0, 0
    for step in range(50 * width + 200):
        if work > WORK:
            break
        row, column = choose_pivot(tableau, rows, scratch)
        if (row == 0) != (column == 0):
            status = STUCK
            break
        if row:
            pivot(tableau, rows, row, column, scratch)
            basic[row], nonbasic[column] = nonbasic[column], basic[row]
            if nonbasic[column] >= 0 and not wanted[nonbasic[column]]:
                clear(tableau, rows, nonbasic, column)
            work += rows * width
            continue
        values[:] = 0
        for i in range(1, rows):
            if basic[i] >= 0 and wanted[basic[i]]:
                x, kind = basic[i] >> 3, basic[i] & 7
                values[-1 if kind == PRICE else x + points * (kind == SPLIT_ONE)] = tableau[i, 0]
        before = rows
        for x in range(points):
            if cases[x] == SPARE and values[x] > values[-1] * masses[x] + 20 * TINY:
                basic[rows] = LINK - x
                rows += 1
        if rows == before:
            scale = integers(values, whole)
            gain, size = weigh(cases, masses, budget, whole, shares)
            heaviest = heaviest_load(columns, flips, long, shares, best)
            work += len(flips) * len(long) // 4
            bar = int(scale * (1 + 20 * TINY) + (size + scale) * width / RANGE)  # past rounding
            if gain > cutoff * max(heaviest, 0):
                status = CUT_OFF
                break
            if heaviest <= bar:
                status = SOLVED
                break
            rows = before = trim(tableau, basic, rows, width)
            for _ in range(min(3 * width // 5, 64)):
                top = greatest(best[0])
                if top <= bar:
                    break
                g = (step + rows) * 7919 % best.shape[1]  # spread the choice among equals
                while best[0, g] != top:
                    g = g + 1 if g + 1 < best.shape[1] else 0
                basic[rows], best[0, g] = EDGE * best[1, g] - g, bar
                rows += 1
        express(tableau, basic, nonbasic, before, rows, labels, masses)
    else:
        status = STUCK
    rows *= status != CUT_OFF
    kept, names = tableau[:rows].copy(), np.empty(width + rows, np.int64)
    for i in range(len(names)):
        names[i] = nonbasic[i] if i < width else basic[i - width]
    point = _neediest(survivors(labels, kept, names), cases, masses, budget, whole) if rows else -1
    return status, kept, names, whole[:-1], heaviest, gain, point


@compiled
def survivors(labels: Array, tableau: Array, names: Array) -> Array:
    """The weight of the edges that each answer leaves at each point."""
    left = np.zeros((2, labels.shape[1]))
    for j in range(tableau.shape[1]):
        weight, h, g = tableau[0, j], -names[j] >> 20, -names[j] & ~EDGE
        if names[j] <= EDGE and weight > TINY:
            for x in range(labels.shape[1]):
                left[0, x] += weight * (1 - (labels[h, x] | labels[g, x]))
                left[1, x] += weight * (labels[h, x] & labels[g, x])
    return left


@compiled
def _neediest(left: Array, cases: Array, masses: Array, budget: float, whole: Array) -> int:
    """An undecided point that is far from covered, heavy, and has a large multiplier; or −1."""
    point, most, largest = -1, 0.0, 1
    for x in range(len(cases)):
        largest = max(largest, whole[x])
    for x in range(len(cases)):
        lack = 1 - max(left[0, x], left[1, x])
        if cases[x] <= SPARE and lack > 1e-6:
            need = lack * (min(masses[x], budget) + 1e-3) * (whole[x] / largest + 0.1)
            if need > most:
                point, most = x, need
    return point
