"""`show`: a claim set out for a reader, as text and for a notebook."""

from collections.abc import Iterator
from dataclasses import dataclass
from inspect import getdoc
from textwrap import fill
from typing import NamedTuple

from splitindex.api.arguments import known_ids
from splitindex.properties.engine.judge import Failure
from splitindex.properties.engine.status import check_proof
from splitindex.properties.kit.own_claims.claims import SplittingClaim
from splitindex.text import WIDTH, one_screen, plain
from splitindex.theory.claims.claim import Claim
from splitindex.theory.claims.facts import FACTS
from splitindex.theory.kernel.rules import AXIOMS
from splitindex.theory.kernel.terms import Term
from splitindex.theory.language.printing import as_text, glossary
from splitindex.theory.language.syntax import as_written, conjuncts
from splitindex.theory.ledger import LEDGER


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


class Section(NamedTuple):
    title: str
    paragraphs: list[Paragraph]

    def __str__(self) -> str:
        return "\n".join(str(line) for line in [self.title, *self.paragraphs] if line)


@dataclass(frozen=True, repr=False)
class Exposition:
    """What `show` returns."""

    sections: list[Section]

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.sections))

    def __repr__(self) -> str:
        return one_screen(str(self).splitlines())

    def _repr_html_(self) -> str:
        from splitindex.report.page import render

        return render("notebook_claim.html", sections=self.sections)


def show(claim: str | SplittingClaim) -> Exposition:
    """A claim's statement and definitions, with its proof or its counterexamples.

    Parameters
    ----------
    claim : str, or what `splitting_claim` returns
        The id of one of the paper's claims, or a claim of your own. Any proof is run afresh.

    Returns
    -------
    Exposition
        `print` gives the text of `splitindex show`. In a notebook it is typeset.

    Examples
    --------
    >>> from splitindex import show
    >>> print(show("lemma-1"))  # doctest: +ELLIPSIS
    lemma-1 (section ... of the paper)
    ...
      then Splittable(S, (1 − α)·ε, ε, α·ε)
    ...
    """
    if isinstance(claim, SplittingClaim):
        return Exposition(list(_sections(claim.claim)))
    (claim_id,) = known_ids([claim], LEDGER)
    return Exposition(list(_sections(LEDGER[claim_id])))


def _sections(claim: Claim) -> Iterator[Section]:
    place = f"section {claim.section} of the paper" if claim.section else "not in the paper"
    has_words = claim.summary != as_text(claim.statement)
    yield Section(
        f"{claim.id} ({place})", [Paragraph(claim.summary, indent=0)] if has_words else []
    )
    if claim.remark:
        yield _prose(claim.remark)
    title = "Statement (each free letter stands for anything of its kind)"
    yield Section(title, list(_statement(claim.statement)))
    if entries := glossary(claim.statement):
        yield Section("Definitions", [Paragraph(call, ":=", body) for call, body in entries])
    yield from _refutation(claim) if claim.counterexamples else _proof(claim)


def _prose(text: str) -> Section:
    return Section("", [Paragraph(text, indent=0)])


def _statement(statement: Term) -> Iterator[Paragraph]:
    clauses = conjuncts(statement)
    for number, clause in enumerate(clauses, 1):
        if len(clauses) > 1:
            yield Paragraph(f"Part {number}", indent=1)
        _, premises, conclusion = as_written(clause)
        for position, premise in enumerate(premises):
            yield Paragraph("and " if position else "if  ", premise)
        yield Paragraph("then" if premises else "", conclusion)


def _refutation(claim: Claim) -> Iterator[Section]:
    for example in claim.counterexamples:
        values = [Paragraph(f"{name} = {plain(value)}") for name, value in example.instance.items()]
        yield Section(f"Counterexample: {example.name}", [*values, Paragraph(example.explanation)])
    yield Section("The step that does not follow", [Paragraph(claim.gap)])
    repair = LEDGER[claim.repaired_by]
    yield Section(f"Repaired as {repair.id}", [Paragraph(repair.summary)])
    yield _prose("The paper's conclusions stand.")


def _proof(claim: Claim) -> Iterator[Section]:
    proof = check_proof(claim)
    if proof is None:
        yield _prose("There is no machine proof. `splitindex verify` tests this claim.")
        return
    if isinstance(proof, Failure):
        yield Section("The proof fails", [Paragraph(line) for line in proof.message.splitlines()])
        return
    steps = []
    named = dict.fromkeys((step.name, step.goal) for step in proof.steps if step.name)
    for number, (name, goal) in enumerate(named, 1):
        steps += [Paragraph(f"{number}. {name}"), Paragraph(goal, indent=6)]
    title = f"Proof (the named steps among {len(proof.steps)}, each decided by z3 and cvc5)"
    yield Section(title, steps)
    used = [axiom for axiom in AXIOMS if axiom.__name__ in proof.axioms]
    axioms = [Paragraph(f"{axiom.__name__}: {getdoc(axiom)}") for axiom in used]
    yield Section("Axioms used", axioms or [Paragraph("none")])
    if proof.assumptions:
        facts = [Paragraph(f"{name}: {FACTS[name].summary}") for name in proof.assumptions]
        yield Section("Textbook facts assumed", facts)
