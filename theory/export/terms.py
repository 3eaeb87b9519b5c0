"""Unfolded terms in Coq's syntax, for the proofs. Nobody has to read these.

A formula is a `Prop`. An integer term is written as a real unless an `Int` is wanted, and the value
of `int_add a b` computes to `a + b`. So substituting and unfolding need no proof.
"""

from collections.abc import Iterable
from functools import cache

from splitindex.theory.export.errors import NoReplay
from splitindex.theory.kernel.terms import (
    BOOL,
    HYPOTHESIS,
    INT,
    OUTCOME,
    POINT,
    REAL,
    Sort,
    Term,
)

INFIX = {"and": "/\\", "or": "\\/", "=>": "->"} | {
    op: op for op in ("+", "-", "*", "<", "<=", ">", ">=", "=")
}
ON_INTEGERS = {"+": "int_add", "-": "int_sub", "*": "int_mul"}
_TYPES = {
    BOOL: "Prop",
    INT: "Int",
    REAL: "R",
    POINT: "Point",
    HYPOTHESIS: "Hyp",
    OUTCOME: "Outcome",
}
DISTRIBUTIONS: dict[Sort, str] = {POINT: "(@P W)", OUTCOME: "(@chance W)"}
_ELSEWHERE = {
    ("RatioElsewhere", (REAL, (REAL, REAL))): "Rdiv",
    ("RootElsewhere", (REAL, REAL)): "sqrt",
    ("PowerElsewhere", (REAL, (REAL, REAL))): "power",
}
_WORTH_A_NAME = ("forall", "sum", "expect", "iterate", "ite")

Holes = list[tuple[Term, Sort]]


def call(function: str, *arguments: str) -> str:
    return f"({function} {' '.join(arguments)})" if arguments else function


def widened(sort: Sort) -> Sort:
    return REAL if sort == INT else sort


def basic_type(sort: str) -> str:
    if sort not in _TYPES:
        raise NoReplay(f"the sort {sort} has no counterpart in Coq")
    return _TYPES[sort]


def coq_type(sort: Sort) -> str:
    """W is the setting."""
    if isinstance(sort, tuple):
        return f"({coq_type(sort[0])} -> {coq_type(sort[1])})"
    return basic_type(sort) if sort in (BOOL, INT, REAL) else f"(@{basic_type(sort)} W)"


def some_value(sort: Sort) -> str:
    if isinstance(sort, tuple):
        return f"(fun _ : {coq_type(sort[0])} => {some_value(sort[1])})"
    if sort in DISTRIBUTIONS:
        return call("some_sample", coq_type(sort), DISTRIBUTIONS[sort])
    return {BOOL: "True", INT: "(integer 0)", REAL: "0", HYPOTHESIS: "(@some_hypothesis W)"}[sort]


def infix(term: Term) -> str:
    return "<->" if term.op == "=" and term.args[0].sort == BOOL else INFIX[term.op]


def as_equation(proof: str, sort: Sort) -> str:
    """From Coq's equality at a sort, a proof of what the kernel's `=` means there."""
    return call("iff_of_equal", proof) if sort == BOOL else proof


def free_variables(*terms: Term) -> tuple[Term, ...]:
    """In the order in which they first occur, which is the same on every run."""
    return tuple(dict.fromkeys(name for term in terms for name in _free_variables(term)))


@cache
def _free_variables(term: Term) -> tuple[Term, ...]:
    return (term,) if term.op == "variable" else free_variables(*term.args)


