"""With a point in each cell, every search ends within a cell of a boundary of the target."""

from splitindex.theory.definitions import *
from splitindex.theory.definitions.three_stage import *
from splitindex.theory.library.draws import in_unit
from splitindex.theory.library.planes import *
from splitindex.theory.proofs.searches.stages import Outline
from splitindex.theory.tactics import *

other_cell = variable("e", INT)
CELLS = Outline(kept, change, start, cell_at, edge, WIDTH, both_drawn)
w = CELLS(WIDTH)

ADD_UP = forall([cell, other_cell], equal(edge(cell + other_cell), edge(cell) + edge(other_cell)))
RISE = forall([cell, other_cell], (cell <= other_cell) >> (edge(cell) <= edge(other_cell)))
HOLD = forall(a, (edge(cell_at(a)) <= a) & (a < edge(cell_at(a)) + WIDTH))
GRID = ADD_UP, RISE, HOLD, equal(edge(1), WIDTH), equal(edge(J), 1), 8 * WIDTH < 1
"""What the proofs need to know of the edges of the cells."""

_KEPT = z(kept(z, m, above, cell))
KEEPS_ONE = equal(upper(_KEPT), above) & on_arc(_KEPT, edge(cell), WIDTH)
KEEPS = forall([above, cell], KEEPS_ONE)
_END = change(z, m, h, *WAY)
IS_CHANGE = all_of(
    (cell < _END) & (cell + n + 1 >= _END),
    (cell + 1 < _END) >> ~equal(says(above, _END - 1), answer),
    (cell + n >= _END) >> equal(says(above, _END), answer),
)
ARE_CHANGES = forall(WAY, (n >= 0) >> IS_CHANGE)
SETTING = *GRID, KEEPS, ARE_CHANGES


def _at(premise: Term, *values: Operand) -> Theorem:
    return use(assume(CELLS(premise)), *(CELLS(as_term(value)) for value in values))


def _conclusion(proof: Proof, name: str, lemma_used: Theorem, *facts: Theorem) -> Theorem:
    """What a lemma concludes, once its premises are known."""
    return proof.step(name, lemma_used.conclusion.args[1], lemma_used, *facts)


def _point(circle: Term, number: Term) -> Term:
    return z(kept(z, m, circle, number))


def _states(premises: list[Term], conclusion: Term) -> Term:
    return CELLS(given([*SETTING, *premises], conclusion))


_IS_ARC = forall(
    x, equal(upper(x), above) >> equal(equal(label(h, x), answer), on_arc(x, arc, width))
)


def _sees(number: Term, is_on: Term, begins: Term = arc, length: Operand = width) -> Term:
    return sees(edge(number), WIDTH, begins, length, is_on)


_IS_SEEN = _sees(cell, equal(says(above, cell), answer))


@lemma(above, cell, answer, arc, width, states=_states([_IS_ARC], _IS_SEEN))
def _kept_point_sees(goal: Term) -> Theorem:
    point = CELLS(_point(above, cell))
    return Proof(goal).qed("", _at(KEEPS, above, cell), at=[point, position(point)])


_ENDS = _sees(cell, FALSE), _sees(cell + n + 1, TRUE)
_FINDS = turn(arc - (edge(_END) - WIDTH)) < 2 * WIDTH


@lemma(*WAY, arc, width, states=_states([n >= 0, _IS_ARC, *_ENDS], _FINDS))
def search_finds_the_arc(goal: Term) -> Theorem:
    """A search from an angle off an arc to an angle on it ends within a cell of its start."""
    proof, last = Proof(goal, _at(ARE_CHANGES, *WAY)), CELLS(_END)
    seen = (_kept_point_sees(above, number, answer, arc, width) for number in (last - 1, last))
    crossing = arc_starts_between(CELLS(edge(last)) - w, w, arc, width)
    return proof.qed("", _at(ADD_UP, last - 1, 1), crossing, *seen)


_IS_NEAR = facing - 2 * WIDTH <= edge(cell), edge(cell) <= facing + WIDTH
_SHOWS = equal(says(above, cell), answer) | (above & (cap <= 4 * WIDTH))


