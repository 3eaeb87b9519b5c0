"""`splitindex verify`: prove and test the claims, or check a class."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from splitindex.cli.terminal import JsonFlag, to_json
from splitindex.report.folder import PAGE, check_folder

if TYPE_CHECKING:
    from splitindex.api.verification import Verification


def verify(
    ids: Annotated[list[str] | None, typer.Argument(help="Claims to check. Default: all.")] = None,
    profile: Annotated[
        Literal["quick", "thorough"], typer.Option(help="200 or 10,000 cases a claim.")
    ] = "quick",
    seed: Annotated[int, typer.Option(help="The same seed gives the same cases.")] = 0,
    jobs: Annotated[int | None, typer.Option(min=1, help="Processes. Default: one a core.")] = None,
    class_name: Annotated[
        str | None,
        typer.Option(
            "--class",
            metavar="FILE.py:NAME",
            help="Check this class and its claims instead. It may be one of ours, or a CSV table.",
        ),
    ] = None,
    report: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Write index.html, results.json and the evidence here."),
    ] = None,
    json: JsonFlag = False,
) -> None:
    """Prove and test the paper's claims, or check a class. Exits with 1 if any falls short."""
    from splitindex.api.outcome import summary
    from splitindex.api.verification import run_verification
    from splitindex.properties.engine.property import Profile

    if report is not None:
        check_folder(report)
    run = run_verification(ids or [], Profile(profile), seed, jobs, class_name)
    about = {} if class_name is None else {"class": class_name, "not_checked": run.not_checked}
    claims = [summary(result) for result in run.results]
    print(to_json({"ok": run.ok, **about, "claims": claims}) if json else run.text())
    is_whole = report is None or _report(report, run)
    raise typer.Exit(0 if run.ok and is_whole else 1)


def _report(folder: Path, run: "Verification") -> bool:
    """Write the report, and say whether every figure could be computed."""
    from splitindex.report.results import figures_for
    from splitindex.report.writing import write_report

    figures = figures_for(run)
    write_report(folder, run, figures)
    errors = [f"the figure {name} FAILED: {f.error}" for name, f in figures.items() if f.error]
    print(*errors, f"the report is in {folder / PAGE}", sep="\n", file=sys.stderr)
    return not errors
