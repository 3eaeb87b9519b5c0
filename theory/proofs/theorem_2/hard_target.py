"""Theorem 2, repaired, for an arbitrary learner (section 2.3).

The adversary's answers are one fixed labelling of the points. So for each outcome ω, all the
targets that give those answers share one run, and no recursion is needed to describe it.
"""

from fractions import Fraction
from functools import cache

from splitindex.theory.claims.facts import FACTS
from splitindex.theory.claims.theorem_2 import (
    ALL_AT_ONCE,
    CHANCE_UNLUCKY,
    FAILED_ENDS,
    MANY_FAIL,
    MISS,
    SETTING,
    SPLITS_HERE,
    fails,
    majority,
    p,
    unlucky,
)
from splitindex.theory.definitions import *
from splitindex.theory.definitions.learner import QUERY_WAS_DRAWN, error, output, query, uses_draws
from splitindex.theory.language.syntax import as_written, conjuncts
from splitindex.theory.library.exponentials import (
    bernoulli,
    power_decreasing,
    power_monotone,
    ratio_times_divisor,
)
from splitindex.theory.library.learner import answers_by, one_more_answer, same_run
from splitindex.theory.library.metric import triangle
from splitindex.theory.library.probability import expected_count, probability_bounds
from splitindex.theory.library.sums import argmax, counted_exists
from splitindex.theory.proofs.lemma_1 import empty_set_is_split
from splitindex.theory.proofs.theorem_2.adversary import few_removed, prove_miss
from splitindex.theory.tactics import *

e = variable("e", INT)
_REPLY = bind(x, majority(x))

unseparated = define(
    "Unseparated",
    [*Q, epsilon, omega, i, t],
    is_long(i) & answers_by(omega, u(i), _REPLY, t) & answers_by(omega, v(i), _REPLY, t),
    "edge i is long, and both its ends answer their first t queries as the adversary does",
)(*Q, epsilon, omega)


def _ends_in_s(edge: Term) -> Theorem:
    return by(in_range(edge, n) >> (S(u(edge)) & S(v(edge))), assume(edges_in(*Q, S)), at=[edge])


def _left(queries: Operand) -> Term:
    return count(i, n, unseparated(i, queries))


def _one_more_query(known: list[Theorem]) -> Theorem:
    """If some edge e is still unseparated, its ends ask the next query for all such edges."""
    proof = Proof(
        given([in_range(t, k), _left(t) > 0], _left(t + 1) >= _left(t) - rho * size), *known
    )
    remains = some(i, n, unseparated(i, t))
    proof.obtain(e, proof.step("", remains, counted_exists(bind(i, unseparated(i, t)), n)))
    point = query(omega, u(e), t)
    drawn = bind(h, QUERY_WAS_DRAWN)(u(e))
    was_drawn = proof.step("", uses_draws(S, k, m) >> drawn, _ends_in_s(e), _drawn(u(e)))
    useless = by(given([unlucky, drawn], ~splits(*Q, epsilon, point, rho)), at=[])
    shared = [
        fact
        for end in (u(i), v(i))
        for fact in (same_run(end, u(e), _REPLY), one_more_answer(end, _REPLY))
    ]
    inside = _ends_in_s(i), _ends_in_s(e)
    step = few_removed(
        proof, unseparated(i, t), unseparated(i, t + 1), point, *shared, *inside, *proof.known
    )
    return proof.qed("and no drawn point splits", step, was_drawn, useless)


def _drawn(target: Term) -> Theorem:
    case = given([uses_draws(S, k, m), S(h), in_range(t, k)], QUERY_WAS_DRAWN)
    return use(for_all([h], by(case, at=[omega, h, t])), target)


@cache
def _many_fail() -> Theorem:
    """Fix an outcome in which no draw splits. Then the learner fails on an end of many edges."""
    proof = Proof(given(SETTING, MANY_FAIL))
    starts = [one_more_answer(end(i), _REPLY) for end in (u, v)]
    at_first = summed(i, n, equal(indicator(unseparated(i, 0)), indicator(is_long(i))), *starts)
    signs = (
        summed(i, n, indicator(is_long(i)) >= 0),
        summed(i, n, indicator(unseparated(i, t + 1)) >= 0),
    )
    cost = algebra((size >= 0) >> (rho * size >= 0), assume(rho >= 0))
    left = (t <= k) >> (_left(t) >= (1 - t * rho) * size)
    always = by_induction(
        t, left, at_first, _one_more_query(proof.known), *signs, cost, *proof.known
    )
    many = proof.step(
        "so k queries leave at least (1 − kρ)|Q_ε| edges whose ends both answer as the adversary",
        _left(k) >= (1 - k * rho) * size,
        use(always, k),
    )
    one_end = proof.step(
        "both ends of such an edge get one output, which is more than ε/2 from one of them",
        (in_range(i, n) & unseparated(i, k)) >> (fails(u(i)) | fails(v(i))),
        use(for_all([t], same_run(u(i), v(i), _REPLY)), k),
        _ends_in_s(i),
        triangle(u(i), v(i), output(omega, u(i))),
    )
    each = indicator(FAILED_ENDS[0]) + indicator(FAILED_ENDS[1]) >= indicator(unseparated(i, k))
    return proof.qed("count the failures", many, summed(i, n, each, one_end))


def _chance_unlucky(proof: Proof) -> Theorem:
    independent = use(assume(FACTS["independent-draws"].statement), bind(x, ~SPLITS_HERE), m)
    complement = averaged(x, equal(indicator(~SPLITS_HERE), 1 - indicator(SPLITS_HERE)))
    return proof.step("no draw splits, with chance (1−p)ᵐ", CHANCE_UNLUCKY, independent, complement)


