"""The words that statements are written in. Each is an abbreviation, which the kernel unfolds.

Terms combine with + − * < <= > >=, and formulas with & | ~ and >> (implies). Python binds those
last four more tightly than comparisons, so write `(a < b) & (b < c)`.
"""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import cache, reduce
from operator import and_, or_
from typing import NamedTuple

from splitindex.theory.kernel.terms import (
    BOOL,
    INT,
    REAL,
    Operand,
    Sort,
    Term,
    as_term,
    bind,
    make,
    variable,
)


class Precedence(IntEnum):
    """How tightly a notation holds together, which decides where parentheses go."""

    QUANTIFIER, IMPLIES, OR, AND, RELATION, SUM, QUOTIENT, PRODUCT, POWER, ATOM = range(10)


class Notation(NamedTuple):
    """A name, and templates that print it as text and in LaTeX.

    `{0}` is the first argument, and `{0.atom}` the same in parentheses unless it is an atom.
    A function has `{0.variable}` and `{0.body}`. With no template, it prints as a call.
    If it `is_set`, its last argument is typeset as a member of the call on the others.
    """

    name: str
    text: str = ""
    latex: str = ""
    precedence: Precedence = Precedence.ATOM
    words: str = ""
    is_set: bool = False


def function(names: Sequence[Term], body: Operand) -> Term:
    """The function of these variables with this value."""
    return reduce(lambda inner, name: bind(name, inner), reversed(names), as_term(body))


def define(
    notation: str | Notation, parameters: Sequence[Term], body: Operand, words: str = ""
) -> Term:
    """Give a name to a function of the parameters. Call the result to use it.

    `words` says what the call means, for those who read a statement.

    >>> from splitindex.logic import define, h, mass
    >>> outside = define("Outside", [h], 1 - mass(h), "the chance that h says 0")
    >>> print(outside(h) > 0)
    Outside(h) > 0
    """
    named = Notation(notation) if isinstance(notation, str) else notation
    return make("defined", function(parameters, body), data=named._replace(words=words))


def forall(names: Term | Sequence[Term], formula: Term) -> Term:
    """The formula holds for every value of the variable, or of each one listed.

    >>> from splitindex.logic import *
    >>> forall([h, g], distance(h, g) <= 1)
    ∀h: ∀g: d(h, g) ≤ 1
    """
    bound = [names] if isinstance(names, Term) else names
    return reduce(lambda inner, name: make("forall", bind(name, inner)), reversed(bound), formula)


def exists(name: Term, formula: Term) -> Term:
    """The formula holds for some value of the variable `name`.

    >>> from splitindex.logic import *
    >>> exists(x, label(h, x))
    ∃x: label(h, x)
    """
    holds = variable("A", name.sort, BOOL)
    notation = Notation(
        "Exists",
        "∃{0.variable}: {0.body}",
        r"\exists {0.variable}:\; {0.body}",
        Precedence.QUANTIFIER,
    )
    return define(notation, [holds], ~forall(name, ~holds(name)))(bind(name, formula))


def equal(left: Operand, right: Operand) -> Term:
    """Equality of values, and equivalence of formulas.

    >>> from splitindex.logic import *
    >>> equal(mass(h), 0)
    Mass(h) = 0
    """
    return make("=", left, right)


TRUE = define(Notation("True", "true", r"\mathrm{{true}}"), [], equal(0, 0))
FALSE = define(Notation("False", "false", r"\mathrm{{false}}"), [], equal(0, 1))


def all_of(*formulas: Term) -> Term:
    return reduce(and_, formulas) if formulas else TRUE


def any_of(*formulas: Term) -> Term:
    return reduce(or_, formulas) if formulas else FALSE


def given(premises: Iterable[Term], conclusion: Term) -> Term:
    """If all the premises hold, so does the conclusion.

    >>> from splitindex.logic import *
    >>> given([epsilon > 0, epsilon < 1], epsilon / 2 < 1)
    ε > 0 ∧ ε < 1 ⇒ ε/2 < 1
    """
    return all_of(*premises) >> conclusion


def if_else(condition: Term, then: Operand, otherwise: Operand) -> Term:
    return make("ite", condition, then, otherwise)


def exp(power: Operand) -> Term:
    return make("exp", power)


def log(value: Operand) -> Term:
    """The natural logarithm. The axioms say nothing of its value at 0 and below.

    >>> from splitindex.logic import *
    >>> log(ratio(1, epsilon))
    ln(1/ε)
    """
    return make("log", value)


def floor(value: Operand) -> Term:
    return make("floor", value)


def total(index: Term, n: Operand, summand: Operand) -> Term:
    """The sum over index = 0, ..., n−1."""
    return make("sum", bind(index, summand), n)


def iterate(index: Term, state: Term, step: Operand, start: Operand, n: Operand) -> Term:
    """The state after n steps from `start`. Step `index` takes `state` to the value of `step`."""
    return make("iterate", function([index, state], step), start, n)


