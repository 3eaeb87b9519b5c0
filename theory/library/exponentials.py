"""Lemmas on exp, log, `ratio` and `power`, from the three axioms on exp and log."""

from collections.abc import Callable, Iterator
from itertools import permutations

from splitindex.theory.definitions import *
from splitindex.theory.language.syntax import closed_parts, expose, spine
from splitindex.theory.tactics import *

a, b, c = (variable(name, REAL) for name in "abc")


def _exp_of(whole: Term, first: Operand, second: Operand) -> Theorem:
    """exp(whole) = exp(first)·exp(second), where the two add up to the whole."""
    return by(equal(exp(whole), exp(first) * exp(second)), exp_of_sum(first, second))


@lemma(states=equal(exp(0), 1))
def exp_of_zero(goal: Term) -> Theorem:
    """exp is 1 at 0."""
    return algebra(goal, _exp_of(as_term(0), 0, 0), exp_above_tangent(0))


@lemma(a, states=equal(exp(a) * exp(-a), 1))
def exp_of_negative(goal: Term) -> Theorem:
    """Negating the exponent gives the inverse."""
    return by(goal, exp_of_sum(a, -a), exp_of_zero())


@lemma(a, states=exp(a) > 0)
def exp_positive(goal: Term) -> Theorem:
    """exp is positive."""
    return algebra(goal, _exp_of(a, a / 2, a / 2), exp_of_negative(a))


@lemma(a, b, states=exp(b) >= exp(a) * (1 + b - a))
def exp_tangent(goal: Term) -> Theorem:
    """exp lies above its tangent at a."""
    return algebra(goal, _exp_of(b, a, b - a), exp_above_tangent(b - a), exp_positive(a))


@lemma(a, b, states=equal(a <= b, exp(a) <= exp(b)))
def exp_monotone(goal: Term) -> Theorem:
    """exp rises."""
    return algebra(goal, exp_tangent(a, b), exp_tangent(b, a), exp_positive(a), exp_positive(b))


@lemma(c, a, states=given([c >= 0, c <= 1], exp(c * a) <= 1 - c + c * exp(a)))
def exp_below_chord(goal: Term) -> Theorem:
    """exp lies below its chord from 0 to a."""
    return algebra(goal, exp_tangent(c * a, a), exp_tangent(c * a, 0), exp_of_zero())


@lemma(a, states=equal(log(exp(a)), a))
def log_of_exp(goal: Term) -> Theorem:
    """The logarithm undoes exp."""
    both_ways = exp_monotone(a, log(exp(a))), exp_monotone(log(exp(a)), a)
    return by(goal, exp_positive(a), exp_of_log(exp(a)), *both_ways)


@lemma(states=equal(log(1), 0))
def log_of_one(goal: Term) -> Theorem:
    """The logarithm is 0 at 1."""
    return by(goal, log_of_exp(0), exp_of_zero())


@lemma(a, b, states=given([a > 0, b > 0], equal(a <= b, log(a) <= log(b))))
def log_monotone(goal: Term) -> Theorem:
    """The logarithm rises."""
    return by(goal, exp_monotone(log(a), log(b)), exp_of_log(a), exp_of_log(b))


@lemma(a, b, states=given([a > 0, b > 0], equal(log(a * b), log(a) + log(b))))
def log_of_product(goal: Term) -> Theorem:
    """The logarithm turns a product into a sum."""
    added = log(a) + log(b)
    facts = exp_of_sum(log(a), log(b)), exp_of_log(a), exp_of_log(b)
    product = algebra(given([a > 0, b > 0], equal(exp(added), a * b)), *facts)
    return by(goal, product, log_of_exp(added))


@lemma(a, states=(a > 0) >> (log(a) <= a - 1))
def log_below_tangent(goal: Term) -> Theorem:
    """The logarithm lies below its tangent at 1."""
    return by(goal, exp_above_tangent(log(a)), exp_of_log(a))


@lemma(a, b, states=given([a > 0, b > 0], a * (log(b) - log(a)) <= b - a))
def log_tangent(goal: Term) -> Theorem:
    """The logarithm lies below its tangent at a."""
    return algebra(goal, exp_tangent(log(a), log(b)), exp_of_log(a), exp_of_log(b))


_POWERS_OF_TWO = equal(log(HALF), -log(2)), equal(log(4), 2 * log(2)), equal(log(8), 3 * log(2))


@lemma(states=all_of(log(2) >= HALF, log(2) <= 1, *_POWERS_OF_TWO))
def log_of_two(goal: Term) -> Theorem:
    """The logarithm of 2 is between 1/2 and 1, and gives those of 1/2, 4 and 8."""
    doubles = [log_of_product(2, value) for value in (HALF, 2, 4)]
    return by(goal, *doubles, log_of_one(), log_below_tangent(2), log_below_tangent(HALF))


@lemma(a, b, states=(b > 0) >> equal(ratio(a, b) * b, a))
def ratio_times_divisor(goal: Term) -> Theorem:
    """Multiplying undoes dividing."""
    return algebra(goal, exp_of_negative(log(b)), exp_of_log(b))


@lemma(b, states=(b >= 0) >> equal(power(b, 0), 1))
def power_of_zero_exponent(goal: Term) -> Theorem:
    """The power 0 gives 1."""
    return by(goal, exp_of_zero())


@lemma(b, a, states=(b > 0) >> (power(b, a) > 0))
def power_positive(goal: Term) -> Theorem:
    """A power of a positive number is positive."""
    return by(goal, exp_positive(a * log(b)))


