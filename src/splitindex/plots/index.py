"""The splitting index against ε."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from splitindex.impl.index.profiles import IndexPiece
from splitindex.impl.index.result import IndexResult
from splitindex.plots import Plot


def draw_index(axes: Axes, steps: Sequence[IndexPiece]) -> None:
    """Draw the steps that `index_by_epsilon` returns, shading any gap between the bounds."""
    marks = [float(step.start) for step in steps] + [float(steps[-1].end)]
    lowers, uppers = [float(step.lower) for step in steps], [float(step.upper) for step in steps]
    closed = all(step.lower == step.upper for step in steps)
    if not closed:
        axes.stairs(uppers, marks, baseline=lowers, fill=True, color="C0", alpha=0.2, linewidth=0)
        axes.stairs(uppers, marks, baseline=None, color="C0", linestyle="--", label="upper bound")
    name = "exact index" if closed else "lower bound"
    axes.stairs(lowers, marks, baseline=None, color="C0", linewidth=2, label=name)
    axes.set(xlabel="ε", ylabel="splitting index ρ", xlim=(0, 1), ylim=(-0.02, 1.04))
    axes.grid(alpha=0.3)
    axes.legend(loc="upper left")


def index_figure(
    steps: Sequence[IndexPiece], title: str, marked: IndexResult | None = None
) -> Figure:
    figure = Plot(figsize=(6.4, 4.4), layout="constrained")
    axes = figure.add_subplot(title=title)
    if marked:
        epsilon, bounds = float(marked.question.epsilon), [float(marked.lower), float(marked.upper)]
        axes.plot([epsilon, epsilon], bounds, "o-", color="C1", zorder=3, label="the ε asked")
    draw_index(axes, steps)
    return figure
