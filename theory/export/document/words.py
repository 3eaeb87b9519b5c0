"""Where Statements.v says a thing in Coq's words, and not in the kernel's.

The kernel's a/b is a·exp(−ln b), its ∃ is ¬∀¬, and its ∧ groups to the left. Each such word is
replaced by a variable. One value of the variable gives the kernel's theorem, the other gives the
statement as it is printed, and Coq checks that the two values are equal.
"""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

from splitindex.theory.export.terms import INFIX
from splitindex.theory.kernel.terms import (
    BOOL,
    INT,
    OUTCOME,
    POINT,
    REAL,
    Term,
    make,
    normal,
    variable,
)
from splitindex.theory.language import logic
from splitindex.theory.language.syntax import spine


class Word(NamedTuple):
    """The kernel's `meaning` equals the Coq term `coq`, as the tactic shows."""

    name: str
    meaning: Term
    coq: str
    tactic: str


_a, _b = variable("a", REAL), variable("b", REAL)
_COUNT = spine(logic.count(variable("i", INT), 0, logic.TRUE))[0]
_DEFINED = {
    (definition.data.name, normal(definition)): (coq, tactic)
    for definition, coq, tactic in [
        (logic.TRUE, "True", "by_logic"),
        (logic.FALSE, "False", "by_logic"),
        (logic.ratio, "Rdiv", "apply ratio_word"),
        (logic.root, "sqrt", "apply root_word"),
        (logic.power, "power", "apply (power_word _ _ _)"),
        (logic.lg, "lg", "apply ratio_word"),
        (logic.least, "Rmin", "apply least_word"),
        (logic.greatest, "Rmax", "apply greatest_word"),
        (logic.ceiling, "ceiling", "apply ceiling_word"),
        (logic.indicator, "indicator", "reflexivity"),
        (logic.EVERY, "every", "reflexivity"),
        (logic.SOME, "some", "apply exists_word"),
        (_COUNT, "count", "reflexivity"),
        (logic.probability_over(POINT), "probability", "reflexivity"),
        (logic.probability_over(OUTCOME), "probability", "reflexivity"),
    ]
}
_MINUS = Word("Minus", logic.function([_a], -_a), "Ropp", "lra")


def word_of(term: Term) -> Word | None:
    return term.data[0] if term.op == "variable" and isinstance(term.data[0], Word) else None


@cache
def in_words(term: Term) -> Term:
    """The term with a variable for each word. Other definitions keep their names."""
    if term.op == "defined" and (word := _defined_word(term)):
        return _variable(word)
    if term.op in ("and", "or"):
        word, parts = _regrouped(term)
        return _variable(word)(*map(in_words, parts))
    if term.op == "*" and term.args[0].op == "number" and term.sort == REAL:
        factor, rest = term.args[0].data, in_words(term.args[1])
        if factor == -1:
            return _variable(_MINUS)(rest)
        if factor.numerator == 1 < factor.denominator:
            return _variable(_over(factor))(rest, factor.denominator)
    return term.func(*map(in_words, term.args))


def _variable(word: Word) -> Term:
    return make("variable", data=(word, word.meaning.sort))


def _defined_word(definition: Term) -> Word | None:
    """Known by its meaning as well as its name, which a user may have given to something else."""
    name, meaning = definition.data.name, normal(definition)
    match name, definition.sort:
        case "Exists", ((sort, "Bool"), "Bool"):
            if meaning == normal(spine(logic.exists(variable("x", sort), logic.TRUE))[0]):
                return Word(name, meaning, "@ex _", "apply exists_word")
    known = _DEFINED.get((name, meaning))
    return known and Word(name, meaning, *known)


def _over(factor: Fraction) -> Word:
    meaning = logic.function([_a, _b], factor * _a)
    return Word("Ratio", meaning, f"fun a _ : R => a / {factor.denominator}", "lra")


def _regrouped(term: Term) -> tuple[Word, list[Term]]:
    """A chain of ∧ or of ∨, as one word applied to its parts."""
    parts: list[Term] = []

    def outline(part: Term) -> Term:
        if part.op == term.op:
            return part.func(*map(outline, part.args))
        parts.append(part)
        return variable(f"A{len(parts)}", BOOL)

    body, names = outline(term), [f"A{k + 1}" for k in range(len(parts))]
    meaning = logic.function([variable(name, BOOL) for name in names], body)
    coq = f"fun {' '.join(names)} : Prop => {f' {INFIX[term.op]} '.join(names)}"
    return Word(term.op, meaning, coq, "by_logic"), parts
