"""Terms as readable text, and as LaTeX."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from textwrap import shorten

import sympy

from splitindex.theory.kernel.rules import Theorem
from splitindex.theory.kernel.terms import (
    BOOL,
    HYPOTHESIS,
    INT,
    OUTCOME,
    POINT,
    REAL,
    Sort,
    Term,
    as_term,
    variable,
)
from splitindex.theory.language.logic import Notation, Precedence, power, ratio
from splitindex.theory.language.syntax import bound_variable, definitions_in, spine

_GREEK = dict(
    zip(
        "αδερτπωΔθγ",
        ["alpha", "delta", "varepsilon", "rho", "tau", "pi", "omega", "Delta", "theta", "gamma"],
        strict=True,
    )
)
_LETTERS: dict[Sort, str] = {INT: "i", REAL: "a", POINT: "x", HYPOTHESIS: "g", OUTCOME: "ω"}
_PRIMITIVES = {
    notation.name: notation
    for notation in [
        Notation("+", "{0.sum} + {1.sum}", "{0.sum} + {1.sum}", Precedence.SUM),
        Notation("-", "{0.sum} − {1.quotient}", "{0.sum} - {1.quotient}", Precedence.SUM),
        Notation(
            "*", "{0.product}·{1.product}", r"{0.quotient} \cdot {1.quotient}", Precedence.PRODUCT
        ),
        Notation("<", "{0} < {1}", "{0} < {1}", Precedence.RELATION),
        Notation("<=", "{0} ≤ {1}", r"{0} \le {1}", Precedence.RELATION),
        Notation(">", "{0} > {1}", "{0} > {1}", Precedence.RELATION),
        Notation(">=", "{0} ≥ {1}", r"{0} \ge {1}", Precedence.RELATION),
        Notation("=", "{0.sum} = {1.sum}", "{0.sum} = {1.sum}", Precedence.RELATION),
        Notation("not", "¬{0.atom}", r"\neg {0.atom}", Precedence.RELATION),
        Notation("and", "{0.and} ∧ {1.and}", r"{0.and} \wedge {1.and}", Precedence.AND),
        Notation(
            "or", "{0.relation} ∨ {1.relation}", r"{0.relation} \vee {1.relation}", Precedence.OR
        ),
        Notation("=>", "{0.or} ⇒ {1.or}", r"{0.or} \Rightarrow {1.or}", Precedence.IMPLIES),
        Notation("ite", "({1} if {0}, else {2})", r"({1} \text{{ if }} {0} \text{{, else }} {2})"),
        Notation("exp", "exp({0})", r"\exp\left({0}\right)"),
        Notation("log", "ln({0})", r"\ln\left({0}\right)"),
        Notation("floor", "⌊{0}⌋", r"\left\lfloor {0} \right\rfloor"),
        Notation("sum", "Σ[{0.variable}<{1}: {0.body}]", r"\sum_{{{0.variable}<{1}}} [{0.body}]"),
        Notation("iterate", "iterate({0}; {1}; {2})", r"\mathrm{{iterate}}({0};\ {1};\ {2})"),
        Notation("expect", "E[{0.variable}: {0.body}]", r"\mathbb{{E}}_{{{0.variable}}}[{0.body}]"),
        Notation(
            "forall",
            "∀{0.variable}: {0.body}",
            r"\forall {0.variable}:\; {0.body}",
            Precedence.QUANTIFIER,
        ),
        Notation(
            "lambda",
            "{0.variable} ↦ {0.body}",
            r"{0.variable} \mapsto {0.body}",
            Precedence.QUANTIFIER,
        ),
    ]
}
_MEMBER = Notation("Member", latex=r"{1.atom} \in {0}", precedence=Precedence.RELATION)


def as_text(term: Term) -> str:
    return str(_Printed(term, latex=False))


def as_latex(term: Term) -> str:
    return str(_Printed(term, latex=True))


def glossary(*terms: Term) -> list[tuple[Term, Term]]:
    """Each named definition that the terms rest on, as a call and what the call stands for."""
    entries = {}
    for definition in (found for term in terms for found in definitions_in(term)):
        call, body = definition, definition.args[0]
        while body.op == "lambda":
            call, body = call(bound_variable(body)), body(bound_variable(body))
        if not definition.data.text:
            entries[definition] = call, body
    return list(entries.values())


def _is_membership(term: Term) -> bool:
    if term.op != "apply" or term.sort != BOOL:
        return False
    head, _ = spine(term)
    return head.sort == (HYPOTHESIS, BOOL) or (head.op == "defined" and head.data.is_set)


@dataclass
class _Printed:
    """A term as an argument of a notation's template."""

    term: Term
    latex: bool

    def __str__(self) -> str:
        return self._render()[0]

    def __getattr__(self, field: str) -> "str | _Printed":
        """`variable` and `body` of a function, or the term parenthesised for a `Precedence`."""
        if field in ("variable", "body"):
            name = self._bound_name()
            return _Printed(name if field == "variable" else self.term(name), self.latex)
        text, precedence = self._render()
        if precedence >= Precedence[field.upper()]:
            return text
        return rf"\left({text}\right)" if self.latex else f"({text})"

    def _bound_name(self) -> Term:
        text, sort = self.term.data if self.term.op == "lambda" else ("t", self.term.sort[0])
        text = text if text[:1] not in ("", "#") else _LETTERS.get(sort, "f")
        while text in {free.data[0] for free in self.term.free}:
            text += "'"
        return variable(text, sort)

    def _render(self) -> tuple[str, Precedence]:
        term = self.term
        head, args = spine(term)
        if term.op == "number":
            number = sympy.Rational(term.data)
            precedence = Precedence.ATOM if number.is_Integer else Precedence.QUOTIENT
            text = sympy.latex(number) if self.latex else str(number).replace("-", "−")
            return text, Precedence.SUM if number < 0 else precedence
        if term.op == "*" and term.args[0].op == "number":
            factor, rest = term.args[0].data, term.args[1]
            if factor == -1:
                return self._fill(Notation("", "−{0.atom}", "-{0.atom}", Precedence.SUM), [rest])
            if factor.numerator == 1 < factor.denominator:
                return self._fill(ratio.data, [rest, as_term(factor.denominator)])
        if term.op == "*" and term.args[0] == term.args[1]:
            return self._fill(power.data, [term.args[0], as_term(2)])
        if term.op in _PRIMITIVES:
            return self._fill(
                _PRIMITIVES[term.op], [term] if term.op == "lambda" else list(term.args)
            )
        if head.op == "defined" and head.data.text and not isinstance(term.sort, tuple):
            return self._fill(head.data, args)
        if self.latex and _is_membership(term):
            return self._fill(_MEMBER, list(term.args))
        named = head.op in ("variable", "defined", "unspecified")
        name = self._name(head.data[0]) if named else str(_Printed(head, self.latex))
        listed = ", ".join(str(_Printed(arg, self.latex)) for arg in args)
        return f"{name}({listed})" if args else name, Precedence.ATOM

    def _fill(self, notation: Notation, args: list[Term]) -> tuple[str, Precedence]:
        template = notation.latex if self.latex else notation.text
        return template.format(*(_Printed(arg, self.latex) for arg in args)), notation.precedence

    def _name(self, name: str) -> str:
        if not self.latex:
            return name
        if name == "target":
            return "h^{*}"
        if not (parts := re.fullmatch(r"([^\W\d_])(\d*)('*)", name)):
            return rf"\mathrm{{{re.sub(r'[^0-9A-Za-zα-ωΑ-Ω]', '~', name)}}}"
        letter, index, primes = parts.groups()
        symbol = f"\\{_GREEK[letter]} " if letter in _GREEK else letter
        return symbol + (f"_{{{index}}}" if index else "") + primes


def _sequent(theorem: Theorem, write: Callable[[Term], str], turnstile: str) -> str:
    count = len(theorem.hypotheses)
    return f"{f'({count} open) ' if count else ''}{turnstile} {write(theorem.conclusion)}"


def _theorem_repr(theorem: Theorem) -> str:
    return f"<Theorem {shorten(_sequent(theorem, as_text, '⊢'), 800, placeholder=' …')}>"


def _theorem_latex(theorem: Theorem) -> str:
    return "$" + _sequent(theorem, as_latex, r"\vdash") + "$"


# Python, SymPy and notebooks look for these. They are set here, so that the kernel need not print.
for kind, hook, method in [
    (Term, "_sympystr", lambda term, _: as_text(term)),
    (Term, "_latex", lambda term, _: as_latex(term)),
    (Term, "_repr_latex_", lambda term: f"${as_latex(term)}$"),
    (Theorem, "__repr__", _theorem_repr),
    (Theorem, "_repr_latex_", _theorem_latex),
]:
    setattr(kind, hook, method)
