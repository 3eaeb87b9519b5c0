"""Distributions on the line, and edge sets of thresholds and of intervals.

Hypotheses are placed by mass, through the quantile function, so lengths come out as planned
wherever no atom is in the way.
"""

from fractions import Fraction

from hypothesis import strategies as st

from splitindex.impl.classes.line.hypotheses import Intervals, Thresholds
from splitindex.impl.classes.line.interval import Interval
from splitindex.impl.core.edges import Edges
from splitindex.impl.metrics.distributions import LineDistribution
from splitindex.properties.models.splitting import EdgeCase
from splitindex.properties.strategies.common import (
    HAIR,
    multiplicities,
    open_unit,
    shares,
    stretches,
)
from splitindex.theory import definitions as the
from splitindex.theory.claims.hard_edges import CENTRE, ROWS, K, Stretch, eta, theta
from splitindex.theory.language.evaluation import evaluate

_SIGNED = st.integers(-8, 8).map(lambda k: Fraction(k, 8))
_WEIGHTS = st.sampled_from([1, 0, 2, 5, 20])


@st.composite
def distributions(draw: st.DrawFn, *, atoms: bool = True) -> LineDistribution:
    """Uniform pieces of different widths, with gaps of mass zero, and atoms."""
    weights = draw(st.lists(_WEIGHTS, min_size=1, max_size=4))
    spots = st.integers(0, 2 * len(weights)).map(lambda half: Fraction(half, 2) ** 2)
    points = dict(draw(st.lists(st.tuples(spots, st.integers(1, 6)), max_size=3 * atoms)))
    if not any(weights) and not points:
        weights[0] = 1
    return LineDistribution(
        [(k**2, (k + 1) ** 2, weight) for k, weight in enumerate(weights)], points
    )


@st.composite
def threshold_edges(draw: st.DrawFn, *, atoms: bool = True) -> EdgeCase:
    line, epsilon = draw(distributions(atoms=atoms)), draw(open_unit() | st.just(Fraction(1)))
    epsilon /= draw(st.sampled_from([4, 1]))
    plans = st.tuples(stretches(4), shares(zero=True, one=True), st.booleans(), multiplicities())
    pairs, weights = [], []
    for stretch, place, flipped, weight in draw(st.lists(plans, min_size=1, max_size=7)):
        length = min(stretch * epsilon, Fraction(1))
        start = place * (1 - length)
        left, right = line.quantile(start), line.quantile(start + length)
        if line.below(right) < start + length:
            right += HAIR  # take in the atom that stands there
        pairs.append((right, left) if flipped else (left, right))
        weights.append(weight)
    return EdgeCase(Edges(Thresholds(line), pairs, weights), epsilon)


def widened(line: LineDistribution, centre: Interval, left: Fraction, right: Fraction) -> Interval:
    """The interval with its ends moved outward by at most these masses (inward if negative)."""
    start, stop = line.below(centre.low) - left, line.at_most(centre.high) + right
    low, high = line.quantile(start), line.quantile(stop)
    if left >= 0:
        low = min(low + HAIR if line.below(low) < start else low, Fraction(centre.low))
    if right >= 0:
        high = max(high - HAIR if line.at_most(high) > stop else high, Fraction(centre.high))
    return Interval(low, high)


Shift = tuple[Fraction, Fraction]
ShiftEdges = list[tuple[tuple[Shift, Shift], int]]


@st.composite
def shift_pairs(draw: st.DrawFn) -> tuple[Shift, Shift]:
    """How the two ends of an edge in B(h, 4ε) move the two sides of h, in units of ε."""
    length, on_left, sign = draw(stretches(8)), draw(_SIGNED), draw(st.sampled_from([1, -1]))
    half = on_left * length / 2, sign * (1 - abs(on_left)) * length / 2
    room, across = 4 - length / 2, draw(_SIGNED)
    middle = across * room, draw(_SIGNED) * (1 - abs(across)) * room
    return (middle[0] - half[0], middle[1] - half[1]), (middle[0] + half[0], middle[1] + half[1])


@st.composite
def shift_edges(draw: st.DrawFn) -> ShiftEdges:
    """Edges with multiplicities. Sometimes they are a star around the centre."""
    edges = draw(st.lists(st.tuples(shift_pairs(), multiplicities()), min_size=1, max_size=7))
    if draw(st.sampled_from([False, False, False, True])):
        return [(((Fraction(0), Fraction(0)), leaf), weight) for (_, leaf), weight in edges]
    return edges


def tiling() -> ShiftEdges:
    """Five edges, just over ε long, that all but tile a window of mass 5ε around h.

    Here h has mass barely over 4ε. Each edge joins a tile to a speck inside h, since the ball
    holds no empty interval.
    """
    width, speck = 4 / (1 - HAIR), 8 * HAIR
    starts = [Fraction(-1, 2) + k * (width - 4 * speck) / 4 + speck for k in range(5)]
    specks = [min(max(start + Fraction(1, 2), speck), width - 2 * speck) for start in starts]
    return [
        (((-start, start + 1 + 2 * speck - width), (-at, at + speck - width)), 1)
        for start, at in zip(starts, specks, strict=True)
    ]


@st.composite
def tiled_intervals(draw: st.DrawFn) -> EdgeCase:
    line, width = draw(distributions(atoms=False)), draw(shares()) * Fraction(3, 4)
    centre = Interval(line.quantile((1 - width) / 2), line.quantile((1 + width) / 2))
    return _around(line, centre, width / 4 * (1 - HAIR), tiling())


def _around(
    line: LineDistribution, centre: Interval, epsilon: Fraction, edges: ShiftEdges
) -> EdgeCase:
    def moved(shift: Shift) -> Interval:
        return widened(line, centre, shift[0] * epsilon, shift[1] * epsilon)

    pairs = [(moved(first), moved(second)) for (first, second), _ in edges]
    return EdgeCase(Edges(Intervals(line), pairs, [weight for _, weight in edges]), epsilon, centre)


@st.composite
def interval_edges(draw: st.DrawFn, *, atoms: bool = True) -> EdgeCase:
    """Edges in B(h, 4ε), where h has mass over 4ε, and often barely."""
    line, width = draw(distributions(atoms=atoms)), draw(shares(one=True))
    start = draw(shares(zero=True, one=True)) * (1 - width)
    centre = Interval(line.quantile(start), line.quantile(start + width))
    epsilon = line.mass(*centre) / 4 * draw(st.just(1 - HAIR) | shares())
    return _around(line, centre, epsilon, draw(shift_edges()))


def hardest_edges(line: LineDistribution, epsilon: Fraction, copies: int) -> EdgeCase:
    """The edges of `intervals-best` at K = copies, on a line without atoms."""
    hair = epsilon / (100 * copies)
    scale = {the.epsilon: epsilon, K: copies, eta: hair, theta: hair / (22 * copies)}

    def interval(stretch: Stretch, index: int) -> Interval:
        start, stop = (line.quantile(evaluate(end, {**scale, the.i: index})) for end in stretch)
        return Interval(start, stop)

    pairs = [
        (interval(row.u, index), interval(row.v, index))
        for row in ROWS
        for index in range(evaluate(row.first, scale), evaluate(row.stop, scale))
    ]
    return EdgeCase(Edges(Intervals(line), pairs), epsilon, interval(CENTRE, 0))
