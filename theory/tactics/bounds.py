"""Showing that a function is bounded, which the axioms of expectation ask."""

from functools import cache
from typing import NamedTuple

from splitindex.theory.kernel.rules import (
    Theorem,
    assume,
    bounded,
    discharge,
    empty_sum,
    generalise,
    successor_sum,
)
from splitindex.theory.kernel.terms import (
    BOOL,
    INT,
    REAL,
    Operand,
    Sort,
    Term,
    bind,
    normal,
    variable,
)
from splitindex.theory.language.logic import forall, given, if_else, total
from splitindex.theory.tactics.arithmetic import algebra
from splitindex.theory.tactics.lemma import Lemma, lemma
from splitindex.theory.tactics.steps import by, by_induction, fresh_names, use


class _Closure(NamedTuple):
    """Bounded functions include the constants, and are closed under these operations."""

    constant: Lemma
    arithmetic: dict[str, Lemma]
    choice: Lemma
    sum: Lemma


@cache
def _closure(sort: Sort) -> _Closure:
    z, c, i, n = variable("z", sort), variable("c", REAL), variable("i", INT), variable("n", INT)
    f, g, event = variable("f", sort, REAL), variable("g", sort, REAL), variable("A", sort, BOOL)
    a, b, family = variable("a", REAL), variable("b", REAL), variable("f", INT, sort, REAL)

    def within(value: Term, most: Term) -> Term:
        return (-most <= value) & (value <= most)

    def combined(parameters: list[Term], value: Term, most: Term) -> Lemma:
        """If f is within a and g within b, the value is within `most`."""

        @lemma(*parameters, states=given([bounded(z, f(z)), bounded(z, g(z))], bounded(z, value)))
        def _bounded_combination(statement: Term) -> Theorem:
            both = forall(z, within(f(z), a)), forall(z, within(g(z), b))
            at_z = algebra(given([within(f(z), a), within(g(z), b)], within(value, most)))
            everywhere = by(given(both, forall(z, within(value, most))), generalise(z, at_z), at=[])
            found = use(generalise(c, _has_bound(z, value, c)), most)
            known = generalise(
                a, generalise(b, by(given(both, bounded(z, value)), everywhere, found))
            )
            return by(statement, known, at=[])

        return _bounded_combination

    @lemma(c, states=bounded(z, c))
    def _bounded_constant(statement: Term) -> Theorem:
        most = if_else(c >= 0, c, -c)
        return by(statement, _has_bound(z, c, most), generalise(z, by(within(c, most))))

    arithmetic = {
        "+": combined([f, g], f(z) + g(z), a + b),
        "-": combined([f, g], f(z) - g(z), a + b),
        "*": combined([f, g], f(z) * g(z), a * b),
    }
    each = forall(i, bounded(z, family(i, z)))

    @lemma(family, n, states=each >> bounded(z, total(i, n, family(i, z))))
    def _bounded_sum(statement: Term) -> Theorem:
        summand, k = bind(i, family(i, z)), variable("k", INT)

        def so_far(size: Operand) -> Term:
            return total(i, size, family(i, z))

        one_more = arithmetic["+"](bind(z, so_far(k)), bind(z, family(k, z)))
        facts = [
            _same_bound(z, so_far(k + 1), so_far(k) + family(k, z), successor_sum(summand, k)),
            *(_same_bound(z, so_far(size), 0 * c, empty_sum(summand, size)) for size in (0, n)),
            _bounded_constant(0 * c),
        ]
        last = by(each >> each.args[0](k), at=[k])
        always = by_induction(k, each >> bounded(z, so_far(k)), one_more, last, *facts)
        return by(statement, use(always, n), *facts)

    choice = combined([event, f, g], if_else(event(z), f(z), g(z)), a + b)
    return _Closure(_bounded_constant, arithmetic, choice, _bounded_sum)


def _has_bound(z: Term, value: Operand, most: Term) -> Theorem:
    """If the value is always within `most`, it is bounded."""
    never = bounded(z, value).args[0]
    tried = discharge(never, use(assume(never), most))
    return by(tried.conclusion.args[1].args[0] >> bounded(z, value), tried)


def _same_bound(z: Term, value: Term, other: Term, equation: Theorem) -> Theorem:
    """Under the premise of the equation, the value is bounded if the other is."""
    premises = [equation.conclusion.args[0], bounded(z, other)]
    return by(given(premises, bounded(z, value)), generalise(z, equation), at=[], rounds=2)


@cache
def boundedness(sample: Term, value: Term) -> list[Theorem]:
    """Facts from which it follows that the value is bounded, if its form shows that it is."""
    closure, value = _closure(sample.sort), normal(value)
    if sample not in value.free:
        return [closure.constant(value)]
    if value.op in (*closure.arithmetic, "ite"):
        rule = closure.choice if value.op == "ite" else closure.arithmetic[value.op]
        parts = [fact for arg in value.args[-2:] for fact in boundedness(sample, arg)]
        return [rule(*(bind(sample, arg) for arg in value.args)), *parts]
    if value.op == "sum" and sample not in value.args[1].free:
        index = variable(next(fresh_names(value, sample)), INT)
        summand = value.args[0](index)
        each = generalise(index, by(bounded(sample, summand), *boundedness(sample, summand)))
        return [each, closure.sum(bind(index, bind(sample, summand)), value.args[1])]
    return []
