"""Turn all the edges through half a circle, by steps as long as the shortest long edge.

The vote follows h, so it changes almost everywhere. Each step changes it on too little mass for
that, unless many points have no vote. Those are the points that split.
"""

from fractions import Fraction

from splitindex.theory.definitions import *
from splitindex.theory.library.exponentials import ratio_times_divisor
from splitindex.theory.library.metric import triangle
from splitindex.theory.library.sums import argmax, counted_exists
from splitindex.theory.library.vectors import a, b, cauchy_schwarz, is_unit
from splitindex.theory.proofs.theorem_5.angles import *
from splitindex.theory.proofs.theorem_5.flips import ONE_TURN, turn_seldom_flips
from splitindex.theory.proofs.theorem_5.invariance import apart, invariance
from splitindex.theory.proofs.theorem_5.steps import at_each_point, follows, instance
from splitindex.theory.proofs.theorem_5.turns import (
    IS_EAST,
    east_turns_fully,
    turned,
    turning_keeps_products,
)
from splitindex.theory.proofs.theorem_5.votes import *
from splitindex.theory.tactics import *

pole = variable("N", HYPOTHESIS, VECTOR)
p = splitting_mass(*Q, epsilon, 1 - MOST)
is_normal = define(
    "IsNormal",
    [a, g],
    forall(x, equal(label(g, x), side(a, x))),
    "g is the separator with the normal a",
)


def has_pole(member: Term) -> Term:
    return is_unit(pole(member)) & is_normal(pole(member), member)


def _near(member: Term) -> Term:
    return has_pole(member) & (distance(h, member) <= 4 * epsilon)


ENDS_NEAR = every(i, n, _near(u(i)) & _near(v(i)))
EDGES = define(
    "SmallEdges",
    [pole],
    all_of(SOME_EDGES, has_pole(h), ENDS_NEAR, epsilon > 0, epsilon <= Fraction(1, 100)),
    "0 < ε ≤ 1/100, some edge is long, all ends are within 4ε of h, and N gives unit normals",
)(pole)
_cosine = bind(i, dot(pole(u(i)), pole(v(i))))
_CENTRED = define("IsFirstAxis", [a], IS_EAST, "a is e₁")(pole(h))
_NONE_SHORTER = each_long(_cosine(i) <= q)
_SETTING = all_of(SPHERE, EDGES, _CENTRED)
_TURNING = all_of(_SETTING, _NONE_SHORTER, q >= 0, q <= 1)


def at_edge(index: Term) -> Theorem:
    return instance(ENDS_NEAR, index)


@lemma(
    f, a, g, b, states=given([is_normal(a, f), is_normal(b, g)], equal(distance(f, g), apart(a, b)))
)
def distance_of_normals(goal: Term) -> Theorem:
    """Two separators are as far apart as their normals."""
    proof = Proof(goal, instance(is_normal(a, f), x), instance(is_normal(b, g), x))
    return proof.qed("", at_each_point(proof.goal, *proof.known))


def by_poles(one: Term, other: Term) -> Theorem:
    return distance_of_normals(one, pole(one), other, pole(other))


turned_label = define(
    "TurnedLabel",
    [cos, sin, g, x],
    side(turned(cos, sin, pole(g)), x),
    "the label that g gives x, once its normal is turned by the angle with cosine c and sine s",
)
_LABELS, _LABELS2 = turned_label(cos, sin), turned_label(cos2, sin2)
_answers = variable("σ", INT, BOOL)
_KEPT = [equal(_answers(i), said) & equal(_answers(n + i), said) for said in (TRUE, FALSE)]
_NO_VOTE = bind(_answers, equal(vote_of(*map(among_long, _KEPT)), 0))
_ALL_ENDS = bind(i, pole(if_else(i < n, u(i), v(i - n))))
_BY_POLE = function([g, x], side(pole(g), x))


