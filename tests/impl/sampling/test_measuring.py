"""Distances in a class that may have no exact ones."""

from fractions import Fraction

import splitindex
from tests.properties.kit.classes import Bare, Full


def test_distances_default_to_confidence_bounds():
    low, high = splitindex.distance_bounds(Bare(), [0.25], [0.75])
    assert 0.48 < low < 0.5 < high < 0.52
    assert splitindex.distance_bounds(Full(), [0.25], [0.75]) == (Fraction(1, 2),) * 2


def test_a_rounded_distance_is_not_taken_for_an_exact_one():
    low, high = splitindex.distance_bounds(splitindex.Sphere(3), (1, 0, 0), (2, 1, 0))
    assert low < Fraction("0.147583617650433274175401076") < high < low + Fraction(1, 10**14)


def test_a_subclass_that_changes_the_distance_does_not_inherit_its_bounds():
    class Stretched(splitindex.Sphere):
        def distance(self, first, second):
            return Fraction(1, 7)

    bounds = splitindex.distance_bounds(Stretched(3), [1, 0, 0], [1, 1, 1])
    assert bounds == (Fraction(1, 7),) * 2
