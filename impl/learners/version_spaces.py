"""Which version space a class has."""

from fractions import Fraction
from typing import Any

from splitindex.impl.classes.circle.hypotheses import Circle
from splitindex.impl.classes.circle.version_space import (
    ArcVersions,
    PlaneVersions,
    SemicircleVersions,
)
from splitindex.impl.classes.lifted.hypotheses import LiftedCircle
from splitindex.impl.classes.line.hypotheses import Intervals, Thresholds
from splitindex.impl.classes.line.version_space import IntervalVersions, ThresholdVersions
from splitindex.impl.classes.sphere.hypotheses import Semicircles, Sphere
from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.core.cover_version_space import CoverVersions, ListedVersions
from splitindex.impl.core.hypothesis_class import HypothesisClass
from splitindex.impl.core.version_space import VersionSpace


def versions_of(
    space: HypothesisClass[Any], epsilon: Fraction, delta: Fraction
) -> VersionSpace[Any]:
    """The whole class, before any answer. A class of unknown shape is replaced by a cover."""
    match space:
        case Thresholds():
            return ThresholdVersions()
        case Intervals():
            return IntervalVersions()
        case Circle():
            return ArcVersions()
        case LiftedCircle():
            return PlaneVersions()
        case Table():
            return ListedVersions(space, space.hypotheses)
        case Semicircles():
            return SemicircleVersions()
        case Sphere():
            from splitindex.impl.classes.sphere.version_space import ConeVersions

            return ConeVersions(space.dimension)
    return CoverVersions(space, epsilon, delta)
