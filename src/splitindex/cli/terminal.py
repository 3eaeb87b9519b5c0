"""What the commands share on the terminal: --json, and progress and notes on standard error."""

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated

import typer

JsonFlag = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]


def note(caveats: Mapping[str, str]) -> None:
    for text in caveats.values():
        print(f"note: the result {text}", file=sys.stderr)


@contextmanager
def counting(title: str) -> Iterator[Callable[[str, int, int | None], None]]:
    """A bar that vanishes when done. What it yields takes a remark, a count and any total."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    console = Console(stderr=True)
    columns = (
        TextColumn(title, markup=False),
        BarColumn(),
        TimeElapsedColumn(),
        TextColumn("{task.description}", markup=False),
    )
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        console.show_cursor()  # a signal ends the process with no chance to show it again
        task = bar.add_task("", total=None)

        def update(remark: str, done: int, total: int | None) -> None:
            text = f"{done}/{total} {remark}" if total else remark
            bar.update(task, completed=done, total=total, description=text)

        yield update


@contextmanager
def progress(title: str) -> Iterator[Callable[[str], None]]:
    """The same, for work that has no count."""
    with counting(title) as update:
        yield lambda remark: update(remark, 0, None)
