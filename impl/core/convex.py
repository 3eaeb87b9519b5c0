"""The interface of a convex version space, on which Figure 3 runs with no cover."""

from abc import ABC, abstractmethod
from fractions import Fraction
from typing import Generic, NamedTuple

import numpy as np

from splitindex.impl.base.arrays import Array, Labels, Points, Positions
from splitindex.impl.core.cover import H


class Chords(NamedTuple):
    """Members on the rim of a version space, and the longest edges among them."""

    ends: Array
    pairs: Positions  # two rows of positions in `ends`
    shortest: Fraction  # about the length of the shortest of these edges


class ConvexVersions(ABC, Generic[H]):
    """The hypotheses that agree with the answers so far, to be brought within ε of their centre."""

    dimension: int

    @abstractmethod
    def resume_with(self, points: Points, answers: Labels) -> bool:
        """Start from these answers, if some member gives them all."""

    @abstractmethod
    def chords(self, coins: np.random.Generator) -> Chords:
        """Random long edges."""

    @abstractmethod
    def predict(self, ends: Array, points: Points) -> Labels:
        """The labels, ends by points."""

    @abstractmethod
    def most_doubtful(self, points: Points, count: int) -> Positions:
        """The points nearest the centre's boundary, the nearest first."""

    @abstractmethod
    def add(self, point: Array, answer: bool, survivors: Array) -> None:
        """Take in one answer, given some ends that agree with it."""

    @abstractmethod
    def centre(self) -> H:
        """A member."""

    @abstractmethod
    def certify(self) -> bool:
        """Try to prove that every member is within ε of the centre."""
