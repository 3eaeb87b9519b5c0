"""Distributions on the line, and edge sets of thresholds and of intervals.

Hypotheses are placed by mass, through the quantile function, so lengths come out as planned
wherever no atom is in the way.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache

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

# Strategies are built once, here: to build one costs more than to draw from it.
_SIGNED = st.sampled_from([Fraction(k, 8) for k in sorted(range(-8, 9), key=abs)])
_WEIGHTS = st.lists(st.sampled_from([1, 0, 2, 5, 20]), min_size=1, max_size=4)
_ATOMS = st.lists(st.tuples(st.integers(0, 8), st.integers(1, 6)), max_size=3)
_ANYWHERE, _WIDTHS = shares(zero=True, one=True), shares(one=True)
TIGHTNESS = st.just(1 - HAIR) | shares()
"""ε, as a share of the most that the centre's mass allows."""


def _distribution(weights: list[int], atoms: Sequence[tuple[int, int]] = ()) -> LineDistribution:
    points = {Fraction(half % (2 * len(weights) + 1), 2) ** 2: mass for half, mass in atoms}
    if not any(weights) and not points:
        weights = [1, *weights[1:]]
    return LineDistribution(
        [(k**2, (k + 1) ** 2, weight) for k, weight in enumerate(weights)], points
    )


@cache
def distributions(*, atoms: bool = True) -> st.SearchStrategy[LineDistribution]:
    """Uniform pieces of different widths, with gaps of mass zero, and atoms."""
    return st.builds(_distribution, _WEIGHTS, _ATOMS if atoms else st.just(()))


_ACCURACIES = open_unit() | st.just(Fraction(1))
_THRESHOLD_PLANS = st.lists(
    st.tuples(stretches(4), _ANYWHERE, st.booleans(), multiplicities()), min_size=1, max_size=7
)


@st.composite
def threshold_edges(draw: st.DrawFn, *, atoms: bool = True) -> EdgeCase:
    line, epsilon = draw(distributions(atoms=atoms)), draw(_ACCURACIES)
    epsilon /= draw(st.sampled_from([4, 1]))
    pairs, weights = [], []
    for stretch, place, flipped, weight in draw(_THRESHOLD_PLANS):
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


def _shift_pair(
    length: Fraction, on_left: Fraction, sign: int, across: Fraction, along: Fraction
) -> tuple[Shift, Shift]:
    """How the two ends of an edge in B(h, 4ε) move the two sides of h, in units of ε."""
    half = on_left * length / 2, sign * (1 - abs(on_left)) * length / 2
    room = 4 - length / 2
    middle = across * room, along * (1 - abs(across)) * room
    return (middle[0] - half[0], middle[1] - half[1]), (middle[0] + half[0], middle[1] + half[1])


def _star_if(edges: ShiftEdges, is_star: bool) -> ShiftEdges:
    if is_star:
        return [(((Fraction(0), Fraction(0)), leaf), weight) for (_, leaf), weight in edges]
    return edges


_SHIFT_PAIRS = st.builds(
    _shift_pair, stretches(8), _SIGNED, st.sampled_from([1, -1]), _SIGNED, _SIGNED
)
SHIFT_EDGES = st.builds(
    _star_if,
    st.lists(st.tuples(_SHIFT_PAIRS, multiplicities()), min_size=1, max_size=7),
    st.sampled_from([False, False, False, True]),
)
"""Edges with multiplicities. Sometimes they are a star around the centre."""


_FINE_HAIR = HAIR**2


def _tiling() -> ShiftEdges:
    width, speck = 4 / (1 - _FINE_HAIR), 8 * _FINE_HAIR
    starts = [Fraction(-1, 2) + k * (width - 4 * speck) / 4 + speck for k in range(5)]
    specks = [min(max(start + Fraction(1, 2), speck), width - 2 * speck) for start in starts]
    return [
        (((-start, start + 1 + 2 * speck - width), (-at, at + speck - width)), 1)
        for start, at in zip(starts, specks, strict=True)
    ]


def tiled_interval(line: LineDistribution, width: Fraction) -> EdgeCase:
    """Five edges, just over ε long, that all but tile a window of mass 5ε around h.

    Here h has mass `width`, barely over 4ε. Each edge joins a tile to a speck inside h, since the
    ball holds no empty interval. The ends overlap on less than ε/1000.
    """
    centre = Interval(line.quantile((1 - width) / 2), line.quantile((1 + width) / 2))
    return _around(line, centre, width / 4 * (1 - _FINE_HAIR), _tiling())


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
    line, width = draw(distributions(atoms=atoms)), draw(_WIDTHS)
    start = draw(_ANYWHERE) * (1 - width)
    centre = Interval(line.quantile(start), line.quantile(start + width))
    epsilon = line.mass(*centre) / 4 * draw(TIGHTNESS)
    return _around(line, centre, epsilon, draw(SHIFT_EDGES))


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
