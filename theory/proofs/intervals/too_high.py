"""No constant over 2/11 holds for intervals at τ = ε/8.

There are 11K long edges. Off a stretch Z of mass under ε/8, no point is in the ends of more than
2K + 1 of them, so the answer 0 removes too few.
"""

from collections.abc import Callable
from functools import reduce
from operator import add

from splitindex.theory.claims.hard_edges import (
    CENTRE,
    CROWDED,
    ROWS,
    SIZE,
    SPECK,
    K,
    Row,
    eta,
    theta,
)
from splitindex.theory.claims.intervals import BALL
from splitindex.theory.definitions import *
from splitindex.theory.library.exponentials import quotients
from splitindex.theory.library.levels import (
    are_levels,
    interval_distance,
    interval_exists,
    interval_fills,
    interval_mass,
    intervals_exist,
    opens,
    placed,
    stretch_mass,
    within,
)
from splitindex.theory.library.slots import cuts_into, slots_exist, slots_in_order
from splitindex.theory.library.sums import at_most_one, block_size
from splitindex.theory.tactics import *

_ETA, _THETA = cuts_into(epsilon / 100, K, eta), cuts_into(eta / 2, SIZE, theta)
_SCALE = atomless, epsilon > 0, 6 * epsilon <= 1, K >= 1, _ETA, _THETA
_EDGES = SIZE, u, v
_IS_EDGE = in_range(i, SIZE)


def _in_row(row: Row) -> Term:
    return (row.first <= i) & (i < row.stop)


def _by_row(value: Callable[[Row], Term]) -> Term:
    """The function of i that has this value in each row."""
    found = value(ROWS[-1])
    for row in reversed(ROWS[:-1]):
        found = if_else(i < row.stop, value(row), found)
    return bind(i, found)


_PLANS = {
    u: (_by_row(lambda row: row.u.start), _by_row(lambda row: row.u.stop)),
    v: (_by_row(lambda row: row.v.start), _by_row(lambda row: row.v.stop)),
}
_PLACED = {
    ends: every(i, SIZE, placed(ends(i), start(i), stop(i)))
    for ends, (start, stop) in _PLANS.items()
}
_BUILT = *_SCALE, placed(h, *CENTRE), *_PLACED.values()
_SMALL = all_of(
    100 * eta <= epsilon,
    in_range(i, K) >> ((i * eta >= 0) & (i * eta <= epsilon / 100)),
    _IS_EDGE >> ((i * theta >= 0) & (i * theta <= eta / 2)),
)


@lemma(i, states=given(_SCALE, _SMALL))
def _hairs_are_small(goal: Term) -> Theorem:
    orders = (eta, 0, K), (eta, -1, i), (eta, i, K), (theta, -1, i), (theta, i, SIZE)
    return Proof(goal).qed("", *(slots_in_order(*order) for order in orders))


def _as_in_row(row: Row) -> Term:
    return _in_row(row) >> (placed(u(i), *row.u) & placed(v(i), *row.v))


@lemma(i, states=given(_BUILT, all_of(*map(_as_in_row, ROWS))))
def _rows(goal: Term) -> Theorem:
    proof = Proof(goal)
    return proof.qed("", *(proof.step("", _as_in_row(row), at=[i]) for row in ROWS))


_FITS = all_of(BALL(u(i)), BALL(v(i)), is_long(i))


@lemma(i, states=given(_BUILT, _IS_EDGE >> _FITS))
def edges_fit(goal: Term) -> Theorem:
    """Each of the edges is long, and lies in the ball."""
    proof = Proof(goal)
    lengths = interval_distance(h, u(i)), interval_distance(h, v(i)), interval_distance(u(i), v(i))
    facts = _rows(), _hairs_are_small(), *lengths
    return proof.qed("", *(proof.step("", _in_row(row) >> _FITS, *facts) for row in ROWS))


_OFFSETS = any_of(*(equal(opens(u(i)), row.u.start) for row in (ROWS[0], ROWS[-1])))
_STARTS = _OFFSETS & (opens(v(i)) > CROWDED.start + eta)


@lemma(i, states=given(_BUILT, _IS_EDGE >> _STARTS))
def _starts(goal: Term) -> Theorem:
    return Proof(goal).qed("", _rows(), _hairs_are_small())


_DIFFERENT = ~equal(u(i), u(j)) & ~equal(u(i), v(j))


@lemma(j, i, states=given([*_BUILT, _IS_EDGE, in_range(j, i)], _DIFFERENT))
def edges_differ(goal: Term) -> Theorem:
    """No edge repeats: each u starts at a level of its own, and before any v."""
    facts = (fact(index) for index in (i, j) for fact in (_starts, _hairs_are_small))
    return Proof(goal).qed("", *facts, slots_in_order(theta, j, i))


