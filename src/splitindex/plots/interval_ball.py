"""The exact index of the interval ball, beside the constants that are proved for it."""

from collections.abc import Sequence
from fractions import Fraction

from matplotlib.axes import Axes

from splitindex.properties.experiments.figures.interval_ball import (
    PAPERS_RHO,
    PAPERS_SHARE,
    Certified,
    best_bound,
)


def draw_by_size(axes: Axes, found: Sequence[Certified]) -> None:
    points, best = [12 * one.k + 1 for one in found], best_bound(PAPERS_SHARE)
    axes.plot(points, [float(one.rho) for one in found], "o-", label="exact, with a certificate")
    for x, one in zip(points, found, strict=True):
        _name(axes, x, one.rho)
    axes.axhline(float(best), color="C2", linestyle="--", label=f"proved here: {best}")
    axes.axhline(float(PAPERS_RHO), color="C3", linestyle=":", label=f"the paper: {PAPERS_RHO}")
    axes.set(xlabel="points of the grid", xticks=points, title="B(h, 4ε) among intervals, τ = ε/8")
    axes.margins(x=0.08)
    _finish(axes)


def draw_by_tau(axes: Axes, found: Sequence[Certified]) -> None:
    marks = [0, *(float(one.share) for one in found)]
    axes.stairs([float(one.rho) for one in found], marks, baseline=None, lw=2, label="exact")
    for start, one in zip(marks, found, strict=False):
        _name(axes, (start + float(one.share)) / 2, one.rho)
    shares = [Fraction(i, 50) for i in range(51)]
    bounds = [float(best_bound(share)) for share in shares]
    axes.plot([*map(float, shares)], bounds, "--", color="C2", label="proved here")
    axes.plot(float(PAPERS_SHARE), float(PAPERS_RHO), "x", color="C3", label="the paper")
    axes.set(
        xlabel="τ/ε", xlim=(0, 1), title=f"The same on {12 * found[0].k + 1} points, as τ grows"
    )
    _finish(axes)


def _name(axes: Axes, x: float, rho: Fraction) -> None:
    axes.annotate(str(rho), (x, float(rho)), (0, 7), textcoords="offset points", ha="center")


def _finish(axes: Axes) -> None:
    axes.set(ylabel="splitting index ρ", ylim=(0, 0.29))
    axes.grid(alpha=0.3)
    axes.legend(loc="lower left", bbox_to_anchor=(0, 0.15))
