"""Hiding a class's cells from the search, and then valuing its witness on them."""

from fractions import Fraction

import numpy as np

from examples.rectangles import Rectangles
from splitindex import Cells, Edges, HypothesisClass

HAIR = Fraction(1, 10**9)


class Sampled(HypothesisClass):
    """A class by its four sampling methods alone."""

    def __init__(self, space):
        self.space = space

    def draw_points(self, rng, count):
        return self.space.draw_points(rng, count)

    def draw_hypothesis(self, rng):
        return self.space.draw_hypothesis(rng)

    def label(self, hypothesis, points):
        return self.space.label(hypothesis, points)

    def draw_near(self, rng, centre, radius):
        return self.space.draw_near(rng, centre, radius)


class ExactRectangles(Rectangles):
    def cells(self, hypotheses):
        xs, ys = (np.unique([0, 1, *np.array(hypotheses)[..., axis].ravel()]) for axis in (0, 1))
        widths, heights = (np.diff([*map(Fraction, cuts)]) for cuts in (xs, ys))
        middles = np.meshgrid((xs[1:] + xs[:-1]) / 2, (ys[1:] + ys[:-1]) / 2, indexing="ij")
        return Cells(np.stack(middles, -1).reshape(-1, 2), [*np.outer(widths, heights).ravel()])


def assert_shown(result, exact):
    asked, edges = result.question, Edges(exact, result.witness.pairs, result.witness.weights)
    assert all(exact.distance(*pair) > asked.epsilon for pair in edges.pairs)
    if asked.ball:
        assert all(exact.distance(asked.ball[0], end) <= asked.ball[1] for end in edges.ends)
    assert edges.splitting_mass(result.upper + HAIR) < (asked.tau or HAIR)
    if not result.risk:
        assert edges.splitting_mass(result.upper) >= (asked.tau or HAIR)
