"""The decay of the edges: if each round draws a ρ-splitter, the run stops within K rounds."""

from functools import cache

from splitindex.theory.claims.theorem_4 import ALWAYS_HIT, hit
from splitindex.theory.definitions import *
from splitindex.theory.definitions.figure_3 import (
    E,
    K,
    L,
    T,
    asks,
    edges,
    in_q,
    left,
    left_by,
    phase,
    q_size,
    query,
    running,
)
from splitindex.theory.library.exponentials import (
    log_below_tangent,
    log_monotone,
    log_of_one,
    log_of_product,
)
from splitindex.theory.proofs.theorem_4.runs import (
    ENOUGH_ROUNDS,
    RANGES,
    at_the_start,
    choosing,
    keeping,
    moves_on,
    pairs_are_counted,
)
from splitindex.theory.tactics import *


def _not_empty(round_: Operand) -> Term:
    return running(omega, round_) >> (q_size(omega, round_) > 0)


@cache
def _work_is_left() -> Theorem:
    return by_induction(k, _not_empty(k), at_the_start()[1], moves_on())


def _answer_leaves_little() -> Theorem:
    """A query leaves at most what its worse answer does."""
    point = query(omega, k)
    after = indicator(in_q(omega, k + 1, phase(omega, k), i))
    cases = []
    for answer in (TRUE, FALSE):
        told = (k >= 0) & asks(omega, k) & equal(label(target, point), answer)
        kept = after <= indicator(left_by(omega, point, answer))
        cases.append(
            discharge(told, summed(i, n, kept, assume(told), keeping(u(i)), keeping(v(i))))
        )
    little = edges(omega, k + 1, phase(omega, k)) <= left(omega, k, point)
    return by(given([k >= 0, asks(omega, k)], little), *cases, pairs_are_counted())


def _a_hit_shrinks() -> Theorem:
    before, after = q_size(omega, k), edges(omega, k + 1, phase(omega, k))
    useful = algebra((before > 0) >> ((1 - rho) * before < before), by(rho > 0, assume(RANGES)))
    a_hit = [k >= 0, running(omega, k), hit(omega, k)]
    shrinks = by(
        given(a_hit, after <= (1 - rho) * before),
        choosing(),
        useful,
        use(_work_is_left(), k),
        _answer_leaves_little(),
        at=[],
        name="a round that draws a ρ-splitter shrinks Q by the factor 1 − ρ",
    )
    shrunk = (1 - rho) * before
    positive = [before > 0, after > 0, after <= shrunk]
    in_logs = algebra(
        given(positive, log(after) <= log(before) - rho),
        log_monotone(after, shrunk),
        log_of_product(1 - rho, before),
        log_below_tangent(1 - rho),
    )
    goal = given([*a_hit, after > 0], log(after) <= log(before) - rho)
    return by(goal, shrinks, in_logs, use(_work_is_left(), k))


def _spent(round_: Operand) -> Term:
    """How far the run is into its phase, had each earlier phase taken all its L rounds."""
    return round_ - (phase(omega, round_) - 1) * L


def _decayed(round_: Operand) -> Term:
    return log(q_size(omega, round_)) <= log(E) - rho * _spent(round_)


def _log_of_size(round_: Operand) -> Theorem:
    """A nonempty Q has between 1 and E edges."""
    now = q_size(omega, round_)
    counted = summed(i, n, indicator(in_q(omega, round_, phase(omega, round_), i)) <= 1)
    at_most = by(now <= E, counted, pairs_are_counted(), assume(ENOUGH_ROUNDS))
    facts = log_monotone(now, E), log_monotone(1, now), log_of_one()
    return by((now > 0) >> ((log(now) >= 0) & (log(now) <= log(E))), at_most, *facts)


@cache
def stops_in_time() -> Theorem:
    enough = by((log(E) < rho * L) & (rho > 0) & (L >= 1), assume(ENOUGH_ROUNDS), assume(RANGES))
    in_time = by(
        given([q_size(omega, k) > 0, _decayed(k)], _spent(k) < L),
        algebra(given([log(q_size(omega, k)) >= 0, _decayed(k)], _spent(k) < L), enough),
        _log_of_size(k),
        name="so no phase outlasts its L rounds, as E(1−ρ)ᴸ < 1",
    )

    def afresh(round_: Operand, when: Term) -> Theorem:
        return algebra(
            given([when, q_size(omega, round_) > 0], _decayed(round_)), enough, _log_of_size(round_)
        )

    before, after = phase(omega, k), phase(omega, k + 1)
    logs = log(q_size(omega, k + 1)) <= log(q_size(omega, k)) - rho
    same_phase = algebra(given([equal(before, after), _decayed(k), logs], _decayed(k + 1)))
    later = algebra(given([after >= before + 1, _spent(k) + 1 <= L], _spent(k + 1) <= 0), enough)
    first = algebra((phase(omega, 0) >= 1) >> (_spent(0) <= 0), enough)
    decay = by_induction(
        k,
        given([k <= K, running(omega, k)], _decayed(k)),
        at_the_start()[1],
        first,
        afresh(0, _spent(0) <= 0),
        use(assume(ALWAYS_HIT), k),
        moves_on(),
        use(_work_is_left(), k),
        _a_hit_shrinks(),
        same_phase,
        in_time,
        later,
        afresh(k + 1, _spent(k + 1) <= 0),
        name="the decay of the edges: ln |Q| falls by ρ in each round of a phase",
    )
    total_rounds = by(equal(K, T * L) & (T >= 1), assume(ENOUGH_ROUNDS), assume(RANGES))
    overdue = algebra((K >= 0) & (running(omega, K) >> (_spent(K) >= L)), total_rounds, enough)
    facts = use(decay, K), use(generalise(k, in_time), K), use(_work_is_left(), K), overdue
    return by(
        ALWAYS_HIT >> ~running(omega, K),
        discharge(ALWAYS_HIT, by(~running(omega, K), *facts)),
        name="if every round draws a splitter, the run stops within K = TL rounds",
    )
