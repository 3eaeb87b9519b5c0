"""The sharper constant for intervals without atoms.

A point that does not split has a favourite answer, which leaves most edges. Either some point
favours 1, and then some edge is cut by splitting points alone; or none does, and then the edges
are spread thinly over a window of mass 5ε, which they must yet cover well.
"""

from splitindex.theory.claims.intervals import BALL
from splitindex.theory.definitions import *
from splitindex.theory.library import line
from splitindex.theory.library.exponentials import quotients
from splitindex.theory.library.extremes import choose_central, rank
from splitindex.theory.library.probability import expected_count, ranges
from splitindex.theory.proofs.intervals.boxes import HEAVY
from splitindex.theory.proofs.lemma_1 import GOOD, empty_set_is_split, p
from splitindex.theory.tactics import *

z, window = variable("z", POINT), variable("W", POINT, BOOL)
favours_one = define(
    "FavoursOne",
    [rho, z],
    survivors(*Q, epsilon, z, TRUE) > (1 - rho) * size,
    "the answer 1 at z leaves over a share 1−ρ of the long edges",
)
SOME_FAVOURS_ONE = exists(z, favours_one(rho, z))
_EDGES = edges_in(*Q, BALL), size > 0, rho > 0, 5 * rho <= 1
_LOWS, _HIGHS = (low(u(i)), low(v(i))), (high(u(i)), high(v(i)))
spans = define(
    "Spans", [z, i], is_long(i) & survives(i, z, TRUE), "edge i is long, and both its ends hold z"
)(z)


@lemma(rho, states=given([*_EDGES, SOME_FAVOURS_ONE], p >= epsilon))
def central_edge_splits(goal: Term) -> Theorem:
    """If some point favours 1, the splitting mass is at least ε."""
    proof, cuts, here = Proof(goal), differ(u(k), v(k), x), position(x)
    proof.obtain(z, assume(SOME_FAVOURS_ONE))
    proof.calculate("", (rho * size > 0) & (count(i, n, spans(i)) >= 4 * (rho * size)))
    # Each value, where x lies, and the answer there that removes the edges of no greater value.
    sides = [
        (least(*_LOWS), (least(*_LOWS) <= here) & (here <= position(z)), FALSE),
        (-greatest(*_HIGHS), (position(z) <= here) & (here <= greatest(*_HIGHS)), FALSE),
        (-greatest(*_LOWS), here < greatest(*_LOWS), TRUE),
        (least(*_HIGHS), least(*_HIGHS) < here, TRUE),
    ]
    name = "take an edge k that spans z, with rank ρ|Q_ε| or more by each of its four boundaries"
    choose_central(proof, name, spans, [bind(i, value) for value, _, _ in sides], rho * size)
    for value, where, b in sides:
        left = survivors(*Q, epsilon, x, b) <= size - rank(spans, bind(i, value), n, k)
        name = "in this part of the line, one answer removes at least k's rank in edges"
        proof.count(name, bind(i, where)(k) >> left, at=[z])
    proof.have("so a point that cuts k splits", cuts >> GOOD)
    proof.average("the splitting mass is at least k's length", p >= distance(u(k), v(k)))
    return proof.qed("")


covered = define(
    "Covered", [window, g], probability(x, label(g, x) & window(x)), "the mass of W that g holds"
)(window)
_COVERS = forall(g, BALL(g) >> ((covered(g) >= epsilon) | equal(covered(g), mass(g))))
_WIDTH = probability(x, window(x))
_IS_WINDOW = (5 * epsilon >= _WIDTH) & _COVERS
_SETTING = atomless, *HEAVY, epsilon > 0