@lemma(pole, states=(n >= 0) >> equal(cone_mass(2 * n, _ALL_ENDS, _NO_VOTE), undecided(_BY_POLE)))
def _undecided_is_cone(goal: Term) -> Theorem:
    proof, answers = Proof(goal), bind(i, in_range(i, 2 * n) & side(_ALL_ENDS(i), x))
    for listed, said in zip(_KEPT, (TRUE, FALSE), strict=True):
        number = bind(_answers, among_long(listed))(answers)
        proof.count("", equal(number, kept(_BY_POLE, said)))
    return proof.qed("", at_each_point(proof.goal, *proof.known))


@lemma(states=given([n >= 0, ENDS_NEAR], equal(undecided(_BY_POLE), p)))
def _undecided_splits(goal: Term) -> Theorem:
    proof = Proof(goal)
    facts = [*proof.known, at_edge(i)]
    facts += [instance(is_normal(pole(end), end), x) for end in (u(i), v(i))]
    counts = []
    for said in TRUE, FALSE:
        same = equal(kept(_BY_POLE, said), survivors(*Q, epsilon, x, said))
        counts.append(proof.step("", same, *termwise(Sum(i, n), same, *facts, at=None)))
    return proof.qed("", at_each_point(proof.goal, *counts))


@lemma(cos, sin, states=given([_SETTING, on_circle(cos, sin)], equal(undecided(_LABELS), p)))
def turning_keeps_splitting_mass(goal: Term) -> Theorem:
    """However the edges are turned, the points with no vote have the splitting mass."""
    moved, ends = bind(g, turned(cos, sin, pole(g))), _ALL_ENDS
    moved_ends, rotation = bind(pole, ends)(moved), all_of(*AXES, on_circle(cos, sin))
    products = for_all([i, j], turning_keeps_products(cos, sin, ends(i), ends(j)))
    alike = by(rotation >> congruent(2 * n, ends, moved_ends), products, at=[])
    cones = _undecided_is_cone(pole), _undecided_is_cone(moved), _undecided_splits()
    return by(goal, alike, invariance(2 * n, ends, moved_ends, _NO_VOTE), *cones)


_STILL_APART = equal(apart(turned(cos, sin, pole(f)), turned(cos, sin, pole(g))), distance(f, g))


@lemma(f, g, states=given([SPHERE, on_circle(cos, sin), has_pole(f), has_pole(g)], _STILL_APART))
def _turning_keeps_distance(goal: Term) -> Theorem:
    one, other = pole(f), pole(g)
    pairs = (one, one), (one, other), (other, other)
    products = (turning_keeps_products(cos, sin, *pair) for pair in pairs)
    moved = measured(turned(cos, sin, one), turned(cos, sin, other))
    return by(goal, *products, moved, measured(one, other), by_poles(f, g))


def _for_each_long(proof: Proof, name: str, formula: Term, *facts: Theorem) -> None:
    each = proof.step(name, in_range(i, n) >> (is_long(i) >> formula), at_edge(i), *facts)
    proof.know(restate(generalise(i, each), each_long(formula)))


_FOLLOWS_H = gap(vote(_LABELS), centre_vote(_LABELS)) <= 8 * epsilon + p


@lemma(cos, sin, states=given([_SETTING, on_circle(cos, sin)], _FOLLOWS_H))
def vote_is_near_centre(goal: Term) -> Theorem:
    """However the edges and h are turned, the vote is within 8ε + p of h's label."""
    proof, stray, most = Proof(goal), probability(x, strays(_LABELS, i, x)), 7 * epsilon / 2
    pairs = (h, u(i)), (h, v(i)), (u(i), v(i))
    to_u, to_v, length = (
        probability(x, ~equal(_LABELS(one, x), _LABELS(other, x))) for one, other in pairs
    )
    both = at_each_point(2 * stray <= to_u + to_v - length)
    name = "both ends of a long edge differ from h with chance at most 3.5ε"
    _for_each_long(
        proof, name, stray <= most, both, *(_turning_keeps_distance(*pair) for pair in pairs)
    )
    return proof.qed("", vote_follows_centre(_LABELS, most), turning_keeps_splitting_mass())


