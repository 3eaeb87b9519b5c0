"""A dense dual simplex that generates its edges, for the program described in cases.py.

Row i of a tableau says: basic[i] = −Σ tableau[i, j]·nonbasic[j], and column 0 holds its value.
Row 0 is the objective. Every variable has two bounds, so any tableau is a start for any program.
Floats choose the multipliers, but the load and gain returned are exact for the integers returned.
"""

import numpy as np

from splitindex.impl.base.arrays import Array
from splitindex.impl.base.compiled import compiled
from splitindex.impl.index.kernel.cases import EDGE, NOTHING
from splitindex.impl.index.kernel.constraints import adapt, clear, express, trim
from splitindex.impl.index.kernel.lanes import FLOATS, WHOLES
from splitindex.impl.index.kernel.leaves import integers, weigh
from splitindex.impl.index.kernel.pivots import TINY, dot, entering_column, leaving_row, pivot
from splitindex.impl.index.kernel.pricing import LongEdges, greatest, heaviest
from splitindex.impl.index.kernel.program import (
    HIGHEST_LEVEL,
    Program,
    least_of,
    most_of,
    program_of,
    read_solution,
    set_objective,
)

WORK = 10**8  # between two looks at the clock, in updates of a tableau's entries
MOST_AT_ONCE = 128  # so many slack edges are kept, and so many new ones are added
NUDGE = 1e-7
SOLVED, CLOSED, CAPPED, PAUSED, STUCK = range(5)


@compiled
def solve(
    edges: LongEdges,
    cases: Array,
    undecided: Array,
    budget: int,
    tableau: Array,
    names: Array,
    top: int,
    bottom: int,
    whole: Array,
) -> tuple[int, int, int, int, Array, Array]:
    """Go on from a tableau until its multipliers prove ρ = top/bottom, or are the best there are.

    `names` are those of its columns and then its rows, and `whole` gets the multipliers. Returns
    the status, the work, their load and gain, and its tableau and names unless it is closed.
    """
    work, is_fresh = 0, len(tableau) == 1
    while True:
        program = program_of(cases, undecided, edges.masses, budget)
        status, spent, load, gain, tableau, names = _solve(
            edges, cases, program, tableau, names, top, bottom, whole
        )
        work += spent
        if status == CAPPED:  # the decided points nearly close the node by themselves, or just do
            budget = 0
        elif status == STUCK and not is_fresh:
            (tableau, names), is_fresh = empty_tableau(), True
        else:
            return status, work, load, gain, tableau, names


@compiled
def empty_tableau() -> tuple[Array, Array]:
    return np.zeros((1, FLOATS)), np.full(FLOATS + 1, NOTHING)


