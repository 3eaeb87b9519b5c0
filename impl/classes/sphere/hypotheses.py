"""Homogeneous separators, with P uniform on the unit sphere (section 3.3)."""

from collections.abc import Sequence
from fractions import Fraction
from math import atan2, pi, remainder
from typing import Any

import numpy as np

from splitindex.impl.base.arrays import Labels, Points
from splitindex.impl.base.errors import InputError
from splitindex.impl.base.exact import exact, whole
from splitindex.impl.classes.circle.arc import (
    HALF,
    Arc,
    arc_cells,
    arc_metric,
    arcs_hold,
    draw_angle,
)
from splitindex.impl.classes.sphere.cone import Cone
from splitindex.impl.classes.sphere.grid import SemicircleGrid, SphereGrid
from splitindex.impl.classes.sphere.normals import Floats, sides, unit
from splitindex.impl.classes.sphere.version_space import ConeVersions, SemicircleVersions
from splitindex.impl.core.convex import ConvexVersions
from splitindex.impl.core.covers import GridClass
from splitindex.impl.core.grids import Grid
from splitindex.impl.core.hypothesis_class import HypothesisClass, nudge, read_numbers
from splitindex.impl.core.version_space import VersionSpace
from splitindex.impl.metrics.distances import ChordMetric, Metric
from splitindex.impl.metrics.distributions import Cells

MOST_DIMENSIONS = 10_000
# By Niven's theorem these are the only rational distances up to 1/2, each under its angle's cos².
RATIONAL_DISTANCES = {
    Fraction(1): Fraction(0),
    Fraction(3, 4): Fraction(1, 6),
    Fraction(1, 2): Fraction(1, 4),
    Fraction(1, 4): Fraction(1, 3),
    Fraction(0): HALF,
}


class Sphere(GridClass[Any]):
    """h_w(x) = 1 if w·x ≥ 0, on the unit sphere in R^dimension. d(h, h') is the angle over π.

    A hypothesis is a tuple w of any nonzero length, and a point is a unit row. Labels are
    computed in floats, and there are no exact cells. An irrational `distance` is rounded, and
    `distance_bounds` encloses it.

    `Sphere(2)` is exact instead, and works in angles: see `Semicircles`.

    Parameters
    ----------
    dimension : int
        From 1 to 10,000.

    Examples
    --------
    >>> from splitindex import Sphere
    >>> Sphere(3).distance((1, 1, 0), (0, 1, 1))
    Fraction(1, 3)
    """

    paper_claims = ("theorem-5-sharp",)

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
        return tuple(unit(unit(self._normals([centre])) + step)[0].tolist())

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
        normals = self._normals(hypotheses)
        # Scaling by a power of two is exact, and keeps the products in the range of floats.
        _, exponents = np.frexp(abs(normals).max(axis=1, keepdims=True))
        return sides(np.ldexp(normals, -exponents), points)

    def distance(self, first: Any, second: Any) -> Fraction:
        """Exact if it is rational, so that ties fall rightly. Otherwise good to about 10⁻¹⁵."""
        u, v = unit(self._normals([first, second]))
        rounded = Fraction(2 * atan2(np.linalg.norm(u - v), np.linalg.norm(u + v)) / pi)
        if abs(remainder(rounded, 1 / 12)) < 1e-12:  # every rational one is a multiple of 1/12
            low, high = self.distance_bounds(first, second)
            return (low + high) / 2
        return rounded

    def distance_bounds(self, first: Any, second: Any) -> tuple[Fraction, Fraction]:
        """Rationals on either side of the distance, by exact and then interval arithmetic."""
        from mpmath import iv, libmp

        u, v = ([Fraction(x) for x in w] for w in self._normals([first, second]).tolist())
        uu, uv, vv = (sum(map(Fraction.__mul__, *pair)) for pair in [(u, u), (u, v), (v, v)])
        if (acute := RATIONAL_DISTANCES.get(Fraction(uv**2, uu * vv))) is not None:
            distance = acute if uv >= 0 else 1 - acute
            return distance, distance
        dot, cross = (iv.mpf(q.numerator) / q.denominator for q in (uv, uu * vv - uv**2))
        angle = iv.atan2(iv.sqrt(cross), dot) / iv.pi
        low, high = (Fraction(*map(int, libmp.to_rational(end))) for end in angle._mpi_)
        return low, min(high, Fraction(1))

    def offer_metric(self, hypotheses: Sequence[Any]) -> Metric:
        return ChordMetric(unit(self._normals(hypotheses)))

    def offer_grid(self, steps: int) -> Grid[Any]:
        return SphereGrid(steps, self.dimension)

    def offer_version_space(self) -> VersionSpace[Any]:
        return ConeVersions(self.dimension)

    def offer_convex(self, epsilon: Fraction) -> ConvexVersions[Any]:
        return Cone(self.dimension, epsilon)

    def parse(self, text: str) -> Any:
        normal = read_numbers(text, self.dimension, f"a normal is {self.dimension} numbers X,Y,...")
        return tuple(self._normals([normal])[0].tolist())

    def describe(self, hypothesis: Any) -> str:
        return ",".join(map(str, hypothesis))


class Semicircles(Sphere):
    """`Sphere(2)`, exactly. A point is an angle in turns, and so is a hypothesis: its normal's."""

    paper_claims = ("theorem-5-plane",)
    offer_convex = HypothesisClass.offer_convex  # none: in angles, the grid is exact and small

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

    def offer_metric(self, hypotheses: Sequence[Fraction]) -> Metric:
        return arc_metric([[self.arc(h) for h in hypotheses]], [Fraction(1)])

    def offer_grid(self, steps: int) -> Grid[Fraction]:
        return SemicircleGrid(steps)

    def offer_version_space(self) -> VersionSpace[Fraction]:
        return SemicircleVersions()

    def parse(self, text: str) -> Fraction:
        return (
            read_numbers(text, 1, "in the plane a separator is its normal's angle in turns")[0] % 1
        )

    def describe(self, hypothesis: Fraction) -> str:
        return str(hypothesis)
