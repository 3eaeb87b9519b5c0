"""On thresholds the naive strategy asks for few labels.

With masses a and b in doubt on the two sides and n draws to come, the potential is
2^Labels·(1 + n(a + b) + n(n−1)ab). A query doubles the first factor and halves a or b on average,
which leaves the mean as it was.
"""

from operator import le
from typing import NamedTuple

from splitindex.theory.claims.discussion import ON_THRESHOLDS
from splitindex.theory.definitions import *
from splitindex.theory.definitions.naive import asks, naive_labels
from splitindex.theory.library.draws import in_unit, start, z
from splitindex.theory.library.exponentials import (
    log_of_product,
    log_of_two,
    power_of_successor,
    power_of_zero_exponent,
    power_positive,
    quotients,
)
from splitindex.theory.library.potentials import chance_by_potential, reads_only
from splitindex.theory.library.probability import mean_between, ranges
from splitindex.theory.proofs.naive.halving import halving, is_side, nearer, on_side, value
from splitindex.theory.tactics import *

a, b, scale = variable("a", REAL), variable("b", REAL), variable("c", REAL)
_labels = naive_labels(H, target)
_AFTER = replaced(z, k, y)

in_doubt = define(
    "InDoubt",
    [on_side, key, z, k, x],
    on_side(x) & every(j, k, on_side(z(j)) >> (key(x) < key(z(j)))),
    "x is on the side A, and its key is under those of the first k points of z on that side",
)
growth = define(
    "Growth",
    [n, a, b],
    1 + n * (a + b) + n * (n - 1) * a * b,
    "the mean factor by which n more draws raise 2^Labels, with masses a and b in doubt",
)


class _Side(NamedTuple):
    """The points with one label, and a key that rises away from the threshold."""

    holds: Term
    key: Term

    def doubt(self, points: Term, size: Operand) -> Term:
        return bind(x, in_doubt(self.holds, self.key, points, size, x))

    def mass(self, points: Term, size: Operand) -> Term:
        return probability(x, self.doubt(points, size)(x))


_RIGHT = _Side(bind(x, label(target, x)), bind(x, position(x)))
_LEFT = _Side(bind(x, ~label(target, x)), bind(x, -position(x)))
_ANY = _Side(on_side, key)
_DOUBT = _ANY.doubt(z, k)
_MASS_AFTER = if_else(_DOUBT(y), nearer(_DOUBT, key, y), _ANY.mass(z, k))


@lemma(on_side, key, states=(k >= 0) >> equal(_ANY.mass(_AFTER, k + 1), _MASS_AFTER))
def doubt_after(goal: Term) -> Theorem:
    """A draw in doubt leaves the nearer points in doubt, and any other draw leaves them all."""
    proof, after = Proof(goal), _ANY.mass(_AFTER, k + 1)
    stays = _DOUBT(x) & (_DOUBT(y) >> (key(x) < key(y)))
    proof.have("", equal(_ANY.doubt(_AFTER, k + 1)(x), stays))
    proof.average("", _DOUBT(y) >> equal(after, nearer(_DOUBT, key, y)))
    proof.average("", ~_DOUBT(y) >> equal(after, _ANY.mass(z, k)))
    return proof.qed("")


@lemma(
    z, start, k, states=given([k >= 0, agree(z, start, k)], equal(_labels(z, k), _labels(start, k)))
)
def labels_so_far(goal: Term) -> Theorem:
    """The labels asked among k draws depend on those draws alone."""
    proof = Proof(goal)
    for one, another in (z, start), (start, z):
        also = given([in_range(i, k), asks(H, target, one, i)], asks(H, target, another, i))
        with proof.showing("", forall(i, also), at=[f]) as each:
            each.choose("", f, version_space(H, target, i, one)(f) & differ(f, target, one(i)))
            each.have("", version_space(H, target, i, another)(f))
    proof.count("", proof.goal)
    return proof.qed("")


