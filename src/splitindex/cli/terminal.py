"""What the commands share on the terminal: progress on standard error, JSON on standard output."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import Annotated, Any

import typer

JsonFlag = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]


def to_json(value: Any) -> str:
    """JSON text, with rationals as strings."""

    def rational(number: object) -> str:
        if not isinstance(number, Fraction):
            raise TypeError(f"{type(number).__name__} has no JSON form")
        return str(number)

    return json.dumps(value, default=rational, indent=2, ensure_ascii=False)


@contextmanager
def progress(title: str, total: int | None = None) -> Iterator[Callable[[str], None]]:
    """A bar that vanishes when done. Each call of what it yields is one step, with a note."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    console = Console(stderr=True)
    columns = (
        TextColumn(title, markup=False),
        BarColumn(),
        TextColumn("{task.completed}/{task.total}" if total else ""),
        TimeElapsedColumn(),
        TextColumn("{task.description}", markup=False),
    )
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        console.show_cursor()  # a signal ends the process with no chance to show it again
        task = bar.add_task("", total=total)
        yield lambda note: bar.update(task, advance=1, description=note)
