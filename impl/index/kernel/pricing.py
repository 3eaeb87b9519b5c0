"""Finding the long edges of greatest load, in whole numbers."""

from typing import NamedTuple

import numpy as np

from splitindex.impl.base.arrays import Array
from splitindex.impl.base.compiled import compiled
from splitindex.impl.index.kernel.lanes import WHOLES, add_where, if_greater, load, spread, store


class LongEdges(NamedTuple):
    """A problem as the kernel reads it. Its edges are either listed, or all the long ones.

    `sides[x, a]` has a bit for each hypothesis that answers a at x.

    Listed edges have `ends` and `masks`: rows 3x, 3x+1 and 3x+2 have a bit for each edge, which
    says whether it survives answer 0 at x, answer 1, and either. Otherwise those two are empty.
    `long` is the problem's, `columns` are the labels as masks like it, and `flips` lists the
    hypotheses from last to first, each as its changes 2·point + label and then −1. A pass over
    those ends early, and is worthless, if another thread sets `must_stop[0]`.
    """

    labels: Array
    sides: Array
    masses: Array
    ends: Array
    masks: Array
    long: Array
    columns: Array
    flips: Array
    must_stop: Array


@compiled
def heaviest(edges: LongEdges, shares: Array, best: Array) -> int:
    """Each column of `best` gets the (load, h, g) of the heaviest of some edges.

    `shares[x]` is what surviving answer 0 at x adds to a load, and answer 1. Returns the work, or
    −1 if the pass was stopped.
    """
    if len(edges.ends):
        return _heaviest_listed(edges.masks, edges.ends, shares, best)
    return _heaviest_of_all(edges, shares, best)


@compiled
def _heaviest_listed(masks: Array, ends: Array, shares: Array, best: Array) -> int:
    """There is a column of `best` for each lane."""
    rows, amounts = np.empty(2 * len(shares), np.uint32), np.empty(2 * len(shares), np.int32)
    count = 0
    for x in range(len(shares)):
        alike = shares[x, 0] == shares[x, 1]
        for answer in range(1 if alike else 2):
            rows[count], amounts[count] = 3 * x + (2 if alike else answer), shares[x, answer]
            count += shares[x, answer] != 0
    tops, blocks = spread(-(2**31)), spread(0)
    for block in range(masks.shape[1]):
        loads = spread(0)
        for k in range(count):
            loads = add_where(loads, masks[rows[k], block], amounts[k])
        blocks = if_greater(loads, tops, block, blocks)
        tops = if_greater(loads, tops, loads, tops)
    store(best, 0, tops)
    store(best, WHOLES, blocks)
    for lane in range(WHOLES):
        edge = WHOLES * best[1, lane] + lane
        best[1, lane], best[2, lane] = ends[edge, 0], ends[edge, 1]
    return len(ends) * count // 16


@compiled
def _heaviest_of_all(edges: LongEdges, shares: Array, best: Array) -> int:
    """There is a column of `best` for each lesser end g.

    A hypothesis's loads follow from those of the one before, at the points where the two differ.
    """
    columns, flips, long = edges.columns, edges.flips, edges.long
    width, floor = long.shape[1], -(2**31)
    steps = np.empty(2 * len(columns) * WHOLES, np.int32)
    for left in range(0, width, WHOLES):
        if edges.must_stop[0]:
            return -1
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
    for g in range(width):
        best[2, g] = g
    return len(flips) * len(long) // 8


@compiled
def greatest(numbers: Array) -> int:
    greatest = numbers[0]
    for i in range(len(numbers)):
        greatest = max(greatest, numbers[i])
    return int(greatest)
