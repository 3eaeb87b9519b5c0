"""A run of `verify` for the commands: on a class that is named by text, under a progress bar."""

from collections.abc import Sequence
from dataclasses import replace

from splitindex.api.report import Report
from splitindex.api.verification import verify
from splitindex.cli.terminal import counting
from splitindex.inputs.classes import load_class
from splitindex.inputs.user_files import running_user_code


def run_verify(
    ids: Sequence[str],
    profile: str,
    seed: int,
    jobs: int | None,
    class_option: str | None,
    coq: bool,
) -> Report:
    if class_option is None:
        with counting("verifying") as progress:
            return verify(*ids, profile=profile, seed=seed, jobs=jobs, progress=progress, coq=coq)
    space = load_class(class_option)
    with running_user_code(), counting("checking") as progress:
        report = verify(
            *ids, space=space, profile=profile, seed=seed, jobs=jobs, progress=progress, coq=coq
        )
    settings = replace(report.settings, class_option=class_option)
    return replace(report, settings=settings)