def expectation(sample: Term, value: Operand) -> Term:
    """The mean over a random point, or a random outcome, as the sort of `sample` says."""
    return make("expect", bind(sample, value))


_a, _b = variable("a", REAL), variable("b", REAL)
_i, _n = variable("i", INT), variable("n", INT)
_condition, _holds = variable("A", BOOL), variable("A", INT, BOOL)

indicator = define(
    Notation("Indicator", "1[{0}]", r"\mathbf{{1}}[{0}]"), [_condition], if_else(_condition, 1, 0)
)
ceiling = define(Notation("Ceiling", "⌈{0}⌉", r"\left\lceil {0} \right\rceil"), [_a], -floor(-_a))
least = define(
    Notation("Least", "min({0}, {1})", r"\min({0}, {1})"), [_a, _b], if_else(_a <= _b, _a, _b)
)
greatest = define(
    Notation("Greatest", "max({0}, {1})", r"\max({0}, {1})"), [_a, _b], if_else(_a <= _b, _b, _a)
)


def _partial(notation: Notation, parameters: Sequence[Term], domain: Term, value: Term) -> Term:
    """A function of which nothing follows outside its domain: there it is an unknown one."""
    sort = function(parameters, value).sort
    unknown = make("unspecified", data=(f"{notation.name}Elsewhere", sort))
    return define(notation, parameters, if_else(domain, value, unknown(*parameters)))


ratio = _partial(
    Notation("Ratio", "{0.product}/{1.atom}", r"\frac{{{0}}}{{{1}}}", Precedence.QUOTIENT),
    [_a, _b],
    domain=_b > 0,
    value=_a * exp(-log(_b)),
)
root = _partial(
    Notation("Root", "√{0.atom}", r"\sqrt{{{0}}}"), [_b], domain=_b > 0, value=exp(log(_b) / 2)
)
power = _partial(
    Notation("Power", "{0.atom}^{1.atom}", r"{{{0.atom}}}^{{{1}}}", Precedence.POWER),
    [_b, _a],
    domain=(_b > 0) | (equal(_b, 0) & (_a >= 0)),
    value=if_else(_b > 0, exp(_a * log(_b)), indicator(equal(_a, 0))),  # 0⁰ = 1
)
lg = define(Notation("Lg", "lg({0})", r"\lg({0})"), [_b], ratio(log(_b), log(2)))
PI = variable("π", REAL)  # the kernel knows nothing of it; evaluation gives it its value


def in_range(index: Operand, n: Operand) -> Term:
    return (as_term(index) >= 0) & (as_term(index) < n)


EVERY = define(
    Notation(
        "Every",
        "∀{0.variable}<{1.atom}: {0.body}",
        r"\forall {0.variable}<{1}:\; {0.body}",
        Precedence.QUANTIFIER,
    ),
    [_holds, _n],
    forall(_i, in_range(_i, _n) >> _holds(_i)),
)
SOME = define(
    Notation(
        "Some",
        "∃{0.variable}<{1.atom}: {0.body}",
        r"\exists {0.variable}<{1}:\; {0.body}",
        Precedence.QUANTIFIER,
    ),
    [_holds, _n],
    exists(_i, in_range(_i, _n) & _holds(_i)),
)
_COUNT = define(
    Notation(
        "Count", "#{{{0.variable}<{1.atom}: {0.body}}}", r"\#\{{{0.variable}<{1} : {0.body}\}}"
    ),
    [_holds, _n],
    total(_i, _n, indicator(_holds(_i))),
)


def every(index: Term, n: Operand, formula: Term) -> Term:
    """The formula holds for each of index = 0, ..., n−1.

    >>> from splitindex.logic import *
    >>> every(i, n, S(u(i)))
    ∀i<n: S(u(i))
    """
    return EVERY(bind(index, formula), n)


def some(index: Term, n: Operand, formula: Term) -> Term:
    """The formula holds for one of index = 0, ..., n−1.

    >>> from splitindex.logic import *
    >>> some(i, n, S(u(i)))
    ∃i<n: S(u(i))
    """
    return SOME(bind(index, formula), n)


def count(index: Term, n: Operand, formula: Term) -> Term:
    """For how many of index = 0, ..., n−1 the formula holds.

    >>> from splitindex.logic import *
    >>> count(i, n, S(u(i)))
    #{i<n: S(u(i))}
    """
    return _COUNT(bind(index, formula), n)


@cache
def probability_over(sort: Sort) -> Term:
    """The probability of a set of points, or of outcomes."""
    holds, sample = variable("A", sort, BOOL), variable("t", sort)
    notation = Notation(
        "Probability", "P{{{0.variable}: {0.body}}}", r"P\{{{0.variable} : {0.body}\}}"
    )
    return define(notation, [holds], expectation(sample, indicator(holds(sample))))


def probability(sample: Term, event: Term) -> Term:
    """The chance of the event, when the variable `sample` is drawn from P.

    >>> from splitindex.logic import *
    >>> probability(x, ~label(h, x))
    P{x: ¬label(h, x)}
    """
    return probability_over(sample.sort)(bind(sample, event))
