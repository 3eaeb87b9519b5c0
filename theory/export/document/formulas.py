"""Formulas in the symbols of Base.v, with parentheses only where they are needed."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import IntEnum
from itertools import groupby
from typing import NamedTuple, Protocol

from splitindex.theory.export.document.layout import Group, Layout, enclose
from splitindex.theory.export.document.text import identifier
from splitindex.theory.export.document.words import word_of
from splitindex.theory.export.errors import NoReplay
from splitindex.theory.export.terms import basic_type, free_variables, widened
from splitindex.theory.kernel.terms import ARITHMETIC, BOOL, INT, ORDER, REAL, Sort, Term, make
from splitindex.theory.language.syntax import spine


class Level(IntEnum):
    """Coq's levels. The lower, the more tightly a notation holds together."""

    ATOM, CALL, ROOT, POWER, MINUS, PRODUCT, SIGMA, SUM = 0, 10, 20, 30, 35, 40, 45, 50
    RELATION, NOT, AND, OR, IFF, IMPLIES, BINDER = 70, 75, 80, 85, 95, 99, 200


class Local(NamedTuple):
    """The name of a bound variable, once its binder is opened."""

    name: str


class Names(Protocol):
    """The names that the document has given."""

    def name_of(self, term: Term) -> str:
        """Of a letter or a definition, with any bound variables that it has to be passed."""

    def is_definition(self, name: str) -> bool: ...


class _Written(NamedTuple):
    layout: Layout
    level: int


_SYMBOLS = {"<=": "≤", ">=": "≥", "and": "∧", "or": "∨", "Every": "∀", "Some": "∃"}
_CALLS = {"Least": "min", "Greatest": "max", "log": "ln", "exp": "exp"}
_BRACKETS = {"floor": ("⌊", "⌋"), "Ceiling": ("⌈", "⌉"), "Indicator": ("𝟙[", "]")}


def type_name(sort: Sort) -> str:
    if isinstance(sort, tuple):
        source = type_name(sort[0])
        return f"{f'({source})' if isinstance(sort[0], tuple) else source} → {type_name(sort[1])}"
    return basic_type(sort)


def is_local(term: Term) -> bool:
    return term.op == "variable" and isinstance(term.data[0], Local)


def binders(variables: Sequence[Term]) -> list[str]:
    return [
        f"({' '.join(name.data[0].name for name in group)} : {type_name(sort)})"
        for sort, group in groupby(variables, lambda name: name.sort)
    ]


