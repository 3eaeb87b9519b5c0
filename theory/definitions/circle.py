"""Arcs and half turns (sections 2.1 and 3.3). A position is an angle in turns."""

from fractions import Fraction

from splitindex.theory.definitions.line import position
from splitindex.theory.definitions.splitting import *
from splitindex.theory.language import *

_angle = variable("a", REAL)
turn = define("Turn", [_angle], _angle - floor(_angle), "the angle a, less whole turns")
arc_start, arc_length = variable("start", HYPOTHESIS, REAL), variable("length", HYPOTHESIS, REAL)
arcs = define(
    "Arcs",
    [h],
    forall(x, equal(label(h, x), turn(position(x) - arc_start(h)) < arc_length(h))),
    "h is 1 just on the arc of this start and length",
)
direction = variable("θ", HYPOTHESIS, REAL)


def is_half_turn(separator: Term) -> Term:
    """It is 1 from a quarter turn before its direction up to, but not at, a quarter turn after."""
    ahead = turn(position(x) - direction(separator) + Fraction(1, 4))
    return forall(x, equal(label(separator, x), ahead < HALF))


semicircles = define(
    "Semicircles", [h], is_half_turn(h), "h is 1 just on the half turn around its direction θ(h)"
)
