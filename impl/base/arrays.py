"""The kinds of array that the package passes around, and a way through a long one."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

Points = NDArray[Any]
"""Points of the instance space, one along the first axis."""

Labels = NDArray[np.bool_]
Positions = NDArray[np.int64]

Counts = NDArray[Any]
"""Whole numbers: Python's own, if they might not fit in 64 bits."""

Words = NDArray[np.uint64]
"""Sets, at one bit a member."""

CHUNK = 2**16


def chunks(count: int) -> Iterator[slice]:
    """Slices that cover so many items in order, each short enough that temporaries stay small."""
    return (slice(start, min(start + CHUNK, count)) for start in range(0, count, CHUNK))
