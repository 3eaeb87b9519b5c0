"""Each lemma on exp and log is a closed theorem, and is true of the real functions."""

from fractions import Fraction
from itertools import product

import pytest

from splitindex.theory.kernel.terms import INT
from splitindex.theory.language.enclosure import Undecided, enclose
from splitindex.theory.language.evaluation import evaluate
from splitindex.theory.language.syntax import as_written, conjuncts
from splitindex.theory.library import exponentials
from splitindex.theory.tactics import Lemma

LEMMAS = {name: found for name, found in vars(exponentials).items() if isinstance(found, Lemma)}
REALS = Fraction(1, 3), Fraction(3, 4), 2


def holds(conclusion):
    """True; or else its sides agree as far as 160-bit enclosures can tell, or they say nothing."""
    try:
        return evaluate(conclusion, {})
    except Undecided:
        if conclusion.args[0].sort == "Bool":
            return None
        gap = enclose(evaluate(conclusion.args[0] - conclusion.args[1], {}))
        return max(-gap.low, gap.high) < Fraction(1, 2**100)


@pytest.mark.parametrize("name", LEMMAS)
def test_lemma(name):
    lemma, verdicts = LEMMAS[name], set()
    for values in product(*([0, 3] if p.sort == INT else REALS for p in lemma.parameters)):
        theorem = lemma(*values)
        assert not theorem.hypotheses
        _, premises, conclusion = as_written(theorem.conclusion)
        if all(evaluate(premise, {}) for premise in premises):
            verdicts |= set(map(holds, conjuncts(conclusion)))
    assert verdicts - {None} == {True}
