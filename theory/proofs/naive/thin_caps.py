"""On a thin cap the naive strategy asks about each new point, until a draw tells it something."""

from splitindex.theory.claims.discussion import ON_LIFTED
from splitindex.theory.definitions import *
from splitindex.theory.definitions.naive import asks, naive_labels
from splitindex.theory.library.draws import fresh_draws, p, z
from splitindex.theory.library.exponentials import (
    power_of_successor,
    power_of_zero_exponent,
    quotients,
)
from splitindex.theory.library.lifted import (
    a,
    arc_masses,
    cap_mass,
    differ_where_swept,
    is_whole,
    swept,
    turn_in_unit,
    width,
)
from splitindex.theory.library.probability import probability_bounds, ranges, union_bound
from splitindex.theory.library.sums import argmax, holds, value
from splitindex.theory.tactics import *

_room, _most, _set = variable("L", REAL), variable("b", REAL), variable("A", POINT, BOOL)


def _ahead(point: Term, origin: Term) -> Term:
    return turn(position(point) - position(origin))


twin = define(
    "Twin", [y, x], upper(x) & (_ahead(y, x) <= 0), "x is on the upper circle, at the angle of y"
)
_twin = variable("R", POINT, POINT, BOOL)
_repeats = function([_twin, z, n, x], some(j, n, _twin(z(j), x)))
repeats = define(
    "TwinOfEarlier",
    [z, n, x],
    _repeats(twin, z, n, x),
    "x is a twin of one of the first n points of z",
)
telling = define(
    "Telling",
    [a, width, x],
    (upper(x) & label(target, x)) | swept(x, a, width),
    "x is in the target's cap, or tells apart two directions from a to a + ℓ",
)
_CIRCLE = lifted_circle(tau), tau > 0


_TWINS = probability(x, twin(y, x))


@lemma(y, states=given(_CIRCLE, _TWINS <= 0))
def no_atom(goal: Term) -> Theorem:
    """An angle has no mass."""
    short, there = variable("ℓ", REAL), position(x) - position(y)
    back, proof = position(y) - position(x), Proof(goal, *ranges(_TWINS))
    facts = turn_in_unit(there), turn_in_unit(back), is_whole(floor(there) + floor(back) + 1)
    arc = upper(x) & on_arc(x, position(y), short)
    inside = algebra(indicator(twin(y, x)) <= indicator(arc), assume(short > 0), *facts)
    within = discharge(short > 0, monotone(x, twin(y, x), arc, inside))
    half = _TWINS / 2
    proof.know(named("it lies in an arc of half its mass", use(generalise(short, within), half)))
    proof.calculate("", (1 - tau) * half <= half, last=0)
    return proof.qed("", arc_masses(position(y), half))


_RARE_TWINS = forall(y, probability(x, _twin(y, x)) <= 0)
_REPEATS = bind(n, probability(x, _repeats(_twin, z, n, x)))


@lemma(z, n, states=given([_RARE_TWINS, n >= 0], _REPEATS(n) <= 0))
def no_repeats(goal: Term) -> Theorem:
    """If the twins of each point have no mass, nor have those of n points."""
    proof, last = Proof(goal), probability(x, _twin(z(k), x))
    proof.average("", _REPEATS(0) <= 0)
    proof.average("", _REPEATS(k + 1) <= _REPEATS(k) + last)
    proof.induct("", k, _REPEATS(k) <= 0, at=[z(k)])
    return proof.conclude("", at=[n])


_new = function([omega, x], _set(x) & ~_repeats(_twin, draw(omega), n, x))
_is_new = function([_twin, _set, n, omega], _new(omega, draw(omega, n)))
is_new, _HEAVY = _is_new(twin), probability(x, _set(x)) >= p
_FAILS = probability(omega, ~_is_new(_twin, _set, n, omega))


@lemma(_twin, states=given([_RARE_TWINS, INDEPENDENT, n >= 0, _HEAVY], 1 - p >= _FAILS))
def _new_draw(goal: Term) -> Theorem:
    proof = Proof(goal, probability_bounds(x, _set(x)))
    with proof.showing("", forall(omega, probability(x, _new(omega, x)) >= p)) as heavy:
        lost = probability(x, _repeats(_twin, draw(omega), n, x))
        heavy.average("", probability(x, _new(omega, x)) + lost >= probability(x, _set(x)))
        heavy.know(no_repeats(draw(omega), n))
    same = same_past(omega, other, n) >> forall(x, equal(_new(omega, x), _new(other, x)))
    proof.know(by(forall([omega, other], same), at=[], rounds=2))
    fails, misses = ~_new(omega, draw(omega, n)), ~_new(omega, draw(omega, n + j))
    alike = generalise(j, by(given([in_range(j, 1), fails], misses)))
    proof.know(monotone(omega, fails, every(j, 1, misses), alike, at=[]))
    powers = power_of_successor(1 - p, 0), power_of_zero_exponent(1 - p)
    return proof.qed("", fresh_draws(_new, n, 1, p), *powers)


