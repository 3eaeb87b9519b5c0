"""Version spaces as lists: the rows of a table, or a cover of any other class."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from splitindex.impl.base.arrays import Labels, Points
from splitindex.impl.base.logarithms import ceil_ln
from splitindex.impl.core.covers import as_cover, require_short
from splitindex.impl.core.hypothesis_class import H, HypothesisClass, provides
from splitindex.impl.core.version_space import VersionSpace

LABELS_AT_ONCE = 2**22
MOST_MEMBERS = 10**6


class ListedVersions(VersionSpace[H]):
    """Those of the hypotheses that agree with the answers. The target must be among them."""

    size: int

    def __init__(self, space: HypothesisClass[H], hypotheses: Sequence[H]) -> None:
        self.total = self.size = len(hypotheses)
        self.members = as_cover(space, hypotheses)
        self.mistakes = np.zeros(self.size, np.int64)
        self.forgiven = 0

    def sample_size(self, epsilon: Fraction, delta: Fraction) -> int:
        """⌈ln(N/δ)/ε⌉ draws remove each of N hypotheses that errs by over ε."""
        return ceil_ln(self.total / delta, epsilon)

    def add(self, point: Any, answer: bool) -> None:
        self.add_all(np.array([point]), np.array([answer]))

    def add_all(self, points: Points, answers: Labels) -> None:
        for start, labels in self._blocks(points):
            self.mistakes += (labels != answers[start : start + labels.shape[1]]).sum(axis=1)
        kept = np.flatnonzero(self.mistakes <= max(self.forgiven, self.mistakes.min()))
        if len(kept) < self.size:
            self.members = self.members.take(kept)
            self.mistakes, self.size = self.mistakes[kept], len(kept)

    def is_uncertain(self, point: Any) -> bool:
        labels = self.members.predict(np.array([point]))
        return bool((labels != labels[0]).any())

    def uncertain(self, points: Points) -> Iterator[int]:
        size = self.size
        for start, labels in self._blocks(points):
            for index in (start + np.flatnonzero((labels != labels[0]).any(axis=0))).tolist():
                if self.size == size or self.is_uncertain(points[index]):
                    yield index

    def _blocks(self, points: Points) -> Iterator[tuple[int, Labels]]:
        step = 1 + LABELS_AT_ONCE // self.size
        for start in range(0, len(points), step):
            yield start, self.members.predict(points[start : start + step])

    def member(self) -> H:
        return self.members.member(int(self.mistakes.argmin()))


class CoverVersions(ListedVersions[H]):
    """An ε/2-cover, whose members are dropped only after mistakes on 3ε/4 of the sample.

    The target may lie outside the cover, so one mistake proves nothing. By Chernoff's bounds,
    on m = ⌈32 ln(N/δ)/ε⌉ draws its neighbour stays within that share and every member with error
    over ε exceeds it, with probability ≥ 1−δ. So the member with fewest mistakes is accurate.
    Mistakes on points where all members agree change no comparison, and need not be counted.
    """

    exact = False

    def __init__(self, space: HypothesisClass[H], epsilon: Fraction, delta: Fraction) -> None:
        require_short(space, epsilon / 2, MOST_MEMBERS)
        super().__init__(space, space.cover(epsilon / 2))
        self.forgiven = 3 * epsilon * self.sample_size(epsilon, delta) // 4

    def sample_size(self, epsilon: Fraction, delta: Fraction) -> int:
        return super().sample_size(epsilon / 32, delta)


def versions_of(space: HypothesisClass[H], epsilon: Fraction, delta: Fraction) -> VersionSpace[H]:
    """The whole class, before any answer. A cover stands in for a class of unknown shape."""
    if provides(space, "offer_version_space"):
        return space.offer_version_space()
    return CoverVersions(space, epsilon, delta)
