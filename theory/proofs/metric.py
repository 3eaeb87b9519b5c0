"""The pseudometric d, the diameter of a version space, and footnote 2 (section 2.2)."""

from functools import cache

from theory.definitions import (
    S,
    differ,
    distance,
    edges_in,
    epsilon,
    g,
    h,
    i,
    label,
    rho,
    splits,
    splittable,
    splitting_mass,
    tau,
    x,
)
from theory.kernel import rules
from theory.kernel.rules import Theorem
from theory.kernel.terms import HYPOTHESIS, Term, as_term, bind, variable
from theory.lemmas import averaged, monotone
from theory.logic import FALSE, TRUE, equal, indicator
from theory.syntax import conjuncts
from theory.tactics import Proof, by, for_all, use

f, target, output = (variable(name, HYPOTHESIS) for name in ("f", "target", "output"))
ONE_EDGE = as_term(1), bind(i, h), bind(i, g)
ONLY_CUTS_SPLIT = splitting_mass(*ONE_EDGE, epsilon, rho) <= distance(h, g)


def _differs(first: Term, second: Term) -> Term:
    return indicator(differ(first, second, x))


@cache
def _laws() -> tuple[Theorem, Theorem, Theorem]:
    """Each law holds at every point, and so on average."""
    return (
        averaged(x, equal(_differs(h, g), _differs(g, h))),
        averaged(x, equal(_differs(h, h), 0)),
        averaged(x, _differs(h, f) <= _differs(h, g) + _differs(g, f)),
    )


def triangle(first: Term, second: Term, apex: Term) -> Theorem:
    """d(first, second) ≤ d(apex, first) + d(apex, second)."""
    return use(_triangle(), first, second, apex)


@cache
def _triangle() -> Theorem:
    symmetric, _, detour = _laws()
    goal = distance(h, f) <= distance(g, h) + distance(g, f)
    return for_all([h, f, g], by(goal, symmetric, detour))


def prove_pseudometric(statement: Term) -> Theorem:
    proof = Proof(statement)
    names = "symmetry", "a hypothesis never differs from itself", "g differs from h or from f"
    laws = zip(names, conjuncts(proof.goal), strict=True)
    return proof.qed("", *(proof.step(name, law, *_laws()) for name, law in laws))


def prove_diameter(statement: Term, version_space: Term) -> Theorem:
    small, large = map(Proof, conjuncts(statement))
    kept = small.step("the target is in the version space", version_space(target), at=[])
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
        sums += [rules.empty_sum(summand, 0), rules.successor_sum(summand, as_term(0))]
    good = splits(*ONE_EDGE, epsilon, x, rho)
    cuts = proof.step("a point that splits one edge cuts it", good >> differ(h, g, x), *sums)
    mass = proof.step(
        "so its splitting mass is at most its length",
        ONLY_CUTS_SPLIT,
        monotone(x, good, differ(h, g, x), cuts),
    )
    inside = proof.step("the edge lies in S", edges_in(*ONE_EDGE, S), at=[])
    claimed = splittable(S, rho, epsilon, tau)
    return proof.qed("take Q to be this edge", mass, inside, use(rules.assume(claimed), *ONE_EDGE))
