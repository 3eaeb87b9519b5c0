"""All the long edges among finitely many hypotheses, as a bit matrix."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from math import floor
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from splitindex.impl.base.arrays import Counts, Labels, Words
from splitindex.impl.base.errors import InputError
from splitindex.impl.base.exact import Number, proportion
from splitindex.impl.metrics.distributions import FiniteDistribution

BlockTest = Callable[[slice, slice], Labels]

SIDE = 512
MOST_HYPOTHESES = 150_000  # 1.4 GB
BLOCK_COLUMNS = 8 * SIDE
POINTS_AT_ONCE = 1024


@dataclass(frozen=True, eq=False, repr=False)
class LongEdges:
    """A set of unordered pairs of hypotheses, at one bit for each possible pair.

    The strict lower triangle is stored as tiles of 512 by 512 bits, one band of rows after
    another. `members` are the positions of the hypotheses still kept. Work on a single tile is
    done in NumPy, so that small classes never load the compiler.
    """

    tiles: Words
    members: NDArray[np.int64]
    labels: Labels | None = None
    known_degrees: Counts | None = None  # if they were cheaper to update than to count

    @classmethod
    def of_blocks(cls, count: int, is_long: BlockTest) -> "LongEdges":
        """The pairs of `count` hypotheses that `is_long(rows, columns)` marks.

        It is given two slices, at most 512 and 4096 long, and returns their boolean matrix.
        """
        tiles = _empty_tiles(count)
        for band, top in enumerate(range(0, count, SIDE)):
            bottom = min(top + SIDE, count)
            bits = np.zeros((bottom - top, (band + 1) * SIDE // 8), np.uint8)
            for left in range(0, bottom, BLOCK_COLUMNS):
                block = is_long(slice(top, bottom), slice(left, min(left + BLOCK_COLUMNS, bottom)))
                packed = _pack(block)
                bits[:, left // 8 : left // 8 + packed.shape[1]] = packed
            bits[:, top // 8 :] &= _pack(np.tri(bottom - top, SIDE, -1, dtype=bool))
            first = band * (band + 1) // 2
            words = bits.view("<u8").reshape(bottom - top, band + 1, -1)
            tiles[first : first + band + 1, : bottom - top] = words.swapaxes(0, 1)
        return cls(tiles, np.arange(count))

    @classmethod
    def of_table(
        cls, labels: Labels, distribution: FiniteDistribution, epsilon: Number
    ) -> "LongEdges":
        """The pairs of rows at distance strictly over ε, exactly, whatever the masses."""
        limit = floor(proportion(epsilon, "epsilon", zero=True, one=True) * distribution.total)
        count, width = labels.shape
        columns_of = defaultdict(list)
        for column, weight in enumerate(distribution.weights):
            columns_of[weight].append(column)
        bounds = np.cumsum([0, *(len(columns[::64]) for columns in columns_of.values())])
        # Popcounts beat matrix products only if points of equal mass can share words.
        if count <= SIDE or distribution.total >= 2**63 or bounds[-1] > 8 + width // 8:
            edges = cls.of_blocks(count, distance_test(labels, distribution.weights, limit))
            return replace(edges, labels=labels)

        from splitindex.impl.metrics.long_edges_kernels import mark_distant

        tiles = _empty_tiles(count)
        rows = np.zeros((-(-count // 64) * 64, 8 * bounds[-1]), np.uint8)
        for start, columns in zip(8 * bounds[:-1], columns_of.values(), strict=True):
            packed = _pack(labels if len(columns) == width else labels.take(columns, axis=1))
            rows[:count, start : start + packed.shape[1]] = packed
        runs = np.column_stack([bounds[:-1], bounds[1:], list(columns_of)])
        mark_distant(tiles, rows.view(np.uint64), runs, limit)
        return cls(tiles, np.arange(count), labels)

    def keep(self, agrees: ArrayLike) -> "LongEdges":
        """The edges among those members that are marked. The tiles are shared, not copied."""
        chosen = np.asarray(agrees, dtype=bool)
        labels = None if self.labels is None else self.labels[chosen]
        kept = LongEdges(self.tiles, self.members[chosen], labels)
        if len(self.tiles) <= 1 or 2 * len(kept.members) <= len(self.members):
            return kept
        from splitindex.impl.metrics.long_edges_kernels import count_degrees

        removed = self._as_bits(self.members[~chosen])
        lost = count_degrees(self.tiles, self._alive, removed)
        return replace(kept, known_degrees=self._degrees[: len(lost)] - lost)

    @cached_property
    def degrees(self) -> Counts:
        """For each member, the number of its edges."""
        if len(self.tiles) <= 1:
            return np.asarray(self._dense.sum(axis=0) + self._dense.sum(axis=1), dtype=np.int64)
        return self._degrees.take(self.members)

    @cached_property
    def size(self) -> int:
        """The number of edges."""
        return int(self.degrees.sum()) // 2

    def survivors(self, labels: ArrayLike | None = None) -> tuple[Counts, Counts]:
        """For each point, the number of edges that answer 1 leaves, and that answer 0 leaves.

        `labels` is members by points. For a table's edges it defaults to the table.
        """
        matrix = np.asarray(self.labels if labels is None else labels, dtype=bool)
        if matrix.ndim != 2 or len(matrix) != len(self.members):
            raise InputError(f"give a matrix of labels with {len(self.members)} rows")
        counts = np.zeros((2, matrix.shape[1]), np.int64)
        count = self._count_dense if len(self.tiles) <= 1 else self._count_packed
        for start in range(0, matrix.shape[1] if self.size else 0, POINTS_AT_ONCE):
            points = slice(start, start + POINTS_AT_ONCE)
            counts[:, points] = count(matrix[:, points])
        return counts[0], counts[1]

    @cached_property
    def _dense(self) -> NDArray[np.float32]:
        rows = self.tiles.reshape(-1, SIDE // 64)[self.members].astype("<u8").view(np.uint8)
        bits = np.unpackbits(rows, axis=1, bitorder="little")
        return bits.take(self.members, axis=1).astype(np.float32)

    def _count_dense(self, labels: Labels) -> tuple[Counts, Counts]:
        ones = labels.astype(np.float32)  # exact: one tile has fewer than 2²⁴ edges
        inside = np.einsum("hx,hx->x", self._dense @ ones, ones)
        ends = self.degrees.astype(np.float32) @ ones
        return inside, self.size - ends + inside

    @cached_property
    def _alive(self) -> Words:
        return self._as_bits(self.members)

    def _as_bits(self, positions: NDArray[np.int64]) -> Words:
        marks = np.zeros((self.members.max(initial=0) // SIDE + 1) * SIDE, bool)
        marks[positions] = True
        return _pack(marks.reshape(-1, SIDE)).view("<u8")

    @cached_property
    def _degrees(self) -> Counts:
        from splitindex.impl.metrics.long_edges_kernels import count_degrees

        if self.known_degrees is not None:
            return self.known_degrees
        return count_degrees(self.tiles, self._alive, self._alive)

    def _count_packed(self, labels: Labels) -> tuple[Counts, Counts]:
        """Count inside each point's smaller side. The other side follows from the degrees."""
        from splitindex.impl.metrics.long_edges_kernels import count_within, pack

        sides = pack(np.ascontiguousarray(labels), self.members, len(self._alive))
        mostly_ones = 2 * np.bitwise_count(sides).sum(axis=(0, 2)) > len(labels)
        sides[:, mostly_ones] ^= self._alive[:, None]
        inside, ends = count_within(self.tiles, sides, self._degrees)
        outside = self.size - ends + inside
        return np.where(mostly_ones, outside, inside), np.where(mostly_ones, inside, outside)


