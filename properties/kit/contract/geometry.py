"""The rules for what a class may say of its geometry: cells, distances, a cover, a dimension."""

from fractions import Fraction
from itertools import product
from math import isfinite
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.random import Generator

from splitindex.impl.base.arrays import Labels
from splitindex.impl.base.errors import InputError
from splitindex.impl.core.covers import as_cover
from splitindex.impl.core.hypothesis_class import provides, shown
from splitindex.impl.sampling.confidence import clopper_pearson
from splitindex.impl.sampling.measuring import exact_distance
from splitindex.impl.sampling.partition import Partition, checked_points
from splitindex.properties.engine.judge import Cause, Failure
from splitindex.properties.engine.status import Tally
from splitindex.properties.kit.check import Basis, Space, Trial
from splitindex.properties.kit.contract.methods import point_at

SAMPLE = 2**15
GROUP = 8
MOST_IN_COVER = 5000
COVER_SAMPLE = 4000
CLIMBS = 10
MOST_DIMENSIONS = 10  # one more point takes 2048 hypotheses to shatter


def draw_group(space: Space, rng: Generator, size: int) -> list[Any]:
    """Hypotheses, about half of them drawn near an earlier one."""
    group = [space.draw_hypothesis(rng)]
    while len(group) < size:
        centre, radius = group[rng.integers(len(group))], Fraction(1, 2 ** int(rng.integers(1, 5)))
        near = rng.random() < 0.5
        group.append(space.draw_near(rng, centre, radius) if near else space.draw_hypothesis(rng))
    return group


def cells(space: Space, rng: Generator) -> int:
    """The cells have exact masses that add up to 1, and agree with the drawn points."""
    group = draw_group(space, rng, 4)
    sample = Partition.of_sample(space, group, rng, SAMPLE)
    for size in range(1, len(group) + 1):
        names = "; ".join(shown(space, member) for member in group[:size])
        try:
            stated = Partition.of_cells(space, group[:size])
        except InputError as error:
            error.args = (f"{error}, for {names}",)
            raise
        for pattern in np.unique(np.hstack([sample.labels[:size], stated.labels]), axis=1).T:
            drawn, listed = ((pattern == c.labels[:size].T).all(axis=1) for c in (sample, stated))
            hits, mass = sample.weight(drawn), Fraction(stated.weight(listed), stated.total)
            low, high = clopper_pearson(hits, SAMPLE)
            if (hits and not mass) or not low <= mass <= high:
                such = f", such as {point_at(sample.points[drawn], 0)}" if hits else ""
                raise InputError(
                    f"the cells must agree with the drawn points, but those where {names} "
                    f"give the labels {pattern.astype(int).tolist()} have mass {float(mass):.4g}, "
                    f"and {hits:,} of {SAMPLE:,} points got those labels{such}"
                )
    return len(group)


def distance(space: Space, rng: Generator) -> int:
    """A distance is the chance that the two hypotheses differ on a drawn point."""
    group = draw_group(space, rng, GROUP)
    sample = Partition.of_sample(space, group, rng, SAMPLE)
    both = provides(space, "cells") and provides(space, "distance")
    on_cells = Partition.of_cells(space, group) if both else None
    for (i, first), (j, second) in product(enumerate(group), repeat=2):
        stated: Any = space.distance(first, second)
        hits = sample.weight(sample.labels[i] != sample.labels[j])
        low, high = clopper_pearson(hits, SAMPLE)
        if not (isinstance(stated, Real) and isfinite(stated) and 0 <= float(stated) <= 1):
            rule, found = "be a number from 0 to 1", ""
        elif not low <= float(stated) <= high:
            rule = "agree with sampling"
            bounds = f"[{float(low):.6g}, {float(high):.6g}]"
            found = f", while they differ on {hits:,} of {SAMPLE:,} points: {bounds}"
        elif on_cells and exact_distance(space, first, second) != on_cells.distance(i, j):
            rule = "be the exact Fraction that the cells give"
            found = f", while the cells give {on_cells.distance(i, j)}"
        else:
            continue
        raise InputError(
            f"a distance must {rule}, but from {shown(space, first)} to {shown(space, second)} "
            f"it is {stated}{found}"
        )
    return GROUP * (GROUP - 1) // 2