_EITHER = _RIGHT.doubt(z, k)(y) | _LEFT.doubt(z, k)(y)
_WEIGHT = function([k, z], scale * power(2, _labels(z, k)))
_DOUBLES = _WEIGHT(k + 1, _AFTER) <= if_else(_EITHER, 2 * _WEIGHT(k, z), _WEIGHT(k, z))


@lemma(states=given([*ON_THRESHOLDS, k >= 0, scale > 0], _DOUBLES))
def weight_after(goal: Term) -> Theorem:
    """Only a draw in doubt doubles 2^Labels."""
    proof, is_asked = Proof(goal), asks(H, target, _AFTER, k)
    with proof.showing("only a point in doubt is asked about", is_asked >> _EITHER) as inner:
        inner.choose("", f, version_space(H, target, k, _AFTER)(f) & differ(f, target, _AFTER(k)))
        inner.have("", thresholds(f) & thresholds(target))
        for own in _RIGHT, _LEFT:
            beyond = given(
                [in_range(j, k), own.holds(y), own.holds(z(j))], own.key(y) < own.key(z(j))
            )
            inner.know(generalise(j, inner.step("", beyond, at=[j, y, z(j)])))
    before, after = _labels(z, k), _labels(_AFTER, k + 1)
    proof.have("", agree(_AFTER, z, k))
    counting = sum_rules(t, k, indicator(asks(H, target, _AFTER, t)))
    proof.have(
        "", equal(after, before + indicator(is_asked)), labels_so_far(_AFTER, z, k), *counting
    )
    old, new = power(2, before), power(2, after)
    proof.have("", before >= 0, ranges)
    facts = power_of_successor(2, before), power_positive(2, before)
    proof.have("", new <= if_else(_EITHER, 2 * old, old), *facts)
    proof.calculate("", proof.goal)
    return proof.qed("")


@lemma(states=quantiles(position) >> quantiles(_LEFT.key))
def _mirrored(goal: Term) -> Theorem:
    level, found = variable("p", REAL), variable("q", REAL)
    proof = Proof(goal)
    under, up_to = probability(x, position(x) < found), probability(x, position(x) <= found)
    proof.choose("", found, (under <= 1 - level) & (1 - level <= up_to), at=[1 - level])
    proof.average("", equal(probability(x, -position(x) < -found), 1 - up_to))
    proof.average("", equal(probability(x, -position(x) <= -found), 1 - under))
    return proof.conclude("", at=[-found])


@lemma(n, states=n * (n - 1) >= 0)
def _pairs(goal: Term) -> Theorem:
    return algebra(goal, by((n <= 0) | (n >= 1)))


_weight, _limit, _bound, _a, _b = (variable(name, REAL) for name in ("v", "V", "B", "a'", "b'"))
_NEW = _weight <= _limit, equal(_a, a), equal(_b, b), _a >= 0, _b >= 0


@lemma(
    *(_weight, _a, _b, _limit, a, b, n, _bound),
    states=given(
        [*_NEW, _limit >= 0, n >= 0, equal(_limit * growth(n, a, b), _bound)],
        least(1, greatest(0, _weight * growth(n, _a, _b))) <= _bound,
    ),
)
def _lighter(goal: Term) -> Theorem:
    proof, factor = Proof(goal), growth(n, _a, _b)
    proof.calculate("", _a * _b >= 0, last=0)
    proof.calculate("", factor >= 0, _pairs(n))
    scaled = (_weight * b <= _limit * b) & (_limit * b >= 0)
    proof.know(use(generalise(b, algebra(given([_NEW[0], _limit >= 0, b >= 0], scaled))), factor))
    proof.calculate("", equal(_limit * factor, _bound), *map(assume, _NEW[1:3]), last=0)
    return proof.qed("")


_base = function([_weight, n, b], 2 * _weight * (1 + n * b))
_slope = function([_weight, n, b], 2 * _weight * (n + n * (n - 1) * b))


