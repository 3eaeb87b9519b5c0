"""A small window around a heavy interval, of which each long edge of its ball holds much.

The window leaves out a set A, which will be the points that split. It reaches further on the side
that has more of A, so that a member which sticks out of it still holds enough.
"""

from splitindex.theory.claims.intervals import BALL
from splitindex.theory.definitions import *
from splitindex.theory.library.levels import (
    closes,
    inside,
    interval_distance,
    interval_fills,
    interval_mass,
    level,
    opens,
    stretch_mass,
    within,
)
from splitindex.theory.library.probability import ranges
from splitindex.theory.proofs.intervals.boxes import HEAVY
from splitindex.theory.tactics import *

SETTING = atomless, *HEAVY, epsilon > 0
window, owed = variable("W", POINT, BOOL), variable("c", REAL)
_avoided = variable("A", POINT, BOOL)
_start, _stop, _spare = variable("a", REAL), variable("b", REAL), variable("σ", REAL)
_MIDDLE = (opens(h) + closes(h)) / 2
held = define(
    "Held",
    [window, f, g],
    probability(x, window(x) & (label(f, x) | label(g, x))),
    "the mass of W that f or g holds",
)(window)


def is_window(avoided: Term) -> Term:
    """W misses the avoided set and is small, yet the ends of each long edge hold c of it."""
    lost, edge = probability(x, avoided(x)), [BALL(f), BALL(g), distance(f, g) > epsilon]
    return all_of(
        forall(x, window(x) >> ~avoided(x)),
        owed >= epsilon - lost,
        probability(x, window(x)) <= 2 * epsilon + 3 * lost / 2 + 3 * owed,
        forall([f, g], given(edge, held(f, g) >= owed)),
    )


_ENDS = opens(g) + closes(g)
_CENTRED = (2 * _MIDDLE - 4 * epsilon <= _ENDS) & (2 * _MIDDLE + 4 * epsilon >= _ENDS)


@lemma(g, states=given([*SETTING, BALL(g)], _CENTRED))
def middle_is_near(goal: Term) -> Theorem:
    """By mass, the middle of a member of the ball is within 2ε of that of h."""
    return Proof(goal).qed("", interval_distance(h, g), interval_mass(h))


_LOST = probability(x, _avoided(x))
_ON_LEFT = probability(x, _avoided(x) & (level < _MIDDLE))


def _reach(spare: Operand) -> tuple[Term, Term]:
    """The levels of the window's ends."""
    reach = 2 * epsilon + (epsilon - _LOST + spare) / 2
    return _MIDDLE - reach - _ON_LEFT / 2, _MIDDLE + reach + (_LOST - _ON_LEFT) / 2


def _outside(start: Term, stop: Term) -> Term:
    return probability(x, _avoided(x) & ~within(start, stop))


_WINDOW = bind(x, within(_start, _stop) & ~_avoided(x))
_HELD = bind(window, held(f, g))(_WINDOW)
_OWED = epsilon - _LOST + _spare
_PLACED = (
    *SETTING,
    epsilon >= _LOST,
    _spare >= 0,
    _spare <= _LOST,
    equal(_start, _reach(_spare)[0]),
    equal(_stop, _reach(_spare)[1]),
)
_OWN = probability(x, _WINDOW(x) & label(g, x))
_STAYS = (_start <= opens(g)) & (closes(g) <= _stop)


@lemma(g, states=given([*_PLACED, BALL(g)], _STAYS | (_OWN >= _OWED)))
def stays_or_holds(goal: Term) -> Theorem:
    """A member of the ball stays between the window's ends, or holds ε − P(A) + σ of it."""
    proof = Proof(goal)
    proof.know(middle_is_near(g), interval_fills(g, x), *ranges(_ENDS + _ON_LEFT))
    proof.average("", _ON_LEFT <= _LOST)
    sides = [
        (opens(g) < _start, (_start, 2 * (_MIDDLE - 2 * epsilon) - _start), _ON_LEFT),
        (_stop < closes(g), (2 * (_MIDDLE + 2 * epsilon) - _stop, _stop), _LOST - _ON_LEFT),
    ]
    for sticks_out, part, lost in sides:
        name = "if it sticks out on this side, it holds a stretch there, less what is in A"
        proof.average(name, sticks_out >> (probability(x, inside(*part)) - lost <= _OWN))
        proof.know(stretch_mass(inside(*part), *part))
    return proof.qed("")


_EDGE = BALL(f), BALL(g), distance(f, g) > epsilon


@lemma(f, g, states=given([*_PLACED, _outside(_start, _stop) >= _spare, *_EDGE], _HELD >= _OWED))
def edge_holds(goal: Term) -> Theorem:
    """If σ of A is beyond the window's ends, a long edge holds ε − P(A) + σ of the window."""
    proof, stays, own = Proof(goal), bind(g, _STAYS), bind(g, _OWN)
    proof.average("it holds what each end does", (own(f) <= _HELD) & (own(g) <= _HELD))
    whole = (stays(f) & stays(g)) >> (distance(f, g) - _LOST + _outside(_start, _stop) <= _HELD)
    name = "if both ends stay within, it holds its length, less what is in A"
    proof.average(name, whole, interval_fills(f, x), interval_fills(g, x))
    return proof.qed("", stays_or_holds(f), stays_or_holds(g))


_EXISTS = exists(owed, exists(window, is_window(_avoided)))


@lemma(_avoided, states=given([*SETTING, epsilon >= _LOST], _EXISTS))
def window_exists(goal: Term) -> Theorem:
    """Off a set of mass p ≤ ε, long edges hold c ≥ ε − p of a window of mass ≤ 2ε + 3p/2 + 3c."""
    proof, (first, last), beyond = Proof(goal), _reach(0), _outside(_start, _stop)
    for name, letter, value in (
        ("let σ be half of what A has beyond a first window", _spare, _outside(first, last) / 2),
        ("widen that by σ/2 on the left", _start, _reach(_spare)[0]),
        ("and on the right", _stop, _reach(_spare)[1]),
    ):
        proof.choose(name, letter, equal(letter, value), at=[value])
    proof.average("", (_outside(first, last) >= 0) & (_outside(first, last) <= _LOST))
    added = (_start, first), (last, _stop)
    gained = probability(x, within(*added[0])) + probability(x, within(*added[1]))
    proof.average(
        "", (beyond <= _outside(first, last)) & (_outside(first, last) <= beyond + gained)
    )
    masses = [stretch_mass(within(*ends), *ends) for ends in (*added, (_start, _stop))]
    between = (_spare <= beyond) & (beyond <= 2 * _spare)
    proof.have("then A has from σ to 2σ beyond the ends", between, *masses)
    width = probability(x, _WINDOW(x))
    proof.average("", width <= probability(x, within(_start, _stop)) - _LOST + beyond)
    small = width <= 2 * epsilon + 3 * _LOST / 2 + 3 * _OWED
    proof.have("so the points between them that are not in A have little mass", small, *masses)
    holds = proof.step("", given(_EDGE, _HELD >= _OWED), edge_holds())
    proof.know(named("each long edge holds ε − p + σ of them", for_all([f, g], holds)))
    proof.have("", forall(x, _WINDOW(x) >> ~_avoided(x)))
    found = bind(owed, exists(window, is_window(_avoided)))(_OWED)
    proof.know(proof.step("", found, at=[_WINDOW]))
    return proof.qed("", at=[_OWED])
