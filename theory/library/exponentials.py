"""Facts about exp, log, `ratio` and `power`, derived from the three axioms on exp and log.

Each lemma is proved once, for variables. Calling it gives its instance at the arguments.
"""

from collections.abc import Callable
from functools import cache, wraps
from inspect import signature

from splitindex.theory.definitions import *
from splitindex.theory.tactics import *


def _lemma(prove: Callable[..., Theorem]) -> Callable[..., Theorem]:
    """A parameter called n stands for an integer, and any other for a real number."""
    names = [variable(name, INT if name == "n" else REAL) for name in signature(prove).parameters]
    general = cache(lambda: for_all(names, prove(*names)))

    @wraps(prove)
    def instance(*values: Operand) -> Theorem:
        return use(general(), *values)

    return instance


def _exp_of(whole: Term, first: Operand, second: Operand) -> Theorem:
    """exp(whole) = exp(first)·exp(second), where the two add up to the whole."""
    return by(equal(exp(whole), exp(first) * exp(second)), exp_of_sum(first, second))


@_lemma
def exp_of_zero() -> Theorem:
    """exp 0 = 1."""
    squared = by(equal(exp(0), exp(0) * exp(0)), exp_of_sum(0, 0))
    return algebra(equal(exp(0), 1), squared, exp_above_tangent(0))


@_lemma
def exp_of_negative(a: Term) -> Theorem:
    """exp a · exp(−a) = 1."""
    return by(equal(exp(a) * exp(-a), 1), exp_of_sum(a, -a), exp_of_zero())


@_lemma
def exp_positive(a: Term) -> Theorem:
    """exp a > 0."""
    return algebra(exp(a) > 0, _exp_of(a, a / 2, a / 2), exp_of_negative(a))


@_lemma
def exp_tangent(a: Term, b: Term) -> Theorem:
    """exp b ≥ exp a · (1 + b − a)."""
    facts = _exp_of(b, a, b - a), exp_above_tangent(b - a), exp_positive(a)
    return algebra(exp(b) >= exp(a) * (1 + b - a), *facts)


@_lemma
def exp_monotone(a: Term, b: Term) -> Theorem:
    """a ≤ b if and only if exp a ≤ exp b."""
    facts = exp_tangent(a, b), exp_tangent(b, a), exp_positive(a), exp_positive(b)
    return algebra(equal(a <= b, exp(a) <= exp(b)), *facts)


@_lemma
def exp_below_chord(share: Term, a: Term) -> Theorem:
    """0 ≤ share ≤ 1 ⇒ exp(share·a) ≤ 1 − share + share·exp a."""
    middle = share * a
    chord = given([share >= 0, share <= 1], exp(middle) <= 1 - share + share * exp(a))
    return algebra(chord, exp_tangent(middle, a), exp_tangent(middle, 0), exp_of_zero())


@_lemma
def log_of_exp(a: Term) -> Theorem:
    """log(exp a) = a."""
    back = log(exp(a))
    both_ways = exp_monotone(a, back), exp_monotone(back, a)
    return by(equal(back, a), exp_positive(a), exp_of_log(exp(a)), *both_ways)


@_lemma
def log_of_one() -> Theorem:
    """log 1 = 0."""
    return by(equal(log(1), 0), log_of_exp(0), exp_of_zero())


@_lemma
def log_monotone(a: Term, b: Term) -> Theorem:
    """For a, b > 0: a ≤ b if and only if log a ≤ log b."""
    goal = given([a > 0, b > 0], equal(a <= b, log(a) <= log(b)))
    return by(goal, exp_monotone(log(a), log(b)), exp_of_log(a), exp_of_log(b))


@_lemma
def log_of_product(a: Term, b: Term) -> Theorem:
    """a, b > 0 ⇒ log(a·b) = log a + log b."""
    positive, added = [a > 0, b > 0], log(a) + log(b)
    facts = exp_of_sum(log(a), log(b)), exp_of_log(a), exp_of_log(b)
    product = algebra(given(positive, equal(exp(added), a * b)), *facts)
    return by(given(positive, equal(log(a * b), added)), product, log_of_exp(added))


