"""The version space of separators on the circle. Angles are in turns."""

from bisect import bisect, insort
from fractions import Fraction

from splitindex.impl.classes.circle.arc import Arc
from splitindex.impl.classes.line.version_space import IntervalBracket
from splitindex.impl.core.version_space import VersionSpace, vc_sample_size


class ArcVersions(VersionSpace[Arc]):
    """While one label prevails, any new point may have the other. Then there is a bracket.

    The bracket is unrolled: its angles increase, within one turn of `before`.
    """

    def __init__(self) -> None:
        self.alike: list[float] = []
        self.answered: set[float] = set()  # rounding may unroll one into the bracket
        self.common = False
        self.bracket: IntervalBracket | None = None

    def sample_size(self, epsilon: Fraction, delta: Fraction) -> int:
        return vc_sample_size(3, epsilon, delta)

    def unrolled(self, angle: float) -> float:
        assert self.bracket
        return angle + 1 + (self.bracket.before - angle) // 1

    def bracket_after(self, angle: float, answer: bool) -> IntervalBracket | None:
        """The bracket that this answer would leave, or None if still one label prevails."""
        if self.bracket:
            return self.bracket.narrowed(self.unrolled(angle), answer)
        if answer == self.common or not self.alike:
            return None
        place = bisect(self.alike, angle)
        left = self.alike[place - 1] - (place == 0)
        right = self.alike[place] if place < len(self.alike) else self.alike[0] + 1
        if answer:
            return IntervalBracket(left, angle, angle, right)
        return IntervalBracket(angle, right, left + 1, angle + 1)

    def add(self, point: float, answer: bool) -> None:
        self.answered.add(point)
        self.bracket = self.bracket_after(point, answer)
        if not self.bracket:
            self.common = answer
            insort(self.alike, point)

    def is_uncertain(self, point: float) -> bool:
        if point in self.answered:
            return False
        return not self.bracket or self.bracket.is_uncertain(self.unrolled(point))

    def member(self) -> Arc:
        if not self.bracket:
            return Arc(Fraction(0), Fraction(self.common))
        start, stop = (Fraction(end) for end in self.bracket.middle())
        return Arc(start % 1, stop - start)
