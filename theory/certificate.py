"""The checker of splitting index certificates. docs/certificates.md gives format and proof.

It shares no code with the search and uses whole numbers only: 64-bit ones where a bound shows
that they cannot overflow, and Python's otherwise.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from hashlib import sha256
from math import ceil, floor
from os import PathLike
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
FORMAT, VERSION = "splitindex-certificate", 1
KEYS = "format version quantity table ball epsilon given edges lower upper witness proof"
MOST_BYTES, MOST_HYPOTHESES, MOST_EDGE_SETS = 2**28, 20_000, 2**24
COPIES = {"set": 1, "ordered": 2, "multiset": None}
BITS = np.arange(256)[:, None] >> np.arange(7, -1, -1) & 1
OPEN, ZERO, ONE, SPLIT = range(4)


class Rejected(ValueError):
    """The certificate does not prove its claim."""


class Unreadable(Rejected):
    """The file is no certificate of this format and version."""


class Verified(NamedTuple):
    """`quantity` ("rho" or "tau") lies in [lower, upper] when the other one is `given`."""

    quantity: str
    lower: Fraction
    upper: Fraction
    epsilon: Fraction
    given: Fraction | None
    edges: str
    ball: tuple[str, Fraction] | None
    members: int
    hypotheses: int
    points: int
    digest: str


def check_certificate(source: str | PathLike[str] | dict[str, Any]) -> Verified:
    """Verify a certificate, given as a path or as its JSON object. Raises `Rejected` otherwise."""
    file = source if isinstance(source, dict) else _read(source)
    if not _is(file, dict) or file.get("format") != FORMAT or not _whole(file.get("version"), 1, 1):
        raise Unreadable(f"not a {FORMAT} of version {VERSION}")
    _require(set(file) == set(KEYS.split()), f"the keys must be exactly: {KEYS}")
    quantity, edges = file["quantity"], file["edges"]
    _require(quantity in ("rho", "tau") and edges in [*COPIES], "unknown quantity or reading")
    epsilon, lower, upper = (_fraction(file, key) for key in ("epsilon", "lower", "upper"))
    given = None if quantity == "rho" and file["given"] is None else _fraction(file, "given")
    _require(given != 0 and max(epsilon, lower, upper, given or 0) <= 1, "a number is out of range")
    _require(lower <= upper, "the lower bound is above the upper")
    labels, weights = _table(file["table"])
    total, members, ball = sum(weights), np.ones(len(labels), bool), file["ball"]
    if ball is not None:
        _require(_is(ball, dict) and set(ball) == {"centre", "radius"}, "malformed ball")
        _require(_whole(ball["centre"], 0, len(labels) - 1), "the centre is not in the table")
        distances = (labels != labels[ball["centre"]]) @ _exact(weights)
        members = distances <= min(total, floor(_fraction(ball, "radius") * total))
        ball = file["table"]["hypotheses"][ball["centre"]], _fraction(ball, "radius")

    limit = floor(epsilon * total)
    splits = _witness(file["witness"], labels, weights, members, limit, COPIES[edges])
    if quantity == "rho":
        rho, budget = lower, ceil(given * total) - 1 if given else 0
        reached = 0
        value = next(
            s for s, weight in sorted(splits)[::-1] if (reached := reached + weight) > budget
        )
    else:
        rho, budget = Fraction(given or 0), ceil(lower * total) - 1
        value = Fraction(sum(weight for split, weight in splits if split >= rho), total)
    _require(value == upper, "the upper bound is not the value of the witness")
    if lower:
        _lower_bound(file["proof"], labels[members], weights, limit, rho, budget, COPIES[edges])
    size = int(members.sum()), *labels.shape
    return Verified(
        quantity, lower, upper, epsilon, given, edges, ball, *size, digest(file["table"])
    )


def digest(table: dict[str, Any]) -> str:
    """SHA-256 of a certificate's table, as JSON with sorted keys, no spaces and ASCII escapes."""
    return sha256(json.dumps(table, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def _read(path: str | PathLike[str]) -> Any:
    with open(path, "rb") as stream:
        data = stream.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES or f'"{FORMAT}"'.encode() not in data:
        raise Unreadable(f"not a {FORMAT} of at most {MOST_BYTES >> 20} MB")
    # Each leaf of a tree takes some bytes, and parsing nothing but brackets is slow.
    if data.count(b"[") + data.count(b"{") > 2**22:
        raise Unreadable("too many brackets for a certificate")

    def distinct(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        _require(len(dict(pairs)) == len(pairs), "a key is repeated")
        return dict(pairs)

    try:
        return json.loads(data, object_pairs_hook=distinct)
    except (ValueError, RecursionError) as error:
        raise Unreadable(f"not valid JSON: {error}") from None


def _table(table: Any) -> tuple[Array, list[int]]:
    kinds = {"hypotheses": str, "points": str, "labels": str, "weights": int}
    _require(_is(table, dict) and set(table) == set(kinds), "malformed table")
    for key, kind in kinds.items():
        _require(_is(table[key], list) and set(map(type, table[key])) == {kind}, f"malformed {key}")
    rows, weights = table["labels"], table["weights"]
    _require(
        len(rows) == len(set(rows)) == len(table["hypotheses"]), "rows must be distinct and named"
    )
    _require({*map(len, rows), len(weights)} == {len(table["points"])}, "the table is ragged")
    _require(re.fullmatch("[01]*", cells := "".join(rows)), "a label is not 0 or 1")
    _require(min(weights) >= 0 and any(weights), "weights must be at least 0, and not all 0")
    return np.frombuffer(cells.encode(), np.uint8).reshape(len(rows), -1) == ord("1"), weights


def _witness(
    edges: Any, labels: Array, weights: list[int], members: Array, limit: int, copies: int | None
) -> list[tuple[Fraction, int]]:
    """For each point, the greatest ρ ≤ 1 for which it ρ-splits the witness, and its weight."""
    _require(_is(edges, list), "malformed witness")
    counts: Counter[tuple[int, int]] = Counter()
    for edge in edges:
        _require(_is(edge, list) and len(edge) == 3 and _whole(edge[2], 1), "malformed edge")
        inside = all(_whole(end, 0, len(labels) - 1) and members[end] for end in edge[:2])
        _require(inside, "an edge of the witness leaves the class")
        counts[min(edge[:2]), max(edge[:2])] += edge[2]
    _require(
        not copies or max(counts.values(), default=0) <= copies, "an edge is repeated too often"
    )
    left, masses, size = np.zeros((2, len(weights)), object), _exact(weights), counts.total()
    for (h, g), count in counts.items():
        _require((labels[h] != labels[g]) @ masses > limit, "an edge of the witness is too short")
        left[0, ~(labels[h] | labels[g])] += count
        left[1, labels[h] & labels[g]] += count
    return [(1 - Fraction(n, size or 1), w) for n, w in zip(left.max(axis=0), weights, strict=True)]


def _lower_bound(
    proof: Any,
    labels: Array,
    weights: list[int],
    limit: int,
    rho: Fraction,
    budget: int,
    copies: int | None,
) -> None:
    """Show that for every edge set, the points that ρ-split it weigh more than the budget."""
    _require(len(labels) <= MOST_HYPOTHESES, f"over {MOST_HYPOTHESES:,} hypotheses")
    _require(_is(proof, dict) and set(proof) == {"points", "tree"}, "malformed proof")
    points, tree = proof["points"], proof["tree"]
    named = _is(points, list) and all(_whole(x, 0, len(weights) - 1) for x in points)
    _require(named, "the proof names a point that is not in the table")
    # Points that divide the hypotheses alike split the same edge sets: one stands for them all.
    divisions = [column.tobytes() for column in np.packbits((labels ^ labels[0]).T, axis=1)]
    pooled: Counter[bytes] = Counter()
    for division, weight in zip(divisions, weights, strict=True):
        pooled[division] += weight
    _require(
        len({divisions[x] for x in points}) == len(points), "two points of the proof are twins"
    )
    masses, columns = [pooled[divisions[x]] for x in points], labels[:, points]
    short = sum(weights) - limit  # the ends of a short edge agree on at least this weight
    long = [np.tril(b < short, 128 * i - 1) for i, b in enumerate(_loads(labels, weights, weights))]
    if not any(block.any() for block in long):
        return None
    if tree is None and copies:
        ends = np.concatenate(
            [np.argwhere(block)[:25] + [128 * i, 0] for i, block in enumerate(long)]
        )
        return _enumerate(columns[ends].sum(axis=1), _exact(masses), rho, budget, copies)
    for zeros, ones, gain in _leaves(tree, masses, budget):
        strict = min([0, *zeros, *ones]) < 0  # a splitter leaves strictly less than 1
        _require(gain > 0 or (gain == 0 and strict), "a leaf has no gain")
        blocks = zip(_loads(columns, zeros, ones), long, strict=True)
        load = max(int(loads[chosen].max()) for loads, chosen in blocks if chosen.any())
        _require(load <= (1 - rho) * gain, "a leaf does not prove the lower bound")


def _leaves(
    tree: Any, masses: list[int], budget: int
) -> Iterator[tuple[list[int], list[int], int]]:
    """At each leaf: what both ends 0, and both ends 1, add to an edge's load; and the gain."""
    _require(_is(tree, list), "malformed tree")
    pending = [(bytes(len(masses)), budget)]
    for node in tree:
        _require(pending, "the tree goes on after its last branch")
        cases, room = pending.pop()
        if _whole(node, 0, len(masses) - 1) and cases[node] == OPEN:
            for case, rest in ((SPLIT, room - masses[node]), (ONE, room), (ZERO, room)):
                if rest >= 0:
                    pending.append((cases[:node] + bytes([case]) + cases[node + 1 :], rest))
            continue
        _require(_is(node, list) and len(node) == len(cases) + cases.count(SPLIT), "malformed node")
        _require(all(_whole(number, 0) for number in node), "a multiplier is negative or not whole")
        seconds, zeros, ones, gain, spare = iter(node[len(cases) :]), [], [], 0, []
        for case, w, mass in zip(cases, node, masses, strict=False):
            zeros.append(-w if case == SPLIT else w * (case != ONE))
            ones.append(-next(seconds) if case == SPLIT else w * (case != ZERO))
            gain += zeros[-1] + ones[-1] if case == SPLIT else w
            if case == OPEN and w and mass <= room:
                _require(mass, "a point without mass has a multiplier")
                spare.append((Fraction(w, mass), mass))
        lost = Fraction(0)  # the fractional knapsack: no open points within the budget hold more
        for rate, mass in sorted(spare, reverse=True):
            lost += rate * min(mass, room)
            room -= min(mass, room)
        yield zeros, ones, gain - floor(lost)
    _require(not pending, "a branch is missing")


def _loads(labels: Array, zeros: list[int], ones: list[int]) -> Iterator[Array]:
    """For pairs of rows, 128 rows at a time: Σ zeros where both are 0, plus Σ ones where both 1."""
    low, high = _exact([*zeros, *ones]).reshape(2, -1)
    single, packed = labels @ low, np.packbits(labels, axis=1).T
    tables = (
        np.concatenate([low + high, np.zeros(-len(low) % 8, low.dtype)]).reshape(-1, 8) @ BITS.T
    )
    for top in range(0, len(labels), 128):
        block = low.sum() - single[top : top + 128, None] - single[: top + 128]
        for table, bits in zip(tables, packed, strict=True):
            block += table.take(bits[top : top + 128, None] & bits[: top + 128])
        yield block


def _enumerate(ends: Array, masses: Array, rho: Fraction, budget: int, copies: int) -> None:
    """Try every nonempty choice of at most so many copies of each long edge."""
    _require((copies + 1) ** len(ends) <= MOST_EDGE_SETS, "too many edge sets to enumerate")
    rows = np.hstack([np.ones((len(ends), 1), bool), ends == 0, ends == 2]).astype(np.int8)
    halves = [np.zeros((1, rows.shape[1]), np.int8)] * 2
    for i, row in enumerate(rows):
        halves[i % 2] = np.vstack([halves[i % 2] + n * row for n in range(copies + 1)])
    allowed = np.array([floor((1 - rho) * size) for size in range(copies * len(ends) + 1)], np.int8)
    for part in halves[1]:
        size, zeros, ones = np.split(halves[0] + part, [1, 1 + len(masses)], axis=1)
        splitting = (np.maximum(zeros, ones) <= allowed[size]) @ masses
        _require(np.all(splitting[size[:, 0] > 0] > budget), "an edge set beats the lower bound")


def _exact(numbers: list[int]) -> Array:
    """An array in which a sum of four subset sums cannot overflow."""
    return np.array(numbers, np.int64 if sum(map(abs, numbers)) < 2**60 else object)


def _fraction(holder: dict[str, Any], key: str) -> Fraction:
    text = holder[key]
    fits = _is(text, str) and re.fullmatch("[0-9]{1,4000}(/[1-9][0-9]{0,3999})?", text)
    _require(fits, f"{key} must be a fraction such as 1/8, in quotes")
    return Fraction(text)


def _whole(value: Any, least: int, most: int | None = None) -> bool:
    return _is(value, int) and least <= value and (most is None or value <= most)


def _is(value: Any, kind: type) -> bool:
    return type(value) is kind  # True is no number here


def _require(condition: object, complaint: str) -> None:
    if not condition:
        raise Rejected(complaint)
