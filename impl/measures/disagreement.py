"""The disagreement coefficient (Hanneke 2007): sup over h and r > ε of P(DIS(B(h, r))) / r."""

from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from splitindex.impl.base.arrays import Labels, Words
from splitindex.impl.base.bracket import Bracket
from splitindex.impl.base.exact import Number, proportion
from splitindex.impl.measures.search import AnytimeSearch, Task


class DisagreementBall(NamedTuple):
    """A closed ball, and the mass of the points on which its members disagree."""

    centre: int
    radius: Fraction
    mass: Fraction


class DisagreementSearch(AnytimeSearch[Fraction, DisagreementBall | None]):
    """Balls are closed, so the supremum is the largest ratio at ε or at a distance beyond ε.

    The witness is None while the lower bound is 0.
    """

    def __init__(self, labels: Labels, weights: list[int], epsilon: Number) -> None:
        self.epsilon = proportion(epsilon, "epsilon")
        self.rows = _words(labels)
        self.total = sum(weights)
        places = range(max(weights).bit_length())
        self.digits = _words([[weight >> place & 1 for weight in weights] for place in places])
        contested = np.bitwise_or.reduce(self.rows ^ self.rows[:1], keepdims=True)
        upper = Fraction(int(self._weigh(contested)[0]), self.total) / self.epsilon
        self.bracket = Bracket(Fraction(0), upper, None)

    def task(self) -> Task[None]:
        for centre, row in enumerate(self.rows):
            differences = self.rows ^ row
            distances = self._weigh(differences)
            nearest_first = np.argsort(distances)
            regions = np.bitwise_or.accumulate(differences[nearest_first])
            grown = np.flatnonzero((regions[1:] != regions[:-1]).any(axis=1)) + 1
            grown = np.append(0, grown)
            radii, masses = distances[nearest_first[grown]], self._weigh(regions[grown])
            # Of the regions that grow at one radius only the last is a whole ball's.
            for radius, mass in dict(zip(radii.tolist(), masses.tolist(), strict=True)).items():
                self._offer(centre, radius, mass)
            yield
        self.update(upper=self.bracket.lower)

    def _offer(self, centre: int, radius: int, mass: int) -> None:
        best = self.bracket.lower
        if mass * best.denominator > radius * best.numerator:
            reach = max(Fraction(radius, self.total), self.epsilon)
            ball = DisagreementBall(centre, reach, Fraction(mass, self.total))
            if ball.mass / reach > best:
                self.update(lower=ball.mass / reach, witness=ball)

    def _weigh(self, regions: Words) -> NDArray[Any]:
        """The integer weight of each set of points, one binary digit of the weights at a time."""
        weights = np.zeros(len(regions), np.int64 if self.total < 2**63 else object)
        for digit in self.digits[::-1]:
            counts = np.bitwise_count(regions & digit).sum(axis=1, dtype=np.int64)
            weights = 2 * weights + counts.astype(weights.dtype)
        return weights


def _words(bits: ArrayLike) -> Words:
    packed = np.packbits(np.asarray(bits, dtype=bool), axis=1)
    return np.pad(packed, ((0, 0), (0, -packed.shape[1] % 8))).view(np.uint64)
