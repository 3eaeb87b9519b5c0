"""No learner does well on a star with few labels (Corollary 3, and the slices of section 2.1).

Fix the outcome, and run the learner with the centre as target. Its k queries cut k spokes at
most. Every other leaf gets the centre's output, and that is close to one of them at most.
"""

from splitindex.theory.claims.corollary_3 import FEW_CUT, spoke_is_cut
from splitindex.theory.definitions import *
from splitindex.theory.definitions.learner import error, output, query, same_answers, success
from splitindex.theory.library.extremes import below_mean
from splitindex.theory.library.learner import one_more_agreement
from splitindex.theory.library.metric import triangle
from splitindex.theory.library.probability import expected_count
from splitindex.theory.library.sums import at_most_one
from splitindex.theory.proofs.corollary_3.star import one_spoke_at_most
from splitindex.theory.tactics import *

e = variable("e", INT)
_DEFAULT = output(omega, centre)
spokes_cut = define(
    "SpokesCut",
    [omega, t],
    count(i, N, spoke_is_cut(t)),
    "the number of spokes that the first t queries of the run on the centre cut",
)(omega)
near = define(
    "Near",
    [g, i],
    distance(g, leaf(i)) < distance(centre, leaf(i)),
    "g is nearer to leaf i than the centre is",
)


@lemma(states=given([N >= 0, DISJOINT, k >= 0], FEW_CUT))
def few_cut(goal: Term) -> Theorem:
    """The k queries of the run on the centre cut k spokes at most."""
    proof, point = Proof(goal, one_more_agreement(centre, leaf(i))), query(omega, centre, t)
    proof.count("at first no spoke is cut", spokes_cut(0) <= 0)
    more = spokes_cut(t + 1) <= spokes_cut(t) + count(i, N, differ(centre, leaf(i), point))
    proof.count("a query adds only the spokes that its point cuts", (t >= 0) >> more)
    proof.induct("so t queries cut t at most", t, spokes_cut(t) <= t, one_spoke_at_most(point))
    return proof.conclude("")


@lemma(g, states=given([N >= 0, DISJOINT], count(i, N, near(g, i)) <= 1))
def one_near_at_most(goal: Term) -> Theorem:
    """A hypothesis is nearer than the centre to one leaf at most."""
    proof, two = Proof(goal), [in_range(i, N), in_range(j, i)]
    never_two = forall([i, j], given(two, ~(near(g, i) & near(g, j))))
    with proof.showing("so g is never near two leaves", never_two) as pair:
        errors, spokes = (distance(end, leaf(i)) + distance(end, leaf(j)) for end in (g, centre))
        pair.average("g's errors on two leaves cover both spokes", errors >= spokes, at=[i, j])
    return proof.conclude("", at_most_one(bind(i, near(g, i)), N))


def _hardest_leaf(proof: Proof, found: Term) -> None:
    """Bound the number of leaves i that are `found`, and let e be one that is seldom found."""
    number, chance = count(i, N, found), bind(i, probability(omega, found))
    uncut = in_range(i, N), same_answers(omega, centre, leaf(i), k)
    same = given(uncut, equal(output(omega, leaf(i)), _DEFAULT))
    proof.have("a leaf whose spoke is not cut gets the centre's output", same, at=[leaf(i)])
    bound = spokes_cut(k) + count(i, N, near(_DEFAULT, i))
    proof.count("so a leaf that is found is cut, or near that output", number <= bound)
    proof.have("so k + 1 at most are found", number <= k + 1, few_cut, one_near_at_most(_DEFAULT))
    seldom = in_range(e, N) & (N * chance(e) <= expectation(omega, number))
    facts = below_mean(chance, N), expected_count(omega, i, N, found)
    proof.choose("take a leaf e that is found no more often than the average", e, seldom, *facts)


def prove_hard_leaf(clause: Term, found: Term) -> Theorem:
    """Some leaf i is `found` with chance at most (k+1)/N."""
    proof = Proof(clause)
    _hardest_leaf(proof, found)
    proof.average("average over ω", expectation(omega, count(i, N, found)) <= k + 1)
    return proof.conclude("so some leaf, namely e, is seldom found", at=[e])


def _prove_hard_target(clause: Term) -> Theorem:
    """No output is within ε/2 of both ends of a spoke, so the centre counts as one more target."""
    proof, found = Proof(clause), error(omega, leaf(i)) <= epsilon / 2
    on_leaf, on_centre = success(leaf(e), epsilon / 2), success(centre, epsilon / 2)
    _hardest_leaf(proof, found)
    alone = (error(omega, centre) <= epsilon / 2) >> (count(i, N, found) <= spokes_cut(k))
    proof.know(triangle(centre, leaf(i), _DEFAULT), few_cut)
    proof.count("if the centre is found, only cut leaves are", alone)
    proof.average("average over ω", expectation(omega, count(i, N, found)) + on_centre <= k + 1)
    proof.have("", N * on_leaf + on_centre <= k + 1)
    either = ((N + 1) * on_leaf <= k + 1) | ((N + 1) * on_centre <= k + 1)
    proof.calculate("so leaf e or the centre is seldom found", either)
    return proof.conclude("so some member of S is seldom found", at=[e, centre, leaf(e)])


def prove_star_labels(statement: Term) -> Theorem:
    found = error(omega, leaf(i)) <= epsilon
    return by_parts(statement, _prove_hard_target, lambda part: prove_hard_leaf(part, found))
