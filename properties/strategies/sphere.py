"""Edge sets in a ball B(h, 4ε) of homogeneous separators: exact in the plane, floats above it."""

from collections.abc import Iterator
from enum import StrEnum
from fractions import Fraction
from math import asin, cos, pi, sin
from typing import NamedTuple

import numpy as np
from hypothesis import strategies as st

from splitindex.impl.classes.sphere.hypotheses import Sphere
from splitindex.impl.classes.sphere.normals import Floats
from splitindex.impl.core.edges import Edges
from splitindex.properties.models.splitting import EdgeCase
from splitindex.properties.strategies.common import HAIR, multiplicities, shares, stretches

_SHRINKS = st.sampled_from([1, 1, 2, 1000])  # how many times smaller than the largest ε


def _in_plane(centre: Fraction, epsilon: Fraction, pairs: list[tuple[Fraction, ...]]) -> EdgeCase:
    """Each end is given by its signed distance from the centre, in units of ε."""
    ends = [[(centre + shift * epsilon / 2) % 1 for shift in pair] for pair in pairs]
    return EdgeCase(Edges(Sphere(2), [(one, other) for one, other in ends]), epsilon, centre)


@st.composite
def plane_edges(draw: st.DrawFn, largest: Fraction) -> EdgeCase:
    """Often the centre is one whose ball has a boundary across the angle 0."""
    centre = draw(st.sampled_from([Fraction(1, 4), Fraction(3, 4)]) | shares(zero=True))
    plans = st.tuples(stretches(8), shares(zero=True, one=True), multiplicities())
    pairs: list[tuple[Fraction, ...]] = []
    for length, place, copies in draw(st.lists(plans, min_size=1, max_size=5)):
        start = place * (8 - length) - 4
        pairs += [(start, start + length)] * copies
    return _in_plane(centre, largest / draw(_SHRINKS), pairs)


def tight_plane_edges(epsilon: Fraction) -> Iterator[EdgeCase]:
    """The sets that allow no more: one edge barely over ε, and one such at each side of the rim."""
    left, right = (Fraction(-4), HAIR - 3), (Fraction(4), 3 - HAIR)
    for pairs in [left], [left, right]:
        yield _in_plane(Fraction(1, 4), epsilon, list(pairs))


class Shape(StrEnum):
    STAR = "star"  # the edges share an end
    CROSS = "cross"  # they share their midpoint
    RIM = "rim"  # each lies along the rim, at a place of its own
    WHEEL = "wheel"  # a star whose spokes are evenly spread in one plane


class Plan(NamedTuple):
    """So many edges of length `stretch`·ε in a random position, and one barely shorter than ε.

    The hub of a star or cross is `offset` of the way from the centre to where it meets the rim.
    """

    dimension: int
    epsilon: Fraction
    shape: Shape
    long_edges: int
    stretch: Fraction
    offset: Fraction
    seed: int

    def build(self) -> EdgeCase:
        rng = np.random.default_rng(self.seed)
        unit, rim = pi * self.epsilon, float(4 - HAIR) * pi * self.epsilon

        def normal_to(*axes: Floats) -> Floats:
            vector = rng.standard_normal(self.dimension)
            vector -= sum(axis * (axis @ vector) for axis in axes)
            return np.asarray(vector / np.linalg.norm(vector))

        centre = normal_to()
        has_spokes = self.shape in (Shape.STAR, Shape.WHEEL)
        reach = unit * self.stretch / (1 if has_spokes else 2)
        hub = _tilt(centre, normal_to(centre), self.offset * (rim - reach))
        east = normal_to(hub)
        north = normal_to(hub, east)

        def edge(index: int, angle: float) -> list[Floats]:
            if self.shape is Shape.RIM:
                outward, half = normal_to(centre), asin(sin(angle / 2) / sin(rim))
                along = normal_to(centre, outward)
                return [_tilt(centre, _tilt(outward, along, turn), rim) for turn in (-half, half)]
            back, along = 0 if has_spokes else angle / 2, normal_to(hub)
            if self.shape is Shape.WHEEL:
                along = _tilt(east, north, 2 * pi * index / self.long_edges)
            return [_tilt(hub, along, turn) for turn in (-back, angle - back)]

        lengths = [*[self.stretch] * self.long_edges, 1 - HAIR]
        edges = [edge(index, unit * length) for index, length in enumerate(lengths)]
        pairs = [(tuple(one.tolist()), tuple(other.tolist())) for one, other in edges]
        return EdgeCase(Edges(Sphere(self.dimension), pairs), self.epsilon, tuple(centre.tolist()))


def _tilt(start: Floats, towards: Floats, angle: float) -> Floats:
    return cos(angle) * start + sin(angle) * towards


def odd_wheels(dimension: int, epsilon: Fraction) -> Iterator[Plan]:
    """Few points cut half of an odd number of spokes, so these allow less than ρ = 1/2."""
    for spokes in 15, 9, 5:
        yield Plan(dimension, epsilon, Shape.WHEEL, spokes, 1 + HAIR, Fraction(0), seed=0)


def plans(dimension: int, largest: Fraction) -> st.SearchStrategy[Plan]:
    """With 9 or 17 edges, a point has to cut 2 or 3 of a cross to (1/8)-split it."""
    return st.builds(
        Plan,
        st.just(dimension),
        _SHRINKS.map(lambda factor: largest / factor),
        st.sampled_from(Shape),
        st.sampled_from([1, 1, 2, 9, 9, 17]),
        st.sampled_from([1 + HAIR] * 3 + [Fraction(2)]),
        st.sampled_from([Fraction(1), Fraction(0), Fraction(1, 2)]),
        st.integers(0, 2**16),
    )
