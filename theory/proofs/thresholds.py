"""Thresholds are splittable, since each point that cuts a median edge splits (section 3.1)."""

from splitindex.theory.claims.claim import Proofs
from splitindex.theory.definitions import *
from splitindex.theory.library.extremes import choose_central, rank
from splitindex.theory.proofs.lemma_1 import empty_is_split
from splitindex.theory.tactics import *

_place, _upright = variable("place", POINT, REAL), variable("upright", POINT, BOOL)
like_threshold = define(
    "LikeThreshold",
    [_place, _upright, threshold_of, g],
    forall(x, equal(label(g, x), equal(_upright(x), _place(x) >= threshold_of(g)))),
    "g labels x by whether place(x) reaches w(g): with 1 if x is upright, and otherwise with 0",
)
_ENDS = threshold_of(u(i)), threshold_of(v(i))
_start = define("Start", [i], least(*_ENDS), "the lesser threshold of edge i")
_stop = define("Stop", [i], greatest(*_ENDS), "the greater threshold of edge i")
_ALL_ALIKE = forall(g, S(g) >> like_threshold(_place, _upright, threshold_of, g))
_SPLITTABLE = given([_ALL_ALIKE, epsilon <= 1], splittable(S, HALF, epsilon, epsilon))


@lemma(S, _place, _upright, threshold_of, states=_SPLITTABLE)
def median_splits(goal: Term) -> Theorem:
    """A set whose members all act as thresholds on one line is (1/2, ε, ε)-splittable."""
    whole, long, values = Proof(goal), bind(i, is_long(i)), [_start, bind(i, -_stop(i))]
    cuts, p = differ(u(k), v(k), x), splitting_mass(*Q, epsilon, HALF)
    with whole.showing("so a nonempty Q_ε is split often", (size > 0) >> (p >= epsilon)) as proof:
        name = "take a long edge k such that half of Q_ε start no later, and half stop no sooner"
        choose_central(proof, name, long, values, size / 2)
        for value, b in zip(values, (~_upright(x), _upright(x)), strict=True):
            left = survivors(*Q, epsilon, x, b) <= size - rank(long, value, n, k)
            name = "where k is cut, one answer removes at least k's rank in edges"
            proof.count(name, cuts >> left, at=[k, x, u(i), v(i), u(k), v(k)])
        proof.have("so a point that cuts k splits", cuts >> splits(*Q, epsilon, x, HALF))
        proof.average("the splitting mass is at least k's length", p >= distance(u(k), v(k)))
    return whole.conclude("and every point splits an empty one", empty_is_split(HALF, *Q, epsilon))


def prove_thresholds(statement: Term) -> Theorem:
    proof, line = Proof(statement), (position, bind(x, TRUE), threshold_of)
    alike = forall(g, thresholds(g) >> like_threshold(*line, g))
    proof.have("each threshold acts as one, with every point upright", alike)
    return proof.qed("so thresholds are splittable", median_splits(thresholds, *line), at=Q)


PROOFS: Proofs = {"thresholds": prove_thresholds}
