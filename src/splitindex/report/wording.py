"""How results are put into words."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from textwrap import indent

from splitindex.impl.sampling.confidence import ERROR_RATE
from splitindex.properties.engine.status import Result
from splitindex.properties.kit.check import Basis
from splitindex.theory.claims.claim import Claim
from splitindex.theory.ledger import LEDGER

BASES = {
    Basis.EXACT: "each case was decided exactly, on the class itself",
    Basis.STATISTICAL: "by confidence bounds, each of which errs with chance at most 1e-12",
}


def paper_claim(result: Result) -> Claim | None:
    """The ledger's claim, unless the result is about one class alone."""
    return None if result.basis else LEDGER[result.id]


def stated_claim(result: Result) -> Claim | None:
    """The same, or the claim that a check of a class states, if it has a formula."""
    if result.formula is None:
        return None
    return paper_claim(result) or Claim(result.id, result.formula, result.statement)


def evidence(result: Result) -> str:
    """One line on what the run checked."""
    if result.refutations:
        if claim := paper_claim(result):
            count = len(result.refutations)
            noun = "counterexample" if count == 1 else "counterexamples"
            return f"{count} exact {noun}; repaired as {claim.repaired_by}"
        return "a counterexample"
    parts = [f"{result.cases:,} {'case' if result.cases == 1 else 'cases'}"]
    if len(clauses := result.cases_by_clause) > 1:
        parts[0] += f" ({' + '.join(f'{cases:,}' for cases in clauses)} by clause)"
    if result.least_slack is not None:
        parts.append(f"least slack {float(result.least_slack):.2g}")
    if proof := result.proof:
        parts.append(f"{len(proof.scripts)} solver steps")
        if result.coq:
            parts.append("checked by Coq")
    return "; ".join([", ".join(parts), *result.notes])


def row(result: Result) -> list[str]:
    basis = [result.basis] if result.basis else []
    return [result.id, result.status, *basis, evidence(result)]


def failure(result: Result, rerun: str | None) -> str:
    """Why the result falls short, and the command that shows it again."""
    details = []
    if result.basis:
        details.append(result.statement)
        details += [f"counterexample ({result.basis}): {on}" for on in result.refutations.values()]
    details += [f"{cause}: {message}" for cause, message in result.failures]
    if rerun:
        details.append(f"to reproduce: {rerun}")
    heading = f"{result.id} must be {result.reach}, but is {result.status}"
    return "\n".join([heading, *(indent(detail, "  ") for detail in details)])


def false_alarm_rate(results: Sequence[Result]) -> float:
    """The union bound over every confidence interval that the checks made."""
    return ERROR_RATE * sum(result.intervals for result in results)


def footnotes(results: Sequence[Result], not_checked: Mapping[str, str]) -> list[str]:
    used = {result.basis for result in results}
    lines = [f"{basis}: {meaning}" for basis, meaning in BASES.items() if basis in used]
    if intervals := sum(result.intervals for result in results):
        lines.append(
            f"confidence intervals: {intervals:,}, so the chance that any errs is at most "
            f"{false_alarm_rate(results):.6g}"
        )
    by_reason = defaultdict(list)
    for name, reason in not_checked.items():
        by_reason[reason].append(name)
    return lines + [f"not checked: {', '.join(names)} ({why})" for why, names in by_reason.items()]


def verdict(results: Sequence[Result]) -> str:
    counts = Counter(result.status for result in results)
    tally = ", ".join(f"{count} {status}" for status, count in counts.most_common())
    return f"{'ok' if all(result.ok for result in results) else 'FAILED'}: {tally}"
