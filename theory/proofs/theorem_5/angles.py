"""The distance of two unit normals is a function G of their inner product, and adds like angles.

An angle is given by its cosine and sine, so no trigonometry is needed.
"""

from operator import mul

from splitindex.theory.definitions import *
from splitindex.theory.library.probability import ranges
from splitindex.theory.library.vectors import (
    a,
    b,
    cauchy_schwarz,
    expanded,
    half_power,
    is_unit,
    mix,
)
from splitindex.theory.proofs.theorem_5.invariance import (
    apart,
    far_from_one_pole,
    opposite,
    same_angle,
)
from splitindex.theory.proofs.theorem_5.steps import (
    at_each_point,
    follows,
    identity,
    instance,
    multiply,
    signs,
)
from splitindex.theory.tactics import *

east, north = variable("e₁", VECTOR), variable("e₂", VECTOR)
G = variable("G", REAL, REAL)
cos, sin, cos2, sin2, q, sin_q = (variable(name, REAL) for name in ("c", "s", "c'", "s'", "q", "t"))
AXES = is_unit(east), is_unit(north), equal(dot(east, north), 0)
_BY_PRODUCT = given([is_unit(a), is_unit(b)], equal(apart(a, b), G(dot(a, b))))
measures = define(
    "Measures",
    [G],
    forall([a, b], _BY_PRODUCT),
    "any two unit normals with inner product c are G(c) apart",
)
SPHERE = define(
    "Framed",
    [east, north, G],
    all_of(uniform(D), *AXES, measures(G)),
    "P is uniform, e₁ and e₂ are perpendicular unit vectors, and G gives distances",
)(east, north, G)


def on_circle(cosine: Term, sine: Term) -> Term:
    return equal(cosine * cosine + sine * sine, 1)


def is_angle(cosine: Term, sine: Term) -> Term:
    """An angle of at most a half turn."""
    return on_circle(cosine, sine) & (sine >= 0)


def is_cosine(value: Term) -> Term:
    return (value >= -1) & (value <= 1)


def heading(cosine: Operand, sine: Operand) -> Term:
    return mix(cosine, east, sine, north)


sine_of = define(
    "Sine",
    [cos],
    if_else(1 - cos * cos > 0, root(1 - cos * cos), 0),
    "the sine of the angle whose cosine is c",
)


@lemma(cos, states=is_cosine(cos) >> is_angle(cos, sine_of(cos)))
def _sine_fits(goal: Term) -> Theorem:
    rest = 1 - cos * cos
    return algebra(goal, half_power(log(rest)), exp_of_log(rest))


@lemma(cos, states=is_cosine(cos) >> exists(sin, is_angle(cos, sin)))
def _has_sine(goal: Term) -> Theorem:
    return by(goal, _sine_fits(cos), at=[sine_of(cos)])


def choose_sine(proof: Proof, sine: Term, cosine: Term) -> None:
    proof.obtain(sine, proof.step("", exists(sine, is_angle(cosine, sine)), _has_sine(cosine)))


@lemma(cos, sin, states=on_circle(cos, sin) >> is_cosine(cos))
def cosine_range(goal: Term) -> Theorem:
    """A cosine is between −1 and 1."""
    return solve(goal)


_HEADING = heading(cos, sin)
_IS_HEADING = is_unit(_HEADING) & equal(dot(east, _HEADING), cos)


@lemma(cos, sin, states=given([*AXES, on_circle(cos, sin)], _IS_HEADING))
def _heading_is_unit(goal: Term) -> Theorem:
    square = expanded(_HEADING, _HEADING, cos * cos + sin * sin, *AXES)
    return by(goal, square, expanded(east, _HEADING, cos, *AXES))


@lemma(east, north, states=given([uniform(D), *AXES], exists(G, measures(G))))
def measure_exists(goal: Term) -> Theorem:
    """The distance of two unit normals depends on their inner product alone."""
    proof, found = Proof(goal), bind(cos, apart(east, heading(cos, sine_of(cos))))
    pair, angle = Proof(measures(found), *proof.known), (dot(a, b), sine_of(dot(a, b)))
    fits = cauchy_schwarz(a, b), _sine_fits(dot(a, b)), _heading_is_unit(*angle)
    name = "turn the pair into the plane of e₁ and e₂"
    measured = pair.qed(name, *fits, same_angle(a, b, east, heading(*angle)))
    return proof.qed("", measured, instance(forall(G, ~measures(G)), found))


