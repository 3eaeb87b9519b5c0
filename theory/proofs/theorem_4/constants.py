"""Why each of Theorem 4's T, L, K and m is large enough."""

from splitindex.theory.definitions import *
from splitindex.theory.definitions.figure_3 import E, K, L, T, cover_radius, length
from splitindex.theory.definitions.schedule import COVERED, FINITE, IN_RANGE, IS_PHASE, Constants
from splitindex.theory.library.exponentials import *
from splitindex.theory.tactics import *

BOUNDS = (
    *(T >= 1, L >= 1, K >= 1, m >= 1, rho > 0, tau <= 1, cover_radius >= 0),
    *(n <= E, log(E) < rho * L, equal(K, T * L), length(T) + cover_radius <= epsilon),
)
_REACH = if_else(equal(t, 1), 1, length(t - 1) + cover_radius)
LENGTHS = forall(t, IS_PHASE >> ((length(t) >= 0) & (4 * length(t) >= _REACH)))
suffice = define(
    "Suffice",
    [cover_radius],
    all_of(*BOUNDS, LENGTHS),
    "L rounds can empty Q, the lengths fall slowly, and the last one leaves room for ε0",
)
MISS = exp(-(tau * m))


def _sufficiency(row: Constants, radius: Operand) -> Lemma:
    """The lemma on one row of constants, in which the cover has this radius."""
    fine, needed = ratio(row.shares, epsilon), log(row.odds)
    short, rare = row.shares * power(HALF, T) <= epsilon, row.shares * K * MISS <= delta
    few_rounds, few_draws = rho * L <= log(E) + rho, tau * m <= needed + tau

    @lemma(states=given([IN_RANGE, row.formula], suffice(radius) & rare & few_rounds & few_draws))
    def constants_suffice(goal: Term) -> Theorem:
        """The constants suffice, m draws rarely miss, and neither L nor m is larger than needed."""
        proof = Proof(goal, log_of_two())
        proof.have("", (lg(fine) <= T) & (epsilon > 0))
        proof.calculate("", T * log(HALF) <= -log(fine), *quotients(lg(fine)), log_of_two)
        logs = in_logs(fine >= row.shares, epsilon <= 1, short)
        proof.have("T halvings bring the length down to its share of ε", (T >= 1) & short, logs)
        halves = power_of_successor(HALF, t - 1), power_of_zero_exponent(HALF)
        slowly = bind(cover_radius, LENGTHS)(radius)
        with proof.showing("each length is at least half the one before", slowly, at=[t - 1]) as at:
            at.know(*halves, power_positive(HALF, t))

        rounds, enough = ratio(log(E), rho), (log(E) < rho * L) & few_rounds & (L > 0)
        proof.have("", all_of(rho > 0, log(E) >= 0, rounds < L, rounds + 1 >= L), in_logs(E >= 1))
        proof.calculate("L rounds can empty Q", enough, *quotients(rounds))
        proof.have("", K >= 1)

        draws, odds = ratio(needed, tau), in_logs(row.odds > 1, row.shares * K > delta, rare)
        proof.have("", all_of(tau > 0, needed > 0, draws <= m, m <= draws + 1), odds)
        proof.calculate(
            "", (needed <= tau * m) & few_draws & (m > 0), ratio_times_divisor(needed, tau)
        )
        proof.have("m draws a round keep the misses to their share of δ", rare, odds)
        return proof.conclude("", at=[T])

    return constants_suffice


on_finite, on_cover = _sufficiency(FINITE, 0), _sufficiency(COVERED, cover_radius)
