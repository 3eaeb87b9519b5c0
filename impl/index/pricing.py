"""What the simplex's multipliers are worth, in whole numbers: their gain, and their worst load."""

import numpy as np

from splitindex.impl.base.arrays import Array
from splitindex.impl.base.compiled import compiled
from splitindex.impl.index.cases import GAIN, LOAD, SPARE
from splitindex.impl.index.lanes import WHOLES, if_greater, load, spread, store

RANGE = 2.0**30  # loads fit 32 bits, and gains with 20-bit masses are exact in floats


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
def heaviest_load(columns: Array, flips: Array, long: Array, shares: Array, best: Array) -> int:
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
    return greatest(best[0])


@compiled
def greatest(numbers: Array) -> int:
    greatest = numbers[0]
    for i in range(len(numbers)):
        greatest = max(greatest, numbers[i])
    return int(greatest)


@compiled
def weigh(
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
