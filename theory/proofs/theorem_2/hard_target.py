"""Theorem 2, repaired, for an arbitrary learner (section 2.3).

The adversary's answers are one fixed labelling of the points. So for each outcome ω, all the
targets that give those answers share one run, and no recursion is needed to describe it.
"""

from splitindex.theory.claims import theorem_2 as claims
from splitindex.theory.claims.theorem_2 import FAILED_ENDS, SETTING, SPLITS_HERE, fails, p, unlucky
from splitindex.theory.definitions import *
from splitindex.theory.definitions.learner import output, query, success
from splitindex.theory.language.syntax import as_written
from splitindex.theory.library.draws import independent_draws
from splitindex.theory.library.exponentials import (
    bernoulli,
    power_decreasing,
    power_monotone,
    quotients,
)
from splitindex.theory.library.extremes import extreme_end, tops_all_ends
from splitindex.theory.library.learner import answers_by, one_more_answer, same_run
from splitindex.theory.library.metric import triangle
from splitindex.theory.library.probability import expected_count, ranges
from splitindex.theory.library.sums import counted_exists
from splitindex.theory.proofs.lemma_1 import empty_set_is_split
from splitindex.theory.proofs.theorem_2.adversary import few_removed, prove_miss, removed
from splitindex.theory.tactics import *

e, _REPLY = variable("e", INT), claims.majority
unseparated = define(
    "Unseparated",
    [omega, i, t],
    is_long(i) & answers_by(omega, u(i), _REPLY, t) & answers_by(omega, v(i), _REPLY, t),
    "edge i is long, and both its ends answer their first t queries as the adversary does",
)(omega)
left = define(
    "Left",
    [omega, t],
    count(i, n, unseparated(i, t)),
    "the number of edges unseparated after t queries",
)(omega)
failure = define(
    "Failure", [h], probability(omega, fails(h)), "the chance of an error over ε/2 on the target h"
)
_FAILURES = count(i, n, FAILED_ENDS[0]) + count(i, n, FAILED_ENDS[1])
_SPLITTABLE, QUARTER = splittable(S, rho, epsilon, tau), HALF / 2
_BOUND = power(1 - p, m) * (1 - k * rho)
_SOME_LEFT = *SETTING, unlucky, in_range(t, k), left(t) > 0


@lemma(states=given(_SOME_LEFT, left(t + 1) >= left(t) - rho * size))
def one_more_query(goal: Term) -> Theorem:
    """If no draw splits, a query separates at most ρ|Q_ε| edges."""
    proof, point = Proof(goal), query(omega, u(e), t)
    remains = counted_exists(bind(i, unseparated(i, t)), n)
    proof.choose("take an unseparated edge e", e, in_range(e, n) & unseparated(e, t), remains)
    useless = ~splits(*Q, epsilon, point, rho)
    proof.have("its next query was drawn, so does not split", useless, at=[u(e)], rounds=2)
    for end in u(i), v(i):
        shared = given([in_range(i, n), unseparated(i, t)], equal(query(omega, end, t), point))
        proof.have("each unseparated end gets that query", shared, same_run(end, u(e), _REPLY))
        proof.know(one_more_answer(end, _REPLY))
    kept = left(t + 1) >= left(t) - removed(point)
    proof.count("an edge stays unseparated unless the adversary's answer removes it", kept)
    return proof.qed("", few_removed(point))


@lemma(states=given(SETTING, claims.MANY_FAIL))
def many_fail(goal: Term) -> Theorem:
    """If no draw splits, the learner fails on at least (1 − kρ)|Q_ε| ends of long edges."""
    proof, starts = Proof(goal), (one_more_answer(end(i), _REPLY) for end in (u, v))
    proof.count("at first every long edge is unseparated", equal(left(0), size), *starts)
    proof.count("", (size >= 0) & (left(t + 1) >= 0))
    proof.calculate("", rho * size >= 0)
    many = (t <= k) >> (left(t) >= (1 - t * rho) * size)
    proof.induct("t queries leave at least (1 − tρ)|Q_ε|", t, many, one_more_query)
    one_end = given([in_range(i, n), unseparated(i, k)], fails(u(i)) | fails(v(i)))
    facts = same_run(u(i), v(i), _REPLY), triangle(u(i), v(i), output(omega, u(i)))
    proof.have("unseparated ends get one output, which fails on one of them", one_end, *facts)
    proof.count("count the failures", left(k) <= _FAILURES)
    return proof.conclude("")


