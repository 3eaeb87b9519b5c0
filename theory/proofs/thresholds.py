"""The median lemma, and with it the splitting of thresholds (section 3.1)."""

from fractions import Fraction
from functools import cache

from theory.definitions import (
    Q,
    differ,
    epsilon,
    i,
    is_long,
    j,
    k,
    n,
    splits,
    survives,
    threshold_of,
    u,
    v,
    x,
)
from theory.kernel.rules import Theorem, assume, discharge
from theory.kernel.terms import BOOL, INT, REAL, Operand, Term, bind, variable
from theory.lemmas import argmax, counted_exists, monotone, summed
from theory.logic import FALSE, TRUE, count, forall, greatest, indicator, least, some
from theory.proofs.averaging import empty_set_is_split, size
from theory.tactics import Proof, use


def is_outranked(chosen: Term, value: Term, quota: Operand, index: Term) -> Term:
    """Whether more than `quota` of the chosen indices have a greater value than this one."""
    return count(j, n, chosen(j) & (value(j) > value(index))) > quota


@cache
def median_lemma() -> Theorem:
    """Of m chosen values, fewer than m − q have more than q others above them, unless none has."""
    chosen, value, quota = variable("A", INT, BOOL), variable("f", INT, REAL), variable("q", REAL)
    outranked = chosen(i) & is_outranked(chosen, value, quota, i)
    low_ones, everyone = count(i, n, outranked), count(i, n, chosen(i))
    proof = Proof(
        forall(
            [chosen, value, quota, n], (n >= 0) >> ((low_ones > 0) >> (low_ones < everyone - quota))
        )
    )
    top = proof.obtain(
        k, argmax(i, n, outranked, value(i), counted_exists(i, n, outranked), *proof.known)
    )
    apart = indicator(outranked) + indicator(chosen(i) & (value(i) > value(k))) <= indicator(
        chosen(i)
    )
    return proof.qed(
        "the median lemma: those above the greatest outranked value are not outranked",
        summed(i, n, apart, top, at=[i]),
    )


def prove_thresholds(statement: Term, rho: Fraction) -> Theorem:
    """Some long edge lies in the median region, where every point splits."""
    whole = Proof(statement)
    proof = Proof((size > 0) >> whole.goal, *whole.known)
    ends = threshold_of(u(i)), threshold_of(v(i))
    long, quota = bind(i, is_long(i)), (1 - rho) * size
    # Answer 0 leaves the edges that start right of x, and answer 1 those that end at or left of it.
    start, minus_stop = bind(i, least(*ends)), bind(i, -greatest(*ends))
    too_left, too_right = (is_outranked(long, value, quota, i) for value in (start, minus_stop))
    central = is_long(i) & ~too_left & ~too_right
    kinds = [indicator(e) for e in (central, is_long(i) & too_left, is_long(i) & too_right)]
    exists = proof.step(
        "some long edge has at most (1−ρ)|Q| edges start after it, and as few stop before it",
        some(i, n, central),
        summed(i, n, kinds[0] + kinds[1] + kinds[2] >= indicator(is_long(i))),
        *(use(median_lemma(), long, value, quota, n) for value in (start, minus_stop)),
        counted_exists(i, n, central),
    )
    proof.obtain(k, exists)
    cuts, good = differ(u(k), v(k), x), splits(*Q, epsilon, x, rho)
    left = [
        summed(
            i,
            n,
            indicator(is_long(i) & survives(i, x, answer))
            <= indicator(is_long(i) & (value(i) > value(k))),
            assume(cuts),
            *proof.known,
            at=[i, k, x],
        )
        for answer, value in ((FALSE, start), (TRUE, minus_stop))
    ]
    split = discharge(cuts, proof.step("each point that cuts this edge ρ-splits Q", good, *left))
    nonempty = proof.qed("the edge is longer than ε", monotone(x, cuts, good, split))
    return whole.qed("and ε is at most 1", nonempty, empty_set_is_split(whole, rho))
