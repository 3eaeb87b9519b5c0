"""Checking a class that the command line names. Each process loads it for itself."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import cast
from uuid import UUID, uuid4

from splitindex.api.checks import ClassReport, run_checks
from splitindex.api.running import results_as_they_come
from splitindex.inputs.classes import CLASSES, load_class
from splitindex.inputs.user_files import file_of, running_user_code
from splitindex.properties.engine.property import Profile
from splitindex.properties.kit.check import Check, ClassResult, Space
from splitindex.properties.kit.checks import FIRST, checks_for
from splitindex.theory.kernel.terms import Term


def verify_class(
    text: str,
    ids: Sequence[str],
    profile: Profile,
    seed: int,
    jobs: int | None,
    advance: Callable[[str], None],
) -> ClassReport:
    """`advance` is told the id of each check as it ends."""

    def run(checks: list[Check]) -> Iterator[ClassResult]:
        names = [check.id for check in checks]
        workers = 1 if set(names) <= set(FIRST) else jobs  # those take less than a worker's start
        for result in results_as_they_come(names, profile, seed, workers, verify):
            advance(result.id)
            yield cast(ClassResult, result)

    # A process may hold the class of an earlier run, from another folder or an earlier file.
    file, token = file_of(text), uuid4()
    anywhere = text if text in CLASSES else f"{Path(file).absolute()}{text[len(file) :]}"
    space, checks = _load(text)
    verify = partial(_verify, anywhere, token)
    return run_checks(space, list(checks.values()), ids, run)


def formulas_of(text: str) -> dict[str, Term]:
    """The statement of each of the class's checks that has one in the logic."""
    checks = _load(text)[1].values()
    return {check.id: check.formula for check in checks if check.formula is not None}


def _load(text: str) -> tuple[Space, dict[str, Check]]:
    space = load_class(text)
    with running_user_code():
        return space, {check.id: check for check in checks_for(space)}


@lru_cache(maxsize=1)
def _loaded(text: str, _run: UUID) -> tuple[Space, dict[str, Check]]:
    return _load(text)


def _verify(text: str, run: UUID, check_id: str, profile: Profile, seed: int) -> ClassResult:
    space, checks = _loaded(text, run)
    return checks[check_id].run(space, profile, seed)
