"""Checks of a class that raise if it fails: in a plain call, and as pytest's tests."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, TypeVar

from splitindex.api.arguments import read_settings
from splitindex.api.report import Report
from splitindex.api.verification import Class, verify_class
from splitindex.impl.base.errors import InputError
from splitindex.inputs.user_files import instance_of
from splitindex.properties.engine.status import Result
from splitindex.properties.kit.check import Check, Space
from splitindex.properties.kit.checks import checks_for
from splitindex.properties.kit.own_claims.claims import SplittingClaim

Test = TypeVar("Test", bound=Callable[..., Any])


class CheckFailed(AssertionError):
    """A class broke a rule, or a claim about it fell short. The message says how.

    Attributes
    ----------
    report : Report
        Every result of the run.

    Examples
    --------
    >>> from splitindex import CheckFailed, Thresholds, check_class
    >>> class Boastful(Thresholds):
    ...     vc_dimension = 0
    >>> try:
    ...     check_class(Boastful, only="vc-dimension")
    ... except CheckFailed as error:
    ...     print(error.report["vc-dimension"].status)
    failed
    """

    def __init__(self, report: Report) -> None:
        super().__init__(report)
        self.report = report

    def __str__(self) -> str:
        return "\n\n".join(self.report.failures())


def check_class(
    space: Class,
    claims: Iterable[SplittingClaim] = (),
    *,
    only: Iterable[str] = (),
    profile: str = "quick",
    seed: int = 0,
    raises: bool = True,
) -> Report:
    """Check a class's methods, its `claims`, and these claims.

    Parameters
    ----------
    space : HypothesisClass
        An instance, or a class that needs no arguments.
    claims : list of what `splitting_claim` returns
        More claims about it.
    only : str or list of str
        The ids of the checks to run. None means all.
    profile, seed
        As for `verify`.
    raises : bool
        Whether to raise `CheckFailed` if a check falls short.

    Returns
    -------
    Report

    Examples
    --------
    >>> from splitindex import Thresholds, check_class
    >>> check_class(Thresholds, only=["labels", "cells"]).ok
    True
    """
    instance, asked = instance_of(space), [only] if isinstance(only, str) else only
    report = verify_class(instance, claims, read_settings(profile, seed, asked, instance))
    if raises and not report.ok:
        raise CheckFailed(report)
    return report


def parametrize_with_checks(
    spaces: Iterable[Class], *, profile: str = "quick", seed: int = 0
) -> Callable[[Test], Test]:
    """A pytest decorator that makes one test of each check that `check_class` would run.

    Parameters
    ----------
    spaces : list of HypothesisClass
        Instances, or classes that need no arguments.
    profile, seed
        As for `verify`.

    Examples
    --------
    >>> from splitindex import Thresholds, parametrize_with_checks
    >>> @parametrize_with_checks([Thresholds])
    ... def test_my_class(space, check):
    ...     check(space)
    """
    import pytest

    def require(check: Check, space: Space) -> Result:
        __tracebackhide__ = True
        settings = read_settings(profile, seed, [check.id], space)
        result = check.run(space, settings.profile, settings.seed)
        if not result.ok:
            raise CheckFailed(Report([result], {}, settings))
        return result

    if not isinstance(spaces, Iterable) or not (instances := [*map(instance_of, spaces)]):
        raise InputError("parametrize_with_checks needs a list of one or more classes")
    cases = [
        pytest.param(space, partial(require, check), id=f"{type(space).__name__}-{check.id}")
        for space in instances
        for check in checks_for(space)
    ]
    return pytest.mark.parametrize(("space", "check"), cases)
