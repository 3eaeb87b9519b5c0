"""From the evidence of one run to a claim's status."""

import traceback
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from fractions import Fraction
from time import perf_counter
from typing import Any, NamedTuple

from splitindex.impl.sampling.confidence import intervals_made
from splitindex.properties.engine.judge import Cause, Failure, judge
from splitindex.properties.engine.property import Profile, Property
from splitindex.properties.engine.trials import Trials
from splitindex.theory.claims.claim import Claim, Status
from splitindex.theory.kernel.rules import Countermodel, Theorem, establishes
from splitindex.theory.kernel.terms import KernelError, Term, normal
from splitindex.theory.language.account import Section, account, proves
from splitindex.theory.language.derivation import axioms_of, derivation, solver_scripts
from splitindex.theory.language.syntax import conjuncts
from splitindex.theory.ledger import LEDGER


class ProofRecord(NamedTuple):
    """What is read off a derivation: its account, its solver steps, and all that it rests on."""

    sections: list[Section]
    scripts: list[str]
    axioms: list[str]
    rests_on: list[str]
    derivation: list[Theorem]  # premises first, so that sending it to a process recurses little


class Tally(NamedTuple):
    """What one property, or one counterexample, showed."""

    name: str
    cases: int
    least_slack: Fraction | None = None
    clause: int = 0


@dataclass(repr=False)
class Result:
    """The evidence on one claim, or on one check of a class. The status follows from it.

    Attributes
    ----------
    id, statement : str
        The claim's name, and what it says.
    formula : Term or None
        The statement in the logic. A rule for a class's methods is in words alone.
    status, reach : str
        What the evidence shows, and what it must show. `ok` says whether it does.
    cases : int
        The distinct instances that met the premises and were not trivial.
    cases_by_clause : list of int
        The same for each clause of a statement A ∧ B ∧ ..., in order.
    intervals : int
        How many confidence intervals the check made. Each errs with chance at most 10⁻¹².
    failures : list
        Each reason for falling short, with a `cause` and a `message`.
    basis : str or None
        For a check of a class: "exact" or "statistical".
    notes : list of str
        The check's remarks.
    counterexample
        If a claim of your own is refuted: the edge set's `pairs`, `epsilon` and `centre`.
    coq : bool or None
        Whether Coq accepted the proof, or None if it was not asked.

    Examples
    --------
    >>> from splitindex import Thresholds, verify
    >>> verify("labels", space=Thresholds)["labels"]
    <Result labels: tested, cases: 200>
    """

    id: str
    reach: Status
    proof: ProofRecord | None = None
    tallies: list[Tally] = field(default_factory=list)
    refutations: dict[str, str] = field(default_factory=dict)
    failures: list[Failure] = field(default_factory=list)
    seconds: float = 0.0
    intervals: int = 0
    statement: str = ""
    formula: Term | None = None
    basis: str | None = None
    notes: list[str] = field(default_factory=list)
    counterexample: Any = None
    coq: bool | None = None

    @property
    def cases(self) -> int:
        return sum(tally.cases for tally in self.tallies) + len(self.refutations)

    @property
    def cases_by_clause(self) -> list[int]:
        cases: Counter[int] = Counter()
        for tally in self.tallies:
            cases[tally.clause] += tally.cases
        return [cases[clause] for clause in range(max(cases, default=-1) + 1)]

    @property
    def least_slack(self) -> Fraction | None:
        slacks = (tally.least_slack for tally in self.tallies)
        return min((slack for slack in slacks if slack is not None), default=None)

    @property
    def status(self) -> Status:
        if self.failures or not self.cases:
            return Status.FAILED
        if self.refutations:
            return Status.REFUTED
        return Status.TESTED if self.proof is None else Status.PROVED

    @property
    def ok(self) -> bool:
        return self.status.reaches(self.reach)

    def __repr__(self) -> str:
        short = "" if self.ok else f" but must be {self.reach}"
        return f"<Result {self.id}: {self.status}{short}, cases: {self.cases:,}>"


def crash(error: BaseException) -> Failure:
    return Failure(Cause.CRASH, "".join(traceback.format_exception(error, limit=-4)).rstrip())


@contextmanager
def gathering(
    result: Result, explain: Callable[[BaseException], Failure] = crash
) -> Iterator[None]:
    """Measure the work on a result. An error becomes its failure, and spares the other results."""
    start, intervals = perf_counter(), intervals_made.get()
    try:
        yield
    except (Exception, SystemExit) as error:
        result.failures.append(explain(error))
    result.seconds = perf_counter() - start
    result.intervals = intervals_made.get() - intervals


def check_proof(claim: Claim) -> ProofRecord | Failure | None:
    """Run the claim's proof, if it has one, and see that it is a proof of the statement."""
    if claim.proof is None:
        return None
    try:
        theorem = claim.proof(claim.statement)
    except KernelError as error:
        cause = Cause.COUNTERMODEL if isinstance(error, Countermodel) else Cause.NO_PROOF
        return Failure(cause, str(error))
    if not establishes(theorem, claim.statement):
        return Failure(Cause.NO_PROOF, "the theorem is not the statement, or assumes more")
    shown = proves(theorem) - {normal(claim.statement)}
    used = [other.id for other in LEDGER.values() if normal(other.statement) in shown]
    steps = list(derivation(theorem))
    return ProofRecord(account(theorem), solver_scripts(theorem), axioms_of(theorem), used, steps)


def verify_claim(
    claim: Claim, properties: Sequence[Property], profile: Profile = Profile.QUICK, seed: int = 0
) -> Result:
    """Check the proof, and then the counterexamples or else the properties."""
    result = Result(claim.id, claim.reach, statement=claim.summary, formula=claim.statement)
    with gathering(result):
        proof = check_proof(claim)
        if isinstance(proof, Failure):
            result.failures.append(proof)
        else:
            result.proof = proof
        if claim.counterexamples:
            _refute(claim, properties, result)
        else:
            _test(claim, properties, profile, seed, result)
    return result


def _refute(claim: Claim, properties: Sequence[Property], result: Result) -> None:
    (prop,) = properties
    for example in claim.counterexamples:
        verdict = judge(claim, prop, example.instance, seed=0)
        if verdict.failure and verdict.failure.cause is Cause.COUNTEREXAMPLE:
            result.refutations[example.name] = verdict.failure.message.partition("\non ")[0]
        else:
            reason = "the conclusion does not fail" if verdict.counts else "it is no case"
            result.failures.append(Failure(Cause.NOT_REFUTED, f"{example.name}: {reason}"))


def _test(
    claim: Claim, properties: Sequence[Property], profile: Profile, seed: int, result: Result
) -> None:
    for clause in range(len(conjuncts(claim.statement))):
        if all(prop.clause != clause for prop in properties):
            result.failures.append(Failure(Cause.TOO_FEW_CASES, f"nothing tests clause {clause}"))
    for prop in properties:
        search = Trials(claim, prop, seed).run(profile)
        result.tallies.append(Tally(prop.name, search.cases, search.least_slack, prop.clause))
        if search.failure:
            cause, message = search.failure
            result.failures.append(Failure(cause, f"{prop.name}: {message}"))
            if cause is Cause.COUNTEREXAMPLE:
                return
