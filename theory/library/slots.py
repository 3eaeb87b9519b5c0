"""Cutting a length into equal slots. These are the products that later, linear steps need."""

from splitindex.theory.definitions import *
from splitindex.theory.library.exponentials import quotients
from splitindex.theory.tactics import *

_whole, _width = variable("a", REAL), variable("w", REAL)


def cuts_into(whole: Operand, slots: Term, width: Term) -> Term:
    return (width > 0) & equal(slots * width, whole)


@lemma(_whole, k, states=given([_whole > 0, k >= 1], exists(_width, cuts_into(_whole, k, _width))))
def slots_exist(goal: Term) -> Theorem:
    """A positive length can be cut into k equal slots."""
    proof, width = Proof(goal), ratio(_whole, k)
    proof.calculate("", cuts_into(_whole, k, width), quotients, last=0)
    return proof.qed("", at=[width])


@lemma(_width, j, i, states=given([_width > 0, j < i], j * _width + _width <= i * _width))
def slots_in_order(goal: Term) -> Theorem:
    """Among slots of equal width, an earlier one stops before a later one starts."""
    return by(goal, algebra(given([_width > 0, j + 1 <= i], goal.args[1])))
