"""`show`: a claim set out for a reader, as text and for a notebook."""

from collections.abc import Iterator
from dataclasses import dataclass
from inspect import getdoc

from splitindex.api.arguments import known_ids
from splitindex.passages import (
    Paragraph,
    Passage,
    counterexample,
    definitions,
    letters,
    proof_passages,
    statement_lines,
)
from splitindex.properties.engine.judge import Failure
from splitindex.properties.engine.status import check_proof
from splitindex.properties.kit.own_claims.claims import SplittingClaim
from splitindex.text import one_screen
from splitindex.theory.claims.claim import Claim
from splitindex.theory.kernel.rules import AXIOMS
from splitindex.theory.language.printing import as_text
from splitindex.theory.ledger import LEDGER, TOPIC_OF


@dataclass(frozen=True, repr=False)
class Exposition:
    """What `show` returns."""

    sections: list[Passage]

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
    topic = f"Its source is under the name {TOPIC_OF[claim_id]}"
    source = _prose(f"{topic}, in theory/claims, theory/proofs and properties/claims.")
    return Exposition([*_sections(LEDGER[claim_id]), source])


def _sections(claim: Claim) -> Iterator[Passage]:
    place = f"section {claim.section} of the paper" if claim.section else "not in the paper"
    has_words = claim.summary != as_text(claim.statement)
    yield Passage(
        f"{claim.id} ({place})", [Paragraph(claim.summary, indent=0)] if has_words else []
    )
    if claim.remark:
        yield _prose(claim.remark)
    title = "Statement (it holds whatever its free letters stand for)"
    yield Passage(title, list(statement_lines(claim.statement)))
    yield Passage("Letters", letters(claim, [claim.statement]))
    if defined := definitions([claim.statement]):
        yield Passage("Definitions", defined)
    yield from _refutation(claim) if claim.counterexamples else _proof(claim)


def _prose(text: str) -> Passage:
    return Passage("", [Paragraph(text, indent=0)])


def _refutation(claim: Claim) -> Iterator[Passage]:
    yield from (counterexample(claim, example) for example in claim.counterexamples)
    yield Passage("The step that does not follow", [Paragraph(claim.gap)])
    repair = LEDGER[claim.repaired_by]
    yield Passage(f"Repaired as {repair.id}", [Paragraph(repair.summary)])
    yield _prose("The paper's conclusions stand.")


def _proof(claim: Claim) -> Iterator[Passage]:
    proof = check_proof(claim)
    if proof is None:
        yield _prose("There is no machine proof. `splitindex verify` tests this claim.")
        return
    if isinstance(proof, Failure):
        yield Passage("The proof fails", [Paragraph(line) for line in proof.message.splitlines()])
        return
    yield from proof_passages(claim, proof.sections)
    count = f"{len(proof.scripts)} solver steps, each decided by z3 and cvc5"
    yield _prose(f"Routine steps are left out. In all there are {count}.")
    if proof.rests_on:
        yield Passage("Claims used", [Paragraph(", ".join(proof.rests_on))])
    used = [axiom for axiom in AXIOMS if axiom.__name__ in proof.axioms]
    axioms = [Paragraph(f"{axiom.__name__}: {getdoc(axiom)}") for axiom in used]
    yield Passage("Axioms used", axioms or [Paragraph("none")])
