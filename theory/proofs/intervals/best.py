"""The best constant for intervals without atoms.

A point that does not split has a favourite answer, which leaves most edges. Either some point
favours 1, and then some edge is cut by splitting points alone; or none does, and then the edges
are spread thinly over a small window, which they must yet cover well.
"""

from functools import partial

from splitindex.theory.claims.intervals import BALL, WITHOUT_ATOMS
from splitindex.theory.definitions import *
from splitindex.theory.library.exponentials import quotients
from splitindex.theory.library.extremes import choose_central, rank
from splitindex.theory.library.probability import expected_count, ranges
from splitindex.theory.proofs.intervals.too_high import prove_no_better
from splitindex.theory.proofs.intervals.window import (
    SETTING,
    held,
    is_window,
    owed,
    window,
    window_exists,
)
from splitindex.theory.proofs.lemma_1 import GOOD, empty_set_is_split, p
from splitindex.theory.tactics import *

z = variable("z", POINT)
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


_touches = define(
    "Touches",
    [window, i, x],
    is_long(i) & window(x) & (label(u(i), x) | label(v(i), x)),
    "edge i is long, and x lies in W and in one of its ends",
)(window, i, x)
_SMALL_ENOUGH = 2 * tau + rho * (10 * epsilon - 3 * tau) <= 2 * epsilon
_THIN = *SETTING, *_EDGES, _SMALL_ENOUGH, ~SOME_FAVOURS_ONE, p <= epsilon


@lemma(rho, states=given(_THIN, p >= tau))
def window_splits(goal: Term) -> Theorem:
    """If no point favours 1, and ρ is small enough, the splitting mass is at least τ."""
    proof, chance, cover = Proof(goal), probability(x, _touches), count(i, n, _touches)
    good, width = bind(x, GOOD), probability(x, window(x))
    name = "take a small window W of points that do not split, of which each long edge holds c"
    proof.choose(name, owed, exists(window, is_window(good)), window_exists(good))
    proof.obtain(window, proof.known.pop())
    proof.average("", is_long(i) >> (chance >= held(u(i), v(i))))
    each = (in_range(i, n) & is_long(i)) >> (chance >= owed)
    proof.have("a long edge touches a mass of at least c", each, at=[u(i), v(i)])
    proof.count("add up over the edges", total(i, n, chance) >= owed * size, *ranges(chance))
    left = survivors(*Q, epsilon, x, FALSE)
    proof.count("the answer 0 removes the edges that touch x", cover <= size - left)
    proof.count("", ~window(x) >> (cover <= 0))
    proof.have("so few edges touch a point of W", window(x) >> (cover <= rho * size))
    bound = rho * size * width
    proof.average("average over the points", expectation(x, cover) <= bound)
    proof.have("swap the sum and the mean", owed * size <= bound, expected_count(x, i, n, _touches))
    proof.calculate("divide by |Q_ε|", owed <= rho * width)
    narrow = proof.step("", width <= 2 * epsilon + 3 * p / 2 + 3 * owed)
    proof.calculate("W is small", owed <= rho * (2 * epsilon + 3 * p / 2 + 3 * owed), narrow)
    least_owed = proof.step("", owed >= epsilon - p)
    proof.calculate(
        "c is at least ε − p", epsilon - p <= rho * (5 * epsilon - 3 * p / 2), least_owed
    )
    proof.calculate("rearrange", p >= tau, proof.step("", _SMALL_ENOUGH))
    return proof.qed("")


@lemma(
    rho, states=given([*WITHOUT_ATOMS, rho > 0, _SMALL_ENOUGH], splittable(BALL, rho, epsilon, tau))
)
def small_shares_split(goal: Term) -> Theorem:
    """The ball is (ρ, ε, τ)-splittable for every positive ρ up to (2ε−2τ)/(10ε−3τ)."""
    proof = Proof(goal)
    proof.calculate("ρ is at most 1/5", 5 * rho <= 1, proof.step("", _SMALL_ENOUGH), last=0)
    cases = central_edge_splits(), window_splits(), empty_set_is_split(proof, rho)
    proof.know(*cases, *ranges(mass(h)))
    return proof.qed("this holds if some point favours 1, if none does, and if Q_ε is empty")


def prove_bound(statement: Term, share: Term) -> Theorem:
    proof, small = Proof(statement), bind(rho, (rho > 0) & _SMALL_ENOUGH)(share)
    proof.calculate("ρ is positive, and small enough", small, quotients, last=0)
    return proof.qed("so the ball is splittable", small_shares_split(share), at=Q)


def prove_intervals_best(statement: Term, share: Term) -> Theorem:
    return by_parts(statement, partial(prove_bound, share=share), prove_no_better)
