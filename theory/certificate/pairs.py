"""Sets of pairs of hypotheses, and their loads."""

from collections.abc import Iterable, Iterator

import numpy as np

from splitindex.theory.certificate.base import Array, Work, exact_array, require, steps_of

BITS, BAND = np.arange(256) >> np.arange(7, -1, -1)[:, None] & 1, 128
LOADS_AT_ONCE = 2**20


class Pairs:
    """The pairs of hypotheses. A set of them is a list of bands, each packed into bits.

    The band at `top` has a row for each hypothesis from `top` on, and up to BAND columns.
    """

    def __init__(self, labels: Array, work: Work) -> None:
        self.packed, self.work = np.packbits(labels, axis=1), work
        # For each 8 points: the distinct bytes of labels, and which of them each hypothesis has.
        self.columns = [np.unique(column, return_inverse=True) for column in self.packed.T]

    def above(
        self, bands: Iterable[Array], zeros: list[int], ones: list[int], bound: int
    ) -> Iterator[Array]:
        """Those of the pairs whose load is above the bound.

        The load is Σ zeros where both are 0, plus Σ ones where both are 1. The leading bits of
        the numbers settle most pairs, as each loses under one unit. The rest are summed in full.
        """
        length = sum(map(abs, zeros + ones)).bit_length()
        shift = max(0, length - max(14, len(zeros).bit_length() + 6))
        rough = _shares([z >> shift for z in zeros], [o >> shift for o in ones])
        tables = list(self._tables(rough))
        full, level = _shares(zeros, ones), bound >> shift
        steps = (len(self.columns) + 2) * (60 + steps_of(full))
        for top, band in zip(range(0, len(self.packed), BAND), bands, strict=True):
            height = len(self.packed) - top
            loads = np.zeros((height, min(BAND, height)), rough.dtype)
            for table, which in tables:
                loads += table.take(which[top : top + BAND], axis=1).take(which[top:], axis=0)
            found = band & np.packbits(loads > level - (len(zeros) if shift else 0))
            if shift and found.any():
                unsure = set_bits(found & np.packbits(loads <= level))
                self.work.spend(len(unsure) * steps)
                for start in range(0, len(unsure), size := 1 + 2**14 // len(self.columns)):
                    places = unsure[start : start + size]
                    rows, columns = np.divmod(places, loads.shape[1])
                    light = places[self._loads(full, top + rows, top + columns) <= bound]
                    np.bitwise_xor.at(found, light // 8, 128 >> (light % 8).astype(np.uint8))
            yield found

    def _tables(self, shares: Array) -> Iterator[tuple[Array, Array]]:
        """For each 8 points that count: the load by the ends' bytes, and each hypothesis's byte."""
        for i in np.flatnonzero(shares.any(axis=(0, 2))):
            (low, high), (values, which) = shares[:, i], self.columns[i]
            first = values[:, None]
            yield low.take(~(first | values)) + high.take(first & values), which

    def _loads(self, shares: Array, rows: Array, columns: Array) -> Array:
        first, second, i = self.packed[rows], self.packed[columns], np.arange(len(self.columns))
        low, high = shares[0][i, ~(first | second)], shares[1][i, first & second]
        return np.asarray(low.sum(axis=1) + high.sum(axis=1))


def _shares(zeros: list[int], ones: list[int]) -> Array:
    """For zeros and for ones, and for each 8 points: the sum of the numbers that a byte marks."""
    padding = [0] * (-len(zeros) % 8)
    numbers = exact_array([*zeros, *padding, *ones, *padding]).reshape(2, -1, 8)
    return np.asarray(numbers @ BITS.astype(numbers.dtype))


def set_bits(bits: Array) -> Array:
    """Where packed bits are set. It is quick if few are."""
    used = np.flatnonzero(bits != 0)
    byte, bit = np.nonzero(np.unpackbits(bits[used, None], axis=1))
    return np.asarray(8 * used[byte] + bit)


def listed(bands: list[Array], count: int) -> Array:
    """The pairs of a set, one a row."""
    tops = range(0, count, BAND)
    return np.vstack(
        [
            top + np.column_stack(np.divmod(set_bits(band), min(BAND, count - top)))
            for top, band in zip(tops, bands, strict=True)
        ]
    )


def shortened(
    bands: list[Array], labels: Array, shortcuts: list[list[int]], work: Work
) -> list[Array]:
    """The edges, less each (h, g) with a shortcut k of h between its ends, and (k, g) an edge."""
    count, tops = len(labels), range(0, len(labels), BAND)
    partners = np.zeros((count, -(-count // 8)), np.uint8)
    for top, band in zip(tops, bands, strict=True):
        width = min(BAND, count - top)
        block = np.unpackbits(band, count=(count - top) * width).reshape(-1, width)
        partners[top:, top // 8 : (top + BAND) // 8] |= np.packbits(block, axis=1)
        partners[top : top + BAND, top // 8 :] |= np.packbits(block.T, axis=1)

    # Python's whole numbers serve as sets of hypotheses.
    sides = [list(map(int.from_bytes, np.packbits(a == labels.T, axis=1))) for a in (0, 1)]
    rows = [int.from_bytes(row, "little") for row in np.packbits(labels, 1, "little")]
    dropped = np.zeros_like(partners)
    for h, steps in enumerate(shortcuts):
        needless = 0
        for k in steps:
            differ, beyond = rows[h] ^ rows[k], int.from_bytes(partners[k].tobytes())
            require(differ, "a shortcut leads nowhere")
            work.spend(differ.bit_count() * (2000 + count // 8))
            while differ:
                x = differ.bit_length() - 1
                differ ^= 1 << x
                beyond &= sides[rows[k] >> x & 1][x]
            needless |= beyond
        dropped[h] = np.frombuffer(needless.to_bytes(dropped.shape[1]), np.uint8)

    kept = []
    for top, band in zip(tops, bands, strict=True):
        width = min(BAND, count - top)
        down = np.unpackbits(dropped[top:, top // 8 : (top + BAND) // 8], axis=1, count=width)
        across = np.unpackbits(dropped[top : top + BAND, top // 8 :], axis=1, count=count - top)
        kept.append(band & ~np.packbits(down | across.T))
    return kept


def heaviest(ends: Array, labels: Array, zeros: Array, ones: Array, work: Work) -> Array:
    """For each row of `zeros` and `ones`, the greatest load of these edges.

    The sizes of a row's numbers must sum to under 2⁵³. Floats then hold every partial sum exactly.
    """
    alike = zeros == ones
    shares = np.hstack([zeros * ~alike, ones * ~alike, zeros * alike])
    keys = [row.tobytes() for row in shares]  # many leaves are alike
    distinct = {key: row for row, key in enumerate(keys)}
    shares = shares[list(distinct.values())]
    kinds, points = np.divmod(used := np.flatnonzero(shares.any(axis=0)), labels.shape[1])
    work.spend(len(ends) * (len(shares) + 100) * (len(used) + 16) // 4)
    kind = np.float32 if abs(shares).sum(axis=1).max() < 2**24 else np.float64
    shares = shares[:, used].T.astype(kind)
    # Each column marks the edges whose ends both say 0 at a point, both say 1, or agree.
    says = labels[:, points] != (kinds == 0)
    most = np.full(len(distinct), -np.inf, kind)
    for start in range(0, len(ends), size := 1 + LOADS_AT_ONCE // max(shares.shape)):
        first, second = (says[end] for end in ends[start : start + size].T)
        marks = (first == second) & (first | (kinds == 2))
        most = np.maximum(most, (marks.astype(kind) @ shares).max(axis=0))
    loads = dict(zip(distinct, most.astype(np.int64).tolist(), strict=True))
    return np.array([loads[key] for key in keys], object)
