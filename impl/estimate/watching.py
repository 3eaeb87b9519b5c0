"""A class whose every use looks at the clock, so that a slow one keeps a time limit too."""

from collections.abc import Callable, Sequence
from fractions import Fraction

import numpy as np
from numpy.random import Generator

from splitindex.impl.base.arrays import Labels, Points
from splitindex.impl.core.hypothesis_class import H, HypothesisClass, provides
from splitindex.impl.metrics.distributions import Cells

LABELS_A_LOOK = 2**18


def watched(space: HypothesisClass[H], look: Callable[[], None]) -> HypothesisClass[H]:
    """The class's four sampling methods, and its cells if it has them. `look` may raise."""
    return (_WithCells if provides(space, "cells") else _Watched)(space, look)


class _Watched(HypothesisClass[H]):
    def __init__(self, space: HypothesisClass[H], look: Callable[[], None]) -> None:
        self.space, self.look = space, look

    def draw_points(self, rng: Generator, count: int) -> Points:
        self.look()
        return self.space.draw_points(rng, count)

    def draw_hypothesis(self, rng: Generator) -> H:
        self.look()
        return self.space.draw_hypothesis(rng)

    def draw_near(self, rng: Generator, centre: H, radius: Fraction) -> H:
        self.look()
        return self.space.draw_near(rng, centre, radius)

    def label(self, hypothesis: H, points: Points) -> Labels:
        return np.asarray(self.predict([hypothesis], points)[0])

    def predict(self, hypotheses: Sequence[H], points: Points) -> Labels:
        labels = np.empty((len(hypotheses), len(points)), dtype=bool)
        rows = max(1, LABELS_A_LOOK // len(points))
        for row in range(0, len(hypotheses), rows):
            self.look()
            labels[row : row + rows] = self.space.predict(hypotheses[row : row + rows], points)
        return labels


class _WithCells(_Watched[H]):
    def cells(self, hypotheses: Sequence[H]) -> Cells:
        self.look()
        return self.space.cells(hypotheses)
