"""What follows from the definition of independent draws.

Each bound comes from a potential: a function of the sample so far whose mean no draw can raise.
An `Order` is `le` for an upper bound, and `ge` for a lower one.
"""

from collections.abc import Callable
from functools import cache
from operator import ge, le

from splitindex.theory.definitions import *
from splitindex.theory.language.syntax import expose
from splitindex.theory.library.exponentials import (
    power_in_unit,
    power_monotone,
    power_of_successor,
    power_of_zero_exponent,
)
from splitindex.theory.library.probability import mean_between, probability_bounds
from splitindex.theory.tactics import *

Order = Callable[[Term, Operand], Term]

z, start = sample, other_sample
potential, allowed = variable("Z", INT, SAMPLE, REAL), variable("B", SAMPLE, POINT, BOOL)
p, q, coin = variable("p", REAL), variable("q", REAL), variable("c", REAL)


def in_unit(value: Term) -> Term:
    return (value >= 0) & (value <= 1)


@cache
def potential_bound(order: Order) -> Lemma:
    drawn = expectation(x, potential(k + 1, replaced(z, k, x)))
    z_in_unit = forall([k, z], in_unit(potential(k, z)))
    at_the_end = forall(z, in_unit(payoff(z)) & order(payoff(z), potential(n, z)))
    no_draw_helps = forall([k, z], in_range(k, n) >> order(drawn, potential(k, z)))

    def bound(steps: Operand, points: Term) -> Term:
        mean = last_draws(n, steps, payoff, points)
        return in_unit(mean) & order(mean, potential(n - steps, points))

    premises = n >= 0, z_in_unit, at_the_end, no_draw_helps

    @lemma(payoff, potential, n, z, states=given(premises, bound(n, z)))
    def potential_bound(goal: Term) -> Theorem:
        """If Z bounds F at the end, and its own mean a draw later, it bounds the mean of F."""
        proof, now = Proof(goal), n - 1 - t
        step, after = expose(last_draws(n, t, payoff)).args[0], replaced(start, now, x)
        mean, next_mean = last_draws(n, t, payoff, after), potential(now + 1, after)
        so_far = (t <= n) >> forall(start, bound(t, start))
        with proof.showing("", given([in_range(t, n), so_far], bind(t, so_far)(t + 1))) as draw:
            each = in_unit(mean) & in_unit(next_mean) & order(mean, next_mean)
            draw.know(generalise(x, draw.step("", each, at=[after, now + 1])))
            mean_between(draw, x, mean, 0, 1)
            mean_between(draw, x, next_mean, 0, 1)
            draw.average("", order(expectation(x, mean), expectation(x, next_mean)))
            draw.have("", draw.goal, iterate_step(step, payoff, t, start), at=[now, start])
        at_first = generalise(start, iterate_start(step, payoff, 0, start))
        proof.induct("", t, so_far, at_first, at=[n])
        return proof.conclude("", at=[n, z])

    return potential_bound


def _stays(upto: Operand, points: Term) -> Term:
    return every(j, upto, (j >= n) >> allowed(points, points(j)))


_ALL_STAY = function([z], indicator(every(j, m, allowed(z, z(n + j)))))
_FROM_THE_PAST = forall(
    [z, start, x], agree(z, start, n) >> equal(allowed(z, x), allowed(start, x))
)


@cache
def _staying(order: Order) -> Lemma:
    def chance(points: Term) -> Term:
        return probability(x, allowed(points, x))

    premises = n >= 0, m >= 0, in_unit(q), _FROM_THE_PAST, forall(z, order(chance(z), q))
    mean = mean_over_draws(n + m, _ALL_STAY, z)

    @lemma(allowed, n, m, q, z, states=given(premises, in_unit(mean) & order(mean, power(q, m))))
    def staying_in_a_set(goal: Term) -> Theorem:
        """If n points choose a set B of mass q, the next m all land in it with chance qᵐ."""
        proof, after, left = Proof(goal), replaced(start, k, x), greatest(0, least(m, n + m - k))
        odds = bind(k, power(q, left))
        value = function([k, z], if_else(_stays(k, z), odds(k), 0))
        drawn, so_far = expectation(x, value(k + 1, after)), _stays(k, start)
        proof.know(generalise(k, proof.step("", in_unit(odds(k)), power_in_unit(q, left))))
        no_draw_helps = forall([k, start], in_range(k, n + m) >> order(drawn, value(k, start)))
        with proof.showing("", no_draw_helps) as draw:
            draw.have("", (k >= n) >> agree(after, start, n))
            same = generalise(j, use(assume(_FROM_THE_PAST), after, start, after(j)))
            lands = (k < n) | allowed(start, x)
            draw.have("", equal(_stays(k + 1, after), so_far & lands), same, rounds=2)
            draw.average("", ~so_far >> equal(drawn, 0))
            draw.average("", (so_far & (k < n)) >> equal(drawn, odds(k + 1)))
            draw.average("", (so_far & (k >= n)) >> equal(drawn, odds(k + 1) * chance(start)))
            later, before = power(q, rest := n + m - k - 1), power(q, rest + 1)
            draw.have("", (k >= n) >> (equal(odds(k), before) & equal(odds(k + 1), later)))
            draw.have("", order(chance(start), q) & (odds(k + 1) >= 0), at=[start, k + 1])
            draw.have("", equal(before, q * later), power_of_successor(q, rest))
            draw.calculate("", (k >= n) >> order(odds(k + 1) * chance(start), odds(k)), last=3)
        with proof.showing("", forall(start, equal(_ALL_STAY(start), value(n + m, start)))) as end:
            all_stay = every(j, m, allowed(start, start(n + j)))
            shifted = [
                generalise(i, by(premise >> use(assume(premise), index).conclusion, at=[index]))
                for premise, index in [(all_stay, i - n), (_stays(n + m, start), n + i)]
            ]
            end.have("", end.goal, *shifted, power_of_zero_exponent(q))
        proof.have("", _stays(0, z))
        return proof.conclude("", potential_bound(order)(_ALL_STAY, value, n + m, z), at=[z])

    return staying_in_a_set


