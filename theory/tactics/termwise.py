"""From a linear relation at each index or point to the same between sums or means."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import add
from typing import Protocol

from splitindex.theory.kernel.rules import (
    Theorem,
    constant_expectation,
    empty_sum,
    generalise,
    linear_expectation,
    nonnegative_expectation,
    successor_sum,
)
from splitindex.theory.kernel.terms import (
    INT,
    REAL,
    KernelError,
    Operand,
    Term,
    as_term,
    bind,
    make,
    normal,
    variable,
)
from splitindex.theory.language.logic import (
    TRUE,
    equal,
    every,
    expectation,
    in_range,
    indicator,
    total,
)
from splitindex.theory.language.syntax import expose
from splitindex.theory.tactics.bounds import boundedness
from splitindex.theory.tactics.lemma import lemma
from splitindex.theory.tactics.steps import by, by_induction

Combination = list[tuple[Term, Term]]
"""A sum of products factor·part, in which no factor mentions the variable."""

_ONE = as_term(1)
_i, _n, _c = variable("i", INT), variable("n", INT), variable("c", REAL)
_f, _g = variable("f", INT, REAL), variable("g", INT, REAL)


def sum_rules(index: Term, n: Operand, *summands: Operand) -> list[Theorem]:
    """For each summand: its empty sum, and its sum with term n added."""
    functions = [bind(index, summand) for summand in summands]
    return [rule for f in functions for rule in (empty_sum(f, 0), successor_sum(f, n))]


@lemma(_c, _n, states=(_n >= 0) >> equal(total(_i, _n, _c), _c * _n))
def _sum_of_constant(statement: Term) -> Theorem:
    return by_induction(_n, statement.args[1], *sum_rules(_i, _n, _c))


_MIXED = _c * _f(_i) + _g(_i)
_ADDS_UP = equal(total(_i, _n, _MIXED), _c * total(_i, _n, _f(_i)) + total(_i, _n, _g(_i)))


@lemma(_c, _f, _g, _n, states=(_n >= 0) >> _ADDS_UP)
def _sum_is_linear(statement: Term) -> Theorem:
    return by_induction(_n, _ADDS_UP, *sum_rules(_i, _n, _MIXED, _f(_i), _g(_i)))


_ALL_POSITIVE = every(_i, _n, _f(_i) >= 0)


@lemma(_f, _n, states=(_n >= 0) >> (_ALL_POSITIVE >> (total(_i, _n, _f(_i)) >= 0)))
def _sum_is_nonnegative(statement: Term) -> Theorem:
    return by_induction(_n, statement.args[1], *sum_rules(_i, _n, _f(_i)), at=[_n])


class Functional(Protocol):
    """A sum or a mean over a variable. It is linear, and not negative on what is not negative."""

    @property
    def variable(self) -> Term: ...

    @property
    def domain(self) -> Term:
        """Where the variable ranges."""

    def of(self, value: Term) -> Term: ...

    def of_one(self) -> Term: ...

    def part_of(self, term: Term) -> Term | None:
        """The value whose sum or mean this normal term is, if it is one."""

    def constant(self, value: Term) -> list[Theorem]: ...

    def linear(self, factor: Term, first: Term, second: Term) -> list[Theorem]: ...

    def nonnegative(self, value: Term) -> list[Theorem]: ...


@dataclass(frozen=True)
class Sum:
    variable: Term
    size: Term

    @property
    def domain(self) -> Term:
        return in_range(self.variable, self.size)

    def of(self, value: Term) -> Term:
        return total(self.variable, self.size, value)

    def of_one(self) -> Term:
        return self.size

    def part_of(self, term: Term) -> Term | None:
        if term == normal(self.size):
            return _ONE
        is_ours = term.op == "sum" and term.args[1] == normal(self.size)
        return term.args[0](self.variable) if is_ours else None

    def constant(self, value: Term) -> list[Theorem]:
        return [_sum_of_constant(value, self.size)]

    def linear(self, factor: Term, first: Term, second: Term) -> list[Theorem]:
        functions = bind(self.variable, first), bind(self.variable, second)
        return [_sum_is_linear(factor, *functions, self.size)]

    def nonnegative(self, value: Term) -> list[Theorem]:
        return [_sum_is_nonnegative(bind(self.variable, value), self.size)]


@dataclass(frozen=True)
class Expectation:
    variable: Term
    domain: Term = TRUE

    def of(self, value: Term) -> Term:
        return expectation(self.variable, value)

    def of_one(self) -> Term:
        return _ONE

    def part_of(self, term: Term) -> Term | None:
        is_ours = term.op == "expect" and term.args[0].sort[0] == self.variable.sort
        return term.args[0](self.variable) if is_ours else None

    def constant(self, value: Term) -> list[Theorem]:
        return [constant_expectation(self.variable, value)]

    def linear(self, factor: Term, first: Term, second: Term) -> list[Theorem]:
        bounds = [*boundedness(self.variable, first), *boundedness(self.variable, second)]
        return [linear_expectation(self.variable, factor, first, second), *bounds]

    def nonnegative(self, value: Term) -> list[Theorem]:
        bound = boundedness(self.variable, value)
        return [nonnegative_expectation(self.variable, value), *bound]


def _combination(term: Term, name: Term) -> Combination:
    if name not in term.free:
        return [(term, _ONE)]
    exposed = expose(term)
    if exposed.op in ("+", "-"):
        left, right = (_combination(side, name) for side in exposed.args)
        return left + (_times(as_term(-1), right) if exposed.op == "-" else right)
    if exposed.op == "*":
        for constant, other in (exposed.args, exposed.args[::-1]):
            if name not in constant.free:
                return _times(constant, _combination(other, name))
    return [(_ONE, term)]


def _lowered(term: Term, over: Functional) -> Combination | None:
    """The combination whose sum or mean is this normal term. None if it holds neither."""
    if (part := over.part_of(term)) is not None:
        return [(_ONE, part)]
    if term.op not in ("+", "-", "*"):
        return None
    left, right = (_lowered(side, over) for side in term.args)
    if left is None and right is None:
        return None
    if term.op == "*":
        return _times(term.args[0], right) if right else _times(term.args[1], left or [])
    left, right = left or [(term.args[0], _ONE)], right or [(term.args[1], _ONE)]
    return left + (_times(as_term(-1), right) if term.op == "-" else right)


def _times(factor: Term, combination: Combination) -> Combination:
    return [(factor if c == _ONE else factor * c, part) for c, part in combination]


def _sides(relation: Term) -> Sequence[Term]:
    if relation.op not in ("<=", ">=", "="):
        raise KernelError("only ≤, ≥ and = can be summed or averaged")
    return relation.args


def _lift(
    over: Functional,
    op: str,
    sides: Sequence[Combination],
    facts: Sequence[Theorem],
    at: Iterable[Operand] | None,
    name: str = "",
) -> list[Theorem]:
    """Prove the relation term by term. The results give it between the sums or the means."""

    def added(combination: Combination) -> Term:
        return reduce(add, (part if c == _ONE else c * part for c, part in combination))

    relation = make(op, *map(added, sides))
    whole = relation if over.domain == TRUE else over.domain >> relation
    try:
        each = by(whole, *facts, at=at)
    except KernelError as error:
        raise type(error)(f"term by term in {name!r}, {error}" if name else str(error)) from None
    left, right = sides
    found = [*over.constant(as_term(0)), *over.constant(_ONE)]
    directions = {"<=": [(left, right)], ">=": [(right, left)], "=": [(left, right), (right, left)]}
    for small, large in directions[op]:
        gap = as_term(0)
        for factor, part in large + _times(as_term(-1), small):
            found += over.linear(factor, part, gap)
            gap = factor * part + gap
        positive = gap >= 0 if over.domain == TRUE else over.domain >> (gap >= 0)
        found += [generalise(over.variable, by(positive, each)), *over.nonnegative(gap)]
    return list({normal(fact.conclusion): fact for fact in found}.values())


def termwise(
    over: Functional, goal: Term, *facts: Theorem, at: Iterable[Operand] | None, name: str = ""
) -> list[Theorem]:
    """Facts that give a relation between sums or means, from the same between their terms."""
    sides = [_lowered(side, over) or [(side, _ONE)] for side in _sides(normal(goal))]
    return _lift(over, normal(goal).op, sides, facts, at, name)


def _lifted(
    over: Functional, relation: Term, facts: Sequence[Theorem], at: Iterable[Operand] | None
) -> tuple[Term, list[Theorem]]:
    sides = [_combination(side, over.variable) for side in _sides(relation)]

    def lifted(factor: Term, part: Term) -> Term:
        whole = over.of_one() if part == _ONE else over.of(part)
        return factor if whole == _ONE else whole if factor == _ONE else factor * whole

    goal = relation.func(*(reduce(add, (lifted(*term) for term in side)) for side in sides))
    return goal, _lift(over, relation.op, sides, facts, at)


def summed(
    index: Term, size: Operand, relation: Term, *facts: Theorem, at: Iterable[Operand] | None = None
) -> Theorem:
    """Prove a linear ≤, ≥ or = for each index below `size`, then add the cases up.

    The result reads `size ≥ 0 ⇒ ...`, with the sum taken term by term.

    >>> from splitindex.logic import *
    >>> summed(i, n, indicator(S(u(i))) <= 1)
    <Theorem ⊢ n ≥ 0 ⇒ Σ[i<n: 1[S(u(i))]] ≤ n>
    """
    goal, found = _lifted(Sum(index, as_term(size)), relation, facts, at)
    return by((as_term(size) >= 0) >> goal, *found)


def averaged(
    sample: Term, relation: Term, *facts: Theorem, at: Iterable[Operand] | None = None
) -> Theorem:
    """Prove a linear ≤, ≥ or = at every point (or outcome), then take its mean, term by term.

    >>> from splitindex.logic import *
    >>> averaged(x, indicator(label(h, x)) >= 0)
    <Theorem ⊢ E[x: 1[label(h, x)]] ≥ 0>
    """
    goal, found = _lifted(Expectation(sample), relation, facts, at)
    return by(goal, *found)


def monotone(
    sample: Term, event: Term, wider: Term, *facts: Theorem, at: Iterable[Operand] | None = None
) -> Theorem:
    """P(event) ≤ P(wider), if the facts show that the one implies the other.

    >>> from splitindex.logic import *
    >>> monotone(x, label(h, x) & label(g, x), label(h, x))
    <Theorem ⊢ E[x: 1[label(h, x) ∧ label(g, x)]] ≤ E[x: 1[label(h, x)]]>
    """
    return averaged(sample, indicator(event) <= indicator(wider), *facts, at=at)
