"""The chance of a bad round: one that misses every splitter, or may lose the neighbour g."""

from functools import cache

from splitindex.theory.claims.facts import FACTS
from splitindex.theory.claims.theorem_4 import BALLS_SPLIT, PHASE_BALL, hit, splitter
from splitindex.theory.definitions import *
from splitindex.theory.definitions.figure_3 import (
    K,
    L,
    T,
    alive,
    cover_radius,
    drawn,
    in_q,
    left_by,
    length,
    phase,
    running,
    succeeds,
    success_chance,
)
from splitindex.theory.library.exponentials import (
    power_below_exp,
    power_of_successor,
    power_of_zero_exponent,
)
from splitindex.theory.library.probability import probability_bounds, union_bound
from splitindex.theory.proofs.theorem_4.decay import stops_in_time
from splitindex.theory.proofs.theorem_4.runs import (
    ENOUGH_ROUNDS,
    IN_CLASS,
    NEAR,
    RANGES,
    SAME_MEMBERS,
    SAME_STATE,
    at_the_start,
    choosing,
    described,
    final_error,
    keeping,
    lengths_at,
    near_the_target,
    no_length,
    pairs_are_counted,
    phases_are_numbered,
    state_depends_on_the_past,
)
from splitindex.theory.tactics import *

NOW = phase(omega, k)
ON_TRACK = running(omega, k) & alive(omega, k, g)
# Off the track every point counts as good, so that the good points always have mass τ.
good = define(
    "Good",
    [omega, k, x],
    ON_TRACK >> splitter(omega, k, x),
    "x ρ-splits the edges of round k, unless the run has stopped or lost g",
)
missed = define(
    "Missed",
    [omega, k],
    every(j, m, ~good(omega, k, drawn(omega, k, j))),
    "round k draws no good point",
)
separated = define(
    "Separated",
    [omega, k],
    some(j, m, differ(target, g, drawn(omega, k, j))),
    "round k draws a point at which g and the target differ",
)
UNLUCKY = some(k, K, missed(omega, k) | separated(omega, k))
BAD_ROUND = exp(-(tau * m)) + m * cover_radius
RISK = 1 - success_chance(epsilon) <= K * BAD_ROUND

# Q as a family of n edges: one that is not in Q shrinks to a point, and so is not long.
_ENDS = [bind(i, if_else(in_q(omega, k, NOW, i), end(i), target)) for end in (u, v)]


def _with_q(term: Term) -> Term:
    """A term about any edge set and any ε, for the Q and Δ of round k."""
    return function([u, v, epsilon], term)(*_ENDS, length(NOW))


def _edges_lie_in_the_ball() -> Theorem:
    inside = bind(t, PHASE_BALL)(NOW)
    member = by(
        given([S(h), alive(omega, k, h)], inside(h)),
        use(near_the_target(), h),
        probability_bounds(x, differ(target, h, x)),
        use(by(IN_CLASS.args[1], assume(IN_CLASS)), h),
        *_on_track(),
    )
    centre = by(inside(target), no_length(target), assume(IN_CLASS), *_on_track())
    ends = [use(generalise(h, member), end(i)) for end in (u, v)]
    listed = use(described(every(i, n, S(u(i)) & S(v(i)))), i)
    each = by(in_range(i, n) >> (inside(_ENDS[0](i)) & inside(_ENDS[1](i))), *ends, centre, listed)
    return by(
        edges_in(n, *_ENDS, inside),
        generalise(i, each),
        pairs_are_counted(),
        name="while g is alive, the edges of phase t lie in B(target, 4Δ(t))",
    )


def _on_track() -> list[Theorem]:
    return [assume(k >= 0), assume(ON_TRACK), lengths_at(NOW), use(phases_are_numbered(), k)]


def _splitters_abound() -> Theorem:
    """k ≥ 0 ⊢ the good points have mass at least τ."""
    same = by(equal(_with_q(is_long(i)), in_q(omega, k, NOW, i)), no_length(target), *_on_track())
    counts = [
        summed(
            i, n, equal(indicator(_with_q(is_long(i))), indicator(same.conclusion.args[1])), same
        )
    ]
    for answer in (TRUE, FALSE):
        survivor = _with_q(is_long(i) & survives(i, x, answer))
        counts.append(
            summed(i, n, equal(indicator(survivor), indicator(left_by(omega, x, answer))), same)
        )
    splits_q = _with_q(splits(*Q, epsilon, x, rho))
    is_good = by(splits_q >> good(omega, k, x), *counts, pairs_are_counted())
    wider = monotone(x, splits_q, good(omega, k, x), is_good)
    premise = use(assume(BALLS_SPLIT), NOW)
    splittable_now = by(premise.conclusion.args[1], premise, *_on_track())
    enough = probability(x, good(omega, k, x)) >= tau
    on = by(enough, use(splittable_now, n, *_ENDS), _edges_lie_in_the_ball(), wider)
    off = averaged(x, indicator(good(omega, k, x)) >= 1, assume(~ON_TRACK))
    return by(
        enough,
        discharge(ON_TRACK, on),
        discharge(~ON_TRACK, off),
        assume(RANGES),
        name="so the points that ρ-split Q have mass at least τ",
    )


