"""The lower bound: a tree whose leaves bound the load of every edge, or else an enumeration."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import chain, islice
from math import floor
from typing import Any

import numpy as np

from splitindex.theory.certificate.base import (
    Array,
    Work,
    exact_array,
    has_keys,
    is_place,
    require,
    steps_of,
    twins,
)
from splitindex.theory.certificate.pairs import BAND, Pairs, heaviest, listed, shortened

MOST_HYPOTHESES, MOST_EDGE_SETS, MOST_LISTED = 20_000, 2**24, 2**19
MULTIPLIERS_AT_ONCE = 2**17
OPEN, ZERO, ONE, SPLIT = range(4)


def prove(
    file: dict[str, Any],
    labels: Array,
    limit: int,
    rho: Fraction,
    budget: int,
    copies: int | None,
    work: Work,
) -> None:
    """Show that for every edge set, the points that ρ-split it weigh more than the budget."""
    proof, weights, has_runs = file["proof"], file["table"]["weights"], file["version"] > 1
    require(len(labels) <= MOST_HYPOTHESES, f"over {MOST_HYPOTHESES:,} hypotheses")
    keys = "points tree shortcuts" if has_runs else "points tree"
    require(has_keys(proof, keys) and type(proof["points"]) is list, "malformed proof")
    points, tree, shortcuts = proof["points"], proof["tree"], proof.get("shortcuts", [])
    require(all(is_place(x, weights) for x in points), "the proof names an unknown point")
    divisions, pooled = twins(labels, weights)
    masses = [pooled.pop(divisions[x], 0) for x in points]
    require(all(masses), "a point of the proof has no mass, or is the twin of another")
    count, lost = len(labels), [-weight for weight in weights]
    tops = range(0, count, BAND)
    pairs = (np.packbits(np.tri(count - top, min(BAND, count - top), -1, bool)) for top in tops)
    # An edge is long if the weight on which its ends agree is below the total less the limit.
    long = list(Pairs(labels, work).above(pairs, lost, lost, limit - sum(weights)))
    if not (edges := _count(long)):
        return
    labels = labels[:, points]
    if tree is None and copies:
        sets = (copies + 1) ** min(edges, 64)
        require(sets <= MOST_EDGE_SETS, "too many edge sets to try")
        work.spend(sets * len(points) * steps_of(exact_array(masses)))
        _enumerate(
            labels[listed(long, count)].sum(axis=1), exact_array(masses), rho, budget, copies
        )
        return
    require(type(tree) is list and points, "malformed tree")
    require(type(shortcuts) is list and len(shortcuts) in (0, count), "malformed shortcuts")
    for steps in shortcuts:
        require(
            type(steps) is list and all(is_place(k, labels) for k in steps), "malformed shortcut"
        )
    sizes = [len(node) for node in tree if type(node) is list]
    work.allow_for(sum(sizes) + sum(map(len, shortcuts)))
    work.spend(len(sizes) * len(points) * 500)
    long = shortened(long, labels, shortcuts, work) if shortcuts else long
    _prove_leaves(tree, labels, long, masses, rho, budget, has_runs, work)


def _prove_leaves(
    tree: list[Any],
    labels: Array,
    long: list[Array],
    masses: list[int],
    rho: Fraction,
    budget: int,
    has_runs: bool,
    work: Work,
) -> None:
    """If the edges are few, most leaves pass at once in machine numbers. The rest go singly."""
    ends = listed(long, len(labels)) if _count(long) <= MOST_LISTED else None
    pairs, leaves = Pairs(labels, work), _leaves(tree, masses, budget)
    top, bottom = (1 - rho).as_integer_ratio()
    shift = max(0, budget.bit_length() - 30)  # lighter points and more room only lower a gain
    coarse = np.array([min(mass, 2 * budget + 1) >> shift for mass in masses])
    while batch := list(islice(leaves, 1 + MULTIPLIERS_AT_ONCE // len(masses))):
        decided, budgets, numbers = zip(*batch, strict=True)
        cases = np.frombuffer(b"".join(decided), np.uint8).reshape(len(batch), -1)
        zeros, ones = _shares(cases, numbers, has_runs)
        rooms, is_proved = np.array(budgets, object), np.zeros(len(batch), bool)
        is_strict = np.minimum(zeros, ones).min(axis=1) < 0  # a splitter leaves strictly under 1
        small = np.flatnonzero(np.maximum(abs(zeros), abs(ones)).sum(axis=1) < 2**31)
        if ends is not None and len(small):
            shares = zeros[small].astype(np.int64), ones[small].astype(np.int64)
            gains = _gains(
                cases[small], *shares, coarse, (-(-rooms[small] >> shift)).astype(np.int64)
            )
            loads = heaviest(ends, labels, *shares, work)
            is_proved[small] = (gains + is_strict[small] > 0) & (
                loads * bottom <= gains.astype(object) * top
            )
        rest = np.flatnonzero(~is_proved)
        work.spend(len(rest) * len(labels) ** 2 // 2 * (len(masses) // 8 + 3))
        zeros, ones = zeros[rest].astype(object), ones[rest].astype(object)
        if budget and len(rest):  # sorting fractions is slow
            work.spend(zeros.size * 40 * (steps_of(zeros) + steps_of(np.array(masses, object))))
        gains = _gains(cases[rest], zeros, ones, np.array(masses, object), rooms[rest])
        require(np.all(gains + is_strict[rest] > 0), "a leaf has no gain")
        for zero, one, gain in zip(zeros.tolist(), ones.tolist(), gains, strict=True):
            for heavy in pairs.above(long, zero, one, gain * top // bottom):
                require(not heavy.any(), "a leaf does not prove the lower bound")


def _leaves(
    tree: list[Any], masses: list[int], budget: int
) -> Iterator[tuple[bytes, int, list[Any]]]:
    """Each leaf, after the cases and the budget that are left there."""
    cases, path = bytearray(len(masses)), list[int]()
    pending = [(0, OPEN, budget)]  # a depth, the case of the point decided there, and the room
    for node in tree:
        require(pending, "the tree goes on after its last branch")
        depth, case, room = pending.pop()
        while len(path) > depth:
            cases[path.pop()] = OPEN
        if path:
            cases[path[-1]] = case
        if type(node) is list:
            yield bytes(cases), room, node
            continue
        require(is_place(node, cases) and cases[node] == OPEN, "bad node")
        path.append(node)
        if masses[node] <= room:
            pending.append((depth + 1, SPLIT, room - masses[node]))
        pending += (depth + 1, ONE, room), (depth + 1, ZERO, room)
    require(not pending, "a branch is missing")


def _shares(cases: Array, leaves: tuple[list[Any], ...], has_runs: bool) -> tuple[Array, Array]:
    """For each leaf and point: what both ends 0, and both ends 1, add to an edge's load."""
    flat = list(chain.from_iterable(leaves))
    require(
        all(leaves) and set(map(type, flat)) == {int}, "a leaf is empty, or a multiplier not whole"
    )
    require(min(flat) >= (-2 * cases.shape[1] if has_runs else 0), "a multiplier is negative")
    numbers = np.array(flat, np.int64 if max(flat) < 2**31 else object)
    repeats = np.where(numbers < 0, -numbers, 1).astype(np.int64)
    wanted = np.hstack([np.ones(cases.shape, bool), cases == SPLIT])
    lengths = np.add.reduceat(repeats, np.cumsum([0, *map(len, leaves[:-1])]))
    require(np.array_equal(lengths, wanted.sum(axis=1)), "a leaf has the wrong length")
    multipliers = np.zeros(wanted.shape, numbers.dtype)
    multipliers[wanted] = np.maximum(numbers, 0).repeat(repeats)
    first, second = np.hsplit(multipliers, 2)
    zeros = np.where(cases == SPLIT, -first, first * (cases != ONE))
    return zeros, np.where(cases == SPLIT, -second, first * (cases != ZERO))


