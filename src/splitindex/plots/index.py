"""The splitting index against ε."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from splitindex.impl.index.profiles import IndexPiece
from splitindex.impl.index.result import IndexResult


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


def index_figure(steps: Sequence[IndexPiece], result: IndexResult) -> Figure:
    """The plot, titled with what was asked, and with one result marked on it."""
    asked = result.question
    figure = Figure(figsize=(6.4, 4.4), layout="constrained")
    axes = figure.add_subplot()
    bounds = [float(result.lower), float(result.upper)]
    axes.plot([float(asked.epsilon)] * 2, bounds, "o-", color="C1", zorder=3, label="the ε asked")
    draw_index(axes, steps)
    given = f"τ = {asked.tau}" if asked.tau else "τ → 0"
    where = f"ball of radius {asked.ball[1]}, " if asked.ball else ""
    axes.set_title(f"{where}{result.members:,} hypotheses, {given}, {asked.edges} reading")
    return figure
