"""Polynomials with rational coefficients, in numbered unknowns."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import NamedTuple

from splitindex.theory.kernel.terms import ARITHMETIC, ORDER, Term

Monomial = tuple[int, ...]
Polynomial = dict[Monomial, Fraction]
Values = Callable[[Monomial], Fraction]

_OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}


class Constraint(NamedTuple):
    """0 < p, 0 <= p or 0 = p."""

    relation: str
    polynomial: Polynomial

    def holds(self, values: Values) -> bool:
        value = evaluate(self.polynomial, values)
        return {"<": value > 0, "<=": value >= 0, "=": value == 0}[self.relation]


def collect(terms: Iterable[tuple[Monomial, Fraction]]) -> Polynomial:
    total: Polynomial = {}
    for monomial, coefficient in terms:
        total[monomial] = total[monomial] + coefficient if monomial in total else coefficient
    return {monomial: coefficient for monomial, coefficient in total.items() if coefficient}


def negative(p: Polynomial) -> Polynomial:
    return {monomial: -coefficient for monomial, coefficient in p.items()}


def product(p: Polynomial, q: Polynomial) -> Polynomial:
    return collect((tuple(sorted(m + n)), a * b) for m, a in p.items() for n, b in q.items())


def evaluate(p: Polynomial, values: Values) -> Fraction:
    return sum((c * values(monomial) if monomial else c for monomial, c in p.items()), Fraction())


def degree(p: Polynomial) -> int:
    return max(map(len, p), default=0)


def unknowns_in(constraints: Iterable[Constraint]) -> list[int]:
    return sorted({x for _, p in constraints for monomial in p for x in monomial})


class Unknowns:
    """Reads terms as polynomials. Each part that is not arithmetic gets the next number."""

    def __init__(self) -> None:
        self.numbers: dict[Term, int] = {}
        self._polynomials: dict[Term, Polynomial] = {}

    def polynomial(self, term: Term) -> Polynomial:
        """Of a comparison, that of its left side less its right."""
        if term not in self._polynomials:
            self._polynomials[term] = self._read(term)
        return self._polynomials[term]

    def constraint(self, comparison: Term, holds: bool) -> Constraint:
        """What it means that the comparison holds, or that an inequality fails."""
        relation = comparison.op if holds else _OPPOSITE[comparison.op]
        p = self.polynomial(comparison)
        return Constraint(relation.replace(">", "<"), negative(p) if "<" in relation else p)

    def _read(self, term: Term) -> Polynomial:
        if term.op == "number":
            return collect([((), term.data)])
        if term.op not in (*ARITHMETIC, *ORDER, "="):
            return {(self.numbers.setdefault(term, len(self.numbers)),): Fraction(1)}
        p, q = map(self.polynomial, term.args)
        if term.op == "*":
            return product(p, q)
        return collect([*p.items(), *(q if term.op == "+" else negative(q)).items()])
