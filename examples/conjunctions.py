"""Monotone conjunctions. The class is finite, with cells and a cover, and one claim has a proof.

splitindex verify --class examples/conjunctions.py:Conjunctions
"""

from fractions import Fraction
from itertools import product

import numpy as np

from splitindex import Cells, HypothesisClass, splitting_claim
from splitindex.logic import H, Proof, Q, epsilon, theorem

VARIABLES = 7
CUBE = np.array(list(product([False, True], repeat=VARIABLES)))


def by_lemma_1(statement):
    lemma = theorem("lemma-1", alpha=Fraction(1, 2), S=H)
    return Proof(statement).qed("Lemma 1 at α = 1/2", lemma, at=Q)


class Conjunctions(HypothesisClass):
    """P is uniform on the cube. A hypothesis is the list of the variables that must be 1."""

    vc_dimension = VARIABLES

    def draw_points(self, rng, count):
        return CUBE[rng.integers(len(CUBE), size=count)]

    def draw_hypothesis(self, rng):
        return np.flatnonzero(rng.random(VARIABLES) < rng.random()).tolist()

    def label(self, hypothesis, points):
        return points[:, hypothesis].all(axis=1)

    def draw_near(self, rng, centre, radius):
        """Add or remove one or two variables."""
        return sorted(set(centre) ^ set(rng.integers(VARIABLES, size=2).tolist()))

    def all_hypotheses(self):
        return [np.flatnonzero(row).tolist() for row in CUBE]

    def cells(self, hypotheses):
        return Cells(CUBE, [Fraction(1, len(CUBE))] * len(CUBE))

    def distance(self, first, second):
        both = Fraction(1, 2 ** len({*first, *second}))
        return Fraction(1, 2 ** len(first)) + Fraction(1, 2 ** len(second)) - 2 * both

    def cover(self, radius):
        """A conjunction of mass at most the radius is that near to the one of all variables."""
        heavy = [
            np.flatnonzero(row).tolist() for row in CUBE[:-1] if 2 ** int(row.sum()) * radius < 1
        ]
        return [*heavy, list(range(VARIABLES))]

    claims = (splitting_claim("averaging", rho=epsilon / 2, tau=epsilon / 2, proof=by_lemma_1),)
