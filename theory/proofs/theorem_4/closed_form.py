"""The closed form: with Haussler's cover a suitable ε₀ exists, and K = Õ(d/ρ).

Write F = 2e/ε₀, λ = ln F, A = 8Td/(ρτδ) and a = ln A. Every logarithm is bounded by a tangent.
"""

from fractions import Fraction
from functools import cache

from splitindex.theory.claims.facts import FACTS
from splitindex.theory.claims.theorem_4 import (
    ALL_PAIRS_OF_N,
    FINE_ENOUGH,
    IS_A,
    SHRINKAGE,
    WITHIN_HAUSSLER,
    A,
    F,
    lam,
    log_a,
)
from splitindex.theory.definitions import *
from splitindex.theory.definitions.figure_3 import E, K, L, T, cover_radius
from splitindex.theory.definitions.schedule import COVERED, RARELY_SEPARATED
from splitindex.theory.library.exponentials import (
    exp_of_negative,
    exp_positive,
    exp_tangent,
    log_below_tangent,
    log_monotone,
    log_of_exp,
    log_of_one,
    log_of_product,
    ratio_times_divisor,
)
from splitindex.theory.proofs.theorem_4.constants import ON_COVER, within
from splitindex.theory.tactics import *


@cache
def _tangents() -> Theorem:
    b, c = variable("b", REAL), variable("c", REAL)
    below = given([b > 0, c > 0], b * (log(c) - log(b)) <= c - b)
    return for_all(
        [b, c], algebra(below, exp_tangent(log(b), log(c)), exp_of_log(b), exp_of_log(c))
    )


def _tangent(at: Operand, value: Operand) -> Theorem:
    return use(_tangents(), at, value)


@cache
def _scalings() -> Theorem:
    b, c, d = (variable(name, REAL) for name in "bcd")
    kept = given([b >= 0, c <= d], b * c <= b * d) & given([b > 0, b * c <= b * d], c <= d)
    return for_all([b, c, d], algebra(kept))


def _scaled(factor: Operand, small: Operand, large: Operand) -> Theorem:
    """Multiplying by a positive factor keeps an inequality, and so does cancelling it."""
    return use(_scalings(), factor, small, large)


@cache
def _numbers() -> Theorem:
    """The logarithms of 2, 8 and 10, from the ten small steps between ln 10 and ln 20."""
    steps = [_tangent(*pair) for b in range(10, 20) for pair in ((b, b + 1), (b + 1, b))]
    doublings = [log_of_product(2, b) for b in (2, 4, 8, 10)]
    bounds = (log(2) >= Fraction(2, 3)) & (log(2) <= Fraction(18, 25))
    others = equal(log(8), 3 * log(2)) & (log(10) <= 3 * log(2) + Fraction(1, 4))
    return by(bounds & others, *steps, *doublings, _tangent(16, 20))


@cache
def _fineness() -> Theorem:
    positive = assume(cover_radius > 0), exp_positive(1)
    inverse = ratio_times_divisor(2 * exp(1), cover_radius)
    product = algebra((F > 0) & equal(F * cover_radius, 2 * exp(1)), inverse, *positive)
    return by(
        (F > 0) & equal(lam, log(2) + 1 - log(cover_radius)) & (lam >= 1),
        product,
        *positive,
        log_of_product(F, cover_radius),
        log_of_product(2, exp(1)),
        log_of_exp(1),
        log_below_tangent(cover_radius),
        ON_COVER.radius_is_small,
        within(epsilon),
        _numbers(),
    )


def _few_queries(factor: int) -> Theorem:
    """ρK ≤ factor·T·d·λ."""
    positive = by((F > 0) & (lam >= 1), _fineness())
    exponent = dim * log(F * lam)
    members = by(
        log(N) <= log(2) + dim * (lam + log(lam)),
        *map(assume, (N >= 1, WITHIN_HAUSSLER)),
        positive,
        algebra(F * lam > 0, positive),
        log_monotone(N, 2 * exp(exponent)),
        log_of_product(2, exp(exponent)),
        log_of_exp(exponent),
        log_of_product(F, lam),
    )
    pairs = by(
        equal(log(E), 0) | (log(E) <= 2 * log(N) - log(2)),
        ON_COVER.value_of(E),
        assume(N >= 1),
        algebra(2 * n <= N * N, assume(N >= 1), assume(ALL_PAIRS_OF_N)),
        log_monotone(2 * n, N * N),
        log_of_product(2, n),
        log_of_product(N, N),
        log_of_one(),
    )
    tangent = algebra(
        (dim * (lam + log(lam)) <= 2 * (dim * lam) - 1) & (dim * lam >= 1),
        log_below_tangent(lam),
        positive,
        assume(dim >= 1),
    )
    a_phase = by(
        rho * L <= factor * (dim * lam),
        members,
        pairs,
        tangent,
        ON_COVER.rounds_suffice,
        within(rho),
        _numbers(),
        name="on a cover of Haussler's size, a phase takes O(d·ln(1/ε₀)/ρ) rounds",
    )
    phases = by(T >= 1, ON_COVER.phases_suffice)
    return algebra(rho * K <= factor * T * dim * lam, a_phase, phases, ON_COVER.value_of(K))


