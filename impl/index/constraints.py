"""Adding the rows and columns that a tableau of the simplex needs, and dropping the others."""

import numpy as np

from splitindex.impl.base.arrays import Array
from splitindex.impl.base.compiled import compiled
from splitindex.impl.index.cases import CAP, EDGE, KINDS, LINK, LOAD, OBJECTIVE, PRICE, SPARE
from splitindex.impl.index.lanes import FLOATS, load, spread, store
from splitindex.impl.index.pivots import subtract


@compiled
def coefficient(constraint: int, variable: int, labels: Array, masses: Array) -> float:
    x, kind = variable >> 3, variable & 7
    if constraint <= EDGE:
        return float(LOAD[kind, labels[-constraint >> 20, x] + labels[-constraint & ~EDGE, x]])
    if constraint == CAP:
        return 0.0 if kind == PRICE else 0.5 + x * 0.618034 % 1  # uneven, or every pivot ties
    if kind == PRICE:
        return float(-masses[LINK - constraint])
    return 1.0 if kind == SPARE and x == LINK - constraint else 0.0


@compiled
def adapt(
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
            clear(tableau, rows, nonbasic, j)
    j = 1
    for name in range(len(missing)):
        if missing[name]:
            while nonbasic[j] != OBJECTIVE:
                j += 1
            nonbasic[j] = name
            for i in range(1, rows):
                if basic[i] < 0:
                    tableau[i, j] = coefficient(basic[i], name, labels, masses)
            for tight in range(old_width):
                if nonbasic[tight] <= CAP:
                    entry = coefficient(nonbasic[tight], name, labels, masses)
                    for i in range(rows if entry else 0):
                        tableau[i, j] += entry * tableau[i, tight]
    return tableau, basic, nonbasic, rows


@compiled
def clear(tableau: Array, rows: int, nonbasic: Array, column: int) -> None:
    """Forget the variable of this column, which some other can then take."""
    nonbasic[column] = OBJECTIVE
    for i in range(rows):
        tableau[i, column] = 0


@compiled
def express(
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
            tableau[row, j] = coefficient(basic[row], name, labels, masses)
    for i in range(1, first):
        for row in range(first, end if basic[i] >= 0 else 0):
            factor = coefficient(basic[row], basic[i], labels, masses)
            if factor:
                subtract(tableau, row, factor, i)


@compiled
def trim(tableau: Array, basic: Array, rows: int, keep: int) -> int:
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
