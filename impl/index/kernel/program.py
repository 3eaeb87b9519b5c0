"""The program of cases.py, as bounds and an objective, and its solution as multipliers."""

from typing import NamedTuple

import numpy as np

from splitindex.impl.base.arrays import Array
from splitindex.impl.base.compiled import compiled
from splitindex.impl.index.kernel.cases import (
    FREE,
    GAIN,
    KINDS,
    LEVEL,
    SHORTFALL,
    SPARE,
    SPLIT,
    SPLIT_ONE,
)
from splitindex.impl.index.kernel.pivots import subtract

LOWEST_LEVEL, HIGHEST_LEVEL = 0.25, 256.0  # with spare points
SHORTFALL_COST = 64


class Program(NamedTuple):
    """The kind of each point's multiplier, and the bounds of each variable.

    A variable whose `most` is 0 is not in the program. The `budget` is 0 if no point is spare.
    """

    kinds: Array
    budget: int
    least_level: float
    most: Array


@compiled
def program_of(cases: Array, undecided: Array, masses: Array, budget: int) -> Program:
    """An undecided point x enters with a multiplier of the kind `undecided[x]`."""
    kinds, has_spare = cases.copy(), False
    for x, case in enumerate(cases):
        kinds[x] = undecided[x] if case <= SPARE else case
        has_spare |= case == SPARE and budget > 0
    most = np.zeros(KINDS * len(cases))
    most[LEVEL] = HIGHEST_LEVEL if has_spare else 1
    most[SHORTFALL] = ample = 4 * most[LEVEL]
    for x, kind in enumerate(kinds):
        if kind != FREE and cases[x] != SPARE:
            most[KINDS * x + kind] = ample
        elif kind != FREE and has_spare:
            most[KINDS * x + kind] = masses[x] / budget
        if kind == SPLIT:
            most[KINDS * x + SPLIT_ONE] = ample
    return Program(kinds, budget if has_spare else 0, LOWEST_LEVEL if has_spare else 1.0, most)


@compiled
def least_of(program: Program, name: int) -> float:
    return program.least_level if name == LEVEL else 0.0


@compiled
def most_of(most: Array, name: int) -> float:
    """No slack can pass the sum of all the variables."""
    return float(most[name] if name >= 0 else most[SHORTFALL] * len(most))


@compiled
def set_objective(
    tableau: Array, rows: int, basic: Array, nonbasic: Array, rho: float, nudge: float
) -> None:
    """Write row 0. An uneven nudge to each multiplier's worth breaks ties, towards a large gain."""

    def worth(name: int) -> float:
        if name in (LEVEL, SHORTFALL):
            return 1 / rho if name == LEVEL else -SHORTFALL_COST / rho
        return float(GAIN[name & 7] * (nudge * (1 + name * 40503 % 1024 / 1024) - 1))

    for j, name in enumerate(nonbasic):
        tableau[0, j] = -worth(name) if name >= 0 else 0
    for i in range(1, rows):
        if basic[i] >= 0:
            subtract(tableau, 0, -worth(basic[i]), i)


@compiled
def read_solution(
    program: Program, tableau: Array, basic: Array, nonbasic: Array, at: Array, values: Array
) -> float:
    """Returns the level. `values` gets the multipliers, the second ones, and the budget's cost."""
    points, level = len(program.kinds), 0.0
    values[:] = 0
    for i in range(len(basic) + len(nonbasic)):
        j = i - len(basic)
        name, value = (basic[i], tableau[i, 0]) if j < 0 else (nonbasic[j], at[j])
        if name in (LEVEL, SHORTFALL):
            level += value if name == LEVEL else -value
        elif name >= 0 and program.most[name]:
            values[(name >> 3) + (points if name & 7 == SPLIT_ONE else 0)] = max(0.0, value)
    values[-1] = 1 if program.budget else 0
    return level
