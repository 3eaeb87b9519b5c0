"""One run of `verify`, on the ledger or on a class."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from splitindex.api import outcome
from splitindex.api.running import known_ids, results_as_they_come
from splitindex.cli.terminal import progress
from splitindex.impl.base.streams import prints_to_stderr
from splitindex.properties.engine.property import Profile
from splitindex.properties.engine.status import Result
from splitindex.properties.kit.check import ClassResult
from splitindex.theory import ledger
from splitindex.theory.kernel.terms import Term


@dataclass(frozen=True)
class Verification:
    """What was asked, and what was found. No ids `asked` means all of them."""

    results: Sequence[Result]
    profile: Profile = Profile.QUICK
    seed: int = 0
    asked: Sequence[str] = ()
    class_name: str | None = None
    not_checked: dict[str, str] = field(default_factory=dict)
    formulas: dict[str, Term] = field(default_factory=dict)  # of a class's checks

    @property
    def ok(self) -> bool:
        return all(result.ok for result in self.results)

    def rerun(self, claim_id: str) -> str:
        extra = [] if self.class_name is None else ["--class", self.class_name]
        return outcome.rerun_command(claim_id, self.profile, self.seed, extra)

    def text(self) -> str:
        if self.class_name is not None:
            from splitindex.api.checks import ClassReport

            checks = [result for result in self.results if isinstance(result, ClassResult)]
            return ClassReport(checks, self.not_checked).text(self.rerun)
        rows = [(r.id, r.status, outcome.evidence(ledger.LEDGER[r.id], r)) for r in self.results]
        failures = [outcome.failure(r, self.rerun(r.id)) for r in self.results if not r.ok]
        return "\n\n".join([outcome.table(rows), *failures, outcome.verdict(self.results)])


def run_verification(
    ids: Sequence[str], profile: Profile, seed: int, jobs: int | None, class_name: str | None
) -> Verification:
    if class_name is not None:
        from splitindex.api.class_runs import formulas_of, verify_class

        with prints_to_stderr(), progress("checking") as advance:
            found = verify_class(class_name, ids, profile, seed, jobs, advance)
        about = class_name, found.not_checked, formulas_of(class_name)
        return Verification(found.results, profile, seed, ids, *about)
    chosen, finished = known_ids(ids), {}
    with progress("verifying", len(chosen)) as advance:
        for result in results_as_they_come(chosen, profile, seed, jobs):
            finished[result.id] = result
            advance(result.id)
    return Verification([finished[claim_id] for claim_id in chosen], profile, seed, ids)