def cover(trial: Trial) -> None:
    """Every hypothesis is within the radius of some member of cover(radius)."""
    space, _, rng, result = trial
    if exact_distance(space, *draw_group(space, rng, 2)) is not None:
        result.basis = Basis.EXACT
    for radius in (Fraction(1, 2**halvings) for halvings in range(1, 6)):
        if (size := space.cover_size(radius)) > MOST_IN_COVER:
            result.notes.append(f"not checked from radius {radius}, where it has {size:,} members")
            break
        members = as_cover(space, space.cover(radius))
        if not 1 <= len(members) <= size:
            raise InputError(
                f"a cover must have from 1 to cover_size members, but cover({radius}) has "
                f"{len(members)} and cover_size({radius}) is {size}"
            )
        points = checked_points(space, rng, COVER_SAMPLE)
        rows, covered = np.packbits(members.predict(points), axis=1), 0
        for drawn in draw_group(space, rng, trial.wanted(40)):
            row = np.packbits(space.predict([drawn], points), axis=1)
            gaps = np.bitwise_count(rows ^ row).sum(axis=1)
            within = _is_covered(space, drawn, members, gaps, radius)
            if within is False:
                raise InputError(
                    f"cover({radius}) must come within {radius} of every hypothesis, but none of "
                    f"its {len(members)} members does of {shown(space, drawn)}; the nearest is "
                    f"{shown(space, members[gaps.argmin()])}, at about {gaps.min() / len(points)}"
                )
            covered += bool(within)
        result.tallies.append(Tally(f"radius {radius}", covered))
    if not result.cases:
        result.failures.append(Failure(Cause.TOO_FEW_CASES, "no hypothesis was surely covered"))


def _is_covered(space: Space, drawn: Any, members: Any, gaps: Any, radius: Fraction) -> bool | None:
    """None if the class has no exact distances, and the sample cannot tell."""
    for position in np.argsort(gaps, kind="stable").tolist():
        apart = exact_distance(space, drawn, members[position])
        if apart is None:
            low, high = clopper_pearson(int(gaps.min()), COVER_SAMPLE)
            return None if low <= radius <= high else high < radius
        if apart <= radius:
            return True
    return False


def vc_dimension(trial: Trial) -> None:
    """No more drawn points than `vc_dimension` get every labelling."""
    space, _, rng, result = trial
    stated: Any = space.vc_dimension
    if not (isinstance(stated, Integral) and int(stated) >= 0):
        raise InputError(f"vc_dimension must be a whole number or None, not {stated!r}")
    dimension, most, rounds = int(stated), 0, trial.wanted(4)
    for _round in range(rounds):
        group = draw_group(space, rng, min(2 ** (dimension + 6), 2**13))
        points = checked_points(space, rng, 256)
        rows = np.unique(np.packbits(space.predict(group, points), axis=1), axis=0)
        labels = np.unpackbits(rows, axis=1).astype(bool)
        while found := _shattered(labels, most + 1, rng):
            if (most := len(found)) > dimension:
                raise InputError(
                    f"vc_dimension = {dimension} is too small: drawn hypotheses give all "
                    f"{2**most} labellings of the points {points[found].tolist()}"
                )
    result.tallies.append(Tally("climbs towards a shattered set", rounds * CLIMBS))
    lower = "" if most == dimension else f", so {dimension} may be too large"
    result.notes.append(f"the largest shattered set found has size {most}{lower}")


def _shattered(labels: Labels, size: int, rng: Generator) -> list[int] | None:
    """Look for so many shattered columns, by swapping each for the one that adds most patterns."""
    for _ in range(CLIMBS):
        chosen: list[int] = rng.integers(labels.shape[1], size=size).tolist()
        for _ in range(2 * size):
            codes = labels[:, chosen[1:]] @ 2 ** np.arange(size - 1)
            order = np.argsort(codes)
            starts = np.unique(codes[order], return_index=True)[1]
            packed = np.packbits(labels[order], axis=1)
            mixed = np.bitwise_or.reduceat(packed, starts) & ~np.bitwise_and.reduceat(
                packed, starts
            )
            halved = np.unpackbits(mixed.view(np.uint8), axis=1).sum(axis=0)
            chosen = [*chosen[1:], int(rng.choice(np.flatnonzero(halved == halved.max())))]
            if halved.max() == 2 ** (size - 1):
                return chosen
    return None
