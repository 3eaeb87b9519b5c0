"""Homogeneous separators, with P uniform on the unit sphere (section 3.3)."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import atan2, ceil, pi, sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from splitindex.impl.base.arrays import Labels, Points, Positions
from splitindex.impl.base.errors import InputError
from splitindex.impl.base.exact import exact, whole
from splitindex.impl.classes.circle.hypotheses import (
    HALF,
    Arc,
    ArcGrid,
    arc_cells,
    arc_metric,
    arcs_hold,
    draw_angle,
)
from splitindex.impl.core.grids import Grid, GridClass, lattice
from splitindex.impl.core.hypothesis_class import nudge, read_numbers
from splitindex.impl.metrics.distances import ChordMetric, Metric
from splitindex.impl.metrics.distributions import Cells

Normal = tuple[float, ...]
Floats = NDArray[np.float64]

MOST_DIMENSIONS = 10_000
DOT_MARGIN = 1e-12  # well above the rounding error of a dot product in a grid


class SphereGrid(Grid[Normal]):
    """Normals on the faces of the cube [−1, 1]^d, each face being cut into small cubes.

    A normal is within √(d−1)/steps of its cube's centre, on a plane at distance 1 from the
    origin. So the angle between them is at most that, and the distance at most that over π.
    """

    def __init__(self, steps: int, dimension: int) -> None:
        super().__init__(steps)
        self.axes = dimension - 1
        # Rounded up by at least 10⁻⁴, which pays for every rounding error in the distances.
        self.reach = Fraction(ceil(10**4 * sqrt(self.axes) / pi) + 1, 10**4)

    def whole_size(self) -> int:
        return int(2 * (self.axes + 1) * self.steps**self.axes)

    def whole(self) -> Positions:
        return lattice(2 * (self.axes + 1), *[self.steps] * self.axes)

    def _centres(self) -> Floats:
        axis, side = np.divmod(self.cells[:, 0], 2)
        fixed = np.arange(self.axes + 1) == axis[:, None]
        centres = np.empty(fixed.shape)
        centres[fixed] = 1 - 2 * side
        centres[~fixed] = ((2 * self.cells[:, 1:] + 1 - self.steps) / self.steps).ravel()
        return centres

    def member(self, position: int) -> Normal:
        return tuple(self.take(np.array([position]))._centres()[0].tolist())

    def predict(self, points: Points) -> Labels:
        return sides(self._centres(), points)

    def bounds(self, points: Points) -> tuple[Labels, Labels]:
        sizes = abs(points.T)
        spread_on_axis = (sizes.sum(axis=0) - sizes) / self.steps + DOT_MARGIN
        surely, possibly = np.empty((2, len(self), len(points)), dtype=bool)
        for rows, dots in _products(self._centres(), points):
            spread = spread_on_axis[self.cells[rows, 0] // 2]
            surely[rows], possibly[rows] = dots >= spread, dots >= -spread
        return surely, possibly

    def metric(self) -> Metric:
        return ChordMetric(_unit(self._centres()))


def sides(normals: Floats, points: Points) -> Labels:
    """w·x ≥ 0, normals by points."""
    labels = np.empty((len(normals), len(points)), dtype=bool)
    for rows, dots in _products(normals, points):
        np.greater_equal(dots, 0, out=labels[rows])
    return labels


def _products(normals: Floats, points: Points) -> Iterator[tuple[slice, Floats]]:
    """w·x, in blocks of normals small enough to stay in the cache."""
    columns = np.ascontiguousarray(points.T, dtype=float)
    height = 1 + 2**16 // (len(points) + 1)
    for top in range(0, len(normals), height):
        yield slice(top, top + height), normals[top : top + height] @ columns


def _unit(vectors: Floats) -> Floats:
    scaled = vectors / abs(vectors).max(axis=-1, keepdims=True)  # so that no square overflows
    return np.asarray(scaled / np.linalg.norm(scaled, axis=-1, keepdims=True))


class Sphere(GridClass[Any]):
    """h_w(x) = 1 if w·x ≥ 0, on the unit sphere in R^dimension. d(h, h') is the angle over π.

    A hypothesis is a tuple w of any nonzero length, and a point is a unit row. Labels and
    `distance` are computed in floats, and there are no exact cells. `distance_bounds` is rigorous.

    `Sphere(2)` is exact instead, and works in angles: see `Semicircles`.
    """

    def __new__(cls, dimension: int = 3) -> "Sphere":
        return super().__new__(Semicircles if dimension == 2 and cls is Sphere else cls)

    def __init__(self, dimension: int = 3) -> None:
        self.dimension = whole(dimension, "the dimension", 1, MOST_DIMENSIONS)
        self.vc_dimension = self.dimension

    def __repr__(self) -> str:
        return f"Sphere({self.dimension})"

    def draw_points(self, rng: np.random.Generator, count: int) -> Points:
        points = rng.standard_normal((count, self.dimension))
        return np.asarray(points / np.sqrt(np.einsum("ij,ij->i", points, points))[:, None])

    def draw_hypothesis(self, rng: np.random.Generator) -> Any:
        return tuple(self.draw_points(rng, 1)[0].tolist())

    def draw_near(self, rng: np.random.Generator, centre: Any, radius: Fraction) -> Any:
        step = pi * min(float(radius), 1 / 4) * rng.random() * self.draw_points(rng, 1)
        return tuple(_unit(_unit(self._normals([centre])) + step)[0].tolist())

    def _normals(self, hypotheses: Sequence[Any]) -> Floats:
        if any(np.shape(w) != (self.dimension,) for w in hypotheses):
            raise InputError(f"a separator of {self} needs {self.dimension} coordinates")
        normals = np.array(hypotheses, dtype=float).reshape(-1, self.dimension)
        if not (np.isfinite(normals).all() and normals.any(axis=1).all()):
            raise InputError("a separator's coordinates must be finite, and not all zero")
        return normals

    def label(self, hypothesis: Any, points: Points) -> Labels:
        return np.asarray(self.predict([hypothesis], points)[0])

    def predict(self, hypotheses: Sequence[Any], points: Points) -> Labels:
        return sides(self._normals(hypotheses), points)

    def distance(self, first: Any, second: Any) -> Fraction:
        """A float, good to about 10⁻¹⁵, turned into a fraction."""
        u, v = _unit(self._normals([first, second]))
        return Fraction(2 * atan2(np.linalg.norm(u - v), np.linalg.norm(u + v)) / pi)

    def distance_bounds(self, first: Any, second: Any) -> tuple[Fraction, Fraction]:
        """Rationals on either side of the distance, by exact and then interval arithmetic."""
        from mpmath import iv, libmp

        u, v = ([Fraction(x) for x in w] for w in self._normals([first, second]).tolist())
        uu, uv, vv = (sum(map(Fraction.__mul__, *pair)) for pair in [(u, u), (u, v), (v, v)])
        dot, cross = (iv.mpf(q.numerator) / q.denominator for q in (uv, uu * vv - uv**2))
        angle = iv.atan2(iv.sqrt(cross), dot) / iv.pi
        low, high = (Fraction(*map(int, libmp.to_rational(end))) for end in angle._mpi_)
        return low, min(high, Fraction(1))

    def metric(self, hypotheses: Sequence[Any]) -> Metric:
        return ChordMetric(_unit(self._normals(hypotheses)))

    def grid(self, steps: int) -> Grid[Any]:
        return SphereGrid(steps, self.dimension)

    def parse(self, text: str) -> Any:
        normal = read_numbers(text, self.dimension, f"a normal is {self.dimension} numbers X,Y,...")
        return tuple(self._normals([normal])[0].tolist())

    def describe(self, hypothesis: Any) -> str:
        return ",".join(map(str, hypothesis))


class SemicircleGrid(ArcGrid[Fraction]):
    """Cells by direction. Both ends of the half circle move by at most half a step."""

    axes, reach, slack = 1, Fraction(1), 2

    def whole_size(self) -> int:
        return self.steps

    def whole(self) -> Positions:
        return lattice(1, self.steps)

    def arcs(self) -> tuple[Positions, Positions]:
        return 4 * self.cells.T[1:] + 2 - self.steps, np.full((1, len(self)), 2 * self.steps)

    def member(self, position: int) -> Fraction:
        return (int(self.cells[position, 1]) + HALF) / self.steps


class Semicircles(Sphere):
    """`Sphere(2)`, exactly. A point is an angle in turns, and so is a hypothesis: its normal's."""

    def __init__(self, dimension: int = 2) -> None:
        super().__init__(2)

    def arc(self, hypothesis: Fraction) -> Arc:
        return Arc.around(exact(hypothesis, "a separator of Sphere(2), an angle in turns,"), HALF)

    def draw_points(self, rng: np.random.Generator, count: int) -> Points:
        return rng.random(count)

    def draw_hypothesis(self, rng: np.random.Generator) -> Fraction:
        return draw_angle(rng)

    def draw_near(self, rng: np.random.Generator, centre: Fraction, radius: Fraction) -> Fraction:
        return (centre + nudge(rng, radius / 2)) % 1

    def predict(self, hypotheses: Sequence[Fraction], points: Points) -> Labels:
        return arcs_hold([self.arc(h) for h in hypotheses], points)

    def cells(self, hypotheses: Sequence[Fraction]) -> Cells:
        return arc_cells(map(self.arc, hypotheses))

    def distance(self, first: Fraction, second: Fraction) -> Fraction:
        return self.arc(first).distance(self.arc(second))

    def distance_bounds(self, first: Fraction, second: Fraction) -> tuple[Fraction, Fraction]:
        distance = self.distance(first, second)
        return distance, distance

    def metric(self, hypotheses: Sequence[Fraction]) -> Metric:
        return arc_metric([[self.arc(h) for h in hypotheses]], [Fraction(1)])

    def grid(self, steps: int) -> Grid[Fraction]:
        return SemicircleGrid(steps)

    def parse(self, text: str) -> Fraction:
        return (
            read_numbers(text, 1, "in the plane a separator is its normal's angle in turns")[0] % 1
        )

    def describe(self, hypothesis: Fraction) -> str:
        return str(hypothesis)
