"""Figure 3 with no ρ or τ: the target's patch is never removed."""

from splitindex.theory.definitions import *
from splitindex.theory.definitions.figure_3 import T
from splitindex.theory.definitions.patches import CAUTIOUS, REFINES, kept, offered, stand_in
from splitindex.theory.library.metric import symmetry, triangle
from splitindex.theory.tactics import *


def prove_default(statement: Term) -> Theorem:
    proof, near = Proof(statement), stand_in(T - 1, target)
    safe = given([in_range(t, T), H(target), offered(t, target)], kept(t, target))
    cautious = by(safe, assume(CAUTIOUS), at=[t, target], rounds=2)
    proof.know(named("no answer contradicts the target", generalise(t, cautious)))
    passed_on = use(assume(REFINES), target)
    proof.induct("so every phase keeps its patch", t, (t < T) >> kept(t, target), passed_on)
    proof.have(
        "the member of its last patch is in S",
        S(near) & (distance(target, near) <= radius),
        at=[T - 1],
    )
    with proof.showing(
        "go from the target to any g in S by way of it", proof.goal.args[1], at=[near]
    ) as inner:
        inner.know(triangle(target, g, near), symmetry(target, near))
    return proof.conclude("", at=[near])
