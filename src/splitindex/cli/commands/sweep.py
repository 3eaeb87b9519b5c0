"""`splitindex sweep`: learners over ranges of ε, targets and seeds."""

import os
from contextlib import ExitStack
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import Annotated

import typer

from splitindex.cli.options import (
    TARGET_FORMS,
    ClassName,
    Confirm,
    Delta,
    Dimension,
    LabelsFile,
    TraceMass,
)
from splitindex.cli.terminal import JsonFlag, counting, note
from splitindex.impl.base import signals
from splitindex.impl.base.exact import proportion
from splitindex.inputs.outputs import check_outputs, spare_name, write_whole
from splitindex.text import to_json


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
    labels: LabelsFile = None,
    confirm: Confirm = None,
    seeds: Annotated[
        int, typer.Option(metavar="N", min=1, max=10**6, help="How many seeds to run.")
    ] = 10,
    seed: Annotated[int, typer.Option(metavar="N", help="The first seed.")] = 0,
    dimension: Dimension = None,
    trace_mass: TraceMass = None,
    jobs: Annotated[
        int | None, typer.Option(metavar="N", help="Processes. By default one a core, up to 4.")
    ] = None,
    csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A row a run. By default sweep.csv.")
    ] = None,
    plot: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="PNG, SVG or PDF. By default a PNG beside the CSV."),
    ] = None,
    json: JsonFlag = False,
) -> None:
    """Run learners over ranges of ε, targets and seeds. Write a CSV, and a plot with the bounds."""
    from splitindex.api.sweep import Sweep, require_a_run
    from splitindex.cli.output.sweep import as_csv, as_text
    from splitindex.impl.sampling.discretisation import caveat
    from splitindex.inputs.classes import load_class
    from splitindex.inputs.user_files import file_of, running_user_code
    from splitindex.plots import save
    from splitindex.plots.sweep import sweep_figure
    from splitindex.properties.experiments.sweep import REFUSED, SweepRecord

    inputs = [file_of(class_name)] if labels is None else [file_of(class_name), str(labels)]
    _paths(inputs, csv, plot)
    space = load_class(class_name, dimension=dimension, trace_mass=trace_mass)
    note(caveat(space))
    with running_user_code():
        runs = Sweep(
            space,
            [value for part in _parts(epsilon or ["1/8..1/128"]) for value in _epsilons(part)],
            _parts(learner or []),
            delta=delta,
            targets=target or [],
            labels=labels,
            confirm=confirm,
            seeds=range(seed, seed + seeds),
            jobs=min(4, os.cpu_count() or 1) if jobs is None else jobs,
        )
    finished: dict[int, SweepRecord] = {}
    user_code = ExitStack()

    def write_finished() -> None:
        user_code.close()
        records = [finished[position] for position in sorted(finished)]
        if all(record.outcome == REFUSED for record in records):
            return
        for warning in caveat(space).values():
            records = [replace(record, note=record.note or warning) for record in records]
        csv_path, plot_path = _paths(inputs, csv, plot)  # again: files may have come since
        write_whole({csv_path: as_csv(records).encode(errors="backslashreplace")})
        save(sweep_figure(runs, records, Path(class_name).name), plot_path, "sweep")
        left = len(runs) - len(records)
        if json:
            written = {"csv": str(csv_path), "plot": str(plot_path), **caveat(space)}
            print(to_json({**written, "unfinished": left, "runs": [*map(vars, records)]}))
        else:
            stopped = f"\nstopped after {len(records):,} of {len(runs):,} runs\n" if left else ""
            print(f"{stopped}{as_text(records)}\nwrote {csv_path} and {plot_path}")

    with signals.deferred():
        with signals.on_stop(write_finished), user_code:
            user_code.enter_context(running_user_code())
            with counting("sweeping") as step:
                for position, record in runs.as_finished():
                    finished[position] = record
                    step(f"{record.learner} at ε = {record.epsilon}", len(finished), len(runs))
        require_a_run([finished[position] for position in sorted(finished)])
        write_finished()


def _paths(inputs: list[str], csv: Path | None, plot: Path | None) -> tuple[Path, Path]:
    """Where the CSV and the plot go. Unless it is named, each replaces only an earlier sweep's."""
    from splitindex.cli.output.sweep import is_sweep_csv
    from splitindex.plots import format_of, is_png_of

    csv = csv or spare_name(Path("sweep.csv"), is_sweep_csv)
    check_outputs(inputs[0], csv)
    plot = plot or spare_name(csv.with_suffix(".png"), lambda path: is_png_of("sweep", path))
    format_of(plot)
    for source in inputs:
        check_outputs(source, csv, plot)
    return csv, plot


def _parts(options: list[str]) -> list[str]:
    return [part.strip() for option in options for part in option.split(",")]


def _epsilons(text: str) -> list[Fraction]:
    """One value, or a range: from its larger end by halves, and then its smaller end."""
    ends = [proportion(end, "epsilon") for end in text.split("..", 1)]
    values = [max(ends)]
    while values[-1] > min(ends):
        values.append(max(values[-1] / 2, min(ends)))
    return values
