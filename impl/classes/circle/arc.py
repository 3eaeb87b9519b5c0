"""Arcs of a circle, in turns: their labels, cells and distances."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from operator import ge

import numpy as np

from splitindex.impl.base.arrays import Labels, Points
from splitindex.impl.base.exact import Number, exact, proportion
from splitindex.impl.base.ordering import compare
from splitindex.impl.metrics.distances import ArcMetric, Metric
from splitindex.impl.metrics.distributions import Cells

HALF = Fraction(1, 2)


@dataclass(frozen=True, init=False)
class Arc:
    """The angles from `start` up to, but not including, `start + length`, going round.

    Length 0 is the empty arc and length 1 the whole circle, wherever they start.

    Parameters
    ----------
    start : number
        An angle, in turns.
    length : number
        From 0 to 1.

    Examples
    --------
    >>> from splitindex import Arc
    >>> Arc("7/8", "1/4").distance(Arc(0, "1/4"))
    Fraction(1, 4)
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
