"""Theorem 2 (section 2.3): an adversary answers each query so as to leave the most edges."""

from splitindex.theory.claims.theorem_2 import OUTLASTS, SPLITS_HERE, alive, majority
from splitindex.theory.definitions import *
from splitindex.theory.library.exponentials import exp_below_chord, exp_monotone, quotients
from splitindex.theory.library.sums import counted_exists, one_more
from splitindex.theory.tactics import *

removed = define(
    "RemovedByMajority",
    [x],
    size - survivors(*Q, epsilon, x, majority(x)),
    "the number of long edges that the adversary's answer at x removes",
)


@lemma(x, states=SPLITS_HERE | (removed(x) < rho * size))
def few_removed(goal: Term) -> Theorem:
    """Unless a point ρ-splits Q_ε, the adversary's answer removes fewer than ρ|Q_ε| edges."""
    return by(goal)


def prove_adversary(statement: Term) -> Theorem:
    proof, left = (
        Proof(statement, one_more(bind(s, OUTLASTS), t)),
        bind(t, count(i, n, alive(i, t))),
    )
    proof.count("at first every long edge is alive", equal(left(0), size))
    step = (t >= 0) >> (left(t + 1) >= left(t) - removed(asked(t)))
    proof.count("an edge stays alive unless the next answer removes it", step)
    many = (t <= k) >> (left(t) >= (1 - t * rho) * size)
    proof.induct("so t answers leave at least (1 − tρ)|Q_ε|", t, many, few_removed(asked(t)))
    proof.have("", left(k) >= (1 - k * rho) * size)
    proof.calculate("after k answers that is more than none", left(k) > 0)
    return proof.conclude("so some edge is alive", counted_exists(bind(i, alive(i, k)), n))


def prove_miss(statement: Term) -> Theorem:
    proof, half, exponent = Proof(statement), log(HALF), ratio(1, tau) * log(1 - tau)
    chord = exp_below_chord(2 * tau, half), exp_of_log(HALF)
    proof.calculate("exp lies below its chord", exp(2 * tau * half) <= 1 - tau, *chord)
    logs = exp_monotone(2 * tau * half, log(1 - tau)), exp_of_log(1 - tau)
    proof.have("take logarithms", 2 * tau * half <= log(1 - tau), *logs)
    proof.calculate("divide by τ", half + half <= exponent, quotients)
    proof.calculate(
        "", equal(exp(half + half), HALF * HALF), exp_of_sum(half, half), exp_of_log(HALF), last=0
    )
    return proof.conclude("exponentiate", exp_monotone(half + half, exponent))
