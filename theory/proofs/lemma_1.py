"""The averaging argument of Lemma 1: where many edges are cut on average, many points split."""

from splitindex.theory.claims.claim import Proofs
from splitindex.theory.claims.lemma_1 import CUT_ON_AVERAGE, LEMMA_1_RHO, cut_here
from splitindex.theory.definitions import *
from splitindex.theory.library.probability import expected_count, probability_bounds, reverse_markov
from splitindex.theory.tactics import *


def cut_on_average(proof: Proof) -> Theorem:
    """E Z ≥ ε|Q_ε|, where Z counts the long edges that x cuts."""
    is_cut = is_long(i) & differ(u(i), v(i), x)
    chance = monotone(x, differ(u(i), v(i), x), is_cut, assume(is_long(i)))
    each = discharge(is_long(i), chance), probability_bounds(x, is_cut)
    together = summed(i, n, probability(x, is_cut) >= epsilon * indicator(is_long(i)), *each)
    swap = expected_count(x, i, n, is_cut)
    return proof.step(
        "a random point cuts each long edge with chance over ε", CUT_ON_AVERAGE, together, swap
    )


def edges_are_cut_or_survive(proof: Proof) -> Theorem:
    """Each long edge is cut by x, or survives exactly one answer."""
    kinds = [differ(u(i), v(i), x), survives(i, x, TRUE), survives(i, x, FALSE)]
    counted = [indicator(is_long(i) & kind) for kind in kinds]
    ones, zeros = (survivors(*Q, epsilon, x, answer) for answer in (TRUE, FALSE))
    return proof.step(
        "each long edge is cut, or survives just one answer",
        equal(cut_here + ones + zeros, size) & (cut_here >= 0) & (ones >= 0) & (zeros >= 0),
        summed(i, n, equal(counted[0] + counted[1] + counted[2], indicator(is_long(i)))),
        *(summed(i, n, kind >= 0) for kind in counted),
    )


def empty_set_is_split(proof: Proof, rho: Operand) -> Theorem:
    """Q_ε is not empty, or else every point splits it."""
    counts = edges_are_cut_or_survive(proof)
    everywhere = averaged(
        x, equal(indicator(splits(*Q, epsilon, x, rho)), 1), counts, assume(size <= 0)
    )
    return proof.step(
        "every point splits an empty set",
        (size > 0) | equal(splitting_mass(*Q, epsilon, rho), 1),
        discharge(size <= 0, everywhere),
    )


def averaging(proof: Proof, rho: Operand, region: Term, *uncut_outside: Theorem) -> Theorem:
    """If Q_ε is not empty, ε ≤ p + ρ·P(x is in the region and does not split).

    Here p is the splitting mass, and the facts show that no point outside the region cuts an edge.
    """
    good = splits(*Q, epsilon, x, rho)
    counts = edges_are_cut_or_survive(proof)
    enough = proof.step(
        "a point that cuts a ρ fraction ρ-splits", good | (cut_here <= rho * size), counts
    )
    markov = reverse_markov(
        x, cut_here, rho * size, size, good, region, counts, enough, *uncut_outside
    )
    bound = splitting_mass(*Q, epsilon, rho) + rho * probability(x, region & ~good)
    both = proof.step(
        "Markov's inequality, reversed",
        epsilon * size <= bound * size,
        markov,
        cut_on_average(proof),
    )
    return algebra((size > 0) >> (epsilon <= bound), both)


def prove_lemma_1(statement: Term) -> Theorem:
    """Section 2.2. It bounds the splitting mass p by ε ≤ p + ρ(1−p), which is the sharp form."""
    proof, rho = Proof(statement), LEMMA_1_RHO
    good, p = splits(*Q, epsilon, x, rho), splitting_mass(*Q, epsilon, rho)
    rest = averaged(x, equal(indicator(TRUE & ~good), 1 - indicator(good)))
    bound = proof.step(
        "the points that do not split have mass 1 − p",
        (size > 0) >> (epsilon <= p + rho * (1 - p)),
        averaging(proof, rho, TRUE),
        rest,
    )
    return proof.qed(
        "rearrange", bound, empty_set_is_split(proof, rho), probability_bounds(x, good)
    )


PROOFS: Proofs = {"lemma-1": prove_lemma_1, "lemma-1-sharp": prove_lemma_1}
