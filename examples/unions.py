"""Unions of k intervals. The class has cells, so its claims are judged exactly.

splitindex verify --class examples/unions.py:Unions      # k = 2
splitindex verify --class examples/unions.py:three       # an instance, with k = 3
splitindex learn --class examples/unions.py:Unions --learner splitting --epsilon 1/100
"""

from fractions import Fraction
from itertools import pairwise

import numpy as np

from splitindex import Cells, HypothesisClass, splitting_claim
from splitindex.logic import HYPOTHESIS, REAL, epsilon, h, variable

narrowest = variable("Narrowest", HYPOTHESIS, REAL)


def narrowest_part(ends):
    """The length of the shortest interval, or of the shortest gap between two."""
    return min(Fraction(right) - Fraction(left) for left, right in pairwise(ends))


class Unions(HypothesisClass):
    """P is uniform on [0, 1). A hypothesis is the sorted list of its 2k ends."""

    def __init__(self, k=2):
        self.k = k
        self.vc_dimension = 2 * k
        # If no part can vanish, each end moves by at most 4ε either way. So the ball disagrees
        # on a mass of at most 16kε, and Lemma 1's averaging over that mass gives the claim.
        self.claims = [
            splitting_claim(
                "wide-parts",
                rho=Fraction(1, 32 * k),
                tau=epsilon / 2,
                radius=4 * epsilon,
                given=narrowest(h) > 8 * epsilon,
                meaning={"Narrowest": narrowest_part},
            )
        ]

    def draw_points(self, rng, count):
        return rng.random(count)

    def draw_hypothesis(self, rng):
        return sorted(rng.random(2 * self.k).tolist())

    def label(self, hypothesis, points):
        return np.searchsorted(hypothesis, points, side="right") % 2 == 1

    def draw_near(self, rng, centre, radius):
        moves = rng.dirichlet(np.full(2 * self.k, 0.5)) * rng.uniform(-1, 1, 2 * self.k)
        return sorted(np.clip(centre + moves * float(radius), 0, 1).tolist())

    def cells(self, hypotheses):
        """Cut [0, 1) at every end. A piece holds its left end, and a float is an exact number."""
        cuts = sorted({0.0, 1.0}.union(*hypotheses))
        masses = [right - left for left, right in pairwise(map(Fraction, cuts))]
        return Cells(np.array(cuts[:-1]), masses)

    def describe(self, hypothesis):
        return ",".join(map(str, hypothesis))

    def parse(self, text):
        ends = sorted(map(float, text.split(",")))
        if len(ends) != 2 * self.k:
            raise ValueError(f"a hypothesis is {2 * self.k} numbers with commas between them")
        return ends


three = Unions(3)
