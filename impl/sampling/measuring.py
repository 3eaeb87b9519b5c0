"""Masses and distances in any class: exact if it allows, and otherwise by confidence bounds."""

from fractions import Fraction
from numbers import Rational
from typing import Any

import numpy as np

from splitindex.impl.base.arrays import Labels
from splitindex.impl.base.exact import whole
from splitindex.impl.core.hypothesis_class import H, HypothesisClass, provides
from splitindex.impl.sampling.confidence import Bounds, clopper_pearson
from splitindex.impl.sampling.partition import Partition


def mass_bounds(partition: Partition, patterns: Labels) -> Bounds:
    """Bounds on the mass of these patterns. They are equal if the partition is exact."""
    weight = partition.weight(patterns)
    if not partition.exact:
        return clopper_pearson(weight, partition.total)
    mass = Fraction(weight, partition.total)
    return mass, mass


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
) -> Bounds:
    """Bounds on the distance d(first, second), the chance that the two differ on a point.

    Parameters
    ----------
    space : HypothesisClass
        Any class. It needs only its three abstract methods.
    first, second : hypotheses of the class
    points : int
        How many points to draw, if the class has no exact distances.
    seed : int
        The same seed draws the same points.

    Returns
    -------
    low, high : Fraction
        Equal if the class has exact distances. Otherwise they miss the distance with
        probability at most 10⁻¹².

    Examples
    --------
    >>> from splitindex import Thresholds, distance_bounds
    >>> distance_bounds(Thresholds(), 0.25, 0.75)
    (Fraction(1, 2), Fraction(1, 2))
    """
    points = whole(points, "points", least=1)
    distance = exact_distance(space, first, second)
    if distance is not None:
        return distance, distance
    partition = Partition.of_sample(space, [first, second], np.random.default_rng(seed), points)
    return mass_bounds(partition, partition.labels[0] != partition.labels[1])
