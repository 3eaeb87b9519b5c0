"""The laws of the distance d."""

from splitindex.theory.definitions import *
from splitindex.theory.language.syntax import conjuncts
from splitindex.theory.tactics import *

_LAWS = all_of(
    equal(distance(h, g), distance(g, h)),
    equal(distance(h, h), 0),
    distance(h, f) <= distance(h, g) + distance(g, f),
)


def prove_laws(statement: Term) -> Theorem:
    """Each law holds at every point, and so on average."""
    proof = Proof(statement)
    names = "symmetry", "h never differs from itself", "where h and f differ, g differs from one"
    for name, law in zip(names, conjuncts(proof.goal), strict=True):
        proof.average(name, law)
    return proof.qed("")


@lemma(states=forall([h, g, f], _LAWS))
def pseudometric(goal: Term) -> Theorem:
    """d is symmetric, is zero on the diagonal, and obeys the triangle inequality."""
    return prove_laws(goal)


@lemma(h, f, g, states=distance(h, f) <= distance(g, h) + distance(g, f))
def triangle(goal: Term) -> Theorem:
    """Two hypotheses are no further apart than the sum of their distances from a third."""
    return by(goal, use(pseudometric(), h, g, f))


@lemma(h, g, states=equal(distance(h, g), distance(g, h)) & equal(distance(h, h), 0))
def symmetry(goal: Term) -> Theorem:
    """d is symmetric, and zero on the diagonal."""
    return by(goal, use(pseudometric(), h, g, g))
