"""Theorem 4: its premises and constants give the setting of the analysis, in both forms."""

from splitindex.theory.claims.theorem_4 import PHASE_BALL
from splitindex.theory.definitions import *
from splitindex.theory.definitions.figure_3 import alive, length
from splitindex.theory.definitions.schedule import IS_PHASE
from splitindex.theory.library.metric import symmetry
from splitindex.theory.proofs.theorem_4.closed_form import prove_closed_form
from splitindex.theory.proofs.theorem_4.constants import on_cover, on_finite
from splitindex.theory.proofs.theorem_4.luck import risk_of_failure
from splitindex.theory.proofs.theorem_4.runs import NEAR, final_error, setting
from splitindex.theory.tactics import *


def _on_finite(part: Term) -> Proof:
    proof, own = Proof(part), symmetry(target, target)
    proof.know(proof.step("the target is its own neighbour", setting(target, 0), on_finite(), own))
    return proof


def _finite_is_accurate(part: Term) -> Theorem:
    proof = _on_finite(part)
    proof.induct("no answer removes it", k, alive(omega, k, target))
    proof.have("", alive(omega, k, target))
    return proof.qed("so the output is accurate", final_error(target, 0, k))


def _finite_succeeds(part: Term) -> Theorem:
    proof, risk = _on_finite(part), risk_of_failure(S, target, 0)
    proof.have("", forall(h, S(h) >> S(h)))
    return proof.qed("so the run fails with chance at most δ", risk, on_finite())


def prove_finite(statement: Term) -> Theorem:
    return by_parts(statement, _finite_is_accurate, _finite_succeeds)


def _cover_is_accurate(part: Term) -> Theorem:
    return Proof(part).qed("the constants suffice, so it is accurate", on_cover(), final_error())


def _cover_succeeds(part: Term) -> Theorem:
    proof, splits_at_t = Proof(part), IS_PHASE >> set_splittable(PHASE_BALL, rho, length(t), tau)
    proof.choose("the target has a neighbour in the cover", g, S(g) & NEAR)
    clamped = proof.step("by the clamp, the premise holds at Δ(t)", splits_at_t, at=[t, length(t)])
    facts = generalise(t, clamped), on_cover(), risk_of_failure()
    return proof.qed("so the run fails with chance at most δ", *facts)


def prove_covered(statement: Term) -> Theorem:
    return by_parts(statement, _cover_is_accurate, _cover_succeeds, prove_closed_form)
