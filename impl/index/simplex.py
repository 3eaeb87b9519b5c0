"""A dense simplex that generates its edges, for the program described in cases.py.

Row i of a tableau says: basic[i] = tableau[i, 0] − Σ tableau[i, j]·nonbasic[j]. Row 0 is the gain.
Floats choose the multipliers, but the load and gain returned are exact for the integers returned.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from impl.compiled import compiled
from impl.index.cases import (
    CAP,
    EDGE,
    FREE,
    GAIN,
    KINDS,
    LINK,
    LOAD,
    PRICE,
    SPARE,
    SPLIT,
    SPLIT_ONE,
)

Array = NDArray[Any]
TINY = 1e-9
LEAST_PIVOT = 1e-7
RANGE = 2.0**30  # loads fit 32 bits
LANES = 32
SOLVED, PAUSED, STUCK = range(3)


@compiled
def integers(values: Array, whole: Array) -> float:
    """Scale to whole numbers, exactly if a small common denominator exists. Return the scale."""
    total = 1.0
    for value in values:
        total += abs(value)
    scale, most = 1.0, np.floor(RANGE / total)
    for value in values:
        target = rest = value * scale
        before, denominator = 0.0, 1.0
        while abs(target * denominator - np.rint(target * denominator)) > (
            1e-11 * total * scale * denominator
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
def heaviest_partners(columns: Array, long: Array, shares: Array, best: Array, bar: int) -> int:
    """The greatest load of a long edge. `best[h]` gets the heaviest (load, g < h) above the bar.

    `shares[x]` is what answers 0 and 1 add. The loads of one hypothesis follow from those of the
    one before, at the few points where the two differ.
    """
    loads = np.zeros(columns.shape[1], np.int32)
    held = np.zeros(len(columns), np.int8)
    floor = np.int32(-(2**31))
    offset, greatest = 0, int(floor)
    for x in range(len(columns)):
        offset += shares[x, 0]
        step, column = np.int32(-shares[x, 0]), columns[x]
        for g in range(len(loads)):
            loads[g] += column[g] & step
    for h in range(len(long) - 1, 0, -1):
        reach = (h + LANES - 1) // LANES * LANES
        for x in range(len(columns)):
            if columns[x, h] != held[x] and (shares[x, 0] or shares[x, 1]):
                held[x] = columns[x, h]
                sign = 1 if held[x] else -1
                offset -= sign * shares[x, 0]
                step, column = np.int32(sign * (shares[x, 0] + shares[x, 1])), columns[x]
                for g in range(reach):
                    loads[g] += column[g] & step
        top, partners = floor, long[h]
        for g in range(reach):
            top = max(top, np.int32(loads[g] & partners[g] | floor & ~partners[g]))
        best[h, 0] = floor
        if top > floor:
            greatest = max(greatest, top + offset)
            if top + offset > bar:
                g = h * 7919 % reach  # spread the choice among equals
                while not partners[g] or loads[g] != top:
                    g = g + 1 if g + 1 < reach else 0
                best[h, 0], best[h, 1] = top + offset, g
    return greatest


@compiled
def _coefficient(constraint: int, variable: int, labels: Array, masses: Array) -> float:
    x, kind = variable >> 3, variable & 7
    if constraint <= EDGE:
        return float(LOAD[kind, labels[-constraint >> 20, x] + labels[-constraint & ~EDGE, x]])
    if constraint == CAP:
        return 0.0 if kind == PRICE else 1.0
    if kind == PRICE:
        return float(-masses[LINK - constraint])
    return 1.0 if kind == SPARE and x == LINK - constraint else 0.0


@compiled
def _subtract(tableau: Array, row: int, factor: float, other: Array) -> None:
    for j in range(len(other)):
        tableau[row, j] -= factor * other[j]


@compiled
def _pivot(tableau: Array, basic: Array, nonbasic: Array, row: int, column: int) -> None:
    lead = np.empty(tableau.shape[1])
    inverse = 1 / tableau[row, column]
    tableau[row, column] = 1
    for j in range(len(lead)):
        lead[j] = tableau[row, j] = tableau[row, j] * inverse
    lead[column] += 1
    for i in range(len(basic)):
        factor = tableau[i, column]
        if i != row and factor:
            for j in range(len(lead)):
                tableau[i, j] -= factor * lead[j]
    basic[row], nonbasic[column] = nonbasic[column], basic[row]


@compiled
def _choose(tableau: Array, basic: Array, nonbasic: Array, wanted: Array) -> tuple[int, int]:
    """A dual pivot if a row is violated, else a primal one. (0, 0) at the optimum."""
    row, column, score = 0, 0, 0.0
    for i in range(1, len(basic)):
        if tableau[i, 0] < -TINY:
            first, second = 1.0, 0.0
            for j in range(0, tableau.shape[1], 2):
                first += tableau[i, j] ** 2
                second += tableau[i, j + 1] ** 2
            if tableau[i, 0] ** 2 > score * (first + second):
                row, score = i, tableau[i, 0] ** 2 / (first + second)
    # Both ratio tests are Harris's: of the nearly least ratios, the one with the largest pivot.
    limit, size = np.inf, LEAST_PIVOT
    if row:
        for j in range(1, len(nonbasic)):
            if -tableau[row, j] > LEAST_PIVOT and (nonbasic[j] < 0 or wanted[nonbasic[j]]):
                limit = min(limit, (max(tableau[0, j], 0.0) + TINY) / -tableau[row, j])
        for j in range(1, len(nonbasic)):
            entry = -tableau[row, j]
            if entry > size and tableau[0, j] <= limit * entry:
                if nonbasic[j] < 0 or wanted[nonbasic[j]]:
                    column, size = j, entry
        return row, column
    norms = np.ones(tableau.shape[1])
    for i in range(1, len(basic)):
        for j in range(len(norms)):
            norms[j] += tableau[i, j] ** 2
    for j in range(1, len(nonbasic)):
        if tableau[0, j] < -10 * TINY and (nonbasic[j] < 0 or wanted[nonbasic[j]]):
            if tableau[0, j] ** 2 > score * norms[j]:
                column, score = j, tableau[0, j] ** 2 / norms[j]
    if column:
        for i in range(1, len(basic)):
            if tableau[i, column] > LEAST_PIVOT:
                limit = min(limit, (max(tableau[i, 0], 0.0) + TINY / 2) / tableau[i, column])
        for i in range(1, len(basic)):
            if tableau[i, column] > size and tableau[i, 0] <= limit * tableau[i, column]:
                row, size = i, tableau[i, column]
    return row, column


@compiled
def _adapt(
    labels: Array, masses: Array, wanted: Array, old: Array, old_basic: Array, old_nonbasic: Array
) -> tuple[Array, Array, Array]:
    """A roomy copy of the tableau, with a column for each wanted variable that it lacks."""
    missing = wanted.copy()
    for ids in (old_basic, old_nonbasic):
        for name in ids:
            if name >= 0:
                missing[name] = False
    nonbasic = np.empty(len(old_nonbasic) + 2 * len(masses) + 1, np.int64)
    source = np.empty(len(old_nonbasic), np.int64)
    kept = 0
    for j, name in enumerate(old_nonbasic):
        if name < 0 or wanted[name]:
            nonbasic[kept], source[kept] = name, j
            kept += 1
    count = kept
    for name in range(len(missing)):
        if missing[name]:
            nonbasic[count] = name
            count += 1
    height = len(old_basic) + 4 * count + len(masses) + 32
    tableau, basic = np.empty((height, (count + 7) // 8 * 8)), np.empty(height, np.int64)
    for i, name in enumerate(old_basic):
        basic[i] = name
        for j in range(tableau.shape[1]):
            tableau[i, j] = old[i, source[j]] if j < kept else 0.0
        if i and name < 0:
            for j in range(kept, count):
                tableau[i, j] = _coefficient(name, nonbasic[j], labels, masses)
    for tight in range(1, kept):
        if nonbasic[tight] < 0:
            for j in range(kept, count):
                entry = _coefficient(nonbasic[tight], nonbasic[j], labels, masses)
                if entry:
                    for i in range(len(old_basic)):
                        tableau[i, j] += entry * tableau[i, tight]
    return tableau, basic, nonbasic[:count]


@compiled
def _express(
    tableau: Array, basic: Array, nonbasic: Array, row: int, labels: Array, masses: Array
) -> None:
    """Write the constraint named by `basic[row]` in terms of the nonbasic variables."""
    name, entries = basic[row], np.zeros(tableau.shape[1])
    entries[0] = name <= EDGE
    for j in range(1, len(nonbasic)):
        if nonbasic[j] >= 0:
            entries[j] = _coefficient(name, nonbasic[j], labels, masses)
    for i in range(1, len(basic)):
        if basic[i] >= 0:
            factor = _coefficient(name, basic[i], labels, masses)
            if factor:
                for j in range(len(entries)):
                    entries[j] -= factor * tableau[i, j]
    for j in range(len(entries)):
        tableau[row, j] = entries[j]


@compiled
def _trim(tableau: Array, basic: Array, keep: int) -> int:
    """Drop all but about `keep` of the slack edges. Return the number of rows left."""
    bar = 1.0
    while True:
        count = 0
        for i in range(len(basic)):
            count += basic[i] <= EDGE and tableau[i, 0] <= bar
        if count <= keep or bar < TINY:
            break
        bar *= 0.7
    rows = 0
    for i in range(len(basic)):
        if basic[i] <= EDGE:
            if tableau[i, 0] > bar or not keep:
                continue
            keep -= 1
        if rows < i:
            basic[rows] = basic[i]
            for j in range(tableau.shape[1]):
                tableau[rows, j] = tableau[i, j]
        rows += 1
    return rows


@compiled
def solve(
    labels: Array,
    columns: Array,
    long: Array,
    masses: Array,
    cases: Array,
    budget: float,
    old: Array,
    old_basic: Array,
    old_nonbasic: Array,
    work: float,
    tune: Array,
) -> tuple[int, Array, Array, Array, Array, int, int]:
    """Go on from a tableau to the optimum for these cases, or until `work` is used up.

    Returns the status, the tableau with its names, and whole multipliers with their load and gain.
    """
    points = len(cases)
    wanted, costs = np.zeros(KINDS * points, np.bool_), np.zeros(KINDS * points)
    for x in range(points):
        wanted[KINDS * x + cases[x]] = cases[x] != FREE
        wanted[KINDS * x + SPLIT_ONE] = cases[x] == SPLIT
        wanted[PRICE] |= cases[x] == SPARE
    for name in range(len(wanted)):
        costs[name] = wanted[name] * (-budget if name == PRICE else GAIN[name & 7])
    tableau, basic, nonbasic = _adapt(labels, masses, wanted, old, old_basic, old_nonbasic)
    rows, width = len(old_basic), len(nonbasic)
    for j in range(tableau.shape[1]):
        tableau[0, j] = -costs[nonbasic[j]] if j < width and nonbasic[j] >= 0 else 0.0
    for i in range(1, rows):
        if basic[i] >= 0:
            _subtract(tableau, 0, -costs[basic[i]], tableau[i])

    values, whole = np.empty(2 * points + 1), np.zeros(2 * points + 1, np.int64)
    shares, best = np.empty((points, 2), np.int64), np.zeros((len(long), 2), np.int64)
    status, load, gain, patience = PAUSED, 0, 0.0, 200 * width + 1000
    while work > 0:
        row, column = _choose(tableau, basic[:rows], nonbasic, wanted)
        patience -= 1
        if (row == 0) != (column == 0) or not patience:
            status = STUCK
            break
        if row:
            _pivot(tableau, basic[:rows], nonbasic, row, column)
            work -= rows * width
            tune[4] += 1
            continue
        tune[5] += 1
        values[:] = 0
        for i in range(1, rows):
            if basic[i] >= 0 and wanted[basic[i]]:
                x, kind = basic[i] >> 3, basic[i] & 7
                values[-1 if kind == PRICE else x + points * (kind == SPLIT_ONE)] = tableau[i, 0]
        before = rows
        for x in range(points):
            if cases[x] == SPARE and values[x] > values[-1] * masses[x] + 10 * TINY:
                basic[rows] = LINK - x
                rows += 1
        if rows == before:
            scale = integers(values, whole)
            gain, total = -budget * whole[-1], 0
            for x in range(points):
                shares[x, 0] = LOAD[cases[x], 0] * whole[x]
                shares[x, 1] = LOAD[cases[x], 2] * whole[x] - whole[points + x]
                counted = min(whole[x], whole[-1] * masses[x]) if cases[x] == SPARE else whole[x]
                gain += GAIN[cases[x]] * counted - whole[points + x]
                total += whole[x] + whole[points + x]
            bar = int(scale + (total + whole[-1] + scale) * width / RANGE)  # past rounding errors
            load = heaviest_partners(columns, long, shares, best, bar)
            work -= len(long) ** 2 * (1 + points / 8)
            if load <= bar:
                status = SOLVED
                break
            rows = before = _trim(tableau, basic[:rows], int(tune[0] * width))
            for _ in range(min(4 + int(tune[1] * width), len(basic) - rows - points)):
                h = 1
                for other in range(2, len(long)):
                    if best[other, 0] > best[h, 0]:
                        h = other
                if best[h, 0] <= bar:
                    break
                basic[rows], best[h, 0] = EDGE * h - best[h, 1], bar
                rows += 1
        for i in range(before, rows):
            _express(tableau, basic[:rows], nonbasic, i, labels, masses)
    if status != SOLVED:
        load, gain = 0, 0.0
    tableau, basic = tableau[:rows].copy(), basic[:rows].copy()
    return status, tableau, basic, nonbasic, whole[:-1], load, int(np.ceil(gain))


@compiled
def survivors(labels: Array, tableau: Array, nonbasic: Array) -> tuple[Array, float]:
    """The weight of the edges that each answer leaves at each point, and their whole weight."""
    left, total = np.zeros((2, labels.shape[1])), 0.0
    for j, name in enumerate(nonbasic):
        weight = tableau[0, j]
        if name <= EDGE and weight > TINY:
            total += weight
            first, second = labels[-name >> 20], labels[-name & ~EDGE]
            for x in range(len(first)):
                left[0, x] += weight * (1 - (first[x] | second[x]))
                left[1, x] += weight * (first[x] & second[x])
    return left, total