class FormulaWriter:
    def __init__(self, names: Names) -> None:
        self._names = names
        self.bound_names: list[str] = []
        self._reads_as: Sort = REAL  # how Coq reads 1 + 1 where nothing tells it which sort

    def body(self, term: Term) -> Layout:
        """The right side of a definition, whose type is stated."""
        with self._reading(REAL):
            return self._write(term, term.sort, Level.BINDER)

    @contextmanager
    def opened(
        self, function: Term, word: str = "lambda", captured: Sequence[Term] = ()
    ) -> Iterator[tuple[list[Term], Term]]:
        """The variables of this binder and those like it directly below, and what is left."""
        before, term = len(self.bound_names), function
        variables: list[Term] = []
        while _operator(term)[0] == word:
            inner = term if word == "lambda" else _operator(term)[1][0]
            variables.append(self._fresh(inner, [*captured, *variables]))
            term = inner(variables[-1])
        yield variables, term
        del self.bound_names[before:]

    @contextmanager
    def _reading(self, sort: Sort) -> Iterator[None]:
        before, self._reads_as = self._reads_as, sort
        yield
        self._reads_as = before

    def _fresh(self, function: Term, siblings: Sequence[Term] = ()) -> Term:
        visible = [name for name in (*free_variables(function), *siblings) if not word_of(name)]
        taken = set(map(self._name, visible))
        wish = function.data[0] if function.op == "lambda" else ""
        while self._names.is_definition(name := identifier(wish, taken)):
            taken.add(name)
        self.bound_names.append(name)
        return make("variable", data=(Local(name), function.sort[0]))

    def _name(self, term: Term) -> str:
        return term.data[0].name if is_local(term) else self._names.name_of(term)

    def _write(self, term: Term, wanted: Sort, most: int, is_typed: bool = True) -> Layout:
        """Coq knows the sorts of a named function's arguments, but not of a bound one's."""
        is_overloaded = term.op in ("number", "ite", "sum", *ARITHMETIC)
        if not is_typed and is_overloaded and wanted in (INT, REAL) and wanted != self._reads_as:
            with self._reading(wanted):
                return enclose("", self._write(term, wanted, Level.ATOM), f"%{type_name(wanted)}")
        layout, level = self._notation(term, wanted)
        return layout if level <= most else enclose("(", layout, ")")

    def _notation(self, term: Term, wanted: Sort) -> _Written:
        operator, args = _operator(term)

        def part(index: int, most: int, sort: "Sort | None" = None) -> Layout:
            return self._write(args[index], sort or widened(args[index].sort), most)

        def infix(
            symbol: str, level: int, left: int, right: int, sort: "Sort | None" = None
        ) -> _Written:
            first = enclose("", part(0, left, sort), f" {symbol}")
            return _Written(Group((first, part(1, right, sort))), level)

        match operator:
            case "number":
                sign = Level.MINUS if term.data < 0 else Level.ATOM
                return _Written(str(term.data), sign if term.sort == INT else Level.PRODUCT)
            case "+" | "-":
                return infix(operator, Level.SUM, Level.SUM, Level.SIGMA, wanted)
            case "*" | "Ratio":
                symbol = "*" if operator == "*" else "/"
                return infix(symbol, Level.PRODUCT, Level.PRODUCT, Level.MINUS, wanted)
            case "Power":
                return infix("^", Level.POWER, Level.CALL, Level.CALL)
            case "Minus":
                return _Written(enclose("-", part(0, Level.POWER), ""), Level.MINUS)
            case "Root":
                return _Written(enclose("√", part(0, Level.ATOM), ""), Level.ROOT)
            case "=" if args[0].sort == BOOL:
                return infix("↔", Level.IFF, Level.OR, Level.OR)
            case _ if operator in (*ORDER, "="):
                symbol = _SYMBOLS.get(operator, operator) if args[0].sort in (INT, REAL) else "≡"
                return infix(symbol, Level.RELATION, Level.SUM, Level.SUM)
            case "not":
                return _Written(enclose("¬ ", part(0, Level.CALL), ""), Level.NOT)
            case "and" | "or":
                level = Level.AND if operator == "and" else Level.OR
                *first, last = (part(k, level - 1) for k in range(len(args)))
                joined = [enclose("", layout, f" {_SYMBOLS[operator]}") for layout in first]
                return _Written(Group((*joined, last)), level)
            case "=>":
                # A quantifier on the right reaches as far as it can, and so does the whole.
                is_open = _operator(args[1])[0] in ("forall", "Exists", "Every", "Some", "=>")
                right = Level.BINDER if is_open else Level.OR
                return infix("→", Level.IMPLIES, Level.OR, right)
            case "ite" if wanted in (INT, REAL):
                branches = (
                    enclose("If ", part(0, Level.BINDER), ""),
                    enclose("then ", part(1, Level.IMPLIES, wanted), ""),
                    enclose("else ", part(2, Level.BINDER, wanted), ""),
                )
                return _Written(Group(branches), Level.BINDER)
            case "ite":
                return _call("ite", [part(k, Level.ATOM) for k in range(3)])
            case "iterate":
                state = term.sort
                step = self._write(args[0], (INT, (state, state)), Level.ATOM)
                start = self._write(args[1], state, Level.ATOM, is_typed=False)
                return _call("iterate", [step, start, part(2, Level.ATOM, INT)])
            case _ if operator in _CALLS:
                return _call(_CALLS[operator], [part(k, Level.ATOM) for k in range(len(args))])
            case _ if operator in _BRACKETS:
                before, after = _BRACKETS[operator]
                return _Written(enclose(before, part(0, Level.BINDER), after), Level.ATOM)
            case "lambda" | "forall" | "Exists":
                return self._quantified(term, operator, wanted)
            case "Every" | "Some" | "Count" | "sum" | "expect" | "Probability":
                return self._ranging(operator, args, wanted)
        return self._application(term)

    def _quantified(self, term: Term, operator: str, wanted: Sort) -> _Written:
        with self.opened(term, operator) as (variables, body):
            for _ in variables if operator == "lambda" else ():
                wanted = wanted[1]
            inside = self._write(body, wanted, Level.BINDER, is_typed=False)
        groups = binders(variables)
        listed = groups if len(groups) > 1 else [groups[0][1:-1]]
        symbol = {"lambda": "λ ", "forall": "∀ ", "Exists": "∃ "}[operator]
        return _Written(
            Group((enclose(symbol, Group(tuple(listed)), ","), inside), 2), Level.BINDER
        )

    def _ranging(self, operator: str, args: list[Term], wanted: Sort) -> _Written:
        """A binder over 0, ..., n−1, or over a distribution."""
        name = self._fresh(args[0])
        body, is_sum = args[0](name), operator == "sum"
        with self._reading(wanted if is_sum and wanted == INT else self._reads_as):
            sort, most = (wanted, Level.PRODUCT) if is_sum else (widened(body.sort), Level.BINDER)
            inside = self._write(body, sort, most, is_typed=False)
        letter = self.bound_names.pop()
        if operator in ("expect", "Probability"):
            head = f"{'𝔼' if operator == 'expect' else 'ℙ'}[{letter} : {type_name(name.sort)} |"
            return _Written(Group((head, enclose("", inside, "]")), 2), Level.ATOM)
        size = self._write(args[1], INT, Level.SUM)
        if operator == "Count":
            parts = enclose(f"#{{{letter} < ", size, " |"), enclose("", inside, "}")
            return _Written(Group(parts, 2), Level.ATOM)
        range_ = enclose(f"{_SYMBOLS.get(operator, '∑')}[{letter} < ", size, "]")
        return _Written(Group((range_, inside), 2), Level.SIGMA if is_sum else Level.BINDER)

    def _application(self, term: Term) -> _Written:
        head, args = spine(term)
        is_named = head.op in ("variable", "defined")
        function: Layout
        if word := word_of(head):
            function = word.coq if word.coq.isalpha() else f"({word.coq})"
        elif head.op == "unspecified":
            raise NoReplay(f"{head.data[0]} has no counterpart in Coq")
        else:
            function = self._name(head) if is_named else self._write(head, head.sort, Level.CALL)
        parts, sort = [], head.sort
        for argument in args:
            parts.append(
                self._write(argument, sort[0], Level.ATOM, is_named and not is_local(head))
            )
            sort = sort[1]
        is_atom = not parts and isinstance(function, str) and " " not in function
        return _Written(function, Level.ATOM) if is_atom else _call(function, parts)


def _call(function: Layout, arguments: list[Layout]) -> _Written:
    return _Written(Group((function, *arguments), 2), Level.CALL)


def _operator(term: Term) -> tuple[str, list[Term]]:
    """A word that has all its arguments counts as an operator."""
    head, args = spine(term)
    if (word := word_of(head)) and not isinstance(term.sort, tuple):
        return word.name, args
    return term.op, list(term.args)
