"""The averaging argument of Lemma 1: where many edges are cut on average, many points split."""

from splitindex.theory.claims.claim import Proofs
from splitindex.theory.claims.lemma_1 import CUT_ON_AVERAGE, LEMMA_1_RHO, cut_here
from splitindex.theory.definitions import *
from splitindex.theory.library.probability import expected_count, probability_bounds, ranges
from splitindex.theory.tactics import *

ONES, ZEROS = (survivors(*Q, epsilon, x, b) for b in (TRUE, FALSE))
GOOD, p = splits(*Q, epsilon, x, rho), splitting_mass(*Q, epsilon, rho)
region = variable("R", POINT, BOOL)


@lemma(*Q, epsilon, states=(n >= 0) >> CUT_ON_AVERAGE)
def cut_on_average(goal: Term) -> Theorem:
    """A random point cuts, on average, at least a share ε of the long edges."""
    proof, is_cut = Proof(goal), is_long(i) & differ(u(i), v(i), x)
    chance = probability(x, is_cut)
    proof.average(
        "a long edge is cut with chance its length", is_long(i) >> (chance >= distance(u(i), v(i)))
    )
    proof.count(
        "add up over the edges",
        total(i, n, chance) >= epsilon * size,
        probability_bounds(x, is_cut),
    )
    return proof.conclude("swap the sum and the mean", expected_count(x, i, n, is_cut))


_ADD_UP = all_of(equal(cut_here + ONES + ZEROS, size), cut_here >= 0, ONES >= 0, ZEROS >= 0)


@lemma(*Q, epsilon, x, states=(n >= 0) >> _ADD_UP)
def cut_or_survive(goal: Term) -> Theorem:
    """Each long edge is cut by x, or survives just one answer."""
    proof = Proof(goal)
    proof.count("", proof.goal)
    return proof.qed("")


@lemma(rho, *Q, epsilon, states=(n >= 0) >> ((size > 0) | equal(p, 1)))
def empty_is_split(goal: Term) -> Theorem:
    """Every point splits an empty edge set."""
    proof = Proof(goal)
    proof.average("", (size <= 0) >> equal(p, 1), cut_or_survive)
    return proof.qed("")


_UNCUT_OUTSIDE = forall(x, region(x) | (cut_here <= 0))
_BOUND = p + rho * probability(x, region(x) & ~GOOD)


@lemma(
    rho, region, *Q, epsilon, states=given([n >= 0, size > 0, _UNCUT_OUTSIDE], epsilon <= _BOUND)
)
def average_over(goal: Term) -> Theorem:
    """If only points of the region R cut edges, many of them split, or R is large."""
    proof, rest = Proof(goal), probability(x, region(x) & ~GOOD)
    proof.know(cut_or_survive, cut_on_average)
    proof.have("a point that cuts a share ρ of the edges ρ-splits", GOOD | (cut_here <= rho * size))
    markov = expected_cut(*Q, epsilon) <= size * p + rho * size * rest
    proof.average("Markov's inequality, reversed", markov)
    proof.calculate("divide by |Q_ε|", proof.goal, cut_on_average)
    return proof.qed("")


def averaging(proof: Proof, rho: Operand, region: Term, *uncut_outside: Theorem) -> Theorem:
    """Lemma 1's argument: if Q_ε is not empty, ε ≤ p + ρ·P(x is in the region and does not split).

    Here p is the splitting mass, and the facts show that no point outside the region cuts an edge.

    >>> from splitindex.logic import *
    >>> proof = Proof(splittable(S, alpha, epsilon, 0))
    >>> print(averaging(proof, alpha, equal(x, x)).conclusion.args[0])
    Long(n, u, v, ε) > 0
    """
    found = average_over(rho, bind(x, region), *Q, epsilon)
    uncut = generalise(x, proof.step("", region | (cut_here <= 0), *uncut_outside))
    return proof.step("", (size > 0) >> found.conclusion.args[1], found, uncut)


def empty_set_is_split(proof: Proof, rho: Operand) -> Theorem:
    """Q_ε is not empty, or else every point splits it.

    >>> from splitindex.logic import *
    >>> print(empty_set_is_split(Proof(splittable(S, alpha, epsilon, 0)), alpha).conclusion)
    Long(n, u, v, ε) > 0 ∨ SplittingMass(n, u, v, ε, α) = 1
    """
    found = empty_is_split(rho, *Q, epsilon)
    return proof.step("", found.conclusion.args[1], found)


def prove_lemma_1(statement: Term) -> Theorem:
    """Section 2.2. It bounds the splitting mass p by ε ≤ p + ρ(1−p), which is the sharp form."""
    proof, rho = Proof(statement), LEMMA_1_RHO
    p, rest = splitting_mass(*Q, epsilon, rho), probability(x, TRUE & ~splits(*Q, epsilon, x, rho))
    proof.know(averaging(proof, rho, TRUE), empty_set_is_split(proof, rho))
    proof.average("the points that do not split have mass 1 − p", equal(rest, 1 - p))
    proof.calculate("rearrange", proof.goal, ranges, last=3)
    return proof.qed("")


PROOFS: Proofs = {"lemma-1": prove_lemma_1, "lemma-1-sharp": prove_lemma_1}
