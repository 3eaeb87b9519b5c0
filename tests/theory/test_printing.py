"""What is printed is what is proved."""

from fractions import Fraction

import pytest
import sympy

from splitindex.theory.kernel.terms import REAL, bind, variable
from splitindex.theory.language.logic import forall, power, ratio
from splitindex.theory.language.printing import as_latex, as_text

a, b, c = (variable(name, REAL) for name in "abc")


@pytest.mark.parametrize(
    ("term", "text"),
    [
        (a - (b - c), "a − (b − c)"),
        (a - b - c, "a − b − c"),
        (a * (b + c), "a·(b + c)"),
        ((a + b) / 8, "(a + b)/8"),
        (ratio(a, b * c), "a/(b·c)"),
        (ratio(a, Fraction(1, 2)), "a/(1/2)"),
        (power(1 - a, b + c), "(1 − a)^(b + c)"),
        (power(power(a, b), c), "(a^b)^c"),
        (ratio(a, b) * c, "(a/b)·c"),
        (a * -b, "a·(−b)"),
        (~(a < b), "¬(a < b)"),
        (((a < b) | (b < c)) & (a < c), "(a < b ∨ b < c) ∧ a < c"),
        (((a < b) >> (b < c)) >> (a < c), "(a < b ⇒ b < c) ⇒ a < c"),
        (forall(a, a < b) & (a < c), "(∀a: a < b) ∧ a < c"),
        (bind(b, forall(a, a < b))(a), "∀a': a' < a"),
    ],
)
def test_text(term, text):
    assert as_text(term) == text


def test_latex():
    assert as_latex(variable("ε", REAL) / 8 <= a) == r"\frac{\varepsilon }{8} \le a"
    assert "<" not in as_latex(variable(r"<b>\input", REAL))


def test_python_and_sympy_print_terms_the_same_way():
    assert (str(a / 8 <= b), sympy.latex(a / 8)) == ("a/8 ≤ b", r"\frac{a}{8}")
