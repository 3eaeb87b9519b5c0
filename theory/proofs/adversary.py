"""Theorem 2 (section 2.3): an adversary answers each query so as to leave the most edges."""

from fractions import Fraction

from theory.definitions import (
    Q,
    epsilon,
    i,
    is_long,
    k,
    n,
    rho,
    splits,
    survives,
    survivors,
    tau,
    x,
)
from theory.exponentials import (
    exp_below_chord,
    exp_monotone,
    ratio_times_divisor,
)
from theory.kernel.rules import Theorem, assume, discharge, exp_of_log, exp_of_sum
from theory.kernel.terms import INT, POINT, Term, variable
from theory.learner import s, t
from theory.lemmas import (
    counted_exists,
    summed,
)
from theory.logic import (
    FALSE,
    TRUE,
    count,
    define,
    equal,
    every,
    exp,
    in_range,
    indicator,
    log,
    power,
    ratio,
)
from theory.proofs.averaging import size
from theory.proofs.replay import one_more
from theory.tactics import Proof, algebra, by_induction, use

e, asked = variable("e", INT), variable("asked", INT, POINT)
majority = define(
    "Majority",
    [*Q, epsilon, x],
    survivors(*Q, epsilon, x, TRUE) >= survivors(*Q, epsilon, x, FALSE),
)(*Q, epsilon)
_OUTLASTS = survives(i, asked(s), majority(asked(s)))
alive = define("Alive", [*Q, epsilon, i, t], is_long(i) & every(s, t, _OUTLASTS))(*Q, epsilon)
MANY_ALIVE = count(i, n, alive(i, k)) >= (1 - k * rho) * size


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
    unrolled = one_more(_OUTLASTS, t)
    at_first = summed(i, n, equal(indicator(alive(i, 0)), indicator(is_long(i))), unrolled)
    step = few_removed(proof, alive(i, t), alive(i, t + 1), asked(t), unrolled, assume(t >= 0))
    useless = proof.step("", in_range(t, k) >> ~splits(*Q, epsilon, asked(t), rho), at=[t])
    left = (t <= k) >> (count(i, n, alive(i, t)) >= (1 - t * rho) * size)
    always = by_induction(t, left, at_first, discharge(t >= 0, step), useless, *proof.known)
    many = proof.step("so k answers leave at least (1 − kρ)|Q_ε|", MANY_ALIVE, use(always, k))
    numeric = [fact for fact in proof.known if fact.conclusion.op in ("<", "<=", ">")]
    positive = algebra(count(i, n, alive(i, k)) > 0, many, *numeric)
    return proof.qed("which is more than none", positive, counted_exists(i, n, alive(i, k)))


MISS = power(1 - tau, ratio(1, tau))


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
