"""`splitindex sweep`: learners over ranges of ε, targets and seeds."""

import os
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import Annotated

import typer

from impl.errors import InputError
from impl.exact import proportion
from splitindex.learning_options import TARGET_FORMS, ClassName, Delta, Dimension, TraceMass
from splitindex.outputs import check_outputs
from splitindex.terminal import JsonFlag, progress, to_json


def sweep(
    class_name: ClassName,
    learner: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME,...", help="By default, all that run on the class."),
    ] = None,
    epsilon: Annotated[
        list[str] | None,
        typer.Option(
            metavar="E,...",
            help="Values, or a range FROM..TO that halves at each step (1/8..1/128 if left out).",
        ),
    ] = None,
    delta: Delta = "1/20",
    target: Annotated[
        list[str] | None, typer.Option(metavar="H", help=f"Repeat for several. {TARGET_FORMS}")
    ] = None,
    seeds: Annotated[
        int, typer.Option(metavar="N", min=1, max=10**6, help="How many seeds to run.")
    ] = 10,
    seed: Annotated[int, typer.Option(metavar="N", help="The first seed.")] = 0,
    dimension: Dimension = None,
    trace_mass: TraceMass = None,
    jobs: Annotated[
        int | None, typer.Option(metavar="N", help="Processes. By default one a core, up to 4.")
    ] = None,
    csv: Annotated[Path, typer.Option(metavar="FILE", help="A row a run.")] = Path("sweep.csv"),
    plot: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="PNG, SVG or PDF. By default a PNG beside the CSV."),
    ] = None,
    json: JsonFlag = False,
) -> None:
    """Run learners over ranges of ε, targets and seeds. Write a CSV, and a plot with the bounds."""
    from matplotlib.figure import Figure

    from properties.sweep import REFUSED, Sweep
    from splitindex.classes import load_class
    from splitindex.plots import format_of, save
    from splitindex.plots.sweep import draw_sweep
    from splitindex.stand_ins import caveat, for_learning
    from splitindex.sweep_output import as_csv, as_text
    from splitindex.user_files import file_of, running_user_code

    check_outputs(file_of(class_name), csv)
    plot = plot or csv.with_suffix(".png")
    format_of(plot)
    check_outputs(file_of(class_name), csv, plot)
    space = load_class(class_name, dimension=dimension, trace_mass=trace_mass)
    space, targets = for_learning(space, target or [])
    runs = Sweep(
        space,
        [value for part in _parts(epsilon or ["1/8..1/128"]) for value in _epsilons(part)],
        _parts(learner or []),
        delta=delta,
        targets=targets,
        seeds=range(seed, seed + seeds),
        jobs=min(4, os.cpu_count() or 1) if jobs is None else jobs,
    )
    records = []
    with progress("sweeping", len(runs)) as step, running_user_code():
        for record in runs:
            records.append(record)
            step(f"{record.learner} at ε = {record.epsilon}")
    if all(record.outcome == REFUSED for record in records):
        raise InputError(f"every run was refused: {records[0].note}")

    for warning in caveat(space).values():
        records = [replace(record, note=record.note or warning) for record in records]
    csv.write_text(as_csv(records), encoding="utf-8", newline="")
    figure = Figure(figsize=(9, 5), layout="constrained")
    title = [Path(class_name).name, *caveat(space), f"δ = {runs.delta}"]
    draw_sweep(figure.subplots(), records, ", ".join(title))
    save(figure, plot)
    if json:
        written = {"csv": str(csv), "plot": str(plot), **caveat(space)}
        print(to_json({**written, "runs": [*map(vars, records)]}))
    else:
        print(f"{as_text(records)}\nwrote {csv} and {plot}")


def _parts(options: list[str]) -> list[str]:
    return [part.strip() for option in options for part in option.split(",")]


def _epsilons(text: str) -> list[Fraction]:
    """One value, or a range: from its larger end by halves, and then its smaller end."""
    ends = [proportion(end, "epsilon") for end in text.split("..", 1)]
    values = [max(ends)]
    while values[-1] > min(ends):
        values.append(max(values[-1] / 2, min(ends)))
    return values