@lemma(states=given([INDEPENDENT, m >= 0], claims.CHANCE_UNLUCKY))
def chance_unlucky(goal: Term) -> Theorem:
    """None of m draws splits with chance (1−p)ᵐ, where p is the splitting mass."""
    proof, chance = Proof(goal), probability(x, ~SPLITS_HERE)
    proof.average("one draw fails to split with chance 1 − p", equal(chance, 1 - p))
    return proof.qed("the draws are independent", independent_draws(bind(x, ~SPLITS_HERE), m))


@lemma(
    states=given([INDEPENDENT, *SETTING, size > 0], exists(h, S(h) & (failure(h) >= _BOUND / 2)))
)
def hard_target(goal: Term) -> Theorem:
    """On some target, the learner errs by over ε/2 with chance at least (1−p)ᵐ(1−kρ)/2."""
    proof, chances = Proof(goal), [probability(omega, end) for end in FAILED_ENDS]
    hardest, facts = S(g) & tops_all_ends(failure, g), [extreme_end(failure, S), *ranges(size)]
    proof.choose("take a target g that is no easier than any end", g, hardest, *facts)
    means = [expectation(omega, count(i, n, end)) for end in FAILED_ENDS]
    lower = (1 - k * rho) * size * probability(omega, unlucky)
    proof.average("average the failures over ω", lower <= means[0] + means[1], many_fail, ranges)
    for chance, end in zip(chances, (u(i), v(i)), strict=True):
        proof.average("", chance <= failure(end))
        proof.average("", ~is_long(i) >> (chance <= 0))
    added, upper = total(i, n, chances[0]) + total(i, n, chances[1]), 2 * failure(g) * size
    proof.count("no end fails more often than g", added <= upper)
    swaps = (expected_count(omega, i, n, end) for end in FAILED_ENDS)
    proof.have("swap the sum and the mean", lower <= upper, *swaps)
    proof.have("", claims.CHANCE_UNLUCKY, chance_unlucky)
    proof.calculate("divide by 2|Q_ε|", failure(g) >= _BOUND / 2, last=2)
    return proof.qed("", at=[g])


@lemma(states=claims.miss().statement)
def often_missed(goal: Term) -> Theorem:
    """1/τ draws miss a set of mass τ ≤ 1/2 with chance at least 1/4."""
    return prove_miss(goal)


def _prove_budget(clause: Term) -> Theorem:
    whole, cheap = Proof(clause), ~as_written(clause).conclusion
    with whole.showing("so a smaller budget makes S splittable", cheap >> _SPLITTABLE) as proof:
        proof.have("", (k >= 0) & (m >= 0))
        likely = (p < tau) >> (power(1 - p, m) >= 1 - tau * m)
        proof.calculate("Bernoulli's inequality", likely, bernoulli(p, m), *ranges(p))
        often = (p < tau) >> (_BOUND / 2 > QUARTER)
        proof.calculate("so a mass under τ puts the bound of part 1 over 1/4", often, last=2)
        proof.average("", forall(h, equal(failure(h), 1 - success(h, epsilon / 2))))
        proof.know(hard_target, empty_set_is_split(proof, rho))
    return whole.qed("but S is not splittable, so the budget is larger")


def _prove_all_at_once(clause: Term) -> Theorem:
    """The paper's own argument."""
    whole, cheap, inverse = Proof(clause), ~as_written(clause).conclusion, ratio(1, tau)
    with whole.showing("so a smaller budget makes S splittable", cheap >> _SPLITTABLE) as proof:
        proof.have("", (k >= 0) & (m >= 0))
        proof.calculate("there are at most 1/τ draws", m <= inverse, quotients, assume(cheap))
        likely = (p < tau) >> (probability(omega, unlucky) >= QUARTER)
        powers = power_decreasing(1 - tau, m, inverse), power_monotone(1 - tau, 1 - p, m)
        name = "if the splitting mass is under τ, the chance that no draw splits is at least 1/4"
        proof.have(name, likely, often_missed, chance_unlucky, *powers)
        proof.calculate("", (size > 0) >> ((1 - k * rho) * size > 0), assume(cheap), last=0)
        proof.count("", claims.ALL_AT_ONCE >> (_FAILURES <= 0), at=[u(i), v(i)])
        lost = given([size > 0, unlucky], ~claims.ALL_AT_ONCE)
        proof.have("if Q_ε has an edge and no draw splits, some target is missed", lost, many_fail)
        apart = probability(omega, unlucky) + probability(omega, claims.ALL_AT_ONCE) <= 1
        proof.average("so if Q_ε has an edge, these events are disjoint", (size > 0) >> apart)
        proof.know(empty_set_is_split(proof, rho))
    return whole.qed("but S is not splittable, so the budget is larger")


def prove_theorem_2(statement: Term) -> Theorem:
    return by_parts(
        statement, lambda part: by(part, hard_target()), _prove_budget, _prove_all_at_once
    )
