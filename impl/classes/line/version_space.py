"""The version spaces of thresholds and of intervals."""

from fractions import Fraction
from math import inf
from typing import NamedTuple

from splitindex.impl.base.logarithms import ceil_ln
from splitindex.impl.classes.line.interval import EMPTY, Interval
from splitindex.impl.core.version_space import VersionSpace, vc_sample_size
from splitindex.impl.metrics.distributions import Position


def between(outside: Position, inside: Position) -> Position:
    """A boundary between a negative point and a positive one: halfway, if both are finite."""
    if inf in (abs(outside), abs(inside)):
        return inside if abs(inside) == inf else Fraction(inside)
    return (Fraction(outside) + Fraction(inside)) / 2


class IntervalBracket(NamedTuple):
    """The outermost positive points, and the nearest negative ones beyond them."""

    before: Position
    first: Position
    last: Position
    after: Position

    def is_uncertain(self, x: Position) -> bool:
        return self.before < x < self.first or self.last < x < self.after

    def narrowed(self, x: Position, answer: bool) -> "IntervalBracket":
        before, first, last, after = self
        if before < x < first:
            before, first = (before, x) if answer else (x, first)
        elif last < x < after:
            last, after = (x, after) if answer else (last, x)
        return IntervalBracket(before, first, last, after)

    def middle(self) -> Interval:
        return Interval(between(self.before, self.first), between(self.after, self.last))


class ThresholdVersions(VersionSpace[Position]):
    """The thresholds above the greatest negative point, up to the least positive one."""

    def __init__(self) -> None:
        self.negative: Position = -inf
        self.positive: Position = inf

    def sample_size(self, epsilon: Fraction, delta: Fraction) -> int:
        """⌈ln(2/δ)/ε⌉ draws hit the mass ε on each side of the target."""
        return ceil_ln(2 / delta, epsilon)

    def mean_queries(self, draws: int) -> int:
        """2(1 + ln m): the k-th draw is uncertain only if it is next to the target."""
        return 2 + ceil_ln(draws**2)

    def add(self, point: Position, answer: bool) -> None:
        if self.is_uncertain(point):
            if answer:
                self.positive = point
            else:
                self.negative = point

    def is_uncertain(self, point: Position) -> bool:
        return self.negative < point < self.positive

    def member(self) -> Position:
        return -inf if self.negative == -inf else between(self.negative, self.positive)


class IntervalVersions(VersionSpace[Interval]):
    """Until some point is positive, any new point may be. From then on there is a bracket."""

    def __init__(self) -> None:
        self.negatives: set[Position] = set()
        self.bracket: IntervalBracket | None = None

    def sample_size(self, epsilon: Fraction, delta: Fraction) -> int:
        return vc_sample_size(2, epsilon, delta)

    def add(self, point: Position, answer: bool) -> None:
        if self.bracket:
            self.bracket = self.bracket.narrowed(point, answer)
        elif answer:
            before = max((x for x in self.negatives if x < point), default=-inf)
            after = min((x for x in self.negatives if x > point), default=inf)
            self.bracket = IntervalBracket(before, point, point, after)
        else:
            self.negatives.add(point)

    def is_uncertain(self, point: Position) -> bool:
        return self.bracket.is_uncertain(point) if self.bracket else point not in self.negatives

    def member(self) -> Interval:
        return self.bracket.middle() if self.bracket else EMPTY
