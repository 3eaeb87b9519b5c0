"""Each measure of a small table straight from its definition, and what its witness must show."""

from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import Any

import numpy as np

from splitindex.impl.base.arrays import Labels
from splitindex.impl.base.bracket import Bracket
from splitindex.impl.measures.queries import Query, QuerySearch, Strategy
from splitindex.impl.measures.search import AnytimeSearch, steps
from splitindex.impl.measures.star import StarSearch
from splitindex.impl.measures.teaching import ExtendedTeachingSearch, TeachingSearch
from splitindex.impl.measures.vc import VCSearch

SEARCHES: dict[str, Any] = {
    "vc_dimension": VCSearch,
    "teaching_dimension": TeachingSearch,
    "extended_teaching_dimension": ExtendedTeachingSearch,
    "star_number": StarSearch,
    "optimal_queries": QuerySearch,
}


def _as_number(labelling: Sequence[int]) -> int:
    return sum(int(label) << x for x, label in enumerate(labelling))


class BruteForce:
    """A labelling and a set of points are numbers, with bit x for point x."""

    def __init__(self, labels: Labels) -> None:
        self.labels, self.rows = labels, [_as_number(row) for row in labels.tolist()]
        self.bits = [1 << x for x in range(labels.shape[1])]
        every = np.arange(2 ** len(self.bits))
        # How many rows agree with each labelling on each set of points.
        self.agreeing = np.sum([((every[:, None] ^ row) & every) == 0 for row in self.rows], axis=0)
        sizes = np.bitwise_count(every)
        self.needed = np.where(self.agreeing <= 1, sizes, len(self.bits)).min(axis=1)
        occurs = self.agreeing > 0
        flips = [occurs[every ^ bit] | ((every & bit) == 0) for bit in self.bits]
        self.values = {
            "vc_dimension": int(sizes[occurs.all(axis=0)].max()),
            "teaching_dimension": int(self.needed[self.rows].max()),
            "extended_teaching_dimension": int(self.needed.max()),
            "star_number": int(sizes[np.all([occurs, *flips], axis=0).any(axis=0)].max()),
            "optimal_queries": self._least_depth(),
        }

    def _least_depth(self) -> int:
        columns = [_as_number(column) for column in self.labels.T.tolist()]

        @cache
        def depth(alive: int) -> int:
            cuts = {alive & column for column in columns} - {0, alive}
            return min((1 + max(depth(cut), depth(alive ^ cut)) for cut in cuts), default=0)

        return depth(2 ** len(self.rows) - 1)

    def bears_out(self, name: str, bracket: Bracket[int, Any]) -> bool:
        """Whether the bracket holds the measure, and its witness shows the end that it should."""
        if not bracket.lower <= self.values[name] <= bracket.upper:
            return False
        lower, witness = bracket.lower, bracket.witness
        match name:
            case "vc_dimension":
                shown = self.labels[witness.hypotheses][:, witness.points].tolist()
                return bool(shown == list(map(list, product([False, True], repeat=lower))))
            case "star_number":
                differ = self.labels[witness.leaves] != self.labels[witness.centre]
                return np.array_equal(differ[:, witness.points], np.eye(lower))
            case "teaching_dimension":
                return self._specifies(self.rows[witness.hypothesis], bracket)
            case "extended_teaching_dimension":
                return self._specifies(_as_number(witness.labelling), bracket)
        return witness is None or self._most_queries(witness) == bracket.upper

    def _specifies(self, labelling: int, bracket: Bracket[int, Any]) -> bool:
        points = bracket.witness.points
        is_enough = self.agreeing[labelling, sum(self.bits[x] for x in points)] <= 1
        is_least = not bracket.exact or len(points) == bracket.lower
        return bool(is_enough and is_least and self.needed[labelling] >= bracket.lower)

    def _most_queries(self, strategy: Strategy) -> int | None:
        """None if it names a wrong target."""
        counts = []
        for target, row in enumerate(self.labels):
            step, count = strategy, 0
            while isinstance(step, Query):
                step, count = step.if_1 if row[step.point] else step.if_0, count + 1
            if step != target:
                return None
            counts.append(count)
        return max(counts)


def brackets_of(search: AnytimeSearch[int, Any]) -> list[Bracket[int, Any]]:
    """Each bracket at which the search could be stopped."""
    found, work = [search.bracket], steps(search.task())
    while not search.is_done():
        next(work, None)
        if search.bracket is not found[-1]:
            found.append(search.bracket)
    return found
