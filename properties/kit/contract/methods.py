"""The rules for the three methods that every class writes, and for those that mirror them.

Each function tries its rule once, raises `InputError` if it is broken, and counts its cases.
"""

from copy import deepcopy
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.random import Generator, default_rng

from splitindex.impl.base.arrays import Labels, Points
from splitindex.impl.base.describing import contents
from splitindex.impl.base.errors import InputError
from splitindex.impl.core.hypothesis_class import HypothesisClass, checked_labels, provides, shown
from splitindex.impl.sampling.confidence import clopper_pearson
from splitindex.impl.sampling.partition import checked_points
from splitindex.impl.sampling.population import checked_consistent
from splitindex.properties.kit.check import Space

SAMPLE = 64
HALF_SAMPLE = 500


def points(space: Space, rng: Generator) -> int:
    """draw_points returns an array of as many points as were asked for."""
    counts = 1, 2, 3, int(rng.integers(4, SAMPLE))
    batches = [checked_points(space, rng, count) for count in counts]
    for count, batch in zip(counts, batches, strict=True):
        if batch.shape[1:] != batches[0].shape[1:]:
            raise InputError(
                f"all points must have one shape, but count = 1 gave an array of shape "
                f"{batches[0].shape}, and count = {count} one of shape {batch.shape}"
            )
        if batch.dtype.kind == "f" and np.isnan(batch).any():
            raise InputError(f"a point must not hold NaN, but count = {count} gave {batch}")
    return 1


def labels(space: Space, rng: Generator) -> int:
    """label gives each point 0 or 1, whatever the other points, and changes none of them."""
    hypothesis, batch = space.draw_hypothesis(rng), checked_points(space, rng, SAMPLE)
    for size in (1, 3, SAMPLE):
        given = batch[:size].copy()
        together = checked_labels(space, hypothesis, given)
        if not _same(given, batch[:size]):
            raise InputError(
                f"label must not change its points, but {shown(space, hypothesis)} turned "
                f"{batch[:size].tolist()} into {given.tolist()}"
            )
    for at in rng.choice(SAMPLE, 4):
        alone = checked_labels(space, hypothesis, batch[at : at + 1])[0]
        if alone != together[at]:
            _repeatable(space, hypothesis, batch)
            raise InputError(
                f"a label must depend on its own point alone, but {shown(space, hypothesis)} gives "
                f"{point_at(batch, at)} the label {alone:d} alone and {together[at]:d} among others"
            )
    if provides(space, "predict") or provides(space, "survivors"):
        _fast_paths(space, [hypothesis, space.draw_hypothesis(rng)], batch)
    return 1


def _fast_paths(space: Space, pair: list[Any], batch: Points) -> None:
    rows = np.array([checked_labels(space, end, batch) for end in pair])
    predicted = space.predict(pair, batch)
    for end, row, fast in zip(pair, rows, predicted, strict=True):
        _agree("predict must agree with label", space, end, batch, row, fast)
    question = [(pair[0], pair[1])], np.array([3]), batch
    expected = np.array(HypothesisClass.survivors(space, *question))
    if not np.array_equal(expected, space.survivors(*question)):
        ends = " and ".join(shown(space, end) for end in pair)
        raise InputError(f"survivors must agree with label, but does not on the edge of {ends}")


def determinism(space: Space, rng: Generator) -> int:
    """All chance comes from `rng`: one seed gives the same points, hypotheses and labels."""
    seed = int(rng.integers(1000))
    first, second = (checked_points(space, default_rng(seed), SAMPLE).copy() for _ in range(2))
    if not _same(first, second):
        at = next(at for at in range(SAMPLE) if not _same(first[at], second[at]))
        raise InputError(
            f"draw_points must take all its chance from rng, but seed {seed} gave "
            f"{point_at(first, at)} and then {point_at(second, at)}"
        )
    hypothesis = space.draw_hypothesis(default_rng(seed))
    row, text = _repeatable(space, hypothesis, first), shown(space, hypothesis)
    space.draw_hypothesis(rng)
    rule = "a later draw must not change a hypothesis"
    _agree(rule, space, hypothesis, first, row, checked_labels(space, hypothesis, first))
    again = space.draw_hypothesis(default_rng(seed))
    if not np.array_equal(row, checked_labels(space, again, first)):
        raise InputError(
            f"draw_hypothesis must take all its chance from rng, but seed {seed} gave "
            f"{text} and then {shown(space, again)}"
        )
    return 1


