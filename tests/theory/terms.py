"""Generated terms over a few variables, and finite models for them."""

from fractions import Fraction

from hypothesis import strategies as st

from splitindex.theory.kernel.terms import BOOL, INT, POINT, REAL, as_term, make, variable
from splitindex.theory.language.logic import floor, if_else

a, b = variable("a", REAL), variable("b", REAL)
i, n = variable("i", INT), variable("n", INT)
x, event = variable("x", POINT), variable("A", POINT, INT, BOOL)

rationals = st.fractions(-4, 4, max_denominator=6)


def _binary(operators, sides):
    return st.tuples(st.sampled_from(operators), sides, sides).map(lambda parts: make(*parts))


def comparisons(numbers):
    return _binary(["<", "<=", ">", ">=", "="], numbers)


def numbers(*names):
    return st.recursive(
        st.sampled_from(names) | rationals.map(as_term),
        lambda inner: (
            _binary(["+", "-", "*"], inner)
            | inner.map(floor)
            | st.builds(if_else, comparisons(inner), inner, inner)
        ),
        max_leaves=6,
    )


def formulas(*names):
    return st.recursive(
        comparisons(numbers(*names)),
        lambda inner: _binary(["and", "or", "=>", "="], inner) | inner.map(lambda part: ~part),
        max_leaves=4,
    )


@st.composite
def models(draw):
    weights = draw(st.lists(st.integers(0, 4), min_size=1, max_size=4).filter(any))
    bits = draw(st.integers(0, 2**32 - 1))
    return {
        a: draw(rationals),
        b: draw(rationals),
        n: draw(st.integers(-2, 5)),
        POINT: {point: Fraction(weight, sum(weights)) for point, weight in enumerate(weights)},
        event: lambda point, index: bool(bits >> (8 * point + index % 8) & 1),
    }