@_lemma
def log_below_tangent(a: Term) -> Theorem:
    """a > 0 ⇒ log a ≤ a − 1."""
    return by((a > 0) >> (log(a) <= a - 1), exp_above_tangent(log(a)), exp_of_log(a))


@_lemma
def ratio_times_divisor(a: Term, b: Term) -> Theorem:
    """b > 0 ⇒ (a/b)·b = a."""
    return algebra((b > 0) >> equal(ratio(a, b) * b, a), exp_of_negative(log(b)), exp_of_log(b))


@_lemma
def power_of_zero_exponent(b: Term) -> Theorem:
    """b ≥ 0 ⇒ b⁰ = 1."""
    return by((b >= 0) >> equal(power(b, 0), 1), exp_of_zero())


@_lemma
def power_positive(b: Term, a: Term) -> Theorem:
    """b > 0 ⇒ bᵃ > 0."""
    return by((b > 0) >> (power(b, a) > 0), exp_positive(a * log(b)))


@_lemma
def power_of_successor(b: Term, a: Term) -> Theorem:
    """b, a ≥ 0 ⇒ bᵃ⁺¹ = b·bᵃ."""
    goal = given([b >= 0, a >= 0], equal(power(b, a + 1), b * power(b, a)))
    return algebra(goal, _exp_of((a + 1) * log(b), a * log(b), log(b)), exp_of_log(b))


@_lemma
def power_monotone(b: Term, c: Term, a: Term) -> Theorem:
    """0 ≤ b ≤ c and a ≥ 0 ⇒ bᵃ ≤ cᵃ."""
    small, large = a * log(b), a * log(c)
    scaled = algebra(given([b > 0, b <= c, a >= 0], small <= large), log_monotone(b, c))
    goal = given([b >= 0, b <= c, a >= 0], power(b, a) <= power(c, a))
    at_zero = by(given([c >= 0, equal(a, 0)], equal(power(c, a), 1)), power_of_zero_exponent(c))
    return by(goal, scaled, exp_monotone(small, large), exp_positive(large), at_zero)


@_lemma
def power_decreasing(b: Term, a: Term, c: Term) -> Theorem:
    """0 ≤ b ≤ 1 and 0 ≤ a ≤ c ⇒ bᶜ ≤ bᵃ."""
    small, large = c * log(b), a * log(b)
    scaled = algebra(given([b > 0, b <= 1, a <= c], small <= large), log_below_tangent(b))
    goal = given([b >= 0, b <= 1, a >= 0, a <= c], power(b, c) <= power(b, a))
    return by(goal, scaled, exp_monotone(small, large))


@_lemma
def power_below_exp(a: Term, m: Term) -> Theorem:
    """a ≤ 1 and m ≥ 0 ⇒ (1−a)ᵐ ≤ exp(−(a·m))."""
    small, large = m * log(1 - a), -(a * m)
    scaled = algebra(given([a < 1, m >= 0], small <= large), log_below_tangent(1 - a))
    goal = given([a <= 1, m >= 0], power(1 - a, m) <= exp(large))
    facts = exp_monotone(small, large), exp_positive(large), exp_above_tangent(large)
    return algebra(goal, scaled, *facts)


@_lemma
def bernoulli(a: Term, n: Term) -> Theorem:
    """n ≥ 0 ⇒ (a ≤ 1 ⇒ (1−a)ⁿ ≥ 1 − n·a), for an integer n."""

    def holds(m: Term) -> Term:
        return (a <= 1) >> (power(1 - a, m) >= 1 - m * a)

    step = algebra(((n >= 0) & holds(n)) >> holds(n + 1), power_of_successor(1 - a, n))
    return use(by_induction(n, holds(n), power_of_zero_exponent(1 - a), step), n)
