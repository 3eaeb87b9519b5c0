"""The ball around a heavy interval is splittable (section 3.2)."""

from fractions import Fraction
from functools import reduce
from operator import add

from splitindex.theory.claims.intervals import BALL, ENDS_DIFFER, LITTLE_DISAGREEMENT
from splitindex.theory.claims.lemma_1 import cut_here
from splitindex.theory.definitions import *
from splitindex.theory.library.extremes import extreme_end, tops_all_ends
from splitindex.theory.library.probability import ranges
from splitindex.theory.proofs.lemma_1 import averaging, empty_set_is_split
from splitindex.theory.tactics import *

HEAVY = intervals(h), mass(h) > 4 * epsilon
_MEETS = all_of(low(g) <= high(h), low(h) <= high(g), low(g) <= high(g))


@lemma(g, states=given([*HEAVY, BALL(g)], _MEETS))
def members_meet(goal: Term) -> Theorem:
    """Each member of the ball meets h."""
    proof = Proof(goal)
    proof.average("one that did not would miss all of h", ~_MEETS >> (distance(h, g) >= mass(h)))
    return proof.conclude("")


def four_extremes(goal: Term, members: Term, start: Term, stop: Term, shape: Lemma) -> Theorem:
    """Prove LITTLE_DISAGREEMENT, from a lemma on the `shape` of a member by its start and stop."""
    proof, four = Proof(goal), [variable(f"g{number}", HYPOTHESIS) for number in range(1, 5)]
    scores = {
        "starts no later": bind(g, -start(g)),
        "starts no sooner": start,
        "stops no later": bind(g, -stop(g)),
        "stops no sooner": stop,
    }
    for member, (words, score) in zip(four, scores.items(), strict=True):
        extreme = members(member) & tops_all_ends(score, member)
        name = f"take a member of the ball that {words} than any end"
        proof.choose(name, member, extreme, extreme_end(score, members))
    blamed = ENDS_DIFFER >> any_of(*(differ(h, member, x) for member in four))
    with proof.showing("where an end differs from h, one of these does", blamed, at=[j]) as inner:
        inner.obtain(j, assume(ENDS_DIFFER))
        inner.know(*map(shape, [u(j), v(j), *four]))
    covered = probability(x, ENDS_DIFFER) <= reduce(add, map(distance(h), four))
    proof.average("so the mass of such points is at most their four distances from h", covered)
    return proof.conclude("")


@lemma(states=given([*HEAVY, edges_in(*Q, BALL), n > 0], LITTLE_DISAGREEMENT))
def little_disagreement(goal: Term) -> Theorem:
    """The points at which some end of an edge differs from h have mass at most 16ε."""
    return four_extremes(goal, BALL, low, high, members_meet)


def average_between_boxes(statement: Term, rho: Fraction, disagreement: Lemma) -> Theorem:
    """Average over the space between the boxes. With no lower bound on its mass, atoms are fine."""
    proof, p = Proof(statement), splitting_mass(*Q, epsilon, rho)
    rest = probability(x, ENDS_DIFFER & ~splits(*Q, epsilon, x, rho))
    proof.count("where no end differs from h, no edge is cut", ~ENDS_DIFFER >> (cut_here <= 0))
    proof.average("", rest <= probability(x, ENDS_DIFFER))
    bound = (size > 0) >> (epsilon <= p + rho * (16 * epsilon))
    facts = averaging(proof, rho, ENDS_DIFFER), disagreement, ranges
    proof.have("if Q_ε is not empty, average over the points where some end differs", bound, *facts)
    proof.know(empty_set_is_split(proof, rho), *ranges(mass(h)))
    return proof.conclude("rearrange; and every point splits an empty Q_ε")


def prove_intervals(statement: Term, rho: Fraction) -> Theorem:
    return average_between_boxes(statement, rho, little_disagreement)