@lemma(
    *(_set, n, p),
    states=given(
        [*_CIRCLE, INDEPENDENT, n >= 0, _HEAVY],
        probability(omega, ~is_new(_set, n, omega)) <= 1 - p,
    ),
)
def new_draw(goal: Term) -> Theorem:
    """A draw is a new point of a set of mass p, but for chance 1 − p."""
    proof = Proof(goal)
    proof.know(generalise(y, proof.step("", _TWINS <= 0, no_atom())))
    return proof.qed("", _new_draw(twin))


_FITS = (_room > 0) & (_room <= _most) & every(j, n, value(j) >= _room)


@lemma(
    value,
    n,
    _most,
    states=given([n >= 0, _most > 0, every(j, n, value(j) > 0)], exists(_room, _FITS)),
)
def room_below(goal: Term) -> Theorem:
    """Some positive number is under each of finitely many positive numbers."""
    proof = Proof(goal)
    smallest = (n > 0) >> (in_range(k, n) & every(i, n, -value(i) <= -value(k)))
    proof.have("", (n > 0) >> some(i, n, TRUE), at=[0])
    proof.know(
        by(
            exists(k, smallest),
            argmax(bind(i, TRUE), bind(i, -value(i)), n),
            *proof.known,
            at=[0],
            rounds=2,
        )
    )
    proof.obtain(k, proof.known.pop())
    room = if_else(n > 0, least(_most, value(k)), _most)
    proof.have("", bind(_room, _FITS)(room))
    return proof.qed("", at=[room])


@lemma(x, y, a, states=equal(turn(position(y) - (a + turn(position(x) - a))), _ahead(y, x)))
def _same_angle(goal: Term) -> Theorem:
    offset, ahead = position(x) - a, position(y) - position(x)
    unrolled = position(y) - (a + turn(offset))
    extra = floor(unrolled) - floor(ahead) - floor(offset)
    return algebra(
        goal, turn_in_unit(unrolled), turn_in_unit(ahead), is_whole(extra), is_whole(extra + 1)
    )


_start = variable("s", REAL)
_FROM_START = tilted(f, _start + _room / 2, _room)
_IN_ARC = upper(x) >> equal(label(f, x), on_arc(x, _start, _room))


@lemma(_start, _room, x, states=_FROM_START >> _IN_ARC)
def _cap_from(goal: Term) -> Theorem:
    shifted, plain = position(x) - (_start + _room / 2 - _room / 2), position(x) - _start
    extra = floor(shifted) - floor(plain)
    facts = turn_in_unit(shifted), turn_in_unit(plain), is_whole(extra), is_whole(extra + 1)
    return discharge(_FROM_START, algebra(_IN_ARC, use(assume(_FROM_START), x), *facts))


_AROUND = a <= facing, facing <= a + width, width <= 1
_UNTOLD = every(j, n, ~telling(a, width, z(j)))
_CLEAR = every(j, n, ~on_arc(z(j), _start, _room))
_MIDDLE = _start + _room / 2
_SHOWS = ~equal(on_arc(z(n), _start, _room), label(target, z(n)))
_ARC = _room >= 0, _room <= 1, a <= _MIDDLE, a + width >= _MIDDLE, _CLEAR, upper(z(n)), _SHOWS


@lemma(_start, _room, states=given([*ON_LIFTED, *_AROUND, _UNTOLD, *_ARC], asks(H, target, z, n)))
def another_cap(goal: Term) -> Theorem:
    """A cap that holds no earlier draw, in a direction still possible, puts a point in doubt."""
    proof = Proof(goal)
    planes = use(assume(holds_planes(H)), _MIDDLE, _room)
    proof.obtain(
        f, proof.step("take the plane f with that cap", exists(f, H(f) & _FROM_START), planes)
    )
    proof.know(
        proof.step(
            "it differs from the target on the point",
            differ(f, target, z(n)),
            _cap_from(_start, _room, z(n)),
        )
    )
    below = differ_where_swept(f, _MIDDLE, _room, target, facing, cap, a, width)
    nearby = proof.step("", below.conclusion.args[1], below)
    facts = use(assume(_UNTOLD), j), use(assume(_CLEAR), j), use(nearby, z(j))
    agrees = proof.step(
        "", in_range(j, n) >> ~differ(f, target, z(j)), _cap_from(_start, _room, z(j)), *facts
    )
    proof.know(named("and on no earlier draw", generalise(j, agrees)))
    return proof.qed(
        "",
        use(
            generalise(
                g,
                by(
                    given(
                        [version_space(H, target, n, z)(g), differ(g, target, z(n))],
                        asks(H, target, z, n),
                    ),
                    at=[g],
                ),
            ),
            f,
        ),
    )


_NEW_POINT = upper(z(n)), on_arc(z(n), a, width), ~repeats(z, n, z(n))


