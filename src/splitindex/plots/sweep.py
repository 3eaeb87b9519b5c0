"""Labels against 1/ε, with the bounds of theory."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from statistics import median
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from splitindex.impl.learners.catalogue import LEARNERS
from splitindex.impl.sampling.discretisation import caveat
from splitindex.plots import MARKERS, Plot
from splitindex.properties.experiments.sweep import Sweep, SweepRecord, grouped


def sweep_figure(sweep: Sweep, records: Iterable[SweepRecord], class_name: str) -> Figure:
    title = ", ".join([class_name, *caveat(sweep.space), f"δ = {sweep.delta}"])
    figure = Plot(figsize=(9, 5), layout="constrained")
    draw_sweep(figure.subplots(), records, title)
    return figure


def draw_sweep(
    axes: Axes,
    records: Iterable[SweepRecord],
    title: str = "",
    place: Callable[[SweepRecord], Fraction] = lambda record: 1 / record.epsilon,
) -> None:
    """For each learner its median, a band over all its runs, and dashed, its largest bound.

    These count the labels spent on learning. A dotted line adds those spent on confirming.
    A bound that another line would hide is left out.
    `place` says where a run lies on the horizontal axis.
    """
    handles, free, drawn = [], False, []
    for learner, by_place in grouped(records, place).items():
        number = list(LEARNERS).index(learner)  # a learner looks the same in every plot
        colour = f"C{number}"
        totals = {}
        runs, bounds, senses, refused = {}, {}, set(), 0
        for x, cell in sorted(by_place.items()):
            labels = [record.learning for record in cell if record.labels is not None]
            refused += len(cell) - len(labels)
            free = free or 0 in labels
            if labels:
                runs[float(x)] = labels
            if any(record.confirming for record in cell):
                totals[float(x)] = median(record.labels for record in cell if record.labels)
            if allowed := [record.bound for record in cell if record.bound is not None]:
                bounds[float(x)] = max(allowed)
                senses.add(cell[0].bound_sense)
        least, middle, most = (
            np.array([(min(r), median(r), max(r)) for r in runs.values()]).reshape(-1, 3).T
        )
        name = learner + (f" ({refused} refused)" if refused else "")
        handles += axes.plot([*runs], middle, marker=MARKERS[number], color=colour, label=name)
        axes.fill_between([*runs], least, most, color=colour, alpha=0.15, linewidth=0)
        if totals:
            label = f"{learner}, with its confirmation"
            handles += axes.plot([*totals], [*totals.values()], ".:", color=colour, label=label)
        drawn.append(dict(zip(runs, middle, strict=True)))
        if bounds and bounds not in drawn:
            drawn.append(bounds)
            label = f"bound for {learner}: {' or '.join(sorted(senses))}"
            hollow: dict[str, Any] = {"marker": MARKERS[number], "fillstyle": "none", "zorder": 1.5}
            handles += axes.plot(
                [*bounds], [*bounds.values()], "--", color=colour, label=label, **hollow
            )
    axes.set(xscale="log", xlabel="1/ε", ylabel="labels (median, and range of runs)")
    if free:
        axes.set_yscale("symlog", linthresh=1, linscale=0.3)
        axes.set_ylim(bottom=0)
    else:
        axes.set_yscale("log")
    axes.set_title(title, parse_math=False)
    axes.grid(alpha=0.3)
    axes.legend(handles=handles, loc="upper left", bbox_to_anchor=(1.01, 1), frameon=False)
