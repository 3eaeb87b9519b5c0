"""Members of each built-in class, with their labels and masses from the definitions alone."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import inf
from typing import Any, NamedTuple

import numpy as np

from splitindex.impl.base.arrays import Points
from splitindex.impl.classes.circle.arc import Arc
from splitindex.impl.classes.circle.hypotheses import Circle
from splitindex.impl.classes.lifted.hypotheses import LiftedCircle
from splitindex.impl.classes.lifted.plane import DOWN, UP, Plane
from splitindex.impl.classes.line.hypotheses import Intervals, Thresholds
from splitindex.impl.classes.line.interval import EMPTY, Interval
from splitindex.impl.classes.sphere.hypotheses import Sphere
from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.core.hypothesis_class import HypothesisClass
from splitindex.impl.metrics.distributions import LineDistribution, Position

HALF = Fraction(1, 2)
SPECK = Fraction(1, 2**70)  # no float tells a point from one this far off


@dataclass(frozen=True)
class Specimens:
    """Members of a class, and regions with their masses. Each member is constant on each region.

    `points` has a point of each region, boundaries among them, and `label` is the definition.
    """

    space: HypothesisClass[Any]
    hypotheses: Sequence[Any]
    points: Points = field(repr=False)
    masses: Sequence[Fraction] = field(repr=False)
    label: Callable[[Any, Any], bool] = field(repr=False)

    def labels(self, points: Points) -> list[list[bool]]:
        return [[self.label(h, x) for x in points.tolist()] for h in self.hypotheses]


class Mixture(NamedTuple):
    """Uniform pieces (low, high, weight), and the weights of atoms."""

    pieces: Sequence[tuple[Fraction, Fraction, int]]
    atoms: Mapping[Fraction, int]

    def at_most(self, x: Fraction) -> Fraction:
        """P(X ≤ x)."""
        spread = (w * (min(max(x, low), high) - low) / (high - low) for low, high, w in self.pieces)
        held = sum(spread) + sum(weight for at, weight in self.atoms.items() if at <= x)
        return Fraction(held) / (sum(w for *_, w in self.pieces) + sum(self.atoms.values()))

    def regions(self, cuts: Sequence[Position]) -> tuple[Points, list[Fraction]]:
        """Each cut and knot, and the stretches between them, each by a point just past its end."""
        knots = [end for *ends, _ in self.pieces for end in ends]
        marks = sorted(
            {Fraction(at) for at in [*cuts, *knots, *self.atoms] if at not in (-inf, inf)}
        )
        weights = {marks[0] - SPECK: Fraction(0)}
        for left, right in zip(marks, [*marks[1:], marks[-1] + 1], strict=True):
            density = sum(w / (high - low) for low, high, w in self.pieces if low <= left < high)
            weights[left] = Fraction(self.atoms.get(left, 0))
            weights[left + SPECK**2] = density * (right - left)
        total = sum(weights.values())
        return np.array(list(weights), object), [weight / total for weight in weights.values()]


def _fractions(text: str) -> list[Fraction]:
    return [Fraction(word) for word in text.split()]


def _piece(low: str, high: str, weight: int) -> tuple[Fraction, Fraction, int]:
    return Fraction(low), Fraction(high), weight


MIXTURES = [
    Mixture([_piece("0", "1", 1)], {}),
    Mixture([_piece("-1", "1/2", 2), _piece("1/4", "3/4", 3), _piece("2", "5", 1)], {}),
    Mixture([_piece("0", "2", 5)], {Fraction(0): 1, Fraction(1, 3): 2, Fraction(3): 3}),
    Mixture([], {Fraction(1, 3): 1, Fraction(3, 5): 4, Fraction(1): 2}),
]


def on_the_line(mixture: Mixture, step: Fraction = Fraction(1, 30)) -> Iterator[Specimens]:
    """Two of the ends are `step` apart, which sets the size of the numbers in the metric."""
    line, third = LineDistribution(*mixture), Fraction(1, 3)
    ends: list[Position] = [*_fractions("-1/2 0 3/5 9/10 3"), third, third + step]
    thresholds = [*ends, -inf, inf]
    yield Specimens(Thresholds(line), thresholds, *mixture.regions(ends), lambda h, x: x >= h)
    intervals = [*map(Interval, ends, ends[1:]), *map(Interval, ends, ends[3:])]
    intervals += [Interval(third, third), EMPTY]
    regions = mixture.regions(ends)
    yield Specimens(Intervals(line), intervals, *regions, lambda h, x: h.low <= x <= h.high)


def _within(angle: Any, start: Fraction, length: Fraction) -> bool:
    return (Fraction(angle) - start) % 1 < length


def _turn(cuts: Sequence[Fraction]) -> tuple[Points, list[Fraction]]:
    """The circle's pieces, each by its first point, and by its last but for a speck."""
    starts = sorted({cut % 1 for cut in [*cuts, Fraction(0)]})
    stops = [*starts[1:], Fraction(1)]
    lengths = [stop - start for start, stop in zip(starts, stops, strict=True)]
    points = [*starts, *(stop - SPECK**2 for stop in stops)]
    return np.array(points, object), lengths + [Fraction(0)] * len(stops)