_CLOSE = has_pole(f), has_pole(g), distance(f, g) < HALF


@lemma(f, g, states=given([SPHERE, *_CLOSE], dot(pole(f), pole(g)) > 0))
def _acute(goal: Term) -> Theorem:
    ends = pole(f), pole(g)
    wide = measure_falls(0, dot(*ends)), measure_bounds(0), cauchy_schwarz(*ends)
    return by(goal, *wide, measured(*ends), by_poles(f, g))


_SHORT = (
    (_cosine(i) > 0)
    & (_cosine(i) <= 1)
    & equal(distance(u(i), v(i)), G(_cosine(i)))
    & (G(_cosine(i)) <= 8 * epsilon)
)


@lemma(i, states=given([_SETTING, in_range(i, n)], _SHORT))
def edges_are_short(goal: Term) -> Theorem:
    """No edge is longer than 8ε, so the normals of its ends make an acute angle."""
    ends = pole(u(i)), pole(v(i))
    facts = triangle(u(i), v(i), h), _acute(u(i), v(i)), by_poles(u(i), v(i))
    return Proof(goal).qed("", at_edge(i), *facts, measured(*ends), cauchy_schwarz(*ends))


_DRIFT = 4 * G(q) / 3 + 2 * p


@lemma(
    cos2, sin2, states=given([_TURNING, *ONE_TURN], gap(vote(_LABELS), vote(_LABELS2)) <= _DRIFT)
)
def one_turn(goal: Term) -> Theorem:
    """A turn by the shortest long edge, of length ℓ, moves the vote by at most 4ℓ/3 + 2p."""
    proof, flip = Proof(goal), probability(x, flips(_LABELS, _LABELS2, i, x))
    facts = (
        edges_are_short(i),
        instance(_NONE_SHORTER, i),
        turn_seldom_flips(pole(u(i)), pole(v(i))),
    )
    _for_each_long(
        proof, "it flips each long edge with chance at most ℓ/2", flip <= G(q) / 2, *facts
    )
    masses = turning_keeps_splitting_mass(), turning_keeps_splitting_mass(cos2, sin2)
    return proof.qed("", votes_agree(_LABELS, _LABELS2, G(q) / 2), *masses)


_START = turned_label(1, 0)
reached = define(
    "StepsWide",
    [k, cos, sin],
    all_of(
        is_angle(cos, sin), equal(G(cos), k * G(q)), gap(vote(_START), vote(_LABELS)) <= k * _DRIFT
    ),
    "the angle with cosine c and sine s is k steps wide, and moves the vote as k steps may",
)
_REACHABLE = (k * G(q) < 1) >> exists(cos, exists(sin, reached(k, cos, sin)))


def _reach(steps: Operand, cosine: Operand, sine: Operand) -> Theorem:
    somewhere = exists(cos, exists(sin, reached(steps, cos, sin)))
    return by(reached(steps, cosine, sine) >> somewhere, at=[cosine, sine])


def _obtain_angle(proof: Proof) -> None:
    found = proof.step("k steps reach some angle", _REACHABLE.args[1])
    proof.obtain(sin, proof.obtain(cos, found))


@lemma(states=given([_TURNING, _REACHABLE, (k + 1) * G(q) < 1], bind(k, _REACHABLE.args[1])(k + 1)))
def one_step_on(goal: Term) -> Theorem:
    """One more turn adds its angle, and moves the vote by at most as much as any other."""
    proof = Proof(goal, measure_bounds(q))
    proof.know(*(solve(equal((k + 1) * each, k * each + each)) for each in (G(q), _DRIFT)))
    _obtain_angle(proof)
    choose_sine(proof, sin_q, q)
    follows(
        proof,
        "the two angles make less than a half turn",
        cos + q > 0,
        cosine_range(cos, sin),
        measure_falls(-q, cos),
    )
    further = turned_label(COS_SUM, SIN_SUM)
    facts = angles_add(), one_turn(COS_SUM, SIN_SUM), gaps_add(_START, _LABELS, further)
    return proof.qed("", *facts, _reach(k + 1, COS_SUM, SIN_SUM))