@lemma(_weight, n, b, states=given([_weight >= 0, n >= 0, b >= 0], _slope(_weight, n, b) >= 0))
def _slope_is_positive(goal: Term) -> Theorem:
    factor = algebra(given([n >= 0, b >= 0], n + n * (n - 1) * b >= 0), _pairs(n))
    return algebra(goal, factor)


def _from_side(weight: Term, to_come: Term, own: Term, opposite: Term) -> Term:
    """What the draws in doubt on one side add to the mean."""
    return _base(weight, to_come, opposite) * own + _slope(weight, to_come, opposite) * (
        own * own / 2
    )


_ADDED = (
    _weight * growth(n, a, b) * (1 - a - b)
    + _from_side(_weight, n, a, b)
    + _from_side(_weight, n, b, a)
)


@lemma(_weight, n, a, b, m, states=equal(m, n + 1) >> equal(_ADDED, _weight * growth(m, a, b)))
def adds_up(goal: Term) -> Theorem:
    """The three cases add up to the potential before the draw."""
    return algebra(goal, algebra(equal(_ADDED, _weight * growth(n + 1, a, b))))


@lemma(a, states=in_unit(least(1, greatest(0, a))))
def _capped_in_unit(goal: Term) -> Theorem:
    return by(goal)


@lemma(
    _bound,
    a,
    b,
    states=given([a >= _bound, equal(a, b), _bound <= 1], least(1, greatest(0, b)) >= _bound),
)
def _under_the_cap(goal: Term) -> Theorem:
    return by(goal)


_first, _second = variable("A", POINT, BOOL), variable("B", POINT, BOOL)
_ELSEWHERE = forall(y, ~(_first(y) | _second(y)) >> (value(y) <= _bound))
_PARTS = [expectation(x, if_else(part(x), value(x), 0)) for part in (_first, _second)]
_REST = 1 - probability(x, _first(x)) - probability(x, _second(x))


@lemma(
    *(_first, _second, value, _bound),
    states=given(
        [bounded(x, value(x)), forall(y, ~(_first(y) & _second(y))), _ELSEWHERE],
        expectation(x, value(x)) <= _PARTS[0] + _PARTS[1] + _bound * _REST,
    ),
)
def _by_cases(goal: Term) -> Theorem:
    proof, rest = Proof(goal), probability(x, ~(_first(x) | _second(x)))
    proof.average("", expectation(x, value(x)) <= _PARTS[0] + _PARTS[1] + _bound * rest)
    proof.average("", equal(rest, _REST))
    proof.calculate("", proof.goal, last=2)
    return proof.qed("")


_UNCAPPED = function([k, z], _WEIGHT(k, z) * growth(m - k, _RIGHT.mass(z, k), _LEFT.mass(z, k)))
capped = define(
    "Potential",
    [scale, k, z],
    least(1, greatest(0, _UNCAPPED(k, z))),
    "c·2^Labels after k of the m draws, times its growth to come, and at most 1",
)(scale)
_NEXT = bind(y, capped(k + 1, _AFTER))
_DRAWN = expectation(x, _NEXT(x))


_TO_COME = m - (k + 1)


def _after(proof: Proof, where: Term, limit: Term, masses: list[Term], bound: Term) -> Theorem:
    """A bound on the next potential, if a draw y there leaves this weight and these masses."""
    weight, new = _WEIGHT(k + 1, _AFTER), [own.mass(_AFTER, k + 1) for own in (_RIGHT, _LEFT)]
    changes = all_of(weight <= limit, *map(equal, new, masses), *(mass >= 0 for mass in new))
    facts = doubt_after(*_RIGHT), doubt_after(*_LEFT), weight_after(), *ranges(new[0] + new[1])
    changed = proof.step("", where >> (changes & (limit >= 0) & (_TO_COME >= 0)), *facts)
    expanded = algebra(equal(limit * growth(_TO_COME, *masses), bound))
    lighter = _lighter(weight, *new, limit, *masses, _TO_COME, bound)
    return generalise(y, by(where >> (_NEXT(y) <= bound), changed, expanded, lighter))


