"""Rotations of the plane of e₁ and e₂."""

from operator import mul

from splitindex.theory.definitions import *
from splitindex.theory.library.vectors import a, b, commutes, definite, expanded, is_unit, mix
from splitindex.theory.proofs.theorem_5.angles import *
from splitindex.theory.proofs.theorem_5.steps import follows, identity, signs
from splitindex.theory.tactics import *

_ALONG, _UP = dot(east, a), dot(north, a)
turned = define(
    "Turned",
    [cos, sin, a],
    mix(1, a, 1, heading((cos - 1) * _ALONG - sin * _UP, (cos - 1) * _UP + sin * _ALONG)),
    "the vector a, after the plane of e₁ and e₂ is turned by the angle with cosine c and sine s",
)


def _shadow(one: Term, other: Term) -> Term:
    """The inner product of the parts of two vectors that lie in the plane."""
    return dot(east, one) * dot(east, other) + dot(north, one) * dot(north, other)


def _product(one: Term, other: Term, cosine: Term, sine: Term) -> Term:
    """The inner product of two vectors, after the second is turned by this much more."""
    area = dot(north, one) * dot(east, other) - dot(east, one) * dot(north, other)
    return dot(one, other) + (cosine - 1) * _shadow(one, other) + sine * area


_FIRST, _SECOND = turned(cos, sin, a), turned(cos2, sin2, b)
_PRODUCT = _product(a, b, COS_BETWEEN, SIN_BETWEEN)


@lemma(cos, sin, a, cos2, sin2, b, states=given(AXES, equal(dot(_FIRST, _SECOND), _PRODUCT)))
def _turned_product(goal: Term) -> Theorem:
    return expanded(_FIRST, _SECOND, _PRODUCT, *AXES)


_KEPT = equal(dot(_FIRST, turned(cos, sin, b)), dot(a, b))


@lemma(cos, sin, a, b, states=given([*AXES, on_circle(cos, sin)], _KEPT))
def turning_keeps_products(goal: Term) -> Theorem:
    """A rotation keeps inner products."""
    value = _product(a, b, cos * cos + sin * sin, cos * sin - sin * cos)
    kept = identity(equal(value, dot(a, b)), on_circle(cos, sin))
    return solve(goal, [_turned_product(cos, sin, a, cos, sin, b), kept])


IS_EAST = equal(_ALONG, 1) & equal(_UP, 0) & is_unit(a)


@lemma(cos, sin, a, states=given([*AXES, IS_EAST], equal(dot(turned(1, 0, a), _FIRST), cos)))
def east_turns_fully(goal: Term) -> Theorem:
    """e₁ is turned by the whole angle."""
    value = _product(a, a, 1 * cos + 0 * sin, 1 * sin - 0 * cos)
    return solve(goal, [_turned_product(1, 0, a, cos, sin, a), solve(IS_EAST >> equal(value, cos))])


@lemma(a, states=given(AXES, _shadow(a, a) <= dot(a, a)))
def bessel(goal: Term) -> Theorem:
    """The part of a vector that lies in the plane is no longer than the whole."""
    rest = mix(1, a, -1, heading(_ALONG, _UP))
    square = expanded(rest, rest, dot(a, a) - _shadow(a, a), *AXES)
    return solve(goal, [square, definite(rest, rest)])


def crossed(one: Term, other: Term, one2: Term, other2: Term) -> Term:
    """⟨one + other, one2 + other2⟩."""
    return dot(one, one2) + dot(one, other2) + dot(other, one2) + dot(other, other2)


TWO_COPIES = _FIRST, turned(cos, sin, b), turned(cos2, sin2, a), _SECOND
UNITS = is_unit(a), is_unit(b)
_NEAR = crossed(*TWO_COPIES) >= q * (2 + 2 * dot(a, b))


@lemma(a, b, states=given([*AXES, *UNITS, equal(COS_BETWEEN, q), q <= 1], _NEAR))
def middle_moves_little(goal: Term) -> Theorem:
    """A turn by the angle with cosine q moves a + b by no greater an angle."""
    proof, middle, pairs = Proof(goal), mix(1, a, 1, b), [(a, a), (a, b), (b, a), (b, b)]
    along, up = (dot(axis, a) + dot(axis, b) for axis in (east, north))
    shadow, square = along * along + up * up, 2 + 2 * dot(a, b)
    parts = expanded(east, middle, along), expanded(north, middle, up)
    facts = algebra(equal(_shadow(middle, middle), shadow), *parts), bessel(middle)
    length = expanded(middle, middle, square, *UNITS)
    follows(proof, "only part of a + b lies in the plane", shadow <= square, *facts, length)
    products = [_product(*pair, COS_BETWEEN, SIN_BETWEEN) for pair in pairs]
    whole = crossed(a, b, a, b) + (COS_BETWEEN - 1) * shadow
    proof.know(solve(equal(sum(products[1:], products[0]), whole)), commutes(a, b))
    proof.know(*(_turned_product(cos, sin, one, cos2, sin2, other) for one, other in pairs))
    gain, nothing = (1 - q, square - shadow), (COS_BETWEEN - q, shadow)
    spread = equal(square + (COS_BETWEEN - 1) * shadow, q * square + mul(*gain) + mul(*nothing))
    return proof.qed("and only that part moves", solve(spread), signs(*gain), signs(*nothing))
