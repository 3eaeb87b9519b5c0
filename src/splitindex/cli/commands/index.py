"""`splitindex index`: the exact splitting index of a table."""

from collections.abc import Iterator
from contextlib import contextmanager
from json import dumps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from splitindex.cli.terminal import JsonFlag, note, progress
from splitindex.impl.base import signals
from splitindex.impl.base.errors import InputError
from splitindex.inputs.outputs import check_outputs, write_whole
from splitindex.text import to_json

if TYPE_CHECKING:
    from splitindex.impl.base.clock import Progress


def _text(metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar, help=help)


def index(
    context: typer.Context,
    table: Annotated[str, typer.Argument(metavar="TABLE", help="A CSV file, or FILE.py:NAME.")],
    epsilon: Annotated[str, _text("E", "Edges longer than E count.")],
    tau: Annotated[
        str | None, _text("T", "The mass that must split. Default: the limit τ → 0.")
    ] = None,
    rho: Annotated[str | None, _text("R", "Find the best τ for this ρ instead.")] = None,
    edges: Annotated[
        Literal["multiset", "ordered", "set"],
        typer.Option(help="A pair may occur in an edge set any number of times, twice, or once."),
    ] = "multiset",
    ball: Annotated[str | None, _text("NAME", "Keep to a ball around this hypothesis.")] = None,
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
    json: JsonFlag = False,
) -> None:
    """Compute the exact splitting index of a table, with its worst edge set."""
    if scales and (rho, ball, radius, certificate, plot) != (None,) * 5:
        raise InputError(
            "--scales does not go with --rho, --ball, --radius, --certificate or --plot"
        )
    if scales != (target is not None) or (delta is not None and not scales):
        raise InputError("--scales needs --target NAME, and --target and --delta need --scales")
    if rho is not None and (tau is not None or plot):
        raise InputError("--rho asks for τ, so it does not go with --tau or --plot")
    from splitindex.inputs.user_files import file_of

    check_outputs(file_of(table), certificate, plot)
    if plot:
        from splitindex.plots import format_of

        format_of(plot)

    from splitindex.cli.output import index as output
    from splitindex.impl import index as solver
    from splitindex.inputs.loading import load_around
    from splitindex.inputs.stand_ins import caveat

    space, centre = load_around(table, ball if target is None else target, radius)
    note(caveat(space))
    options: dict[str, Any] = {"edges": edges, "time_limit": time_limit}
    context.with_resource(signals.deferred())  # until the bracket is printed and certified
    if scales and centre is not None:
        options |= {} if delta is None else {"delta": delta}
        with _bracket("scales") as report:
            found = solver.index_by_scale(space, centre, epsilon, tau, progress=report, **options)
        name = space.names[space.hypothesis(centre)]
        print(
            to_json(output.scales_object(found) | caveat(space))
            if json
            else output.scales_text(found, name)
        )
        return

    options |= {"ball": centre, "radius": radius}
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
        from splitindex.api.index import index_by_epsilon
        from splitindex.plots import save
        from splitindex.plots.index import index_figure

        with _bracket("plotting") as report:
            steps = index_by_epsilon(space, tau, progress=report, **options)
        if not signals.stop_requested():
            title = f"{result.members:,} hypotheses, {steps.title}"
            save(index_figure(steps, title, result), plot, "index")
            if not json:
                print(f"\nWrote {plot}.")


@contextmanager
def _bracket(title: str) -> Iterator["Progress"]:
    with progress(title) as step:
        yield lambda lower, upper: step(f"between {float(lower):.4f} and {float(upper):.4f}")
