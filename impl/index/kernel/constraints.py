"""Adding the rows and columns that a tableau of the simplex needs, and dropping the others."""

import numpy as np

from splitindex.impl.base.arrays import Array
from splitindex.impl.base.compiled import compiled
from splitindex.impl.index.kernel.cases import EDGE, GAIN, LEVEL, LOAD, NOTHING
from splitindex.impl.index.kernel.lanes import FLOATS, load, spread, store
from splitindex.impl.index.kernel.pivots import dot, subtract

# What a variable of each kind takes from the slack of an edge with 0, 1 or 2 ends labelled 1.
TAKES = np.vstack([(LOAD - GAIN[:, None])[:LEVEL], [1, 1, 1], [-1, -1, -1]]).astype(float)


@compiled
def _takes(variable: int, first: Array, second: Array) -> float:
    x = np.uint64(variable >> 3)
    return float(TAKES[np.uint64(variable & 7), first[x] + second[x]])


@compiled
def coefficient(edge: int, variable: int, labels: Array) -> float:
    return _takes(variable, labels[-edge >> 20], labels[-edge & ~EDGE])


@compiled
def adapt(
    labels: Array, most: Array, old: Array, names: Array, room: int
) -> tuple[Array, Array, Array]:
    """A copy of the tableau, with `room` for more rows, and with the variables whose `most` is > 0.

    Returns it with the names of its rows and of its columns.
    """
    rows, old_width = old.shape
    missing, free = most > 0, 0
    for i, name in enumerate(names):
        if name >= 0:
            missing[name] = False
        free += 0 < i < old_width and (name == NOTHING or (name >= 0 and not most[name]))
    for name in range(len(missing)):
        free -= missing[name]
    width = old_width + (max(0, -free) + FLOATS - 1) // FLOATS * FLOATS
    tableau = _aligned(rows + width + room, width)
    basic, nonbasic = np.empty(len(tableau), np.int64), np.empty(width, np.int64)
    for i in range(rows):
        basic[i] = names[old_width + i]
        for j in range(0, width, FLOATS):
            entries = load(old, i * old_width + j) if j < old_width else spread(0.0)
            store(tableau, i * width + j, entries)
    for j in range(width):
        name = nonbasic[j] = names[j] if j < old_width else NOTHING
        if name >= 0 and not most[name]:
            clear(tableau, rows, nonbasic, j)
    j, taken = 1, np.zeros(width)
    for name in range(len(missing)):
        if missing[name]:
            while nonbasic[j] != NOTHING:
                j += 1
            nonbasic[j] = name
            for k, tight in enumerate(nonbasic):
                taken[k] = coefficient(tight, name, labels) if tight <= EDGE else 0
            for i in range(1, rows):
                own = coefficient(basic[i], name, labels) if basic[i] <= EDGE else 0
                tableau[i, j] = own + dot(tableau, i, taken)
    return tableau, basic, nonbasic


@compiled
def _aligned(rows: int, width: int) -> Array:
    """A matrix that starts on a cache line, or each of its vectors would straddle two."""
    numbers = np.empty(rows * width + FLOATS)
    start = -np.int64(numbers.ctypes.data) % (8 * FLOATS) // 8
    return numbers[start : start + rows * width].reshape(rows, width)


@compiled
def clear(tableau: Array, rows: int, nonbasic: Array, column: int) -> None:
    """Forget the variable of this column, which some other can then take."""
    nonbasic[column] = NOTHING
    for i in range(rows):
        tableau[i, column] = 0


@compiled
def express(
    tableau: Array, basic: Array, nonbasic: Array, at: Array, first: int, end: int, labels: Array
) -> None:
    """Write the new edges named by `basic[first:end]` in terms of the nonbasic variables."""
    places, factors = np.empty(first, np.int64), np.empty(first)
    for row in range(first, end):
        ends = labels[-basic[row] >> 20], labels[-basic[row] & ~EDGE]
        for j, name in enumerate(nonbasic):
            tableau[row, j] = _takes(name, *ends) if name >= 0 else 0
        tableau[row, 0] = -dot(tableau, row, at)
        count = 0
        for i in range(1, first):  # listed first, since a branch here could not be predicted
            places[count], factors[count] = i, _takes(basic[i], *ends) if basic[i] >= 0 else 0
            count += factors[count] != 0
        for k in range(count):
            subtract(tableau, row, factors[k], places[k])


@compiled
def trim(tableau: Array, basic: Array, rows: int, keep: int) -> int:
    """Drop all but `keep` of the slack edges, the slackest first. Return the rows left."""
    bar, count = 0.0, 0
    for i in range(rows):
        count += basic[i] <= EDGE
        bar = max(bar, tableau[i, 0] if basic[i] <= EDGE else 0)
    for _ in range(16):
        if count <= keep:
            break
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
