"""Few points can split the edges of a small ball (section 4)."""

from splitindex.theory.definitions import *
from splitindex.theory.library.exponentials import quotients
from splitindex.theory.library.probability import expected_count, ranges
from splitindex.theory.tactics import *

_STRAYS = is_long(i) & (differ(h, u(i), x) | differ(h, v(i), x))
removed = define(
    "Removed", [x], count(i, n, _STRAYS), "the number of long edges that h's answer at x removes"
)


def prove_good_chance(statement: Term) -> Theorem:
    proof, chance = Proof(statement), probability(x, _STRAYS)
    good, p = splits(*Q, epsilon, x, rho), splitting_mass(*Q, epsilon, rho)
    proof.average("an end must stray from h", chance <= distance(h, u(i)) + distance(h, v(i)))
    proof.average("and the edge be long", ~is_long(i) >> (chance <= 0))
    proof.count("each end is within r of h", total(i, n, chance) <= 2 * radius * size)
    for b in TRUE, FALSE:
        rest = removed(x) + survivors(*Q, epsilon, x, b) >= size
        proof.count("an edge is removed, or survives h's answer", equal(label(h, x), b) >> rest)
    many = (removed(x) >= 0) & (good >> (removed(x) >= rho * size))
    proof.have("a point that ρ-splits removes a share ρ", many, ranges)
    proof.average("Markov's inequality", rho * size * p <= expectation(x, removed(x)))
    swap = expected_count(x, i, n, _STRAYS)
    proof.have("swap the sum and the mean", rho * size * p <= 2 * radius * size, swap)
    proof.calculate("divide by ρ|Q_ε|", proof.goal, quotients)
    return proof.qed("")
