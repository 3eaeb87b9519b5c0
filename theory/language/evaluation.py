"""The value of a term on one instance, in exact arithmetic."""

import operator
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache, partial
from math import floor, isfinite
from typing import Any, NamedTuple

from splitindex.theory.kernel.terms import (
    BOOL,
    HYPOTHESIS,
    INT,
    ORDER,
    OUTCOME,
    POINT,
    REAL,
    Sort,
    Term,
)
from splitindex.theory.language import enclosure, logic
from splitindex.theory.language.enclosure import Enclosure, Real, enclose
from splitindex.theory.language.syntax import expose, spine

Values = dict[Any, Any]
"""What the words of a formula stand for. A key is the word itself, and never its printed name.

- A variable gives its value, or a Python function for a function.
- A definition gives a function to call in place of unfolding it.
- A sort gives what ∀ and E range over, as a mapping from values to masses. For ∀ a list will do.
"""
_Compiled = Callable[[Values, tuple[Any, ...]], Any]


class Unbound(Exception):
    """The values say nothing of a variable, or of the range of a quantifier."""


class Closure(NamedTuple):
    """The value of a lambda: the `term`, with the values of the variables bound around it."""

    term: Term
    body: _Compiled
    values: Values
    stack: tuple[Any, ...]

    def __call__(self, first: Any, *rest: Any) -> Any:
        result = self.body(self.values, (first, *self.stack))
        return result(*rest) if rest else result


def check_keys(values: Values) -> None:
    """Any other key would be ignored, and the code that it stands for would go untested."""
    for key in values:
        if isinstance(key, Term):
            is_word = key.op in ("variable", "defined")
        else:
            is_word = isinstance(key, tuple) or key in (BOOL, INT, REAL, POINT, HYPOTHESIS, OUTCOME)
        if not is_word:
            raise TypeError(f"the key {key!r} is no variable, definition or sort")


def _equal(left: Any, right: Any) -> bool:
    if isinstance(left, Enclosure) or isinstance(right, Enclosure):
        return bool(left <= right and left >= right)
    return bool(left == right)


def _ratio(above: Real, below: Real) -> Real:
    if below <= 0:
        raise ArithmeticError(f"a ratio's divisor must be positive, not {below}")
    return above / below if isinstance(below, Enclosure) else above * Fraction(1, below)


def _lg(value: Real) -> Real:
    """Exact at powers of two, where a ceiling could not be read off an enclosure."""
    if not isinstance(value, Enclosure):
        exponent = value.numerator.bit_length() - value.denominator.bit_length()
        if value == Fraction(2) ** exponent:
            return exponent
    return enclosure.log(value) / enclosure.log(2)


def _power(base: Real, exponent: Real) -> Real:
    if not base > 0:
        if base < 0 or exponent < 0:
            raise ArithmeticError(f"{base} to the power {exponent}")
        return int(_equal(exponent, 0))
    if not (isinstance(base, Enclosure) or isinstance(exponent, Enclosure)):
        bits = abs(exponent.numerator) * (max(base.numerator, base.denominator).bit_length() - 1)
        if exponent.denominator == 1 and bits <= enclosure.MOST_BITS:
            return Fraction(base) ** exponent.numerator
    return enclosure.exp(exponent * enclosure.log(base))


def _iterate(step: Callable[..., Any], state: Any, n: int) -> Any:
    for index in range(n):
        state = step(index, state)
    return state


_OPERATIONS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": _equal,
    "not": operator.not_,
    "exp": enclosure.exp,
    "log": enclosure.log,
    "floor": floor,
    "iterate": _iterate,
    "sum": lambda summand, n: sum(map(summand, range(n))),
}
SHORTCUTS: Values = {
    logic.PI: enclosure.PI,
    logic.EVERY: lambda holds, n: all(map(holds, range(n))),
    logic.SOME: lambda holds, n: any(map(holds, range(n))),
    logic.ratio: _ratio,
    logic.lg: _lg,
    logic.root: enclosure.root,
    logic.power: _power,
}


def evaluate(term: Term, values: Values) -> Any:
    """A bool, a rational or an `Enclosure`. Raises `Undecided` if enclosures are too wide."""
    return _compile(term)({**SHORTCUTS, **values}, ())


@cache
def _compile(term: Term) -> _Compiled:
    if term.op == "apply":
        return _compile_call(term)
    parts = [_compile(arg) for arg in term.args]
    match term.op:
        case "number":
            number = int(term.data) if term.data.denominator == 1 else term.data
            return lambda values, stack: number
        case "variable":
            return lambda values, stack: _exact(_value(values, term))
        case "bound":
            return lambda values, stack: stack[term.data[0]]
        case "lambda":
            return lambda values, stack: Closure(term, parts[0], values, stack)
        case "defined":
            return lambda values, stack: values[term] if term in values else parts[0](values, stack)
        case "and":
            return lambda *scope: parts[0](*scope) and parts[1](*scope)
        case "or":
            return lambda *scope: parts[0](*scope) or parts[1](*scope)
        case "=>":
            return lambda *scope: not parts[0](*scope) or parts[1](*scope)
        case "ite":
            return lambda *scope: parts[1 if parts[0](*scope) else 2](*scope)
        case "forall":
            sort = term.args[0].sort[0]
            return lambda values, stack: all(map(parts[0](values, stack), _value(values, sort)))
        case "expect":
            sort = term.args[0].sort[0]
            return lambda values, stack: _mean(parts[0](values, stack), _value(values, sort))
        case "unspecified":
            return _undefined
    operation = _OPERATIONS[term.op]
    return lambda *scope: operation(*[part(*scope) for part in parts])


def _compile_call(term: Term) -> _Compiled:
    head, args = spine(term)
    function, parts = _compile(head), [_compile(arg) for arg in args]
    if isinstance(term.sort, tuple):
        return lambda *scope: partial(function(*scope), *[part(*scope) for part in parts])
    return lambda *scope: _exact(function(*scope)(*[part(*scope) for part in parts]))


def _value(values: Values, key: "Term | Sort") -> Any:
    try:
        return values[key]
    except KeyError:
        raise Unbound(f"nothing says what {key} stands for") from None


def _undefined(*_scope: object) -> Any:
    raise ArithmeticError("a function is used outside its domain")


def _exact(value: Any) -> Any:
    """Floats would round in silence, so each is taken for the rational that it is."""
    return Fraction(value) if isinstance(value, float) and isfinite(value) else value


def _mean(function: Callable[[Any], Any], masses: Mapping[Any, Fraction]) -> Any:
    return sum(mass * function(value) for value, mass in masses.items() if mass)


def slack(formula: Term, values: Values) -> Fraction | None:
    """By what share of its larger side an inequality holds (or, if negative, fails).

    A conjunction has the least slack of its parts. Other formulas have none.
    """
    if formula.op == "and":
        slacks = [part for arg in formula.args if (part := slack(arg, values)) is not None]
        return min(slacks, default=None)
    if formula.op not in ORDER:
        exposed = expose(formula, {**SHORTCUTS, **values})
        return None if exposed is formula else slack(exposed, values)
    sides = [enclose(evaluate(side, values)) for side in formula.args]
    small, large = sides if formula.op in ("<", "<=") else sides[::-1]
    return (large.low - small.high) / (max(abs(large.low), abs(small.high)) or 1)