@lemma(k, states=(k >= 0) >> (_TURNING >> _REACHABLE))
def many_turns(goal: Term) -> Theorem:
    """While they make less than a half turn, k turns move the vote at most k times as far."""
    start = measure_bounds(1), no_gap(_START), _reach(0, 1, 0)
    return use(by_induction(k, goal.args[1], *start, one_step_on()), k)


_length, _mass = variable("ℓ", REAL), variable("p", REAL)
_JUST_SHORT = all_of(k >= 0, k * _length < 1, k * _length + _length >= 1)


@lemma(_length, states=(_length > 0) >> exists(k, _JUST_SHORT))
def _most_steps(goal: Term) -> Theorem:
    inverse, steps = ratio(1, _length), variable("M", INT)
    rounded = (steps < inverse) & (inverse <= steps + 1)
    fits = all_of(steps > -1, steps * _length < 1, steps * _length + _length >= 1)
    law = algebra(given([_length > 0, rounded], fits), ratio_times_divisor(1, _length))
    most = ceiling(inverse) - 1
    return by(goal, use(generalise(steps, law), most), at=[most])


_LENGTHS = epsilon > 0, epsilon <= Fraction(1, 100), _length > epsilon, _length <= 8 * epsilon
_SWEPT = 2 * (k * _length) <= k * (4 * _length / 3 + 2 * _mass) + 2 * (8 * epsilon + _mass)


@lemma(_length, _mass, states=given([*_LENGTHS, _JUST_SHORT, _SWEPT], _mass >= epsilon / 4))
def _solve_for_mass(goal: Term) -> Theorem:
    proof, whole = Proof(goal), k * _length
    room = _length / 3 - epsilon / 4
    proof.calculate("", (1 - _length) * room >= 33 * (_length * epsilon) / 4, last=0)
    proof.calculate("", whole * room >= 33 * (_length * epsilon) / 4)
    proof.calculate("", k * room >= 33 * epsilon / 4)
    proof.calculate("", (k + 1) * _mass >= (k + 1) * epsilon / 4)
    proof.calculate("", proof.goal)
    return proof.qed("")


@lemma(q, states=given([_TURNING, G(q) > epsilon, G(q) <= 8 * epsilon], p >= epsilon / 4))
def half_turn(goal: Term) -> Theorem:
    """If the shortest long edge has the cosine q, the splitting mass is at least ε/4."""
    proof, most = Proof(goal), _most_steps(G(q))
    name = "take the most steps k that make less than a half turn"
    proof.obtain(k, proof.step(name, most.conclusion.args[1], most))
    proof.know(many_turns())
    _obtain_angle(proof)
    angles = (1, 0), (cos, sin)
    first, last = (turned(*angle, pole(h)) for angle in angles)
    units = (turning_keeps_products(*angle, pole(h), pole(h)) for angle in angles)
    facts = east_turns_fully(cos, sin, pole(h)), measured(first, last), *units
    follows(proof, "they move h by k times the step", equal(apart(first, last), k * G(q)), *facts)
    facts = centres_apart(_START, _LABELS), *(vote_is_near_centre(*angle) for angle in angles)
    name = "the vote follows h, so it moves nearly as far"
    follows(proof, name, 2 * (k * G(q)) <= k * _DRIFT + 2 * (8 * epsilon + p), *facts)
    return proof.qed("solve for the splitting mass", _solve_for_mass(G(q), p))


@lemma(east, north, G, states=_SETTING >> (p >= epsilon / 4))
def sweep_splits(goal: Term) -> Theorem:
    """If e₁ is the normal of h, the splitting mass is at least ε/4."""
    proof, long = Proof(goal), bind(i, is_long(i))
    best = argmax(long, _cosine, n)
    name = "take a shortest long edge k"
    proof.obtain(
        k, proof.step(name, best.conclusion.args[1].args[1], best, counted_exists(long, n))
    )
    return proof.qed("", edges_are_short(k), half_turn(_cosine(k)))
