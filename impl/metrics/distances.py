"""Distances among many hypotheses at once, for each way of describing them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from fractions import Fraction
from math import asin, floor, lcm, pi, sin, sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from splitindex.impl.base.arrays import Counts, Labels, Positions
from splitindex.impl.base.errors import InputError
from splitindex.impl.metrics.distributions import FiniteDistribution
from splitindex.impl.metrics.long_edges import SIDE, LongEdges, distance_test

MOST_PAIRED = 2000
CHORD_MARGIN = 1e-14  # well above the rounding error of a chord between unit vectors


class Metric(ABC):
    """Distances among hypotheses 0..count−1, as "gaps": numbers that grow with the distance."""

    count: int
    unit: int  # the gap of distance 1

    @abstractmethod
    def gaps(self, first: Positions, second: Positions) -> NDArray[Any]:
        """The gaps of pairs. The two arrays of positions are broadcast together."""

    def limit(self, length: Fraction) -> Any:
        """A pair is longer than `length` if its gap is over this."""
        return min(floor(length * self.unit), self.unit)

    def length(self, gap: Any) -> Fraction:
        return Fraction(int(gap), self.unit)

    def is_long(self, length: Fraction, rows: slice, columns: slice) -> Labels:
        """Which pairs of a block are longer than `length`."""
        down, across = (np.arange(*side.indices(self.count)) for side in (rows, columns))
        return np.asarray(self.gaps(down[:, None], across[None]) > self.limit(length), dtype=bool)

    def long_edges(self, length: Fraction) -> LongEdges:
        return LongEdges.of_blocks(self.count, lambda *block: self.is_long(length, *block))

    def diameter(self) -> Fraction:
        everyone = np.arange(self.count)
        rows = (self.gaps(everyone[row : row + 1], everyone[:row]) for row in everyone[1:])
        return self.length(max((row.max() for row in rows), default=0))


class ArcMetric(Metric):
    """Hypotheses that are one arc on each of some circles, in whole numbers of 1/`turn`.

    `starts` and `lengths` are circles by hypotheses, and `weights` are the circles' shares. An
    interval of the line is an arc of a circle too long to be wrapped around.
    """

    def __init__(
        self, starts: Counts, lengths: Counts, turn: int, weights: Sequence[int], unit: int
    ) -> None:
        reach = 4 * turn * sum(weights)
        kind = np.int32 if reach < 2**31 else np.int64 if reach < 2**63 else object
        self._middles = ((2 * starts + lengths) % (2 * turn)).astype(kind)  # doubled
        self._lengths = lengths.astype(kind)
        self._weights = np.array(weights, dtype=kind)
        self._turn, self.unit, self.count = turn, unit, starts.shape[1]

    @classmethod
    def of(
        cls, circles: Sequence[Sequence[tuple[Fraction, Fraction]]], shares: Sequence[Fraction]
    ) -> "ArcMetric":
        """From each circle's (start, length) pairs in turns, and the mass of a turn of each."""
        turn = lcm(*(part.denominator for arcs in circles for arc in arcs for part in arc))
        scale = lcm(*(share.denominator for share in shares))
        parts = np.array(circles, dtype=object).reshape(len(circles), -1, 2) * turn // 1
        weights = [int(share * scale) for share in shares]
        return cls(parts[..., 0], parts[..., 1], turn, weights, turn * scale)

    def gaps(self, first: Positions, second: Positions) -> NDArray[Any]:
        total: Any = 0
        for middle, length, weight in zip(self._middles, self._lengths, self._weights, strict=True):
            apart, both = abs(middle[first] - middle[second]), length[first] + length[second]
            apart = np.minimum(apart, 2 * self._turn - apart)
            ends_moved = np.maximum(apart, abs(length[first] - length[second]))
            # The other two cases: the arcs are disjoint, or their complements are.
            total += weight * np.minimum(ends_moved, np.minimum(both, 2 * self._turn - both))
        return np.asarray(total)

    def is_long(self, length: Fraction, rows: slice, columns: slice) -> Labels:
        if self.count <= SIDE or self._weights.dtype == object:
            return super().is_long(length, rows, columns)
        from splitindex.impl.metrics.distance_kernels import long_arcs

        sizes = np.array([2 * self._turn, self.limit(length)], self._weights.dtype)
        block = (*rows.indices(self.count)[:2], *columns.indices(self.count)[:2])
        return long_arcs(self._middles, self._lengths, self._weights, sizes, *block)