@lemma(states=given(_SETTING, exists(window, _IS_WINDOW)))
def window_exists(goal: Term) -> Theorem:
    """There is a window of mass at most 5ε that each member of the ball lies in, or holds ε of."""
    proof, middle = Proof(goal), (line.before(h) + line.through(h)) / 2
    ends = greatest(0, middle - 5 * epsilon / 2), least(1, middle + 5 * epsilon / 2)
    of_h, of_g = ((label(member), line.before(member), line.through(member)) for member in (h, g))
    proof.know(line.interval_is_stretch(h), line.stretch_mass(*of_h), *ranges(middle))
    name = "take the stretch W that reaches 5ε/2 each way from h's middle, as far as the line goes"
    proof.choose(name, window, line.stretch(window, *ends), line.stretch_exists(*ends))
    proof.have("its mass is at most 5ε", 5 * epsilon >= _WIDTH, line.stretch_mass(window, *ends))
    with proof.showing("each member of the ball lies in W, or holds ε of it", _COVERS) as member:
        shared = probability(x, label(g, x) & label(h, x))
        member.average("", equal(distance(h, g), mass(g) + mass(h) - 2 * shared))
        member.know(line.interval_is_stretch(g), line.stretch_mass(*of_g))
        member.know(line.overlap_mass(*of_g, *of_h), line.overlap_mass(*of_g, window, *ends))
        member.know(*ranges(line.before(g) + line.through(g)))
    return proof.qed("", at=[window])


touches = define(
    "Touches",
    [window, i, x],
    is_long(i) & window(x) & (label(u(i), x) | label(v(i), x)),
    "edge i is long, and x lies in W and in one of its ends",
)(window, i, x)
_SMALL_ENOUGH = (1 - rho) * tau + 5 * rho * epsilon <= epsilon


@lemma(rho, states=given([*_SETTING, *_EDGES, _SMALL_ENOUGH, ~SOME_FAVOURS_ONE], p >= tau))
def window_splits(goal: Term) -> Theorem:
    """If no point favours 1, and ρ is small enough, the splitting mass is at least τ."""
    proof, chance, cover = Proof(goal), probability(x, touches), count(i, n, touches)
    proof.choose("take such a window W", window, _IS_WINDOW, window_exists)
    on_u, on_v = covered(u(i)), covered(v(i))
    outside = (mass(u(i)) - on_u) + (mass(v(i)) - on_v)
    bounds = all_of(chance >= on_u, chance >= on_v, chance >= distance(u(i), v(i)) - outside)
    proof.average("a long edge touches all that its ends hold of W", is_long(i) >> bounds)
    each = (in_range(i, n) & is_long(i)) >> (chance >= epsilon)
    proof.have("so it touches a mass of at least ε", each, at=[u(i), v(i)])
    proof.count("add up over the edges", total(i, n, chance) >= epsilon * size, *ranges(chance))
    left = survivors(*Q, epsilon, x, FALSE)
    proof.count("the answer 0 removes the edges that touch x", cover <= size - left)
    proof.count("", cover <= size)
    proof.count("", ~window(x) >> (cover <= 0))
    proof.have("so x splits, or few edges touch it", GOOD | (cover <= rho * size))
    proof.calculate("", (1 - rho) * size >= 0, last=0)
    bound = (1 - rho) * size * p + rho * size * _WIDTH
    proof.average("average over the points", expectation(x, cover) <= bound)
    proof.have(
        "swap the sum and the mean", epsilon * size <= bound, expected_count(x, i, n, touches)
    )
    proof.calculate("divide by |Q_ε|", epsilon <= (1 - rho) * p + rho * _WIDTH)
    proof.calculate("and W has mass at most 5ε", p >= tau, proof.step("", 5 * epsilon >= _WIDTH))
    return proof.qed("")


def prove_intervals_sharp(statement: Term, width: int) -> Theorem:
    """The statement's ρ is (ε−τ)/(width·ε − τ)."""
    proof, share = Proof(statement), ratio(epsilon - tau, width * epsilon - tau)
    small = bind(rho, all_of(rho > 0, 5 * rho <= 1, _SMALL_ENOUGH))(share)
    proof.calculate("ρ is positive, and small enough for both cases", small, quotients, last=0)
    cases = central_edge_splits(share), window_splits(share), empty_set_is_split(proof, share)
    proof.know(*cases, *ranges(mass(h)))
    return proof.qed("this holds if some point favours 1, if none does, and if Q_ε is empty")
