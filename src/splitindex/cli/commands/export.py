"""`splitindex export`: write the proofs as a Coq project."""

import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from splitindex.cli.terminal import progress


def export(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to write the project.")],
    ids: Annotated[
        list[str] | None, typer.Argument(help="Claims to export. Default: all with a proof.")
    ] = None,
    class_name: Annotated[
        str | None,
        typer.Option("--class", metavar="FILE.py:NAME", help="Export this class's claims instead."),
    ] = None,
) -> None:
    """Write the proofs as a Coq project. Exits with 1 if one of them cannot be written."""
    from splitindex.api import export as api
    from splitindex.inputs.classes import load_class
    from splitindex.inputs.user_files import running_user_code

    space = None if class_name is None else load_class(class_name)
    try:
        with nullcontext() if space is None else running_user_code(), progress("exporting"):
            statements = api.export(folder, *(ids or []), space=space)
    except api.ExportFailed as error:
        print(error, file=sys.stderr)
        raise typer.Exit(1) from None
    print(f"read {statements}")
    print(f"to check it, run in {folder}: coq_makefile -f _CoqProject -o Makefile && make -j2")
