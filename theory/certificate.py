"""The checker of splitting index certificates. docs/certificates.md gives format and proof.

It shares no code with the search, and computes in whole numbers: machine ones where a bound
shows that they cannot overflow, and Python's otherwise.
"""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sized
from fractions import Fraction
from hashlib import sha256
from itertools import accumulate
from math import ceil, floor, inf
from os import PathLike
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
FORMAT = "splitindex-certificate"
KEYS = "format version quantity table ball epsilon given edges lower upper witness proof"
MOST_BYTES, MOST_BRACKETS, MOST_HYPOTHESES, MOST_EDGE_SETS = 2**28, 2**22, 20_000, 2**24
MOST_STEPS, STEPS_PER_ENTRY = 2**38, 2**16
FRACTION = "[0-9]{1,4000}(/[1-9][0-9]{0,3999})?"
COPIES = {"set": 1, "ordered": 2, "multiset": None}
BITS, BAND = np.arange(256) >> np.arange(7, -1, -1)[:, None] & 1, 128
OPEN, ZERO, ONE, SPLIT = range(4)


class Rejected(ValueError):
    """The certificate does not prove its claim."""


class Unreadable(Rejected):
    """The file is no certificate of this format and version, or is past a limit."""


class Verified(NamedTuple):
    """`quantity` ("rho" or "tau") lies in [lower, upper] when the other one is `given`.

    If the table was drawn from a class, `discretisation` has the file's own words for that.
    """

    quantity: str
    lower: Fraction
    upper: Fraction
    epsilon: Fraction
    given: Fraction | None
    edges: str
    ball: tuple[str, Fraction] | None
    members: int
    shape: tuple[int, ...]
    digest: str
    discretisation: str | None


class Work:
    """The steps that are left. A step is one addition of 16 bits, within a long array."""

    def __init__(self, steps: float) -> None:
        self.steps = steps

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise Unreadable(
                "over the limit of work for its size; --no-limit-work (in Python, "
                "limit_work=False) checks it however long that takes"
            )


def check_certificate(
    source: str | PathLike[str] | dict[str, Any], *, limit_work: bool = True
) -> Verified:
    """Verify a certificate, given as a path or as its JSON object. Raises `Rejected` otherwise.

    Unless `limit_work` is false, it refuses one that would take far more work than its size.

    >>> from splitindex import Table, check_certificate, splitting_index
    >>> found = splitting_index(Table([[0, 0], [0, 1], [1, 1]]), "1/4")
    >>> check_certificate(found.certificate).lower
    Fraction(1, 2)
    """
    file = source if isinstance(source, dict) else _read(source)
    if type(file) is not dict or file.get("format") != FORMAT or file.get("version") not in (1, 2):
        raise Unreadable(f"not a {FORMAT} of version 1 or 2")
    keys = KEYS if file["version"] == 1 else f"{KEYS} discretisation"
    _require(_has(file, keys), f"the keys must be exactly: {keys}")
    _require(type(file.get("discretisation", "")) is str, "malformed discretisation")
    quantity, edges, ball, table = (file[key] for key in ("quantity", "edges", "ball", "table"))
    _require(quantity in ("rho", "tau") and edges in [*COPIES], "unknown quantity or reading")
    epsilon, lower, upper = (_fraction(file, key) for key in ("epsilon", "lower", "upper"))
    given = None if quantity == "rho" and file["given"] is None else _fraction(file, "given")
    _require(given != 0 and max(epsilon, upper, given or 0) <= 1, "a number is out of range")
    _require(lower <= upper, "the lower bound is above the upper")
    labels, weights = _table(table)
    work = Work(MOST_STEPS + STEPS_PER_ENTRY * labels.size if limit_work else inf)
    total, members = sum(table["weights"]), np.ones(len(labels), bool)
    if ball is not None:
        _require(_has(ball, "centre radius") and _place(ball["centre"], labels), "malformed ball")
        centre, radius = ball["centre"], _fraction(ball, "radius")
        reach, ball = floor(radius * total), (table["hypotheses"][centre], radius)
        members = np.array([(row != labels[centre]) @ weights <= reach for row in labels])

    limit, copies = floor(epsilon * total), COPIES[edges]
    size, ranked = _splits(file["witness"], labels, weights, members, limit, copies, work)
    if quantity == "rho":
        rho, budget = lower, ceil(given * total) - 1 if given else 0
        left, _ = ranked[sum(mass <= budget for mass in accumulate(w for _, w in ranked))]
        value = 1 - Fraction(left, size)
    else:
        rho, budget = Fraction(given or 0), ceil(lower * total) - 1
        allowed = floor((1 - rho) * size)
        value = Fraction(sum(weight for left, weight in ranked if left <= allowed), total)
    _require(value == upper, "the upper bound is not the value of the witness")
    if lower:
        _prove(file["proof"], labels[members], table["weights"], limit, rho, budget, copies, work)
    about = ball, int(members.sum()), labels.shape, digest(table), file.get("discretisation")
    return Verified(quantity, lower, upper, epsilon, given, edges, *about)


