"""Theorem 2 (section 2.3): an adversary answers each query so as to leave the most edges."""

from fractions import Fraction

from splitindex.theory.claims.theorem_2 import MANY_ALIVE, OUTLASTS, alive, majority
from splitindex.theory.definitions import *
from splitindex.theory.library.exponentials import (
    exp_below_chord,
    exp_monotone,
    ratio_times_divisor,
)
from splitindex.theory.library.sums import counted_exists, one_more
from splitindex.theory.tactics import *


def few_removed(proof: Proof, before: Term, after: Term, point: Term, *facts: Theorem) -> Theorem:
    """Unless the point ρ-splits Q_ε, the majority answer removes at most ρ|Q_ε| edges.

    The facts show that a long edge i that was there `before`, and survives, is there `after`.
    """
    kept = is_long(i) & survives(i, point, majority(point))
    each = indicator(after) + indicator(is_long(i)) >= indicator(before) + indicator(kept)
    return proof.step(
        "the majority answer to a point that does not split removes at most ρ|Q_ε| edges",
        splits(*Q, epsilon, point, rho) | (count(i, n, after) >= count(i, n, before) - rho * size),
        summed(i, n, each, *facts),
    )


def prove_adversary(statement: Term) -> Theorem:
    proof = Proof(statement)
    unrolled = one_more(bind(s, OUTLASTS), t)
    at_first = summed(i, n, equal(indicator(alive(i, 0)), indicator(is_long(i))), unrolled)
    step = few_removed(proof, alive(i, t), alive(i, t + 1), asked(t), unrolled, assume(t >= 0))
    useless = proof.step("", in_range(t, k) >> ~splits(*Q, epsilon, asked(t), rho), at=[t])
    left = (t <= k) >> (count(i, n, alive(i, t)) >= (1 - t * rho) * size)
    always = by_induction(t, left, at_first, discharge(t >= 0, step), useless, *proof.known)
    many = proof.step("so k answers leave at least (1 − kρ)|Q_ε|", MANY_ALIVE, use(always, k))
    numeric = [fact for fact in proof.known if fact.conclusion.op in ("<", "<=", ">")]
    positive = algebra(count(i, n, alive(i, k)) > 0, many, *numeric)
    return proof.qed("which is more than none", positive, counted_exists(bind(i, alive(i, k)), n))


def prove_miss(statement: Term) -> Theorem:
    proof = Proof(statement)
    half, inverse = log(Fraction(1, 2)), ratio(1, tau)
    chord = algebra(
        exp(2 * tau * half) <= 1 - tau,
        exp_below_chord(2 * tau, half),
        exp_of_log(Fraction(1, 2)),
        *proof.known,
        name="exp lies below its chord",
    )
    logs = proof.step(
        "take logarithms",
        2 * tau * half <= log(1 - tau),
        chord,
        exp_monotone(2 * tau * half, log(1 - tau)),
        exp_of_log(1 - tau),
    )
    exponent = inverse * log(1 - tau)
    divided = algebra(
        half + half <= exponent, logs, ratio_times_divisor(1, tau), *proof.known, name="divide by τ"
    )
    quarter = algebra(
        equal(exp(half + half), Fraction(1, 4)), exp_of_sum(half, half), exp_of_log(Fraction(1, 2))
    )
    return proof.qed("exponentiate", divided, quarter, exp_monotone(half + half, exponent))
