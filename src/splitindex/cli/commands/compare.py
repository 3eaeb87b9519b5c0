"""`splitindex compare`: see whether a stored run can be reproduced."""

from pathlib import Path
from typing import Annotated, Any

import typer

from splitindex.cli.terminal import JsonFlag, counting
from splitindex.impl.base.errors import InputError
from splitindex.report.stored import Difference, differences, differing, read_results
from splitindex.text import to_json

MOST_SHOWN = 20


def compare(
    stored: Annotated[
        Path, typer.Argument(metavar="STORED", help="A report's folder, or its results.json.")
    ],
    fresh: Annotated[
        Path | None,
        typer.Argument(metavar="[FRESH]", help="Another. Default: repeat the stored run now."),
    ] = None,
    jobs: Annotated[int | None, typer.Option(min=1, help="Processes. Default: one a core.")] = None,
    class_name: Annotated[
        str | None,
        typer.Option("--class", metavar="FILE.py:NAME", help="The class that STORED is about."),
    ] = None,
    json: JsonFlag = False,
) -> None:
    """Compare a fresh run with a stored report. Exits with 1 if they differ, or both failed."""
    before = read_results(stored)
    if class_name is not None and (fresh or before["class"] is None):
        raise InputError("--class is only for repeating a stored run on a class")
    after = read_results(fresh) if fresh else _repeated(before, jobs, class_name)
    found = differences(before, after)
    setting = list(differing(before["environment"], after["environment"]))
    ok = after["ok"] and not found
    if json:
        listed = {"differences": found, "environment": setting}
        lists = {key: [one._asdict() for one in value] for key, value in listed.items()}
        print(to_json({"ok": ok, "same": not found, **lists}))
    else:
        print(_text(found, setting, after))
    raise typer.Exit(0 if ok else 1)


def _repeated(before: dict[str, Any], jobs: int | None, class_name: str | None) -> dict[str, Any]:
    if before["class"] is not None and class_name is None:
        # A report may come from anyone, so it never chooses what code to run.
        raise InputError(
            f"the stored run is on the class {before['class']!r}: give it with --class"
        )

    from splitindex.cli.running import run_verify
    from splitindex.report.figures import draw_figures
    from splitindex.report.results import document_of

    coq = any("coq" in claim for claim in before["claims"])
    run = run_verify(before["asked"], before["profile"], before["seed"], jobs, class_name, coq)
    with counting("drawing") as progress:
        figures = draw_figures(run.settings, progress)
    after = document_of(run.results, run.not_checked, run.settings, figures)
    if before["class"] == run.settings.class_name:  # a run from Python knows it by its type alone
        after["class"] = before["class"]
    return after


def _text(found: list[Difference], setting: list[Difference], after: dict[str, Any]) -> str:
    lines = [_line(difference) for difference in found[:MOST_SHOWN]]
    if len(found) > MOST_SHOWN:
        lines.append(f"and {len(found) - MOST_SHOWN:,} more, which --json lists")
    lines += [f"not counted: environment/{_line(difference)}" for difference in setting]
    if found:
        return "\n".join([*lines, f"DIFFERENT: {len(found):,} of the values"])
    verdict = "all hold" if after["ok"] else "both runs FAILED"
    return "\n".join([*lines, f"the same (claims: {len(after['claims'])}); {verdict}"])


def _line(difference: Difference) -> str:
    before, after = (
        "absent" if text is None else text[:70] + "…" * (len(text) > 70) for text in difference[1:]
    )
    return f"{difference.where}: stored {before}, fresh {after}"
