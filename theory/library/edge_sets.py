"""Building an edge set in S with given numbers of long edges and of survivors."""

from splitindex.theory.definitions import *
from splitindex.theory.library.subfamilies import appended
from splitindex.theory.library.sums import one_more
from splitindex.theory.tactics import *

_a, _b = variable("a", REAL), variable("a'", REAL)
_left, _other, _both = (variable(name, POINT, BOOL, REAL) for name in ("L", "L'", "L''"))
_Q1, _Q2 = (
    (variable(f"n{mark}", INT), variable(f"u{mark}", u.sort), variable(f"v{mark}", v.sort))
    for mark in ("'", "''")
)
Family = tuple[Term, Term, Term]
Lot = tuple[Term, Term]
"""How many long edges to add, and how many of them survive each answer at each point."""


def grown(before: Family, after: Family, number: Operand, surviving: Term) -> Term:
    """The second edge set lies in S, and has so many more long edges and survivors."""
    old, new = (survivors(*edges, epsilon, x, answer) for edges in (before, after))
    return all_of(
        edges_in(*after, S),
        equal(long_edges(*after, epsilon), long_edges(*before, epsilon) + number),
        forall([x, answer], equal(new, old + surviving(x, answer))),
    )


def _some_edges(edges: Family, formula: Term) -> Term:
    return exists(edges[0], exists(edges[1], exists(edges[2], formula)))


can_add = define(
    "CanAdd",
    [_a, _left],
    forall(Q, edges_in(*Q, S) >> _some_edges(_Q1, grown(Q, _Q1, _a, _left))),
    "any edge set in S can gain a long edges in S, of which L(x, b) survive the answer b at x",
)


def per_answer(surviving: Operand) -> Term:
    return function([x, answer], surviving)


def add_edges(proof: Proof, name: str, lot: Lot, before: Family, after: Family) -> Theorem:
    """Let the new variables `after` be the edge set `before` with a lot that can be added."""
    addable = use(proof.step("", can_add(*lot)), *before)
    found = proof.step(name, _some_edges(after, grown(before, after, *lot)), addable)
    for letter in after:
        found = proof.obtain(letter, found)
    return found


def _is(left: Term, value: Operand) -> Term:
    return forall([x, answer], equal(left(x, answer), value))


def _exhibit(proof: Proof, edges: Family, number: Operand, left: Term, *facts: Theorem) -> Theorem:
    return proof.qed("", by(proof.goal, by(grown(Q, edges, number, left), *facts, at=[]), at=edges))


@lemma(_left, states=_is(_left, 0) >> can_add(0, _left))
def add_nothing(goal: Term) -> Theorem:
    """An edge set can stay as it is."""
    proof = Proof(goal)
    return _exhibit(proof, Q, 0, _left, *proof.known)


_ADDS_UP = _is(_both, _left(x, answer) + _other(x, answer))


@lemma(
    *(_a, _left, _b, _other, _both),
    states=given([can_add(_a, _left), can_add(_b, _other), _ADDS_UP], can_add(_a + _b, _both)),
)
def add_both(goal: Term) -> Theorem:
    """Two lots of edges can be added in turn."""
    proof = Proof(goal)
    first = add_edges(proof, "", (_a, _left), Q, _Q1)
    second = add_edges(proof, "", (_b, _other), _Q1, _Q2)
    return _exhibit(proof, _Q2, _a + _b, _both, first, second, assume(_ADDS_UP))


_LONG = distance(h, g) > epsilon
_SURVIVES = _LONG & (equal(label(h, x), answer) & equal(label(g, x), answer))


def _copies(number: Operand) -> Lot:
    return if_else(_LONG, number, 0), per_answer(if_else(_SURVIVES, number, 0))


@lemma(states=given([S(h), S(g)], can_add(*_copies(1))))
def add_one(goal: Term) -> Theorem:
    """One edge can be added."""
    proof, more = Proof(goal), (n + 1, appended(u, n, h), appended(v, n, g))

    def gains_last(counted: Term, last: Term) -> Theorem:
        old, new = counted(u, v), counted(*more[1:])
        same = summed(i, n, equal(indicator(new(i)), indicator(old(i))))
        gain = equal(count(i, n + 1, new(i)), count(i, n, old(i)) + indicator(last))
        return proof.step("", gain, same, successor_sum(bind(i, indicator(new(i))), n))

    long = gains_last(function([u, v, i], is_long(i)), _LONG)
    left = gains_last(function([u, v, i], is_long(i) & survives(i, x, answer)), _SURVIVES)
    return _exhibit(proof, more, *_copies(1), *proof.known, long, for_all([x, answer], left))


_COPIED = given([S(h), S(g)], can_add(*_copies(k)))


@lemma(h, g, k, states=(k >= 0) >> _COPIED)
def add_copies(goal: Term) -> Theorem:
    """Any number of copies of an edge can be added."""
    none, so_far, one, more = (_copies(number)[1] for number in (0, k, 1, k + 1))
    return by_induction(
        k,
        _COPIED,
        add_nothing(none),
        by(_is(none, 0), at=[]),
        add_one(),
        add_both(*_copies(k), *_copies(1), more),
        by(_is(more, so_far(x, answer) + one(x, answer)), at=[]),
    )


_numbers, _lefts = variable("a", INT, REAL), variable("L", INT, POINT, BOOL, REAL)


def _lot(index: Term) -> Lot:
    return _numbers(index), per_answer(_lefts(index, x, answer))


def _lots(size: Operand) -> Lot:
    return total(i, size, _numbers(i)), per_answer(total(i, size, _lefts(i, x, answer)))


_EACH = bind(k, every(i, k, can_add(*_lot(i))))
_ALL = _EACH(k) >> can_add(*_lots(k))


@lemma(_numbers, _lefts, k, states=(k >= 0) >> _ALL)
def add_all(goal: Term) -> Theorem:
    """If each of k lots of edges can be added, all can."""
    none, more = _lots(0)[1], _lots(k + 1)[1]
    empty, successor = sum_rules(i, k, _lefts(i, x, answer))
    adds_up = equal(more(x, answer), _lots(k)[1](x, answer) + _lefts(k, x, answer))
    return by_induction(
        k,
        _ALL,
        add_nothing(none),
        for_all([x, answer], by(equal(none(x, answer), 0), empty)),
        add_both(*_lots(k), *_lot(k), more),
        discharge(k >= 0, for_all([x, answer], by(adds_up, successor, assume(k >= 0)))),
        one_more(bind(i, can_add(*_lot(i))), k),
        *sum_rules(i, k, _numbers(i)),
    )
