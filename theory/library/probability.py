"""Lemmas on probabilities and means."""

from collections.abc import Iterator
from functools import cache

from splitindex.theory.definitions import *
from splitindex.theory.language.syntax import closed_parts
from splitindex.theory.library.sums import count_bounds
from splitindex.theory.tactics import *


@cache
def union_bound_over(sample: Term) -> Lemma:
    events, chance = variable("A", INT, sample.sort, BOOL), variable("p", REAL)

    def by_then(size: Operand) -> Term:
        return some(i, size, events(i, sample))

    each_rare = every(i, k, probability(sample, events(i, sample)) <= chance)
    union_rare = each_rare >> (probability(sample, by_then(k)) <= k * chance)

    @lemma(events, k, chance, states=(k >= 0) >> union_rare)
    def union_bound(goal: Term) -> Theorem:
        """If each of k events has chance at most p, the chance that any happens is at most kp."""
        last = events(k, sample)
        none = averaged(sample, indicator(by_then(0)) <= 0, at=[])
        more = indicator(by_then(k + 1)) <= indicator(by_then(k)) + indicator(last)
        cases = generalise(
            j, by((in_range(j, k + 1) & events(j, sample)) >> (by_then(k) | last), at=[j])
        )
        return by_induction(k, union_rare, none, averaged(sample, more, cases, at=[]), at=[k])

    return union_bound


union_bound = union_bound_over(omega)


@cache
def _probability_bounds(sample: Term) -> Lemma:
    event = variable("A", sample.sort, BOOL)
    chance = probability(sample, event(sample))

    @lemma(event, states=(chance >= 0) & (chance <= 1))
    def _probability_bounds(goal: Term) -> Theorem:
        proof = Proof(goal)
        proof.average("", goal)
        return proof.qed("")

    return _probability_bounds


def probability_bounds(sample: Term, event: Term) -> Theorem:
    """0 ≤ P(event) ≤ 1.

    >>> from splitindex.logic import h, label, probability_bounds, x
    >>> probability_bounds(x, label(h, x))
    <Theorem ⊢ P{x: label(h, x)} ≥ 0 ∧ P{x: label(h, x)} ≤ 1>
    """
    return _probability_bounds(x if sample.sort == POINT else omega)(bind(sample, event))


def ranges(step: Term) -> Iterator[Theorem]:
    """A hint: each probability that the step mentions is in [0, 1], and each count in [0, n].

    >>> from splitindex.logic import *
    >>> Proof(distance(h, g) <= 1).conclude("it is a probability", ranges)
    <Theorem ⊢ d(h, g) ≤ 1>
    """
    for part in closed_parts(normal(step)):
        if part.op in ("sum", "expect") and part.args[0].op == "lambda":
            name = variable(next(fresh_names(part)), part.args[0].sort[0])
            term = part.args[0](name)
            if term.op == "ite" and term == normal(indicator(event := term.args[0])):
                is_count = part.op == "sum"
                yield (
                    count_bounds(bind(name, event), part.args[1])
                    if is_count
                    else probability_bounds(name, event)
                )


@cache
def _expected_count(sample: Term) -> Lemma:
    event = variable("A", INT, sample.sort, BOOL)

    def happened(size: Operand) -> Term:
        return count(i, size, event(i, sample))

    chance = probability(sample, event(i, sample))
    swapped = equal(expectation(sample, happened(k)), total(i, k, chance))

    @lemma(event, k, states=(k >= 0) >> swapped)
    def expected_count(goal: Term) -> Theorem:
        """The mean number of events that happen is the sum of their chances."""
        proof = Proof(TRUE, *sum_rules(i, k, indicator(event(i, sample)), chance))
        so_far, last = expectation(sample, happened(k)), probability(sample, event(k, sample))
        proof.average("", equal(expectation(sample, happened(0)), 0))
        proof.average("", (k >= 0) >> equal(expectation(sample, happened(k + 1)), so_far + last))
        return by_induction(k, swapped, *proof.known)

    return expected_count


def expected_count(sample: Term, index: Term, size: Operand, event: Term) -> Theorem:
    """size ≥ 0 ⇒ E #{index: event} = Σ P(event)."""
    return _expected_count(sample)(function([index, sample], event), size)


@cache
def _bounded_between(sample: Term) -> Lemma:
    value, low, high = variable("f", sample.sort, REAL), variable("a", REAL), variable("b", REAL)
    always = forall(sample, (value(sample) >= low) & (value(sample) <= high))
    mean = expectation(sample, value(sample))

    @lemma(
        value,
        low,
        high,
        states=always >> all_of(bounded(sample, value(sample)), low <= mean, mean <= high),
    )
    def mean_between(goal: Term) -> Theorem:
        """A function that lies between two numbers is bounded, and its mean lies between them."""
        proof = Proof(goal)
        proof.have("", bounded(sample, value(sample)), at=[greatest(-low, high)], rounds=2)
        proof.average("", (low <= mean) & (mean <= high))
        return proof.qed("")

    return mean_between


def mean_between(proof: Proof, sample: Term, value: Term, low: Operand, high: Operand) -> None:
    """Show that the value is always from low to high. Then it is bounded, and so is its mean."""
    proof.have("", forall(sample, (value >= low) & (value <= high)))
    proof.know(_bounded_between(sample)(bind(sample, value), low, high))
