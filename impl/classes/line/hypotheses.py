"""Thresholds and intervals on the line (sections 3.1 and 3.2)."""

from abc import abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from math import inf
from operator import ge, le

import numpy as np

from splitindex.impl.base.arrays import Counts, Labels, Points
from splitindex.impl.base.errors import InputError
from splitindex.impl.base.exact import exact_or_infinite
from splitindex.impl.base.ordering import compare, ranks
from splitindex.impl.classes.line.grid import LineGrid
from splitindex.impl.classes.line.interval import EMPTY, Interval
from splitindex.impl.classes.line.version_space import IntervalVersions, ThresholdVersions
from splitindex.impl.core.covers import GridClass
from splitindex.impl.core.grids import Grid
from splitindex.impl.core.hypothesis_class import H, nudge, read_numbers
from splitindex.impl.core.version_space import VersionSpace
from splitindex.impl.metrics.distances import ArcMetric, Metric
from splitindex.impl.metrics.distributions import Cells, LineDistribution, Position

__all__ = ["EMPTY", "Interval", "Intervals", "LineClass", "Thresholds"]


class LineClass(GridClass[H]):
    """A class whose members are each 1 on one closed interval."""

    def __init__(self, distribution: LineDistribution | None = None) -> None:
        self.distribution = distribution or LineDistribution()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.distribution})"

    @abstractmethod
    def support(self, hypothesis: H) -> tuple[Position, Position]:
        """The ends of the interval on which the hypothesis is 1."""

    def ends(self, hypothesis: H, points: Points | None = None) -> list[Position]:
        """The support, read exactly. Among float points a float stays one, so that 0.3 ≥ 0.3."""
        kept = float if points is not None and np.asarray(points).dtype.kind == "f" else Fraction
        return [
            e if isinstance(e, kept) else exact_or_infinite(e) for e in self.support(hypothesis)
        ]

    def draw_points(self, rng: np.random.Generator, count: int) -> Points:
        return self.distribution.draw(rng, count)

    def draw_position(self, rng: np.random.Generator) -> Fraction:
        return self.distribution.quantile(Fraction(rng.random()))

    def nudged(self, rng: np.random.Generator, position: Position, mass: Fraction) -> Fraction:
        return self.distribution.quantile(
            self.distribution.below(exact_or_infinite(position)) + nudge(rng, mass)
        )

    def label(self, hypothesis: H, points: Points) -> Labels:
        return np.asarray(self.predict([hypothesis], points)[0])

    def predict(self, hypotheses: Sequence[H], points: Points) -> Labels:
        ends = [self.ends(hypothesis, points) for hypothesis in hypotheses]
        started = compare(points, ge, [low for low, _ in ends])
        return started & compare(points, le, [high for _, high in ends])

    def cells(self, hypotheses: Sequence[H]) -> Cells:
        return self.distribution.cells(end for h in hypotheses for end in self.ends(h))

    def distance(self, first: H, second: H) -> Fraction:
        (a, b), (c, d) = self.ends(first), self.ends(second)
        mass = self.distribution.mass
        return mass(a, b) + mass(c, d) - 2 * mass(max(a, c), min(b, d))

    def offer_metric(self, hypotheses: Sequence[H]) -> Metric:
        """The line, measured by mass, is laid along half of a circle."""
        below, mass = self.distribution.below, self.distribution.mass
        arcs = [(below(low) / 2, mass(low, high) / 2) for low, high in map(self.ends, hypotheses)]
        return ArcMetric.of([arcs], [Fraction(2)])

    def survivors(
        self, pairs: Sequence[tuple[H, H]], weights: Counts, points: Points
    ) -> tuple[Counts, Counts]:
        """One sweep over the sorted points, in place of a matrix of edges by points."""
        ends = [
            end for pair in pairs for hypothesis in pair for end in self.ends(hypothesis, points)
        ]
        places = ranks(np.fromiter([*ends, *points.tolist()], object))
        at_ends, at_points = places[: len(ends)].reshape(-1, 4).T, places[len(ends) :]
        starts, stops = at_ends[0::2], at_ends[1::2] + 1

        def covering(start: Counts, stop: Counts) -> Counts:
            steps = np.zeros(len(places) + 1, dtype=weights.dtype)
            np.add.at(steps, start, weights)
            np.subtract.at(steps, np.maximum(start, stop), weights)
            return np.cumsum(steps)[at_points]

        both = covering(starts.max(axis=0), stops.min(axis=0))
        either = covering(starts[0], stops[0]) + covering(starts[1], stops[1]) - both
        return both, weights.sum() - either


