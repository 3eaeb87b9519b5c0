"""A small star number makes balls disagree on little mass, and so makes them splittable."""

from splitindex.theory.definitions import *
from splitindex.theory.definitions.measures import *
from splitindex.theory.library.exponentials import quotients
from splitindex.theory.library.probability import union_bound_over
from splitindex.theory.library.subfamilies import few_cover
from splitindex.theory.proofs.lemma_1 import averaging, empty_set_is_split
from splitindex.theory.tactics import *

_BALL = ball(H, h, radius)
_DISPUTED = probability(x, in_dispute(N, member, x))
strays = define(
    "Strays", [g, x], _BALL(g) & differ(h, g, x), "g is in B(h, r), and differs from h at x"
)


def prove_disagreement(statement: Term) -> Theorem:
    proof = Proof(statement)
    own_points = every(i, s + 1, every(j, s + 1, equal(strays(leaf(j), point(i)), equal(i, j))))
    no_star = use(assume(star_at_most(H, s)), h, point, leaf)
    name = "s+1 members that each stray at a point of their own would be a star"
    not_all = by(~own_points, no_star, assume(H(h)), at=[], name=name)
    few = few_cover(HYPOTHESIS, POINT)(function([g, x], strays(g, x)), s, member, N)
    by_few = some(j, s, strays(leaf(j), x))
    covers = forall(x, some(i, N, strays(member(i), x)) >> by_few)
    name = "so s members stray wherever any of the N does"
    proof.obtain(leaf, proof.step(name, exists(leaf, covers), few, for_all([leaf, point], not_all)))
    proof.have("where two differ, one strays", forall(x, in_dispute(N, member, x) >> by_few))
    proof.average("", probability(x, by_few) >= _DISPUTED)
    chance = probability(x, strays(g, x))
    with proof.showing("each strays on mass at most r", forall(g, chance <= radius)) as inner:
        inner.average("", chance <= distance(h, g))
        inner.average("", ~_BALL(g) >> (chance <= 0))
    each = generalise(j, use(proof.known[-1], leaf(j)))
    proof.know(by(every(j, s, probability(x, strays(leaf(j), x)) <= radius), each, at=[]))
    union = union_bound_over(x)(function([j, x], strays(leaf(j), x)), s, radius)
    return proof.qed("add up the s masses", union)


_PREMISES = H(h), star_at_most(H, s), s >= 0, radius >= 0, N >= 0, every(i, N, _BALL(member(i)))


@lemma(radius, N, member, states=given(_PREMISES, s * radius >= _DISPUTED))
def little_dispute(goal: Term) -> Theorem:
    """With star number at most s, members of B(h, r) disagree on mass at most s·r."""
    return prove_disagreement(goal)


def prove_star_splitting(statement: Term) -> Theorem:
    proof, rho = Proof(statement), ratio(1, 8 * s)
    ends = bind(i, if_else(i < n, u(i), v(i - n)))
    region = in_dispute(2 * n, ends, x)
    in_ball = every(i, 2 * n, ball(H, h, 4 * epsilon)(ends(i)))
    with proof.showing("the ends are in the ball", in_ball, at=[i - n]) as inner:
        inner.have("", in_range(i, n) | in_range(i - n, n))
    small = probability(x, region) <= 4 * epsilon * s
    name = "so they disagree on mass at most 4εs"
    proof.know(proof.step(name, small, little_dispute(4 * epsilon, 2 * n, ends)))
    inside = by((in_range(i, n) & differ(u(i), v(i), x)) >> region, at=[i, i + n])
    uncut = ~region >> (cut(*Q, epsilon, x) <= 0)
    proof.count(
        "a point cuts an edge only if two of the 2n ends differ there", uncut, generalise(i, inside)
    )
    proof.know(averaging(proof, rho, region), empty_set_is_split(proof, rho))
    rest = probability(x, region & ~splits(*Q, epsilon, x, rho))
    proof.average("", rest <= probability(x, region))
    proof.have("", rest <= 4 * epsilon * s)
    proof.calculate("1/(8s) of that mass is at most ε/2", rho * rest <= epsilon / 2, quotients)
    return proof.qed("so the splitting mass is at least ε/2")