@lemma(above, cell, answer, facing, cap, states=_states([FACES, *_IS_NEAR], _SHOWS))
def direction_shows_its_label(goal: Term) -> Theorem:
    """A point within two cells of the direction has its label, unless the cap is thin."""
    proof, point = Proof(goal, _at(KEEPS, above, cell)), CELLS(_point(above, cell))
    starts = measured_from(point, CELLS(edge(cell)), facing - cap / 2, facing - QUARTER_TURN)
    return proof.conclude("", *starts, at=[point])


_UPPER_WAY = TRUE, cell, n, answer
_UPPER_END = change(z, m, h, *_UPPER_WAY)
_BETWEEN = (
    n >= 0,
    ~equal(says(TRUE, cell), answer),
    equal(says(TRUE, other_cell), answer),
    equal(edge(cell + n + 1), edge(other_cell) + k),
    facing - HALF - 2 * WIDTH <= edge(cell),
    edge(cell + n + 1) <= facing + WIDTH,
)
_MARKS = (
    is_within(edge(_UPPER_END), facing - cap / 2, WIDTH)
    & (edge(cell) <= edge(_UPPER_END))
    & (edge(_UPPER_END) <= edge(cell + n + 1))
)


@lemma(cell, n, answer, other_cell, k, facing, cap, states=_states([FACES, *_BETWEEN], _MARKS))
def search_finds_the_cap(goal: Term) -> Theorem:
    """A search from behind a cap up to its middle ends within a cell of its start."""
    proof, last, begins = Proof(goal), CELLS(_UPPER_END), facing - cap / 2
    proof.have("", function([above, arc, width], _IS_ARC)(TRUE, begins, cap), at=[])
    seen = (_kept_point_sees(TRUE, number, answer, begins, cap) for number in (cell, other_cell))
    turned = sees_a_turn_on(CELLS(edge(other_cell)), w, begins, cap, TRUE, k)
    found = search_finds_the_arc(*_UPPER_WAY, begins, cap)
    proof.know(_conclusion(proof, "", found, turned, *seen))
    proof.know(_at(ARE_CHANGES, *_UPPER_WAY), _at(RISE, cell, last), _at(RISE, last, cell + n + 1))
    return proof.qed("")


_FROM_START = ~upper(z(start(z, m))), TO_ANTIPODE[2] >= 0
_OTHER_LABEL = bind(facing, faces(h, ~FIRST_LABEL, facing, cap))
_IS_AHEAD = bind(facing, is_within(edge(CROSSING) + QUARTER_TURN, facing, WIDTH))
_TURNED = exists(other_facing, _OTHER_LABEL(other_facing) & _IS_AHEAD(other_facing))


@lemma(facing, cap, states=_states([_OTHER_LABEL(facing), *_FROM_START], _TURNED))
def search_finds_the_direction(goal: Term) -> Theorem:
    """The search on the trace ends within a cell of a quarter turn before the direction."""
    proof, begins, angle = Proof(goal), facing - QUARTER_TURN, CELLS(START_ANGLE)
    circle, origin, length, wanted = map(CELLS, TO_ANTIPODE)
    is_half = function([above, answer, arc, width], _IS_ARC)(circle, wanted, begins, HALF)
    proof.have("", is_half, at=[])
    is_off = proof.step("", turn(angle - begins) >= HALF, at=[CELLS(z(start(z, m)))])
    antipode = nearby_turns(angle - begins, angle + HALF - begins)
    for end, number, is_on in (angle, origin, FALSE), (angle + HALF, origin + length + 1, TRUE):
        seen = cell_sees(end, CELLS(edge(number)), w, begins, HALF, is_on)
        proof.know(_conclusion(proof, "", seen, _at(HOLD, end), is_off, antipode))
    found = search_finds_the_arc(circle, origin, length, wanted, begins, HALF)
    past = begins - (CELLS(edge(CROSSING)) - w)
    turns = -floor(past)
    front = facing + turns
    near = algebra(CELLS(_IS_AHEAD(front)), _conclusion(proof, "", found), turn_in_unit(past))
    turned = _conclusion(proof, "", faces_a_turn_on(wanted, facing, cap, turns))
    return proof.qed("", near, turned, at=[front])


