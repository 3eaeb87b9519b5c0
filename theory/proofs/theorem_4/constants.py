"""Why each of Theorem 4's T, L, K and m is large enough."""

from dataclasses import dataclass
from functools import cached_property

from splitindex.theory.definitions import *
from splitindex.theory.definitions.figure_3 import E, K, L, T
from splitindex.theory.definitions.schedule import COVERED, FINITE, IN_RANGE, Constants
from splitindex.theory.library.exponentials import (
    exp_monotone,
    exp_of_negative,
    log_below_tangent,
    log_monotone,
    log_of_one,
    log_of_product,
    ratio_times_divisor,
)
from splitindex.theory.proofs.theorem_4.runs import ENOUGH_ROUNDS
from splitindex.theory.tactics import *


def within(*values: Term) -> Theorem:
    """Each of these is in (0, 1]."""
    return by(all_of(*((value > 0) & (value <= 1) for value in values)), assume(IN_RANGE))


@dataclass(frozen=True)
class Sufficiency:
    """The theorems on one row of constants."""

    row: Constants

    def value_of(self, name: Term) -> Theorem:
        return by(self.row.equations[name], assume(self.row.formula))

    @cached_property
    def radius_is_small(self) -> Theorem:
        return by(all_of(*self.row.radius_range), assume(self.row.formula))

    @cached_property
    def phases_suffice(self) -> Theorem:
        """T ≥ 1, and 2⁻ᵀ is at most the share of ε."""
        fine = ratio(self.row.shares, epsilon)
        inverse = ratio_times_divisor(self.row.shares, epsilon), within(epsilon)
        large = algebra(fine >= self.row.shares, *inverse)
        log_2 = by(
            (log(2) > 0) & equal(log(HALF), -log(2)),
            log_of_product(2, HALF),
            log_of_one(),
            log_below_tangent(HALF),
        )
        halvings = algebra(
            T * log(2) >= log(fine),
            by(lg(fine) <= T, self.value_of(T)),
            ratio_times_divisor(log(fine), log(2)),
            log_2,
        )
        above = by((fine > 1) >> (log(fine) > 0), log_monotone(fine, 1), log_of_one(), large)
        some_phase = algebra((fine > 1) >> (T > 0), halvings, above, log_2)
        exponent = algebra(T * log(HALF) <= -log(fine), halvings, log_2)
        small = by(
            power(HALF, T) <= exp(-log(fine)), exponent, exp_monotone(T * log(HALF), -log(fine))
        )
        undone = algebra(
            equal(exp(-log(fine)) * self.row.shares, epsilon),
            exp_of_negative(log(fine)),
            by(equal(exp(log(fine)), fine), exp_of_log(fine), large),
            *inverse,
        )
        return by(
            (T >= 1) & (self.row.shares * power(HALF, T) <= epsilon),
            self.value_of(T),
            large,
            some_phase,
            small,
            undone,
            name="T halvings bring the length down to its share of ε",
        )

    @cached_property
    def rounds_suffice(self) -> Theorem:
        """ln E < ρL ≤ ln E + ρ, and K ≥ 1."""
        quotient = ratio(log(E), rho)
        edges = by((n <= E) & (E >= 1), self.value_of(E))
        rounded = by((quotient < L) & (quotient + 1 >= L), self.value_of(L))
        bounds = algebra(
            (log(E) < rho * L) & (rho * L <= log(E) + rho) & (L > 0),
            rounded,
            ratio_times_divisor(log(E), rho),
            within(rho),
            by(log(E) >= 0, edges, log_monotone(1, E), log_of_one()),
        )
        factors = by((T >= 1) & (L >= 1), bounds, self.phases_suffice)
        return by(
            ENOUGH_ROUNDS & (rho * L <= log(E) + rho) & (K >= 1),
            edges,
            bounds,
            self.value_of(K),
            algebra(K >= 1, factors, self.value_of(K)),
            name="L rounds can empty Q",
        )

    @cached_property
    def odds_are_long(self) -> Theorem:
        odds = (self.row.odds >= 1) & equal(self.row.odds * delta, self.row.shares * K)
        inverse = ratio_times_divisor(self.row.odds.args[0].args[1], delta)
        return algebra(odds, inverse, by(K >= 1, self.rounds_suffice), within(delta))

    @cached_property
    def draws_suffice(self) -> Theorem:
        """ln(odds) ≤ τm ≤ ln(odds) + τ."""
        needed = log(self.row.odds)
        quotient = ratio(needed, tau)
        return algebra(
            (needed <= tau * m) & (tau * m <= needed + tau) & (m >= 0),
            by((quotient <= m) & (m <= quotient + 1), self.value_of(m)),
            ratio_times_divisor(needed, tau),
            within(tau),
            by(needed >= 0, self.odds_are_long, log_monotone(1, self.row.odds), log_of_one()),
        )

    @cached_property
    def misses_are_rare(self) -> Theorem:
        miss, needed = exp(-(tau * m)), log(self.row.odds)
        rare = by(miss <= exp(-needed), self.draws_suffice, exp_monotone(-(tau * m), -needed))
        inverse = by(
            equal(self.row.odds * exp(-needed), 1),
            exp_of_negative(needed),
            exp_of_log(self.row.odds),
            self.odds_are_long,
        )
        return algebra(
            self.row.shares * (K * miss) <= delta,
            rare,
            inverse,
            self.odds_are_long,
            within(delta),
            name="m draws a round keep the misses to their share of δ",
        )


ON_FINITE, ON_COVER = Sufficiency(FINITE), Sufficiency(COVERED)
