"""The line measured by mass. A point's level is the mass to its left, and without atoms it is
uniform on [0, 1]. So questions on intervals become arithmetic on the levels of their ends."""

from splitindex.theory.definitions import *
from splitindex.theory.library.probability import ranges
from splitindex.theory.library.subfamilies import finite_choice
from splitindex.theory.tactics import *

_a, _b, _q, _r = (variable(name, REAL) for name in ("a", "b", "q", "q'"))
_set = variable("E", POINT, BOOL)

below = define("Below", [_q], probability(y, position(y) < _q), "the mass to the left of q")
level = define("Level", [x], below(position(x)), "the mass to the left of x")(x)
opens = define("Opens", [h], below(low(h)), "the level at which the interval h starts")
closes = define("Closes", [h], below(high(h)), "the level at which the interval h stops")


def inside(start: Term, stop: Term) -> Term:
    return (start < level) & (level < stop)


def within(start: Term, stop: Term) -> Term:
    return (start <= level) & (level <= stop)


def fills(event: Term, start: Term, stop: Term) -> Term:
    """x is in the event if its level is between these two, and not if it is beyond them."""
    return (inside(start, stop) >> event) & (event >> within(start, stop))


def placed(interval: Term, start: Term, stop: Term) -> Term:
    return all_of(intervals(interval), equal(opens(interval), start), equal(closes(interval), stop))


@lemma(_q, _r, states=(_q <= _r) >> (below(_q) <= below(_r)))
def below_rises(goal: Term) -> Theorem:
    """There is no less mass to the left of a later position."""
    proof = Proof(goal)
    proof.average("", proof.goal)
    return proof.qed("")


@lemma(_a, states=given([atomless, _a > 0, _a < 1], exists(_q, equal(below(_q), _a))))
def quantile_exists(goal: Term) -> Theorem:
    """Without atoms, some position has each level between 0 and 1."""
    return Proof(goal).qed("", use(assume(atomless), _a))


_UNDER, _UP_TO = probability(x, level < _a), probability(x, level <= _a)


@lemma(_a, states=given([atomless, _a >= 0], _a >= _UP_TO))
def _few_are_low(goal: Term) -> Theorem:
    proof, middle = Proof(goal), (_a + _UP_TO) / 2
    with proof.showing("", (_a < _UP_TO) >> FALSE) as inner:
        inner.choose("", _q, equal(below(_q), middle), quantile_exists(middle), ranges)
        inner.average("", below(_q) >= _UP_TO, below_rises(_q, position(x)))
    return proof.qed("")


@lemma(_a, states=given([atomless, _a <= 1], _a <= _UNDER))
def _many_are_low(goal: Term) -> Theorem:
    proof, middle = Proof(goal), (_a + _UNDER) / 2
    with proof.showing("", (_a > _UNDER) >> FALSE) as inner:
        inner.choose("", _q, equal(below(_q), middle), quantile_exists(middle), ranges)
        inner.average("", below(_q) <= _UNDER, below_rises(position(x), _q))
    return proof.qed("")


_FILLS, _MASS = forall(x, fills(_set(x), _a, _b)), probability(x, _set(x))
_ON_THE_LINE = (_a >= 0) & (_b <= 1)
_MEASURED = (greatest(0, _b - _a) >= _MASS) & (_ON_THE_LINE >> (_b - _a <= _MASS))


@lemma(_set, _a, _b, states=given([atomless, _FILLS], _MEASURED))
def _stretch_mass(goal: Term) -> Theorem:
    proof = Proof(goal)
    under, up_to = bind(_a, _UNDER), bind(_a, _UP_TO)
    proof.average("", under(_b) - up_to(_a) <= _MASS)
    proof.average("", (_a <= _b) >> (up_to(_b) - under(_a) >= _MASS))
    proof.average("", ((_a > _b) | (_b < 0) | (_a > 1)) >> (_MASS <= 0), *ranges(level))
    return proof.qed("", _few_are_low(_a), _few_are_low(_b), _many_are_low(_a), _many_are_low(_b))


def stretch_mass(event: Term, start: Term, stop: Term, *facts: Theorem) -> Theorem:
    """Without atoms, an event that `fills` two levels has their difference as its mass.

    The mass may be less if a level is outside [0, 1], and is 0 if they are the wrong way round.
    """
    found = _stretch_mass(bind(x, event), start, stop)
    filled = generalise(x, by(fills(event, start, stop), *facts))
    return by(atomless >> found.conclusion.args[1], found, filled)


