"""Typed terms, as SymPy trees that never simplify: x·0 stays x·0, and no symbol has assumptions.

Bound variables are de Bruijn indices, so substitution cannot capture. A `defined` node is only a
name over its body, so the only recursion is that of `sum` and `iterate`.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import cache, reduce
from typing import TYPE_CHECKING, Any, TypeAlias

import sympy

if TYPE_CHECKING:  # SymPy has no types, and a term of unknown base would pass for anything
    Basic = object
else:
    Basic = sympy.Basic

Sort: TypeAlias = "str | tuple[Sort, Sort]"  # a pair is the sort of functions from one to the other
Operand: TypeAlias = "Term | int | Fraction"

BOOL, INT, REAL, POINT, HYPOTHESIS, OUTCOME = "Bool Int Real Point Hypothesis Outcome".split()  # noqa: SIM905
ARITHMETIC, ORDER = ("+", "-", "*"), ("<", "<=", ">", ">=")
MOST_NODES = 10**6  # a term that shares its parts is small to build, but not to write out


class KernelError(Exception):
    """A term is ill-formed, or a rule does not apply.

    >>> from splitindex.logic import *
    >>> mass(h) + 0.5
    Traceback (most recent call last):
    splitindex.theory.kernel.terms.KernelError: 0.5 is neither a term nor an exact number
    """


def _operator(op: str, *, reflected: bool = False) -> Callable[["Term", Operand], "Term"]:
    return lambda self, other: make(op, other, self) if reflected else make(op, self, other)


class Term(Basic):
    """A node: an operator, its `args`, and for leaves and binders some `data`. Built by `make`.

    >>> from splitindex.logic import *
    >>> (mass(h) > 4 * epsilon) & ~label(h, x)
    Mass(h) > 4·ε ∧ ¬label(h, x)
    """

    __slots__ = ("data", "free", "loose", "nodes", "op", "sort")
    args: tuple["Term", ...]
    op: str
    data: Any
    sort: Sort
    free: frozenset["Term"]
    loose: frozenset[tuple[int, Sort]]  # the bound variables whose binders lie outside
    nodes: int

    def __setattr__(self, name: str, value: object) -> None:
        if name in Term.__slots__ and hasattr(self, name):
            raise KernelError("a term cannot be changed")
        object.__setattr__(self, name, value)

    def __reduce__(self) -> tuple[object, ...]:
        return _node, (self.op, self.args, self.data)

    __eq__, __hash__ = object.__eq__, object.__hash__  # `_node` makes each term once

    def _hashable_content(self) -> tuple[object, ...]:
        return self.op, self.data, self.args

    @property
    def func(self) -> Callable[..., "Term"]:
        return lambda *args: make(self.op, *args, data=self.data)

    def __call__(self, *args: Operand) -> "Term":
        return reduce(lambda function, arg: make("apply", function, arg), args, self)

    def __bool__(self) -> bool:
        raise KernelError("a term has no truth value: write (0 < a) & (a < 1), not 0 < a < 1")

    def __truediv__(self, other: Operand) -> "Term":
        divisor = as_term(other)
        if divisor.op != "number" or not divisor.data:
            raise KernelError("only a nonzero number can divide; for variables there is `ratio`")
        return make("*", 1 / divisor.data, self)

    def __neg__(self) -> "Term":
        return make("*", -1, self)

    def __invert__(self) -> "Term":
        return make("not", self)

    __add__, __radd__ = _operator("+"), _operator("+", reflected=True)
    __sub__, __rsub__ = _operator("-"), _operator("-", reflected=True)
    __mul__, __rmul__ = _operator("*"), _operator("*", reflected=True)
    __lt__, __le__, __gt__, __ge__ = map(_operator, ORDER)
    __and__, __or__, __rshift__ = map(_operator, ("and", "or", "=>"))


def as_term(value: Operand) -> Term:
    if isinstance(value, Term):
        return value
    # A bool is refused since `a == b` compares syntax, and would slip in as False.
    if isinstance(value, bool) or not isinstance(value, int | Fraction | sympy.Rational):
        raise KernelError(f"{value!r} is neither a term nor an exact number")
    return make("number", data=Fraction(value.numerator, value.denominator))


def make(op: str, *operands: Operand, data: Any = None) -> Term:
    """Build a well-sorted term. Applying a lambda substitutes at once."""
    args = tuple(map(as_term, operands))
    term = _node(op, args, data)
    return _open(args[0].args[0], args[1], 0) if op == "apply" and args[0].op == "lambda" else term


_TERMS: dict[tuple[object, ...], Term] = {}
_SETS: dict[frozenset[Any], frozenset[Any]] = {}  # a million terms share a few thousand


def _node(op: str, args: tuple[Term, ...], data: Any) -> Term:
    if (known := _TERMS.get((op, args, data))) is not None:
        return known
    term: Term = sympy.Basic.__new__(Term, *args)
    term.op, term.data, term.sort = op, data, _sort_of(op, args, data)
    free = frozenset([term] if op == "variable" else []).union(*(a.free for a in args))
    loose = frozenset([data] if op == "bound" else []).union(*(a.loose for a in args))
    loose = frozenset((i - 1, sort) for i, sort in loose if i) if op == "lambda" else loose
    term.free, term.loose = _SETS.setdefault(free, free), _SETS.setdefault(loose, loose)
    term.nodes = 1 + sum(arg.nodes for arg in args)
    if term.nodes > MOST_NODES:
        raise KernelError(f"a term may have at most {MOST_NODES:,} parts")
    return _TERMS.setdefault((op, args, data), term)  # once, even if threads race


def fits(given: Sort, wanted: Sort) -> bool:
    """Whether a term of one sort may stand where the other is wanted. Integers are reals."""
    if isinstance(given, tuple) and isinstance(wanted, tuple):
        return given[0] == wanted[0] and fits(given[1], wanted[1])
    return given == wanted or (given, wanted) == (INT, REAL)


def _sort_of(op: str, args: tuple[Term, ...], data: Any) -> Sort:
    sorts = [arg.sort for arg in args]
    numeric = all(sort in (INT, REAL) for sort in sorts)
    result: Sort
    match op, *sorts:
        case ("variable",) | ("bound",) | ("unspecified",):  # the last is a constant with no axiom
            result = data[1]
        case ("number",) if isinstance(data, Fraction):
            result = INT if data.denominator == 1 else REAL
        case "lambda", body if all(i or sort == data[1] for i, sort in args[0].loose):
            result = data[1], body
        case "defined", body:
            result = body
        case "apply", (wanted, value), given if fits(given, wanted):
            result = value
        case _, left, right if op in ARITHMETIC and numeric:
            result = INT if left == right == INT else REAL
        case _, _, _ if op in (*ORDER, "=") and numeric:
            result = BOOL
        case "=", str(left), right if left == right:
            result = BOOL
        case ("not", "Bool") | ("and" | "or" | "=>", "Bool", "Bool") | ("forall", (_, "Bool")):
            result = BOOL
        case "ite", "Bool", str(left), right if fits(left, right) or fits(right, left):
            result = right if fits(left, right) else left
        case "exp" | "log" | "floor", "Int" | "Real":
            result = INT if op == "floor" else REAL
        case "sum", ("Int", "Int" | "Real" as value), "Int":
            result = value
        case "expect", ("Point" | "Outcome", "Int" | "Real"):
            result = REAL
        case "iterate", ("Int", (state, after)), start, "Int" if fits(after, state) and fits(
            start, state
        ):
            result = state
        case _:
            raise KernelError(f"`{op}` does not apply to {sorts}")
    return result


def variable(name: str, *sorts: Sort) -> Term:
    """A variable of the last sort, or a function to it from the earlier ones.

    >>> from splitindex.logic import *
    >>> variable("Width", HYPOTHESIS, REAL)(h) > 0
    Width(h) > 0
    """
    return make("variable", data=(name, reduce(lambda value, arg: (arg, value), reversed(sorts))))


def bind(name: Term, body: Operand) -> Term:
    """The function that takes the variable `name` to `body`."""

    def close(term: Term, depth: int) -> Term:
        if name not in term.free:
            return term
        if term.op == "variable":
            return make("bound", data=(depth, name.sort))
        return term.func(*(close(arg, depth + (term.op == "lambda")) for arg in term.args))

    if name.op != "variable" or as_term(body).loose:
        raise KernelError("only a variable can be bound, and only in a whole term")
    return make("lambda", close(as_term(body), 0), data=name.data)


@cache
def _open(term: Term, value: Term, depth: int) -> Term:
    """Put `value` for the bound variable `depth`, whose binder goes away."""
    if all(index < depth for index, _ in term.loose):
        return term
    if term.op == "bound":
        index, sort = term.data
        return _shift(value, depth, 0) if index == depth else make("bound", data=(index - 1, sort))
    return term.func(*(_open(arg, value, depth + (term.op == "lambda")) for arg in term.args))


def _shift(term: Term, by: int, depth: int) -> Term:
    """Move a term under `by` more binders."""
    if all(index < depth for index, _ in term.loose):
        return term
    if term.op == "bound":
        return make("bound", data=(term.data[0] + by, term.sort))
    return term.func(*(_shift(arg, by, depth + (term.op == "lambda")) for arg in term.args))


@cache
def normal(term: Term) -> Term:
    """The term with every definition unfolded and the names of bound variables forgotten."""
    args = [normal(arg) for arg in term.args]
    if term.op == "defined":
        return args[0]
    if term.op == "lambda":
        return make("lambda", *args, data=("", term.data[1]))
    return term.func(*args)
