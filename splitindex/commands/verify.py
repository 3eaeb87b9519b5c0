"""`splitindex verify`: prove and test the claims, or check a class."""

from typing import Annotated, Any, Literal

import typer

from splitindex.terminal import JsonFlag, progress, to_json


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
    json: JsonFlag = False,
) -> None:
    """Prove and test the paper's claims, or check a class. Exits with 1 if any falls short."""
    from properties.property import Profile
    from splitindex import outcome
    from splitindex.running import known_ids, results_as_they_come
    from theory import ledger

    def rerun(claim_id: str) -> str:
        extra = [] if class_name is None else ["--class", class_name]
        return outcome.rerun_command(claim_id, profile, seed, extra)

    about: dict[str, Any] = {}
    if class_name is None:
        chosen, finished = known_ids(ids or []), {}
        with progress("verifying", len(chosen)) as advance:
            for result in results_as_they_come(chosen, Profile(profile), seed, jobs):
                finished[result.id] = result
                advance(result.id)
        results = [finished[claim_id] for claim_id in chosen]
        rows = [(r.id, r.status, outcome.evidence(ledger.claim(r.id), r)) for r in results]
        failures = [outcome.failure(r, rerun(r.id)) for r in results if not r.ok]
        text = "\n\n".join([outcome.table(rows), *failures, outcome.verdict(results)])
    else:
        from splitindex.class_runs import verify_class

        with progress("checking") as advance:
            report = verify_class(class_name, ids or [], Profile(profile), seed, jobs, advance)
        results, text = [*report.results], report.text(rerun)
        about = {"class": class_name, "not_checked": report.not_checked}
    ok = all(result.ok for result in results)
    claims = [outcome.summary(result) for result in results]
    print(to_json({"ok": ok, **about, "claims": claims}) if json else text)
    raise typer.Exit(0 if ok else 1)
