"""The compiled loops behind `LongEdges`, whose docstring describes the tiles."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from impl.compiled import compiled

Words = NDArray[np.uint64]
Integers = NDArray[np.int64]

WORDS = 8
SIDE = 64 * WORDS
ONE = np.uint64(1)
LOW_BITS = np.uint64(0x0101010101010101)


def _popcount(_: Any, word: Any) -> Any:
    return types.int64(types.uint64), lambda _, builder, __, args: builder.ctpop(args[0])


def _overlap(_: Any, tile: Any, rows: Any, count: Any, mask: Any) -> Any:
    """The sum of popcount(tile[row] & mask) over rows[:count], for contiguous arrays.

    It is spelled as one 512-bit vector a row, which LLVM lowers to whatever the processor has.
    Left to itself, the vectoriser gathers words across rows, at a fraction of the speed.
    """

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        vector = ir.VectorType(ir.IntType(64), WORDS)
        tile, rows, mask = (
            context.make_array(signature.args[k])(context, builder, args[k]).data for k in (0, 1, 3)
        )

        def load(words: Any) -> Any:
            return builder.load(builder.bitcast(words, vector.as_pointer()), align=8, typ=vector)

        def call(name: str, result: Any, value: Any) -> Any:
            kind = ir.FunctionType(result, [vector])
            function = cgutils.get_or_insert_function(builder.module, kind, f"{name}.v{WORDS}i64")
            return builder.call(function, [value])

        chosen = load(mask)
        total = cgutils.alloca_once_value(builder, vector(None))
        with cgutils.for_range(builder, args[2]) as loop:
            row = builder.zext(builder.load(builder.gep(rows, [loop.index])), vector.element)
            bits = load(builder.gep(tile, [builder.mul(row, vector.element(WORDS))]))
            found = call("llvm.ctpop", vector, builder.and_(bits, chosen))
            builder.store(builder.add(builder.load(total), found), total)
        return call("llvm.vector.reduce.add", vector.element, builder.load(total))

    return types.int64(tile, rows, types.intp, mask), generate


popcount = intrinsic(_popcount)
overlap = intrinsic(_overlap)


@compiled
def pack(labels: NDArray[np.bool_], members: Integers, bands: int) -> Words:
    """For each band and point, the bits of the members that label the point 1."""
    packed = np.zeros((bands, labels.shape[1], WORDS), np.uint64)
    word = np.zeros(labels.shape[1], np.uint64)
    for row, member in enumerate(members):
        bit = np.uint64(member % 64)
        for point in range(len(word)):
            word[point] |= np.uint64(labels[row, point]) << bit
        if row + 1 == len(members) or members[row + 1] // 64 != member // 64:
            for point in range(len(word)):
                packed[member // SIDE, point, member // 64 % WORDS] = word[point]
                word[point] = 0
    return packed


@compiled
def count_degrees(tiles: Words, alive: Words) -> Integers:
    """For each hypothesis that is alive, the number of its edges to others that are."""
    degrees = np.zeros((len(alive), WORDS, 64), np.int64)
    masked = np.empty((64, WORDS), np.uint64)
    lanes = np.empty((8, WORDS), np.uint64)
    for band in range(len(alive)):
        for other in range(band + 1):
            if not alive[other].any():
                continue
            tile = tiles[band * (band + 1) // 2 + other]
            for group in range(WORDS):
                if not alive[band, group]:
                    continue
                for row in range(64):
                    kept = -(alive[band, group] >> np.uint64(row) & ONE)
                    found = 0
                    for word in range(WORDS):
                        masked[row, word] = tile[64 * group + row, word] & alive[other, word] & kept
                        found += popcount(masked[row, word])
                    degrees[band, group, row] += found
                # Each byte of a lane counts one column, and 64 rows cannot overflow it.
                for shift in range(8):
                    for word in range(WORDS):
                        lane = np.uint64(0)
                        for row in range(64):
                            lane += masked[row, word] >> np.uint64(shift) & LOW_BITS
                        lanes[shift, word] = lane
                for word in range(WORDS):
                    for byte in range(8):
                        for shift in range(8):
                            count = lanes[shift, word] >> np.uint64(8 * byte) & np.uint64(255)
                            degrees[other, word, 8 * byte + shift] += np.int64(count)
    return degrees.reshape(-1)


@compiled
def count_within(tiles: Words, sides: Words, degrees: Integers) -> tuple[Integers, Integers]:
    """For each point's set of hypotheses, the edges inside it, and the sum of its degrees."""
    bands, points, _ = sides.shape
    inside, ends = np.zeros(points, np.int64), np.zeros(points, np.int64)
    rows, counts = np.empty((points, SIDE), np.uint16), np.zeros((bands, points), np.int64)
    for band in range(bands):
        for point in range(points):
            count, total = np.uint64(0), 0
            for word in range(WORDS):
                bits = sides[band, point, word]
                while bits:
                    row = 64 * word + popcount(~bits & (bits - ONE))
                    rows[point, count] = row
                    total += degrees[np.uint64(band * SIDE + row)]
                    count += ONE
                    bits &= bits - ONE
            counts[band, point] = count
            ends[point] += total
        # A tile stays in the first-level cache while all the points pass over it.
        for other in range(band + 1):
            tile = tiles[band * (band + 1) // 2 + other]
            for point in range(points):
                if counts[other, point]:
                    mask = sides[other, point]
                    inside[point] += overlap(tile, rows[point], counts[band, point], mask)
    return inside, ends


@compiled
def mark_distant(tiles: Words, rows: Words, weights: Integers, limit: int) -> None:
    """Set the pairs of packed rows whose differing bits, at a weight a word, weigh over `limit`."""
    distances = np.empty(64, np.int64)
    for group in range(len(rows) // 64):
        others = np.ascontiguousarray(rows[64 * group : 64 * group + 64].T)
        for row in range(64 * group, len(rows)):
            distances[:] = 0
            for word in range(len(weights)):
                bits, weight = rows[row, word], weights[word]
                for other in range(64):
                    distances[other] += weight * popcount(bits ^ others[word, other])
            marks = np.uint64(0)
            for other in range(64):
                marks |= np.uint64(distances[other] > limit) << np.uint64(other)
            if row < 64 * group + 64:
                marks &= (ONE << np.uint64(row % 64)) - ONE
            band = row // SIDE
            tiles[band * (band + 1) // 2 + group // WORDS, row % SIDE, group % WORDS] = marks
