"""Which version space a class has."""

from fractions import Fraction
from typing import Any

from impl.classes.circle import Circle
from impl.classes.lifted import LiftedCircle
from impl.classes.line import Intervals, Thresholds
from impl.classes.sphere import Semicircles, Sphere
from impl.classes.table import Table
from impl.hypothesis_class import HypothesisClass
from impl.version_spaces.base import VersionSpace
from impl.version_spaces.circle import ArcVersions, PlaneVersions, SemicircleVersions
from impl.version_spaces.finite import CoverVersions, ListedVersions
from impl.version_spaces.line import IntervalVersions, ThresholdVersions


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
            from impl.version_spaces.sphere import ConeVersions  # SciPy is slow to load

            return ConeVersions(space.dimension)
    return CoverVersions(space, epsilon, delta)
