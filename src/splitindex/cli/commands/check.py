"""`splitindex check`: verify a certificate, with no solver and no code of the search."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from splitindex.cli.terminal import JsonFlag
from splitindex.impl.base.errors import InputError
from splitindex.text import to_json


def check(
    certificate: Annotated[
        Path, typer.Argument(metavar="CERTIFICATE", help="A file from `index --certificate`.")
    ],
    limit_work: Annotated[
        bool, typer.Option(help="Refuse a certificate that takes far more work than its size.")
    ] = True,
    json: JsonFlag = False,
) -> None:
    """Verify a certificate of the splitting index in exact arithmetic."""
    from splitindex.cli.output.index_claim import claim, setting
    from splitindex.theory.certificate import Rejected, Unreadable, check_certificate

    try:
        found = check_certificate(certificate, limit_work=limit_work)
    except Unreadable as error:
        raise InputError(f"{certificate} is {error}") from None
    except Rejected as error:
        print(f"rejected: {error}", file=sys.stderr)
        if json:
            print(to_json({"ok": False, "reason": str(error)}))
        raise typer.Exit(1) from None
    if json:
        print(to_json({"ok": True, **found._asdict()}))
        return
    print("verified:", claim(found.quantity, found.lower, found.upper))
    given = {"tau" if found.quantity == "rho" else "rho": found.given}
    print(setting(found.epsilon, found.edges, found.ball, found.members, **given))
    print(f"  table: {found.shape[0]:,} by {found.shape[1]:,} (hypotheses by points)")
    if found.discretisation is not None:  # repr spells out control characters
        print(f"  drawn from a class, of which this proves nothing: {found.discretisation!r}")
    print(f"  sha256: {found.digest}")
