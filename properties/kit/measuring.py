"""Masses and distances in any class: exact if it allows, and otherwise by confidence bounds."""

from fractions import Fraction
from numbers import Rational
from typing import Any

import numpy as np

from splitindex.impl.base.arrays import Labels
from splitindex.impl.base.exact import whole
from splitindex.impl.core.hypothesis_class import H, HypothesisClass, provides
from splitindex.impl.sampling.partition import Partition
from splitindex.properties.engine.confidence import clopper_pearson
from splitindex.theory.language.enclosure import Enclosure, Real, enclose


def mass_of(partition: Partition, patterns: Labels) -> Real:
    weight = partition.weight(patterns)
    return (
        Fraction(weight, partition.total)
        if partition.exact
        else clopper_pearson(weight, partition.total)
    )


def exact_distance(space: HypothesisClass[H], first: H, second: H) -> Fraction | None:
    """The distance as the class gives it, unless it has none or gives a float."""
    if not has_distance(space):
        return None
    distance: Any = space.distance(first, second)
    if not isinstance(distance, Rational):
        return None
    return Fraction(int(distance.numerator), int(distance.denominator))


def has_distance(space: HypothesisClass[Any]) -> bool:
    return provides(space, "distance") or provides(space, "cells")


def distance_bounds(
    space: HypothesisClass[H], first: H, second: H, *, points: int = 100_000, seed: int = 0
) -> tuple[Fraction, Fraction]:
    """Bounds on d(first, second). They are equal if the class has exact distances.

    Otherwise they come from so many drawn points, and miss with probability at most 10⁻¹².
    """
    points = whole(points, "points", 1)
    distance: Real | None = exact_distance(space, first, second)
    if distance is None:
        partition = Partition.of_sample(space, [first, second], np.random.default_rng(seed), points)
        distance = mass_of(partition, partition.labels[0] != partition.labels[1])
    bounds = enclose(distance)
    return bounds.low, bounds.high


def may_equal(bounds: Enclosure, value: Real) -> bool:
    other = enclose(value)
    return bounds.low <= other.high and other.low <= bounds.high
