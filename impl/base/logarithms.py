"""Logarithms of rationals, rounded to whole numbers without error."""

from fractions import Fraction
from functools import lru_cache
from math import ceil, floor

from mpmath import libmp


def ceil_lg(x: Fraction | int) -> int:
    """⌈lg x⌉, for x ≥ 1."""
    return (ceil(x) - 1).bit_length()


@lru_cache(maxsize=1024)
def floor_ln(x: Fraction | int, over: Fraction | int = 1) -> int:
    """⌊ln(x) / over⌋, exactly.

    Unless x = 1 the quotient is irrational, so enough digits always separate it from an integer.
    """
    bits = 128
    while x != 1:
        top, bottom = (_ln(n, bits) for n in x.as_integer_ratio())
        error = (top + bottom) / 2 ** (bits - 16)  # only the last bit or two are in doubt
        low, high = (floor((top - bottom + shift) / over) for shift in (-error, error))
        if low == high:
            return int(low)
        bits *= 2
    return 0


def _ln(n: int, bits: int) -> Fraction:
    """ln n, to so many bits. Decimal's logarithm takes seconds when ε has a thousand digits."""
    top, bottom = libmp.to_rational(libmp.mpf_log(libmp.from_int(n, 2 * bits), bits))
    return Fraction(int(top), int(bottom))


def ceil_ln(x: Fraction | int, over: Fraction | int = 1) -> int:
    """⌈ln(x) / over⌉, exactly."""
    return floor_ln(x, over) + (x != 1)
