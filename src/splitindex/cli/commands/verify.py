"""`splitindex verify`: prove and test the claims, or check a class."""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from splitindex.cli.terminal import JsonFlag, counting
from splitindex.report.folder import check_folder
from splitindex.text import to_json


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
    coq: Annotated[bool, typer.Option("--coq", help="Also replay each proof in Coq.")] = False,
    json: JsonFlag = False,
) -> None:
    """Prove and test the paper's claims, or check a class. Exits with 1 if any falls short."""
    from splitindex.api.report import FigureFailed
    from splitindex.cli.running import run_verify
    from splitindex.report.results import summary

    if report is not None:
        check_folder(report)
    run = run_verify(ids or [], profile, seed, jobs, class_name, coq)
    about = {} if class_name is None else {"class": class_name, "not_checked": run.not_checked}
    claims = [summary(result) for result in run.results]
    print(to_json({"ok": run.ok, **about, "claims": claims}) if json else run)
    if report is not None:
        try:
            with counting("drawing") as progress:
                page = run.write(report, progress=progress)
        except FigureFailed as error:
            print(error, file=sys.stderr)
            raise typer.Exit(1) from None
        print(f"the report is in {page}", file=sys.stderr)
    raise typer.Exit(0 if run.ok else 1)
