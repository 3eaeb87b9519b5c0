"""A separator of the lifted circle."""

from dataclasses import dataclass
from fractions import Fraction
from math import cos, pi, sin

from splitindex.impl.base.errors import InputError
from splitindex.impl.base.exact import Number, exact, proportion
from splitindex.impl.classes.circle.arc import HALF, Arc


@dataclass(frozen=True, init=False)
class Plane:
    """The separator w·x ≥ 0 with w = (cos 2πφ, sin 2πφ, −cos πc), for direction φ and cap c.

    At height 1 it is 1 on the arc of length c around φ, and at height 0 on the half around φ.
    Any steeper w gives the same labels as cap 0 or 1, except for the vertical w = (0, 0, ±1).
    Those have direction None and cap 1 or 0, and are 1 throughout at height 0.

    Parameters
    ----------
    direction : number or None
        φ, in turns.
    cap : number
        c, from 0 to 1.

    Examples
    --------
    >>> from splitindex import Plane
    >>> Plane("1/4", "1/8").arc(1)
    Arc('3/16', '1/8')
    """

    direction: Fraction | None
    cap: Fraction

    def __init__(self, direction: Number | None, cap: Number) -> None:
        angle = None if direction is None else exact(direction, "a direction") % 1
        object.__setattr__(self, "direction", angle)
        object.__setattr__(self, "cap", proportion(cap, "a cap", zero=True, one=True))
        if angle is None and self.cap not in (0, 1):
            raise InputError(f"a vertical separator has cap 0 or 1, not {self.cap}")

    def __repr__(self) -> str:
        direction = None if self.direction is None else str(self.direction)
        return f"Plane({direction!r}, '{self.cap}')"

    def arc(self, height: int) -> Arc:
        """Where it is 1 on the circle at this height."""
        if self.direction is None:
            return Arc(0, self.cap if height else 1)
        return Arc.around(self.direction, self.cap if height else HALF)

    def normal(self) -> tuple[float, float, float]:
        if self.direction is None:
            return 0.0, 0.0, float(2 * self.cap - 1)
        return cos(2 * pi * self.direction), sin(2 * pi * self.direction), -cos(pi * self.cap)


DOWN, UP = Plane(None, 0), Plane(None, 1)
