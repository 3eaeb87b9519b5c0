"""A sound class in three sizes, and classes broken on purpose."""

import random
from fractions import Fraction
from itertools import pairwise

import numpy as np

from splitindex import Cells, HypothesisClass


class Bare(HypothesisClass):
    """Thresholds, by the three methods alone. A hypothesis is a list, which cannot be hashed."""

    def draw_points(self, rng, count):
        return rng.random(count)

    def draw_hypothesis(self, rng):
        return [rng.random()]

    def label(self, hypothesis, points):
        return points >= hypothesis[0]


class Near(Bare):
    def draw_near(self, rng, centre, radius):
        return [min(max(centre[0] + float(radius) * rng.uniform(-1, 1), 0.0), 1.0)]


class Full(Near):
    vc_dimension = 1

    def draw_consistent(self, rng, points, labels):
        low, high = points[~labels].max(initial=0), points[labels].min(initial=1)
        return [high - (high - low) * rng.random()] if low < high else None

    def cells(self, hypotheses):
        cuts = sorted({0.0, 1.0, *(h[0] for h in hypotheses)})
        return Cells(np.array(cuts[:-1]), [b - a for a, b in pairwise(map(Fraction, cuts))])

    def distance(self, first, second):
        return abs(Fraction(first[0]) - Fraction(second[0]))

    def cover(self, radius):
        return [[float(k * radius)] for k in range(1, int(1 / radius) + 1, 2)]


class Cube(HypothesisClass):
    """Halves of a cube in six dimensions. A random one is seldom near another."""

    def draw_points(self, rng, count):
        return rng.random((count, 6))

    def draw_hypothesis(self, rng):
        return rng.standard_normal(6)

    def label(self, hypothesis, points):
        return (points - 0.5) @ hypothesis >= 0


BROKEN = {}


def breaks(check, *words):
    """The check that the class must fail, and what the message must say."""

    def register(broken):
        BROKEN[broken] = check, words
        return broken

    return register


@breaks("points", "one point a row", "count = 1", "shape (2, 1)")
class Transposed(Bare):
    def draw_points(self, rng, count):
        return rng.random((2, count))


@breaks("points", "NumPy array", "a list")
class ListOfPoints(Bare):
    def draw_points(self, rng, count):
        return rng.random(count).tolist()


@breaks("points", "NaN")
class NotNumbers(Bare):
    def draw_points(self, rng, count):
        return np.where(rng.random(count) < 0.1, np.nan, 0.5)


@breaks("labels", "False or True", "gives -1.0 at the point 0.")
class Signs(Bare):
    def label(self, hypothesis, points):
        return np.sign(points - hypothesis[0])


@breaks("labels", "one label a point", "shape (1, 1)")
class Column(Bare):
    def label(self, hypothesis, points):
        return points[:, None] >= hypothesis[0]


@breaks("labels", "must not change its points", "turned [0.")
class InPlace(Bare):
    def label(self, hypothesis, points):
        points -= hypothesis[0]
        return points >= 0


@breaks("labels", "its own point alone", "among others")
class Standardised(Bare):
    def label(self, hypothesis, points):
        return points - points.mean() + 0.5 >= hypothesis[0]


@breaks("labels", "predict must agree with label", "the point 0.")
class WrongPredict(Bare):
    def predict(self, hypotheses, points):
        return points < np.array(hypotheses)


@breaks("draw-consistent", "must give each point its label", "the label 0")
class FitsOnlyOnes(Bare):
    def draw_consistent(self, rng, points, labels):
        return [0.0]


@breaks("draw-consistent", "None only if no member fits")
class GivesUp(Full):
    def draw_consistent(self, rng, points, labels):
        return super().draw_consistent(rng, points, labels) if labels.any() else None


@breaks("draw-consistent", "all its chance from rng")
class UnseededFit(Full):
    def draw_consistent(self, rng, points, labels):
        return super().draw_consistent(np.random.default_rng(), points, labels)


@breaks("labels", "survivors must agree with label")
class WrongSurvivors(Bare):
    def survivors(self, pairs, weights, points):
        return super().survivors(pairs, weights, points)[::-1]


@breaks("determinism", "same answer each time", "and then")
class Noisy(Bare):
    noise = np.random.default_rng(0)

    def label(self, hypothesis, points):
        return (points >= hypothesis[0]) ^ (self.noise.random(len(points)) < 0.05)


@breaks("determinism", "draw_points must take all its chance from rng", "seed")
class OwnPoints(Bare):
    def draw_points(self, rng, count):
        return np.random.random(count)


