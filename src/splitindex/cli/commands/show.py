"""`splitindex show`: one claim, with its proof or its refutation."""

from typing import Annotated

import typer


def show(claim_id: Annotated[str, typer.Argument(metavar="ID", help="Such as lemma-1.")]) -> None:
    """Print a claim's statement, its place in the paper, and its proof or counterexamples."""
    from splitindex.api import exposition

    print(exposition.show(claim_id))
