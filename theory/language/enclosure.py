"""Real numbers known to lie between two rationals: logarithms, roots, confidence intervals."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from math import floor
from typing import Any, TypeAlias

from mpmath.ctx_iv import MPIntervalContext
from mpmath.libmp import to_rational

Real: TypeAlias = "Fraction | int | Enclosure"

_INTERVALS = MPIntervalContext()
_INTERVALS.prec = 160
MOST_BITS = 10**6  # in the numerator or the denominator of a power


class Undecided(Exception):
    """The bounds are too wide to settle a comparison. That is never a pass."""


@dataclass(frozen=True)
class Enclosure:
    """Some number in [low, high]. A comparison answers only if all such numbers agree."""

    low: Fraction
    high: Fraction

    def __str__(self) -> str:
        return f"[{float(self.low):.6g}, {float(self.high):.6g}]"

    def _combine(self, operation: Callable[[Any, Any], Fraction], other: Real) -> "Enclosure":
        other = enclose(other)
        ends = [operation(a, b) for a in (self.low, self.high) for b in (other.low, other.high)]
        return Enclosure(min(ends), max(ends))

    def __add__(self, other: Real) -> "Enclosure":
        return self._combine(operator.add, other)

    def __sub__(self, other: Real) -> "Enclosure":
        return self._combine(operator.sub, other)

    def __mul__(self, other: Real) -> "Enclosure":
        return self._combine(operator.mul, other)

    def __truediv__(self, other: Real) -> "Enclosure":
        if enclose(other).low <= 0 <= enclose(other).high:
            raise Undecided(f"the divisor {other} may be 0")
        return self._combine(operator.truediv, other)

    __radd__, __rmul__ = __add__, __mul__

    def __rsub__(self, other: Real) -> "Enclosure":
        return enclose(other) - self

    def __rtruediv__(self, other: Real) -> "Enclosure":
        return enclose(other) / self

    def __neg__(self) -> "Enclosure":
        return self * -1

    def __le__(self, other: Real) -> bool:
        other = enclose(other)
        if self.high > other.low and self.low <= other.high:
            raise Undecided(f"{self} and {other} overlap")
        return self.high <= other.low

    def __ge__(self, other: Real) -> bool:
        return enclose(other) <= self

    def __lt__(self, other: Real) -> bool:
        return not self >= other

    def __gt__(self, other: Real) -> bool:
        return not self <= other

    def __floor__(self) -> int:
        if floor(self.low) != floor(self.high):
            raise Undecided(f"{self} holds a whole number")
        return floor(self.low)

    def __ceil__(self) -> int:
        return -floor(-self)


def enclose(value: Real) -> Enclosure:
    return value if isinstance(value, Enclosure) else Enclosure(Fraction(value), Fraction(value))


def through_intervals(name: str, value: Real) -> Enclosure:
    """Apply a function of mpmath's interval arithmetic, such as `exp` or `tan`."""
    bounds = enclose(value)
    low, high = (
        _INTERVALS.mpf(end.numerator) / end.denominator for end in (bounds.low, bounds.high)
    )
    return _rational(getattr(_INTERVALS, name)(_INTERVALS.mpf([low.a, high.b])))


def _rational(interval: Any) -> Enclosure:
    return Enclosure(*(Fraction(*map(int, to_rational(end))) for end in interval._mpi_))


def exp(power: Real) -> Enclosure:
    bounds, most = enclose(power), Fraction(MOST_BITS // 2)
    if bounds.high > most:
        raise OverflowError("a power is too large to evaluate")
    if bounds.low < -most:
        return Enclosure(Fraction(0), through_intervals("exp", max(bounds.high, -most)).high)
    return through_intervals("exp", power)


def log(value: Real) -> Enclosure:
    if value <= 0:
        raise ArithmeticError(f"the logarithm of {value}")
    return through_intervals("log", value)


def root(value: Real) -> Enclosure:
    if value < 0:
        raise ArithmeticError(f"the square root of {value}")
    return through_intervals("sqrt", value)


PI = _rational(+_INTERVALS.pi)