_RUN = *_FROM_START, OUT[2] >= 0, BACK[2] >= 0, both_drawn(z, m), lifted_circle(tau), in_unit(tau)
_IS_ACCURATE = error(z, m, h) <= 4 * WIDTH


@lemma(facing, cap, states=_states([_OTHER_LABEL(facing), *_RUN], _IS_ACCURATE))
def tilted_target_is_learnt(goal: Term) -> Theorem:
    """On a tilted target the error is four cells at most."""
    proof, b, front = Proof(goal), CELLS(FIRST_LABEL), other_facing
    back, rest, near, far = front + HALF, 1 - cap, CELLS(NEAR), CELLS(FAR)
    found = search_finds_the_direction(facing, cap)
    proof.obtain(front, _conclusion(proof, "the trace gives the direction", found))
    proof.have("", faces(h, b, back, rest), faces_away(~b, front, cap))
    proof.have("", faces(h, ~b, front + 1, cap), faces_a_turn_on(~b, front, cap, 1))
    sums = _at(ADD_UP, CROSSING, TO_NEAR), _at(ADD_UP, CROSSING, TO_FAR)
    quarters = _at(HOLD, QUARTER_TURN), _at(HOLD, 3 * QUARTER_TURN)
    is_near = function([cell, facing], CELLS(all_of(*_IS_NEAR)))
    name = "the next points asked are within two cells of it, and of its opposite"
    proof.know(proof.step(name, is_near(near, front) & is_near(far, back), *sums, *quarters))
    shown = [
        direction_shows_its_label(circle, *side)
        for circle in (FALSE, TRUE)
        for side in ((near, ~b, front, cap), (far, b, back, rest))
    ]
    not_vertical = proof.step("so it does not seem vertical", CELLS(~SEEMS_VERTICAL), *shown[:2])
    proof.know(not_vertical)
    out = search_finds_the_cap(near, CELLS(OUT[2]), b, far, 0, back, rest)
    home = search_finds_the_cap(far, CELLS(BACK[2]), ~b, near, 1, front + 1, cap)
    cases = [
        ("with no search, the cap or its complement is thin", ~SEARCHES, CONSTANT, shown[2:]),
        ("else two searches find its ends", SEARCHES, MARKED, [out, home, _at(ADD_UP, near, J)]),
    ]
    guessed, drawn, agreements = CELLS(output(z, m, h)), assume(CELLS(both_drawn(z, m))), []
    for name, case, plane, facts in cases:
        holds, direction, length = map(CELLS, (case, *plane))
        is_close = is_within(front, direction, 2 * w) & is_within(cap, length, 4 * w)
        is_plane = equal(equal(guessed(x), ~b), in_front(x, direction, length))
        each = generalise(x, by(holds >> is_plane, drawn, not_vertical))
        agreements += [
            proof.step(name, holds >> (is_close & in_unit(length)), *facts),
            by(holds >> forall(x, is_plane), each, at=[]),
            close_planes_agree(guessed, ~b, front, cap, direction, length, 4 * w),
        ]
    return proof.qed("", *agreements)


@lemma(*CELLS.unknowns, z, m, states=_states([*IS_PLANE, *_RUN], _IS_ACCURATE))
def plane_is_learnt(goal: Term) -> Theorem:
    """On any target the error is four cells at most."""
    proof, probes = Proof(goal), PROBES[:2]
    asked, are_kept = (CELLS(_point(*at)) for at in probes), (_at(KEEPS, *at) for at in probes)
    is_right = vertical(h) >> equal(CELLS(output(z, m, h, x)), label(h, x))
    right = generalise(x, proof.step("", is_right, *are_kept, at=[x, *asked]))
    is_exact = vertical(h) >> (CELLS(error(z, m, h)) <= 0)
    proof.average("a vertical target is found exactly", is_exact, right)
    proof.have("", tilted(h, facing, cap) >> faces(h, TRUE, facing, cap), at=[])
    sides = tilted_target_is_learnt(facing, cap), tilted_target_is_learnt(facing + HALF, 1 - cap)
    name = "on a tilted one, the first label asked is 0 or 1"
    return proof.qed(name, _at(HOLD, 0), faces_away(TRUE, facing, cap), *sides)
