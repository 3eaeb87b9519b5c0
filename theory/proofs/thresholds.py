"""The median lemma, and with it the splitting of thresholds (section 3.1)."""

from fractions import Fraction
from functools import cache
from itertools import product

from splitindex.theory.claims.claim import Proofs
from splitindex.theory.definitions import *
from splitindex.theory.library.sums import argmax, counted_exists
from splitindex.theory.proofs.lemma_1 import empty_set_is_split
from splitindex.theory.tactics import *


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
        k,
        by(
            some(
                j,
                n,
                bind(i, outranked)(j)
                & every(i, n, (outranked) >> ((value(i)) <= bind(i, value(i))(j))),
            ),
            argmax(bind(i, outranked), bind(i, value(i)), n),
            counted_exists(bind(i, outranked), n),
            *proof.known,
        ),
    )
    apart = indicator(outranked) + indicator(chosen(i) & (value(i) > value(k))) <= indicator(
        chosen(i)
    )
    return proof.qed(
        "the median lemma: those above the greatest outranked value are not outranked",
        summed(i, n, apart, top, at=[i]),
    )


def median_argument(
    outer: Proof, rho: Operand, threshold: Term, upright: Term, *facts: Theorem
) -> Theorem:
    """If Q_ε is not empty, some long edge lies in the median region, where every point splits.

    The facts must show that each end labels x by whether some number that belongs to x reaches
    its `threshold`: with 1 if it does where `upright` holds, and the other way round elsewhere.
    """
    proof = Proof((size > 0) >> (splitting_mass(*Q, epsilon, rho) >= epsilon), *outer.known, *facts)
    ends = threshold(u(i)), threshold(v(i))
    long, quota = bind(i, is_long(i)), (1 - rho) * size
    start, minus_stop = bind(i, least(*ends)), bind(i, -greatest(*ends))
    too_left, too_right = (is_outranked(long, value, quota, i) for value in (start, minus_stop))
    central = is_long(i) & ~too_left & ~too_right
    kinds = [indicator(e) for e in (central, is_long(i) & too_left, is_long(i) & too_right)]
    exists = proof.step(
        "some long edge has at most (1−ρ)|Q| edges start after it, and as few stop before it",
        some(i, n, central),
        summed(i, n, kinds[0] + kinds[1] + kinds[2] >= indicator(is_long(i))),
        *(use(median_lemma(), long, value, quota, n) for value in (start, minus_stop)),
        counted_exists(bind(i, central), n),
    )
    proof.obtain(k, exists)
    cuts, good = differ(u(k), v(k), x), splits(*Q, epsilon, x, rho)
    # One answer leaves the edges that start after x, and the other those that stop at or before it.
    left = []
    for (value, reached), answer in product(((start, FALSE), (minus_stop, TRUE)), (TRUE, FALSE)):
        case = cuts & equal(answer, equal(upright, reached))
        beyond = indicator(is_long(i) & (value(i) > value(k)))
        fewer = indicator(is_long(i) & survives(i, x, answer)) <= beyond
        left.append(discharge(case, summed(i, n, fewer, assume(case), *proof.known, at=[i, k, x])))
    split = proof.step("each point that cuts this edge ρ-splits Q", cuts >> good, *left)
    return proof.qed("the edge is longer than ε", monotone(x, cuts, good, split))


def prove_thresholds(statement: Term, rho: Fraction) -> Theorem:
    proof = Proof(statement)
    nonempty = median_argument(proof, rho, threshold_of, TRUE)
    return proof.qed("and ε is at most 1", nonempty, empty_set_is_split(proof, rho))


PROOFS: Proofs = {"thresholds": prove_thresholds}