@lemma(a, b, states=SPHERE >> _BY_PRODUCT)
def measured(goal: Term) -> Theorem:
    """Two unit normals with inner product c are G(c) apart."""
    return solve(goal, [instance(measures(G), a, b)])


_BOUNDS = all_of(G(cos) >= 0, G(cos) <= 1, G(cos) + G(-cos) >= 1, equal(G(1), 0))


@lemma(cos, states=given([SPHERE, is_cosine(cos)], _BOUNDS))
def measure_bounds(goal: Term) -> Theorem:
    """G is between 0 and 1, an angle and its supplement add up to at least 1, and G(1) = 0."""
    proof, west = Proof(goal), opposite(east)
    choose_sine(proof, sin, cos)
    proof.know(_heading_is_unit(cos, sin), *ranges(apart(east, _HEADING) + apart(east, east)))
    proof.know(expanded(west, west, 1, *AXES), expanded(west, _HEADING, -cos, *AXES))
    proof.know(at_each_point(apart(east, east) <= 0))
    pairs = (east, _HEADING), (west, _HEADING), (east, east)
    return proof.qed("", far_from_one_pole(east, _HEADING), *(measured(*pair) for pair in pairs))


COS_BETWEEN, SIN_BETWEEN = cos * cos2 + sin * sin2, cos * sin2 - sin * cos2
_IN_ORDER = is_angle(cos, sin), on_circle(cos2, sin2), sin2 > 0, SIN_BETWEEN >= 0


@lemma(
    cos,
    sin,
    cos2,
    sin2,
    states=given([SPHERE, *_IN_ORDER], equal(G(cos2), G(cos) + G(COS_BETWEEN))),
)
def angles_in_order(goal: Term) -> Theorem:
    """If a normal lies between two others, its distances to them add up to theirs."""
    proof, last, point = Proof(goal), heading(cos2, sin2), coordinate(x)
    along, up = dot(east, point), dot(north, point)
    middle, end = cos * along + sin * up, cos2 * along + sin2 * up
    weight, first, second, third = (variable(name, REAL) for name in ("λ", "α", "β", "γ"))
    positive = all_of(weight >= 0, sin >= 0, (weight > 0) | (sin > 0), sin2 > 0)
    mixed = equal(sin2 * second, weight * first + sin * third)
    agree = equal(first >= 0, third >= 0) >> equal(first >= 0, second >= 0)
    law = for_all([weight, first, second, third], solve(given([positive, mixed], agree)))
    multiply(
        proof,
        (SIN_BETWEEN > 0) | (sin > 0),
        on_circle(cos, sin),
        sin >= 0,
        sin2 > 0,
        SIN_BETWEEN >= 0,
    )
    agrees = proof.step(
        "a positive mix of two normals agrees with them where they agree",
        equal(side(east, x), side(last, x)) >> equal(side(east, x), side(_HEADING, x)),
        use(law, SIN_BETWEEN, along, middle, end),
        solve(equal(sin2 * middle, SIN_BETWEEN * along + sin * end)),
        expanded(_HEADING, point, middle),
        expanded(last, point, end),
    )
    adds = equal(apart(east, last), apart(east, _HEADING) + apart(_HEADING, last))
    proof.know(at_each_point(adds, agrees))
    proof.know(_heading_is_unit(cos, sin), _heading_is_unit(cos2, sin2))
    pairs = (east, last), (east, _HEADING), (_HEADING, last)
    product = expanded(_HEADING, last, COS_BETWEEN, *AXES)
    return proof.qed("so the distances add", product, *(measured(*pair) for pair in pairs))


_CIRCLES = on_circle(cos, sin), on_circle(cos2, sin2)


@lemma(cos, sin, cos2, sin2, states=given(_CIRCLES, is_cosine(COS_BETWEEN)))
def between_range(goal: Term) -> Theorem:
    """The cosine of the angle between two others is between −1 and 1."""
    parts = [part for sign in (1, -1) for part in (cos + sign * cos2, sin + sign * sin2)]
    return solve(goal, [signs(part, part) for part in parts])


