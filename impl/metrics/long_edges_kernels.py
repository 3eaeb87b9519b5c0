"""The compiled loops behind `LongEdges`, whose docstring describes the tiles."""

from collections.abc import Iterator
from functools import reduce
from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from splitindex.impl.base.arrays import Words
from splitindex.impl.base.compiled import compiled

Integers = NDArray[np.int64]

WORDS = 8
SIDE = 64 * WORDS
ONE = np.uint64(1)
SET_BITS_FIRST = np.array(
    [
        [WORDS * bit for bit in sorted(range(8), key=lambda k: ~byte >> k & 1)]
        for byte in range(256)
    ],
    np.uint16,
)


class Block(NamedTuple):
    size: int  # rows
    depth: int  # the planes of carry-save adders that they pass


PLAIN_BLOCKS = Block(4, 0), Block(1, 0)
ADDER_BLOCKS = Block(32, 5), Block(4, 2), Block(1, 0)


def _popcount(_: Any, word: Any) -> Any:
    return types.int64(types.uint64), lambda _, builder, __, args: builder.ctpop(args[0])


# The next four loops are spelled with one 512-bit vector a row, which LLVM lowers to whatever the
# processor has. Left to itself it gathers words across rows, at a fraction of the speed.
# Their arrays must be contiguous, and `rows` holds the offsets of rows in the tile, in words.
ROW = ir.VectorType(ir.IntType(64), WORDS)
LOW_BITS = ROW([0x0101010101010101] * WORDS)


def _data(context: Any, builder: Any, signature: Any, args: Any) -> list[Any]:
    return [
        context.make_array(kind)(context, builder, arg).data
        if isinstance(kind, types.Array)
        else arg
        for kind, arg in zip(signature.args, args, strict=True)
    ]


def _load(builder: Any, words: Any) -> Any:
    return builder.load(builder.bitcast(words, ROW.as_pointer()), align=8, typ=ROW)


def _row(builder: Any, tile: Any, rows: Any, index: Any) -> Any:
    offset = builder.zext(builder.load(builder.gep(rows, [index])), ROW.element)
    return _load(builder, builder.gep(tile, [offset]))


def _repeat(builder: Any, value: Any, times: int) -> Any:
    first = builder.insert_element(ir.VectorType(value.type, times)(None), value, ROW.element(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), times)(None))


def _call(builder: Any, name: str, result: Any, value: Any) -> Any:
    kind = ir.FunctionType(result, [value.type])
    function = cgutils.get_or_insert_function(
        builder.module, kind, f"{name}.v{value.type.count}i64"
    )
    return builder.call(function, [value])


def _carry_pair(builder: Any, planes: list[Any], rows: Iterator[Any]) -> tuple[Any, Any]:
    """Add the next 2^(k+1) rows to counters that are k bit planes. That carries two rows, a and b.

    They are passed on as a and a ^ b, in which form two full adders take 8 operations, not 10.
    """
    if not planes:
        first, second = next(rows), next(rows)
        return first, builder.xor(first, second)
    first, first_odd = _carry_pair(builder, planes[:-1], rows)
    bits = builder.load(planes[-1])
    halfway = builder.xor(bits, first_odd)
    first_change = builder.or_(builder.xor(first, bits), first_odd)  # its carry ^ halfway
    second, second_odd = _carry_pair(builder, planes[:-1], rows)
    second_change = builder.and_(builder.xor(second, halfway), builder.not_(second_odd))
    builder.store(builder.xor(halfway, second_odd), planes[-1])
    return builder.xor(first_change, halfway), builder.xor(first_change, second_change)


def _carry(builder: Any, planes: list[Any], rows: Iterator[Any]) -> Any:
    """Add the next 2^k rows to counters that are k bit planes, and return the row carried."""
    if not planes:
        return next(rows)
    first, odd = _carry_pair(builder, planes[:-1], rows)
    bits = builder.load(planes[-1])
    builder.store(builder.xor(bits, odd), planes[-1])
    return builder.or_(builder.and_(odd, bits), builder.and_(builder.not_(odd), first))


