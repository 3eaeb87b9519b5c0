"""Compiled forms of the tests in `metrics`, for a block of rows by columns. Import this late."""

import numpy as np

from splitindex.impl.base.arrays import Array, Labels
from splitindex.impl.base.compiled import compiled


@compiled
def long_arcs(
    middles: Array,
    lengths: Array,
    weights: Array,
    sizes: Array,
    top: int,
    bottom: int,
    left: int,
    right: int,
) -> Labels:
    narrow = middles.dtype.type  # Numba widens every sum to 64 bits, which halves the speed
    two_turns, limit = sizes[0], sizes[1]
    long = np.empty((bottom - top, right - left), np.bool_)
    total = np.zeros(right - left, middles.dtype)
    for row in range(top, bottom):
        for circle in range(len(weights)):
            middle, length, weight = middles[circle, row], lengths[circle, row], weights[circle]
            other_middles, other_lengths = middles[circle, left:right], lengths[circle, left:right]
            for column in range(len(total)):
                apart = narrow(abs(narrow(middle - other_middles[column])))
                apart = min(apart, narrow(two_turns - apart))
                moved = max(apart, narrow(abs(narrow(length - other_lengths[column]))))
                both = narrow(length + other_lengths[column])
                total[column] += weight * min(moved, both, narrow(two_turns - both))
        marks = long[row - top]
        for column in range(len(total)):
            marks[column] = total[column] > limit
            total[column] = 0
    return long


@compiled
def long_chords(axes: Array, limit: float, top: int, bottom: int, left: int, right: int) -> Labels:
    long = np.empty((bottom - top, right - left), np.bool_)
    total = np.zeros(right - left)
    for row in range(top, bottom):
        for axis in range(len(axes)):
            here, others = axes[axis, row], axes[axis, left:right]
            for column in range(len(total)):
                step = here - others[column]
                total[column] += step * step
        marks = long[row - top]
        for column in range(len(total)):
            marks[column] = total[column] > limit
            total[column] = 0
    return long
