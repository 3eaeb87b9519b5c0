"""A simplex tableau in exact arithmetic."""

from collections.abc import Callable

import numpy as np

from splitindex.impl.base.arrays import Array

OBJECTIVE = -1  # the name of row 0 and of column 0


class Tableau:
    """Whole numbers over one denominator (Edmonds). Row 0 is the objective, to be maximised.

    Row i says: basic[i] = entries[i, 0] − Σ entries[i, j]·nonbasic[j].
    """

    def __init__(self, entries: list[list[int]], basic: list[int], nonbasic: list[int]) -> None:
        self.entries = np.array(entries, object)
        self.basic, self.nonbasic = [OBJECTIVE, *basic], [OBJECTIVE, *nonbasic]
        self.denominator = 1

    def pivot(self, row: int, column: int) -> None:
        lead, side = self.entries[row].copy(), self.entries[:, column].copy()
        entries = (self.entries * lead[column] - np.outer(side, lead)) // self.denominator
        entries[row], entries[:, column] = lead, -side
        entries[row, column] = self.denominator
        self.entries = entries if lead[column] > 0 else -entries
        self.denominator = abs(lead[column])
        self.basic[row], self.nonbasic[column] = self.nonbasic[column], self.basic[row]

    def move_to(self, basic: set[int], nonbasic: set[int], tick: Callable[[], None]) -> None:
        for column, name in enumerate(self.nonbasic):
            if column and name in basic:
                tick()
                for row, leaving in enumerate(self.basic):
                    if row and leaving in nonbasic and self.entries[row, column]:
                        self.pivot(row, column)
                        break

    def optimise(self, tick: Callable[[], None]) -> tuple[dict[int, int], int]:
        """The optimum and its denominator, or a ray and 0.

        Terlaky's criss-cross rule ends from any basis, feasible or not.
        """
        while True:
            tick()
            entries = self.entries
            row, column = _least(self.basic, entries[:, 0]), _least(self.nonbasic, entries[0])
            if not row and not column:
                return dict(zip(self.basic, entries[:, 0], strict=True)), self.denominator
            if row and (not column or self.basic[row] < self.nonbasic[column]):
                column = _least(self.nonbasic, entries[row])  # exists: the origin is feasible
            elif not (row := _least(self.basic, -entries[:, column])):
                ray = dict(zip(self.basic, -entries[:, column], strict=True))
                return ray | {self.nonbasic[column]: self.denominator}, 0
            self.pivot(row, column)


def _least(names: list[int], entries: Array) -> int:
    """The place after the first that has the least name among the negative entries, or 0."""
    places = (i for i in range(1, len(names)) if entries[i] < 0)
    return min(places, key=names.__getitem__, default=0)
