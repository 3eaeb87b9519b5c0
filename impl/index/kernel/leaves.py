"""Multipliers in whole numbers: rounding them, their gain, and the leaf that holds them."""

import numpy as np

from splitindex.impl.base.arrays import Array
from splitindex.impl.base.compiled import compiled
from splitindex.impl.index.kernel.cases import GAIN, LOAD, ONE, SPARE, SPLIT, ZERO
from splitindex.impl.index.kernel.program import Program

RANGE = 2.0**30  # loads fit 32 bits, and their products with masses or a bound fit 64


@compiled
def integers(values: Array, whole: Array, margin: float) -> tuple[float, float]:
    """Scale to whole numbers, exactly if a small common denominator exists.

    Given a positive margin, the scale is just fine enough for the rounding to stay within it,
    which keeps certificates short. Returns the scale, and the sum of the roundings.
    """
    size, count = 1.0, 4
    for value in values:
        size += abs(value)
        count += value > 0
    scale, most = 1.0, np.floor(RANGE / size)
    if margin > 0:
        most = min(most, np.ceil(count / margin))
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
    rounding = 0.0
    for i in range(len(values)):
        whole[i] = max(0.0, np.rint(values[i] * scale))
        rounding += abs(whole[i] - values[i] * scale)
    return scale, rounding


@compiled
def weigh(
    program: Program, cases: Array, masses: Array, whole: Array, shares: Array
) -> tuple[int, int]:
    """Fill in each point's shares of a load. Returns the gain, after and before the budget.

    Spare points within the budget hold at most its cost, plus what exceeds their shares of that.
    """
    points, cost, budget = len(cases), whole[-1], program.budget
    plain = excess = 0
    for x, kind in enumerate(program.kinds):
        first, second = whole[x], whole[points + x]
        shares[x, 0], shares[x, 1] = LOAD[kind, 0] * first, LOAD[kind, 2] * first - second
        plain += GAIN[kind] * first - second
        if cases[x] == SPARE:
            excess += max(0, first * budget - cost * masses[x])
    return plain - cost - excess // max(budget, 1), plain


@compiled
def write_leaf(cases: Array, whole: Array, part: Array, start: int) -> int:
    """Write the leaf's length, and the multipliers as a certificate lists them. Returns the end."""
    end = start + 1
    for place in range(2 * len(cases)):
        if place >= len(cases) and cases[place - len(cases)] != SPLIT:
            continue
        if not whole[place] and end > start + 1 and part[end - 1] < 0:
            part[end - 1] -= 1  # −k stands for k zeros
        else:
            part[end] = whole[place] if whole[place] else -1
            end += 1
    part[start] = end - start - 1
    return end


@compiled
def clash(sides: Array, cases: Array, point: int, whole: Array) -> bool:
    """Whether one other point rules out this one's case. If so, `whole` gets the multipliers.

    An answer that leaves weight 1 cannot imply an answer at a splitter, which leaves less. The
    programs miss this, as their inequalities are not strict.
    """
    width = sides.shape[2]
    for x in range(len(cases)):
        covered, splitter = (x, point) if cases[point] == SPLIT else (point, x)
        if cases[splitter] != SPLIT or cases[covered] not in (ZERO, ONE):
            continue
        for answer in range(2):
            i, given = 0, cases[covered] - ZERO
            while i < width and not sides[covered, given, i] & sides[splitter, 1 - answer, i]:
                i += 1
            if i == width:
                whole[covered] = whole[splitter + answer * len(cases)] = 1
                return True
    return False