@cache
def _a_is_large() -> Theorem:
    small = rho * tau * delta
    factors = algebra((small > 0) & (small <= 1), within(rho, tau, delta))
    phases = by(T >= 1, ON_COVER.phases_suffice)
    large = algebra(T * dim >= 1, phases, assume(dim >= 1))
    b, c = variable("b", REAL), variable("c", REAL)
    law = for_all([b, c], algebra(given([b > 0, b <= 1, c >= 1, equal(A * b, 8 * c)], A >= 8)))
    facts = use(law, small, T * dim), factors, large, assume(IS_A)
    return by((A >= 8) & (log_a >= 2), *facts, log_monotone(8, A), _numbers())


def _logarithms_are_outrun() -> Theorem:
    """ε₀·A·λ·(a + ln λ + 1) ≤ 1, since ε₀ falls faster than its logarithm grows."""
    large, fine, z = _a_is_large(), _fineness(), SHRINKAGE
    radius = assume(cover_radius > 0)
    factors = algebra((cover_radius * (10 * A) > 0) & (log_a * log_a > 0) & (z > 0), large, radius)
    s, mu = -log(z), log_a + log(lam) + 1
    w = exp(s / 2)
    linear = by(
        (s >= 0)
        & (lam <= Fraction(19, 5) * log_a + s)
        & (mu <= Fraction(13, 5) * log_a + s)
        & (mu >= 0),
        *(large, fine, factors, radius, assume(FINE_ENOUGH), _numbers()),
        log_below_tangent(z),
        log_of_product(cover_radius * (10 * A), log_a * log_a),
        log_of_product(cover_radius, 10 * A),
        log_of_product(10, A),
        log_of_product(log_a, log_a),
        *(_tangent(2, log_a), _tangent(8, lam), log_monotone(1, lam), log_of_one()),
    )
    root = by(
        equal(w * w * z, 1), exp_of_sum(s / 2, s / 2), exp_of_negative(s), exp_of_log(z), factors
    )
    growth = algebra(log_a * w >= log_a + s, exp_above_tangent(s / 2), by(s >= 0, linear), large)
    b, c, grown = (variable(name, REAL) for name in "bcw")
    below = [b >= 0, c >= 0, b <= Fraction(19, 5) * grown, c <= Fraction(13, 5) * grown]
    law = for_all([b, c, grown], algebra(given(below, b * c <= 10 * (grown * grown))))
    product = by(
        lam * mu <= 10 * ((log_a * w) * (log_a * w)),
        use(law, lam, mu, log_a * w),
        linear,
        growth,
        fine,
    )
    scale = algebra(cover_radius * A > 0, large, radius)
    top = 10 * ((log_a * w) * (log_a * w))
    return by(
        cover_radius * A * (lam * mu) <= 1,
        _scaled(cover_radius * A, lam * mu, top),
        scale,
        product,
        algebra(equal(cover_radius * A * top, w * w * z)),
        root,
        name="ε₀ falls faster than its logarithm grows",
    )


def _radius_fits(queries: Theorem) -> Theorem:
    """2mKε₀ ≤ δ."""
    mu, odds, large, fine = log_a + log(lam) + 1, COVERED.odds, _a_is_large(), _fineness()
    positive = by((A > 0) & (lam > 0), large, fine)
    long_odds, draws = ON_COVER.odds_are_long, ON_COVER.draws_suffice
    spread = algebra(equal(8 * (T * dim) * lam, rho * delta * (A * lam * tau)), assume(IS_A))
    stake = algebra(equal(rho * delta * odds, 2 * (rho * K)), long_odds)
    short_odds = by(
        odds <= A * lam * tau,
        _scaled(rho * delta, odds, A * lam * tau),
        algebra(rho * delta > 0, within(rho, delta)),
        *(spread, stake, queries),
        algebra(equal(8 * (T * dim) * lam, 2 * (4 * T * dim * lam))),
    )
    few_draws = by(
        tau * m <= mu,
        *(short_odds, long_odds, draws, positive, within(tau)),
        algebra((A * lam * tau <= A * lam) & (A * lam > 0), positive, within(tau)),
        log_monotone(odds, A * lam),
        log_of_product(A, lam),
        name="a round takes O(ln(A·λ)/τ) draws",
    )
    share, weight = m * cover_radius, cover_radius * A * lam
    signs = algebra(
        (share >= 0) & (weight > 0), by(m >= 0, draws), assume(cover_radius > 0), positive
    )
    below_one = by(
        share * odds <= 1,
        *(signs, short_odds, few_draws, _logarithms_are_outrun()),
        _scaled(share, odds, A * lam * tau),
        _scaled(weight, tau * m, mu),
        algebra(equal(share * (A * lam * tau), weight * (tau * m))),
        algebra(equal(weight * mu, cover_radius * A * (lam * mu))),
    )
    return by(
        RARELY_SEPARATED,
        _scaled(delta, share * odds, 1),
        *(below_one, within(delta)),
        algebra(equal(delta * (share * odds), 2 * m * K * cover_radius), long_odds),
        name="so this ε₀ is small enough for the theorem",
    )


def prove_closed_form(proof: Proof, factor: int) -> Theorem:
    queries, most = _few_queries(factor), factor * T * dim * lam
    divided = by(
        ratio(most, rho) >= K,
        _scaled(rho, K, ratio(most, rho)),
        algebra(equal(rho * ratio(most, rho), most), ratio_times_divisor(most, rho), within(rho)),
        *(queries, within(rho)),
    )
    cover = use(assume(FACTS["haussler-cover"].statement), H, cover_radius, dim)
    facts = divided, _radius_fits(queries), cover, within(epsilon), *proof.known
    return proof.qed("", by(proof.goal, *facts))
