"""Finding a plane of the lifted circle: where an arc starts, and how near is near enough."""

from splitindex.theory.definitions import *
from splitindex.theory.library.draws import in_unit
from splitindex.theory.library.lifted import *
from splitindex.theory.tactics import *

_p, _q, arc, w = (variable(name, REAL) for name in "pqsw")


def _sees(angle: Term, cell: Term, is_on: Term) -> Term:
    return (turn(angle - cell) < w) & equal(turn(angle - arc) < width, is_on)


sees = define(
    "Sees",
    [a, w, arc, width, answer],
    exists(_p, _sees(_p, a, answer)),
    "some angle from a up to a + w is on the arc from s of length ℓ (if b), or is off it",
)
_SEES = bind(a, sees(a, w, arc, width, answer))


@lemma(a, w, arc, width, answer, n, states=_SEES(a) >> _SEES(a + n))
def sees_a_turn_on(goal: Term) -> Theorem:
    """Whole turns do not move a cell."""
    proof = Proof(goal)
    seen = proof.obtain(_p, proof.known[0])
    proof.know(algebra(_sees(_p, a + n, answer), seen, whole_turns(_p - a, _p - (a + n), n)))
    return proof.qed("", at=[_p])


_HOLDS = a <= _p, _p < a + w, w <= 1, equal(turn(_p - arc) < width, answer)


@lemma(_p, a, w, arc, width, answer, states=given(_HOLDS, sees(a, w, arc, width, answer)))
def cell_sees(goal: Term) -> Theorem:
    """A cell sees each angle that it holds."""
    return by(goal, at=[_p])


_ENTERS = sees(a, w, arc, width, FALSE), sees(a + w, w, arc, width, TRUE)


@lemma(a, w, arc, width, states=given([*_ENTERS, w <= 1], turn(arc - a) < 2 * w))
def arc_starts_between(goal: Term) -> Theorem:
    """If one cell has an angle off an arc, and the next has one on it, it starts in one of them."""
    proof = Proof(goal)
    for angle, enters in zip((_p, _q), _ENTERS, strict=True):
        proof.obtain(angle, assume(enters))
        proof.know(turn_of_difference(angle - a, arc - a, angle - arc))
    proof.know(algebra(proof.goal, *proof.known[2:], nearby_turns(_q - a, _q - (a + w))))
    return proof.qed("")


faces = define(
    "Faces",
    [h, answer, facing, cap],
    in_unit(cap) & forall(x, equal(equal(label(h, x), answer), in_front(x, facing, cap))),
    "h has the label b just on the cap of length c and the half below it, around the direction φ",
)
FACES = faces(h, answer, facing, cap)


@lemma(answer, facing, cap, n, states=FACES >> faces(h, answer, facing + n, cap))
def faces_a_turn_on(goal: Term) -> Theorem:
    """Whole turns do not change a direction."""
    starts = [(facing - back, facing + n - back) for back in (cap / 2, QUARTER_TURN)]
    turns = [whole_turns(position(x) - old, position(x) - new, n) for old, new in starts]
    same = algebra(equal(in_front(x, facing + n, cap), in_front(x, facing, cap)), *turns)
    return by(goal, generalise(x, same), at=[])


@lemma(answer, facing, cap, states=FACES >> faces(h, ~answer, facing + HALF, 1 - cap))
def faces_away(goal: Term) -> Theorem:
    """The other label lies around the opposite direction."""
    back, rest = facing + HALF, 1 - cap
    above = measured_from(x, facing - cap / 2, back - rest / 2)
    below = measured_from(x, facing - QUARTER_TURN, back - QUARTER_TURN)
    opposite = in_unit(cap) >> equal(in_front(x, back, rest), ~in_front(x, facing, cap))
    return by(goal, generalise(x, algebra(opposite, *above, *below)), at=[])


_b, _other_width = variable("b", REAL), variable("ℓ'", REAL)


def _passed(one: Term, other: Term) -> tuple[Term, Term]:
    """The start and the length of the arc between two angles."""
    return least(one, other), greatest(one - other, other - one)


_ENDS = _passed(a, _b), _passed(a + width, _b + _other_width)
_ARE_NEAR = in_unit(width), in_unit(_other_width), _ENDS[0][1] + _ENDS[1][1] <= HALF
_AGREE = equal(on_arc(x, a, width), on_arc(x, _b, _other_width))
_AT_AN_END = any_of(*(on_arc(x, *end) for end in _ENDS))


@lemma(a, width, _b, _other_width, states=given(_ARE_NEAR, _AGREE | _AT_AN_END))
def arcs_differ_at_their_ends(goal: Term) -> Theorem:
    """Two arcs that are near each other differ only between their starts and between their ends."""
    ends = measured_from(x, a, _b, _ENDS[0][0]) + measured_from(x, _ENDS[1][0], a + width)
    return algebra(goal, *ends, *measured_from(x, a, a + width))


guess = variable("O", POINT, BOOL)


def is_within(one: Term, other: Term, most: Term) -> Term:
    return (one - other <= most) & (other - one <= most)


_MIXED = (1 - tau) * a + (1 - tau) * _b + tau * _p + tau * _q


@lemma(a, _b, _p, _q, w, states=given([in_unit(tau), a + _b <= w, _p + _q <= w], w >= _MIXED))
def _mixed(goal: Term) -> Theorem:
    return algebra(goal)


_GUESSES = forall(x, equal(equal(guess(x), answer), in_front(x, other_facing, other_cap)))
_CLOSE = is_within(facing, other_facing, w / 2), is_within(cap, other_cap, w), w <= HALF
_MISTAKES = probability(x, ~equal(guess(x), label(h, x)))


@lemma(
    *(guess, answer, facing, cap, other_facing, other_cap, w),
    states=given(
        [lifted_circle(tau), in_unit(tau), FACES, _GUESSES, in_unit(other_cap), *_CLOSE],
        w >= _MISTAKES,
    ),
)
def close_planes_agree(goal: Term) -> Theorem:
    """Planes differ on mass w at most, if their directions are within w/2 and their caps w."""
    proof, masses, lengths, sizes = Proof(goal), [], [], []
    caps = facing - cap / 2, cap, other_facing - other_cap / 2, other_cap
    halves = facing - QUARTER_TURN, HALF, other_facing - QUARTER_TURN, HALF
    for circle, arcs in (upper(x), caps), (~upper(x), halves):
        proof.know(generalise(x, arcs_differ_at_their_ends(*arcs)))
        for end in _ENDS:
            start, length = (function([a, width, _b, _other_width], part)(*arcs) for part in end)
            masses.append(probability(x, circle & on_arc(x, start, length)))
            lengths.append(length)
            sizes.append(arc_masses(start, length))
    proof.average("", sum(masses[1:], masses[0]) >= _MISTAKES)
    return proof.qed("", *sizes, _mixed(*lengths, w))
