"""Linear constraints, by the simplex method of Dutertre and de Moura. Each monomial is an unknown.

It is asked thousands of times, which is too often to ask z3 in another process.
"""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from splitindex.theory.export.steps.polynomials import Constraint, Monomial, Polynomial

_Row = dict[int, Fraction]


class _Bound(NamedTuple):
    value: Fraction
    key: int


class Simplex:
    """Keeps its tableau from one question to the next. A key always names the same constraint."""

    def __init__(self) -> None:
        self._columns: dict[Monomial, int] = {}
        self._slacks: dict[int, int] = {}
        self._rows: dict[int, _Row] = {}  # each basic variable in terms of the others
        self._values: list[Fraction] = []
        self._size = 1

    def value(self, monomial: Monomial) -> Fraction:
        """In the solution last found."""
        return self._values[self._columns[monomial]] if monomial in self._columns else Fraction()

    def conflict(self, constraints: Mapping[int, Constraint]) -> list[int] | None:
        """The keys of some constraints that have no solution, or None if all of them have one."""
        for key, (_, polynomial) in constraints.items():
            if key not in self._slacks:
                self._slacks[key] = self._add_row(polynomial)
        # p > 0 is read as p ≥ margin. Were that too coarse, Coq would reject the conflict.
        margin = Fraction(1, (1000 * self._size) ** 4)
        lower, upper = {}, {}
        for key, (relation, polynomial) in constraints.items():
            edge, slack = -polynomial.get((), Fraction()), self._slacks[key]
            lower[slack] = _Bound(edge + margin if relation == "<" else edge, key)
            if relation == "=":
                upper[slack] = lower[slack]
        for slack, bound in lower.items():
            if slack not in self._rows and (slack in upper or self._values[slack] < bound.value):
                self._move(slack, bound.value - self._values[slack])
        return self._repair(lower, upper)

    def _repair(self, lower: dict[int, _Bound], upper: dict[int, _Bound]) -> list[int] | None:
        """Bland's rule, which always takes the first variable that will do, cannot cycle."""
        values = self._values
        while broken := [
            x
            for x, (edge, _) in lower.items()
            if x in self._rows and (values[x] != edge if x in upper else values[x] < edge)
        ]:
            basic = min(broken)
            row, gap = self._rows[basic], lower[basic].value - values[basic]
            movable = [
                x
                for x, weight in row.items()
                if x not in upper
                and ((weight > 0) == (gap > 0) or x not in lower or values[x] > lower[x].value)
            ]
            if not movable:
                return [lower[x].key for x in sorted([basic, *row])]
            entering = min(movable)
            self._move(entering, gap / row[entering])
            self._pivot(basic, entering)
        return None

    def _add_row(self, polynomial: Polynomial) -> int:
        row: _Row = {}
        for monomial, weight in polynomial.items():
            self._size = max(self._size, abs(weight.numerator), weight.denominator)
            if monomial:
                if monomial not in self._columns:
                    self._columns[monomial] = len(self._values)
                    self._values.append(Fraction())
                column = self._columns[monomial]
                _add_to(row, weight, self._rows.get(column, {column: Fraction(1)}))
        self._rows[len(self._values)] = row
        self._values.append(sum((w * self._values[x] for x, w in row.items()), Fraction()))
        return len(self._values) - 1

    def _move(self, variable: int, by: Fraction) -> None:
        if by:
            self._values[variable] += by
            for basic, row in self._rows.items():
                if variable in row:
                    self._values[basic] += row[variable] * by

    def _pivot(self, leaving: int, entering: int) -> None:
        row = self._rows.pop(leaving)
        weight = row.pop(entering)
        solved = {x: -w / weight for x, w in row.items()} | {leaving: 1 / weight}
        for other in self._rows.values():
            if entering in other:
                _add_to(other, other.pop(entering), solved)
        self._rows[entering] = solved


def _add_to(row: _Row, factor: Fraction, other: _Row) -> None:
    for x, weight in other.items():
        row[x] = row.get(x, 0) + factor * weight
        if not row[x]:
            del row[x]