def _overlap(_: Any, tile: Any, rows: Any, count: Any, mask: Any) -> Any:
    """The sum of popcount(row & mask) over the first `count` of the rows.

    Where a vector's bits cannot be counted in one instruction, blocks of rows go through
    carry-save adders, and only their carries are counted (the method of Harley and Seal).
    """

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        tile, rows, count, mask = _data(context, builder, signature, args)
        chosen = _load(builder, mask)
        _, _, features = context.codegen().magic_tuple()
        blocks = PLAIN_BLOCKS if "+avx512vpopcntdq" in features else ADDER_BLOCKS
        # Several sums, so that no addition waits for the last.
        totals = [cgutils.alloca_once_value(builder, ROW(None)) for _ in range(4)]
        planes = [cgutils.alloca_once_value(builder, ROW(None)) for _ in range(blocks[0].depth)]

        def add(total: Any, bits: Any, depth: int) -> None:
            found = _call(builder, "llvm.ctpop", ROW, builder.and_(bits, chosen))
            worth = builder.shl(found, ROW([depth] * WORDS))
            builder.store(builder.add(builder.load(total), worth), total)

        start = count.type(0)
        for size, depth in blocks:
            stop = builder.and_(count, count.type(-size))
            with cgutils.for_range_slice(builder, start, stop, count.type(size)) as (index, _):
                places = (builder.add(index, count.type(k)) for k in range(size))
                block = (_row(builder, tile, rows, place) for place in places)
                for total in totals[: size >> depth]:
                    add(total, _carry(builder, planes[:depth], block), depth)
            start = stop
        for depth, plane in enumerate(planes):
            add(totals[0], builder.load(plane), depth)
        together = reduce(builder.add, map(builder.load, totals))
        return _call(builder, "llvm.vector.reduce.add", ROW.element, together)

    return types.int64(tile, rows, types.intp, mask), generate


def _tally(_: Any, tile: Any, rows: Any, count: Any, sums: Any) -> Any:
    """sums[bit, byte] = how many of the first `count` rows, at most 255, have that bit set."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        tile, rows, count, sums = _data(context, builder, signature, args)
        totals = [cgutils.alloca_once_value(builder, ROW(None)) for _ in range(8)]
        with cgutils.for_range(builder, count) as loop:
            row = _row(builder, tile, rows, loop.index)
            for bit, total in enumerate(totals):
                found = builder.and_(builder.lshr(row, ROW([bit] * WORDS)), LOW_BITS)
                builder.store(builder.add(builder.load(total), found), total)
        for bit, total in enumerate(totals):
            place = builder.gep(sums, [count.type(bit * 8 * WORDS)])
            builder.store(builder.load(total), builder.bitcast(place, ROW.as_pointer()), align=1)

    return types.void(tile, rows, types.intp, sums), generate


def _append(_: Any, rows: Any, count: Any, offsets: Any, base: Any) -> Any:
    """rows[count : count + 8] = offsets + base, as a single store."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        rows, count, offsets, base = _data(context, builder, signature, args)
        eight, bases = ir.VectorType(base.type, 8), _repeat(builder, base, 8)
        values = builder.load(builder.bitcast(offsets, eight.as_pointer()), align=2, typ=eight)
        place = builder.bitcast(builder.gep(rows, [count]), eight.as_pointer())
        builder.store(builder.add(values, bases), place, align=2)

    return types.void(rows, types.intp, offsets, types.uint16), generate


def _distant(_: Any, words: Any, others: Any, runs: Any, count: Any, limit: Any) -> Any:
    """A bit for each of the 64 columns of `others`: is its distance from `words` over the limit?"""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        words, others, runs, count, limit = _data(context, builder, signature, args)
        wide = ir.VectorType(ROW.element, 64)
        total = cgutils.alloca_once_value(builder, wide(None))
        with cgutils.for_range(builder, count) as loop:
            run = builder.gep(runs, [builder.mul(loop.index, count.type(3))])
            start, stop, weight = (
                builder.load(builder.gep(run, [count.type(k)])) for k in range(3)
            )
            differing = cgutils.alloca_once_value(builder, wide(None))
            with cgutils.for_range_slice(builder, start, stop, count.type(1)) as (index, _):
                word = _repeat(builder, builder.load(builder.gep(words, [index])), 64)
                place = builder.gep(others, [builder.mul(index, count.type(64))])
                theirs = builder.load(builder.bitcast(place, wide.as_pointer()), align=8, typ=wide)
                found = _call(builder, "llvm.ctpop", wide, builder.xor(word, theirs))
                builder.store(builder.add(builder.load(differing), found), differing)
            worth = builder.mul(builder.load(differing), _repeat(builder, weight, 64))
            builder.store(builder.add(builder.load(total), worth), total)
        over = builder.icmp_signed(">", builder.load(total), _repeat(builder, limit, 64))
        return builder.bitcast(over, ROW.element)

    return types.uint64(words, others, runs, types.intp, types.int64), generate