@lemma(g, x, states=intervals(g) >> fills(label(g, x), opens(g), closes(g)))
def interval_fills(goal: Term) -> Theorem:
    """An interval holds the points whose levels are between those of its ends, and none beyond."""
    pairs = [(end, position(x)) for end in (low(g), high(g))]
    rising = [below_rises(*pair) for pair in pairs] + [below_rises(b, a) for a, b in pairs]
    return Proof(goal).conclude("", *rising)


def span(interval: Term) -> Term:
    return greatest(0, closes(interval) - opens(interval))


@lemma(g, states=given([atomless, intervals(g)], equal(mass(g), span(g))))
def interval_mass(goal: Term) -> Theorem:
    """Without atoms, an interval's mass is the difference of the levels of its ends."""
    proof = Proof(goal)
    filled = proof.step("", fills(label(g, x), opens(g), closes(g)), interval_fills())
    measured = stretch_mass(label(g, x), opens(g), closes(g), filled)
    return proof.qed("", measured, *ranges(mass(g) + opens(g) + closes(g)))


_COMMON = greatest(opens(f), opens(g)), least(closes(f), closes(g))
_APART = span(f) + span(g) - 2 * greatest(0, _COMMON[1] - _COMMON[0])


@lemma(f, g, states=given([atomless, intervals(f), intervals(g)], equal(distance(f, g), _APART)))
def interval_distance(goal: Term) -> Theorem:
    """Without atoms, two intervals are as far apart as their masses, less twice their overlap."""
    proof, both = Proof(goal), label(f, x) & label(g, x)
    shared = probability(x, both)
    filled = proof.step("", fills(both, *_COMMON), interval_fills(f, x), interval_fills(g, x))
    overlap = equal(shared, greatest(0, _COMMON[1] - _COMMON[0]))
    proof.have("", overlap, stretch_mass(both, *_COMMON, filled), ranges)
    proof.average("", equal(distance(f, g), mass(f) + mass(g) - 2 * shared))
    return proof.qed("", interval_mass(f), interval_mass(g))


def are_levels(*values: Term) -> Term:
    return all_of(*((value > 0) & (value < 1) for value in values))


@lemma(
    _a,
    _b,
    states=given([atomless, ALL_INTERVALS, are_levels(_a, _b)], exists(g, placed(g, _a, _b))),
)
def interval_exists(goal: Term) -> Theorem:
    """Without atoms, there is an interval from any level to any other."""
    proof = Proof(goal)
    proof.choose("", _q, equal(below(_q), _a), quantile_exists(_a))
    proof.choose("", _r, equal(below(_r), _b), quantile_exists(_b))
    proof.obtain(f, use(assume(ALL_INTERVALS), _q, _r))
    proof.know(proof.step("", placed(f, _a, _b)))
    return proof.qed("", at=[f])


_starts, _stops = variable("a", INT, REAL), variable("b", INT, REAL)
_PLANNED = atomless, ALL_INTERVALS, n >= 0, every(i, n, are_levels(_starts(i), _stops(i)))
_AS_PLANNED = function([i, g], placed(g, _starts(i), _stops(i)))


@lemma(_starts, _stops, n, states=given(_PLANNED, exists(u, every(i, n, _AS_PLANNED(i, u(i))))))
def intervals_exist(goal: Term) -> Theorem:
    """Without atoms, there is a family of intervals with any levels for their ends."""
    proof = Proof(goal)
    each = in_range(i, n) >> exists(g, _AS_PLANNED(i, g))
    facts = interval_exists(_starts(i), _stops(i)), use(assume(_PLANNED[-1]), i)
    return proof.qed(
        "", generalise(i, proof.step("", each, *facts)), finite_choice(HYPOTHESIS)(_AS_PLANNED, n)
    )


@lemma(
    _a,
    states=given(
        [atomless, ALL_THRESHOLDS, are_levels(_a)],
        exists(g, thresholds(g) & equal(below(threshold_of(g)), _a)),
    ),
)
def threshold_exists(goal: Term) -> Theorem:
    """Without atoms, there is a threshold at any level."""
    proof = Proof(goal)
    proof.choose("", _q, equal(below(_q), _a), quantile_exists(_a))
    proof.obtain(f, use(assume(ALL_THRESHOLDS), _q))
    return proof.qed("", at=[f])
