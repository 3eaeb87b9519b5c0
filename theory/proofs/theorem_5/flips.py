"""A turn no wider than an edge seldom flips it, from both ends saying 1 to both saying 0."""

from splitindex.theory.definitions import *
from splitindex.theory.library.exponentials import exp_positive
from splitindex.theory.library.vectors import *
from splitindex.theory.proofs.theorem_5.angles import *
from splitindex.theory.proofs.theorem_5.invariance import a2, apart, b2
from splitindex.theory.proofs.theorem_5.steps import at_each_point, follows, multiply
from splitindex.theory.proofs.theorem_5.turns import (
    TWO_COPIES,
    UNITS,
    crossed,
    middle_moves_little,
    turning_keeps_products,
)
from splitindex.theory.tactics import *

_edge, _half = variable("C", REAL), variable("m", REAL)
_AS_LONG = _edge >= 0, _edge <= q, q <= 1
_wide = (1 + _edge) * (1 + q) / 2 - 1


@lemma(_half, states=(_half > 0) >> exists(cos, (cos > 0) & equal(cos * cos, _half)))
def _has_root(goal: Term) -> Theorem:
    return by(goal, half_power(log(_half)), exp_of_log(_half), at=[exp(log(_half) / 2)])


@lemma(_edge, states=given([SPHERE, *_AS_LONG], G(_wide) <= G(_edge) + G(q) / 2))
def widened_by_half(goal: Term) -> Theorem:
    """The angle with cosine (1+C)(1+q)/2 − 1 is at most that of C plus half that of q."""
    proof, root_exists = Proof(goal), _has_root((1 + q) / 2)
    name = "take the cosine c of half the angle of q"
    halved = proof.obtain(cos, proof.step(name, root_exists.conclusion.args[1], root_exists))
    multiply(proof, cos <= 1, halved.conclusion, q <= 1)
    choose_sine(proof, sin, cos)
    choose_sine(proof, sin_q, _edge)
    follows(proof, "G(c) is half of G(q)", equal(2 * G(cos), G(q)), angles_add(cos, sin, cos, sin))
    square, grown, added = sin * sin, 1 + _edge, cos * _edge - sin * sin_q
    steep, product = sin_q >= grown * sin, sin * sin_q >= grown * square
    squares = sin_q * sin_q >= (grown * sin) * (grown * sin)
    multiply(proof, squares, 2 * square <= 1 - _edge, _edge >= 0, on_circle(_edge, sin_q))
    proof.know(_smaller_square(grown * sin, sin_q))
    multiply(proof, product, sin >= 0, steep)
    multiply(proof, added <= _wide, product, equal(square, (1 - q) / 2), cos <= 1, _edge >= 0)
    multiply(proof, _wide <= 1, *_AS_LONG)
    facts = angles_add(cos, sin, _edge, sin_q), cosine_range(added, sin * _edge + cos * sin_q)
    return proof.qed("add the angles of c and C", *facts, measure_falls(_wide, added))


@lemma(cos, sin, states=given([sin >= 0, cos * cos <= sin * sin], cos <= sin))
def _smaller_square(goal: Term) -> Theorem:
    return solve(goal)


def flipping(one: Term, other: Term, one2: Term, other2: Term) -> Term:
    """The chance that the first two normals give one label, and the last two the other."""
    first, second, third, fourth = (side(end, x) for end in (one, other, one2, other2))
    return probability(x, equal(second, first) & (equal(third, ~first) & equal(fourth, ~first)))


_ENDS = a, b, a2, b2
_DETOUR = apart(a, w) + apart(b, w) + apart(a2, w) + apart(b2, w) - apart(a, b) - apart(a2, b2)


@lemma(w, states=2 * flipping(*_ENDS) <= _DETOUR)
def five_points(goal: Term) -> Theorem:
    """Where two edges give opposite answers, any normal w differs from both ends of one."""
    return at_each_point(goal)


_SUM = dot(a, unit(w)) + dot(b, unit(w))
_HALVES = equal(dot(w, w), 2 * _half), equal(dot(a, w) + dot(b, w), _half), _half > 0


@lemma(a, b, w, _half, states=given(_HALVES, (_SUM > 0) & equal(_SUM * _SUM, _half / 2)))
def _leans(goal: Term) -> Theorem:
    proof, factor = Proof(goal), scale(w)
    scaled, square = equal(_SUM, factor * _half), factor * factor * dot(w, w)
    proof.calculate(
        "", scaled, *(expanded(end, unit(w), factor * dot(end, w)) for end in (a, b)), last=2
    )
    proof.know(unit_is_unit(w), expanded(unit(w), unit(w), square))
    proof.know(exp_positive(-log(dot(w, w)) / 2))
    multiply(proof, proof.goal, scaled, equal(square, 1), _HALVES[0], _half > 0, factor > 0)
    return proof.qed("")


_ALIKE = *map(is_unit, _ENDS), equal(dot(a, b), _edge), equal(dot(a2, b2), _edge)
_NEAR = crossed(*_ENDS) >= q * (2 + 2 * _edge)


@lemma(
    *_ENDS, _edge, states=given([SPHERE, *_ALIKE, _NEAR, *_AS_LONG], flipping(*_ENDS) <= G(q) / 2)
)
def near_copy_seldom_flips(goal: Term) -> Theorem:
    """Two copies of an edge whose middles are near give opposite answers with chance ≤ G(q)/2."""
    proof, whole = Proof(goal), mix(1, mix(1, a, 1, b), 1, mix(1, a2, 1, b2))
    half, middle = 2 + 2 * _edge + crossed(*_ENDS), unit(whole)
    proof.know(expanded(whole, whole, 2 * half, *_ALIKE), unit_is_unit(whole))
    multiply(proof, all_of(half > 0, _wide >= -1, _wide <= half / 4 - 1), *_AS_LONG, _NEAR)
    for pair in (a, b), (a2, b2):
        both, (one, other) = mix(1, pair[0], 1, pair[1]), (dot(end, whole) for end in pair)
        proof.know(
            expanded(both, whole, half, *_ALIKE), linear(1, pair[0], 1, pair[1], whole, one, other)
        )
        proof.know(_leans(*pair, whole, half), *(cauchy_schwarz(end, middle) for end in pair))
        proof.know(concavity(*(dot(end, middle) for end in pair), _wide))
        near = apart(pair[0], middle) + apart(pair[1], middle) <= G(_wide)
        name = "the ends of this copy are near the middle of all four"
        follows(proof, name, near, *(measured(end, middle) for end in pair))
    facts = five_points(middle), measured(a, b), measured(a2, b2), widened_by_half(_edge)
    return proof.qed("take that middle for the fifth point", *facts)


ONE_TURN = on_circle(cos, sin), on_circle(cos2, sin2), equal(COS_BETWEEN, q), q <= 1
_LONGER = *UNITS, dot(a, b) >= 0, dot(a, b) <= q


@lemma(a, b, states=given([SPHERE, *ONE_TURN, *_LONGER], flipping(*TWO_COPIES) <= G(q) / 2))
def turn_seldom_flips(goal: Term) -> Theorem:
    """A turn by the angle of q flips an edge that is at least as long with chance ≤ G(q)/2."""
    kept = [
        turning_keeps_products(*angle, *pair)
        for angle in [(cos, sin), (cos2, sin2)]
        for pair in [(a, a), (a, b), (b, b)]
    ]
    return by(
        goal, *kept, middle_moves_little(a, b), near_copy_seldom_flips(*TWO_COPIES, dot(a, b))
    )
