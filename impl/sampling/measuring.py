"""Masses and distances in any class: exact if it allows, and otherwise by confidence bounds."""

from collections.abc import Sequence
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
    return share_bounds(partition.weight(patterns), partition.total, exact=partition.exact)


def share_bounds(weight: int, total: int, *, exact: bool) -> Bounds:
    """Bounds on a mass, from its weight on the cells or else from its count among drawn points."""
    return (Fraction(weight, total),) * 2 if exact else clopper_pearson(weight, total)


def length_bounds(
    space: HypothesisClass[H],
    members: Sequence[H],
    pairs: Sequence[tuple[int, int]],
    rng: np.random.Generator,
    size: int,
) -> list[Bounds]:
    """Bounds on the distance of each pair of positions: on cells, or else on so many points."""
    apart, total = np.zeros(len(pairs), dtype=object), 0
    for part in Partition.batches(space, members, rng, size):
        first, second = part.labels[np.transpose(pairs)]
        weights = np.array(part.weights, object if part.exact else np.int32)
        apart += np.einsum("px,x->p", first != second, weights)
        total += part.total
    return [share_bounds(weight, total, exact=provides(space, "cells")) for weight in apart]


def exact_distance(space: HypothesisClass[H], first: H, second: H) -> Fraction | None:
    """The distance as the class gives it, unless it has none or gives a float."""
    if not has_distance(space):
        return None
    distance: Any = space.distance(first, second)
    if not isinstance(distance, Rational):
        return None
    return Fraction(int(distance.numerator), int(distance.denominator))


def stated_bounds(space: HypothesisClass[H], first: H, second: H) -> Bounds | None:
    """Bounds on the distance that the class gives for certain, if it gives any."""
    if provides(space, "distance_bounds") and not _is_outdated(type(space)):
        return space.distance_bounds(first, second)
    distance = exact_distance(space, first, second)
    return None if distance is None else (distance, distance)


def has_distance(space: HypothesisClass[Any]) -> bool:
    return provides(space, "distance") or provides(space, "cells")


def _is_outdated(kind: type) -> bool:
    """Whether a subclass has changed the distance, and only inherits the bounds on it."""
    owner = next(base for base in kind.__mro__ if {"distance", "distance_bounds"} & {*vars(base)})
    return "distance_bounds" not in vars(owner)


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
    if stated := stated_bounds(space, first, second):
        return stated
    return length_bounds(space, [first, second], [(0, 1)], np.random.default_rng(seed), points)[0]
