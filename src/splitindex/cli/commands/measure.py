"""`splitindex measure`: the quantities that neighbour the splitting index."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from splitindex.cli.options import ClassArgument, Dimension, Seed, TraceMass
from splitindex.cli.terminal import JsonFlag, note, progress
from splitindex.impl.base import signals
from splitindex.text import to_json

if TYPE_CHECKING:
    from splitindex.impl.core.hypothesis_class import HypothesisClass


def measure(
    name: ClassArgument,
    epsilon: Annotated[
        str | None,
        typer.Option(metavar="E", help="Add the disagreement coefficient over radii above E."),
    ] = None,
    time_limit: Annotated[
        float, typer.Option(metavar="S", help="Stop after S seconds, and give brackets.")
    ] = 60,
    seed: Seed = 0,
    dimension: Dimension = None,
    trace_mass: TraceMass = None,
    json: JsonFlag = False,
) -> None:
    """Give the VC dimension, star number and more: exact for a table, bounds for a class."""
    from splitindex.cli.output.measure import as_object, as_text, still_open
    from splitindex.impl import measures
    from splitindex.impl.classes.table.hypotheses import Table
    from splitindex.impl.sampling.discretisation import caveat
    from splitindex.inputs.classes import load_class

    space = load_class(name, dimension=dimension, trace_mass=trace_mass)
    if not isinstance(space, Table):
        _of_class(space, name, {"epsilon": epsilon, "time_limit": time_limit, "seed": seed}, json)
        return
    note(caveat(space))
    with signals.deferred():
        with progress("measuring") as step:

            def after_turn(so_far: measures.Measures) -> None:
                step(still_open(so_far))

            found = measures.measure(space, epsilon, time_limit, progress=after_turn)
        print(to_json(as_object(space, found) | caveat(space)) if json else as_text(space, found))


def _of_class(
    space: "HypothesisClass[Any]", name: str, options: dict[str, Any], json: bool
) -> None:
    from splitindex.api import measures
    from splitindex.cli.output.class_measures import class_object, class_text
    from splitindex.inputs.user_files import running_user_code

    with signals.deferred():
        with progress("measuring"), running_user_code():
            found = measures.measure(space, **options)
            text = (
                to_json(class_object(space, found, name))
                if json
                else class_text(space, found, name)
            )
        print(text)
