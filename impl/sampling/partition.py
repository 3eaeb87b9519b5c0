"""How the mass divides among the ways that a few hypotheses label a point."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import compress
from math import lcm
from numbers import Rational
from typing import Any

import numpy as np
from numpy.typing import NDArray

from splitindex.impl.base.arrays import Labels, Points
from splitindex.impl.base.describing import form_of
from splitindex.impl.base.errors import InputError
from splitindex.impl.base.twins import merge_twins
from splitindex.impl.core.hypothesis_class import HypothesisClass, provides
from splitindex.impl.metrics.distributions import Cells

BATCH = 2**15  # points held at once


class Partition(HypothesisClass[int]):
    """Some hypotheses, by position, on one point for each of their patterns of labels.

    A pattern's weight is its exact share of `total` if it was taken on the cells.
    Otherwise it is the number of drawn points that showed the pattern.
    """

    def __init__(self, labels: Labels, points: Points, weights: NDArray[Any], exact: bool) -> None:
        kept, pooled = merge_twins(labels, weights)
        self.labels, self.points = labels[:, kept], points[kept]
        self.weights: list[int] = pooled.tolist()
        self.total, self.exact = sum(self.weights), exact
        self.chances = np.array([weight / self.total for weight in self.weights])

    @classmethod
    def of_cells(cls, space: HypothesisClass[Any], hypotheses: Sequence[Any]) -> "Partition":
        cells = checked_cells(space, hypotheses)
        cells = cells.where(map(bool, cells.masses))
        unit = lcm(*{int(mass.denominator) for mass in cells.masses})
        weights = [int(mass.numerator) * (unit // int(mass.denominator)) for mass in cells.masses]
        if sum(weights) != unit:
            raise InputError(f"the masses of the cells must add up to 1, not {cells.mass}")
        labels = space.predict(hypotheses, cells.points)
        return cls(labels, cells.points, np.array(weights, dtype=object), exact=True)

    @classmethod
    def of_rows(cls, labels: Labels, points: Points) -> "Partition":
        """From the labels of drawn points."""
        return cls(labels, points, np.ones(len(points), dtype=np.int64), exact=False)

    @classmethod
    def of_sample(
        cls,
        space: HypothesisClass[Any],
        hypotheses: Sequence[Any],
        rng: np.random.Generator,
        size: int,
    ) -> "Partition":
        batches = list(cls._drawn(space, hypotheses, rng, size))
        return cls(
            np.hstack([batch.labels for batch in batches]),
            np.concatenate([batch.points for batch in batches]),
            np.hstack([batch.weights for batch in batches]),
            exact=False,
        )

    @classmethod
    def batches(
        cls,
        space: HypothesisClass[Any],
        hypotheses: Sequence[Any],
        rng: np.random.Generator,
        size: int,
    ) -> Iterable["Partition"]:
        """What `of` gives, in parts whose weights add up. Only one part is held at a time."""
        if provides(space, "cells"):
            return [cls.of_cells(space, hypotheses)]
        return cls._drawn(space, hypotheses, rng, size)

    @classmethod
    def _drawn(
        cls,
        space: HypothesisClass[Any],
        hypotheses: Sequence[Any],
        rng: np.random.Generator,
        size: int,
    ) -> Iterator["Partition"]:
        for done in range(0, size, BATCH):
            points = checked_points(space, rng, min(BATCH, size - done))
            yield cls.of_rows(space.predict(hypotheses, points), points)

    @classmethod
    def of(
        cls,
        space: HypothesisClass[Any],
        hypotheses: Sequence[Any],
        rng: np.random.Generator,
        size: int,
    ) -> "Partition":
        """Exact if the class has cells, and otherwise on a sample of this size."""
        if provides(space, "cells"):
            return cls.of_cells(space, hypotheses)
        return cls.of_sample(space, hypotheses, rng, size)

    def weight(self, patterns: Labels) -> int:
        return sum(compress(self.weights, patterns.tolist()))

    def gaps(self) -> NDArray[np.float64]:
        """The distance of every pair of rows, in floats."""
        shared = np.zeros((len(self.labels),) * 2)
        for start in range(0, len(self.chances), BATCH):
            labels = self.labels[:, start : start + BATCH]
            shared += (labels * self.chances[start : start + BATCH]) @ labels.T
        masses = shared.diagonal()
        return np.asarray(masses[:, None] + masses - 2 * shared)

    def part(self, rows: Sequence[int]) -> "Partition":
        """The partition of these hypotheses alone."""
        weights = np.array(self.weights, dtype=object)
        return Partition(self.labels[list(rows)], self.points, weights, self.exact)

    def draw_points(self, rng: np.random.Generator, count: int) -> Points:
        return rng.choice(len(self.weights), size=count, p=self.chances)

    def draw_hypothesis(self, rng: np.random.Generator) -> int:
        return int(rng.integers(len(self.labels)))

    def label(self, hypothesis: int, points: Points) -> Labels:
        return np.asarray(self.labels[hypothesis, points])

    def distance(self, first: int, second: int) -> Fraction:
        return Fraction(self.weight(self.labels[first] != self.labels[second]), self.total)


def checked_points(space: HypothesisClass[Any], rng: np.random.Generator, count: int) -> Points:
    points: Any = space.draw_points(rng, count)
    if not isinstance(points, np.ndarray) or points.shape[:1] != (count,):
        raise InputError(
            "draw_points must return a NumPy array with one point a row, "
            f"but for count = {count} it gave {form_of(points)}"
        )
    return points


def checked_cells(space: HypothesisClass[Any], hypotheses: Sequence[Any]) -> Cells:
    cells: Any = space.cells(hypotheses)
    if not (isinstance(cells, Cells) and isinstance(cells.points, np.ndarray)):
        raise InputError("cells must return Cells(points, masses), with a NumPy array of points")
    if len(cells.points) != len(cells.masses):
        counts = f"{len(cells.points)} points and {len(cells.masses)} masses"
        raise InputError(f"each cell needs one point and one mass, but there are {counts}")
    for mass in cells.masses:
        if not isinstance(mass, Rational) or mass < 0:
            raise InputError(f"the mass of a cell must be a Fraction of at least 0, not {mass!r}")
    return cells
