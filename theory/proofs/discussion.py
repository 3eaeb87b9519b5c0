"""Few points can split the edges of a small ball (section 4)."""

from splitindex.theory.claims.claim import Proofs
from splitindex.theory.definitions import *
from splitindex.theory.library.exponentials import ratio_times_divisor
from splitindex.theory.library.probability import expected_count
from splitindex.theory.tactics import *

_strays = is_long(i) & (differ(h, u(i), x) | differ(h, v(i), x))
removed = count(i, n, _strays)
"""The long edges that h's own answer at x removes."""


def prove_good_chance(statement: Term, reach: Term) -> Theorem:
    """Markov's inequality. The statement bounds the splitting mass by `reach`/ρ."""
    proof = Proof(statement)
    good, p = splits(*Q, epsilon, x, rho), splitting_mass(*Q, epsilon, rho)
    either = indicator(differ(h, u(i), x)) + indicator(differ(h, v(i), x))
    each = by(
        in_range(i, n) >> (probability(x, _strays) <= 2 * radius * indicator(is_long(i))),
        averaged(x, indicator(_strays) <= either),
        discharge(~is_long(i), averaged(x, indicator(_strays) <= 0, assume(~is_long(i)))),
        *proof.known,
        at=[i],
    )
    few = proof.step(
        "h's own answer removes an edge with chance at most 2r",
        expectation(x, removed) <= 2 * radius * size,
        summed(i, n, each.conclusion.args[1], each),
        expected_count(x, i, n, _strays),
    )
    kept_or_removed = [
        discharge(
            case,
            summed(
                i,
                n,
                indicator(_strays) + indicator(is_long(i) & survives(i, x, answer))
                >= indicator(is_long(i)),
                assume(case),
            ),
        )
        for case, answer in ((label(h, x), TRUE), (~label(h, x), FALSE))
    ]
    many = proof.step(
        "at a point that ρ-splits, that answer removes a ρ fraction",
        (removed >= 0) & (good >> (removed >= rho * size)),
        *kept_or_removed,
        summed(i, n, indicator(_strays) >= 0),
    )
    markov = proof.step(
        "Markov's inequality",
        rho * size * p <= 2 * radius * size,
        averaged(x, rho * size * indicator(good) <= removed, many),
        few,
    )
    positive = by((rho > 0) & (size > 0), *proof.known)
    return proof.qed(
        "divide by ρ|Q|", algebra(proof.goal, markov, positive, ratio_times_divisor(reach, rho))
    )


PROOFS: Proofs = {"good-chance": prove_good_chance}
