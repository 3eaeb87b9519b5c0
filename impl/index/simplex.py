"""A dense simplex that generates its edges, for the program described in cases.py.

Row i of a tableau says: basic[i] = tableau[i, 0] − Σ tableau[i, j]·nonbasic[j]. Row 0 is the gain.
The name OBJECTIVE also marks column 0, and the empty columns that pad a row to whole lanes.
Floats choose the multipliers, but the load and gain returned are exact for the integers returned.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from splitindex.impl.base.compiled import compiled
from splitindex.impl.index.cases import (
    CAP,
    EDGE,
    FREE,
    GAIN,
    KINDS,
    LINK,
    LOAD,
    OBJECTIVE,
    PRICE,
    SPARE,
    SPLIT,
    SPLIT_ONE,
)
from splitindex.impl.index.lanes import FLOATS, WHOLES, if_greater, load, spread, store, total

Array = NDArray[Any]
TINY = 1e-9
LEAST_PIVOT = 1e-7
RANGE = 2.0**30  # loads fit 32 bits, and gains with 20-bit masses are exact in floats
NOISE = 1e-13
WORK = 10**8  # arithmetic between two looks at the clock
SOLVED, CUT_OFF, PAUSED, STUCK = range(4)


@compiled
def integers(values: Array, whole: Array) -> float:
    """Scale to whole numbers, exactly if a small common denominator exists. Return the scale."""
    size = 1.0
    for value in values:
        size += abs(value)
    scale, most = 1.0, np.floor(RANGE / size)
    for value in values:
        target = rest = value * scale
        before, denominator = 0.0, 1.0
        while abs(target * denominator - np.rint(target * denominator)) > (
            1e-11 * size * scale * denominator
        ):
            rest = 1 / (rest - np.floor(rest))
            before, denominator = denominator, np.floor(rest) * denominator + before
            if not scale * denominator < most:
                break
        scale = min(most, scale * denominator)
        if scale == most:
            break
    for i in range(len(values)):
        whole[i] = max(0.0, np.rint(values[i] * scale))
    return scale


@compiled
def _heaviest(columns: Array, flips: Array, long: Array, shares: Array, best: Array) -> int:
    """The greatest load of a long edge. `best[:, g]` gets the heaviest (load, h > g).

    `shares[x]` is what answers 0 and 1 add. The loads of one hypothesis follow from those of the
    one before, at the few points where the two differ.
    """
    width, floor = long.shape[1], -(2**31)
    steps = np.empty(2 * len(columns) * WHOLES, np.int32)
    for left in range(0, width, WHOLES):
        loads, tops, partners, h = spread(0), spread(floor), spread(0), len(long) - 1
        for x in range(len(columns)):
            mask = load(columns, x * width + left)
            step = (mask & shares[x, 0] + shares[x, 1]) - shares[x, 0]
            loads += if_greater(mask, -1, shares[x, 0], 0)
            store(steps, 2 * x * WHOLES, spread(0) - step)
            store(steps, (2 * x + 1) * WHOLES, step)
        for flip in flips:
            if flip >= 0:
                loads += load(steps, flip * WHOLES)
            elif h > left:
                counted = if_greater(load(long, h * width + left), -1, floor, loads)
                partners = if_greater(counted, tops, h, partners)
                tops = if_greater(counted, tops, counted, tops)
                h -= 1
            else:
                break
        store(best, left, tops)
        store(best, width + left, partners)
    return _greatest(best[0])


@compiled
def _greatest(numbers: Array) -> int:
    greatest = numbers[0]
    for i in range(len(numbers)):
        greatest = max(greatest, numbers[i])
    return int(greatest)


@compiled
def _coefficient(constraint: int, variable: int, labels: Array, masses: Array) -> float:
    x, kind = variable >> 3, variable & 7
    if constraint <= EDGE:
        return float(LOAD[kind, labels[-constraint >> 20, x] + labels[-constraint & ~EDGE, x]])
    if constraint == CAP:
        return 0.0 if kind == PRICE else 0.5 + x * 0.618034 % 1  # uneven, or every pivot ties
    if kind == PRICE:
        return float(-masses[LINK - constraint])
    return 1.0 if kind == SPARE and x == LINK - constraint else 0.0


@compiled
def _subtract(tableau: Array, row: int, factor: float, other: int) -> None:
    width = tableau.shape[1]
    for j in range(0, width, FLOATS):
        entries = load(tableau, row * width + j) - load(tableau, other * width + j) * factor
        store(tableau, row * width + j, entries)


@compiled
def _pivot(tableau: Array, rows: int, row: int, column: int, scratch: Array) -> None:
    inverse, others = 1 / tableau[row, column], 0
    for i in range(rows):
        scratch[others] = i
        others += (abs(tableau[i, column]) > NOISE) & (i != row)
    for j in range(tableau.shape[1]):
        tableau[row, j] *= inverse
    tableau[row, column] = 1 + inverse
    for k in range(others):
        _subtract(tableau, int(scratch[k]), tableau[int(scratch[k]), column], row)
    tableau[row, column] = inverse


@compiled
def _first_least(numbers: Array, count: int) -> int:
    """The place of the least finite number after the one at 0, or else 0."""
    place, least = 0, np.inf
    for i in range(1, count):
        place, least = i if numbers[i] < least else place, min(least, numbers[i])
    return place


@compiled
def _choose(tableau: Array, rows: int, scratch: Array) -> tuple[int, int]:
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


@compiled
def _adapt(
    labels: Array, masses: Array, wanted: Array, old: Array, names: Array
) -> tuple[Array, Array, Array, int]:
    """A roomy copy of the tableau, with a column for each wanted variable that it lacks."""
    missing, old_width, free = wanted.copy(), old.shape[1], 0
    for i, name in enumerate(names):
        if name >= 0:
            missing[name] = False
        free += 0 < i < old_width and (name == OBJECTIVE or (name >= 0 and not wanted[name]))
    for name in range(len(missing)):
        free -= missing[name]
    width = old_width + (max(0, -free) + FLOATS - 1) // FLOATS * FLOATS
    height = len(old) + 3 * width + len(masses) + 8
    tableau, basic = np.empty((height, width)), np.empty(height, np.int64)
    nonbasic, rows = np.empty(width, np.int64), 0
    for i in range(len(old)):
        name = basic[rows] = names[old_width + i]
        if not EDGE < name <= LINK or wanted[KINDS * (LINK - name) + SPARE]:
            for j in range(0, width, FLOATS):
                entries = load(old, i * old_width + j) if j < old_width else spread(0.0)
                store(tableau, rows * width + j, entries)
            rows += 1
    for j in range(width):
        name = nonbasic[j] = names[j] if j < old_width else OBJECTIVE
        if name >= 0 and not wanted[name]:
            _clear(tableau, rows, nonbasic, j)
    j = 1
    for name in range(len(missing)):
        if missing[name]:
            while nonbasic[j] != OBJECTIVE:
                j += 1
            nonbasic[j] = name
            for i in range(1, rows):
                if basic[i] < 0:
                    tableau[i, j] = _coefficient(basic[i], name, labels, masses)
            for tight in range(old_width):
                if nonbasic[tight] <= CAP:
                    entry = _coefficient(nonbasic[tight], name, labels, masses)
                    for i in range(rows if entry else 0):
                        tableau[i, j] += entry * tableau[i, tight]
    return tableau, basic, nonbasic, rows


@compiled
def _clear(tableau: Array, rows: int, nonbasic: Array, column: int) -> None:
    """Forget the variable of this column, which some other can then take."""
    nonbasic[column] = OBJECTIVE
    for i in range(rows):
        tableau[i, column] = 0


@compiled
def _express(
    tableau: Array,
    basic: Array,
    nonbasic: Array,
    first: int,
    end: int,
    labels: Array,
    masses: Array,
) -> None:
    """Write the new constraints named by `basic[first:end]` in terms of the nonbasic variables."""
    for row in range(first, end):
        for j in range(0, tableau.shape[1], FLOATS):
            store(tableau, row * tableau.shape[1] + j, spread(0.0))
        tableau[row, 0] = basic[row] <= EDGE
    for j, name in enumerate(nonbasic):
        for row in range(first, end if name >= 0 else 0):
            tableau[row, j] = _coefficient(basic[row], name, labels, masses)
    for i in range(1, first):
        for row in range(first, end if basic[i] >= 0 else 0):
            factor = _coefficient(basic[row], basic[i], labels, masses)
            if factor:
                _subtract(tableau, row, factor, i)


@compiled
def _trim(tableau: Array, basic: Array, rows: int, keep: int) -> int:
    """Drop all but `keep` of the slack edges, the slackest first. Return the rows left."""
    bar, count = 1.5, keep + 1
    while count > keep and bar > 1e-3:
        bar, count = 0.7 * bar, 0
        for i in range(rows):
            count += (basic[i] <= EDGE) & (tableau[i, 0] <= bar)
    width, left = tableau.shape[1], 0
    for i in range(rows):
        if basic[i] <= EDGE and (tableau[i, 0] > bar or count > keep):
            count -= tableau[i, 0] <= bar
            continue
        basic[left] = basic[i]
        for j in range(0, width if left < i else 0, FLOATS):
            store(tableau, left * width + j, load(tableau, i * width + j))
        left += 1
    return left


@compiled
def _weigh(
    cases: Array, masses: Array, budget: float, whole: Array, shares: Array
) -> tuple[int, int]:
    """Fill in each point's shares of a load. Return the gain and the sum of the multipliers."""
    points, price = len(cases), whole[-1]
    gain, size = -budget * price, price
    for x, case in enumerate(cases):
        first, second = whole[x], whole[points + x]
        shares[x, 0], shares[x, 1] = LOAD[case, 0] * first, LOAD[case, 2] * first - second
        gain += (min(first, price * masses[x]) if case == SPARE else GAIN[case] * first) - second
        size += first + second
    return int(np.ceil(gain)), size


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
    tableau, basic, nonbasic, rows = _adapt(labels, masses, wanted, old, names)
    width = len(nonbasic)
    for j, name in enumerate(nonbasic):
        tableau[0, j] = 0 if name < 0 else budget if name == PRICE else -GAIN[name & 7]
    for i in range(1, rows):
        name = basic[i]
        if name >= 0 and wanted[name]:
            _subtract(tableau, 0, budget if name == PRICE else -float(GAIN[name & 7]), i)

    values, whole = np.empty(2 * points + 1), np.zeros(2 * points + 1, np.int64)
    shares, best = np.empty((points, 2), np.int64), np.empty((2, long.shape[1]), np.int32)
    scratch = np.empty(len(basic))
    status, heaviest, gain, work = PAUSED, 0, 0, 0
    for step in range(50 * width + 200):
        if work > WORK:
            break
        row, column = _choose(tableau, rows, scratch)
        if (row == 0) != (column == 0):
            status = STUCK
            break
        if row:
            _pivot(tableau, rows, row, column, scratch)
            basic[row], nonbasic[column] = nonbasic[column], basic[row]
            if nonbasic[column] >= 0 and not wanted[nonbasic[column]]:
                _clear(tableau, rows, nonbasic, column)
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
            gain, size = _weigh(cases, masses, budget, whole, shares)
            heaviest = _heaviest(columns, flips, long, shares, best)
            work += len(flips) * len(long) // 4
            bar = int(scale * (1 + 20 * TINY) + (size + scale) * width / RANGE)  # past rounding
            if gain > cutoff * max(heaviest, 0):
                status = CUT_OFF
                break
            if heaviest <= bar:
                status = SOLVED
                break
            rows = before = _trim(tableau, basic, rows, width)
            for _ in range(min(3 * width // 5, 64)):
                top = _greatest(best[0])
                if top <= bar:
                    break
                g = (step + rows) * 7919 % best.shape[1]  # spread the choice among equals
                while best[0, g] != top:
                    g = g + 1 if g + 1 < best.shape[1] else 0
                basic[rows], best[0, g] = EDGE * best[1, g] - g, bar
                rows += 1
        _express(tableau, basic, nonbasic, before, rows, labels, masses)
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
