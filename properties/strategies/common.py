"""Rational numbers, and multisets of edges in any class."""

from fractions import Fraction

from hypothesis import strategies as st

HAIR = Fraction(1, 1000)
"""How far past a boundary a case lies that is "just over" it, as a share of the boundary."""


def shares(
    *, zero: bool = False, one: bool = False, steps: int = 24
) -> st.SearchStrategy[Fraction]:
    """Fractions between 0 and 1, on a grid that is coarse enough for coincidences."""
    return st.integers(0 if zero else 1, steps if one else steps - 1).map(
        lambda k: Fraction(k, steps)
    )


def open_unit() -> st.SearchStrategy[Fraction]:
    """Fractions strictly between 0 and 1, also very near either."""
    return shares() | st.sampled_from([1 - HAIR, HAIR])


def stretches(most: int) -> st.SearchStrategy[Fraction]:
    """An edge's length in units of ε: just over 1, exactly 1, or anything up to `most`."""
    others = shares(zero=True, one=True).map(lambda share: share * most)
    return st.sampled_from([1 + HAIR, 1 + HAIR, Fraction(1)]) | others


def multiplicities() -> st.SearchStrategy[int]:
    return st.sampled_from([1, 1, 1, 2, 3, 7])
