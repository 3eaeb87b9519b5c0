"""A proof as a reader follows it, read off its derivation.

The account has a section for each lemma and part, before its first use, and then the claim's own.
A section lists its named steps, each after those that it uses, with the hypotheses in force.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from splitindex.theory.kernel.rules import Theorem
from splitindex.theory.kernel.terms import Term, normal
from splitindex.theory.language.derivation import (
    LemmaNote,
    StepNote,
    WitnessNote,
    derivation,
    note_of,
)
from splitindex.theory.language.logic import exists
from splitindex.theory.language.syntax import unpack


class Supposition(NamedTuple):
    """A hypothesis that some steps use. If it has a `witness`, it is how that is chosen."""

    label: str
    formula: Term
    witness: Term | None


class Deduction(NamedTuple):
    """A named step. It holds under the section's premises and the suppositions of these labels."""

    words: str
    formula: Term
    under: list[str]
    lemmas: list[str]


@dataclass
class Section:
    """The statement holds under the `setting`. Its proof starts by assuming the `premises`."""

    name: str
    words: str
    is_general: bool
    statement: Term
    setting: list[Term]
    premises: list[Term] = field(default_factory=list)
    lines: list[Supposition | Deduction] = field(default_factory=list)

    def formulas(self) -> list[Term]:
        stated = [self.statement, *self.setting, *self.premises]
        return stated + [line.formula for line in self.lines]

    def lemmas(self) -> list[str]:
        return [name for line in self.lines if isinstance(line, Deduction) for name in line.lemmas]


def account(theorem: Theorem) -> list[Section]:
    """The last section is the theorem's own, and has no name."""
    sections: dict[tuple[str, Term], Section] = {}
    for earlier in derivation(theorem, opens=lambda step: not _is_routine(step)):
        if isinstance(note := note_of(earlier), LemmaNote) and not note.is_routine:
            section = _section(note, earlier)
            sections.setdefault((note.name, earlier.conclusion), section)
    return [*sections.values(), _section(LemmaNote(""), theorem)]


def _is_routine(theorem: Theorem) -> bool:
    return isinstance(note := note_of(theorem), LemmaNote) and note.is_routine


def _within_section(theorem: Theorem) -> bool:
    return not isinstance(note_of(theorem), LemmaNote)


def _section(lemma: LemmaNote, theorem: Theorem) -> Section:
    written, witnesses = _hypotheses(theorem)
    setting = [formula for key, formula in written.items() if key in theorem.hypotheses]
    section = Section(lemma.name, lemma.words, lemma.is_general, theorem.conclusion, setting)
    premises = {normal(premise) for premise in unpack(theorem.conclusion).premises}
    labels: dict[Term, str] = {}

    def suppose(key: Term) -> None:
        labels[key] = f"H{len(labels) + 1}"
        section.lines.append(Supposition(labels[key], written[key], witnesses.get(key)))

    for step in derivation(theorem, opens=_within_section):
        if not isinstance(note := note_of(step), StepNote):
            continue
        in_force = [key for key in written if key in step.hypotheses - theorem.hypotheses]
        for key in in_force:
            if key in premises:
                section.premises += [] if written[key] in section.premises else [written[key]]
            elif key not in labels:
                suppose(key)
        under = [label for key, label in labels.items() if key in in_force]
        line = Deduction(note.words, step.conclusion, under, list(dict.fromkeys(_lemmas(step))))
        if line not in section.lines:
            section.lines.append(line)
        for key, witness in witnesses.items():
            if key not in labels and normal(exists(witness, key)) == normal(step.conclusion):
                suppose(key)
    return section


def _hypotheses(theorem: Theorem) -> tuple[dict[Term, Term], dict[Term, Term]]:
    """By its normal form: each hypothesis as it was written, and the witness that it chooses."""
    written: dict[Term, Term] = {}
    witnesses: dict[Term, Term] = {}
    for step in derivation(
        theorem, opens=lambda step: bool(step.hypotheses) or _within_section(step)
    ):
        if step.rule == "assume":
            written.setdefault(normal(step.conclusion), step.conclusion)
        elif isinstance(note := note_of(step), WitnessNote):
            witnesses[normal(step.conclusion)] = note.witness
    return written, witnesses


def _lemmas(step: Theorem) -> Iterator[str]:
    """The lemmas that a step uses itself, and not through an earlier named step."""

    def is_unnamed(theorem: Theorem) -> bool:
        return not isinstance(note_of(theorem), LemmaNote | StepNote)

    for earlier in derivation(step, opens=is_unnamed):
        if isinstance(note := note_of(earlier), LemmaNote) and not note.is_routine:
            yield note.name


def proves(theorem: Theorem) -> set[Term]:
    """The normal form of all that the derivation shows outright, on its way to the theorem."""
    earlier = (step for step in derivation(theorem) if step.hypotheses <= theorem.hypotheses)
    return {normal(step.conclusion) for step in earlier}
