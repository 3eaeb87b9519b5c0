"""The lifted circle and its planes (section 2.1).

A point has an angle, its position, and lies on the upper circle or on the lower one, the trace.
"""

from fractions import Fraction

from splitindex.theory.definitions.circle import turn
from splitindex.theory.definitions.line import position
from splitindex.theory.definitions.splitting import *
from splitindex.theory.language import *

upper = variable("upper", POINT, BOOL)
facing, cap = variable("φ", REAL), variable("c", REAL)
_start, _length = variable("a", REAL), variable("ℓ", REAL)
QUARTER_TURN = Fraction(1, 4)

on_arc = define(
    "OnArc",
    [x, _start, _length],
    turn(position(x) - _start) < _length,
    "the angle of x is from a up to, but not at, a + ℓ, going round",
)
_ON_ARC = on_arc(x, _start, _length)
_ARC_MASSES = all_of(
    equal(probability(x, upper(x) & _ON_ARC), (1 - tau) * _length),
    equal(probability(x, ~upper(x) & _ON_ARC), tau * _length),
)
lifted_circle = define(
    "LiftedCircle",
    [tau],
    forall([_start, _length], given([_length >= 0, _length <= 1], _ARC_MASSES)),
    "an arc of length ℓ has mass (1−τ)ℓ on the upper circle, and τℓ on the lower",
)

_IN_CAP, _IN_HALF = on_arc(x, facing - cap / 2, cap), on_arc(x, facing - QUARTER_TURN, HALF)
in_front = define(
    "InFront",
    [x, facing, cap],
    (upper(x) & _IN_CAP) | (~upper(x) & _IN_HALF),
    "x is on one of two arcs around the direction φ: a cap of length c above, and a half below",
)
tilted = define(
    "Tilted",
    [h, facing, cap],
    forall(x, equal(label(h, x), in_front(x, facing, cap))),
    "h is 1 just on the cap of length c and on the half below it, around the direction φ",
)
vertical = define(
    "Vertical",
    [h],
    forall(x, label(h, x)) | forall(x, equal(label(h, x), ~upper(x))),
    "the normal of h is vertical, so h is 1 on the whole trace, and constant above it",
)
IS_PLANE = cap >= 0, cap <= 1, tilted(h, facing, cap) | vertical(h)
holds_planes = define(
    "HoldsTiltedPlanes",
    [H],
    forall([facing, cap], given([cap >= 0, cap <= 1], exists(h, H(h) & tilted(h, facing, cap)))),
    "H has a plane with any direction and any cap",
)
