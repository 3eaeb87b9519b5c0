"""Reading numbers as exact rationals."""

import re
from decimal import Decimal
from fractions import Fraction
from math import floor, inf, isinf, log10
from numbers import Integral

from splitindex.impl.base.errors import InputError

Number = Fraction | int | float | str

# Fraction("1e999999999") would fill the memory before any range check could refuse it.
EXPONENT = re.compile(r"[eE][-+]?(\d[\d_]*)")
MOST_EXPONENT = 999
LEAST_PROPORTION = Fraction(1, 10**4000)  # the least that a certificate can hold


def exact(value: Number, name: str = "the value") -> Fraction:
    """Read `1/32`, `"1/32"` or `0.03125`. A float means the decimal that it prints as."""
    if isinstance(value, Fraction):
        return value
    if isinstance(value, Integral):
        return Fraction(int(value))
    text = str(value)
    if (exponent := EXPONENT.search(text)) and Decimal(exponent[1]) > MOST_EXPONENT:
        raise InputError(f"{name} has an exponent beyond {MOST_EXPONENT}: {text}")
    try:
        return Fraction(text)
    except (ValueError, ZeroDivisionError):
        raise InputError(f"{name} must be a number such as 1/32 or 0.03125, not {text!r}") from None


def exact_or_infinite(value: Number) -> Fraction | float:
    """Read a place on the line."""
    is_infinite = isinstance(value, float) and isinf(value)
    return float(value) if is_infinite else exact(value, "a position")


def whole(value: object, name: str, least: int = 0, most: int | None = None) -> int:
    """Read a whole number from `least` to `most`."""
    if isinstance(value, Integral) and least <= int(value) and (most is None or int(value) <= most):
        return int(value)
    span = f"of at least {least}" if most is None else f"from {least} to {most:,}"
    given = brief(value) if isinstance(value, int) else repr(value)
    raise InputError(f"{name} must be a whole number {span}, not {given}")


def seconds(limit: Number | None) -> float:
    """Read a time limit, where None is no limit."""
    if limit is None or limit == inf:
        return inf
    if (number := exact(limit, "the time limit")) < 0:
        raise InputError(f"the time limit must be 0 seconds or more, not {brief(number)}")
    return float(number) if number < 10**9 else inf


def proportion(value: Number, name: str, *, zero: bool = False, one: bool = False) -> Fraction:
    """Read a number between 0 and 1. `zero` and `one` admit the ends."""
    number = exact(value, name)
    if not (0 < number < 1 or (zero and number == 0) or (one and number == 1)):
        span = f"{'[' if zero else '('}0, 1{']' if one else ')'}"
        raise InputError(f"{name} must lie in {span}, not {brief(number)}")
    if 0 < number < LEAST_PROPORTION:
        raise InputError(f"{name} must be at least 1e-4000, not {brief(number)}")
    return number


def brief(number: Fraction | int) -> str:
    """A number for a message: exact if it is short, and otherwise rounded, whatever its size."""
    top, bottom = number.as_integer_ratio()
    if max(abs(top), bottom) < 10**18:
        return f"{top:,}" if bottom == 1 else str(number)
    exponent = floor(scale := log10(abs(top)) - log10(bottom))
    digits, carry = f"{10 ** (scale - exponent):.1e}".split("e")
    return f"about {'-' if top < 0 else ''}{digits}e{exponent + int(carry)}"
