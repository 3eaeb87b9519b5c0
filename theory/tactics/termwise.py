"""From a linear relation at each index or point to the same between sums or means."""

from collections.abc import Iterable
from functools import reduce
from operator import add

from splitindex.theory.kernel.rules import (
    Theorem,
    constant_expectation,
    empty_sum,
    generalise,
    linear_expectation,
    nonnegative_expectation,
    successor_sum,
)
from splitindex.theory.kernel.terms import INT, KernelError, Operand, Term, as_term, bind
from splitindex.theory.language.logic import expectation, in_range, indicator, total
from splitindex.theory.language.syntax import expose
from splitindex.theory.tactics.steps import by, by_induction, fresh, use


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
        *(empty_sum(summand, 0) for summand in summands),
        *(successor_sum(summand, upto) for summand in summands),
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
        steps += [constant_expectation(sample, as_term(c)) for c in (0, 1)]
        for factor, part in _linear(gap, sample):
            steps.append(linear_expectation(sample, factor, part, value))
            value = factor * part + value
        steps.append(generalise(sample, by(value >= 0, everywhere)))
        steps.append(nonnegative_expectation(sample, value))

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