@compiled
def _solve(
    edges: LongEdges,
    cases: Array,
    program: Program,
    old: Array,
    names: Array,
    top: int,
    bottom: int,
    whole: Array,
) -> tuple[int, int, int, int, Array, Array]:
    rho = top / bottom
    tableau, basic, nonbasic = adapt(edges.labels, program.most, old, names, 2 * MOST_AT_ONCE)
    rows, width, points = len(old), len(nonbasic), len(cases)
    set_objective(tableau, rows, basic, nonbasic, rho, NUDGE)
    at, way = _start(program, tableau, rows, nonbasic)
    enough = (1 - rho) / rho if program.budget else 0.0

    values, shares = np.empty(2 * points + 1), np.empty((points, 2), np.int64)
    best = np.empty((3, WHOLES if len(edges.ends) else edges.long.shape[1]), np.int32)
    batch = min(WHOLES, 8 + width // 4) if len(edges.ends) else MOST_AT_ONCE
    status, load, gain, work = PAUSED, 0, 0, 0
    while status == PAUSED and work < WORK:
        status, spent = _optimise(program, tableau, rows, basic, nonbasic, at, way)
        work += spent
        if status != SOLVED:
            break
        level = read_solution(program, tableau, basic[:rows], nonbasic, at, values)
        scale, rounding = integers(
            values, whole, rho * (tableau[0, 0] - enough - NUDGE * level / rho * 4)
        )
        gain, plain = weigh(program, cases, edges.masses, whole, shares)
        spent = heaviest(edges, shares, best)
        if spent < 0:
            status, gain = PAUSED, 0
            break
        load, work = greatest(best[0]), work + spent
        bar = plain - int(np.ceil(scale * (level - 20 * TINY) - rounding))
        if gain > 0 and load * bottom <= (bottom - top) * gain:
            status = CLOSED
        elif load > bar:
            before = trim(tableau, basic, rows, batch)
            status, rows = PAUSED, _name_heaviest(best, bar, basic, before, batch)
            express(tableau, basic, nonbasic, at, before, rows, edges.labels)
        elif level > HIGHEST_LEVEL - 1:
            status = CAPPED
    if status == CLOSED:
        rows = width = 0
    else:
        set_objective(tableau, rows, basic, nonbasic, rho, 0.0)
    names = np.empty(width + rows, np.int64)
    for i in range(len(names)):
        names[i] = nonbasic[i] if i < width else basic[i - width]
    return status, work, load, gain, tableau[:rows].copy(), names


@compiled
def _start(program: Program, tableau: Array, rows: int, nonbasic: Array) -> tuple[Array, Array]:
    """Put each nonbasic variable `at` its better bound. Its `way` is the step to the other."""
    at, way = np.zeros(len(nonbasic)), np.zeros(len(nonbasic))
    for j, name in enumerate(nonbasic):
        if name != NOTHING:
            least, most = least_of(program, name), most_of(program.most, name)
            at[j], way[j] = (most, least - most) if tableau[0, j] < -TINY else (least, most - least)
    for i in range(rows):
        tableau[i, 0] = -dot(tableau, i, at)
    return at, way


@compiled
def _optimise(
    program: Program,
    tableau: Array,
    rows: int,
    basic: Array,
    nonbasic: Array,
    at: Array,
    way: Array,
) -> tuple[int, int]:
    """Pivot until every row is within its bounds. Returns the status and the work."""
    width, most, work = len(nonbasic), program.most, 0
    low, high = np.empty(rows), np.empty(rows)
    ratios, places = np.empty(width), np.empty(rows + width, np.uint32)
    for i in range(1, rows):
        low[i], high[i] = least_of(program, basic[i]), most_of(most, basic[i])
    for _ in range(50 * width + 200):
        row = leaving_row(tableau, rows, low, high, places)
        if not row or work > WORK:
            return PAUSED if row else SOLVED, work
        bound, other = (
            (high[row], low[row]) if tableau[row, 0] > high[row] else (low[row], high[row])
        )
        tableau[row, 0] -= bound
        column = entering_column(tableau, rows, row, at, way, ratios, places)
        if not column:
            break
        pivot(tableau, rows, row, column, places)
        tableau[row, 0] += at[column]
        at[column], way[column] = bound, other - bound
        basic[row], nonbasic[column] = nonbasic[column], basic[row]
        low[row], high[row] = least_of(program, basic[row]), most_of(most, basic[row])
        if not way[column] and nonbasic[column] >= 0 and not most[nonbasic[column]]:
            clear(tableau, rows, nonbasic, column)
        work += rows * width + 1000
    return STUCK, work


@compiled
def _name_heaviest(best: Array, bar: int, basic: Array, rows: int, count: int) -> int:
    """Name a new row for each of the heaviest edges above the bar. Returns the rows in all."""
    for row in range(rows, rows + count):
        top = greatest(best[0])
        if top <= bar:
            return row
        g = row * 7919 % best.shape[1]  # spread the choice among equals
        while best[0, g] != top:
            g = g + 1 if g + 1 < best.shape[1] else 0
        basic[row], best[0, g] = EDGE * best[1, g] - best[2, g], bar
    return rows + count
