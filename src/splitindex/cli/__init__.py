"""The command line. Exit status: 0 all holds, 1 a check failed, 2 bad input."""

import pkgutil
import sys
from importlib import import_module

import typer

from splitindex.cli import commands
from splitindex.impl.base import signals
from splitindex.impl.base.errors import InputError
from splitindex.impl.base.streams import prepare_streams

app = typer.Typer(
    help="Proofs, tests and an exact solver for the splitting index (Dasgupta, NIPS 2005).",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.callback()(lambda: None)
for name in (module.name for module in pkgutil.iter_modules(commands.__path__)):
    app.command()(getattr(import_module(f"{commands.__name__}.{name}"), name))


def main() -> None:
    prepare_streams()
    try:
        with signals.handled_by(signals.AT_ONCE):
            app()
    except (InputError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
