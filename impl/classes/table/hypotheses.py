"""A finite class, given as a table of labels."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import compress
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from splitindex.impl.base.arrays import Labels, Points
from splitindex.impl.base.describing import SCREEN, summarised
from splitindex.impl.base.errors import InputError
from splitindex.impl.base.exact import Number
from splitindex.impl.classes.table.reading.arrays import read_array, read_models
from splitindex.impl.classes.table.reading.csv_file import read_csv
from splitindex.impl.classes.table.reading.masses import read_masses
from splitindex.impl.classes.table.reading.names import Names
from splitindex.impl.classes.table.reading.true_labels import read_true_labels
from splitindex.impl.core.covers import greedy_cover
from splitindex.impl.core.hypothesis_class import HypothesisClass
from splitindex.impl.core.listed_version_space import ListedVersions
from splitindex.impl.core.version_space import VersionSpace
from splitindex.impl.measures.columns import Columns
from splitindex.impl.measures.vc import VCSearch
from splitindex.impl.metrics.distributions import Cells, FiniteDistribution
from splitindex.impl.metrics.long_edges import LongEdges

VC_WORK = 2 * 10**9


class Table(HypothesisClass[int]):
    """0/1 labels, hypotheses by points, with a mass for each point (even by default).

    Equal rows are one hypothesis, under the first one's name. A hypothesis is its position
    among the distinct rows, and a point is the position of its column.

    Parameters
    ----------
    labels : array or data frame
        Hypotheses by points. A frame's names and its `mass` row are the defaults for the rest.
    masses : sequence or mapping of numbers, optional
        One for each point. They are normalised.
    names, point_names : sequence of str, optional
        One for each row, and one for each column.

    Examples
    --------
    >>> from splitindex import Table
    >>> table = Table([[0, 0], [0, 1], [1, 1]], [1, 3], names=["none", "last", "both"])
    >>> table.distance(table.hypothesis("none"), table.hypothesis("last"))
    Fraction(3, 4)
    """

    def __init__(
        self,
        labels: ArrayLike,
        masses: Iterable[Number] | None = None,
        *,
        names: Sequence[str] | None = None,
        point_names: Sequence[str] | None = None,
    ) -> None:
        parts = read_array(labels)
        rows, columns = parts.labels.shape
        self._keep_distinct(
            parts.labels, _one_each(parts.names if names is None else names, rows, "h", "rows")
        )
        point_names = parts.point_names if point_names is None else point_names
        self._given_point_names = points = _one_each(point_names, columns, "x", "points")
        masses = parts.masses if masses is None else masses
        self.has_masses = masses is not None
        self.distribution = (
            _even(columns) if masses is None else FiniteDistribution(read_masses(masses, points))
        )

    @classmethod
    def read_csv(cls, path: str | PathLike[str]) -> "Table":
        """Labels, with or without a header, a column of names and a `mass` row."""
        labels, masses, names, point_names = read_csv(path)
        return Table(labels, masses, names=names, point_names=point_names)

    @classmethod
    def from_models(
        cls, models: Iterable[Any], points: Any, masses: Iterable[Number] | None = None
    ) -> "Table":
        """What each model's `predict` says on a pool of points. A dict gives the models names."""
        labels, _, names, point_names = read_models(models, points)
        return Table(labels, masses, names=names, point_names=point_names)

    def _keep_distinct(self, rows: Labels, names: Sequence[str]) -> None:
        seen: dict[bytes, int] = {}
        packed = np.packbits(rows, axis=1)
        self._given_names, self.rows_given = names, len(rows)
        self._owners = [seen.setdefault(row.tobytes(), len(seen)) for row in packed]
        a_row_of = dict(zip(self._owners, range(len(rows)), strict=True))
        self.labels: Labels = np.ascontiguousarray(rows[list(a_row_of.values())])

    @cached_property
    def _names(self) -> Names:
        return Names(self._given_names, self._owners)

    @property
    def names(self) -> list[str]:
        """One name for each hypothesis. A name that different rows share is numbered."""
        return self._names.shown

    @cached_property
    def point_names(self) -> list[str]:
        return Names(self._given_point_names, range(self.labels.shape[1])).shown

    def hypothesis(self, name: str) -> int:
        """The hypothesis with this name, which may be that of any of its equal rows."""
        return self._names.find(name)

    def read_labels(self, source: Any) -> Labels:
        """One label for each point, from a file's path, a sequence, or a mapping from names."""
        are_named = self.point_names != _one_each(None, len(self.point_names), "x", "points")
        return read_true_labels(source, self.point_names, are_named)

    def errors(self, labels: Labels) -> list[Fraction]:
        """For each hypothesis, the mass of the points at which it differs from these labels."""
        total = self.distribution.total
        weights = np.array(self.distribution.weights, np.int64 if total < 2**63 else object)
        return [Fraction(int(weights[row != labels].sum()), total) for row in self.labels]

    def _rows(self, hypotheses: Iterable[int | str]) -> list[int]:
        """A name serves wherever a position does."""
        rows = [self.hypothesis(h) if isinstance(h, str) else h for h in hypotheses]
        if rows and not 0 <= min(rows) <= max(rows) < len(self.labels):
            raise InputError(f"the table's hypotheses are 0 to {len(self.labels) - 1}")
        return rows

    def parse(self, text: str) -> int:
        return self.hypothesis(text)

    def describe(self, hypothesis: int) -> str:
        return self.names[hypothesis]

    @cached_property
    def vc_dimension(self) -> int | None:  # type: ignore[override]
        """Exact, or None if the search takes more than `VC_WORK`, on every machine alike."""
        return VCSearch(Columns(self.labels)).within(VC_WORK)

    def __repr__(self) -> str:
        if self.labels.size <= SCREEN:
            masses = [str(mass) for mass in self.distribution.masses]
            if len(text := f"Table({self.labels.astype(int).tolist()}, {masses})") <= SCREEN:
                return text
        rows, columns = self.labels.shape
        weights = " ".join(map(hex, self.distribution.weights))
        content = f"{rows} {weights};".encode() + np.packbits(self.labels).tobytes()
        return summarised(f"Table of {rows:,} hypotheses on {columns:,} points", content)

    @property
    def hypotheses(self) -> range:
        return range(len(self.labels))

    def all_hypotheses(self) -> range:
        return self.hypotheses

    def subset(self, hypotheses: Iterable[int]) -> "Table":
        """The class of these hypotheses alone, with their names, on the same points."""
        rows = self._rows(hypotheses)
        part = Table.__new__(Table)  # everything has been checked already
        part._keep_distinct(self.labels[rows], [self.names[row] for row in rows])
        part._given_point_names, part.distribution = self._given_point_names, self.distribution
        part.has_masses = self.has_masses
        return part

    def long_edges(self, epsilon: Number) -> LongEdges:
        """All unordered pairs at distance over ε."""
        return LongEdges.of_table(self.labels, self.distribution, epsilon)

    def draw_points(self, rng: np.random.Generator, count: int) -> Points:
        return self.distribution.draw(rng, count)

    def draw_hypothesis(self, rng: np.random.Generator) -> int:
        return int(rng.integers(len(self.labels)))

    def label(self, hypothesis: int, points: Points) -> Labels:
        return np.asarray(self.labels[self._rows([hypothesis])[0], points])

    def predict(self, hypotheses: Sequence[int], points: Points) -> Labels:
        return self.labels[self._rows(hypotheses)][:, points]

    def cells(self, hypotheses: Sequence[int]) -> Cells:
        return Cells(np.arange(self.labels.shape[1]), self.distribution.masses)

    def cover(self, radius: Number) -> list[int]:
        return greedy_cover(self, self.hypotheses, radius)

    def offer_version_space(self) -> VersionSpace[int]:
        return ListedVersions(self, self.hypotheses)

    def distance(self, first: int, second: int) -> Fraction:
        first, second = self._rows([first, second])
        differ = (self.labels[first] != self.labels[second]).tolist()
        return Fraction(sum(compress(self.distribution.weights, differ)), self.distribution.total)


@lru_cache(maxsize=16)
def _even(points: int) -> FiniteDistribution:
    return FiniteDistribution([1] * points)


def _one_each(names: Iterable[object] | None, count: int, letter: str, things: str) -> list[str]:
    if names is None:
        return [f"{letter}{position}" for position in range(count)]
    listed = [str(name) for name in names]
    if len(listed) != count:
        raise InputError(f"the table has {count} {things}, but {len(listed)} names for them")
    return listed
