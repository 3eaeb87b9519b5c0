"""Twins are points that every hypothesis labels alike. One can stand for them all."""

import numpy as np

from splitindex.impl.base.arrays import Counts, Labels, Positions


def merge_twins(labels: Labels, weights: Counts) -> tuple[Positions, Counts]:
    """The position of the first of each set of equal columns, and the weight of that set.

    The sets come in the order of their columns, read as binary numbers from the last row up.
    """
    keys = np.zeros((-(-len(labels) // 16), labels.shape[1]), dtype=np.uint16)
    for bit in range(min(16, len(labels))):  # NumPy sorts 16-bit keys in linear time
        rows = labels[bit::16]
        keys[: len(rows)] |= rows * np.uint16(1 << bit)
    order = np.lexsort(keys)
    keys = keys.take(order, axis=1)
    is_first = np.ones(len(order), dtype=bool)
    is_first[1:] = (keys[:, 1:] != keys[:, :-1]).any(axis=0)
    starts = np.flatnonzero(is_first)
    return order[starts], np.add.reduceat(weights[order], starts)
