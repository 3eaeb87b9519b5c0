"""A finite class, given as a table of labels."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import compress
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from impl.distributions import Cells, FiniteDistribution, Points
from impl.errors import InputError
from impl.exact import Number
from impl.hypothesis_class import HypothesisClass, Labels

if TYPE_CHECKING:
    from impl.long_edges import LongEdges


class Table(HypothesisClass[int]):
    """0/1 labels, hypotheses by points, with a mass for each point (even by default).

    Equal rows are one hypothesis, under the first one's name. A hypothesis is its position
    among the distinct rows, and a point is the position of its column.
    """

    def __init__(
        self,
        labels: ArrayLike,
        masses: Iterable[Number] | None = None,
        *,
        names: Sequence[str] | None = None,
        point_names: Sequence[str] | None = None,
    ) -> None:
        rows = np.asarray(labels).astype(bool)
        first_with: dict[bytes, int] = {}
        for position, row in enumerate(np.packbits(rows, axis=1)):
            first_with.setdefault(row.tobytes(), position)
        kept = list(first_with.values())
        self.labels: Labels = rows[kept]
        self.names = [names[row] if names else f"h{row}" for row in kept]
        self.point_names = list(point_names or (f"x{column}" for column in range(rows.shape[1])))
        self.distribution = FiniteDistribution([1] * rows.shape[1] if masses is None else masses)
        if len(self.distribution.masses) != rows.shape[1]:
            raise InputError(f"the table has {rows.shape[1]} points, and each needs one mass")

    def __repr__(self) -> str:
        masses = [str(mass) for mass in self.distribution.masses]
        return f"Table({self.labels.astype(int).tolist()}, {masses})"

    @property
    def hypotheses(self) -> range:
        return range(len(self.labels))

    def subset(self, hypotheses: Iterable[int]) -> "Table":
        """The class of these hypotheses alone, with their names, on the same points."""
        rows = list(hypotheses)
        names = [self.names[row] for row in rows]
        weights = self.distribution.weights
        return Table(self.labels[rows], weights, names=names, point_names=self.point_names)

    def long_edges(self, epsilon: Number) -> "LongEdges":
        """All unordered pairs at distance over ε."""
        from impl.long_edges import LongEdges

        return LongEdges.of_table(self.labels, self.distribution, epsilon)

    def draw_points(self, rng: np.random.Generator, count: int) -> Points:
        return self.distribution.draw(rng, count)

    def draw_hypothesis(self, rng: np.random.Generator) -> int:
        return int(rng.integers(len(self.labels)))

    def label(self, hypothesis: int, points: Points) -> Labels:
        return np.asarray(self.labels[hypothesis, points])

    def predict(self, hypotheses: Sequence[int], points: Points) -> Labels:
        return self.labels[np.asarray(hypotheses, dtype=np.intp)][:, points]

    def cells(self, hypotheses: Sequence[int]) -> Cells:
        return Cells(np.arange(self.labels.shape[1]), self.distribution.masses)

    def distance(self, first: int, second: int) -> Fraction:
        differ = (self.labels[first] != self.labels[second]).tolist()
        return Fraction(sum(compress(self.distribution.weights, differ)), self.distribution.total)
