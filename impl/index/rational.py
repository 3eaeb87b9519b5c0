"""The program of cases.py in exact arithmetic, for the nodes that floats cannot decide."""

from collections.abc import Callable
from math import gcd

import numpy as np

from impl.index import cases as c
from impl.index.problem import Array, Problem, Witness, reduced


def solve_exactly(
    problem: Problem,
    cases: Array,
    budget: int,
    basic: list[int],
    nonbasic: list[int],
    tick: Callable[[], None],
) -> tuple[Array, int, int, Witness]:
    """The best multipliers with their load and gain, and the lightest cover, if there is a cover.

    The basis of a float tableau is only a hint: any start leads to the optimum.
    """
    count = len(cases)
    names = [c.KINDS * x + case for x, case in enumerate(cases.tolist())]
    names += [c.KINDS * x + c.SPLIT_ONE for x in np.flatnonzero(cases == c.SPLIT).tolist()]
    points, kinds = np.divmod([*names, c.PRICE], c.KINDS)
    gains = np.array([*c.GAIN[kinds[:-1]].tolist(), -budget], object)
    constraints = [c.LINK - x for x in np.flatnonzero(cases == c.SPARE).tolist()]
    constraints += [name for name in nonbasic if name <= c.EDGE]

    def row(name: int) -> list[int]:
        if name <= c.EDGE:
            ends = problem.labels[list(divmod(-name, -c.EDGE))].sum(axis=0)
            return [1, *c.LOAD[kinds, ends[points]].tolist()]
        x = c.LINK - name
        return [0, *(int(place == x) for place in range(len(names))), -problem.weights[x]]

    while True:
        tableau = Tableau([[0, *-gains], *map(row, constraints)], constraints, [*names, c.PRICE])
        tableau.move_to(set(basic), set(nonbasic), tick)
        values, bound = tableau.optimise(tick)
        whole = np.array([values.get(name, 0) for name in [*names, c.PRICE]], object)
        multipliers = np.zeros(2 * count, object)
        multipliers[(points + count * (kinds == c.SPLIT_ONE))[:-1]] = whole[:-1]
        load, (h, g) = heaviest_edge(problem, cases, multipliers, tick)
        if load <= bound:
            break
        constraints.append(c.EDGE * h - g)
        basic, nonbasic = tableau.basic, tableau.nonbasic
    prices = zip(tableau.nonbasic, tableau.entries[0], strict=True)
    cover = {divmod(-name, -c.EDGE): z for name, z in prices if bound and name <= c.EDGE and z}
    common = gcd(*whole) or 1
    return multipliers // common, load // common, gains @ whole // common, reduced(cover)


def heaviest_edge(
    problem: Problem, cases: Array, multipliers: Array, tick: Callable[[], None]
) -> tuple[int, tuple[int, int]]:
    """The greatest load, for multipliers of any size. Their leading digits rule out most edges."""
    count = len(cases)
    shares = c.LOAD[cases] * multipliers[:count, None]
    shares[:, 2] -= multipliers[count:]
    shift = max(0, int(abs(shares).sum()).bit_length() - 52)
    zeros, _, ones = (shares >> shift).astype(float).T
    labels, best = problem.labels, (-abs(shares).sum() - 1, (0, 0))
    dense = labels.astype(float)
    for top in range(0, len(labels), 128):
        tick()
        block = dense[top : top + 128]
        rough = (block * (zeros + ones) - zeros) @ dense.T + ((1 - block) @ zeros)[:, None]
        long = problem.long[top : top + 128, : len(labels)] != 0
        if long.any():
            rough[~long] = -np.inf
            close = np.argwhere(rough >= rough.max() - count) if shift else None
            first = [divmod(rough.argmax(), len(labels))]
            for h, g in first if close is None else close:
                load = shares[np.arange(count), labels[top + h] + labels[g]].sum()
                best = max(best, (load, (top + int(h), int(g))))
    return best


class Tableau:
    """A tableau laid out as in simplex.py, in whole numbers over one denominator (Edmonds)."""

    def __init__(self, entries: list[list[int]], basic: list[int], nonbasic: list[int]) -> None:
        self.entries = np.array(entries, object)
        self.basic, self.nonbasic = [c.OBJECTIVE, *basic], [c.OBJECTIVE, *nonbasic]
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
            rows, columns = self._least(self.basic, 0, -1), self._least(self.nonbasic, 0, -1)
            if rows and (not columns or rows < columns):
                column = self._least(self.nonbasic, rows[1], -1)
                assert column, "the origin is feasible"
                self.pivot(rows[1], column[1])
            elif columns:
                row = self._least(self.basic, columns[1], 1)
                if not row:
                    ray = dict(zip(self.basic, -self.entries[:, columns[1]], strict=True))
                    return ray | {columns[0]: self.denominator}, 0
                self.pivot(row[1], columns[1])
            else:
                return dict(zip(self.basic, self.entries[:, 0], strict=True)), self.denominator

    def _least(self, names: list[int], line: int, sign: int) -> tuple[int, int] | None:
        """The least of these names whose entry in the crossing line has this sign, and its place."""
        entries = self.entries[:, line] if names is self.basic else self.entries[line]
        found = ((name, i) for i, name in enumerate(names) if i and sign * entries[i] > 0)
        return min(found, default=None)