_ON_SPECK = in_range(i, K) & within(*SPECK)
_SPECKS = count(i, SIZE, _ON_SPECK)


@lemma(states=given(_SCALE, _SPECKS <= 1))
def one_speck(goal: Term) -> Theorem:
    """A point is in one speck at most."""
    proof, on_speck = Proof(goal), bind(i, _ON_SPECK)
    apart = proof.step("", (j < i) >> ~(on_speck(i) & on_speck(j)), slots_in_order(eta, j, i))
    return proof.conclude("", for_all([i, j], apart), at_most_one(on_speck, SIZE))


def _meets(row: Row) -> Term:
    """x lies in a stretch that the edges of the row share."""
    return any_of(*(within(*end) for end in (row.shared, row.v) if end != SPECK))


_LEFT = survivors(*_EDGES, epsilon, x, FALSE)


@lemma(x, states=given([*_BUILT, ~within(*CROWDED)], _LEFT >= 9 * K - 1))
def most_survive(goal: Term) -> Theorem:
    """Off Z, the answer 0 leaves all but 2K + 1 of the edges."""
    proof = Proof(goal)
    met = reduce(add, (count(i, SIZE, _meets(row) & _in_row(row)) for row in ROWS))
    facts = (
        _rows(),
        _hairs_are_small(),
        edges_fit(),
        interval_fills(u(i), x),
        interval_fills(v(i), x),
    )
    name = "an edge survives unless x is in one of its ends"
    proof.count(name, _LEFT + _SPECKS + met >= SIZE, *facts)
    sizes = [block_size(_meets(row), row.first, row.stop, SIZE) for row in ROWS]
    name = "the rows that x meets, specks apart, have at most 2K edges"
    few = proof.step(name, met <= 2 * K, *sizes, _hairs_are_small())
    return proof.qed("", few, one_speck())


_DEFIED = ~set_splittable(BALL, rho, epsilon, epsilon / 8)


@lemma(states=given([*_BUILT, rho * SIZE > 2 * K + 1], _DEFIED))
def edges_defy(goal: Term) -> Theorem:
    """These edges defy any ρ over (2K+1)/(11K)."""
    proof, crowded = Proof(goal), within(*CROWDED)
    proof.count("all the edges are long", equal(long_edges(*_EDGES, epsilon), SIZE), edges_fit)
    only = splits(*_EDGES, epsilon, x, rho) >> crowded
    proof.know(proof.step("so only points of Z split them", only, most_survive()))
    proof.average("", splitting_mass(*_EDGES, epsilon, rho) <= probability(x, crowded))
    rare = probability(x, crowded) < epsilon / 8
    proof.know(proof.step("and Z has mass under ε/8", rare, stretch_mass(crowded, *CROWDED)))
    fit = generalise(i, proof.step("", _IS_EDGE >> _FITS, edges_fit()))
    proof.know(by(edges_in(*_EDGES, BALL), fit, proof.step("", K >= 1), at=[]))
    pair = proof.step("", given([_IS_EDGE, in_range(j, i)], _DIFFERENT), edges_differ())
    proof.know(by(distinct_pairs(*_EDGES), for_all([i, j], pair), at=[]))
    holds = proof.goal.args[0]
    return proof.qed("", discharge(holds, use(assume(holds), *_EDGES)))


def prove_no_better(statement: Term) -> Theorem:
    proof, excess = Proof(statement), 11 * rho - 2
    proof.have("ρ is over 2/11", excess > 0)
    enough = ratio(1, excess)
    proof.choose("take a large K", K, (K >= 1) & (enough < K), at=[1, floor(enough) + 1])
    proof.calculate("so that ρ is over (2K+1)/(11K)", rho * SIZE > 2 * K + 1, *quotients(enough))
    proof.choose("let η be ε/(100K)", eta, _ETA, slots_exist(epsilon / 100, K))
    proof.choose("let θ be η/(22K)", theta, _THETA, slots_exist(eta / 2, SIZE))
    proof.know(_hairs_are_small())
    proof.choose("take h of mass 4ε + η", h, placed(h, *CENTRE), interval_exists(*CENTRE))
    for ends, (start, stop) in _PLANS.items():
        fits = are_levels(start(i), stop(i))
        room = generalise(i, proof.step("", _IS_EDGE >> fits))
        planned = proof.step(
            "", exists(ends, _PLACED[ends]), room, intervals_exist(start, stop, SIZE)
        )
        proof.obtain(ends, named("place one end of each of the 11K edges", planned))
    facts = [
        proof.step("", intervals(h) & (mass(h) > 4 * epsilon), interval_mass(h)),
        proof.step("they defy splitting", _DEFIED, edges_defy()),
    ]
    return proof.qed("", by(proof.goal, *facts, at=[h]))
