"""The checker of splitting index certificates. docs/certificates.md gives format and proof.

It shares no code with the search, and computes in whole numbers: machine ones where a bound
shows that they can neither overflow nor round, and Python's otherwise.
"""

import json
import re
from collections import Counter
from fractions import Fraction
from hashlib import sha256
from itertools import accumulate
from math import ceil, floor
from os import PathLike
from typing import Any, NamedTuple

import numpy as np

from splitindex.theory.certificate.base import (
    Array,
    Rejected,
    Unreadable,
    Work,
    exact_array,
    has_keys,
    is_place,
    is_whole,
    require,
    steps_of,
    twins,
)
from splitindex.theory.certificate.proof import prove

__all__ = ["MOST_BYTES", "Rejected", "Unreadable", "Verified", "check_certificate", "digest"]

FORMAT = "splitindex-certificate"
KEYS = "format version quantity table ball epsilon given edges lower upper witness proof"
MOST_BYTES, MOST_BRACKETS = 2**28, 2**22
FRACTION = "[0-9]{1,4000}(/[1-9][0-9]{0,3999})?"
COPIES = {"set": 1, "ordered": 2, "multiset": None}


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
    keys = f"{KEYS} discretisation" if file["version"] == 2 and "discretisation" in file else KEYS
    require(has_keys(file, keys), f"the keys must be exactly: {keys}")
    require(type(file.get("discretisation", "")) is str, "malformed discretisation")
    quantity, edges, ball, table = (file[key] for key in ("quantity", "edges", "ball", "table"))
    require(quantity in ("rho", "tau") and edges in [*COPIES], "unknown quantity or reading")
    epsilon, lower, upper = (_fraction(file, key) for key in ("epsilon", "lower", "upper"))
    given = None if quantity == "rho" and file["given"] is None else _fraction(file, "given")
    require(given != 0 and max(epsilon, upper, given or 0) <= 1, "a number is out of range")
    require(lower <= upper, "the lower bound is above the upper")
    labels, weights = _table(table)
    work = Work(limited=limit_work)
    work.allow_for(labels.size)
    total, members = sum(table["weights"]), np.ones(len(labels), bool)
    if ball is not None:
        require(
            has_keys(ball, "centre radius") and is_place(ball["centre"], labels), "malformed ball"
        )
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
    require(value == upper, "the upper bound is not the value of the witness")
    if lower:
        prove(file, labels[members], limit, rho, budget, copies, work)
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
    require(len(dict(pairs)) == len(pairs), "a key is repeated")
    return dict(pairs)


def _table(table: Any) -> tuple[Array, Array]:
    require(has_keys(table, "hypotheses points labels weights"), "malformed table")
    for key, entries in table.items():
        kind = int if key == "weights" else str
        require(type(entries) is list and set(map(type, entries)) == {kind}, f"malformed {key}")
    rows, weights = table["labels"], table["weights"]
    require(len(rows) == len(set(rows)) == len(table["hypotheses"]), "equal or unnamed rows")
    require({*map(len, rows), len(weights)} == {len(table["points"])}, "the table is ragged")
    require(re.fullmatch("[01]*", cells := "".join(rows)), "a label is not 0 or 1")
    require(min(weights) >= 0 and any(weights), "weights must be at least 0, and not all 0")
    labels = np.frombuffer(cells.encode(), np.uint8).reshape(len(rows), -1) == ord("1")
    return labels, exact_array(weights)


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
    require(type(edges) is list, "malformed witness")
    counts: Counter[tuple[int, int]] = Counter()
    for edge in edges:
        require(type(edge) is list and len(edge) == 3 and is_whole(edge[2], 1), "malformed edge")
        require(
            all(is_place(h, labels) and members[h] for h in edge[:2]), "an edge leaves the class"
        )
        counts[min(edge[:2]), max(edge[:2])] += edge[2]
    divisions, pooled = twins(labels, weights.tolist())
    points = list({division: x for x, division in enumerate(divisions)}.values())
    size, left = counts.total() or 1, np.zeros((2, len(points)), object)
    work.spend(
        len(counts) * len(weights) * (steps_of(weights) + steps_of(np.array([size], object)))
    )
    for (h, g), count in counts.items():
        require(count <= (copies or count), "an edge occurs more often than the reading allows")
        length = int(weights[labels[h] != labels[g]].sum())
        require(length > limit, "an edge of the witness is too short")
        left[0, ~(labels[h, points] | labels[g, points])] += count
        left[1, labels[h, points] & labels[g, points]] += count
    return size, sorted(zip(left.max(axis=0), pooled.values(), strict=True))


def _fraction(holder: dict[str, Any], key: str) -> Fraction:
    fits = type(holder[key]) is str and re.fullmatch(FRACTION, holder[key])
    require(fits, f"{key} must be a fraction such as 1/8, in quotes")
    return Fraction(holder[key])
