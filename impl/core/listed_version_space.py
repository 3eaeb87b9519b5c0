"""The version space of a finite class, as a list."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from splitindex.impl.base.arrays import Labels, Points
from splitindex.impl.base.logarithms import ceil_ln
from splitindex.impl.core.covers import as_cover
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

    def sample_size(self, epsilon: Fraction, delta: Fraction) -> int:
        """⌈ln(N/δ)/ε⌉ draws remove each of N hypotheses that errs by over ε."""
        return ceil_ln(self.total / delta, epsilon)

    def add(self, point: Any, answer: bool) -> None:
        self.add_all(np.array([point]), np.array([answer]))

    def add_all(self, points: Points, answers: Labels) -> None:
        """If no member gives all these answers, keep those that miss the fewest."""
        mistakes = np.zeros(self.size, np.int64)
        for start, labels in self._blocks(points):
            mistakes += (labels != answers[start : start + labels.shape[1]]).sum(axis=1)
        kept = np.flatnonzero(mistakes == mistakes.min())
        if len(kept) < self.size:
            self.members, self.size = self.members.take(kept), len(kept)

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
        return self.members.member(0)


def has_versions(space: HypothesisClass[H]) -> bool:
    """Whether the class's version space can be kept exactly."""
    if provides(space, "offer_version_space"):
        return True
    return provides(space, "all_hypotheses") and len(space.all_hypotheses()) <= MOST_MEMBERS


def versions_of(space: HypothesisClass[H]) -> VersionSpace[H]:
    """The whole class, before any answer. Ask `has_versions` first."""
    if provides(space, "offer_version_space"):
        return space.offer_version_space()
    return ListedVersions(space, space.all_hypotheses())
