"""Facts about finite families: the union bound, and that a count sees each index."""

from functools import cache

from theory.definitions import i, j, k
from theory.facts import omega
from theory.kernel import rules
from theory.kernel.rules import Theorem, generalise
from theory.kernel.terms import BOOL, INT, OUTCOME, REAL, Operand, Term, bind, variable
from theory.lemmas import averaged
from theory.linear import linear_induction
from theory.logic import count, equal, every, in_range, indicator, probability, some
from theory.tactics import by, by_induction, for_all, use


def union_bound(index: Term, size: Operand, event: Term, chance: Operand) -> Theorem:
    """size ≥ 0 ⇒ (each event has probability ≤ chance ⇒ P(some event) ≤ size·chance)."""
    return use(_union_bound(), bind(index, bind(omega, event)), chance, size)


@cache
def _union_bound() -> Theorem:
    event, chance = variable("A", INT, OUTCOME, BOOL), variable("p", REAL)

    def by_then(upto: Operand) -> Term:
        return some(i, upto, event(i, omega))

    one_more = indicator(by_then(k + 1)) <= indicator(by_then(k)) + indicator(event(k, omega))
    bound = every(i, k, probability(omega, event(i, omega)) <= chance) >> (
        probability(omega, by_then(k)) <= k * chance
    )
    cases = (in_range(j, k + 1) & event(j, omega)) >> (by_then(k) | event(k, omega))
    each = generalise(j, by(cases, at=[j]))
    last_or_earlier = by(by_then(k + 1) >> (by_then(k) | event(k, omega)), each, at=[])
    none = averaged(omega, indicator(by_then(0)) <= 0, at=[])
    steps = (
        none,
        averaged(omega, one_more, last_or_earlier),
        by(equal((k + 1) * chance, k * chance + chance)),
    )
    return for_all([event, chance], linear_induction(k, bound, *steps, at=[k]))


def count_sees(index: Term, size: Operand, formula: Term, place: Operand) -> Theorem:
    """size ≥ 0 ⇒ the count is ≥ 0, and ≥ 1 if the formula holds at this place below size."""
    return use(_count_sees(), bind(index, formula), place, size)


@cache
def _count_sees() -> Theorem:
    holds = variable("A", INT, BOOL)
    counted = bind(i, indicator(holds(i)))
    sums = rules.empty_sum(counted, 0), rules.successor_sum(counted, k)
    seen = count(i, k, holds(i)) >= indicator(in_range(j, k) & holds(j))
    return for_all([holds, j], by_induction(k, seen, *sums))
