"""Linear separators on the uniform circle (section 2.1). Points are angles in turns, in [0, 1)."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from operator import ge

import numpy as np

from splitindex.impl.base.arrays import Labels, Points, Positions
from splitindex.impl.base.exact import Number, exact, proportion
from splitindex.impl.base.ordering import compare, floor_times
from splitindex.impl.core.covers import first_of_each
from splitindex.impl.core.grids import Grid, GridClass, lattice
from splitindex.impl.core.hypothesis_class import H, nudge, read_numbers
from splitindex.impl.metrics.distances import ArcMetric, Metric
from splitindex.impl.metrics.distributions import Cells

HALF = Fraction(1, 2)


@dataclass(frozen=True, init=False)
class Arc:
    """The angles from `start` up to, but not including, `start + length`, going round.

    Length 0 is the empty arc and length 1 the whole circle, wherever they start.
    """

    start: Fraction
    length: Fraction

    def __init__(self, start: Number, length: Number) -> None:
        mass = proportion(length, "an arc's length", zero=True, one=True)
        angle = exact(start, "an arc's start") % 1
        object.__setattr__(self, "start", angle if 0 < mass < 1 else Fraction(0))
        object.__setattr__(self, "length", mass)

    def __repr__(self) -> str:
        return f"Arc('{self.start}', '{self.length}')"

    @classmethod
    def around(cls, middle: Fraction, length: Fraction) -> "Arc":
        return cls(middle - length / 2, length)

    def distance(self, other: "Arc") -> Fraction:
        """The mass of the angles that lie in just one of the two arcs."""
        ahead = (other.start - self.start) % 1
        before_zero = min(self.length - ahead, other.length)
        past_zero = min(self.length, ahead + other.length - 1)
        shared = sum(part for part in (before_zero, past_zero) if part > 0)
        return self.length + other.length - 2 * shared


def arcs_hold(arcs: Sequence[Arc], angles: Points) -> Labels:
    """Whether each arc holds each angle, arcs by angles."""
    stops = [arc.start + arc.length for arc in arcs]
    wraps = np.array([stop >= 1 for stop in stops], dtype=bool)[:, None]
    started = compare(angles, ge, [arc.start for arc in arcs])
    return np.asarray(started ^ compare(angles, ge, [stop % 1 for stop in stops]) ^ wraps)


def arc_cells(arcs: Iterable[Arc]) -> Cells:
    """The circle cut at the ends of the arcs, with the middle of each piece."""
    ends = {end for arc in arcs for end in (arc.start, (arc.start + arc.length) % 1)}
    cuts = sorted(ends | {Fraction(0), Fraction(1)}, key=lambda cut: (float(cut), cut))
    middles = np.array([(left + right) / 2 for left, right in pairwise(cuts)], dtype=object)
    return Cells(middles, [right - left for left, right in pairwise(cuts)])


def arc_metric(circles: Sequence[Sequence[Arc]], shares: Sequence[Fraction]) -> Metric:
    return ArcMetric.of([[(arc.start, arc.length) for arc in arcs] for arcs in circles], shares)


def draw_angle(rng: np.random.Generator) -> Fraction:
    return Fraction(rng.random())


def draw_length(rng: np.random.Generator) -> Fraction:
    """Uniform on [0, 1], but for one time in 16 at each end: those separators miss the circle."""
    return clamped(Fraction(8, 7) * draw_angle(rng) - Fraction(1, 14))


def clamped(length: Fraction) -> Fraction:
    return min(max(length, Fraction(0)), Fraction(1))


class ArcGrid(Grid[H]):
    """A grid whose members are one arc on each of some circles, in quarters of a step."""

    weights: tuple[int, ...] = (1,)  # the circles' shares of the mass
    slack: int  # how far the ends of an arc move within a cell

    @abstractmethod
    def arcs(self) -> tuple[Positions, Positions]:
        """The members' starts and lengths, circles by members."""

    def places(self, points: Points) -> tuple[Positions, Positions]:
        """Each point's circle, and its angle rounded down."""
        return np.zeros(len(points), dtype=np.int64), floor_times(points, self.turn)

    @property
    def turn(self) -> int:
        return 4 * self.steps

    def distinct(self, points: Points) -> Positions:
        circles, angles = self.places(points)
        return first_of_each(circles * self.turn + angles)

    def predict(self, points: Points) -> Labels:
        return self._hold(points, 0)

    def bounds(self, points: Points) -> tuple[Labels, Labels]:
        return self._hold(points, -self.slack), self._hold(points, self.slack)

    def _hold(self, points: Points, widening: int) -> Labels:
        circles, angles = self.places(points)
        labels = np.empty((len(self), len(points)), dtype=bool)
        for circle, (start, length) in enumerate(zip(*self.arcs(), strict=True)):
            low = ((start - widening) % self.turn).astype(np.int32)[:, None]
            high = low + (length + 2 * widening).astype(np.int32)[:, None]
            here = angles[circles == circle].astype(np.int32)
            held: Labels = (low <= here) & (here < high) | (here < high - self.turn)
            if len(here) == len(points):
                return held
            labels[:, circles == circle] = held
        return labels

    def metric(self) -> Metric:
        return ArcMetric(*self.arcs(), self.turn, self.weights, self.turn * sum(self.weights))