def _good_points_depend_on_the_past() -> Theorem:
    members = by(SAME_MEMBERS, assume(SAME_STATE))
    same = [assume(SAME_STATE), *(use(members, member) for member in (u(i), v(i), g))]
    counted = [
        [in_q(outcome, k, phase(outcome, k), i), *(left_by(outcome, x, b) for b in (TRUE, FALSE))]
        for outcome in (omega, other)
    ]
    counts = [
        summed(i, n, equal(indicator(here), indicator(there)), *same)
        for here, there in zip(*counted, strict=True)
    ]
    agree = by(equal(good(omega, k, x), good(other, k, x)), *counts, *same, pairs_are_counted())
    everywhere = generalise(x, agree)
    past = by(
        same_past(omega, other, k * m) >> everywhere.conclusion,
        discharge(SAME_STATE, everywhere),
        use(state_depends_on_the_past(), k),
        assume(k >= 0),
    )
    return for_all([omega, other], past)


def _fresh_draws(chosen: Term, earlier: Operand, fresh: Operand, mass: Operand) -> Theorem:
    fact = assume(FACTS["fresh-draws"].statement)
    return use(fact, function([omega, x], chosen), earlier, fresh, mass)


def _miss_chance() -> Theorem:
    ranges = by((m >= 0) & (tau <= 1), assume(RANGES))
    return by(
        probability(omega, missed(omega, k)) <= exp(-(tau * m)),
        _fresh_draws(good(omega, k, x), k * m, m, tau),
        algebra(k * m >= 0, assume(k >= 0), ranges),
        ranges,
        _good_points_depend_on_the_past(),
        generalise(omega, _splitters_abound()),
        power_below_exp(tau, m),
        name="the miss probability: m fresh draws miss them all with chance at most exp(−τm)",
    )


def _separation_chance() -> Theorem:
    ranges = by((m >= 0) & (cover_radius >= 0), assume(RANGES))
    apart, rest = differ(target, g, drawn(omega, k, j)), 1 - (1 - cover_radius)
    fact = _fresh_draws(~differ(target, g, x), k * m + j, 1, 1 - cover_radius)
    premises = fact.conclusion.args[0]
    mass = averaged(x, equal(indicator(~differ(target, g, x)), 1 - indicator(differ(target, g, x))))
    start = algebra(k * m >= 0, assume(k >= 0), ranges)
    applies = by((j >= 0) >> premises, mass, assume(NEAR), start, at=[])
    next_draw = every(i, 1, ~~differ(target, g, draw(omega, k * m + j + i)))
    one = by(
        in_range(j, m) >> (probability(omega, apart) <= cover_radius),
        fact,
        applies,
        monotone(omega, apart, next_draw, at=[]),
        algebra(
            equal(power(rest, as_term(0) + 1), cover_radius),
            power_of_successor(rest, 0),
            power_of_zero_exponent(rest),
            ranges,
        ),
    )
    return by(
        probability(omega, separated(omega, k)) <= m * cover_radius,
        union_bound(function([j, omega], apart), m, cover_radius),
        generalise(j, one),
        ranges,
        name="a round draws a point that separates g from the target with chance at most mε₀",
    )


def _luck_is_enough() -> Theorem:
    lucky = every(k, K, ~missed(omega, k) & ~separated(omega, k))
    this_round = use(assume(lucky), k)
    asked_safely = given([k >= 0, k < K, alive(omega, k, g)], alive(omega, k + 1, g))
    stays = by_induction(
        k,
        (k <= K) >> alive(omega, k, g),
        use(at_the_start()[0], g),
        assume(S(g)),
        by(asked_safely, this_round, choosing(), keeping(g), at=[]),
        name="if no draw separates them, g stays alive",
    )
    hits = by(
        in_range(k, K) >> (running(omega, k) >> hit(omega, k)), this_round, use(stays, k), at=[]
    )
    success = by(
        succeeds(omega, epsilon),
        generalise(k, hits),
        stops_in_time(),
        use(stays, K),
        use(generalise(k, final_error()), K),
        _some_rounds(),
    )
    return by(
        UNLUCKY | succeeds(omega, epsilon),
        discharge(lucky, success),
        by(UNLUCKY | lucky, at=[]),
        name="a run with no bad round succeeds",
    )


def _some_rounds() -> Theorem:
    return algebra(
        K >= 0, by(equal(K, T * L) & (T >= 1) & (L >= 1), assume(ENOUGH_ROUNDS), assume(RANGES))
    )


@cache
def risk_of_failure() -> Theorem:
    kinds = missed(omega, k), separated(omega, k)
    bad = kinds[0] | kinds[1]
    either = averaged(omega, indicator(bad) <= indicator(kinds[0]) + indicator(kinds[1]))
    one_round = by(
        probability(omega, bad) <= BAD_ROUND, either, _miss_chance(), _separation_chance()
    )
    each = by(in_range(k, K) >> one_round.conclusion, discharge(k >= 0, one_round))
    fails = 1 - indicator(succeeds(omega, epsilon)) <= indicator(UNLUCKY)
    return by(
        RISK,
        union_bound(function([k, omega], bad), K, BAD_ROUND),
        generalise(k, each),
        _some_rounds(),
        averaged(omega, fails, _luck_is_enough()),
        name="the union bound over the K rounds",
    )
