"""Names for the kinds of array that the package passes around."""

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
