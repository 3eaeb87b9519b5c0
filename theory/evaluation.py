"""The value of a term on one instance, in exact arithmetic."""

import operator
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache, partial
from math import floor, isfinite
from typing import Any

from theory import enclosure
from theory.enclosure import Enclosure, Real, enclose
from theory.kernel.terms import ORDER, Term
from theory.syntax import expose, spine

Values = Mapping[str, Any]
"""What the names stand for.

- A variable's name gives its value, or a Python function for a function.
- A definition's name gives a function to call in place of unfolding it.
- A sort's name (`Point`, `Outcome`, `Hypothesis`, `Int`) gives what ∀ and E range over, as a
  mapping from values to masses. For ∀ alone a list will do.
"""
_Compiled = Callable[[Values, tuple[Any, ...]], Any]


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
    if base < 0 or exponent < 0:
        raise ArithmeticError(f"{base} to the power {exponent}")
    if not base > 0:
        return int(_equal(exponent, 0))
    if isinstance(base, Enclosure) or isinstance(exponent, Enclosure) or exponent.denominator > 1:
        return enclosure.exp(exponent * enclosure.log(base))
    return Fraction(base) ** exponent.numerator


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
    "sum": lambda summand, n: sum(map(summand, range(n))),
}
SHORTCUTS: Values = {
    "π": enclosure.PI,
    "Every": lambda holds, n: all(map(holds, range(n))),
    "Some": lambda holds, n: any(map(holds, range(n))),
    "Ratio": _ratio,
    "Lg": _lg,
    "Root": enclosure.root,
    "Power": _power,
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
            return lambda values, stack: _exact(values[term.data[0]])
        case "bound":
            return lambda values, stack: stack[term.data[0]]
        case "lambda":
            return lambda values, stack: partial(_enter, parts[0], values, stack)
        case "defined":
            name = term.data.name
            return lambda values, stack: values[name] if name in values else parts[0](values, stack)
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
            return lambda values, stack: all(map(parts[0](values, stack), values[str(sort)]))
        case "expect":
            sort = term.args[0].sort[0]
            return lambda values, stack: _mean(parts[0](values, stack), values[str(sort)])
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


def _enter(body: _Compiled, values: Values, stack: tuple[Any, ...], first: Any, *rest: Any) -> Any:
    result = body(values, (first, *stack))
    return result(*rest) if rest else result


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
