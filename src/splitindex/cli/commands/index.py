"""`splitindex index`: the splitting index of a table, or bounds on that of any class."""

from collections.abc import Iterator
from contextlib import contextmanager
from json import dumps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from splitindex.cli.options import ClassArgument, Dimension, Seed, TraceMass
from splitindex.cli.terminal import JsonFlag, note, progress
from splitindex.impl.base import signals
from splitindex.impl.base.errors import InputError
from splitindex.inputs.outputs import check_outputs, write_whole
from splitindex.text import to_json

if TYPE_CHECKING:
    from splitindex.impl.base.clock import Progress
    from splitindex.impl.core.hypothesis_class import HypothesisClass


def _text(metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar, help=help)


def index(
    context: typer.Context,
    name: ClassArgument,
    epsilon: Annotated[str, _text("E", "Edges longer than E count.")],
    tau: Annotated[
        str | None, _text("T", "The mass that must split. Default: τ → 0, or ε/8 with no cells.")
    ] = None,
    rho: Annotated[str | None, _text("R", "Find the best τ for this ρ instead.")] = None,
    edges: Annotated[
        Literal["multiset", "ordered", "set"],
        typer.Option(help="A pair may occur in an edge set any number of times, twice, or once."),
    ] = "multiset",
    ball: Annotated[str | None, _text("H", "Keep to a ball around this hypothesis.")] = None,
    radius: Annotated[str | None, _text("R", "The radius of the ball.")] = None,
    scales: Annotated[
        bool,
        typer.Option("--scales", help="Give the index of B(h, 4Δ) at each scale Δ down to E."),
    ] = False,
    target: Annotated[str | None, _text("NAME", "The hypothesis h of --scales.")] = None,
    delta: Annotated[str | None, _text("D", "The risk for --scales. Default: 1/20.")] = None,
    time_limit: Annotated[float, _text("S", "Stop after S seconds, and give a bracket.")] = 60,
    certificate: Annotated[Path | None, _text("FILE", "Write a proof for `check`.")] = None,
    plot: Annotated[
        Path | None, _text("FILE", "Plot the index against ε: .png, .svg, .pdf.")
    ] = None,
    seed: Seed = 0,
    dimension: Dimension = None,
    trace_mass: TraceMass = None,
    json: JsonFlag = False,
) -> None:
    """Give the splitting index with its worst edge set: exact for a table, bounds for a class."""
    if scales and (rho, ball, radius, certificate, plot) != (None,) * 5:
        raise InputError(
            "--scales does not go with --rho, --ball, --radius, --certificate or --plot"
        )
    if scales != (target is not None) or (delta is not None and not scales):
        raise InputError("--scales needs --target NAME, and --target and --delta need --scales")
    if rho is not None and (tau is not None or plot):
        raise InputError("--rho asks for τ, so it does not go with --tau or --plot")
    from splitindex.inputs.user_files import file_of

    check_outputs(file_of(name), certificate, plot)
    if plot:
        from splitindex.plots import format_of

        format_of(plot)

    from splitindex.cli.output import index as output
    from splitindex.impl import index as solver
    from splitindex.impl.classes.table.hypotheses import Table
    from splitindex.impl.sampling.discretisation import caveat
    from splitindex.inputs.classes import load_class

    space = load_class(name, dimension=dimension, trace_mass=trace_mass)
    options: dict[str, Any] = {"edges": edges, "time_limit": time_limit}
    context.with_resource(signals.deferred())  # until the bracket is printed and certified
    if not isinstance(space, Table):
        if scales or rho is not None or certificate or edges != "multiset":
            raise InputError(
                "--scales, --rho, --edges and --certificate need a table. To draw one, put "
                "`table = discretise(YourClass(), 16, 32)` in FILE.py, and name FILE.py:table"
            )
        options |= {"tau": tau, "ball": ball, "radius": radius, "seed": seed}
        _of_class(space, name, {"epsilon": epsilon, **options}, plot, json)
        return

    note(caveat(space))
    if target is not None:
        options |= {} if delta is None else {"delta": delta}
        with _bracket("scales") as report:
            found = solver.index_by_scale(space, target, epsilon, tau, progress=report, **options)
        centre = space.names[space.hypothesis(target)]
        print(
            to_json(output.scales_object(found) | caveat(space))
            if json
            else output.scales_text(found, centre)
        )
        return

    options |= {"ball": ball, "radius": radius}
    with _bracket("searching") as report:
        if rho is None:
            result = solver.splitting_index(space, epsilon, tau, progress=report, **options)
        else:
            result = solver.best_tau(space, epsilon, rho, progress=report, **options)
    print(
        to_json(output.result_object(result) | caveat(space))
        if json
        else output.result_text(result)
    )
    if certificate:
        from splitindex.theory.certificate import MOST_BYTES, digest

        text = dumps(result.certificate, separators=(",", ":")) + "\n"
        if len(text) > MOST_BYTES:
            raise InputError(
                f"the certificate is over {MOST_BYTES >> 20} MB, so it was not written"
            )
        write_whole({certificate: text.encode("ascii")})
        if not json:
            print(
                f"\nWrote {certificate}. The table's sha256: {digest(result.certificate['table'])}"
            )
    if plot and not signals.stop_requested():
        from splitindex.api.index import Steps, index_by_epsilon
        from splitindex.plots import save
        from splitindex.plots.index import index_figure

        with _bracket("plotting") as report:
            steps = index_by_epsilon(space, tau, progress=report, **options)
        if isinstance(steps, Steps) and not signals.stop_requested():
            title = f"{result.members:,} hypotheses, {steps.title}"
            save(index_figure(steps, title, result), plot, "index")
            if not json:
                print(f"\nWrote {plot}.")


def _of_class(
    space: "HypothesisClass[Any]", name: str, options: dict[str, Any], plot: Path | None, json: bool
) -> None:
    from splitindex.api.index import index_by_epsilon, splitting_index
    from splitindex.cli.output.class_index import class_object, class_text
    from splitindex.inputs.user_files import running_user_code

    with _bracket("searching") as report, running_user_code():
        result = splitting_index(space, progress=report, **options)
        text = (
            to_json(class_object(result, name, options["seed"]))
            if json
            else class_text(result, name)
        )
    print(text, flush=True)
    if plot and not signals.stop_requested():
        from splitindex.plots import save

        with _bracket("plotting") as report, running_user_code():
            ladder = index_by_epsilon(space, progress=report, **options)
        if not signals.stop_requested():
            save(ladder.plot(), plot, "index")
            if not json:
                print(f"\nWrote {plot}.")
    if result.starved and not result.stopped:
        raise typer.Exit(1)


@contextmanager
def _bracket(title: str) -> Iterator["Progress"]:
    with progress(title) as step:
        yield lambda lower, upper: step(f"between {float(lower):.4f} and {float(upper):.4f}")
