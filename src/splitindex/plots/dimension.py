"""Labels against the dimension of the sphere."""

from math import log2
from statistics import mean

from matplotlib.axes import Axes

from splitindex.properties.experiments.figures import Data


def draw_by_dimension(axes: Axes, data: Data) -> None:
    rows, bits = data["rows"], log2(1 / data["epsilon"])
    dimensions = [row["dimension"] for row in rows]
    means = [mean(row["labels"]) for row in rows]
    axes.plot(dimensions, means, "o-", markersize=4, label="Figure 3, with a certified stop")
    axes.plot(dimensions, [d * bits for d in dimensions], ":", color="0.3", label="d·lg(1/ε)")
    least = [row["least"] for row in rows]
    axes.plot(dimensions, least, "--", color="C3", label="needed by any learner")
    axes.set(xlabel="dimension d", ylabel="labels", title=f"The sphere, at ε = {data['epsilon']}")
    axes.set_xlim(left=0)
    axes.set_ylim(bottom=0)
    axes.grid(alpha=0.3)
    axes.legend(frameon=False)
