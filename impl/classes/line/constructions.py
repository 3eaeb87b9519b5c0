"""What the paper builds on the line: two regions that split, and a star (sections 3.1 and 3.2)."""

from fractions import Fraction

from splitindex.impl.base.errors import InputError
from splitindex.impl.base.exact import Number, brief, exact, exact_or_infinite
from splitindex.impl.classes.line.interval import Interval
from splitindex.impl.core.edges import Edges
from splitindex.impl.metrics.distributions import Cells, LineDistribution, Position


def median_region(edges: Edges[Position]) -> tuple[Position, Position]:
    """The ends of a stretch [start, stop) whose every point 1/2-splits these threshold edges.

    With the n edges sorted by left end and j = ⌈n/2⌉, it runs from the j-th left end to the
    least right end among edges j..n. So it holds one of the edges whole.

    Parameters
    ----------
    edges : Edges
        At least one edge between thresholds.

    Examples
    --------
    >>> from splitindex import Edges, Thresholds, median_region
    >>> median_region(Edges(Thresholds(), [(0.1, 0.4), (0.2, 0.5), (0.6, 0.9)]))
    (Fraction(1, 5), Fraction(1, 2))
    """
    if not edges.size:
        raise InputError("an empty edge set has no median")
    spans = sorted(sorted(map(exact_or_infinite, pair)) for pair in edges)
    upper_half = spans[(len(spans) - 1) // 2 :]
    return upper_half[0][0], min(right for _, right in upper_half)


class Boxes:
    """The inner and outer boxes of the ball B(centre, radius) of intervals.

    If the centre's mass exceeds the radius, each member of the ball contains the inner box and
    lies in the outer one. The boxes are given by mass, as an atom can make their ends open.

    Parameters
    ----------
    distribution : LineDistribution
        The distribution of the points.
    centre : Interval
        The centre of the ball.
    radius : number
        Its radius.

    Examples
    --------
    >>> from splitindex import Boxes, Interval, LineDistribution
    >>> Boxes(LineDistribution(), Interval(0.25, 0.75), "1/10").between().mass
    Fraction(2, 5)
    """

    def __init__(self, distribution: LineDistribution, centre: Interval, radius: Number) -> None:
        self.distribution = distribution
        low, high = map(exact_or_infinite, centre)
        start, stop, radius = distribution.below(low), distribution.at_most(high), exact(radius)
        self._outer = start - radius, stop + radius
        self._inner = start + radius, stop - radius

    def __repr__(self) -> str:
        outer, inner = (" to ".join(map(brief, box)) for box in (self._outer, self._inner))
        return f"<Boxes, by mass to the left: outer {outer}, inner {inner}>"

    def in_outer(self, x: Position) -> bool:
        start, stop = self._outer
        return self.distribution.below(x) >= start and self.distribution.at_most(x) <= stop

    def in_inner(self, x: Position) -> bool:
        start, stop = self._inner
        return self.distribution.at_most(x) > start and self.distribution.below(x) < stop

    def is_between(self, x: Position) -> bool:
        return self.in_outer(x) and not self.in_inner(x)

    def between(self) -> Cells:
        """The space between the boxes, of mass at most four times the radius."""
        cells = self.distribution.cells(map(self.distribution.quantile, self._outer + self._inner))
        return cells.where(map(self.is_between, cells.points))


def spaced_intervals(distribution: LineDistribution, count: int, mass: Fraction) -> list[Interval]:
    """Intervals of this mass, starting 1/count apart: disjoint if mass < 1/count, with no atoms."""
    starts = [Fraction(k, count) for k in range(count)]
    return [Interval(*map(distribution.quantile, (start, start + mass))) for start in starts]
