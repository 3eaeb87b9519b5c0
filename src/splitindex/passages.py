"""Words and formulas set out for a reader: statements, definitions and proofs."""

import re
from collections.abc import Iterator, Sequence
from numbers import Rational
from textwrap import fill
from typing import NamedTuple

from splitindex.properties.experiments.counterexamples import tables_of
from splitindex.text import WIDTH, aligned
from splitindex.theory.claims.claim import Claim, Counterexample
from splitindex.theory.claims.letters import LETTERS, kind_of, words_for
from splitindex.theory.kernel.terms import Term
from splitindex.theory.language.account import Deduction, Section
from splitindex.theory.language.logic import exists
from splitindex.theory.language.printing import as_text, glossary
from splitindex.theory.language.syntax import as_written, conjuncts, spine


class Paragraph:
    """Words and terms, with spaces between them. A notebook typesets the terms."""

    def __init__(self, *parts: str | Term, indent: int = 2) -> None:
        self.parts, self.indent = parts, indent

    def __str__(self) -> str:
        margin = " " * self.indent
        return fill(
            " ".join(part if isinstance(part, str) else as_text(part) for part in self.parts),
            WIDTH,
            initial_indent=margin,
            subsequent_indent=f"{margin}    " if margin else "",
            break_on_hyphens=False,
        )


class Entry(NamedTuple):
    """Some symbols and their meaning in words. A definition has its `body` too."""

    symbols: Sequence[Term]
    words: str
    body: Term | None = None

    @property
    def call(self) -> re.Match[str] | None:
        """If the words begin as in "low(h) is": the "(h)", and what they go on to say."""
        name = re.escape(str(self.symbols[0]))
        return re.fullmatch(rf"{name}(\(.*?\)) (?:is |says that )?(.*)", self.words)

    def __str__(self) -> str:
        if self.call:
            return str(Paragraph(self.words))
        line = Paragraph(*self.symbols, f"— {self.words}" if self.words else "")
        return str(line) if self.body is None else f"{line}\n{Paragraph(':=', self.body, indent=6)}"


class Grid(NamedTuple):
    """A table, whose first row has the headings."""

    rows: list[list[str]]

    def __str__(self) -> str:
        return "".join(f"\n  {line}" for line in aligned(self.rows))


class Passage(NamedTuple):
    title: str
    paragraphs: Sequence[Paragraph | Entry | Grid]

    def __str__(self) -> str:
        return "\n".join(str(line) for line in [self.title, *self.paragraphs] if line)


def statement_lines(statement: Term) -> Iterator[Paragraph]:
    clauses = conjuncts(statement)
    for number, clause in enumerate(clauses, 1):
        if len(clauses) > 1:
            yield Paragraph(f"Clause {number}", indent=1)
        _, premises, conclusion = as_written(clause)
        yield from _implication(premises, conclusion)


def _implication(premises: Sequence[Term], conclusion: Term) -> Iterator[Paragraph]:
    for position, premise in enumerate(premises):
        yield Paragraph("and " if position else "if  ", premise)
    yield Paragraph("then", conclusion) if premises else Paragraph(conclusion)


def letters(claim: Claim, formulas: Sequence[Term], known: Sequence[Term] = ()) -> list[Entry]:
    """The variables of these formulas in words, but for those of the `known` ones."""
    free = {word for term in formulas for word in term.free}.difference(*(t.free for t in known))
    lines: dict[str, list[Term]] = {}
    for word in sorted(free, key=lambda word: (word.data[0].lower(), str(word.data))):
        # A proof uses plain letters, such as n and K, in senses of its own.
        is_named = word in LETTERS and isinstance(word.sort, tuple)
        has_words = is_named or word in claim.statement.free or word in claim.letters
        meaning = words_for(word, claim) if has_words else kind_of(word.sort)
        lines.setdefault(meaning, []).append(word)
    return [Entry(words, meaning) for meaning, words in lines.items()]


def definitions(formulas: Sequence[Term], known: Sequence[Term] = ()) -> list[Entry]:
    """Each definition that the formulas use, in words and in symbols, but for the `known`."""
    earlier = glossary(*known)
    return [
        Entry([call], spine(call)[0].data.words, body)
        for call, body in glossary(*formulas)
        if (call, body) not in earlier
    ]


def symbols(claim: Claim) -> list[Entry]:
    """In words alone: the definitions that a reader sees in the statement, and all its letters."""
    seen = _definitions_seen(claim.statement)
    named = [
        found for found in definitions([claim.statement]) if spine(found.symbols[0])[0] in seen
    ]
    return [
        *(Entry(found.symbols, found.words) for found in named),
        *letters(claim, [claim.statement]),
    ]


def _definitions_seen(term: Term) -> set[Term]:
    return {term} if term.op == "defined" else set().union(*map(_definitions_seen, term.args))


def counterexample(claim: Claim, example: Counterexample) -> Passage:
    numbers = [f"{k} = {v}" for k, v in example.instance.items() if isinstance(v, Rational)]
    words = Paragraph(f"Take {', '.join(numbers)}. {example.explanation}", indent=0)
    return Passage(
        f"Counterexample: {example.name}", [words, *map(Grid, tables_of(claim, example))]
    )


def proof_passages(claim: Claim, sections: Sequence[Section]) -> Iterator[Passage]:
    """The names that the proof adds, its own lemmas and steps, and the general lemmas it cites."""
    own = [section for section in sections if not section.is_general]
    formulas = [formula for section in own for formula in section.formulas()]
    cited = {name for section in own for name in section.lemmas()}
    general = [section for section in sections if section.is_general and section.name in cited]
    formulas += [section.statement for section in general]
    statement = [claim.statement]
    if names := [*definitions(formulas, statement), *letters(claim, formulas, statement)]:
        yield Passage("Further names in the proof", names)
    for section in general:
        yield Passage(f"General lemma {section.name}", list(_lemma(section)))
    for section in own:
        if section.words:
            steps = list(_steps(section))
            proof = [Paragraph("Proof", indent=1), *steps] if steps else []
            yield Passage(f"Lemma {section.name}", [*_lemma(section), *proof])
        elif steps := list(_steps(section)):
            yield Passage(f"Proof of {section.name}" if section.name else "Proof", steps)


def _lemma(section: Section) -> Iterator[Paragraph]:
    yield Paragraph(section.words)
    yield from (Paragraph("given", formula) for formula in section.setting)
    _, premises, conclusion = as_written(section.statement)
    yield from _implication(premises, conclusion)


def _steps(section: Section) -> Iterator[Paragraph]:
    in_sight = as_written(section.statement).premises if section.words else []
    yield from (Paragraph("Assume", p) for p in section.premises if p not in in_sight)
    number, before = 0, None
    for line in section.lines:
        if isinstance(line, Deduction):
            number += 1
            under = f" (under {', '.join(line.under)})" if line.under else ""
            by = f" [by {', '.join(line.lemmas)}]" if line.lemmas else ""
            yield Paragraph(f"{number}. {line.words}{under}{by}")
            yield Paragraph(line.formula, indent=6)
        elif line.witness is None:
            yield Paragraph(f"Suppose ({line.label})", line.formula)
        elif before == exists(line.witness, line.formula):
            yield Paragraph("Fix such a", line.witness, f"({line.label})", indent=6)
        else:
            yield Paragraph("Choose", line.witness, f"so that ({line.label})", line.formula)
        before = line.formula
