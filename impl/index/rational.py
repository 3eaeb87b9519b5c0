"""The program of cases.py in exact arithmetic, for the nodes that floats cannot decide."""

from collections.abc import Callable
from math import gcd

import numpy as np

from splitindex.impl.base.arrays import Array
from splitindex.impl.base.tableau import Tableau
from splitindex.impl.index.kernel import cases as c
from splitindex.impl.index.problem import BLOCK, IndexProblem, Witness, reduced

PRICE = 7  # names the cost of a unit of the budget
LINK = -2  # LINK − x: the multiplier of spare point x is at most PRICE times its mass


class ExactProgram:
    """The multipliers of greatest gain, such that no load is over 1.

    Their ratio is the best bound at the node, for any ρ. The hint, the names of the columns and
    rows of a float tableau and its multipliers, only saves time.
    """

    def __init__(
        self,
        problem: IndexProblem,
        cases: Array,
        budget: int,
        hint: tuple[list[int], list[int], list[int]],
        tick: Callable[[], None],
    ) -> None:
        self.problem, self.cases, self.tick = problem, cases, tick
        spare = np.flatnonzero(cases == c.SPARE).tolist()
        kinds = np.where(cases == c.SPARE, c.OPEN, cases).tolist()
        self.names = [c.KINDS * x + kind for x, kind in enumerate(kinds) if kind != c.FREE]
        self.names += [c.KINDS * x + c.SPLIT_ONE for x in np.flatnonzero(cases == c.SPLIT).tolist()]
        self.points, self.kinds = np.divmod(self.names, c.KINDS)
        self.gains = np.array([*c.GAIN[self.kinds].tolist(), -budget], object)
        self.names.append(PRICE)

        columns, rows, multipliers = hint
        full = {x for x in spare if multipliers[x] and c.KINDS * x in columns}
        slack = [LINK - x for x in spare if x not in full]
        basic = [*rows, *slack, *(c.KINDS * x for x in full), *([PRICE] if full else [])]
        self.constraints = [LINK - x for x in spare]
        self.constraints += [name for name in columns if name <= c.EDGE]
        self._optimise(
            basic, [name for name in [*self.names, *self.constraints] if name not in basic]
        )

    def cover(self) -> Witness:
        """The lightest cover by the edges met so far. It is empty if they have none."""
        prices = zip(self.tableau.nonbasic, self.tableau.entries[0], strict=True)
        edges = {divmod(-name, -c.EDGE): z for name, z in prices if name <= c.EDGE}
        return reduced(edges) if self.bound else {}

    def solve(self) -> tuple[Array, int, int, Witness]:
        """The best multipliers with their load and gain, and the lightest cover by any edges."""
        count = len(self.cases)
        places = self.points + count * (self.kinds == c.SPLIT_ONE)
        while True:
            multipliers = np.zeros(2 * count, object)
            multipliers[places] = self.values[:-1]
            shares = c.LOAD[self.cases] * multipliers[:count, None]
            shares[:, 2] -= multipliers[count:]
            load, h, g = heaviest_edge(self.problem, shares, self.tick)
            if load <= self.bound:
                unit = gcd(*self.values) or 1
                gain = self.gains @ self.values
                return multipliers // unit, load // unit, gain // unit, self.cover()
            self.constraints.append(c.EDGE * h - g)
            self._optimise(self.tableau.basic, self.tableau.nonbasic)

    def _optimise(self, basic: list[int], nonbasic: list[int]) -> None:
        entries = [[0, *-self.gains], *map(self._row, self.constraints)]
        self.tableau = Tableau(entries, self.constraints, self.names)
        self.tableau.move_to(set(basic), set(nonbasic), self.tick)
        values, self.bound = self.tableau.optimise(self.tick)
        self.values = np.array([values.get(name, 0) for name in self.names], object)

    def _row(self, name: int) -> list[int]:
        if name <= c.EDGE:
            ends = self.problem.labels[list(divmod(-name, -c.EDGE))].sum(axis=0)
            return [1, *c.LOAD[self.kinds, ends[self.points]].tolist(), 0]
        x = LINK - name
        return [0, *(int(own == c.KINDS * x) for own in self.names[:-1]), -self.problem.weights[x]]


def heaviest_edge(
    problem: IndexProblem, shares: Array, tick: Callable[[], None]
) -> tuple[int, int, int]:
    """The greatest load and its edge. `shares[x, k]` counts if k ends label x with 1.

    Shares may have any size: matrix products compare the loads digit by digit, without rounding.
    """
    labels, count = problem.labels.astype(float), len(shares)
    bits = 49 - count.bit_length()
    sizes: Array = abs(shares)
    shifts = range(sizes.max().bit_length() // bits * bits, -1, -bits)
    digits = [(sizes >> shift & 2**bits - 1) * np.sign(shares) for shift in shifts]
    found = []
    for top in range(0, len(labels), BLOCK):
        tick()
        block, others = labels[top : top + BLOCK], labels[: top + BLOCK]
        long = problem.long[top : top + BLOCK, : len(others)]
        if long.any():
            behind = np.where(long, 0, -np.inf)
            for zeros, _, ones in (digit.astype(float).T for digit in digits):
                behind[behind < -2 * count] = -np.inf  # the later digits cannot make up so much
                behind *= 2**bits
                behind += (block * (zeros + ones) - zeros) @ others.T
                behind += ((1 - block) @ zeros)[:, None]
                behind -= behind.max()
            h, g = divmod(int(behind.argmax()), len(others))
            ends = problem.labels[top + h] + problem.labels[g]
            found.append((shares[np.arange(count), ends].sum(), top + h, g))
    return max(found)
