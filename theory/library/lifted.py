"""Lemmas on the planes of the lifted circle."""

from splitindex.theory.definitions import *
from splitindex.theory.tactics import *

a, width = variable("a", REAL), variable("ℓ", REAL)
other_facing, other_cap = variable("φ'", REAL), variable("c'", REAL)

swept = define(
    "Swept",
    [x, a, width],
    ~upper(x) & (on_arc(x, a - QUARTER_TURN, width) | on_arc(x, a + QUARTER_TURN, width)),
    "x is on the trace, and a plane's boundary passes it as the direction goes from a to a + ℓ",
)


@lemma(a, states=(turn(a) >= 0) & (turn(a) < 1))
def turn_in_unit(goal: Term) -> Theorem:
    """An angle, less whole turns, is under one turn."""
    return by(goal)


@lemma(n, states=(n <= 0) | (n >= 1))
def is_whole(goal: Term) -> Theorem:
    """No integer lies between 0 and 1."""
    return by(goal)


_b = variable("b", REAL)
_SHIFTED = any_of(*(equal(turn(_b), turn(a) + _b - a + whole) for whole in (-1, 0, 1)))
_IN_UNIT = all_of(*((turn(angle) >= 0) & (turn(angle) < 1) for angle in (a, _b)))


@lemma(a, _b, states=_IN_UNIT & given([a - _b <= 1, _b - a <= 1], _SHIFTED))
def nearby_turns(goal: Term) -> Theorem:
    """Two angles within a turn of each other lose the same whole turns, give or take one."""
    lost = floor(a) - floor(_b)
    cases = (is_whole(lost + shift) for shift in (-1, 0, 1, 2))
    return algebra(goal, turn_in_unit(a), turn_in_unit(_b), *cases)


@lemma(a, _b, n, states=equal(a - _b, n) >> equal(turn(a), turn(_b)))
def whole_turns(goal: Term) -> Theorem:
    """Two angles that are whole turns apart are the same, less whole turns."""
    lost = floor(a) - floor(_b) - n
    return algebra(goal, turn_in_unit(a), turn_in_unit(_b), is_whole(lost), is_whole(lost + 1))


_c = variable("c", REAL)
_APART = turn(a) - turn(_b)
_DIFFERENCE = all_of(_IN_UNIT, equal(turn(_c), if_else(_APART >= 0, _APART, _APART + 1)))


@lemma(a, _b, _c, states=equal(_c, a - _b) >> _DIFFERENCE)
def turn_of_difference(goal: Term) -> Theorem:
    """Less whole turns, a difference of angles is that of the two angles, or a turn more."""
    lost = floor(a) - floor(_b) - floor(_c)
    cases = (is_whole(lost + shift) for shift in (-1, 0, 1))
    return algebra(goal, *map(turn_in_unit, (a, _b, _c)), *cases)


def measured_from(point: Term, origin: Term, *starts: Term) -> list[Theorem]:
    """The angle of the point from each start, by its angle from the origin."""
    return [nearby_turns(position(point) - origin, position(point) - start) for start in starts]


def arc_masses(start: Operand, length: Operand) -> Theorem:
    """The premise LiftedCircle(τ), on one arc."""
    return use(assume(lifted_circle(tau)), start, length)


_SWEPT_MASS = probability(x, swept(x, a, width))


@lemma(
    a,
    width,
    states=given([lifted_circle(tau), width >= 0, width <= 1], 2 * tau * width >= _SWEPT_MASS),
)
def swept_mass(goal: Term) -> Theorem:
    """Turning a plane by ℓ sweeps a mass of at most 2τℓ."""
    proof, starts = Proof(goal), (a - QUARTER_TURN, a + QUARTER_TURN)
    first, second = (probability(x, ~upper(x) & on_arc(x, start, width)) for start in starts)
    proof.average("it sweeps two arcs", first + second >= _SWEPT_MASS)
    return proof.qed("", *(arc_masses(start, width) for start in starts))


_BOTH = tilted(h, facing, cap), tilted(g, other_facing, other_cap)
_BETWEEN = [(a <= angle) & (angle <= a + width) for angle in (facing, other_facing)]


@lemma(
    *(h, facing, cap, g, other_facing, other_cap, a, width),
    states=given(
        [*_BOTH, *_BETWEEN], forall(x, (~upper(x) & differ(h, g, x)) >> swept(x, a, width))
    ),
)
def differ_where_swept(goal: Term) -> Theorem:
    """On the trace, two planes differ only where turning from one to the other sweeps."""
    starts = facing - QUARTER_TURN, other_facing - QUARTER_TURN, a + QUARTER_TURN
    return Proof(goal).conclude("", *measured_from(x, a - QUARTER_TURN, *starts))


_CAP_MASS = probability(x, upper(x) & label(h, x))


@lemma(
    h,
    facing,
    cap,
    states=given(
        [lifted_circle(tau), tilted(h, facing, cap), cap >= 0, cap <= 1],
        equal(_CAP_MASS, (1 - tau) * cap),
    ),
)
def cap_mass(goal: Term) -> Theorem:
    """A cap of length c has mass (1−τ)c."""
    proof, start = Proof(goal), facing - cap / 2
    proof.average("", equal(_CAP_MASS, probability(x, upper(x) & on_arc(x, start, cap))))
    return proof.qed("", arc_masses(start, cap))
