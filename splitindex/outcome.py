"""How the result of verifying a claim is put into words and into JSON."""

import shlex
from collections.abc import Sequence
from typing import Any

from properties.verification import Result
from theory.claim import Claim


def evidence(claim: Claim, result: Result) -> str:
    """One line on what the run checked."""
    if result.refutations:
        count = len(result.refutations)
        return f"{count} exact counterexample{'s' * (count > 1)}; repaired as {claim.repaired_by}"
    parts = [f"{result.cases:,} cases"]
    if result.least_slack is not None:
        parts.append(f"least slack {float(result.least_slack):.2g}")
    if proof := result.proof:
        parts.append(f"{len(proof.steps)} solver steps")
        if proof.assumptions:
            parts.append(f"assumes {' and '.join(proof.assumptions)}")
    return ", ".join(parts)


def rerun_command(claim_id: str, profile: str, seed: int, extra: Sequence[str] = ()) -> str:
    return shlex.join(
        ["splitindex", "verify", claim_id, *extra, "--profile", profile, "--seed", str(seed)]
    )


def summary(result: Result) -> dict[str, Any]:
    proof = result.proof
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
        "failures": [failure._asdict() for failure in result.failures],
    }
