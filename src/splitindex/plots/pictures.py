"""The paper's three figures, drawn from the data of `experiments.figures.pictures`."""

from fractions import Fraction
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike, NDArray

from splitindex.plots import MARKERS
from splitindex.properties.experiments.figures import Data

ZERO, ONE, CUT = "C0", "C1", "0.15"


def _around(turns: ArrayLike, height: float = 0, squash: float = 1) -> NDArray[np.float64]:
    """The x and the y of these angles on a unit circle, seen from an angle if it is squashed."""
    angles = 2 * np.pi * np.asarray(turns, dtype=float)
    return np.array([np.cos(angles), height + squash * np.sin(angles)])


def _labelled(axes: Axes, places: NDArray[np.float64], bits: str, size: float = 12) -> None:
    for bit, colour, marker, fill in (("0", ZERO, "o", "none"), ("1", ONE, "s", ONE)):
        x, y = places[:, [found == bit for found in bits]]
        looks: dict[str, Any] = {
            "edgecolor": colour,
            "facecolor": fill,
            "marker": marker,
            "linewidths": 0.8,
        }
        axes.scatter(x, y, s=size, label=f"label {bit}", zorder=2, **looks)


def _ring(bits: str) -> NDArray[np.float64]:
    return (np.arange(len(bits)) + 0.5) / len(bits)


def draw_circle(axes: Axes, data: Data) -> None:
    by_all = "".join(map(min, zip(*data["labels"], strict=True)))
    _labelled(axes, _around(_ring(by_all)), by_all)
    for number, (arc_start, arc_length) in enumerate(data["arcs"], 1):
        start, length = arc_start + arc_length, 1 - arc_length  # the slice that the arc leaves
        first, last = _around([start, start + length]).T
        beyond = 0.35 * (last - first)
        axes.plot(*np.transpose([first - beyond, last + beyond]), color=CUT, linewidth=1)
        for name, radius in (("B", 1.14), ("h", 0.78)):
            x, y = radius * _around(start + length / 2)
            axes.text(x, y, f"${name}_{number}$", ha="center", va="center", size=12)
    axes.plot([-0.8, 0.8], [-1.15, -1.15], color=CUT, linewidth=1)
    axes.text(0.85, -1.15, "$h_0$", va="center", size=12)
    axes.set(aspect="equal", title=f"The circle, with slices of mass ε = {data['distances'][0]}")
    names = ["label 0 by its $h_i$", "label 1 by all"]
    axes.figure.legend(axes.collections, names, loc="outside lower center", ncols=2, frameon=False)
    axes.set_axis_off()


def draw_lifted(axes: Axes, data: Data) -> None:
    squash, rise, corners = 0.33, 1.25, []
    for z, (start, length) in enumerate(data["lifted_arcs"]):
        bits = data["lifted_labels"][z]
        _labelled(axes, _around(_ring(bits), z * rise, squash), bits, size=9 if z else 5)
        corners.append(_around([start, start + length], z * rise, squash))
    axes.fill(*np.hstack([corners[0], corners[1][:, ::-1]]), color=CUT, alpha=0.15)
    axes.plot([0, 0], [0, 1.45 * rise], ":", color=CUT, linewidth=1)
    axes.plot(0, 0, "+", color=CUT)
    axes.text(0.05, 1.4 * rise, "$x_3$", size=12)
    axes.text(-0.06, 0, "origin", ha="right", va="center")
    axes.text(-1, 0.72 * rise - 0.1, "$P$, mass $1-\\tau$")
    axes.text(-1, -0.52, "$P'$, mass $\\tau$")
    axes.set(aspect="equal", title="The lifted circle, and one separator", ylim=(-0.6, 1.9))
    handles = axes.collections[2:]
    axes.figure.legend(handles=handles, loc="outside lower center", ncols=2, frameon=False)
    axes.set_axis_off()


def _version_space(axes: Axes, data: Data, size: float) -> NDArray[np.float64]:
    members = np.array(data["members"], dtype=float)
    _labelled(axes, members.T, data["labels"], size)
    line = axes.axvline if data["point"] < Fraction(1, 2) else axes.axhline
    line(float(data["point"]), color=CUT, linestyle="--", linewidth=1, label="the cut $x$")
    axes.set(aspect="equal", xlabel="left end of the interval", ylabel="right end")
    return members


def draw_cut(axes: Axes, data: Data) -> None:
    _version_space(axes, data, 14)
    axes.set_title(f"The point x = {data['point']} cuts a ball of intervals")
    axes.figure.legend(loc="outside lower center", ncols=3, frameon=False)


def draw_edges(axes: Axes, data: Data) -> None:
    members, labels, handles = _version_space(axes, data, 1), data["labels"], []
    for answers, name, colour, dashes in (
        ({"0"}, "left by 0", ZERO, ":"),
        ({"1"}, "left by 1", ONE, "-."),
        ({"0", "1"}, "removed by both", CUT, "-"),
    ):
        edges = [edge for edge in data["edges"] if {labels[end] for end in edge} == answers]
        if not edges:
            continue
        ends = [members[edge] for edge in edges]
        lines = LineCollection(ends, colors=colour, linestyles=dashes, label=f"{len(edges)} {name}")
        handles.append(axes.add_collection(lines))
        x, y = members[[end for edge in edges for end in edge]].T
        axes.scatter(x, y, s=14, color=colour, zorder=3)
    axes.set_title(f"It {data['rho']}-splits these {len(data['edges'])} edges")
    axes.figure.legend(handles=handles, loc="outside lower center", ncols=3, frameon=False)


def draw_edges_left(axes: Axes, data: Data) -> None:
    for length, counts, marker in zip(data["lengths"], data["edges"], MARKERS, strict=False):
        axes.plot(counts[: counts.index(0) + 1], marker=marker, markersize=5, label=f"Δ = {length}")
    axes.set_yscale("symlog", linthresh=1, linscale=0.5)
    axes.set(ylabel="edges longer than Δ", title="Edges left")
    axes.set_ylim(bottom=-0.3)
    _by_queries(axes)


def draw_diameter(axes: Axes, data: Data) -> None:
    axes.plot([*map(float, data["diameters"])], "o-", color=CUT, markersize=4, label="diameter")
    axes.axhline(float(data["epsilon"]), linestyle="--", color="C3", label=f"ε = {data['epsilon']}")
    axes.set(ylabel="diameter of the version space", title="Diameter")
    _by_queries(axes)


def _by_queries(axes: Axes) -> None:
    axes.set_xlabel("queries so far")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.grid(alpha=0.3)
    axes.legend()