def _prove_hard_target(clause: Term) -> Theorem:
    """Average over ω, and take the edge on whose ends the learner fails most often."""
    proof = Proof(clause)
    bound = (1 - k * rho) * size
    failures = count(i, n, FAILED_ENDS[0]) + count(i, n, FAILED_ENDS[1])
    signs = [summed(i, n, indicator(end) >= 0) for end in FAILED_ENDS]
    each = failures >= bound * indicator(unlucky)
    facts = proof.step("", MANY_FAIL, _many_fail()), proof.step("", failures >= 0, *signs)
    on_average = averaged(omega, each, algebra(each, *facts))
    chances = [probability(omega, end) for end in FAILED_ENDS]
    both = bind(i, chances[0] + chances[1])
    any_long = counted_exists(bind(i, is_long(i)), n)
    proof.obtain(
        e,
        by(
            some(
                j,
                n,
                bind(i, is_long(i))(j)
                & every(i, n, (is_long(i)) >> ((both(i)) <= bind(i, both(i))(j))),
            ),
            argmax(bind(i, is_long(i)), bind(i, both(i)), n),
            any_long,
            *proof.known,
        ),
    )
    worst = by((in_range(i, n) & is_long(i)) >> (both(i) <= both(e)), proof.known[-1], at=[i])
    short = [averaged(omega, indicator(end) <= indicator(is_long(i))) for end in FAILED_ENDS]
    added = summed(i, n, both(i) <= both(e) * indicator(is_long(i)), worst, *short)
    swaps = [expected_count(omega, i, n, end) for end in FAILED_ENDS]
    hardest = proof.step(
        "average over ω: some edge e has at least the mean chance of failure",
        both(e) * size >= bound * power(1 - p, m),
        on_average,
        added,
        *swaps,
        _chance_unlucky(proof),
    )
    share = algebra((size > 0) >> (both(e) >= power(1 - p, m) * (1 - k * rho)), hardest)
    ends = [monotone(omega, is_long(e) & fails(end(e)), fails(end(e))) for end in (u, v)]
    return proof.qed(
        "and one of its ends has half of that", share, *ends, _ends_in_s(e), at=[u(e), v(e)]
    )


def _by_contraposition(clause: Term) -> tuple[Proof, list[Theorem]]:
    """Assume that the learner is cheap, and fix a Q, which has to be split with chance τ.

    Also returns the premises that only compare numbers, for the nonlinear steps.
    """
    _, premises, conclusion = as_written(clause)
    claimed = splittable(S, rho, epsilon, tau)
    others = [premise for premise in premises if premise != ~claimed]
    proof = Proof(given([*others, ~conclusion], claimed))
    numeric = [fact for fact in proof.known if fact.conclusion.free <= {rho, tau, k, m}]
    return proof, [*numeric, proof.step("", (k >= 0) & (m >= 0))]


def _prove_budget(clause: Term, hard_target: Theorem) -> Theorem:
    proof, numeric = _by_contraposition(clause)
    bound = power(1 - p, m) * (1 - k * rho) / 2
    over = algebra(
        (p >= tau) | (bound > Fraction(1, 4)),
        bernoulli(p, m),
        probability_bounds(x, SPLITS_HERE),
        *numeric,
        name="by Bernoulli's inequality, p < τ would put that chance over 1/4",
    )
    succeeds = error(omega, h) <= epsilon / 2
    complement = for_all([h], averaged(omega, equal(indicator(fails(h)), 1 - indicator(succeeds))))
    empty = empty_set_is_split(proof, rho)
    return by(
        clause, proof.qed("so S would be splittable", over, hard_target, complement, empty, at=[])
    )


def _prove_all_at_once(clause: Term) -> Theorem:
    """The paper's own argument."""
    proof, numeric = _by_contraposition(clause)
    inverse = ratio(1, tau)
    quarter = prove_miss(given([tau > 0, tau <= Fraction(1, 2)], Fraction(1, 4) <= MISS))
    few = algebra(m <= inverse, ratio_times_divisor(1, tau), *numeric)
    likely = by(
        (p >= tau) | (power(1 - p, m) >= Fraction(1, 4)),
        quarter,
        few,
        power_decreasing(1 - tau, m, inverse),
        power_monotone(1 - tau, 1 - p, m),
        *numeric,
        name="with p < τ and m < 1/τ, no draw splits with chance at least 1/4",
    )
    positive = algebra((size > 0) >> ((1 - k * rho) * size > 0), *numeric)
    on_ends = by(
        given([ALL_AT_ONCE, in_range(i, n)], ~fails(u(i)) & ~fails(v(i))),
        _ends_in_s(i),
        at=[u(i), v(i)],
    )
    none = [
        discharge(ALL_AT_ONCE, summed(i, n, indicator(end) <= 0, on_ends, assume(ALL_AT_ONCE)))
        for end in FAILED_ENDS
    ]
    lost = proof.step(
        "and then, with k < 1/ρ, the learner fails on some target",
        given([size > 0, unlucky], ~ALL_AT_ONCE),
        _many_fail(),
        positive,
        *none,
    )
    disjoint = averaged(
        omega, indicator(unlucky) + indicator(ALL_AT_ONCE) <= 1, lost, assume(size > 0)
    )
    facts = (
        likely,
        discharge(size > 0, disjoint),
        _chance_unlucky(proof),
        empty_set_is_split(proof, rho),
    )
    return by(clause, proof.qed("so S would be splittable", *facts))


def prove_theorem_2(statement: Term) -> Theorem:
    first, second, third = conjuncts(statement)
    hard_target = _prove_hard_target(first)
    return by(statement, hard_target, _prove_budget(second, hard_target), _prove_all_at_once(third))
