"""Lemmas on finite families: counts, greatest values and bounded quantifiers."""

from functools import cache

from splitindex.theory.definitions import *
from splitindex.theory.tactics import *

holds = variable("A", INT, BOOL)


def argmax(index: Term, size: Operand, chosen: Term, value: Term, *facts: Theorem) -> Theorem:
    """Some chosen index below `size` has the greatest value of them, if the facts show that any is.

    For an argmin, negate the value.
    """
    lemma = use(_argmax(), bind(index, chosen), bind(index, value), size)
    return by(lemma.conclusion.args[1].args[1], lemma, *facts)


@cache
def _argmax() -> Theorem:
    chosen, value = variable("A", INT, BOOL), variable("f", INT, REAL)
    best = some(j, k, chosen(j) & every(i, k, chosen(i) >> (value(i) <= value(j))))
    return for_all(
        [chosen, value], by_induction(k, some(i, k, chosen(i)) >> best, at=[k], rounds=2)
    )


def _counting() -> tuple[Theorem, Theorem]:
    counted = bind(i, indicator(holds(i)))
    return empty_sum(counted, 0), successor_sum(counted, k)


def counted_exists(index: Term, size: Operand, formula: Term) -> Theorem:
    """size ≥ 0 ⇒ (#{index: formula} > 0 ⇒ some index satisfies it)."""
    return use(_counted_exists(), bind(index, formula), size)


@cache
def _counted_exists() -> Theorem:
    found = (count(i, k, holds(i)) > 0) >> some(i, k, holds(i))
    return generalise(holds, by_induction(k, found, *_counting(), at=[k]))


def at_most_one(index: Term, size: Operand, formula: Term) -> Theorem:
    """size ≥ 0 ⇒ (#{index: formula} ≤ 1, or two different indices satisfy it)."""
    return use(_at_most_one(), bind(index, formula), size)


@cache
def _at_most_one() -> Theorem:
    two = (count(i, k, holds(i)) <= 1) | some(i, k, some(j, i, holds(i) & holds(j)))
    return generalise(
        holds, by_induction(k, two, *_counting(), counted_exists(i, k, holds(i)), at=[k])
    )


def count_sees(index: Term, size: Operand, formula: Term, place: Operand) -> Theorem:
    """size ≥ 0 ⇒ the count is ≥ 0, and ≥ 1 if the formula holds at this place below size."""
    return use(_count_sees(), bind(index, formula), place, size)


@cache
def _count_sees() -> Theorem:
    holds = variable("A", INT, BOOL)
    counted = bind(i, indicator(holds(i)))
    sums = empty_sum(counted, 0), successor_sum(counted, k)
    seen = count(i, k, holds(i)) >= indicator(in_range(j, k) & holds(j))
    return for_all([holds, j], by_induction(k, seen, *sums))


def one_more(formula: Term, size: Term) -> Theorem:
    """∀s<0 is true, and ∀s<size+1 is ∀s<size and the case s = size. The formula is about s."""
    return use(_one_more(), bind(s, formula), size)


@cache
def _one_more() -> Theorem:
    holds = variable("A", INT, BOOL)
    unrolled = equal(every(s, t + 1, holds(s)), every(s, t, holds(s)) & holds(t))
    return for_all([holds, t], by(every(s, 0, holds(s)) & ((t >= 0) >> unrolled), at=[t]))
