"""The command line. Exit status: 0 all holds, 1 a check failed, 2 bad input."""

import sys
from typing import Annotated

import typer

from splitindex import __version__
from splitindex.cli.commands.check import check
from splitindex.cli.commands.compare import compare
from splitindex.cli.commands.export import export
from splitindex.cli.commands.index import index
from splitindex.cli.commands.learn import learn
from splitindex.cli.commands.measure import measure
from splitindex.cli.commands.new_class import new_class
from splitindex.cli.commands.show import show
from splitindex.cli.commands.sweep import sweep
from splitindex.cli.commands.verify import verify
from splitindex.impl.base import signals
from splitindex.impl.base.errors import InputError
from splitindex.impl.base.garbage import collect_seldom
from splitindex.impl.base.streams import prepare_streams

app = typer.Typer(
    help="Proofs, tests and an exact solver for the splitting index (Dasgupta, NIPS 2005).",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (check, compare, export, index, learn, measure, new_class, show, sweep, verify):
    app.command()(command)


def _print_version(is_asked: bool) -> None:
    if is_asked:
        print(f"splitindex {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version."
        ),
    ] = False,
) -> None:
    pass


def main() -> None:
    prepare_streams()
    collect_seldom()
    try:
        with signals.handled_by(signals.AT_ONCE):
            app()
    except (InputError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
