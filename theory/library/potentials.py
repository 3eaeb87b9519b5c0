"""From a potential to the chance of an event about the draws."""

from functools import cache
from operator import ge

from splitindex.theory.definitions import *
from splitindex.theory.library.draws import Order, in_unit, potential, potential_bound, q, start, z
from splitindex.theory.library.exponentials import (
    power_in_unit,
    power_of_successor,
    power_of_zero_exponent,
)
from splitindex.theory.library.probability import mean_between, probability_bounds
from splitindex.theory.tactics import *

_event = variable("A", SAMPLE, BOOL)


def reads_only(event: Term, size: Operand) -> Term:
    """The event depends on so many first points of the sample alone."""
    return forall([z, start], agree(z, start, size) >> equal(event(z), event(start)))


@cache
def chance_by_potential(order: Order) -> Lemma:
    drawn = expectation(x, potential(k + 1, replaced(z, k, x)))
    premises = (
        *(INDEPENDENT, n >= 0, reads_only(_event, n), forall([k, z], in_unit(potential(k, z)))),
        forall(z, order(indicator(_event(z)), potential(n, z))),
        forall([k, z], in_range(k, n) >> order(drawn, potential(k, z))),
        forall(z, order(potential(0, z), q)),
    )
    chance = probability(omega, _event(draw(omega)))

    @lemma(_event, potential, n, q, states=given(premises, order(chance, q)))
    def chance_by_potential(goal: Term) -> Theorem:
        """A potential that bounds an event at the end bounds its chance at the start."""
        proof, happens = Proof(goal), bind(z, indicator(_event(z)))
        mean = mean_over_draws(n, happens, draw(omega))
        bound = potential_bound(order)(happens, potential, n, draw(omega))
        with proof.showing("", forall(omega, in_unit(mean) & order(mean, q))) as each:
            each.have("", each.goal, bound, at=[draw(omega)])
        mean_between(proof, omega, mean, 0, 1)
        proof.average("", order(expectation(omega, mean), q))
        as_if_drawn = use(assume(INDEPENDENT), function([variable("c", REAL), z], _event(z)), n)
        return proof.conclude("", as_if_drawn)

    return chance_by_potential


_early, _late = variable("A", POINT, BOOL), variable("B", POINT, BOOL)
_STAY, _LAND = probability(x, _early(x)), probability(x, _late(x))
_THEN = bind(z, every(j, n, _early(z(j))) & _late(z(n)))
_CHANCE = probability(omega, _THEN(draw(omega)))


@lemma(_early, _late, n, states=given([INDEPENDENT, n >= 0], power(_STAY, n) * _LAND <= _CHANCE))
def stay_then_land(goal: Term) -> Theorem:
    """n draws land in A, and the next in B, with chance P(A)ⁿ·P(B) at least."""
    proof = Proof(goal, probability_bounds(x, _early(x)), probability_bounds(x, _late(x)))
    fits = function([j, x], ((j < n) & _early(x)) | ((j >= n) & _late(x)))
    so_far, after = function([k, z], every(j, k, fits(j, z(j)))), replaced(start, k, x)
    left = if_else(k <= n, n - k, 0)
    odds = bind(k, if_else(k <= n, power(_STAY, left) * _LAND, 1))
    value = function([k, z], if_else(so_far(k, z), odds(k), 0))
    proof.know(
        generalise(k, algebra(in_unit(odds(k)), power_in_unit(_STAY, left), *proof.known[:2]))
    )
    drawn, step = expectation(x, value(k + 1, after)), probability(x, fits(k, x))
    with proof.showing(
        "", forall([k, start], in_range(k, n + 1) >> (drawn >= value(k, start)))
    ) as one:
        one.have("", equal(so_far(k + 1, after), so_far(k, start) & fits(k, x)))
        one.average("", ~so_far(k, start) >> (drawn >= 0))
        one.average("", so_far(k, start) >> (drawn >= odds(k + 1) * step))
        later, now = power(_STAY, n - k - 1), power(_STAY, n - k)
        one.average("", (k < n) >> equal(step, _STAY))
        one.average("", (k >= n) >> equal(step, _LAND))
        one.have("", (k < n) >> equal(now, _STAY * later), power_of_successor(_STAY, n - k - 1))
        one.calculate("", (k < n) >> equal(later * _LAND * _STAY, now * _LAND))
        one.have("", (k < n) >> (equal(odds(k + 1), later * _LAND) & equal(odds(k), now * _LAND)))
        one.have(
            "",
            (k >= n) >> (equal(odds(k + 1), 1) & equal(odds(k), _LAND)),
            power_of_zero_exponent(_STAY),
        )
        one.have("", odds(k + 1) * step >= odds(k))
    proof.have("", forall(z, indicator(_THEN(z)) >= value(n + 1, z)), at=[n])
    proof.have("", forall(z, value(0, z) >= power(_STAY, n) * _LAND))
    proof.have("", reads_only(_THEN, n + 1), at=[n])
    bound = chance_by_potential(ge)(_THEN, value, n + 1, power(_STAY, n) * _LAND)
    return proof.conclude("", bound)
