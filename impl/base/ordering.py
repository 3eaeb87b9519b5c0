"""Exact comparisons of many points with rational marks, at the speed of floats.

Rounding to a float never reverses an order. So floats decide all but the ties.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import floor
from typing import Any

import numpy as np
from numpy.typing import NDArray


def compare(
    points: NDArray[Any], order: Callable[[Any, Any], Any], marks: Sequence[Fraction | float]
) -> NDArray[np.bool_]:
    """`order(point, mark)`, marks by points, for an order such as `operator.ge`."""
    points = np.asarray(points)
    rounded, rounded_marks = points.astype(float), np.array(marks, dtype=float)[:, None]
    result: NDArray[np.bool_] = order(rounded, rounded_marks)
    for tie in np.flatnonzero(rounded == rounded_marks):
        mark, point = divmod(int(tie), len(points))
        result[mark, point] = order(points.item(point), marks[mark])
    return result


def ranks(values: NDArray[Any]) -> NDArray[np.intp]:
    """For each value, how many different ones are smaller."""
    _, first, rounded = np.unique(values.astype(float), return_index=True, return_inverse=True)
    repeats = np.flatnonzero(first[rounded] != np.arange(len(values)))
    if values[repeats].tolist() == values[first[rounded[repeats]]].tolist():
        return rounded
    return np.asarray(np.unique(values, return_inverse=True)[1])


def floor_times(points: NDArray[Any], factor: int) -> NDArray[np.int64]:
    """⌊point · factor⌋, for products below 2⁵³."""
    if points.dtype == object:
        return np.array([floor(Fraction(point) * factor) for point in points], dtype=np.int64)
    products = points * float(factor)
    floors = np.floor(products).astype(np.int64)
    for tie in np.flatnonzero(floors == products):
        floors[tie] = floor(Fraction(points.item(tie)) * factor)
    return np.asarray(floors)
