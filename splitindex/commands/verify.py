"""`splitindex verify`: prove and test the claims."""

from collections import Counter
from textwrap import indent
from typing import Annotated, Literal

import typer

from splitindex.terminal import JsonFlag, progress, to_json


def verify(
    ids: Annotated[list[str] | None, typer.Argument(help="Claims to check. Default: all.")] = None,
    profile: Annotated[
        Literal["quick", "thorough"], typer.Option(help="200 or 10,000 cases a claim.")
    ] = "quick",
    seed: Annotated[int, typer.Option(help="The same seed gives the same cases.")] = 0,
    jobs: Annotated[int | None, typer.Option(min=1, help="Processes. Default: one a core.")] = None,
    json: JsonFlag = False,
) -> None:
    """Prove and test the paper's claims. Exits with 1 if any falls short."""
    from properties.property import Profile
    from splitindex.outcome import evidence, rerun_command, summary
    from splitindex.running import known_ids, results_as_they_come
    from theory import ledger

    chosen, finished = known_ids(ids or []), {}
    with progress("verifying", len(chosen)) as advance:
        for result in results_as_they_come(chosen, Profile(profile), seed, jobs):
            finished[result.id] = result
            advance(result.id)
    results = [finished[claim_id] for claim_id in chosen]
    ok = all(result.ok for result in results)
    if json:
        print(to_json({"ok": ok, "claims": [summary(result) for result in results]}))
    else:
        width = max(map(len, chosen))
        for result in results:
            checked = evidence(ledger.claim(result.id), result)
            print(f"{result.id:{width}}  {result.status:11}  {checked}")
        for result in (result for result in results if not result.ok):
            print(f"\n{result.id} must be {result.reach}, but is {result.status}")
            for cause, message in result.failures:
                print(indent(f"{cause}: {message}", "  "))
            print(f"  to reproduce: {rerun_command(result.id, profile, seed)}")
        counts = Counter(result.status for result in results)
        tally = ", ".join(f"{count} {status}" for status, count in counts.most_common())
        print(f"\n{'ok' if ok else 'FAILED'}: {tally}")
    raise typer.Exit(0 if ok else 1)