@breaks("determinism", "draw_hypothesis must take all its chance from rng", "and then [0.")
class OwnHypotheses(Bare):
    def draw_hypothesis(self, rng):
        return [random.random()]


@breaks("determinism", "a later draw must not change a hypothesis")
class OneBuffer(Bare):
    buffer = np.zeros(1)

    def draw_hypothesis(self, rng):
        return rng.random(out=self.buffer)


@breaks("independence", "must be independent", "in its second half")
class Sorted(Bare):
    def draw_points(self, rng, count):
        return np.sort(rng.random(count))


@breaks("draw-near", "must not change the centre")
class MovesCentre(Bare):
    def draw_near(self, rng, centre, radius):
        centre[0] += float(radius) * rng.uniform(-1, 1)
        return centre


@breaks("draw-near", "all its chance from rng")
class OwnNeighbours(Bare):
    def draw_near(self, rng, centre, radius):
        return [centre[0] + float(radius) * random.uniform(-1, 1)]


@breaks("parse", "read back what describe writes")
class Rounded(Bare):
    def describe(self, hypothesis):
        return f"{hypothesis[0]:.1f}"

    def parse(self, text):
        return [float(text)]


@breaks("cells", "add up to 1", "for [0.")
class LostCell(Full):
    def cells(self, hypotheses):
        points, masses = super().cells(hypotheses)
        return Cells(points[1:], masses[1:])


@breaks("cells", "must be a Fraction")
class FloatMasses(Full):
    def cells(self, hypotheses):
        points, masses = super().cells(hypotheses)
        return Cells(points, [float(mass) for mass in masses])


@breaks("cells", "agree with the drawn points", "of 32,768 points")
class OtherDistribution(Full):
    def draw_points(self, rng, count):
        return rng.random(count) ** 1.2


@breaks("distance", "agree with sampling", "from [0.")
class Shrunk(Bare):
    def distance(self, first, second):
        return 0.9 * abs(first[0] - second[0])


@breaks("distance", "from 0 to 1", "it is -0.")
class Signed(Bare):
    def distance(self, first, second):
        return first[0] - second[0] if first < second else abs(first[0] - second[0])


@breaks("distance", "that the cells give")
class NearlyRight(Full):
    def distance(self, first, second):
        return super().distance(first, second) * Fraction(9999, 10000)


@breaks("pseudometric", "d(h, f) ≤ d(h, g) + d(g, f)", "corners=")
class Convex(Bare):
    """Too near the truth for sampling to tell."""

    def distance(self, first, second):
        gap = abs(Fraction(first[0]) - Fraction(second[0]))
        return gap + gap * (gap - 1) / 1000


@breaks("cover", "must come within 1/2 of every hypothesis", "the nearest is [")
class Sparse(Full):
    def cover(self, radius):
        return [[0.9]]


@breaks("cover", "must come within", "the nearest is [")
class SparseBySampling(Bare):
    def cover(self, radius):
        return [[0.25], [0.75]]


@breaks("cover", "cover_size(1/4) is 1")
class Undercounted(Full):
    def cover_size(self, radius):
        return 1


@breaks("vc-dimension", "vc_dimension = 5 is too small", "all 64 labellings of the points")
class Understated(Cube):
    vc_dimension = 5


@breaks("variety", "draw_hypothesis must vary")
class AlwaysTheSame(Bare):
    def draw_hypothesis(self, rng):
        return [0.5]


@breaks("labels", "IndexError", "classes.py, line", "in label", "return points[:, 0] >=")
class Crashing(Bare):
    def label(self, hypothesis, points):
        return points[:, 0] >= hypothesis[0]


@breaks("points", "ValueError", "in draw_points", "return rng.choice([], count)")
class CrashingInLibrary(Bare):
    def draw_points(self, rng, count):
        return rng.choice([], count)


class Discs(HypothesisClass):
    """Discs on the unit square, as (x, y, r). Small ones form stars of any size."""

    def draw_points(self, rng, count):
        return rng.random((count, 2))

    def draw_hypothesis(self, rng):
        return (*rng.random(2), rng.random() ** 2 / 2)

    def label(self, hypothesis, points):
        x, y, r = hypothesis
        return (points[:, 0] - x) ** 2 + (points[:, 1] - y) ** 2 <= r * r

    def draw_near(self, rng, centre, radius):
        if np.pi * centre[2] ** 2 < radius:
            return (*rng.random(2), np.sqrt(float(radius) * rng.random() / np.pi))
        return tuple(abs(centre + rng.uniform(-1, 1, 3) * float(radius) / (8 * centre[2])))
