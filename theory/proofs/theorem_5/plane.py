"""In the plane, a small ball of homogeneous separators is a class of thresholds."""

from fractions import Fraction

from splitindex.theory.claims.theorem_5 import PLANE_BALL
from splitindex.theory.definitions import *
from splitindex.theory.proofs.thresholds import like_threshold, median_splits
from splitindex.theory.tactics import *

past, tilt = variable("past", POINT, REAL), variable("tilt", HYPOTHESIS, REAL)
_RANGES = all_of(past(x) >= 0, past(x) < HALF, tilt(g) >= -HALF, tilt(g) < HALF)
_SWEPT = (past(x) < tilt(g)) | (past(x) - HALF >= tilt(g))
wedges = define(
    "Wedges",
    [past, tilt],
    forall([g, x], _RANGES & (semicircles(g) >> equal(differ(h, g, x), _SWEPT))),
    "if x lies past(x) beyond a boundary of h, and the separator g is h turned by tilt(g), "
    "then g differs from h just on the two wedges that the boundaries sweep",
)

_ANGLES = [position(x) - direction(end) + Fraction(1, 4) for end in (h, g)]
_ANGLES.append(direction(g) - direction(h))
_FROM_H, _FROM_G, _BETWEEN = map(turn, _ANGLES)
past_boundary = define(
    "PastBoundary",
    [x],
    if_else(_FROM_H < HALF, _FROM_H, _FROM_H - HALF),
    "the angle from the last boundary of h to x",
)
turned = define(
    "Tilt",
    [g],
    if_else(_BETWEEN < HALF, _BETWEEN, _BETWEEN - 1),
    "the angle from h to g, between −1/2 and 1/2",
)


@lemma(m, states=given([m > -1, m < 2], equal(m, 0) | equal(m, 1)))
def _zero_or_one(goal: Term) -> Theorem:
    return by(goal)


@lemma(states=semicircles(h) >> wedges(past_boundary, turned))
def separators_sweep_wedges(goal: Term) -> Theorem:
    """A separator differs from h on the two wedges that its boundary has swept."""
    proof, added = Proof(goal), _FROM_G + _BETWEEN
    proof.know(*(by((turn(angle) >= 0) & (turn(angle) < 1)) for angle in _ANGLES))
    carry = _zero_or_one(floor(_ANGLES[0]) - floor(_ANGLES[1]) - floor(_ANGLES[2]))
    adds = equal(added, _FROM_H) | equal(added, _FROM_H + 1)
    proof.have("angles add, up to a whole turn", adds, carry)
    return proof.conclude("")


ahead = define(
    "SweptForward",
    [x],
    exists(f, PLANE_BALL(f) & (past(x) < tilt(f))),
    "some member of the ball sweeps x by turning forward",
)
place = define(
    "FromBoundary",
    [x],
    if_else(ahead(x), past(x), past(x) - HALF),
    "the angle to x from a boundary of h: forward if x is ahead, and otherwise backward",
)
_SMALL = wedges(past, tilt), epsilon < Fraction(1, 8)


@lemma(past, tilt, states=given(_SMALL, splittable(PLANE_BALL, HALF, epsilon, epsilon)))
def wedges_split(goal: Term) -> Theorem:
    """If separators differ from h on wedges, the ball is (1/2, ε, ε)-splittable for ε < 1/8."""
    proof, members = Proof(goal), [PLANE_BALL(f), PLANE_BALL(g)]
    meet, line = tilt(g) + HALF < tilt(f), (place, bind(x, equal(label(h, x), ahead(x))), tilt)
    apart, together = forall([f, g], given(members, ~meet)), distance(h, f) + distance(h, g)
    with proof.showing("so the wedges of two members never meet", apart) as pair:
        pair.average("wedges that met would cover the circle", meet >> (together >= 1))
    alike = forall(g, PLANE_BALL(g) >> like_threshold(*line, g))
    proof.have("so each member acts as a threshold at its tilt", alike)
    return proof.qed("", median_splits(PLANE_BALL, *line), at=Q)


def prove_plane(statement: Term) -> Theorem:
    facts = separators_sweep_wedges(), wedges_split(past_boundary, turned)
    return by(statement, *facts, name="separators sweep wedges, so the ball is splittable")
