"""No learner does well on a star with few labels (Corollary 3, and the slices of section 2.1).

Fix the outcome, and run the learner with the centre as target. Its k queries cut k spokes at
most. Every other leaf gets the centre's output, and that is close to one of them at most.
"""

from collections.abc import Callable
from functools import cache

from splitindex.theory.claims.corollary_3 import FEW_CUT, spoke_is_cut
from splitindex.theory.definitions import *
from splitindex.theory.definitions.learner import error, output, query
from splitindex.theory.language.syntax import conjuncts
from splitindex.theory.library.learner import sees_only_answers
from splitindex.theory.library.metric import triangle
from splitindex.theory.library.probability import expected_count
from splitindex.theory.library.sums import argmax, at_most_one, one_more
from splitindex.theory.proofs.corollary_3.star import one_spoke_at_most
from splitindex.theory.tactics import *

Close = Callable[[Term], Term]
"""Whether an error is small enough."""

e = variable("e", INT)
_DEFAULT = output(omega, centre)


def _few_cut(proof: Proof) -> Theorem:
    unrolled = one_more(bind(s, ~differ(centre, leaf(i), query(omega, centre, s))), t)
    point = query(omega, centre, t)
    each = indicator(spoke_is_cut(t + 1)) <= indicator(spoke_is_cut(t)) + indicator(
        differ(centre, leaf(i), point)
    )
    always = by_induction(
        t,
        count(i, N, spoke_is_cut(t)) <= t,
        summed(i, N, indicator(spoke_is_cut(0)) <= 0, unrolled),
        discharge(t >= 0, summed(i, N, each, unrolled, assume(t >= 0))),
        one_spoke_at_most(point),
        *proof.known,
    )
    return proof.step("so the centre's k queries cut k spokes at most", FEW_CUT, use(always, k))


@cache
def _spokes_add_up() -> Theorem:
    """Any output's distances from two leaves add up to the lengths of their spokes at least."""
    pair = in_range(i, N) & in_range(j, i)
    cuts = [differ(centre, leaf(index), x) for index in (i, j)]
    apart = by(~(cuts[0] & cuts[1]), assume(DISJOINT), assume(pair), at=[i, j, x])
    errs = [differ(_DEFAULT, leaf(index), x) for index in (i, j)]
    each = indicator(errs[0]) + indicator(errs[1]) >= indicator(cuts[0]) + indicator(cuts[1])
    return discharge(pair, averaged(x, each, apart))


def _leaves_found(proof: Proof, close: Close) -> tuple[Term, Theorem]:
    """How many leaves the centre's output is close to, and: the learner finds k more at most."""
    near = bind(i, close(distance(_DEFAULT, leaf(i))))
    never_two = proof.step(
        "no output is close to two leaves",
        given([in_range(i, N), in_range(j, i)], ~(near(i) & near(j))),
        _spokes_add_up(),
        at=[i, j],
    )
    one = by(
        (N >= 0) >> (count(i, N, near(i)) <= 1),
        for_all([i, j], never_two),
        at_most_one(bind(i, near(i)), N),
        at=[],
    )
    found = close(error(omega, leaf(i)))
    inside = proof.step("", in_range(i, N) >> S(leaf(i)), at=[i])
    each = indicator(found) <= indicator(spoke_is_cut(k)) + indicator(near(i))
    added = summed(i, N, each, sees_only_answers(centre, leaf(i)), inside, *proof.known)
    return near, proof.step(
        "a leaf whose spoke is not cut gets the centre's output",
        (count(i, N, found) <= k + count(i, N, near(i))) & (count(i, N, near(i)) <= 1),
        added,
        one,
        _few_cut(proof),
    )


def _hardest_leaf(proof: Proof, close: Close) -> tuple[Term, Theorem]:
    """The least chance of success on a leaf, and: N times that is at most the mean number found."""
    found = close(error(omega, leaf(i)))
    chance = bind(i, probability(omega, found))
    any_leaf = proof.step("", some(i, N, i >= 0), at=[0])
    hardest = proof.obtain(
        e,
        by(
            some(
                j,
                N,
                bind(i, i >= 0)(j)
                & every(i, N, (i >= 0) >> ((-chance(i)) <= bind(i, -chance(i))(j))),
            ),
            argmax(bind(i, i >= 0), bind(i, -chance(i)), N),
            any_leaf,
            *proof.known,
        ),
    )
    added = summed(i, N, chance(e) <= chance(i), hardest, at=[i])
    swap = expected_count(omega, i, N, found)
    return chance(e), proof.step(
        "take the leaf e that is found least often",
        N * chance(e) <= expectation(omega, count(i, N, found)),
        added,
        swap,
    )


def prove_hard_leaf(clause: Term, close: Close) -> Theorem:
    """Some leaf is found with chance at most (k+1)/N."""
    proof = Proof(clause)
    _, few = _leaves_found(proof, close)
    on_average = averaged(omega, count(i, N, close(error(omega, leaf(i)))) <= k + 1, few)
    _, hardest = _hardest_leaf(proof, close)
    return proof.qed("average over ω", on_average, hardest, at=[e])


def _prove_hard_target(clause: Term, close: Close) -> Theorem:
    """If no output is close to both ends of a spoke, the centre counts as one more target."""
    proof = Proof(clause)
    near, few = _leaves_found(proof, close)
    at_centre = close(error(omega, centre))
    alone = proof.step(
        "an output close to the centre is close to no leaf",
        given([in_range(i, N), at_centre], ~near(i)),
        triangle(centre, leaf(i), _DEFAULT),
        at=[i],
    )
    none = discharge(at_centre, summed(i, N, indicator(near(i)) <= 0, alone, assume(at_centre)))
    found = count(i, N, close(error(omega, leaf(i)))) + indicator(at_centre)
    on_average = averaged(omega, found <= k + 1, few, none, *proof.known)
    on_leaf, hardest = _hardest_leaf(proof, close)
    on_centre = probability(omega, at_centre)
    together = proof.step("average over ω", N * on_leaf + on_centre <= k + 1, on_average, hardest)
    either = ((N + 1) * on_leaf <= k + 1) | ((N + 1) * on_centre <= k + 1)
    smaller = algebra(either, together, assume(N >= 1))
    inside = proof.step("", S(leaf(e)), at=[e])
    return proof.qed("take the harder of it and the centre", smaller, inside, at=[centre, leaf(e)])


def prove_star_labels(statement: Term) -> Theorem:
    first, second = conjuncts(statement)
    return by(
        statement,
        _prove_hard_target(first, lambda miss: miss <= epsilon / 2),
        prove_hard_leaf(second, lambda miss: miss <= epsilon),
    )
