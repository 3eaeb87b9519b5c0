"""Labels against 1/ε, with the bounds of theory."""

from collections.abc import Iterable
from statistics import median

from matplotlib.axes import Axes

from impl.learners.catalogue import LEARNERS
from properties.sweep import Record, grouped

MARKERS = "os^vDPX*"


def draw_sweep(axes: Axes, records: Iterable[Record], title: str = "") -> None:
    """For each learner its median, a band over all its runs, and dashed, its largest bound."""
    handles, free = [], False
    for learner, by_epsilon in grouped(records).items():
        number = list(LEARNERS).index(learner)  # a learner looks the same in every plot
        colour = f"C{number}"
        runs, bounds, sense, refused = {}, {}, "", 0
        for epsilon, cell in sorted(by_epsilon.items()):
            labels = [record.labels for record in cell if record.labels is not None]
            refused += len(cell) - len(labels)
            free = free or 0 in labels
            if labels:
                runs[float(1 / epsilon)] = labels
            if allowed := [record.bound for record in cell if record.bound is not None]:
                bounds[float(1 / epsilon)] = max(allowed)
                sense = max(record.bound_sense for record in cell)
        least, middle, most = ([*map(pick, runs.values())] for pick in (min, median, max))
        name = learner + (f" ({refused} refused)" if refused else "")
        handles += axes.plot([*runs], middle, marker=MARKERS[number], color=colour, label=name)
        axes.fill_between([*runs], least, most, color=colour, alpha=0.15, linewidth=0)
        if bounds:
            handles += axes.plot(
                [*bounds], [*bounds.values()], "_--", color=colour, label=f"    bound: {sense}"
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
