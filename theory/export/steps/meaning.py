"""What a step's formulas mean, told to the search one clause at a time."""

from functools import partial

from splitindex.theory.export.errors import NoReplay
from splitindex.theory.export.steps.arithmetic import Arithmetic
from splitindex.theory.export.steps.context import Context, Signed
from splitindex.theory.export.steps.equality import Equality
from splitindex.theory.export.steps.lemmas import ArithmeticLemmas
from splitindex.theory.export.terms import INFIX, as_equation, call, coq_type, widened
from splitindex.theory.kernel.terms import BOOL, INT, ORDER, REAL, Term
from splitindex.theory.language.logic import equal

# By the lemma in Rules.v, the values that a formula and its parts cannot have together.
_CONNECTIVES: dict[str, dict[str, tuple[bool | None, ...]]] = {
    "not": {"not_true": (True, True), "not_false": (False, False)},
    "and": {
        "and_left": (True, False, None),
        "and_right": (True, None, False),
        "and_both": (False, True, True),
    },
    "or": {
        "or_left": (False, True, None),
        "or_right": (False, None, True),
        "or_both": (True, False, False),
    },
    "=>": {
        "implies_left": (False, False, None),
        "implies_right": (False, None, True),
        "implies_both": (True, True, False),
    },
    "=": {
        "iff_left": (True, True, False),
        "iff_right": (True, False, True),
        "iff_both": (False, True, True),
        "iff_neither": (False, False, False),
    },
}


class Meaning:
    def __init__(self, context: Context, lemmas: ArithmeticLemmas) -> None:
        self._context = context
        self._arithmetic, self._equality = Arithmetic(context, lemmas), Equality(context)
        self._met: set[Term] = set()

    def meet(self, literal: int) -> None:
        self._meet(self._context.formula(literal))

    def object_to(self, literals: list[int]) -> None:
        comparisons: list[Signed] = []
        equations: list[Signed] = []
        for literal in literals:
            formula = self._context.formula(literal)
            if formula.op in (*ORDER, "=") and formula.args[0].sort != BOOL:
                is_numeric = formula.args[0].sort in (INT, REAL)
                (comparisons if is_numeric else equations).append((formula, literal > 0))
        for find_values in (self._arithmetic.linear_values, self._arithmetic.real_values):
            value = find_values(comparisons)
            if (
                value is None
                or self._arithmetic.object_to(comparisons, value)
                or self._equality.object_to(equations, value)
            ):
                return
        if value is None or not self._arithmetic.branch(comparisons, value):
            raise NoReplay("one of its cases could not be ruled out")

    def _meet(self, term: Term) -> None:
        if term in self._met:
            return
        self._met.add(term)
        if term.op in _CONNECTIVES and term.args[0].sort == BOOL:
            for lemma, values in _CONNECTIVES[term.op].items():
                parts = zip((term, *term.args), values, strict=True)
                case = [(part, holds) for part, holds in parts if holds is not None]
                self._context.exclude(case, partial(self._apply, lemma, *term.args), guarded=True)
        elif term.op == "ite":
            self._choice(term, True, term.args[1])
            self._choice(term, False, term.args[2])
        elif term.op == "floor":
            (real,) = term.args
            self._context.exclude(
                [(term <= real, False)], partial(self._apply, "floor_below", real)
            )
            self._context.exclude(
                [(real < term + 1, False)], partial(self._apply, "floor_near", real)
            )
        elif term.args:
            for part in term.args if term.op in INFIX else self._equality.register(term):
                self._meet(part)

    def _choice(self, term: Term, holds: bool, chosen: Term) -> None:
        def proof() -> str:
            lemma = f"{'ite_true' if holds else 'ite_false'} {coq_type(widened(term.sort))}"
            return as_equation(call(self._apply(lemma, *term.args), "q0"), term.sort)

        self._context.exclude_by_equation([(term.args[0], holds)], equal(term, chosen), proof)

    def _apply(self, lemma: str, *arguments: Term) -> str:
        return call(lemma, *map(self._context.name, arguments))
