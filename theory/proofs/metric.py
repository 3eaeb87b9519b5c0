"""The pseudometric d, the diameter of a version space, and footnote 2 (section 2.2)."""

from splitindex.theory.claims.claim import Proofs
from splitindex.theory.claims.metric import ONE_EDGE, VERSIONS, output
from splitindex.theory.definitions import *
from splitindex.theory.library.metric import prove_laws, triangle
from splitindex.theory.tactics import *


def _narrow_is_accurate(part: Term) -> Theorem:
    proof = Proof(part)
    proof.have("the target is in the version space", VERSIONS(target))
    return proof.conclude("so the output is within ε of it")


def _wide_is_inaccurate(part: Term) -> Theorem:
    apart = for_all([h, g], triangle(h, g, output))
    return Proof(part).conclude("no output is within ε/2 of both ends of a long edge", apart)


def prove_diameter(statement: Term) -> Theorem:
    return by_parts(statement, _narrow_is_accurate, _wide_is_inaccurate)


def prove_footnote_2(statement: Term) -> Theorem:
    proof, long = Proof(statement), distance(h, g) > epsilon
    left = [long & (equal(label(h, x), b) & equal(label(g, x), b)) for b in (TRUE, FALSE)]
    good, p = splits(*ONE_EDGE, epsilon, x, rho), splitting_mass(*ONE_EDGE, epsilon, rho)
    sums = sum_rules(i, 0, *map(indicator, [long, *left]))
    proof.have("a point that splits one edge cuts it", good >> differ(h, g, x), *sums)
    proof.average("so its splitting mass is at most its length", p <= distance(h, g))
    proof.have("the edge lies in S", edges_in(*ONE_EDGE, S) & distinct_pairs(*ONE_EDGE))
    return proof.conclude("take Q to be this edge", at=ONE_EDGE)


PROOFS: Proofs = {
    "pseudometric": prove_laws,
    "diameter": prove_diameter,
    "footnote-2-repaired": prove_footnote_2,
}
