"""Lemmas on probabilities and means."""

from functools import cache

from splitindex.theory.definitions import *
from splitindex.theory.tactics import *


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
    return for_all([event, chance], by_induction(k, bound, *steps, at=[k]))


def probability_bounds(sample: Term, event: Term) -> Theorem:
    """0 ≤ P(event) ≤ 1."""
    bounds = averaged(sample, indicator(event) >= 0), averaged(sample, indicator(event) <= 1)
    return by(all_of(*(bound.conclusion for bound in bounds)), *bounds)


def expected_count(sample: Term, index: Term, size: Operand, event: Term) -> Theorem:
    """Swapping a sum with a mean: size ≥ 0 ⇒ E #{index: event} = Σ P(event)."""
    return use(_expected_count(sample), bind(index, bind(sample, event)), size)


@cache
def _expected_count(sample: Term) -> Theorem:
    event = variable("A", INT, sample.sort, BOOL)
    counted = bind(i, indicator(event(i, sample)))
    chances = bind(i, probability(sample, event(i, sample)))

    def happened(size: Operand) -> Term:
        return count(i, size, event(i, sample))

    one_more = equal(happened(k + 1), happened(k) + indicator(event(k, sample)))
    step = averaged(sample, one_more, successor_sum(counted, k), assume(k >= 0))
    swap = by_induction(
        k,
        equal(expectation(sample, happened(k)), total(i, k, chances(i))),
        averaged(sample, equal(happened(0), 0), empty_sum(counted, 0)),
        discharge(k >= 0, step),
        empty_sum(chances, 0),
        successor_sum(chances, k),
    )
    return generalise(event, swap)


def reverse_markov(
    sample: Term,
    value: Term,
    level: Operand,
    cap: Operand,
    good: Term,
    region: Term,
    *facts: Theorem,
) -> Theorem:
    """E[value] ≤ cap·P(good) + level·P(region and not good).

    The facts must show that the value is at most `cap`, at most `level` where `good` fails, and
    at most 0 outside the region.
    """
    bound = cap * indicator(good) + level * indicator(region & ~good)
    return averaged(sample, value <= bound, *facts)