class CircleGrid(ArcGrid[Arc]):
    """Cells by the start and the stop of an arc. Each end moves by at most half a step."""

    axes, reach, slack = 2, Fraction(1), 2

    def whole_size(self) -> int:
        return self.steps * (self.steps + 1)

    def whole(self) -> Positions:
        cells = lattice(1, self.steps, self.steps + 1)
        cells[:, 2] += cells[:, 1]
        return cells

    def is_needed(self, cells: Positions) -> Labels:
        _, start, stop = cells.T
        return np.asarray((start <= stop) & (stop <= start + self.steps))

    def arcs(self) -> tuple[Positions, Positions]:
        _, start, stop = self.cells.T
        return 4 * start[None] + 2, 4 * (stop - start)[None]

    def member(self, position: int) -> Arc:
        _, start, stop = self.cells[position].tolist()
        return Arc((start + HALF) / self.steps, Fraction(stop - start, self.steps))


class Circle(GridClass[Arc]):
    """A line cuts off an `Arc` of any length, from none of the circle to all of it."""

    vc_dimension = 3

    def __repr__(self) -> str:
        return "Circle()"

    def draw_points(self, rng: np.random.Generator, count: int) -> Points:
        return rng.random(count)

    def draw_hypothesis(self, rng: np.random.Generator) -> Arc:
        return Arc(draw_angle(rng), draw_length(rng))

    def draw_near(self, rng: np.random.Generator, centre: Arc, radius: Fraction) -> Arc:
        """If the ball holds a constant, half of the draws start anywhere."""
        is_free = min(centre.length, 1 - centre.length) <= radius and rng.integers(2)
        start = draw_angle(rng) if is_free else centre.start + nudge(rng, radius / 2)
        return Arc(start, clamped(centre.length + nudge(rng, radius)))

    def label(self, hypothesis: Arc, points: Points) -> Labels:
        return np.asarray(self.predict([hypothesis], points)[0])

    def predict(self, hypotheses: Sequence[Arc], points: Points) -> Labels:
        return arcs_hold(hypotheses, points)

    def cells(self, hypotheses: Sequence[Arc]) -> Cells:
        return arc_cells(hypotheses)

    def distance(self, first: Arc, second: Arc) -> Fraction:
        return first.distance(second)

    def metric(self, hypotheses: Sequence[Arc]) -> Metric:
        return arc_metric([hypotheses], [Fraction(1)])

    def grid(self, steps: int) -> Grid[Arc]:
        return CircleGrid(steps)

    def parse(self, text: str) -> Arc:
        return Arc(*read_numbers(text, 2, "an arc is START,LENGTH in turns"))

    def describe(self, hypothesis: Arc) -> str:
        return f"{hypothesis.start},{hypothesis.length}"