def _gains(cases: Array, zeros: Array, ones: Array, masses: Array, rooms: Array) -> Array:
    """Each leaf's gain, less the most that undecided points within its room can hold.

    At any price of a unit of mass, they hold at most the room's price and what exceeds their own.
    The order only picks the best price: that of the first point that no longer fits.
    """
    gains = np.where(cases == SPLIT, zeros + ones, np.maximum(zeros, ones)).sum(axis=1)
    spare = np.where((cases == OPEN) & (masses <= rooms[:, None]), zeros, 0)
    if not spare.any():
        return np.asarray(gains)
    is_long = spare.dtype == object
    worth = np.frompyfunc(Fraction, 2, 1)(spare, masses) if is_long else spare / (masses + 1e-30)
    order = np.argsort(-np.asarray(worth), axis=1)
    is_over = masses[order].cumsum(axis=1) > rooms[:, None]
    leaves = np.arange(len(cases))
    point = order[leaves, is_over.argmax(axis=1)]
    price, unit = spare[leaves, point] * is_over[:, -1], np.maximum(masses[point], 1)
    excess = np.maximum(spare * unit[:, None] - price[:, None] * masses, 0).sum(axis=1)
    return np.asarray(gains - (price * rooms + excess) // unit)


def _count(bands: list[Array]) -> int:
    return sum(int(np.bitwise_count(band).sum()) for band in bands)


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
        require(np.all(splitting[size[:, 0] > 0] > budget), "an edge set beats the lower bound")
