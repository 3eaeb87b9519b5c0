"""The ball around an arc is splittable, as an interval's is. Angles count from the start of h."""

from fractions import Fraction

from splitindex.theory.claims.intervals import LITTLE_DISAGREEMENT
from splitindex.theory.definitions import *
from splitindex.theory.proofs.intervals.boxes import average_between_boxes, four_extremes
from splitindex.theory.tactics import *

_BALL = ball(arcs, h, 4 * epsilon)
_BALANCED = arcs(h), mass(h) > 4 * epsilon, 1 - mass(h) > 4 * epsilon
_angle = define("φ", [h, x], turn(position(x) - arc_start(h)), "the angle from h's start to x")(h)
_offset = turn(arc_start(g) - arc_start(h))
_start = define(
    "StartShift",
    [h, g],
    if_else(_offset < arc_length(h), _offset, _offset - 1),
    "the angle from h's start to g's, which is negative unless g starts in h",
)(h)
_stop = bind(g, _start(g) + arc_length(g))


_a, _b, _c = (variable(name, REAL) for name in "abc")
_TURNS = turn(_a - _b), turn(_a - _c), turn(_b - _c)
_SLIP = _TURNS[0] - (_TURNS[1] - _TURNS[2])
_REDUCED = all_of(*((angle >= 0) & (angle < 1) for angle in _TURNS))


@lemma(_a, _b, _c, states=_REDUCED & (equal(_SLIP, 0) | equal(_SLIP, 1)))
def turn_subtracts(goal: Term) -> Theorem:
    """The angle from b to a is that from c to a less that from c to b, or else one turn more."""
    whole = floor(_a - _c) - floor(_b - _c) - floor(_a - _b)
    bounds = [by((angle >= 0) & (angle < 1)) for angle in _TURNS]
    two_values = generalise(k, by(given([k > -1, k < 2], equal(k, 0) | equal(k, 1))))
    between = algebra((whole > -1) & (whole < 2), *bounds)
    return algebra(
        goal, *bounds, by(equal(whole, 0) | equal(whole, 1), between, use(two_values, whole))
    )


def _wrapped(point: Term) -> Term:
    """Whether g holds the point, by its angle: in this turn, the one before or the one after."""
    angles = (_angle(point) + turns for turns in (-1, 0, 1))
    return any_of(*((_start(g) <= angle) & (angle < _stop(g)) for angle in angles))


_BY_ANGLE = all_of(
    _angle(x) >= 0,
    _angle(x) < 1,
    _offset >= 0,
    _offset < 1,
    equal(label(h, x), _angle(x) < arc_length(h)),
    equal(label(g, x), _wrapped(x)),
)


@lemma(x, states=given([arcs(h), arcs(g)], _BY_ANGLE))
def by_angle(goal: Term) -> Theorem:
    """The labels of h and of g, by the angle from h's start."""
    angles = turn_subtracts(position(x), arc_start(g), arc_start(h))
    return Proof(goal).conclude("", angles)


_HOLDS = ((_start(g) <= _angle(x)) & (_angle(x) < _stop(g))) | (_angle(x) >= _start(g) + 1)
_SHAPE = all_of(
    arc_length(h) - 1 <= _start(g), _start(g) < arc_length(h), equal(label(g, x), _HOLDS)
)


@lemma(g, states=given([*_BALANCED, _BALL(g)], _SHAPE))
def member_shape(goal: Term) -> Theorem:
    """A member of the ball holds the angles from its start to its stop, and may wrap before 0."""
    proof, z = Proof(goal), variable("z", POINT)
    both, neither = label(h, y) & label(g, y), ~label(h, z) & ~label(g, z)
    proof.average("", ~exists(y, both) >> (distance(h, g) >= mass(h)))
    proof.choose("it shares a point with h, or it would be too far away", y, both)
    proof.average("", ~exists(z, neither) >> (distance(h, g) >= 1 - mass(h)))
    proof.choose("for the same reason, some point is in neither", z, neither)
    return proof.qed("", *map(by_angle, (x, y, z)))


@lemma(states=given([*_BALANCED, edges_in(*Q, _BALL), n > 0], LITTLE_DISAGREEMENT))
def arcs_disagree_little(goal: Term) -> Theorem:
    """The points at which some end of an edge differs from h have mass at most 16ε."""
    return four_extremes(goal, _BALL, _start, _stop, member_shape)


def prove_circle_splitting(statement: Term, rho: Fraction) -> Theorem:
    return average_between_boxes(statement, rho, arcs_disagree_little)
