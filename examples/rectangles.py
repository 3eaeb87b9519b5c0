"""Axis-parallel rectangles. The class has no cells, so its claims are judged by sampling.

splitindex verify --class examples/rectangles.py:Rectangles    # passes
splitindex verify --class examples/rectangles.py:Hopeful       # a false claim, refuted
"""

import numpy as np

from splitindex import HypothesisClass, splitting_claim
from splitindex.logic import epsilon, h, mass


class Rectangles(HypothesisClass):
    """P is uniform on the unit square. A hypothesis is [[left, bottom], [right, top]]."""

    vc_dimension = 4

    def draw_points(self, rng, count):
        return rng.random((count, 2))

    def draw_hypothesis(self, rng):
        return np.sort(rng.random((2, 2)), axis=0)

    def label(self, hypothesis, points):
        (left, bottom), (right, top) = hypothesis
        x, y = points.T
        return (left <= x) & (x <= right) & (bottom <= y) & (y <= top)

    def draw_near(self, rng, centre, radius):
        """Move some of the sides, each so far as to sweep a mass of up to `radius`."""
        side_lengths = np.maximum(centre[1] - centre[0], float(radius))[::-1]
        moves = rng.uniform(-1, 1, (2, 2)) * (rng.random((2, 2)) < 0.5)
        return np.sort(np.clip(centre + moves * float(radius) / side_lengths, 0, 1), axis=0)

    def describe(self, hypothesis):
        return ",".join(map(str, hypothesis.ravel().tolist()))

    def parse(self, text):
        """LEFT,BOTTOM,RIGHT,TOP"""
        return np.sort(np.array(text.split(","), dtype=float).reshape(2, 2), axis=0)

    # The members of such a ball differ only near the four sides of h, on a mass under 45ε.
    # Lemma 1's averaging over that mass gives the claim.
    claims = (
        splitting_claim(
            "heavy-balls", "1/64", epsilon / 4, radius=4 * epsilon, given=mass(h) > 16 * epsilon
        ),
    )


class Hopeful(Rectangles):
    """It is tempting to drop the premise. But around a tiny rectangle there is a star of others."""

    claims = (splitting_claim("all-balls", "1/8", epsilon / 4, radius=4 * epsilon),)
