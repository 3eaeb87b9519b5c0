"""The proofs of a run as a Coq project."""

from collections.abc import Sequence

from splitindex.properties.engine.status import Result
from splitindex.report.wording import stated_claim
from splitindex.theory.export.project import Project


def coq_project(results: Sequence[Result]) -> Project:
    """From the derivations that the run kept, so that nothing is proved again."""
    theorems = {result.id: result.proof.derivation[-1] for result in results if result.proof}
    claims = [claim for claim in map(stated_claim, results) if claim and claim.id in theorems]
    return Project.of(claims, theorems)
