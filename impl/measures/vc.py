"""The VC dimension: the most points on which the class gives every labelling."""

from typing import NamedTuple

from splitindex.impl.base.bracket import Bracket
from splitindex.impl.measures.columns import Columns, Side, first
from splitindex.impl.measures.search import AnytimeSearch, Task, steps

OVERHEAD = 32
"""The work of handling a set, beside one unit for each 64 hypotheses."""


class Shattered(NamedTuple):
    """Hypothesis number i labels the points with the binary digits of i."""

    points: list[int]
    hypotheses: list[int]


class VCSearch(AnytimeSearch[int, Shattered]):
    def __init__(self, columns: Columns) -> None:
        self.columns = columns
        upper = min(columns.ceiling, columns.size.bit_length() - 1)
        self.bracket = Bracket(0, upper, Shattered([], [0]))
        self.work = 0

    def within(self, work: int) -> int | None:
        """The dimension, or None if it takes more than this work. No clock is read."""
        for _ in steps(self.task()):
            if self.is_done() or self.work > work:
                break
        return self.bracket.lower if self.is_done() else None

    def task(self) -> Task[None]:
        everyone, useful = self.columns.everyone, self.columns.useful
        while found := (yield self._shatter([], [everyone], useful, self.bracket.lower + 1)):
            self.update(lower=len(found.points), witness=found)
        self.update(upper=self.bracket.lower)

    def _shatter(
        self, points: list[int], cells: list[int], candidates: list[Side], more: int
    ) -> Task[Shattered | None]:
        """Add `more` points. `cells` holds the hypotheses of each labelling of those so far."""
        if not more:
            return Shattered(points, [first(cell) for cell in cells])
        # Each half of each cell must have room for the labellings of the points after this one.
        room = 1 << (more - 1)
        cost = OVERHEAD + self.columns.size // 64
        self.work += len(cells) * cost
        for cell in sorted(cells, key=int.bit_count):
            self.work += len(candidates) * cost
            most = cell.bit_count() - room
            candidates = [c for c in candidates if room <= (c[1] & cell).bit_count() <= most]
            if len(candidates) < more:
                return None
        for tried, (x, ones) in enumerate(candidates[: len(candidates) - more + 1], 1):
            halves = [half for cell in cells for half in (cell & ~ones, cell & ones)]
            larger = self._shatter([*points, x], halves, candidates[tried:], more - 1)
            found: Shattered | None = yield larger
            if found:
                return found
        return None
