"""Small claims that are proved with the kernel's rules alone."""

from splitindex.theory.claims.claim import Claim
from splitindex.theory.export.coqc import check
from splitindex.theory.export.project import Project
from splitindex.theory.kernel.rules import assume, discharge, solve


def claim_of(name, theorem, **words):
    return Claim(name, theorem.conclusion, proof=lambda _: theorem, **words)


def step(name, goal):
    return claim_of(name, solve(goal))


def stating(name, formula, **words):
    """A ⇒ A. Coq accepts it only if what is printed for A means what the kernel's A does."""
    return claim_of(name, discharge(formula, assume(formula)), **words)


def objections(*claims, project=None):
    verdicts = check(project or Project.of(claims), jobs=2)
    assert set(verdicts) >= {claim.id for claim in claims}
    return {name: objection for name, objection in verdicts.items() if objection is not None}