def _chance_of_staying(proof: Proof, order: Order, chosen: Term, past: Operand, mass: Term) -> Term:
    """Add to the proof a bound on the chance that m draws land in the set chosen(coins, sample).

    The proof must know that the set depends on the `past` first points alone, and its mass.
    """
    lands = function([coin, z, i], chosen(coin, z, z(past + i)))
    event = function([coin, z], every(i, m, lands(coin, z, i)))
    reads_no_more = agree(z, start, past + m) >> equal(event(coin, z), event(coin, start))
    with proof.showing("", forall([coin, z, start], reads_no_more)) as reads:
        reads.have("", agree(z, start, past))
        alike = in_range(i, m) >> equal(lands(coin, z, i), lands(coin, start, i))
        reads.know(generalise(i, reads.step("", alike, at=[past + i, coin, z, start, z(past + i)])))
    mean = mean_over_draws(past + m, bind(z, indicator(event(coins(omega), z))), draw(omega))
    staying = _staying(order)(chosen(coins(omega)), past, m, mass, draw(omega))
    with proof.showing("", forall(omega, in_unit(mean) & order(mean, power(mass, m)))) as each:
        each.have("", each.goal, staying, at=[coins(omega)])
    mean_between(proof, omega, mean, 0, 1)
    proof.average("", order(expectation(omega, mean), power(mass, m)))
    chance = probability(omega, event(coins(omega), draw(omega)))
    proof.have("", order(chance, power(mass, m)), use(assume(INDEPENDENT), event, past + m))
    return chance


_fixed, _chosen = variable("A", POINT, BOOL), variable("A", OUTCOME, POINT, BOOL)
_MASS = probability(x, _fixed(x))
_ALL_LAND = probability(omega, every(j, m, _fixed(draw(omega, j))))


@lemma(_fixed, m, states=given([INDEPENDENT, m >= 0], equal(_ALL_LAND, power(_MASS, m))))
def independent_draws(goal: Term) -> Theorem:
    """m independent draws all land in a set A with chance P(A)ᵐ."""
    proof = Proof(goal, probability_bounds(x, _fixed(x)))
    for order in le, ge:
        chance = _chance_of_staying(proof, order, function([coin, z, x], _fixed(x)), 0, _MASS)
    proof.average("", equal(_ALL_LAND, chance))
    return proof.qed("")


_DEPENDS_ON_THE_PAST = forall(
    [omega, other],
    same_past(omega, other, n) >> forall(x, equal(_chosen(omega, x), _chosen(other, x))),
)
_ALL_MISS = probability(omega, every(j, m, ~_chosen(omega, draw(omega, n + j))))
_HEAVY = forall(omega, probability(x, _chosen(omega, x)) >= p)
_PREMISES = INDEPENDENT, n >= 0, m >= 0, _DEPENDS_ON_THE_PAST, _HEAVY


_FITS = equal(coins(other), coin) & agree(draw(other), z, n)
_spared = define(
    "Spared",
    [coin, z, x],
    exists(other, _FITS & ~_chosen(other, x)),
    "x is outside the set A that the coins c and the first n points of z choose",
)


@lemma(_chosen, n, m, p, states=given(_PREMISES, power(1 - p, m) >= _ALL_MISS))
def fresh_draws(goal: Term) -> Theorem:
    """m new draws miss a set of mass p, which the past has chosen, with chance (1−p)ᵐ at most."""
    proof, spared, most = Proof(goal), _spared(coin, z, x), least(1, 1 - p)
    proof.have("", p <= 1, probability_bounds(x, _chosen(omega, x)), at=[omega])
    from_the_past = agree(z, start, n) >> equal(spared, _spared(coin, start, x))
    proof.know(by(forall([coin, z, start, x], from_the_past), at=[], rounds=3))
    the_same = forall([other, coin, z, x], _FITS >> equal(spared, ~_chosen(other, x)))
    with proof.showing("", the_same) as same:
        same.have("", same.goal, rounds=3)
    mass, rest = probability(x, spared), probability(x, _chosen(other, x))
    with proof.showing("", forall([coin, z], mass <= most)) as light:
        light.know(probability_bounds(x, spared))
        light.average("", ~exists(other, _FITS) >> (mass <= 0))
        with light.showing("", forall(other, _FITS >> (mass <= 1 - p)), at=[other]) as fitting:
            fitting.average("", mass + rest <= 1, at=[coin, z, other])
    chance = _chance_of_staying(proof, le, _spared, n, most)
    point = draw(omega, n + i)
    own = _chosen(omega, point) | _spared(coins(omega), draw(omega), point)
    proof.average("", chance >= _ALL_MISS, generalise(i, by(own, at=[omega], rounds=2)))
    return proof.qed("", power_monotone(most, 1 - p, m))