def digest(table: dict[str, Any]) -> str:
    """SHA-256 of a certificate's table, as JSON with sorted keys, no spaces and ASCII escapes."""
    return sha256(json.dumps(table, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def _read(path: str | PathLike[str]) -> Any:
    with open(path, "rb") as stream:
        data = stream.read(MOST_BYTES + 1)
    if f'"{FORMAT}"'.encode() not in data:
        raise Unreadable(f"not a {FORMAT}")
    if len(data) > MOST_BYTES or data.count(b"[") + data.count(b"{") > MOST_BRACKETS:
        raise Unreadable(f"over the limit of {MOST_BYTES >> 20} MB or {MOST_BRACKETS:,} brackets")
    try:
        return json.loads(data, object_pairs_hook=_distinct)
    except (ValueError, RecursionError) as error:
        raise Unreadable(f"not valid JSON: {error}") from None


def _distinct(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    _require(len(dict(pairs)) == len(pairs), "a key is repeated")
    return dict(pairs)


def _table(table: Any) -> tuple[Array, Array]:
    _require(_has(table, "hypotheses points labels weights"), "malformed table")
    for key, entries in table.items():
        kind = int if key == "weights" else str
        _require(type(entries) is list and set(map(type, entries)) == {kind}, f"malformed {key}")
    rows, weights = table["labels"], table["weights"]
    _require(len(rows) == len(set(rows)) == len(table["hypotheses"]), "equal or unnamed rows")
    _require({*map(len, rows), len(weights)} == {len(table["points"])}, "the table is ragged")
    _require(re.fullmatch("[01]*", cells := "".join(rows)), "a label is not 0 or 1")
    _require(min(weights) >= 0 and any(weights), "weights must be at least 0, and not all 0")
    labels = np.frombuffer(cells.encode(), np.uint8).reshape(len(rows), -1) == ord("1")
    return labels, _array(weights)


def _splits(
    edges: Any,
    labels: Array,
    weights: Array,
    members: Array,
    limit: int,
    copies: int | None,
    work: Work,
) -> tuple[int, list[tuple[int, int]]]:
    """The witness's size; and, best point first, what its worse answer leaves, with its weight."""
    _require(type(edges) is list, "malformed witness")
    counts: Counter[tuple[int, int]] = Counter()
    for edge in edges:
        _require(type(edge) is list and len(edge) == 3 and _whole(edge[2], 1), "malformed edge")
        _require(
            all(_place(h, labels) and members[h] for h in edge[:2]), "an edge leaves the class"
        )
        counts[min(edge[:2]), max(edge[:2])] += edge[2]
    divisions, pooled = _twins(labels, weights.tolist())
    points = list({division: x for x, division in enumerate(divisions)}.values())
    size, left = counts.total() or 1, np.zeros((2, len(points)), object)
    work.spend(len(counts) * len(weights) * (_steps(weights) + _steps(np.array([size], object))))
    for (h, g), count in counts.items():
        _require(count <= (copies or count), "an edge occurs more often than the reading allows")
        length = int(weights[labels[h] != labels[g]].sum())
        _require(length > limit, "an edge of the witness is too short")
        left[0, ~(labels[h, points] | labels[g, points])] += count
        left[1, labels[h, points] & labels[g, points]] += count
    return size, sorted(zip(left.max(axis=0), pooled.values(), strict=True))


def _twins(labels: Array, weights: list[int]) -> tuple[list[bytes], Counter[bytes]]:
    """How each point divides the hypotheses, and the weight of each division.

    Points that divide them alike split the same edge sets: one stands for them all.
    """
    divisions = [column.tobytes() for column in np.packbits((labels ^ labels[0]).T, axis=1)]
    pooled: Counter[bytes] = Counter()
    for division, weight in zip(divisions, weights, strict=True):
        pooled[division] += weight
    return divisions, pooled


def _prove(
    proof: Any,
    labels: Array,
    weights: list[int],
    limit: int,
    rho: Fraction,
    budget: int,
    copies: int | None,
    work: Work,
) -> None:
    """Show that for every edge set, the points that ρ-split it weigh more than the budget."""
    _require(len(labels) <= MOST_HYPOTHESES, f"over {MOST_HYPOTHESES:,} hypotheses")
    _require(_has(proof, "points tree") and type(proof["points"]) is list, "malformed proof")
    points, tree = proof["points"], proof["tree"]
    _require(all(_place(x, weights) for x in points), "the proof names an unknown point")
    divisions, pooled = _twins(labels, weights)
    masses = [pooled.pop(divisions[x], 0) for x in points]
    _require(all(masses), "a point of the proof has no mass, or is the twin of another")
    count, lost = len(labels), [-weight for weight in weights]
    tops = range(0, count, BAND)
    pairs = (np.packbits(np.tri(count - top, min(BAND, count - top), -1, bool)) for top in tops)
    # An edge is long if the weight on which its ends agree is below the total less the limit.
    long = list(Pairs(labels, work).above(pairs, lost, lost, limit - sum(weights)))
    edges = sum(int(np.bitwise_count(band).sum()) for band in long)
    if not edges:
        return
    if tree is None and copies:
        sets = (copies + 1) ** min(edges, 64)
        _require(sets <= MOST_EDGE_SETS, "too many edge sets to try")
        work.spend(sets * len(points) * _steps(_array(masses)))
        ends = np.vstack(
            [
                top + np.column_stack(np.divmod(_places(band), min(BAND, count - top)))
                for top, band in zip(tops, long, strict=True)
            ]
        )
        _enumerate(labels[ends][:, :, points].sum(axis=1), _array(masses), rho, budget, copies)
        return
    _allow_for(tree, count, len(points), work)
    on_points = Pairs(labels[:, points], work)
    for zeros, ones, gain in _leaves(tree, masses, budget):
        strict = min([0, *zeros, *ones]) < 0  # a splitter leaves strictly less than 1
        _require(gain > 0 or (gain == 0 and strict), "a leaf has no gain")
        for heavy in on_points.above(long, zeros, ones, floor((1 - rho) * gain)):
            _require(not heavy.any(), "a leaf does not prove the lower bound")


def _allow_for(tree: Any, hypotheses: int, points: int, work: Work) -> None:
    """Refuse a tree now, if walking it would cost far more than its size suggests."""
    _require(type(tree) is list, "malformed tree")
    sizes = [len(node) for node in tree if type(node) is list]
    # Most nodes of a whole tree are leaves, and each leaf has a number for every point.
    _require(len(tree) * points <= 2 * sum(sizes), "a branch is missing, or a leaf is short")
    work.steps += STEPS_PER_ENTRY * sum(sizes)
    work.spend(len(sizes) * hypotheses**2 // 2 * (points // 8 + 3))


def _leaves(
    tree: Any, masses: list[int], budget: int
) -> Iterator[tuple[list[int], list[int], int]]:
    """At each leaf: what both ends 0, and both ends 1, add to an edge's load; and the gain."""
    pending = [(bytes(len(masses)), budget)]
    for node in tree:
        _require(pending, "the tree goes on after its last branch")
        cases, room = pending.pop()
        if _place(node, cases) and cases[node] == OPEN:
            for case, rest in ((SPLIT, room - masses[node]), (ONE, room), (ZERO, room)):
                if rest >= 0:
                    pending.append((cases[:node] + bytes([case]) + cases[node + 1 :], rest))
            continue
        _require(type(node) is list and len(node) == len(cases) + cases.count(SPLIT), "bad node")
        _require(all(_whole(number, 0) for number in node), "a multiplier is negative or not whole")
        seconds, zeros, ones, spare = iter(node[len(cases) :]), [], [], []
        for case, w, mass in zip(cases, node, masses, strict=False):
            zeros.append(-w if case == SPLIT else w * (case != ONE))
            ones.append(-next(seconds) if case == SPLIT else w * (case != ZERO))
            spare += [(Fraction(w, mass), w, mass)] if case == OPEN and w and mass <= room else []
        gain = sum(z + o if min(z, o) < 0 else max(z, o) for z, o in zip(zeros, ones, strict=True))
        for _, w, mass in sorted(spare, reverse=True):  # the most that uncovered points can hold
            gain -= w * min(mass, room) // mass  # only the last one taken is rounded
            room -= min(mass, room)
        yield zeros, ones, gain
    _require(not pending, "a branch is missing")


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
        steps = (len(self.columns) + 2) * (60 + _steps(full))
        for top, band in zip(range(0, len(self.packed), BAND), bands, strict=True):
            height = len(self.packed) - top
            loads = np.zeros((height, min(BAND, height)), rough.dtype)
            for table, which in tables:
                loads += table.take(which[top : top + BAND], axis=1).take(which[top:], axis=0)
            found = band & np.packbits(loads > level - (len(zeros) if shift else 0))
            if shift and found.any():
                unsure = _places(found & np.packbits(loads <= level))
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
    numbers = _array([*zeros, *padding, *ones, *padding]).reshape(2, -1, 8)
    return np.asarray(numbers @ BITS.astype(numbers.dtype))


def _places(bits: Array) -> Array:
    """Where packed bits are set. It is quick if few are."""
    used = np.flatnonzero(bits != 0)
    byte, bit = np.nonzero(np.unpackbits(bits[used, None], axis=1))
    return np.asarray(8 * used[byte] + bit)


def _steps(numbers: Array) -> int:
    """About what it costs to pick one of these numbers and add it."""
    return 500 + int(abs(numbers).max()).bit_length() // 2 if numbers.dtype == object else 20


def _enumerate(ends: Array, masses: Array, rho: Fraction, budget: int, copies: int) -> None:
    """Try every nonempty choice of at most so many copies of each long edge."""
    rows = np.hstack([np.ones((len(ends), 1), bool), ends == 0, ends == 2]).astype(np.int8)
    halves = [np.zeros((1, rows.shape[1]), np.int8)] * 2
    for i, row in enumerate(rows):
        halves[i % 2] = np.vstack([halves[i % 2] + n * row for n in range(copies + 1)])
    allowed = np.array([floor((1 - rho) * size) for size in range(copies * len(ends) + 1)], np.int8)
    for part in halves[1]:
        size, zeros, ones = np.split(halves[0] + part, [1, 1 + len(masses)], axis=1)
        splitting = (np.maximum(zeros, ones) <= allowed[size]) @ masses
        _require(np.all(splitting[size[:, 0] > 0] > budget), "an edge set beats the lower bound")


def _array(numbers: list[int]) -> Array:
    """An array in whose type no sum of some of the numbers can overflow."""
    return np.array(numbers, np.min_scalar_type(-1 - sum(map(abs, numbers))))


def _fraction(holder: dict[str, Any], key: str) -> Fraction:
    fits = type(holder[key]) is str and re.fullmatch(FRACTION, holder[key])
    _require(fits, f"{key} must be a fraction such as 1/8, in quotes")
    return Fraction(holder[key])


def _has(value: Any, keys: str) -> bool:
    return type(value) is dict and set(value) == set(keys.split())


def _whole(value: Any, least: int) -> bool:
    return type(value) is int and value >= least  # True is no number here


def _place(value: Any, among: Sized) -> bool:
    return _whole(value, 0) and value < len(among)


def _require(condition: object, complaint: str) -> None:
    if not condition:
        raise Rejected(complaint)
