"""Corollary 3: the spokes of a star defy splitting (section 2.3)."""

from splitindex.theory.definitions import *
from splitindex.theory.library.sums import at_most_one
from splitindex.theory.tactics import *


def one_spoke_at_most(proof: Proof) -> Theorem:
    cuts = differ(centre, leaf(i), x)
    return proof.step(
        "a point cuts one spoke at most", count(i, N, cuts) <= 1, at_most_one(i, N, cuts), at=[x]
    )


def prove_corollary_3(statement: Term) -> Theorem:
    proof = Proof(statement)
    long = distance(centre, leaf(i)) > epsilon
    all_long = proof.step(
        "every spoke is long",
        equal(long_edges(*SPOKES, epsilon), N),
        summed(i, N, equal(indicator(long), 1), *proof.known, at=[i]),
    )
    left = []
    for answer in (TRUE, FALSE):
        agrees = equal(label(centre, x), answer)
        left_over = long & (agrees & equal(label(leaf(i), x), answer))
        each = indicator(left_over) + indicator(differ(centre, leaf(i), x)) >= indicator(agrees)
        left.append(summed(i, N, each, *proof.known, at=[i]))
    most = [survivors(*SPOKES, epsilon, x, answer) >= N - 1 for answer in (TRUE, FALSE)]
    kept = proof.step(
        "the centre's answer leaves all spokes but one",
        most[0] | most[1],
        one_spoke_at_most(proof),
        *left,
    )
    good = splits(*SPOKES, epsilon, x, rho)
    never = proof.step("so no point ρ-splits the star", ~good, kept, all_long)
    no_mass = proof.step(
        "its splitting mass is 0", NOTHING_SPLITS, averaged(x, equal(indicator(good), 0), never)
    )
    at_centre = averaged(x, equal(indicator(differ(centre, centre, x)), 0))
    inside = proof.step("the star lies in the ball", edges_in(*SPOKES, STAR_BALL), at_centre, at=[])
    claimed = splittable(STAR_BALL, rho, epsilon, tau)
    tried = discharge(claimed, use(assume(claimed), *SPOKES))
    return proof.qed("the star is an edge set that defies splitting", no_mass, inside, tried)
