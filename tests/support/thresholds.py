"""Thresholds as a user would write them. The file also runs alone, as a user's own."""

from fractions import Fraction
from math import ceil

from splitindex import HypothesisClass


class BareThresholds(HypothesisClass):
    """The three methods that a class must have."""

    def draw_points(self, rng, count):
        return rng.random(count)

    def draw_hypothesis(self, rng):
        return Fraction(rng.random())

    def label(self, hypothesis, points):
        return points >= float(hypothesis)


class OwnThresholds(BareThresholds):
    """Enough for the learners, which know the class only by its cover, a plain list."""

    def distance(self, first, second):
        return abs(first - second)

    def cover(self, radius):
        count = ceil(1 / (2 * radius))
        return [Fraction(2 * k + 1, 2 * count) for k in range(count)]
