"""`splitindex show`: one claim, with its proof or its refutation."""

from typing import Annotated

import typer


def show(claim_id: Annotated[str, typer.Argument(metavar="ID", help="Such as lemma-1.")]) -> None:
    """Print a claim's statement, its place in the paper, and its proof or counterexamples."""
    from splitindex.api.exposition import describe
    from splitindex.api.running import known_ids
    from splitindex.theory import ledger

    print("\n".join(describe(ledger.LEDGER[known_ids([claim_id])[0]])))
