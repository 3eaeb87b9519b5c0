"""The document: each letter, definition and claim, after those that it needs."""

from collections.abc import Sequence
from typing import NamedTuple

from splitindex.theory.claims.claim import Claim
from splitindex.theory.claims.letters import words_for
from splitindex.theory.export.document.formulas import FormulaWriter, binders, is_local, type_name
from splitindex.theory.export.document.layout import Group, enclose, render
from splitindex.theory.export.document.text import WIDTH, comment, identifier
from splitindex.theory.export.document.words import in_words
from splitindex.theory.export.terms import free_variables
from splitindex.theory.kernel.terms import Term

_OPENING = """\
(** Claims on Dasgupta's "Coarse sample complexity bounds for active learning" (NIPS 2005).

    Written by splitindex. Read this file and the top of Base.v, and leave the proofs to Coq.
    Audit.v proves each claim in every setting, and for every value of each Variable.

    ∀[i < n], ∃[i < n], ∑[i < n] and #{i < n | ...} range over i = 0, ..., n-1. ℙ[x : Point | ...]
    is the chance under P, and 𝔼 is the mean. = compares numbers, and ≡ other things. *)

From SplitIndex Require Import Base.
Import Symbols.

Section Claims.
Context {setting : Setting}."""


class Stated(NamedTuple):
    """How Statements.v states a claim: its name, its letters as it takes them, and its formula."""

    name: str
    letters: dict[Term, str]
    formula: Term


class Document:
    def __init__(self, claims: Sequence[Claim]) -> None:
        """The claims are named first, so that nothing else takes the names of their ids."""
        self._paragraphs = [_OPENING]
        self._claims: dict[str, str] = {}
        self._definitions: dict[Term, str] = {}
        self._letters: dict[Term, str] = {}
        self._words: dict[Term, str] = {}
        self._formulas = FormulaWriter(self)
        for claim in claims:
            self._claims[claim.id] = self._new_name(claim.id)

    @property
    def text(self) -> str:
        return "\n\n".join([*self._paragraphs, "End Claims.\n"])

    def state(self, claim: Claim, statement: Term) -> Stated:
        """Add the claim, after the letters and definitions that it is the first to use."""
        formula, name = in_words(statement), self._claims[claim.id]
        letters = {letter: words_for(letter, claim) for letter in free_variables(statement)}
        declarations = [
            self._declare(*pair) for pair in letters.items() if pair[0] not in self._words
        ]
        self._paragraphs.append(comment(claim.id, "(** *"))
        self._paragraphs += ["\n".join(declarations)] if declarations else []
        senses = [
            words
            if words.startswith(f"{letter.data[0]}(")
            else f"{self._letters[letter]} is {words}"
            for letter, words in letters.items()
            if words != self._words[letter]
        ]
        notes = [f"Here {'; '.join(senses)}."] if senses else []
        place = f"Section {claim.section}." if claim.section else "Not stated in the paper."
        self._define(name, [], formula, " ".join([place, claim.summary, *notes]))
        return Stated(name, {v: text for v, text in self._letters.items() if v in letters}, formula)

    def name_of(self, term: Term) -> str:
        if term.op == "variable":
            return self._letters[term]
        # A quantifier around a definition can bind one of its letters, which is then passed to it.
        captured = [name for name in free_variables(term) if is_local(name)]
        if term not in self._definitions:
            name = self._definitions[term] = self._new_name(term.data.name)
            with self._formulas.opened(term.args[0], captured=captured) as (parameters, body):
                self._define(name, [*captured, *parameters], body, term.data.words)
        return " ".join([self._definitions[term], *(name.data[0].name for name in captured)])

    def is_definition(self, name: str) -> bool:
        return name in self._definitions.values()

    def _new_name(self, wish: str) -> str:
        given = *self._claims.values(), *self._definitions.values(), *self._letters.values()
        return identifier(wish, {*given, *self._formulas.bound_names})

    def _declare(self, letter: Term, words: str) -> str:
        self._letters[letter], self._words[letter] = self._new_name(letter.data[0]), words
        line = f"Variable {self._letters[letter]} : {type_name(letter.sort)}."
        beside = f"{line:<32}  {comment(words, '(*')}"
        return beside if len(beside) <= WIDTH else f"{line}\n{comment(words, '  (*')}"

    def _define(self, name: str, parameters: list[Term], body: Term, words: str) -> None:
        head = Group(
            (f"Definition {name}", *binders(parameters), f": {type_name(body.sort)} :="), 4
        )
        text = render(Group((head, enclose("", self._formulas.body(body), ".")), 2))
        self._paragraphs.append(f"{comment(words)}\n{text}" if words else text)
