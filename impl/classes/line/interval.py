"""A closed interval of the line."""

from fractions import Fraction
from typing import NamedTuple

from splitindex.impl.metrics.distributions import Position


class Interval(NamedTuple):
    """The closed interval [low, high], which is empty if low > high.

    Parameters
    ----------
    low, high : number
        The ends.

    Examples
    --------
    >>> from splitindex import Interval
    >>> Interval(0.25, 0.5)
    [0.25, 0.5]
    """

    low: Position
    high: Position

    def __repr__(self) -> str:
        return f"[{self.low}, {self.high}]"


EMPTY = Interval(Fraction(1), Fraction(0))
