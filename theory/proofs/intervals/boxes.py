"""The ball around a heavy interval is splittable (section 3.2)."""

from fractions import Fraction
from functools import reduce
from itertools import product
from operator import add

from splitindex.theory.claims.intervals import BALL, ENDS_DIFFER, LITTLE_DISAGREEMENT
from splitindex.theory.claims.lemma_1 import cut_here
from splitindex.theory.definitions import *
from splitindex.theory.library.probability import probability_bounds
from splitindex.theory.library.sums import argmax
from splitindex.theory.proofs.lemma_1 import averaging, empty_set_is_split
from splitindex.theory.tactics import *


def members_overlap(proof: Proof) -> Theorem:
    """Each member of the ball meets h, since it would otherwise miss all of h's mass."""
    meets = (low(g) <= high(h)) & (low(h) <= high(g)) & (low(g) <= high(g))
    member = Proof(forall(g, BALL(g) >> meets), *proof.known)
    missed = monotone(
        x,
        label(h, x),
        differ(h, g, x),
        assume(~meets),
        assume(intervals(h)),
        assume(BALL(g)),
        at=[x],
    )
    return member.qed("each member of the ball meets h", discharge(~meets, missed))


def between_the_boxes(proof: Proof) -> Theorem:
    """The four ends that reach furthest out and in account for all disagreement with h."""
    inner = Proof((n > 0) >> LITTLE_DISAGREEMENT, *proof.known)
    overlap = members_overlap(proof)
    anything = by(some(i, n, TRUE), *inner.known, at=[0])
    extremes, places = [], []
    for number, (sign, side) in enumerate(product((1, -1), (low, high))):
        further = if_else(sign * side(u(i)) >= sign * side(v(i)), u(i), v(i))
        place = variable(f"k{number}", INT)
        inner.obtain(
            place,
            by(
                some(
                    j,
                    n,
                    bind(i, TRUE)(j)
                    & every(
                        i, n, (TRUE) >> ((sign * side(further)) <= bind(i, sign * side(further))(j))
                    ),
                ),
                argmax(bind(i, TRUE), bind(i, sign * side(further)), n),
                anything,
                *inner.known,
            ),
        )
        end, found = variable(f"g{number}", HYPOTHESIS), bind(i, further)(place)
        inner.obtain(end, by(exists(g, equal(g, found)), at=[found]))
        extremes.append(end)
        places.append(place)
    in_ball = inner.step(
        "four ends reach furthest: left and right, out and in",
        all_of(*map(BALL, extremes)),
        at=places,
    )
    covered = indicator(ENDS_DIFFER) <= reduce(
        add, (indicator(differ(h, end, x)) for end in extremes)
    )
    # Only one edge need be looked at: any that differs from h at x.
    at_x = Proof(
        ENDS_DIFFER >> any_of(*(differ(h, end, x) for end in extremes)), *inner.known, in_ball
    )
    at_x.obtain(j, assume(ENDS_DIFFER))
    meeting = [use(overlap, end) for end in (u(j), v(j), *extremes)]
    blamed = at_x.qed("where any end differs from h, one of the four does", *meeting, at=[j, x])
    return inner.qed(
        "so the space between the boxes has mass at most 16ε", averaged(x, covered, blamed), in_ball
    )


def prove_intervals(statement: Term, rho: Fraction) -> Theorem:
    """Average over the space between the boxes. With no lower bound on its mass, atoms are fine."""
    proof = Proof(statement)
    good = splits(*Q, epsilon, x, rho)
    is_cut = indicator(is_long(i) & differ(u(i), v(i), x))
    uncut = summed(i, n, is_cut <= 0, assume(~ENDS_DIFFER), at=[i])
    outside = proof.step(
        "no point outside that space cuts an edge",
        ENDS_DIFFER | (cut_here <= 0),
        discharge(~ENDS_DIFFER, uncut),
    )
    return proof.qed(
        "ε ≤ p + 16ρε for the splitting mass p",
        averaging(proof, rho, ENDS_DIFFER, outside),
        between_the_boxes(proof),
        monotone(x, ENDS_DIFFER & ~good, ENDS_DIFFER),
        summed(i, n, indicator(is_long(i)) <= 1),
        empty_set_is_split(proof, rho),
        probability_bounds(x, label(h, x)),
    )
