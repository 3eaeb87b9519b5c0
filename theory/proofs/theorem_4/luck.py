"""The chance of a bad round: one that misses every splitter, or may lose the neighbour g."""

from splitindex.theory.claims.theorem_4 import ALWAYS_HIT, BALLS_SPLIT, PHASE_BALL, splitter
from splitindex.theory.definitions import *
from splitindex.theory.definitions.figure_3 import *
from splitindex.theory.library.draws import fresh_draws
from splitindex.theory.library.exponentials import *
from splitindex.theory.library.metric import symmetry
from splitindex.theory.library.probability import ranges, union_bound
from splitindex.theory.proofs.theorem_4.constants import LENGTHS, MISS
from splitindex.theory.proofs.theorem_4.decay import stops_in_time
from splitindex.theory.proofs.theorem_4.runs import *
from splitindex.theory.tactics import *

_IN_CLASS = H(target) & forall(h, S(h) >> H(h))
phases_split = define(
    "PhasesSplit",
    [H],
    _IN_CLASS & BALLS_SPLIT,
    "H holds S and the target, and B(target, 4Δ(t)) is (ρ, Δ(t), τ)-splittable in each phase t",
)
_ON_TRACK = running(omega, k) & alive(omega, k, g)
# Off the track every point counts as good, so that the good points always have mass τ.
good = define(
    "Good",
    [omega, k, x],
    _ON_TRACK >> splitter(omega, k, x),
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
good_mass = probability(x, good(omega, k, x))
miss, separation = (probability(omega, event(omega, k)) for event in (missed, separated))
_BAD, _BALL = missed(omega, k) | separated(omega, k), bind(t, PHASE_BALL)(NOW)
# Q as a family of n edges: one that is not in Q shrinks to a point, and so is not long.
_U, _V = (
    define(
        name,
        [omega, k, i],
        if_else(in_q(omega, k, NOW, i), end(i), target),
        f"the {which} end of edge i if it is in Q before round k, and otherwise the target",
    )(omega, k)
    for name, end, which in (("U", u, "first"), ("V", v, "second"))
)
_Q_NOW, _ENDPOINT = (n, _U, _V, length(NOW)), alive(omega, k, h) | equal(h, target)


@lemma(h, states=given([k >= 0, _ON_TRACK, _IN_CLASS, _ENDPOINT], _BALL(h)))
def in_the_ball(goal: Term) -> Theorem:
    """While g is alive, the target and all that is alive in phase t lie in B(target, 4Δ(t))."""
    proof = in_setting(goal)
    proof.know(state_is_sound, use(from_setting(LENGTHS), NOW), symmetry(target, target))
    return proof.conclude("", diameter_invariant(k, NOW - 1, h), *ranges(distance(target, h)))


@lemma(states=given([k >= 0, _ON_TRACK], splitting_mass(*_Q_NOW, rho) <= good_mass))
def splitters_are_good(goal: Term) -> Theorem:
    """A point that ρ-splits the long edges of the family (U, V) is good."""
    proof = in_setting(goal)
    proof.know(symmetry(target, target), use(from_setting(LENGTHS), NOW), state_is_sound)
    proof.count("the long edges are those of Q", equal(long_edges(*_Q_NOW), q_size(omega, k)))
    for b in TRUE, FALSE:
        same = equal(survivors(*_Q_NOW, x, b), count(i, n, left_by(omega, x, b)))
        proof.count("and so are those that survive an answer", same)
    proof.average("", proof.goal)
    return proof.qed("")


@lemma(states=given([k >= 0, phases_split(H)], good_mass >= tau))
def splitters_abound(goal: Term) -> Theorem:
    """The good points have mass at least τ."""
    proof = in_setting(goal)
    proof.average("off the track, every point is good", ~_ON_TRACK >> (good_mass >= 1))
    inside = every(i, n, _BALL(_U(i)) & _BALL(_V(i)))
    with proof.showing("on it, Q lies in the phase's ball", _ON_TRACK >> inside) as edge:
        edge.know(in_the_ball(_U(i)), in_the_ball(_V(i)))
    distinct = from_setting(distinct_pairs(*Q))
    proof.know(by(distinct_pairs(n, _U, _V), distinct, at=[], name="no pair of Q repeats"))
    splits_q = _ON_TRACK >> (splitting_mass(*_Q_NOW, rho) >= tau)
    proof.have("and that ball is splittable", splits_q, state_is_sound, at=[NOW, n, _U, _V])
    return proof.qed("", splitters_are_good())


_chosen, _p = variable("A", OUTCOME, POINT, BOOL), variable("p", REAL)
decided = define(
    "Decided",
    [_chosen, s],
    forall(
        [omega, other],
        same_past(omega, other, s) >> forall(x, equal(_chosen(omega, x), _chosen(other, x))),
    ),
    "the set A(ω) depends only on the coins and the first s draws",
)
_GOOD_POINTS = function([omega, x], good(omega, k, x))


@lemma(states=(k >= 0) >> decided(_GOOD_POINTS, k * m))
def past_decides_good(goal: Term) -> Theorem:
    """Which points are good depends only on the coins and the earlier draws."""
    proof, ends = in_setting(goal), [u(i), v(i)]
    proof.have("the state is the same", same_state(omega, other, k), past_decides_state)
    proof.count("so is |Q|", equal(q_size(omega, k), q_size(other, k)), at=ends)
    for b in TRUE, FALSE:
        here, there = (count(i, n, left_by(outcome, x, b)) for outcome in (omega, other))
        proof.count("and what an answer leaves", equal(here, there), at=ends)
    return proof.conclude("")


@lemma(states=given([INDEPENDENT, k >= 0, phases_split(H)], miss <= MISS))
def miss_chance(goal: Term) -> Theorem:
    """A round draws no good point with chance at most exp(−τm)."""
    proof, fresh = in_setting(goal), fresh_draws(_GOOD_POINTS, k * m, m, tau)
    large = generalise(omega, proof.step("", good_mass >= tau, splitters_abound()))
    facts = fresh, past_decides_good(), large, power_below_exp(tau, m)
    return proof.qed("its m draws are fresh, and 1 − τ ≤ exp(−τ)", *facts)


@lemma(states=given([INDEPENDENT, k >= 0], separation <= m * cover_radius))
def separation_chance(goal: Term) -> Theorem:
    """A round draws a point that separates g from the target with chance at most mε₀."""
    proof, agree = in_setting(goal), ~differ(target, g, x)
    apart, share = differ(target, g, drawn(omega, k, j)), 1 - cover_radius
    proof.average("g agrees elsewhere", equal(probability(x, agree), 1 - distance(target, g)))
    rare = forall(j, in_range(j, m) >> (probability(omega, apart) <= cover_radius))
    with proof.showing("so each fresh draw rarely separates them", rare) as one:
        next_draw = every(i, 1, ~bind(x, agree)(draw(omega, k * m + j + i)))
        one.average("", probability(omega, apart) <= probability(omega, next_draw), at=[0])
        one.know(power_of_successor(1 - share, 0), power_of_zero_exponent(1 - share))
        one.know(fresh_draws(function([omega, x], agree), k * m + j, 1, share))
    return proof.qed("the union bound", union_bound(function([j, omega], apart), m, cover_radius))


@lemma(states=given([S(g), ~some(k, K, _BAD)], succeeds(omega, epsilon)))
def luck_is_enough(goal: Term) -> Theorem:
    """A run with no bad round succeeds."""
    proof, stays = in_setting(goal), (k <= K) >> alive(omega, k, g)
    spared = (in_range(k, K) & alive(omega, k, g)) >> alive(omega, k + 1, g)
    proof.have("no answer contradicts g", spared, one_round)
    proof.induct("so g stays alive", k, stays, from_setting(STARTS))
    proof.have("so each round draws a splitter", ALWAYS_HIT, rounds=2)
    proof.have("", alive(omega, K, g), at=[K])
    ends_well = stops_in_time(), final_error(g, cover_radius, K), assume(SETTING)
    return proof.qed("so the run stops in time, and is accurate", *ends_well)


_BAD_CHANCE = MISS + m * cover_radius
_RISK = success_chance(epsilon) >= 1 - K * _BAD_CHANCE


@lemma(H, g, cover_radius, states=given([SETTING, INDEPENDENT, S(g), phases_split(H)], _RISK))
def risk_of_failure(goal: Term) -> Theorem:
    """A run fails with chance at most K(exp(−τm) + mε₀)."""
    proof = in_setting(goal)
    rare = forall(k, in_range(k, K) >> (probability(omega, _BAD) <= _BAD_CHANCE))
    with proof.showing("each round is rarely bad", rare) as each:
        each.average("", probability(omega, _BAD) <= miss + separation)
        each.know(miss_chance, separation_chance)
    lucky = success_chance(epsilon) >= 1 - probability(omega, some(k, K, _BAD))
    proof.average("only a bad round makes a run fail", lucky, luck_is_enough)
    return proof.qed("the union bound", union_bound(function([k, omega], _BAD), K, _BAD_CHANCE))