class ChordMetric(Metric):
    """Unit normals of separators on the sphere. A gap is a squared chord, and a float.

    A pair counts as long only if it surely is. One that does not may be up to 10⁻¹⁴ too long.
    """

    def __init__(self, normals: NDArray[np.float64]) -> None:
        self._axes = np.ascontiguousarray(normals.T)
        self.count = len(normals)

    def gaps(self, first: Positions, second: Positions) -> NDArray[Any]:
        return np.asarray(sum((axis[first] - axis[second]) ** 2 for axis in self._axes))

    def limit(self, length: Fraction) -> float:
        return (2 * sin(pi * min(float(length), 1) / 2) + CHORD_MARGIN) ** 2

    def length(self, gap: float) -> Fraction:
        return Fraction(2 * asin(min(1.0, sqrt(gap) / 2)) / pi)

    def is_long(self, length: Fraction, rows: slice, columns: slice) -> Labels:
        if self.count <= SIDE:
            return super().is_long(length, rows, columns)
        from splitindex.impl.metrics.distance_kernels import long_chords

        block = (*rows.indices(self.count)[:2], *columns.indices(self.count)[:2])
        return long_chords(self._axes, self.limit(length), *block)


class TableMetric(Metric):
    """Rows of labels on finitely many points with masses."""

    def __init__(self, labels: Labels, distribution: FiniteDistribution) -> None:
        self._labels, self._distribution = labels, distribution
        self.count, self.unit = len(labels), distribution.total
        self._weights = np.array(distribution.weights, np.int64 if self.unit < 2**63 else object)

    def gaps(self, first: Positions, second: Positions) -> NDArray[Any]:
        first, second = np.broadcast_arrays(first, second)
        parts = 1 + first.size * len(self._weights) // 2**21  # to bound the memory
        pairs = zip(*(np.array_split(side.ravel(), parts) for side in (first, second)), strict=True)
        gaps = [
            (self._labels[ones] != self._labels[others]) @ self._weights for ones, others in pairs
        ]
        return np.concatenate(gaps).reshape(first.shape)

    def is_long(self, length: Fraction, rows: slice, columns: slice) -> Labels:
        test = distance_test(self._labels, self._distribution.weights, self.limit(length))
        return test(rows, columns)

    def long_edges(self, length: Fraction) -> LongEdges:
        return LongEdges.of_table(self._labels, self._distribution, length)


class PairMetric(Metric):
    """Any hypotheses, with one call of `distance` for each pair. A gap is the distance itself."""

    def __init__(self, members: Sequence[Any], distance: Callable[[Any, Any], Fraction]) -> None:
        self._members, self._distance, self.count = members, distance, len(members)

    def gaps(self, first: Positions, second: Positions) -> NDArray[Any]:
        first, second = np.broadcast_arrays(first, second)
        pairs = zip(first.ravel().tolist(), second.ravel().tolist(), strict=True)
        gaps = [self._distance(self._members[i], self._members[j]) for i, j in pairs]
        return np.array(gaps, dtype=object).reshape(first.shape)

    def is_long(self, length: Fraction, rows: slice, columns: slice) -> Labels:
        if self.count > MOST_PAIRED:
            raise InputError(
                f"{self.count:,} hypotheses are too many to measure pair by pair; the limit is "
                f"{MOST_PAIRED:,} for a class without a cells method"
            )
        return super().is_long(length, rows, columns)

    def limit(self, length: Fraction) -> Fraction:
        return length

    def length(self, gap: Any) -> Fraction:
        return Fraction(gap)
