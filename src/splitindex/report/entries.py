"""A claim and its result, with all that the report says of the two."""

from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import sha256

from splitindex.api import outcome
from splitindex.api.verification import Verification
from splitindex.properties.engine.status import Result, SolverStep
from splitindex.properties.kit.check import ClassResult
from splitindex.theory import ledger
from splitindex.theory.claims.claim import Claim
from splitindex.theory.kernel.terms import Term
from splitindex.theory.language.fingerprint import fingerprint


@dataclass(frozen=True)
class Entry:
    """`claim` is the ledger's. A class's check has none, and may be stated in words alone."""

    result: Result
    rerun: str
    summary: str
    evidence: str
    formula: Term | None
    claim: Claim | None = None

    @property
    def id(self) -> str:
        return self.result.id

    @property
    def statement_hash(self) -> str:
        if self.formula is None:
            return sha256(self.summary.encode(errors="backslashreplace")).hexdigest()
        return fingerprint(self.formula)

    @property
    def steps(self) -> list[SolverStep]:
        return self.result.proof.steps if self.result.proof else []

    @property
    def grounds(self) -> list[str]:
        """The axioms and the textbook facts that the kernel saw the proof use."""
        proof = self.result.proof
        return [*proof.axioms, *proof.assumptions] if proof else []

    def obligations(self) -> Iterator[tuple[str, SolverStep]]:
        """Each solver step, with its name in the archive."""
        for number, step in enumerate(self.steps, 1):
            yield f"{self.id}/{number:04}.smt2", step


def entries_of(run: Verification) -> list[Entry]:
    return [_entry(result, run) for result in run.results]


def _entry(result: Result, run: Verification) -> Entry:
    rerun = run.rerun(result.id)
    if isinstance(result, ClassResult):
        evidence = f"{outcome.class_evidence(result)} ({result.basis})"
        return Entry(result, rerun, result.statement, evidence, run.formulas.get(result.id))
    claim = ledger.LEDGER[result.id]
    return Entry(
        result, rerun, claim.summary, outcome.evidence(claim, result), claim.statement, claim
    )