def independence(space: Space, rng: Generator) -> int:
    """The points of one draw are independent: its halves, and single draws, look alike."""
    hypothesis, batch = space.draw_hypothesis(rng), checked_points(space, rng, 2 * HALF_SAMPLE)
    singles = np.concatenate([checked_points(space, rng, 1) for _ in range(SAMPLE)])
    groups = {
        "in the first half of a draw": batch[:HALF_SAMPLE],
        "in its second half": batch[HALF_SAMPLE:],
        "drawn one by one": singles,
    }
    found = {
        name: (int(checked_labels(space, hypothesis, group).sum()), len(group))
        for name, group in groups.items()
    }
    bounds = [clopper_pearson(ones, size) for ones, size in found.values()]
    if max(low for low, _ in bounds) > min(high for _, high in bounds):
        counted = ", ".join(f"{ones} of {size} {name}" for name, (ones, size) in found.items())
        raise InputError(
            f"drawn points must be independent, but {shown(space, hypothesis)} is 1 on {counted}"
        )
    return 1


def draw_near(space: Space, rng: Generator) -> int:
    """draw_near takes its chance from `rng`, gives a hypothesis, and leaves the centre alone."""
    centre, batch = space.draw_hypothesis(rng), checked_points(space, rng, 4 * SAMPLE)
    seed, radius = int(rng.integers(1000)), Fraction(1, 2 ** int(rng.integers(1, 7)))
    before, rows = deepcopy(centre), []
    for _ in range(2):
        near = space.draw_near(default_rng(seed), centre, radius)
        if near is None and centre is not None:
            raise InputError("draw_near must return a hypothesis, not None")
        rows.append(checked_labels(space, near, batch))
        unchanged = (checked_labels(space, end, batch) for end in (before, centre))
        _agree("draw_near must not change the centre", space, before, batch, *unchanged)
    _agree("draw_near must take all its chance from rng", space, near, batch, *rows)
    return 1


def draw_consistent(space: Space, rng: Generator) -> int:
    """draw_consistent takes its chance from `rng`, and fits labels that some member gives."""
    source, batch = space.draw_hypothesis(rng), checked_points(space, rng, 4 * SAMPLE)
    seed, given = int(rng.integers(1000)), batch[: 2 ** int(rng.integers(8))]
    answers, rows = checked_labels(space, source, given), []
    for _ in range(2):
        found = checked_consistent(space, default_rng(seed), given, answers)
        if found is None:
            raise InputError(
                "draw_consistent may return None only if no member fits, but it did for the "
                f"labels that {shown(space, source)} gives to {len(given)} points"
            )
        rows.append(checked_labels(space, found, batch))
    _agree("draw_consistent must take all its chance from rng", space, found, batch, *rows)
    return 1


def parse(space: Space, rng: Generator) -> int:
    """parse reads back what describe writes."""
    hypothesis, batch = space.draw_hypothesis(rng), checked_points(space, rng, 4 * SAMPLE)
    read = space.parse(space.describe(hypothesis))
    rows = (checked_labels(space, end, batch) for end in (hypothesis, read))
    _agree("parse must read back what describe writes", space, hypothesis, batch, *rows)
    return 1


def _repeatable(space: Space, hypothesis: Any, batch: Points) -> Labels:
    row = checked_labels(space, hypothesis, batch)
    for _ in range(3):
        again = checked_labels(space, hypothesis, batch)
        _agree("label must give the same answer each time", space, hypothesis, batch, row, again)
    return row


def _agree(rule: str, space: Space, hypothesis: Any, batch: Points, *rows: Labels) -> None:
    first, second = rows
    for at in np.flatnonzero(first != second)[:1]:
        raise InputError(
            f"{rule}, but for {shown(space, hypothesis)} the point {point_at(batch, at)} "
            f"got {first[at]:d} and then {second[at]:d}"
        )


def _same(first: Any, second: Any) -> bool:
    """Points may be objects with no equality of their own, so their contents are compared."""
    if np.asarray(first).dtype != object:
        return np.array_equal(first, second)
    return [*map(contents, np.ravel(first))] == [*map(contents, np.ravel(second))]


def point_at(batch: Points, at: int) -> str:
    return contents(batch[at : at + 1].tolist()[0])
