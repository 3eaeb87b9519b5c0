"""The interface of a cover: hypotheses that can be labelled and measured all at once."""

from abc import abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, Self, TypeVar

import numpy as np

from splitindex.impl.base.arrays import Labels, Points, Positions
from splitindex.impl.metrics.distances import Metric

H = TypeVar("H")


class Cover(Sequence[H]):
    """A sequence of hypotheses that can be labelled and measured all at once."""

    has_cells = False  # whether `bounds` speaks for every hypothesis of the class

    @abstractmethod
    def member(self, position: int) -> H: ...

    @abstractmethod
    def take(self, positions: Positions) -> Self:
        """The members at these positions."""

    @abstractmethod
    def predict(self, points: Points) -> Labels:
        """The labels, members by points."""

    @abstractmethod
    def metric(self) -> Metric: ...

    def __getitem__(self, position: Any) -> Any:
        chosen = range(len(self))[position]
        if isinstance(chosen, range):
            return self.take(np.array(chosen, dtype=np.int64))
        return self.member(chosen)

    def bounds(self, points: Points) -> tuple[Labels, Labels]:
        """Where all the hypotheses that a member stands for are 1, and where some may be.

        Unless a subclass knows better, a member stands for itself alone.
        """
        labels = self.predict(points)
        return labels, labels

    def distinct(self, points: Points) -> Positions:
        """The positions of the points, less any known to be labelled just like an earlier one."""
        return np.arange(len(points))

    def allowing(self, points: Points, answers: Labels) -> Self:
        """The members that may stand for a hypothesis which gives these answers."""
        cover, done = self, 0
        while done < len(points) and cover:
            batch = slice(done, done + 1 + 2**22 // len(cover))
            surely, possibly = cover.bounds(points[batch])
            allowed = np.where(answers[batch], possibly, ~surely).all(axis=1)
            cover, done = cover.take(np.flatnonzero(allowed)), batch.stop
        return cover

    def diameter(self) -> Fraction:
        return self.metric().diameter()


def first_of_each(keys: Positions) -> Positions:
    """The position at which each key first occurs, in increasing order."""
    return np.sort(np.unique(keys, return_index=True)[1])
