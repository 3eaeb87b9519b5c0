"""Separators as arrays of normals, in floats."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from splitindex.impl.base.arrays import Labels, Points

Normal = tuple[float, ...]
Floats = NDArray[np.float64]


def sides(normals: Floats, points: Points) -> Labels:
    """w·x ≥ 0, normals by points."""
    labels = np.empty((len(normals), len(points)), dtype=bool)
    for rows, dots in products(normals, points):
        np.greater_equal(dots, 0, out=labels[rows])
    return labels


def products(normals: Floats, points: Points) -> Iterator[tuple[slice, Floats]]:
    """w·x, in blocks of normals small enough to stay in the cache."""
    columns = np.ascontiguousarray(points.T, dtype=float)
    height = 1 + 2**16 // (len(points) + 1)
    for top in range(0, len(normals), height):
        yield slice(top, top + height), normals[top : top + height] @ columns


def unit(vectors: Floats) -> Floats:
    scaled = vectors / abs(vectors).max(axis=-1, keepdims=True)  # so that no square overflows
    return np.asarray(scaled / np.linalg.norm(scaled, axis=-1, keepdims=True))