def _pack(rows: Labels) -> NDArray[np.uint8]:
    return np.packbits(rows, axis=1, bitorder="little")


def _empty_tiles(count: int) -> Words:
    if count > MOST_HYPOTHESES:
        raise InputError(
            f"the pairs of {count:,} hypotheses are too many to store; "
            f"the limit is {MOST_HYPOTHESES:,} hypotheses"
        )
    bands = -(-count // SIDE)
    size = bands * (bands + 1) // 2 * SIDE * SIDE // 64
    words = np.zeros(size + 8, np.uint64)
    start = -words.ctypes.data % 64 // 8  # a row that straddles two cache lines loads at half speed
    return words[start : start + size].reshape(-1, SIDE, SIDE // 64)


def distance_test(labels: Labels, weights: list[int], limit: int) -> BlockTest:
    """Whether rows differ on weight over `limit`, by matrix products that cannot round.

    Weights too long for a float are cut into digits. The leading one decides most pairs.
    """
    total, width = sum(weights), len(weights)
    limit = min(limit, total)
    kind = np.float32 if total < 2**23 else np.float64
    digit = 51 - width.bit_length()
    shift = max(0, total.bit_length() - 52)

    def digits(low: int, bits: int) -> NDArray[Any]:
        return np.array([weight >> low & (1 << bits) - 1 for weight in weights], kind)

    def distances(first: Labels, second: Labels, part: NDArray[Any]) -> NDArray[Any]:
        lengths = np.where(first, -part, part) @ second.astype(kind).T
        lengths += (first @ part)[:, None]
        return np.asarray(lengths)

    leading = digits(shift, 52)

    def is_long(rows: slice, columns: slice) -> Labels:
        first, second = labels[rows], labels[columns]
        rough = distances(first, second, leading)
        long = rough > limit >> shift
        if not shift:
            return long
        unsure = ~long & (rough > (limit >> shift) - width)
        down, across = np.flatnonzero(unsure.any(axis=1)), np.flatnonzero(unsure.any(axis=0))
        if len(down):
            # Subtract limit + 1 digit by digit; the last carry has the sign of the difference.
            carry = np.zeros((len(down), len(across)), np.int64)
            for low in range(0, total.bit_length() + 1, digit):
                carry += distances(first[down], second[across], digits(low, digit)).astype(np.int64)
                carry = carry - (limit + 1 >> low & (1 << digit) - 1) >> digit
            long[np.ix_(down, across)] = carry >= 0
        return long

    return is_long
