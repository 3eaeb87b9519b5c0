"""The report's figures: each one's numbers, its panels, and its certificates."""

import traceback
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from functools import partial
from io import StringIO
from time import perf_counter
from typing import Any

from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from splitindex.plots import costs as cost_plots
from splitindex.plots import dimension as dimension_plots
from splitindex.plots import interval_ball as ball_plots
from splitindex.plots import pictures as picture_plots
from splitindex.properties.engine.judge import digest
from splitindex.properties.engine.property import Profile
from splitindex.properties.experiments.figures import (
    Data,
    costs,
    dimension,
    interval_ball,
    pictures,
)
from splitindex.report.settings import Settings

# Not the user's own style, and no random ids: the same numbers give the same bytes.
STYLE = {"svg.hashsalt": "splitindex", "axes.titlesize": 10.5, "legend.fontsize": 9}


@dataclass
class Drawn:
    """One figure: its numbers, the SVG text of each panel, and any certificates, by name."""

    data: Data = field(default_factory=dict)
    panels: dict[str, str] = field(default_factory=dict)
    certificates: dict[str, dict[str, Any]] = field(default_factory=dict)
    error: str = ""
    seconds: float = 0.0


def svg(draw: Callable[[Axes], None], height: float = 3.7, description: str | None = None) -> str:
    with style.context(["default", STYLE]):
        figure, text = Figure(figsize=(4.6, height), layout="constrained"), StringIO()
        draw(figure.add_subplot())
        figure.savefig(text, format="svg", metadata={"Date": None, "Description": description})
    return text.getvalue()


def _sharing(data: Data, **panels: Callable[..., None]) -> Drawn:
    return Drawn(data, {name: svg(partial(draw, data=data)) for name, draw in panels.items()})


def _circles(_: int) -> Drawn:
    data = pictures.circles()
    return _sharing(data, plane=picture_plots.draw_circle, lifted=picture_plots.draw_lifted)


def _cut(seed: int) -> Drawn:
    data = pictures.cut(seed)
    return _sharing(data, hypotheses=picture_plots.draw_cut, edges=picture_plots.draw_edges)


def _shrinking(seed: int) -> Drawn:
    data = pictures.shrinking(seed)
    return _sharing(data, edges=picture_plots.draw_edges_left, diameter=picture_plots.draw_diameter)


def _by_draws(seed: int) -> Drawn:
    return _sharing(costs.by_draws(seed), lifted=cost_plots.draw_by_draws)


def _by_epsilon(seed: int) -> Drawn:
    drawn = Drawn()
    for title, records in costs.by_epsilon(seed).items():
        name = title.split()[0]
        drawn.data[name] = [asdict(record) for record in records]
        drawn.panels[name] = svg(partial(cost_plots.draw_by_epsilon, records=records, title=title))
    return drawn


def _by_dimension(seed: int, dimensions: Sequence[int] = dimension.FEW) -> Drawn:
    data = dimension.by_dimension(seed, dimensions)
    return _sharing(data, sphere=dimension_plots.draw_by_dimension)


def _by_mass(seed: int) -> Drawn:
    runs = costs.by_mass(seed)
    data = {"runs": [{"mass": mass, **asdict(record)} for mass, record in runs]}
    return Drawn(data, {"circle": svg(partial(cost_plots.draw_by_mass, runs=runs))})


def _interval_ball(_: int) -> Drawn:
    sizes, taus, drawn = interval_ball.by_size(), interval_ball.by_tau(), Drawn({"indices": []})
    for found in sizes + taus:
        name = f"k{found.k}-tau{found.share.numerator}over{found.share.denominator}"
        drawn.certificates[name] = found.certificate
        drawn.data["indices"].append({**found._asdict(), "certificate": name})
    drawn.panels["size"] = svg(partial(ball_plots.draw_by_size, found=sizes))
    drawn.panels["tau"] = svg(partial(ball_plots.draw_by_tau, found=taus))
    return drawn


FIGURES: dict[str, Callable[[int], Drawn]] = {
    "circles": _circles,
    "cut": _cut,
    "labels-by-epsilon": _by_epsilon,
    "labels-by-dimension": _by_dimension,
    "labels-by-mass": _by_mass,
    "labels-by-draws": _by_draws,
    "interval-ball": _interval_ball,
    "shrinking": _shrinking,
}
THOROUGH = {"labels-by-dimension": partial(_by_dimension, dimensions=dimension.MANY)}


def draw_figures(
    settings: Settings, progress: Callable[[str, int, int], None] | None = None
) -> dict[str, Drawn]:
    """A figure that fails is recorded as failed, so that the run's other evidence is not lost."""
    if settings.class_name:  # the figures are about the paper
        return {}
    figures = {}
    chosen = FIGURES | THOROUGH if settings.profile is Profile.THOROUGH else FIGURES
    for name, draw in chosen.items():
        start = perf_counter()
        try:
            drawn = draw(digest(settings.seed, name) % 2**31)
        except Exception as error:
            drawn = Drawn(error="".join(traceback.format_exception_only(error)).rstrip())
        drawn.seconds = perf_counter() - start
        figures[name] = drawn
        if progress:
            progress(name, len(figures), len(FIGURES))
    return figures


def readme_figure() -> str:
    """The SVG text of docs/images/interval-ball.svg. Its description holds its numbers."""
    found = interval_ball.by_size()
    numbers = ", ".join(f"{one.rho} at k = {one.k}" for one in found)
    return svg(partial(ball_plots.draw_by_size, found=found), 3.2, f"The index is {numbers}.")