class TermWriter:
    """Writes the terms of one file. Large closed parts are named once, in `definitions`.

    Every name is generated, so nothing that a user chose reaches Coq from here.
    """

    def __init__(self) -> None:
        self.definitions: list[str] = []
        self._variables: dict[Term, str] = {}
        self._closed: dict[tuple[Term, Sort], str] = {}

    def variable(self, name: Term) -> str:
        return self._variables.setdefault(name, f"v{len(self._variables)}")

    def binders(self, names: Iterable[Term]) -> str:
        return "".join(f" ({self.variable(name)} : {coq_type(name.sort)})" for name in names)

    def write(self, term: Term, wanted: "Sort | None" = None) -> str:
        wanted = wanted or widened(term.sort)
        if (term, wanted) not in self._closed:
            text = self._node(term, wanted, 0, None)
            if term.op in _WORTH_A_NAME:
                name, free = f"t{len(self.definitions)}", free_variables(term)
                head = f"{name} (W : Setting){self.binders(free)} : {coq_type(wanted)}"
                self.definitions.append(f"Definition {head} := {text}.")
                text = call(name, "W", *map(self.variable, free))
            self._closed[term, wanted] = text
        return self._closed[term, wanted]

    def shape(self, term: Term) -> tuple[str, Holes]:
        """The term as a function of its largest closed parts, as the solvers see it."""
        holes: Holes = []
        body = self._node(term, widened(term.sort), 0, holes)
        binders = "".join(f" (o{k} : {coq_type(sort)})" for k, (_, sort) in enumerate(holes))
        return f"(fun{binders} => {body})" if holes else body, holes

    def _part(self, term: Term, wanted: Sort, depth: int, holes: Holes | None) -> str:
        if term.loose or (holes is not None and isinstance(term.sort, tuple)):
            return self._node(term, wanted, depth, holes)
        if holes is None:
            return self.write(term, wanted)
        holes.append((term, wanted))
        return f"o{len(holes) - 1}"

    def _node(self, term: Term, wanted: Sort, depth: int, holes: Holes | None) -> str:
        def part(index: int, sort: "Sort | None" = None) -> str:
            argument = term.args[index]
            return self._part(argument, sort or widened(argument.sort), depth, holes)

        match term.op:
            case "number" if wanted == INT:
                return f"(integer ({term.data}))"
            case "number":
                return f"({term.data})"
            case "lambda":
                body = self._part(term.args[0], wanted[1], depth + 1, holes)
                return f"(fun b{depth} : {coq_type(wanted[0])} => {body})"
            case "forall":
                binder, inner = f"b{depth} : {coq_type(term.args[0].sort[0])}", term.args[0]
                if inner.op != "lambda":
                    return f"(forall {binder}, {part(0)} b{depth})"
                return f"(forall {binder}, {self._part(inner.args[0], BOOL, depth + 1, holes)})"
            case "not":
                return f"(~ {part(0)})"
            case "+" | "-" | "*" if wanted == INT:
                return call(ON_INTEGERS[term.op], part(0, INT), part(1, INT))
            case op if op in INFIX:
                return f"({part(0)} {infix(term)} {part(1)})"
            case "ite":
                function = "int_ite" if wanted == INT else f"@ite {coq_type(wanted)}"
                return call(function, part(0), part(1, wanted), part(2, wanted))
            case "exp" | "log":
                return call("exp" if term.op == "exp" else "ln", part(0))
            case "sum":
                function = "int_sum" if wanted == INT else "sum"
                return call(function, part(0, (INT, wanted)), part(1, INT))
            case "expect":
                sort = term.args[0].sort[0]
                return call("@mean", coq_type(sort), DISTRIBUTIONS[sort], part(0, (sort, REAL)))
            case "variable":
                text = self.variable(term)
            case "bound":
                text = f"b{depth - 1 - term.data[0]}"
            case "unspecified":
                text = _ELSEWHERE.get(term.data) or some_value(term.sort)
            case "floor":
                text = call("floor", part(0))
            case "apply":
                text = call(part(0), part(1, term.args[0].sort[0]))
            case _:
                state = term.sort
                step = part(0, (INT, (state, state)))
                text = call("@iterate", coq_type(state), step, part(1, state), part(2, INT))
        return _cast(text, term.sort, wanted)


def _cast(text: str, sort: Sort, wanted: Sort, depth: int = 0) -> str:
    if sort == wanted:
        return text
    if sort == INT:
        return call("value", text)
    result = _cast(call(text, f"e{depth}"), sort[1], wanted[1], depth + 1)
    return f"(fun e{depth} : {coq_type(sort[0])} => {result})"
