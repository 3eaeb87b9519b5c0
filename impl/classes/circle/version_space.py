"""The version spaces of separators on circles, plain and lifted. Angles are in turns."""

from bisect import bisect, insort
from fractions import Fraction

from splitindex.impl.base.logarithms import ceil_ln
from splitindex.impl.classes.circle.hypotheses import Arc
from splitindex.impl.classes.lifted.hypotheses import Plane
from splitindex.impl.classes.line.version_space import Bracket
from splitindex.impl.core.version_space import VersionSpace, vc_sample_size

Directions = tuple[float, float]
"""An open arc of directions (low, high): at most half a turn, or `ANY`. Empty if low ≥ high."""

ANY: Directions = (0.0, 1.0)


class ArcVersions(VersionSpace[Arc]):
    """While one label prevails, any new point may have the other. Then there is a bracket.

    The bracket is unrolled: its angles increase, within one turn of `before`.
    """

    def __init__(self) -> None:
        self.alike: list[float] = []
        self.common = False
        self.bracket: Bracket | None = None

    def sample_size(self, epsilon: Fraction, delta: Fraction) -> int:
        return vc_sample_size(3, epsilon, delta)

    def unrolled(self, angle: float) -> float:
        assert self.bracket
        return angle + 1 + (self.bracket.before - angle) // 1

    def bracket_after(self, angle: float, answer: bool) -> Bracket | None:
        """The bracket that this answer would leave, or None if still one label prevails."""
        if self.bracket:
            return self.bracket.narrowed(self.unrolled(angle), answer)
        if answer == self.common or not self.alike:
            return None
        place = bisect(self.alike, angle)
        left = self.alike[place - 1] - (place == 0)
        right = self.alike[place] if place < len(self.alike) else self.alike[0] + 1
        if answer:
            return Bracket(left, angle, angle, right)
        return Bracket(angle, right, left + 1, angle + 1)

    def add(self, point: float, answer: bool) -> None:
        self.bracket = self.bracket_after(point, answer)
        if not self.bracket:
            self.common = answer
            insort(self.alike, point)

    def is_uncertain(self, point: float) -> bool:
        return not self.bracket or self.bracket.is_uncertain(self.unrolled(point))

    def member(self) -> Arc:
        if not self.bracket:
            return Arc(Fraction(0), Fraction(self.common))
        start, stop = (Fraction(end) for end in self.bracket.middle())
        return Arc(start % 1, stop - start)


class PlaneVersions(VersionSpace[Plane]):
    """A tilted plane cuts an arc of the upper circle and half the lower, about one direction.

    So the state is the arcs that the upper points allow, the directions that all points allow,
    and whether a vertical target, which is 1 on the whole lower circle, is still possible.
    """

    width = 2

    def __init__(self) -> None:
        self.upper = ArcVersions()
        self.directions = ANY
        self.vertical = True

    def sample_size(self, epsilon: Fraction, delta: Fraction) -> int:
        return vc_sample_size(3, epsilon, delta)

    def after(self, point: list[float], answer: bool) -> tuple[Directions, bool] | None:
        """The directions, and the vertical target, that this answer leaves. None if nothing."""
        angle, height = point
        if not height:
            allowed, vertical = _facing(angle, answer), self.vertical and answer
        elif bracket := self.upper.bracket_after(angle, answer):
            allowed, vertical = _centres(bracket), False
        else:
            allowed, vertical = ANY, self.vertical
        low, high = _meet(self.directions, allowed)
        return ((low, high), vertical) if low < high or vertical else None

    def add(self, point: list[float], answer: bool) -> None:
        if state := self.after(point, answer):
            self.directions, self.vertical = state
            if point[1]:
                self.upper.add(point[0], answer)

    def is_uncertain(self, point: list[float]) -> bool:
        if point[1] and not self.upper.is_uncertain(point[0]):
            return False
        return bool(self.after(point, True) and self.after(point, False))

    def member(self) -> Plane:
        low, high = self.directions
        if not self.upper.bracket:
            direction = Fraction((low + high) / 2) % 1 if low < high else None
            return Plane(direction, Fraction(self.upper.common))
        before, first, last, after = self.upper.bracket
        centre = sum(_meet(_centres(self.upper.bracket), self.directions)) / 2
        cap = max(centre - first, last - centre) + min(centre - before, after - centre)
        return Plane(Fraction(centre) % 1, Fraction(cap))


class SemicircleVersions(VersionSpace[Fraction]):
    """The directions of the half circles that are left."""

    def __init__(self) -> None:
        self.directions = ANY

    def sample_size(self, epsilon: Fraction, delta: Fraction) -> int:
        """⌈ln(2/δ)/ε⌉ draws tell the target from its turns by ε/2, one each way."""
        return ceil_ln(2 / delta, epsilon)

    def add(self, point: float, answer: bool) -> None:
        low, high = _meet(self.directions, _facing(point, answer))
        if low < high:
            self.directions = low, high

    def is_uncertain(self, point: float) -> bool:
        low, high = self.directions
        return 0 < (point + 0.25 - low) % 0.5 < high - low

    def member(self) -> Fraction:
        return Fraction(sum(self.directions) / 2) % 1


def _facing(angle: float, answer: bool) -> Directions:
    low = angle - 0.25 if answer else angle + 0.25
    return low, low + 0.5


def _centres(bracket: Bracket) -> Directions:
    return float(bracket.before + bracket.last) / 2, float(bracket.first + bracket.after) / 2


def _meet(first: Directions, second: Directions) -> Directions:
    """The common part, with the angles of the first."""
    if ANY in (first, second):
        return second if first == ANY else first
    turns = round((sum(first) - sum(second)) / 2)
    return max(first[0], second[0] + turns), min(first[1], second[1] + turns)
