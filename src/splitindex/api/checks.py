"""Checking a class from Python and from pytest."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from splitindex.api.outcome import class_evidence, class_failure, footnotes, table, verdict
from splitindex.api.running import known_ids
from splitindex.impl.base.errors import InputError
from splitindex.impl.core.hypothesis_class import HypothesisClass
from splitindex.inputs.user_files import instance_of
from splitindex.properties.engine.property import Profile
from splitindex.properties.kit.check import Check, ClassResult
from splitindex.properties.kit.checks import FIRST, checks_for, not_checked
from splitindex.properties.kit.own_claims.claims import SplittingClaim

Class = HypothesisClass[Any] | type[HypothesisClass[Any]]
Test = TypeVar("Test", bound=Callable[..., Any])


@dataclass(frozen=True)
class ClassReport:
    """The result of each check that ran, and for each that did not, the reason."""

    results: list[ClassResult]
    not_checked: dict[str, str]

    @property
    def ok(self) -> bool:
        return all(result.ok for result in self.results)

    def __bool__(self) -> bool:
        return self.ok

    def __getitem__(self, check_id: str) -> ClassResult:
        return {result.id: result for result in self.results}[check_id]

    def __repr__(self) -> str:
        return self.text()

    def text(self, rerun: Callable[[str], str] | None = None) -> str:
        """`rerun` gives the command that reproduces a failed check."""
        rows = [(r.id, r.status, r.basis, class_evidence(r)) for r in self.results]
        failures = [class_failure(r, rerun and rerun(r.id)) for r in self.results if not r.ok]
        notes = footnotes(self.results, self.not_checked)
        return "\n\n".join([table(rows), notes, *failures, verdict(self.results)])


class CheckFailed(AssertionError):
    """A class broke a rule, or a claim fell short. `report` holds every result."""

    def __init__(self, report: ClassReport) -> None:
        super().__init__(report)
        self.report = report

    def __str__(self) -> str:
        return "\n\n".join(class_failure(result) for result in self.report.results if not result.ok)


def run_checks(
    space: HypothesisClass[Any],
    checks: Sequence[Check],
    asked: Iterable[str],
    run: Callable[[list[Check]], Iterable[ClassResult]],
) -> ClassReport:
    """Run those asked for, or else all. If one of the `FIRST` fails, the others are not run."""
    by_id, absent = {check.id: check for check in checks}, not_checked(space)
    ids = known_ids(asked, [*by_id, *absent])
    if not (chosen := [by_id[name] for name in ids if name in by_id]):
        raise InputError(f"{ids[0]} has nothing to check: {absent[ids[0]]}")
    skipped = {name: absent[name] for name in ids if name not in by_id}
    results = list(run([check for check in chosen if check.id in FIRST]))
    rest = [check for check in chosen if check.id not in FIRST]
    if broken := [result.id for result in results if not result.ok]:
        skipped |= {check.id: f"{min(broken, key=FIRST.index)} must pass first" for check in rest}
    else:
        results += run(rest)
    return ClassReport(sorted(results, key=lambda result: ids.index(result.id)), skipped)


def check_class(
    space: Class,
    claims: Iterable[SplittingClaim] = (),
    *,
    only: Iterable[str] = (),
    profile: str = "quick",
    seed: int = 0,
    raises: bool = True,
) -> ClassReport:
    """Check the contract, the claims about all classes, the class's `claims`, and these claims.

    If any falls short it raises `CheckFailed`, unless `raises` is false.
    """
    instance, effort = instance_of(space), _profile(profile)
    report = run_checks(
        instance,
        checks_for(instance, claims),
        [only] if isinstance(only, str) else only,
        lambda checks: [check.run(instance, effort, seed) for check in checks],
    )
    if raises and not report.ok:
        raise CheckFailed(report)
    return report


def parametrize_with_checks(
    spaces: Iterable[Class], *, profile: str = "quick", seed: int = 0
) -> Callable[[Test], Test]:
    """A pytest decorator for `def test(space, check): check(space)`: one test for each check."""
    import pytest

    def require(check: Check, space: HypothesisClass[Any]) -> ClassResult:
        __tracebackhide__ = True
        result = check.run(space, _profile(profile), seed)
        if not result.ok:
            raise CheckFailed(ClassReport([result], {}))
        return result

    if not isinstance(spaces, Iterable) or not (instances := [*map(instance_of, spaces)]):
        raise InputError("parametrize_with_checks needs a list of one or more classes")
    cases = [
        pytest.param(space, partial(require, check), id=f"{type(space).__name__}-{check.id}")
        for space in instances
        for check in checks_for(space)
    ]
    return pytest.mark.parametrize(("space", "check"), cases)


def _profile(name: str) -> Profile:
    if name not in list(Profile):
        raise InputError(f"the profile is {' or '.join(Profile)}, not {name!r}")
    return Profile(name)