def on_circles(step: Fraction = Fraction(1, 30), tau: Fraction = Fraction(1, 5)) -> list[Specimens]:
    angles = [*_fractions("0 1/4 3/4 9/10 1/3 -2/5"), step]
    lengths = _fractions("1/2 1/10 1/4 4/5 19/20 0 1")
    sides = [angle + side for angle in angles for side in (HALF / 2, -HALF / 2)]
    spans = list(zip(angles, lengths, strict=True))
    arcs = {Arc(*span): span for span in [*spans, (step, HALF)]}
    planes = {Plane(*span): span for span in spans}

    def lifted_label(plane: Plane, point: tuple[Any, int]) -> bool:
        angle, height = point
        if plane not in planes:
            return plane is UP or not height
        direction, cap = planes[plane]
        length = cap if height else HALF
        return _within(angle, direction - length / 2, length)

    points, masses = _turn(
        [*sides, *(at + side * cap for at, cap in spans for side in (HALF, -HALF))]
    )
    lifted = np.array([(angle, height) for height in (0, 1) for angle in points], object)
    shared = [share * mass for share in (tau, 1 - tau) for mass in masses]
    ends = [end for start, length in arcs.values() for end in (start, start + length)]
    return [
        Specimens(Circle(), list(arcs), *_turn(ends), lambda h, x: _within(x, *arcs[h])),
        Specimens(Sphere(2), angles, *_turn(sides), lambda h, x: _within(x, h - HALF / 2, HALF)),
        Specimens(LiftedCircle(tau), [*planes, UP, DOWN], lifted, shared, lifted_label),
    ]


def in_a_table(weights: Sequence[int]) -> Specimens:
    """Random rows, two that differ at every point, and some that differ at two alone."""
    width = len(weights)
    drawn = np.random.default_rng(width).random((7, width)) < 0.5
    rows = list(
        dict.fromkeys(
            map(
                tuple,
                [*drawn.tolist(), (~drawn[0]).tolist(), *np.eye(3, width, dtype=bool).tolist()],
            )
        )
    )
    masses = [Fraction(weight, sum(weights)) for weight in weights]
    space = Table(rows, weights)
    return Specimens(space, range(len(rows)), np.arange(width), masses, lambda h, x: rows[h][x])


def exact_specimens() -> Iterator[Specimens]:
    """Every class that has exact cells, under each kind of distribution."""
    for mixture in MIXTURES:
        yield from on_the_line(mixture)
    yield from on_circles()
    yield on_circles(tau=Fraction(2, 3))[-1]
    yield from map(in_a_table, [[1] * 5, [3, 0, 1, 8, 4, 6], [2, 4, 10]])
