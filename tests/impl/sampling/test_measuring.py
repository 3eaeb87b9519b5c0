"""Distances in a class that may have no exact ones."""

from fractions import Fraction

import splitindex
from tests.properties.kit.classes import Bare, Full


def test_distances_default_to_confidence_bounds():
    low, high = splitindex.distance_bounds(Bare(), [0.25], [0.75])
    assert 0.48 < low < 0.5 < high < 0.52
    assert splitindex.distance_bounds(Full(), [0.25], [0.75]) == (Fraction(1, 2),) * 2
