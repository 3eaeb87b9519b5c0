"""Corollary 3: the spokes of a star defy splitting (section 2.3)."""

from splitindex.theory.definitions import *
from splitindex.theory.library.metric import symmetry
from splitindex.theory.library.sums import at_most_one
from splitindex.theory.tactics import *

_CUTS, _LENGTH = differ(centre, leaf(i), x), distance(centre, leaf(i))
SPOKES_CUT = count(i, N, _CUTS)


@lemma(x, states=given([N >= 0, DISJOINT], SPOKES_CUT <= 1))
def one_spoke_at_most(goal: Term) -> Theorem:
    """A point cuts one spoke at most."""
    return Proof(goal).conclude("", at_most_one(bind(i, _CUTS), N))


_LONG = every(i, N, distance(centre, leaf(i)) > epsilon)


@lemma(N, centre, leaf, states=given([N >= 1, _LONG, DISJOINT, rho * N > 1], NOTHING_SPLITS))
def nothing_splits(goal: Term) -> Theorem:
    """If N long spokes have disjoint disagree sets, no point ρ-splits them for ρ > 1/N."""
    proof = Proof(goal)
    proof.count("every spoke is long", equal(long_edges(*SPOKES, epsilon), N))
    for b in TRUE, FALSE:
        left = survivors(*SPOKES, epsilon, x, b) + SPOKES_CUT >= N
        proof.count("the centre's answer leaves the uncut", equal(label(centre, x), b) >> left)
    proof.have("no point ρ-splits the star", ~splits(*SPOKES, epsilon, x, rho), one_spoke_at_most)
    proof.average("its splitting mass is 0", NOTHING_SPLITS)
    return proof.qed("")


def prove_corollary_3(statement: Term) -> Theorem:
    proof = Proof(statement)
    proof.have("every spoke is long", _LONG)
    proof.have("the star's splitting mass is 0", NOTHING_SPLITS, nothing_splits)
    proof.have(
        "it lies in the ball", edges_in(*SPOKES, STAR_BALL), symmetry(centre, centre), at=[0]
    )
    twins = given([in_range(i, N), in_range(j, i), equal(leaf(i), leaf(j))], _LENGTH <= 0)
    proof.average("a repeated leaf would have no length", forall([i, j], twins), at=[j])
    proof.have(
        "so the spokes are distinct pairs", distinct_pairs(*SPOKES), symmetry(centre, centre)
    )
    return proof.conclude("so it is an edge set that defies splitting", at=SPOKES)
