"""The pseudometric d, the diameter of a version space, and footnote 2 (section 2.2)."""

from splitindex.theory.claims.claim import Proofs
from splitindex.theory.claims.metric import ONE_EDGE, VERSIONS, output
from splitindex.theory.definitions import *
from splitindex.theory.language.syntax import conjuncts
from splitindex.theory.library.metric import metric_laws, triangle
from splitindex.theory.tactics import *

ONLY_CUTS_SPLIT = splitting_mass(*ONE_EDGE, epsilon, rho) <= distance(h, g)


def prove_pseudometric(statement: Term) -> Theorem:
    proof = Proof(statement)
    names = "symmetry", "a hypothesis never differs from itself", "g differs from h or from f"
    laws = zip(names, conjuncts(proof.goal), strict=True)
    return proof.qed("", *(proof.step(name, law, *metric_laws()) for name, law in laws))


def prove_diameter(statement: Term) -> Theorem:
    small, large = map(Proof, conjuncts(statement))
    kept = small.step("the target is in the version space", VERSIONS(target), at=[])
    accurate = small.qed("so the output is within ε of it", kept, at=[output, target])
    apart = for_all([h, g], triangle(h, g, output))
    ends = large.qed("no output is within ε/2 of both ends of a long edge", apart, at=[])
    return by(statement, accurate, ends)


def prove_footnote_2(statement: Term) -> Theorem:
    proof = Proof(statement)
    long = distance(h, g) > epsilon
    left = [equal(label(h, x), answer) & equal(label(g, x), answer) for answer in (TRUE, FALSE)]
    counted = [long, long & left[0], long & left[1]]
    sums = []
    for summand in (bind(i, indicator(event)) for event in counted):
        sums += [empty_sum(summand, 0), successor_sum(summand, as_term(0))]
    good = splits(*ONE_EDGE, epsilon, x, rho)
    cuts = proof.step("a point that splits one edge cuts it", good >> differ(h, g, x), *sums)
    mass = proof.step(
        "so its splitting mass is at most its length",
        ONLY_CUTS_SPLIT,
        monotone(x, good, differ(h, g, x), cuts),
    )
    inside = proof.step("the edge lies in S", edges_in(*ONE_EDGE, S), at=[])
    claimed = splittable(S, rho, epsilon, tau)
    return proof.qed("take Q to be this edge", mass, inside, use(assume(claimed), *ONE_EDGE))


PROOFS: Proofs = {
    "pseudometric": prove_pseudometric,
    "diameter": prove_diameter,
    "footnote-2-repaired": prove_footnote_2,
}
