"""The interface of a version space, and the sample that makes all its members accurate."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from math import ceil
from typing import Any, Generic

from splitindex.impl.base.arrays import Labels, Points
from splitindex.impl.base.logarithms import ceil_ln
from splitindex.impl.core.cover import H


class VersionSpace(ABC, Generic[H]):
    """The hypotheses that agree with the answers so far."""

    size: int | None = None  # None for a continuum
    width = 1  # how many numbers make a point

    @abstractmethod
    def sample_size(self, epsilon: Fraction, delta: Fraction) -> int:
        """So many labelled draws put `member()` within ε of the target, with probability ≥ 1−δ."""

    @abstractmethod
    def add(self, point: Any, answer: bool) -> None:
        """Take in one answer. One that no member gives is ignored."""

    @abstractmethod
    def is_uncertain(self, point: Any) -> bool:
        """Whether two members disagree on the point."""

    @abstractmethod
    def member(self) -> H:
        """A hypothesis that agrees with the answers, if any does."""

    def mean_queries(self, draws: int) -> int | None:
        """A bound on how many of so many draws are uncertain in their turn, on average."""
        return None

    def add_all(self, points: Points, answers: Labels) -> None:
        # In this order, a sorted list of the points grows at its end.
        for point, answer in sorted(zip(points.tolist(), answers.tolist(), strict=True)):
            self.add(point, answer)

    def uncertain(self, points: Points) -> Iterator[int]:
        """The positions of the uncertain points, each judged when its turn comes."""
        return (index for index, point in enumerate(points.tolist()) if self.is_uncertain(point))


@lru_cache
def vc_sample_size(dimension: int, epsilon: Fraction, delta: Fraction) -> int:
    """A sample on which every consistent hypothesis errs by at most ε, with probability ≥ 1−δ.

    For m ≥ 8/ε the chance of failure is at most 2(2em/d)^d 2^(−εm/2) (Blumer, Ehrenfeucht,
    Haussler and Warmuth, 1989). Here m is raised until that is at most δ, taking e < 2.72 and
    ln 2 > 0.693.
    """
    rate = Fraction(693, 2000) * epsilon
    size, needed = 0, max(dimension, ceil(8 / epsilon))
    while needed > size:
        size = needed + (needed >> 64)  # or a tiny ε would take a round for every few digits
        growth = ceil_ln(Fraction(544, 100) * size / dimension, rate / dimension)
        needed = growth + ceil_ln(2 / delta, rate)
    return size
