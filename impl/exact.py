"""Reading numbers as exact rationals."""

import re
from fractions import Fraction
from math import inf, isinf
from numbers import Integral

from impl.errors import InputError

Number = Fraction | int | float | str

# Fraction("1e999999999") would fill the memory before any range check could refuse it.
HUGE_EXPONENT = re.compile(r"[eE][-+]?[0_]*[1-9][\d_]{3}")


def exact(value: Number, name: str = "the value") -> Fraction:
    """Read `1/32`, `"1/32"` or `0.03125`. A float means the decimal that it prints as."""
    if isinstance(value, Fraction):
        return value
    if isinstance(value, Integral):
        return Fraction(int(value))
    text = str(value)
    if HUGE_EXPONENT.search(text):
        raise InputError(f"{name} has an exponent beyond 999: {text}")
    try:
        return Fraction(text)
    except (ValueError, ZeroDivisionError):
        raise InputError(f"{name} must be a number such as 1/32 or 0.03125, not {text!r}") from None


def exact_or_infinite(value: Number) -> Fraction | float:
    """Read a place on the line."""
    is_infinite = isinstance(value, float) and isinf(value)
    return float(value) if is_infinite else exact(value, "a position")


def seconds(limit: Number | None) -> float:
    """Read a time limit, where None is no limit."""
    if limit is None or limit == inf:
        return inf
    if (number := exact(limit, "the time limit")) < 0:
        raise InputError(f"the time limit must be 0 seconds or more, not {limit}")
    return float(number) if number < 10**9 else inf


def proportion(value: Number, name: str, *, zero: bool = False, one: bool = False) -> Fraction:
    """Read a number between 0 and 1. `zero` and `one` admit the ends."""
    number = exact(value, name)
    if not (0 < number < 1 or (zero and number == 0) or (one and number == 1)):
        span = f"{'[' if zero else '('}0, 1{']' if one else ')'}"
        raise InputError(f"{name} must lie in {span}, not {number}")
    return number
