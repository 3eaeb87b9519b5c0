"""Having Coq check a project, and reading each claim's verdict."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import shorten
from typing import NamedTuple

from splitindex.theory.export.errors import CoqMissing
from splitindex.theory.export.project import LIBRARY, Module, Project

CLASSICAL = frozenset(
    {
        "ClassicalDedekindReals.sig_forall_dec",
        "ClassicalDedekindReals.sig_not_dec",
        "ClassicalEpsilon.constructive_indefinite_description",
        "Classical_Prop.classic",
        "FunctionalExtensionality.functional_extensionality_dep",
        "PropExtensionality.propositional_extensionality",
    }
)
"""All that a proof may assume. They are axioms of Coq's own library."""

MOST_JOBS = 4  # each takes about 0.6 GB
SECONDS = 900  # only ends a runaway file, as a failure


class _Outcome(NamedTuple):
    output: str
    objection: str | None


def find_coq() -> str:
    if path := shutil.which("coqc"):
        return path
    raise CoqMissing(
        "Coq is not installed: there is no coqc on the PATH. On Debian or Ubuntu, run "
        "`sudo apt-get install coq`. For other systems see https://coq.inria.fr/download"
    )


def check(project: Project, jobs: int | None = None) -> dict[str, str | None]:
    """For each claim, None if Coq accepts its proof on classical axioms alone, or else why not."""
    coqc, jobs = find_coq(), min(jobs or os.cpu_count() or 1, MOST_JOBS)
    with TemporaryDirectory(prefix="splitindex-") as folder, _Build(coqc, folder, jobs) as build:
        built = build.run(project.modules())
        verdicts = {i: built[project.module_of(i)].objection for i in project.standing}
        accepted = [claim_id for claim_id, objection in verdicts.items() if objection is None]
        shares = {f"Audit{k}": accepted[k::jobs] for k in range(min(jobs, len(accepted)))}
        built = build.run(project.audit(ids, name) for name, ids in shares.items())
    for name, ids in shares.items():
        verdicts |= dict(zip(ids, _audited(built[name], len(ids)), strict=True))
    return verdicts | project.failures


def _audited(audit: _Outcome, claims: int) -> list[str | None]:
    reports = re.split(r"^(?:Axioms:|Closed under the global context)$", audit.output, flags=re.M)
    if audit.objection or reports[0].strip() or len(reports) != claims + 1:
        return [audit.objection or f"Coq's list of assumptions is unclear: {audit.output}"] * claims
    # Each assumption starts a line, and the rest of its type is indented.
    others = (set(re.findall(r"^\S+", report, re.M)) - CLASSICAL for report in reports[1:])
    return [f"its proof assumes {', '.join(sorted(names))}" if names else None for names in others]


class _Build:
    """Compiles modules as they are written, several at once. On leaving, it ends its processes."""

    def __init__(self, coqc: str, folder: str, jobs: int) -> None:
        self._coqc, self._folder, self._pool = coqc, Path(folder), ThreadPoolExecutor(jobs)
        self._outcomes: dict[str, Future[_Outcome]] = {}
        self._processes: list[subprocess.Popen[str]] = []
        self._is_over = False

    def __enter__(self) -> "_Build":
        return self

    def __exit__(self, *_: object) -> None:
        self._is_over = True
        for process in self._processes:
            process.kill()
        self._pool.shutdown(cancel_futures=True)

    def run(self, modules: Iterable[Module]) -> dict[str, _Outcome]:
        for module in modules:
            self._outcomes[module.name] = self._pool.submit(self._compile, module)
        return {name: future.result() for name, future in self._outcomes.items()}

    def _compile(self, module: Module) -> _Outcome:
        for needed in module.needs:  # they were submitted earlier, so they have started
            if (outcome := self._outcomes[needed].result()).objection:
                return outcome
        file = f"{module.name}.v"
        (self._folder / file).write_text(module.text, encoding="utf-8")
        with subprocess.Popen(
            [self._coqc, "-q", "-noglob", "-Q", ".", LIBRARY, file],
            cwd=self._folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
        ) as process:
            self._processes.append(process)
            try:
                output, errors = process.communicate(timeout=0 if self._is_over else SECONDS)
            except subprocess.TimeoutExpired:
                process.kill()
                return _Outcome("", f"Coq did not finish {file} within {SECONDS} s")
        if process.returncode:
            reason = shorten(errors, 800, placeholder=" …") or f"exit code {process.returncode}"
            return _Outcome(output, f"Coq rejects {file}: {reason}")
        return _Outcome(output, None)