class Thresholds(LineClass[Position]):
    """h_w(x) = 1 if x ≥ w. A hypothesis is its w.

    Parameters
    ----------
    distribution : LineDistribution, optional
        The distribution of the points. By default uniform on [0, 1].

    Examples
    --------
    >>> from splitindex import Thresholds
    >>> Thresholds().distance(0.25, 0.75)
    Fraction(1, 2)
    """

    vc_dimension = 1
    paper_claims = ("thresholds",)

    def support(self, hypothesis: Position) -> tuple[Position, Position]:
        return hypothesis, inf

    def draw_hypothesis(self, rng: np.random.Generator) -> Position:
        return self.draw_position(rng)

    def draw_near(self, rng: np.random.Generator, centre: Position, radius: Fraction) -> Position:
        return self.nudged(rng, centre, radius)

    def offer_grid(self, steps: int) -> Grid[Position]:
        return LineGrid(steps, self.distribution, 1, Fraction)

    def offer_version_space(self) -> VersionSpace[Position]:
        return ThresholdVersions()

    def parse(self, text: str) -> Position:
        if text in ("inf", "-inf"):  # the two constants, which a learner may output
            return float(text)
        return read_numbers(text, 1, "a threshold is one number")[0]


class Intervals(LineClass[Interval]):
    """h_{a,b}(x) = 1 if a ≤ x ≤ b. A hypothesis is its `Interval`.

    Parameters
    ----------
    distribution : LineDistribution, optional
        The distribution of the points. By default uniform on [0, 1].

    Examples
    --------
    >>> from splitindex import Interval, Intervals
    >>> Intervals().distance(Interval(0, 0.5), Interval(0.25, 0.5))
    Fraction(1, 4)
    """

    vc_dimension = 2
    paper_claims = ("intervals",)

    def support(self, hypothesis: Interval) -> tuple[Position, Position]:
        return hypothesis

    def draw_hypothesis(self, rng: np.random.Generator) -> Interval:
        return Interval(*sorted([self.draw_position(rng), self.draw_position(rng)]))

    def draw_near(self, rng: np.random.Generator, centre: Interval, radius: Fraction) -> Interval:
        """If the ball holds the empty interval, half of the draws are light ones, anywhere."""
        if self.distribution.mass(*self.ends(centre)) <= radius and rng.integers(2):
            centre = Interval(*[self.draw_position(rng)] * 2)
        return _between(*(self.nudged(rng, end, radius) for end in centre))

    def offer_grid(self, steps: int) -> Grid[Interval]:
        return LineGrid(steps, self.distribution, 2, _between)

    def offer_version_space(self) -> VersionSpace[Interval]:
        return IntervalVersions()

    def parse(self, text: str) -> Interval:
        if text == "empty":
            return EMPTY
        low, high = read_numbers(text, 2, "an interval is LOW,HIGH or empty")
        if low > high:
            raise InputError(f"cannot read {text!r}: an interval needs LOW ≤ HIGH")
        return Interval(low, high)

    def describe(self, hypothesis: Interval) -> str:
        low, high = self.ends(hypothesis)
        return f"{low},{high}" if low <= high else "empty"


def _between(low: Fraction, high: Fraction) -> Interval:
    return Interval(low, high) if low < high else EMPTY