@lemma(
    states=thresholds(target)
    >> all_of(*is_side(*_RIGHT, _RIGHT.doubt(z, k)), *is_side(*_LEFT, _LEFT.doubt(z, k)))
)
def _both_sides(goal: Term) -> Theorem:
    parts = [part for own in (_RIGHT, _LEFT) for part in is_side(*own, own.doubt(z, k))]
    return by(goal, *(by(thresholds(target) >> part, at=[], rounds=2) for part in parts))


@lemma(states=given([*ON_THRESHOLDS, scale > 0, in_range(k, m)], capped(k, z) >= _DRAWN))
def no_draw_helps(goal: Term) -> Theorem:
    """One more draw does not raise the mean of the potential."""
    proof, weight = Proof(goal), _WEIGHT(k, z)
    right, left = _RIGHT.mass(z, k), _LEFT.mass(z, k)
    proof.have("", thresholds(target))
    proof.calculate("", weight >= 0, power_positive(2, _labels(z, k)), last=0)
    in_range_of_one = generalise(x, _capped_in_unit(_UNCAPPED(k + 1, replaced(z, k, x))))
    ranged = Proof(TRUE, in_range_of_one)
    mean_between(ranged, x, _NEXT(x), 0, 1)
    is_bounded = ranged.step("", bounded(x, _NEXT(x)) & (_DRAWN <= 1))
    as_before = weight * growth(_TO_COME, right, left)
    unchanged = _after(proof, ~_EITHER, weight, [right, left], as_before)
    cases = [named("a draw out of doubt changes nothing", unchanged)]
    added = as_before * (1 - right - left)
    for own, opposite in (_RIGHT, left), (_LEFT, right):
        doubt, own_mass = own.doubt(z, k), own.mass(z, k)
        stays = nearer(doubt, own.key, y)
        base, slope = _base(weight, _TO_COME, opposite), _slope(weight, _TO_COME, opposite)
        masses = [stays, left] if own is _RIGHT else [right, stays]
        linear = _after(proof, doubt(y), 2 * weight, masses, base + slope * stays)
        rises = _slope_is_positive(weight, _TO_COME, opposite), *ranges(opposite)
        halved = halving(own.holds, doubt, own.key, _NEXT, base, slope)
        bound = _from_side(weight, _TO_COME, own_mass, opposite)
        facts = halved, linear, *rises, is_bounded, _both_sides(), _mirrored()
        name = "a draw in doubt doubles the weight, and halves the doubt on its side"
        cases.append(
            proof.step(name, expectation(x, if_else(doubt(x), _NEXT(x), 0)) <= bound, *facts)
        )
        added += bound
    doubts = _RIGHT.doubt(z, k), _LEFT.doubt(z, k)
    disjoint = generalise(y, by(~(doubts[0](y) & doubts[1](y))))
    mean = by(added >= _DRAWN, _by_cases(*doubts, _NEXT, as_before), disjoint, is_bounded, *cases)
    same = solve(equal(added, _UNCAPPED(k, z)), [adds_up(weight, _TO_COME, right, left, m - k)])
    under = _under_the_cap(_DRAWN, added, _UNCAPPED(k, z))
    return proof.qed("", solve(proof.goal, [under, mean, same, is_bounded]))


_HEAVY, _MOST = bind(z, _WEIGHT(m, z) >= 1), (m / 2 + 1) * (m / 2 + 1)
_CHANCE = probability(omega, _HEAVY(draw(omega)))