_WIDER = is_angle(cos, sin), is_angle(cos2, sin2), cos2 < cos, cos2 > -1


@lemma(cos, sin, cos2, sin2, states=given(_WIDER, (sin2 > 0) & (SIN_BETWEEN >= 0)))
def _wider(goal: Term) -> Theorem:
    proof, halved = Proof(goal), (cos - cos2) * (1 + COS_BETWEEN)
    proof.know(cosine_range(cos, sin), between_range())
    multiply(proof, sin2 > 0, is_angle(cos2, sin2), cos2 > -1, cos2 < 1)
    proof.know(identity(equal(SIN_BETWEEN * (sin + sin2), halved), *_CIRCLES))
    return proof.qed("", signs(cos - cos2, 1 + COS_BETWEEN), signs(SIN_BETWEEN, sin + sin2))


@lemma(cos, cos2, states=given([SPHERE, cos2 >= -1, cos2 <= cos, cos <= 1], G(cos) <= G(cos2)))
def measure_falls(goal: Term) -> Theorem:
    """The greater the inner product, the smaller the distance."""
    proof, angles = Proof(goal), (cos, sin, cos2, sin2)
    choose_sine(proof, sin, cos)
    choose_sine(proof, sin2, cos2)
    bounds = (measure_bounds(value) for value in (1, cos, COS_BETWEEN))
    return proof.qed("", _wider(*angles), angles_in_order(*angles), between_range(), *bounds)


COS_SUM, SIN_SUM = cos * q - sin * sin_q, sin * q + cos * sin_q
_ADDED = is_angle(cos, sin), is_angle(q, sin_q), cos + q > 0
_TURNED_BY_Q = equal(cos * COS_SUM + sin * SIN_SUM, q)
_ADDS = is_angle(COS_SUM, SIN_SUM) & _TURNED_BY_Q & equal(G(COS_SUM), G(cos) + G(q))


@lemma(cos, sin, q, sin_q, states=given([SPHERE, *_ADDED], _ADDS))
def angles_add(goal: Term) -> Theorem:
    """If two angles make less than a half turn, G of their sum is the sum of G."""
    proof, circles = Proof(goal), [on_circle(cos, sin), on_circle(q, sin_q)]
    cosines, sines = cos + q, sin + sin_q
    # The tangent of half the sum is sines/cosines.
    tangents = [
        ((SIN_SUM, cosines), (sines, 1 + COS_SUM)),
        ((SIN_SUM, sines), (cosines, 1 - COS_SUM)),
    ]
    identities = [
        on_circle(COS_SUM, SIN_SUM),
        _TURNED_BY_Q,
        equal(cos * SIN_SUM - sin * COS_SUM, sin_q),
        *(equal(mul(*left), mul(*right)) for left, right in tangents),
    ]
    proof.know(*(identity(equation, *circles) for equation in identities))
    facts = (signs(*factors) for sides in tangents for factors in sides)
    follows(proof, "", (sines > 0) >> (SIN_SUM > 0), *facts)
    none = all_of(equal(cos, 1), equal(q, 1), equal(COS_SUM, 1), equal(SIN_SUM, 0))
    multiply(proof, none, *_ADDED, sines <= 0)
    return proof.qed("", angles_in_order(cos, sin, COS_SUM, SIN_SUM), measure_bounds(1))


_DOUBLED = (cos + q) * (cos + q) / 2 - 1
_BELOW = is_cosine(cos), is_cosine(q), cos + q > 0, cos2 >= -1, cos2 <= _DOUBLED


@lemma(cos, q, cos2, states=given([SPHERE, *_BELOW], G(cos) + G(q) <= G(cos2)))
def concavity(goal: Term) -> Theorem:
    """Two angles add up to at most any angle as wide as twice that of their mean cosine."""
    proof = Proof(goal)
    choose_sine(proof, sin, cos)
    choose_sine(proof, sin_q, q)
    circles, square = [on_circle(cos, sin), on_circle(q, sin_q)], (sin - sin_q) * (sin - sin_q)
    proof.know(identity(equal(COS_SUM, _DOUBLED + square / 2), *circles))
    facts = signs(sin - sin_q, sin - sin_q), cosine_range(COS_SUM, SIN_SUM)
    return proof.qed("", *facts, angles_add(), measure_falls(COS_SUM, cos2))
