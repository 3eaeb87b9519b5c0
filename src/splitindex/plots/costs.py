"""Labels against ε, against the target's mass and against the draws, in narrow panels."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from matplotlib.axes import Axes

from splitindex.plots.sweep import draw_sweep
from splitindex.properties.experiments.figures import Data
from splitindex.properties.experiments.sweep import SweepRecord


def draw_by_epsilon(axes: Axes, records: Sequence[SweepRecord], title: str) -> None:
    draw_sweep(axes, records, title)
    _legend_below(axes)


def draw_by_mass(axes: Axes, runs: Sequence[tuple[Fraction, SweepRecord]]) -> None:
    masses = {record.target: mass for mass, record in runs}
    # Theorem 4's bound is so far above the runs that it would flatten them.
    records = [r if r.learner == "circle" else replace(r, bound=None) for _, r in runs]
    title = f"The circle, at ε = {records[0].epsilon}"
    draw_sweep(axes, records, title, place=lambda record: masses[record.target])
    axes.set(xlabel="mass of the target", yscale="linear")
    axes.set_ylim(bottom=0)
    axes.set_xticks([*map(float, masses.values())], map(str, masses.values()))
    axes.minorticks_off()
    _legend_below(axes)


def draw_by_draws(axes: Axes, data: Data) -> None:
    batches = data["batches"]
    draws, labels = ([cost for b in batches for cost in b[key]] for key in ("draws", "labels"))
    axes.scatter(draws, labels, s=10, alpha=0.45, linewidths=0, label="one run")
    most = ([max(batch[key]) for batch in batches] for key in ("draws", "labels"))
    axes.plot(*most, "o-", markersize=4, label="enough for every target tried")
    budgets, floors = zip(*data["least_labels"], strict=True)
    needed = f"needed at confidence {1 - data['delta']}"
    axes.plot(budgets, [*map(float, floors)], "--", color="C3", label=needed)
    axes.axvline(float(1 / data["tau"]), color="0.3", linestyle=":", label="1/τ draws")
    axes.set(xscale="log", xlabel="unlabeled points drawn", ylabel="labels")
    axes.set_ylim(bottom=0)
    axes.set_title(f"The lifted circle, at ε = {data['epsilon']} and τ = {data['tau']}")
    axes.grid(alpha=0.3)
    axes.figure.legend(loc="outside lower center", ncols=2, frameon=False, fontsize=9)


def _legend_below(axes: Axes) -> None:
    beside = axes.get_legend()
    assert beside is not None
    names = [re.sub(r"\bcal\b", "CAL", text.get_text()) for text in beside.get_texts()]
    handles = [handle for handle in beside.legend_handles if handle]
    beside.remove()
    axes.figure.legend(
        handles, names, loc="outside lower center", ncols=2, frameon=False, fontsize=9
    )
