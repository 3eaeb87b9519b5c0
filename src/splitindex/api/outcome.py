"""How the result of verifying a claim is put into words and into JSON."""

import shlex
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from textwrap import indent
from typing import Any

from splitindex.api.columns import aligned
from splitindex.properties.engine.status import Result
from splitindex.properties.kit.check import Basis, ClassResult
from splitindex.theory.claims.claim import Claim

BASES = {
    Basis.EXACT: "each case was decided exactly, on the class itself",
    Basis.STATISTICAL: "by confidence bounds, each of which errs with chance at most 1e-12",
    Basis.DISCRETISATION: "holds only for tables of drawn points; a cells method makes it exact",
}


def evidence(claim: Claim, result: Result) -> str:
    """One line on what the run checked."""
    if result.refutations:
        count = len(result.refutations)
        return f"{count} exact counterexample{'s' * (count > 1)}; repaired as {claim.repaired_by}"
    return _testing(result)


def class_evidence(result: ClassResult) -> str:
    return (
        "a counterexample" if result.refutations else "; ".join([_testing(result), *result.notes])
    )


def _testing(result: Result) -> str:
    parts = [f"{result.cases:,} cases"]
    if result.least_slack is not None:
        parts.append(f"least slack {float(result.least_slack):.2g}")
    if proof := result.proof:
        parts.append(f"{len(proof.steps)} solver steps")
        if proof.assumptions:
            parts.append(f"assumes {' and '.join(proof.assumptions)}")
    return ", ".join(parts)


def table(rows: Sequence[Sequence[str]]) -> str:
    return "\n".join(aligned(rows))


def failure(result: Result, rerun: str | None, lines: Sequence[str] = ()) -> str:
    """Why the result falls short, after these lines, and the command that shows it again."""
    details = [*lines, *(f"{cause}: {message}" for cause, message in result.failures)]
    details += [f"to reproduce: {rerun}"] if rerun else []
    heading = f"{result.id} must be {result.reach}, but is {result.status}"
    return "\n".join([heading, *(indent(detail, "  ") for detail in details)])


def class_failure(result: ClassResult, rerun: str | None = None) -> str:
    found = [f"counterexample ({result.basis}): {text}" for text in result.refutations.values()]
    return failure(result, rerun, [result.statement, *found])


def footnotes(results: Sequence[ClassResult], not_checked: Mapping[str, str]) -> str:
    used = {result.basis for result in results}
    lines = [f"{basis}: {meaning}" for basis, meaning in BASES.items() if basis in used]
    by_reason = defaultdict(list)
    for name, reason in not_checked.items():
        by_reason[reason].append(name)
    lines += [f"not checked: {', '.join(names)} ({why})" for why, names in by_reason.items()]
    return "\n".join(lines)


def verdict(results: Sequence[Result]) -> str:
    counts = Counter(result.status for result in results)
    tally = ", ".join(f"{count} {status}" for status, count in counts.most_common())
    return f"{'ok' if all(result.ok for result in results) else 'FAILED'}: {tally}"


def rerun_command(claim_id: str, profile: str, seed: int, extra: Sequence[str] = ()) -> str:
    return shlex.join(
        ["splitindex", "verify", claim_id, *extra, "--profile", profile, "--seed", str(seed)]
    )


def summary(result: Result) -> dict[str, Any]:
    proof = result.proof
    of_class = ("statement", "basis", "notes") if isinstance(result, ClassResult) else ()
    return {
        "id": result.id,
        "status": result.status,
        "reach": result.reach,
        "ok": result.ok,
        "cases": result.cases,
        "least_slack": result.least_slack,
        "properties": [tally._asdict() for tally in result.tallies],
        "obligations": len(proof.steps) if proof else 0,
        "axioms": proof.axioms if proof else [],
        "assumptions": proof.assumptions if proof else [],
        "counterexamples": result.refutations,
        "failures": [found._asdict() for found in result.failures],
        **{key: getattr(result, key) for key in of_class},
    }