popcount, overlap, tally, append, distant = map(
    intrinsic, (_popcount, _overlap, _tally, _append, _distant)
)


@compiled
def list_rows(bits: Words, rows: NDArray[np.uint16]) -> int:
    """Write the offsets of the rows that these bits choose, and return how many there are."""
    count = 0
    for word in range(WORDS):
        for shift in range(0, 64, 8):
            byte = bits[word] >> np.uint64(shift) & np.uint64(255)
            append(rows, count, SET_BITS_FIRST[byte], np.uint16(WORDS * (64 * word + shift)))
            count += popcount(byte)
    return count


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
def count_degrees(tiles: Words, alive: Words, among: Words) -> Integers:
    """For each hypothesis that is alive, the number of its edges to those in `among`."""
    degrees = np.zeros((len(alive), SIDE), np.int64)
    columns = np.zeros((len(alive), SIDE), np.int32)  # in the order of `sums`: by bit, then byte
    rows, ends = np.empty(SIDE, np.uint16), np.empty(SIDE, np.uint16)
    sums = np.empty(SIDE, np.uint8)
    for band in range(len(alive)):
        count, end_count = list_rows(alive[band], rows), list_rows(among[band], ends)
        for other in range(band + 1):
            tile, mask = tiles[band * (band + 1) // 2 + other], among[other]
            for start in range(0, end_count if alive[other].any() else 0, 255):
                tally(tile, ends[start:], min(255, end_count - start), sums)
                for place in range(SIDE):
                    columns[other, place] += sums[place]
            for index in range(count if mask.any() else 0):
                degrees[band, rows[index] // WORDS] += overlap(tile, rows[index:], 1, mask)
    for band in range(len(alive)):
        for row in range(SIDE):
            degrees[band, row] += columns[band, row % 8 * 64 + row // 8]
    return degrees


@compiled
def count_within(tiles: Words, sides: Words, degrees: Integers) -> tuple[Integers, Integers]:
    """For each point's set of hypotheses, the edges inside it, and the sum of its degrees."""
    bands, points, _ = sides.shape
    inside, ends = np.zeros(points, np.int64), np.zeros(points, np.int64)
    rows, counts = np.empty((points, SIDE), np.uint16), np.zeros((bands, points), np.int64)
    for band in range(bands):
        for point in range(points):
            if not sides[band, point].any():
                continue
            counts[band, point] = list_rows(sides[band, point], rows[point])
            total = 0
            for word in range(WORDS):
                bits = np.int64(sides[band, point, word])
                for bit in range(64):
                    total += degrees[band, 64 * word + bit] & -(bits >> bit & 1)
            ends[point] += total
        # A tile stays in the first-level cache while all the points pass over it.
        for other in range(band + 1):
            tile = tiles[band * (band + 1) // 2 + other]
            for point in range(points):
                if counts[other, point] and counts[band, point]:
                    mask = sides[other, point]
                    inside[point] += overlap(tile, rows[point], counts[band, point], mask)
    return inside, ends


@compiled
def mark_distant(tiles: Words, rows: Words, runs: Integers, limit: int) -> None:
    """Set the pairs of packed rows whose differing bits weigh over `limit`.

    Each of the `runs` is a first word, a word past the last, and the weight of each bit in them.
    """
    width = rows.shape[1]
    room = np.empty(64 * width + WORDS, np.uint64)
    start = -np.int64(room.ctypes.data) % 64 // 8  # on a cache line, or loads run at half speed
    others = room[start : start + 64 * width].reshape(width, 64)
    for group in range(len(rows) // 64):
        others[:] = rows[64 * group : 64 * group + 64].T
        for row in range(64 * group, len(rows)):
            marks = distant(rows[row], others, runs, len(runs), limit)
            if row < 64 * group + 64:
                marks &= (ONE << np.uint64(row % 64)) - ONE
            band = row // SIDE
            tiles[band * (band + 1) // 2 + group // WORDS, row % SIDE, group % WORDS] = marks
