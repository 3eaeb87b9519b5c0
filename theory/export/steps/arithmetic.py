"""Arithmetic: finding values for a case's comparisons, or a clause that rules the case out."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import cache, reduce
from itertools import combinations
from math import floor, gcd, lcm, prod
from operator import mul

from splitindex.theory.export.errors import NoReplay
from splitindex.theory.export.steps import adviser
from splitindex.theory.export.steps.context import Context, Signed
from splitindex.theory.export.steps.lemmas import ArithmeticLemmas
from splitindex.theory.export.steps.polynomials import (
    Constraint,
    Polynomial,
    Unknowns,
    Values,
    evaluate,
)
from splitindex.theory.export.steps.simplex import Simplex
from splitindex.theory.export.terms import call
from splitindex.theory.kernel.terms import INT, Term, as_term

MOST_BRANCHES = 300
Valuation = Callable[[Term], Fraction]


class Arithmetic:
    def __init__(self, context: Context, lemmas: ArithmeticLemmas) -> None:
        self._context, self._lemmas = context, lemmas
        self._unknowns, self._simplex = Unknowns(), Simplex()
        self._branches: Counter[Term] = Counter()

    def linear_values(self, comparisons: list[Signed]) -> Valuation | None:
        """Values that take each product for an unknown. If there are none, a clause says so."""
        if conflict := self._simplex.conflict(self._constraints(comparisons)):
            self._exclude(conflict, is_linear=True)
            return None
        return self._valuation(self._simplex.value)

    def real_values(self, comparisons: list[Signed]) -> Valuation | None:
        """The same with true products, once there are linear values."""
        by_literal = self._constraints(comparisons)
        literals, constraints = list(by_literal), list(by_literal.values())
        point = {x: self._simplex.value((x,)) for x in self._unknowns.numbers.values()}

        def values(monomial: tuple[int, ...]) -> Fraction:
            return Fraction(prod(point.get(x, 0) for x in monomial))

        if not all(constraint.holds(values) for constraint in constraints):
            if solution := adviser.solution(constraints):
                point |= solution
            elif conflict := adviser.least_conflict(constraints):
                self._exclude([literals[k] for k in conflict], is_linear=False)
                return None
            else:
                raise NoReplay("z3 cannot decide one of its nonlinear cases")
        return self._valuation(values)

    def object_to(self, comparisons: list[Signed], value: Valuation) -> bool:
        """Add clauses where numbers that differ are equal, or integers are less than 1 apart."""
        added = []
        for comparison, holds in comparisons:
            a, b = comparison.args
            if comparison.op == "=" and not holds and value(comparison) == 0:
                added.append(self._trichotomy(comparison))
            elif a.sort == b.sort == INT and 0 < abs(value(comparison)) < 1:
                larger, smaller = (a, b) if value(comparison) > 0 else (b, a)
                added.append(self._nothing_between(larger, smaller))
        return any(added)

    def branch(self, comparisons: list[Signed], value: Valuation) -> bool:
        """Split on an integer term whose value is not whole.

        Splitting on single unknowns may never end, where only a combination of them is bounded.
        """
        integers = {x: term for term, x in self._unknowns.numbers.items() if term.sort == INT}
        parts = [_whole_part(self._unknowns.polynomial(c), integers) for c, _ in comparisons]
        odd = [term for term in integers.values() if value(term).denominator > 1]
        pairs = [term for a, b in combinations(odd, 2) for term in (a - b, a + b)]
        broken = [term for term in (*parts, *odd, *pairs) if value(term).denominator > 1]
        if not broken or self._branches.total() >= MOST_BRANCHES:
            return False
        term = min(broken, key=lambda term: self._branches[term])
        self._branches[term] += 1
        return self._nothing_between(term, as_term(floor(value(term))))

    def _constraints(self, comparisons: list[Signed]) -> dict[int, Constraint]:
        return {
            self._context.literal(comparison, holds): self._unknowns.constraint(comparison, holds)
            for comparison, holds in comparisons
            if holds or comparison.op != "="
        }

    def _valuation(self, values: Values) -> Valuation:
        return cache(lambda term: evaluate(self._unknowns.polynomial(term), values))

    def _exclude(self, literals: list[int], is_linear: bool) -> None:
        case = [(self._context.formula(literal), literal > 0) for literal in literals]

        def proof() -> str:
            lemma, arguments = self._lemmas.refuting(case, is_linear)
            return call(lemma, *map(self._context.name, arguments))

        self._context.exclude(case, proof)

    def _trichotomy(self, equation: Term) -> bool:
        (a, b), name = equation.args, self._context.name
        case = [(equation, False), (a < b, False), (a > b, False)]
        return self._context.exclude(case, lambda: call("trichotomy", name(a), name(b)), True)

    def _nothing_between(self, a: Term, b: Term) -> bool:
        name = self._context.name
        case = [(a <= b, False), (b + 1 <= a, False)]
        return self._context.exclude(
            case, lambda: call("nothing_between", name(a, INT), name(b, INT))
        )


def _whole_part(p: Polynomial, integers: dict[int, Term]) -> Term:
    """The monomials in integers alone, scaled to whole coefficients with no common factor."""
    part = {m: c for m, c in p.items() if m and all(x in integers for x in m)}
    numerators, denominators = (
        [c.numerator for c in part.values()],
        [c.denominator for c in part.values()],
    )
    unit = Fraction(gcd(*numerators), lcm(*denominators))
    terms = (reduce(mul, (integers[x] for x in m), as_term(c / unit)) for m, c in part.items())
    return sum(terms, as_term(0))
