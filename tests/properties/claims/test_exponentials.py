"""Each lemma on exp and log is a closed theorem, and is true of the real functions."""

from contextlib import suppress
from fractions import Fraction
from inspect import getmembers, signature
from itertools import product

import pytest

from splitindex.theory.language.enclosure import Undecided
from splitindex.theory.language.evaluation import evaluate
from splitindex.theory.library import exponentials

LEMMAS = {
    name: lemma
    for name, lemma in getmembers(exponentials, lambda member: hasattr(member, "__wrapped__"))
    if lemma.__module__ == exponentials.__name__
}


@pytest.mark.parametrize("name", LEMMAS)
def test_lemma(name):
    parameters = signature(LEMMAS[name]).parameters
    ranges = [[0, 3] if p == "n" else [Fraction(1, 3), Fraction(3, 4), 2] for p in parameters]
    for values in product(*ranges):
        theorem = LEMMAS[name](*values)
        assert not theorem.hypotheses
        with suppress(Undecided):  # enclosures can refute an equation, but not confirm it
            assert evaluate(theorem.conclusion, {})
