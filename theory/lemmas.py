"""Facts about sums, probabilities and finite families, derived from the axioms."""

from collections.abc import Iterable
from functools import cache, reduce
from operator import add

from theory.kernel import rules
from theory.kernel.rules import Theorem, generalise
from theory.kernel.terms import BOOL, INT, REAL, KernelError, Operand, Term, as_term, bind, variable
from theory.logic import (
    all_of,
    count,
    equal,
    every,
    expectation,
    in_range,
    indicator,
    probability,
    some,
    total,
)
from theory.syntax import expose
from theory.tactics import by, by_induction, for_all, fresh, use

i, j, k = (variable(name, INT) for name in "ijk")
holds = variable("A", INT, BOOL)


def _linear(term: Term, name: Term) -> list[tuple[Term, Term]]:
    """The term as a sum of products factor·part, where no factor mentions the variable."""
    one = as_term(1)
    if name not in term.free:
        return [(term, one)]
    exposed = expose(term)
    if exposed.op in ("+", "-"):
        left, right = (_linear(side, name) for side in exposed.args)
        return left + [(-factor if exposed.op == "-" else factor, part) for factor, part in right]
    if exposed.op == "*":
        for constant, other in (exposed.args, exposed.args[::-1]):
            if name not in constant.free:
                return [(constant * factor, part) for factor, part in _linear(other, name)]
    return [(one, term)]


def _gaps(relation: Term) -> list[Term]:
    """The differences that the relation says are not negative."""
    if relation.op not in ("<=", ">=", "="):
        raise KernelError("only ≤, ≥ and = can be summed or averaged")
    left, right = relation.args
    return {"<=": [right - left], ">=": [left - right], "=": [right - left, left - right]}[
        relation.op
    ]


def summed(
    index: Term, size: Operand, relation: Term, *facts: Theorem, at: Iterable[Operand] | None = None
) -> Theorem:
    """Prove a linear ≤, ≥ or = for each index below `size`, then add the cases up.

    The result reads `size ≥ 0 ⇒ ...`, with the sum taken term by term.
    """
    each = by(in_range(index, size) >> relation, *facts, at=at)
    upto = fresh(INT)
    sides = [_linear(side, index) for side in relation.args]
    summands = [bind(index, part) for side in sides for _, part in side if index in part.free]

    def sum_of(side: list[tuple[Term, Term]]) -> Term:
        return reduce(
            add, (c * (total(index, upto, f) if index in f.free else upto) for c, f in side)
        )

    partial_sums = by_induction(
        upto,
        (upto <= size) >> relation.func(*map(sum_of, sides)),
        use(generalise(index, each), upto),
        *(rules.empty_sum(summand, 0) for summand in summands),
        *(rules.successor_sum(summand, upto) for summand in summands),
    )
    return use(partial_sums, size)


def averaged(
    sample: Term, relation: Term, *facts: Theorem, at: Iterable[Operand] | None = None
) -> Theorem:
    """Prove a linear ≤, ≥ or = at every point (or outcome), then take its mean, term by term."""
    everywhere = by(relation, *facts, at=at)
    steps = []
    for gap in _gaps(relation):
        value = as_term(0)
        steps += [rules.constant_expectation(sample, as_term(c)) for c in (0, 1)]
        for factor, part in _linear(gap, sample):
            steps.append(rules.linear_expectation(sample, factor, part, value))
            value = factor * part + value
        steps.append(generalise(sample, by(value >= 0, everywhere)))
        steps.append(rules.nonnegative_expectation(sample, value))

    def mean_of(side: Term) -> Term:
        parts = _linear(side, sample)
        return reduce(
            add, (c * expectation(sample, f) if sample in f.free else c for c, f in parts)
        )

    return by(relation.func(*map(mean_of, relation.args)), *steps)


def monotone(
    sample: Term, event: Term, wider: Term, *facts: Theorem, at: Iterable[Operand] | None = None
) -> Theorem:
    """P(event) ≤ P(wider), if the facts show that the one implies the other."""
    return averaged(sample, indicator(event) <= indicator(wider), *facts, at=at)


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
    step = averaged(sample, one_more, rules.successor_sum(counted, k), rules.assume(k >= 0))
    swap = by_induction(
        k,
        equal(expectation(sample, happened(k)), total(i, k, chances(i))),
        averaged(sample, equal(happened(0), 0), rules.empty_sum(counted, 0)),
        rules.discharge(k >= 0, step),
        rules.empty_sum(chances, 0),
        rules.successor_sum(chances, k),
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
    return rules.empty_sum(counted, 0), rules.successor_sum(counted, k)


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
