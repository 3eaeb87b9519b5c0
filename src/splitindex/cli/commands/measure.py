"""`splitindex measure`: the quantities that neighbour the splitting index."""

from typing import Annotated

import typer

from splitindex.cli.terminal import JsonFlag, note, progress
from splitindex.impl.base import signals
from splitindex.text import to_json


def measure(
    table: Annotated[str, typer.Argument(metavar="TABLE", help="A CSV file, or FILE.py:NAME.")],
    epsilon: Annotated[
        str | None,
        typer.Option(metavar="E", help="Add the disagreement coefficient over radii above E."),
    ] = None,
    time_limit: Annotated[
        float, typer.Option(metavar="S", help="Stop after S seconds, and give brackets.")
    ] = 60,
    json: JsonFlag = False,
) -> None:
    """Give a table's VC dimension, teaching dimensions, star number and optimal query count."""
    from splitindex.cli.output.measure import as_object, as_text, still_open
    from splitindex.impl import measures
    from splitindex.inputs.loading import load_table
    from splitindex.inputs.stand_ins import caveat

    space = load_table(table)
    note(caveat(space))
    with signals.deferred():
        with progress("measuring") as step:

            def after_turn(so_far: measures.Measures) -> None:
                step(still_open(so_far))

            found = measures.measure(space, epsilon, time_limit, progress=after_turn)
        print(to_json(as_object(space, found) | caveat(space)) if json else as_text(space, found))
