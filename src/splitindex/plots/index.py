"""The splitting index against ε."""

from collections.abc import Sequence
from fractions import Fraction
from math import nan
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator

from splitindex.impl.base.exact import brief
from splitindex.impl.estimate.result import ClassIndex, ClassQuestion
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


def ladder_figure(results: Sequence[ClassIndex[Any]]) -> Figure:
    """Both bounds of a class's index. A constant ρ is level, and one that falls like ε slopes."""
    figure = Plot(figsize=(6.4, 4.4), layout="constrained")
    axes = figure.add_subplot(title=_title(results[-1].question), xscale="log", yscale="log")
    epsilons = [float(result.question.epsilon) for result in results]
    # A logarithmic axis has no 0, so a missing bound leaves a gap.
    lowers = [float(result.lower or nan) for result in results]
    uppers = [float(result.upper or nan) for result in results]
    axes.fill_between(epsilons, lowers, uppers, color="C0", alpha=0.15, linewidth=0)
    axes.plot(epsilons, uppers, "v--", color="C1", zorder=3, label="upper end, by a witness")
    if claims := dict.fromkeys(result.claim for result in results if result.claim):
        axes.plot(epsilons, lowers, "^-", color="C0", label=f"lower end, by {', '.join(claims)}")
    axes.plot(epsilons, epsilons, ":", color="grey", label="ρ = ε")
    for epsilon, result in zip(epsilons, results, strict=True):
        if not result.upper:
            remark = "ρ = 0" if not result.starved else "stopped" if result.stopped else "starved"
            axes.annotate(remark, (epsilon, 0.5), xycoords=("data", "axes fraction"), ha="center")
    axes.set_xticks(epsilons, [brief(result.question.epsilon) for result in results])
    axes.set_xticks([], minor=True)
    axes.yaxis.set_major_locator(LogLocator(base=2))
    axes.yaxis.set_major_formatter(lambda rho, _: brief(Fraction(rho)))
    axes.set_yticks([], minor=True)
    axes.set(xlabel="ε", ylabel="splitting index ρ", ylim=(None, 1.2))
    axes.grid(alpha=0.3)
    figure.legend(loc="outside lower center", ncols=2, frameon=False)
    return figure


def _title(asked: ClassQuestion[Any]) -> str:
    def in_epsilons(value: Fraction) -> str:
        top, bottom = (value / asked.epsilon).as_integer_ratio()
        if max(top, bottom) > 1000:
            return f"{top / bottom:.3g}ε"
        return f"{'' if top == 1 else top}ε{'' if bottom == 1 else f'/{bottom}'}"

    name = type(asked.space).__name__
    where = f"B(h, {in_epsilons(asked.ball[1])}) in {name}" if asked.ball else f"All of {name}"
    return f"{where}, τ = {in_epsilons(asked.tau)}" if asked.tau else f"{where}, τ → 0"
