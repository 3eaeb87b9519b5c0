"""Thresholds are splittable (section 3.1), and with no better constants."""

from splitindex.theory.claims.claim import Proofs
from splitindex.theory.definitions import *
from splitindex.theory.library.extremes import choose_central, rank
from splitindex.theory.library.levels import below, below_rises, threshold_exists
from splitindex.theory.library.metric import symmetry
from splitindex.theory.proofs.corollary_3.star import nothing_splits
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


_GAP = below(threshold_of(g)) - below(threshold_of(f))
_IN_ORDER = (threshold_of(f) < threshold_of(g)) & equal(distance(f, g), _GAP)


@lemma(f, g, states=given([thresholds(f), thresholds(g), _GAP > 0], _IN_ORDER))
def threshold_distance(goal: Term) -> Theorem:
    """Two thresholds are as far apart as the masses to their left."""
    proof = Proof(goal)
    proof.have("", threshold_of(f) < threshold_of(g), below_rises(threshold_of(g), threshold_of(f)))
    proof.average("they differ just between the two", equal(distance(f, g), _GAP))
    return proof.qed("")


_ONE_EDGE = as_term(1), bind(i, f), bind(i, g)
_CUT_ONLY = splitting_mass(*_ONE_EDGE, epsilon, rho) <= distance(f, g)


@lemma(f, g, states=given([rho > 0, distance(f, g) > epsilon], _CUT_ONLY))
def one_edge(goal: Term) -> Theorem:
    """The splitting mass of one long edge is at most its length."""
    proof, edge = Proof(goal), [*_ONE_EDGE, epsilon]
    proof.count("", equal(long_edges(*edge), 1))
    for b in TRUE, FALSE:
        agree = equal(label(f, x), b) & equal(label(g, x), b)
        proof.count("", agree >> (survivors(*edge, x, b) >= 1))
    proof.have("a point that splits it cuts it", splits(*edge, x, rho) >> differ(f, g, x))
    proof.average("", _CUT_ONLY)
    return proof.qed("")


def prove_thresholds_tight(statement: Term) -> Theorem:
    proof, gamma = Proof(statement), variable("γ", REAL)
    fits = all_of(epsilon < gamma, gamma < HALF, (tau > epsilon) >> (gamma < tau))
    name = "take a length γ over ε and under 1/2, and under τ if τ > ε"
    proof.choose(name, gamma, fits, at=[(epsilon + HALF) / 2, (epsilon + tau) / 2])
    for member, place in (f, HALF - gamma), (h, as_term(HALF)), (g, HALF + gamma):
        there = thresholds(member) & equal(below(threshold_of(member)), place)
        name = "take a threshold with this mass to its left"
        proof.choose(name, member, there, threshold_exists(place))
    proof.know(threshold_distance(f, h), threshold_distance(h, g), symmetry(f, h))
    leaves = bind(i, if_else(equal(i, 0), f, g))
    pair, single = (as_term(2), bind(i, h), leaves), (as_term(1), bind(i, h), bind(i, g))
    disjoint = function([N, centre, leaf], DISJOINT)(2, h, leaves)
    proof.have("no point cuts both edges from the middle one", disjoint, at=[f, g], rounds=2)
    proof.have("both are long", every(i, 2, distance(h, leaves(i)) > epsilon))
    unsplit = (rho > HALF) >> equal(splitting_mass(*pair, epsilon, rho), 0)
    proof.know(proof.step("so if ρ > 1/2, none splits them", unsplit, nothing_splits(2, h, leaves)))
    rare = splitting_mass(*single, epsilon, rho) <= gamma
    proof.know(proof.step("one alone has splitting mass at most γ", rare, one_edge(h, g)))
    for edges in pair, single:
        proof.have("", edges_in(*edges, thresholds) & distinct_pairs(*edges))
    tried = [
        discharge(proof.goal.args[0], use(assume(proof.goal.args[0]), *edges))
        for edges in (pair, single)
    ]
    return proof.qed("so one of these two edge sets defies splitting", *tried)


PROOFS: Proofs = {"thresholds": prove_thresholds, "thresholds-tight": prove_thresholds_tight}