@lemma(b, a, states=given([b >= 0, a >= 0], equal(power(b, a + 1), b * power(b, a))))
def power_of_successor(goal: Term) -> Theorem:
    """One more in the exponent is one more factor."""
    return algebra(goal, _exp_of((a + 1) * log(b), a * log(b), log(b)), exp_of_log(b))


@lemma(b, c, a, states=given([b >= 0, b <= c, a >= 0], power(b, a) <= power(c, a)))
def power_monotone(goal: Term) -> Theorem:
    """A power rises with its base."""
    small, large = a * log(b), a * log(c)
    scaled = algebra(given([b > 0, b <= c, a >= 0], small <= large), log_monotone(b, c))
    at_zero = by(given([c >= 0, equal(a, 0)], equal(power(c, a), 1)), power_of_zero_exponent(c))
    return by(goal, scaled, exp_monotone(small, large), exp_positive(large), at_zero)


@lemma(b, a, c, states=given([b >= 0, b <= 1, a >= 0, a <= c], power(b, c) <= power(b, a)))
def power_decreasing(goal: Term) -> Theorem:
    """A power of a number up to 1 falls with its exponent."""
    small, large = c * log(b), a * log(b)
    scaled = algebra(given([b > 0, b <= 1, a <= c], small <= large), log_below_tangent(b))
    return by(goal, scaled, exp_monotone(small, large))


@lemma(b, a, states=given([b >= 0, b <= 1, a >= 0], (power(b, a) >= 0) & (power(b, a) <= 1)))
def power_in_unit(goal: Term) -> Theorem:
    """A power of a number in [0, 1] is in [0, 1]."""
    return by(goal, power_decreasing(b, 0, a), power_of_zero_exponent(b), power_positive(b, a))


@lemma(a, c, states=given([a <= 1, c >= 0], power(1 - a, c) <= exp(-(a * c))))
def power_below_exp(goal: Term) -> Theorem:
    """1 − a is at most exp(−a), and so are their powers."""
    small, large = c * log(1 - a), -(a * c)
    scaled = algebra(given([a < 1, c >= 0], small <= large), log_below_tangent(1 - a))
    facts = exp_monotone(small, large), exp_positive(large), exp_above_tangent(large)
    return algebra(goal, scaled, *facts)


@lemma(a, n, states=(n >= 0) >> ((a <= 1) >> (power(1 - a, n) >= 1 - n * a)))
def bernoulli(goal: Term) -> Theorem:
    """Bernoulli's inequality."""
    holds = bind(n, goal.args[1])
    step = algebra(((n >= 0) & holds(n)) >> holds(n + 1), power_of_successor(1 - a, n))
    return by_induction(n, holds(n), power_of_zero_exponent(1 - a), step)


def quotients(step: Term) -> Iterator[Theorem]:
    """A hint: each ratio that the step mentions, times its divisor.

    >>> from splitindex.logic import *
    >>> proof = Proof((epsilon > 0) >> (ratio(1, epsilon) > 0))
    >>> proof.calculate("divide", proof.goal, quotients)
    >>> proof.qed("")
    <Theorem ⊢ ε > 0 ⇒ 1/ε > 0>
    """
    for head, arguments in map(spine, closed_parts(step)):
        if head == lg and arguments:
            yield from quotients(lg.args[0](*arguments))
        if head == ratio and len(arguments) == 2:
            yield ratio_times_divisor(*arguments)


def analysis(step: Term) -> Iterator[Theorem]:
    """A hint: signs, tangents and monotonicity, for each exp and log that the step mentions.

    >>> from splitindex.logic import *
    >>> Proof((epsilon > 0) >> (log(epsilon) < epsilon)).conclude("a tangent", analysis)
    <Theorem ⊢ ε > 0 ⇒ ln(ε) < ε>
    """
    parts = closed_parts(step)
    exponents = [part.args[0] for part in parts if part.op == "exp"]
    logged = [part.args[0] for part in parts if part.op == "log"]
    for exponent in exponents:
        yield from (exp_positive(exponent), exp_above_tangent(exponent))
    for value in logged:
        yield from (exp_of_log(value), log_below_tangent(value))
    for pair in permutations([*exponents, *map(log, logged), as_term(0)], 2):
        yield exp_monotone(*pair)
    yield exp_of_zero()


@lemma(a, b, states=given([a > 0, b > 0], a * b > 0))
def _positive_product(goal: Term) -> Theorem:
    return algebra(goal)


def _log_by_factors(value: Term) -> Iterator[Theorem]:
    """Facts that give the value's sign and its logarithm from those of its factors."""
    value = expose(value, keep=[ratio, power])
    head, arguments = spine(value)
    if value.op == "*":
        yield from (_positive_product(*value.args), log_of_product(*value.args))
        for factor in value.args:
            yield from _log_by_factors(factor)
    elif value.op == "exp":
        yield from (exp_positive(*value.args), log_of_exp(*value.args))
    elif head == ratio:
        yield from _log_by_factors(arguments[0] * exp(-log(arguments[1])))
        yield from _log_by_factors(arguments[1])
    elif head == power:
        yield from _log_by_factors(exp(arguments[1] * log(arguments[0])))
        yield from _log_by_factors(arguments[0])


def in_logs(*relations: Term) -> Callable[[Term], Iterator[Theorem]]:
    """A hint: take logarithms of these relations, whose sides are products of positive factors.

    That makes it a linear step to multiply them together, or to divide one by another.
    """

    def facts(_: Term) -> Iterator[Theorem]:
        yield log_of_one()
        for relation in relations:
            for side, other_side in permutations(relation.args):
                yield log_monotone(side, other_side)
                yield from _log_by_factors(side)

    return facts