@lemma(
    *(_weight, a, b),
    states=given(
        [equal(_weight, scale), scale > 0, m >= 0, a >= 0, b >= 0, a + b <= 1],
        least(1, greatest(0, _weight * growth(m - 0, a, b))) <= scale * _MOST,
    ),
)
def starts_low(goal: Term) -> Theorem:
    """The growth over m draws is (m/2 + 1)² at most."""
    masses, draws = [assume(part) for part in (a >= 0, b >= 0, a + b <= 1)], assume(m >= 0)
    product = algebra(a * b <= HALF / 2, *masses)
    both = algebra(m * (m - 1) * (a * b) <= m * (m - 1) / 4, product, _pairs(m))
    single = algebra(m * (a + b) <= m, masses[2], draws)
    grown = algebra(growth(m - 0, a, b) <= _MOST, both, single, draws)
    lighter = _weight * _bound <= scale * _limit
    law = given(
        [equal(_weight, scale), scale > 0, _bound <= _limit, _limit >= 0],
        lighter & (scale * _limit >= 0),
    )
    scaled = use(for_all([_bound, _limit], algebra(law)), growth(m - 0, a, b), _MOST)
    return Proof(goal).qed("", grown, scaled, algebra(_MOST > 0, draws))


@lemma(scale, states=given([*ON_THRESHOLDS, m >= 0, scale > 0], scale * _MOST >= _CHANCE))
def seldom_heavy(goal: Term) -> Theorem:
    """Markov's inequality: c·2^Labels reaches 1 with chance c(m/2 + 1)² at most."""
    proof, right, left = Proof(goal), _RIGHT.mass(z, 0), _LEFT.mass(z, 0)
    with proof.showing(
        "the potential starts low", forall(z, capped(0, z) <= scale * _MOST)
    ) as first:
        counting = sum_rules(t, 0, indicator(asks(H, target, z, t)))
        first.have("", equal(_WEIGHT(0, z), scale), power_of_zero_exponent(2), *counting)
        first.average("", (right >= 0) & (left >= 0) & (right + left <= 1))
        first.know(starts_low(_WEIGHT(0, z), right, left))
    at_the_end = algebra(indicator(_HEAVY(z)) <= capped(m, z))
    with proof.showing("", reads_only(_HEAVY, m)) as reads:
        reads.have("", reads.goal, labels_so_far(z, start, m))
    proof.know(for_all([k, z], _capped_in_unit(_UNCAPPED(k, z))), generalise(z, at_the_end))
    steady = in_range(k, m) >> (capped(k, z) >= _DRAWN)
    proof.know(for_all([k, z], proof.step("", steady, no_draw_helps())))
    potential = function([k, z], capped(k, z))
    return proof.conclude("", chance_by_potential(le)(_HEAVY, potential, m, scale * _MOST))


@lemma(a, states=given([scale > 0, log(scale) + a * log(2) >= 0], scale * power(2, a) >= 1))
def _reaches_one(goal: Term) -> Theorem:
    exponent = a * log(2)
    facts = exp_of_sum(log(scale), exponent), exp_above_tangent(log(scale) + exponent)
    return algebra(goal, exp_of_log(scale), *facts)


def prove_few_labels(clause: Term) -> Theorem:
    proof, share, half = Proof(clause), ratio(delta, _MOST), m / 2 + 1
    labels, limit = _labels(draw(omega), m), 2 * lg(half) - lg(delta)
    proof.calculate("", _MOST > 0, last=0)
    proof.choose(
        "let c be δ/(m/2 + 1)²", scale, equal(scale * _MOST, delta), *quotients(share), at=[share]
    )
    positive = algebra(given([a > 0, equal(scale * a, delta), delta > 0], scale > 0))
    proof.have("", scale > 0, use(generalise(a, positive), _MOST))
    products = log_of_product(scale, _MOST), log_of_product(half, half)
    proof.have("", equal(log(scale) + 2 * log(half), log(delta)), *products)
    proof.have("", log(2) > 0, log_of_two)
    proof.calculate("", equal(limit * log(2), 2 * log(half) - log(delta)), quotients)
    proof.calculate("", (limit < labels) >> (labels * log(2) >= 2 * log(half) - log(delta)))
    heavy = (limit < labels) >> _HEAVY(draw(omega))
    reached = proof.step("too many labels make c·2^Labels reach 1", heavy, _reaches_one(labels))
    chance = monotone(omega, limit < labels, _HEAVY(draw(omega)), reached)
    return proof.qed("which has chance δ at most", chance, seldom_heavy(scale))