@lemma(
    *(z, n, a, width),
    states=given([*ON_LIFTED, n >= 0, *_AROUND, _UNTOLD, *_NEW_POINT], asks(H, target, z, n)),
)
def is_asked(goal: Term) -> Theorem:
    """A new upper point is asked about, if no draw has told its angle from the direction."""
    proof, point = Proof(goal), z(n)
    offset, gap = turn(position(point) - a), bind(j, _ahead(z(j), point))
    empty = generalise(
        j, by(in_range(j, n) >> ~on_arc(z(j), facing, 0), turn_in_unit(position(z(j)) - facing))
    )
    facts = another_cap(facing, 0), empty, turn_in_unit(position(point) - facing)
    inside = proof.step(
        "in the target's cap, the empty cap will do", label(target, point) >> proof.goal, *facts
    )
    apart = by(in_range(j, n) >> (gap(j) > 0), *map(assume, _NEW_POINT), at=[j])
    fits = function([value, _most], _FITS)(gap, width - offset)
    room = proof.step(
        "", exists(_room, fits), room_below(gap, n, width - offset), generalise(j, apart)
    )
    proof.obtain(_room, named("else take an arc from the point, too short to hold another", room))
    short = by(in_range(j, n) >> (gap(j) >= _room), proof.known[-1], at=[j])
    missed = algebra(
        in_range(j, n) >> ~on_arc(z(j), a + offset, _room), short, _same_angle(point, z(j), a)
    )
    holds_it = algebra(
        (_room > 0) >> on_arc(point, a + offset, _room),
        _same_angle(point, point, a),
        by(equal(_ahead(point, point), 0)),
    )
    facts = (
        another_cap(a + offset, _room),
        generalise(j, missed),
        turn_in_unit(position(point) - a),
    )
    return proof.qed("", inside, holds_it, *facts)


@lemma(
    holds, n, m, states=given([n >= 0, n <= m, every(i, n, holds(i))], count(i, m, holds(i)) >= n)
)
def _first_are_counted(goal: Term) -> Theorem:
    proof = Proof(goal)
    so_far = count(i, k, holds(i)) >= least(k, n)
    proof.induct("", k, so_far, *sum_rules(i, k, indicator(holds(i))))
    return proof.conclude("", at=[m])


_QUIET = bind(x, upper(x) & ~label(target, x))


@lemma(states=given([*ON_LIFTED, cap <= 1], probability(x, _QUIET(x)) >= 1 - tau - cap))
def mostly_quiet(goal: Term) -> Theorem:
    """The trace and the cap have mass τ + c at most."""
    proof = Proof(goal, cap_mass(target, facing, cap), arc_masses(0, 1))
    trace, in_cap = (
        probability(x, ~upper(x) & on_arc(x, 0, 1)),
        probability(x, upper(x) & label(target, x)),
    )
    proof.average(
        "", probability(x, _QUIET(x)) + trace + in_cap >= 1, turn_in_unit(position(x) - 0)
    )
    proof.calculate("", (1 - tau) * cap <= cap, last=0)
    return proof.qed("")


def prove_thin_cap(clause: Term) -> Theorem:
    proof, share = Proof(clause), ratio(HALF / 2, epsilon)
    first, labels = floor(share), naive_labels(H, target, draw(omega), m)
    spoilt = function([i, omega], ~is_new(_QUIET, i, omega))
    proof.have("", (epsilon > 0) & (first <= share))
    proof.calculate(
        "",
        (share > 0)
        & (first <= m)
        & (first * (2 * epsilon) <= HALF)
        & ((first >= 1) >> (epsilon <= 1)),
        quotients,
    )
    proof.have("", first >= 0)
    rare = in_range(i, first) >> (probability(omega, spoilt(i, omega)) <= 2 * epsilon)
    name = "a draw is a new point off the trace and the cap, but for chance 2ε"
    proof.know(
        generalise(i, proof.step(name, rare, new_draw(_QUIET, i, 1 - 2 * epsilon), mostly_quiet()))
    )
    any_spoilt = some(i, first, spoilt(i, omega))
    proof.have(
        "so the first ⌊1/(4ε)⌋ all are, with chance 1/2",
        probability(omega, any_spoilt) <= HALF,
        union_bound(spoilt, first, 2 * epsilon),
    )
    asked_for = bind(i, asks(H, target, draw(omega), i))
    with proof.showing(
        "and then each is asked about",
        forall(i, given([~any_spoilt, in_range(i, first)], asked_for(i))),
    ) as each:
        each.have("", every(j, i, ~telling(facing, 1, draw(omega, j))))
        each.have(
            "",
            each.goal,
            is_asked(draw(omega), i, facing, 1),
            turn_in_unit(position(draw(omega, i)) - facing),
        )
    proof.have("", ~any_spoilt >> (labels >= first), _first_are_counted(asked_for, first, m))
    proof.average("", probability(omega, first > labels) <= probability(omega, any_spoilt))
    return proof.qed("")
