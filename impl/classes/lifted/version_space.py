"""The version space of separators on the lifted circle. Angles are in turns."""

from fractions import Fraction

from splitindex.impl.classes.circle.directions import ANY, Directions, facing, meet
from splitindex.impl.classes.circle.version_space import ArcVersions
from splitindex.impl.classes.lifted.plane import Plane
from splitindex.impl.classes.line.version_space import IntervalBracket
from splitindex.impl.core.version_space import VersionSpace, vc_sample_size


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
        self.answered_below: set[float] = set()  # rounding may leave them both answers

    def sample_size(self, epsilon: Fraction, delta: Fraction) -> int:
        return vc_sample_size(3, epsilon, delta)

    def after(self, point: list[float], answer: bool) -> tuple[Directions, bool] | None:
        """The directions, and the vertical target, that this answer leaves. None if nothing."""
        angle, height = point
        if not height:
            allowed, vertical = facing(angle, answer), self.vertical and answer
        elif bracket := self.upper.bracket_after(angle, answer):
            allowed, vertical = _centres(bracket), False
        else:
            allowed, vertical = ANY, self.vertical
        low, high = meet(self.directions, allowed)
        return ((low, high), vertical) if low < high or vertical else None

    def add(self, point: list[float], answer: bool) -> None:
        if state := self.after(point, answer):
            self.directions, self.vertical = state
            if point[1]:
                self.upper.add(point[0], answer)
            else:
                self.answered_below.add(point[0])

    def is_uncertain(self, point: list[float]) -> bool:
        angle, height = point
        is_open = self.upper.is_uncertain(angle) if height else angle not in self.answered_below
        return bool(is_open and self.after(point, True) and self.after(point, False))

    def member(self) -> Plane:
        low, high = self.directions
        if not self.upper.bracket:
            direction = Fraction((low + high) / 2) % 1 if low < high else None
            return Plane(direction, Fraction(self.upper.common))
        before, first, last, after = self.upper.bracket
        centre = sum(meet(_centres(self.upper.bracket), self.directions)) / 2
        cap = max(centre - first, last - centre) + min(centre - before, after - centre)
        return Plane(Fraction(centre) % 1, Fraction(cap))


def _centres(bracket: IntervalBracket) -> Directions:
    return float(bracket.before + bracket.last) / 2, float(bracket.first + bracket.after) / 2
