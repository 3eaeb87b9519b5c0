"""Every way in which the members of a built-in class label some points, from its geometry alone."""

from typing import Any

import numpy as np

from splitindex.impl.base.arrays import Labels, Points
from splitindex.impl.classes.circle.hypotheses import Circle
from splitindex.impl.classes.lifted.hypotheses import LiftedCircle
from splitindex.impl.classes.line.hypotheses import Intervals, Thresholds
from splitindex.impl.classes.sphere.hypotheses import Semicircles
from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.core.hypothesis_class import HypothesisClass
from splitindex.properties.models.lifted import CoarseLiftedCircle, coarse_labellings, coarse_places


def labellings(space: HypothesisClass[Any], points: Points) -> Labels:
    """Labellings by points. Both may repeat. A sphere has at most three dimensions."""
    if isinstance(space, Table):
        return space.labels[:, points]
    if isinstance(space, CoarseLiftedCircle):
        return coarse_labellings()[:, coarse_places(points)]
    distinct, places = np.unique(points, axis=0, return_inverse=True)
    return _of_distinct(space, distinct)[:, places]


def _of_distinct(space: HypothesisClass[Any], points: Points) -> Labels:
    """The points are in increasing order."""
    from_here = np.arange(len(points)) >= np.arange(len(points) + 1)[:, None]
    if isinstance(space, Thresholds):
        return from_here
    if isinstance(space, Intervals | Circle):
        starts, stops = np.triu_indices(len(from_here))
        runs = from_here[starts] & ~from_here[stops]
        return runs if isinstance(space, Intervals) else _with_opposites(runs)
    if isinstance(space, Semicircles):
        return _halves(points, points)
    if isinstance(space, LiftedCircle):
        return _lifted(*points.T)
    return _through_pairs(points, np.ones(len(points), dtype=bool))


def _with_opposites(labels: Labels) -> Labels:
    return np.vstack([labels, ~labels])


def _halves(starts: Points, angles: Points) -> Labels:
    """A half circle can be turned until one of its ends meets a point."""
    return _with_opposites((angles - starts[:, None]) % 1 < 0.5)


def _lifted(angles: Points, heights: Points) -> Labels:
    """Planes that cross the upper circle, and then those that miss it."""
    upper, radians = heights == 1, 2 * np.pi * angles
    crossing = _through_pairs(np.c_[np.cos(radians), np.sin(radians), heights], upper)
    below = np.vstack([_halves(angles, angles), np.ones_like(upper)])
    return np.vstack([crossing, below | upper, below & ~upper])


def _through_pairs(points: Points, eligible: Labels) -> Labels:
    """A plane can be turned until it meets two points, which a nudge then labels in any way.

    At least one of the two is `eligible`. Drawn points are in general position.
    """
    first, second = np.triu_indices(len(points), 1)
    first, second = (ends[eligible[first] | eligible[second]] for ends in (first, second))
    sides, pairs = np.cross(points[first], points[second]) @ points.T > 0, np.arange(len(first))
    nudged = np.tile(sides, (2, 2, 1, 1))
    nudged[0, :, pairs, first], nudged[1, :, pairs, first] = False, True
    nudged[:, 0, pairs, second], nudged[:, 1, pairs, second] = False, True
    return _with_opposites(nudged.reshape(-1, len(points)))


def first_dissent(labels: Labels, answers: Labels) -> dict[int, int]:
    """For each point where some labelling first leaves these answers, the row of one that does."""
    differ = labels != answers
    rows = np.flatnonzero(differ.any(axis=1))
    return dict(zip(differ.argmax(axis=1)[rows].tolist(), rows.tolist(), strict=True))
