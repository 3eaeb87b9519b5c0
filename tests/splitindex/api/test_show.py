"""`show` from Python, as text and in a notebook."""

from fractions import Fraction

import pytest

from splitindex import show, splitting_claim
from splitindex.logic import H, KernelError, Proof, Q, epsilon, theorem
from tests.splitindex.report.awkward import MARKUP, Awkward
from tests.support.commands import run

HALF = Fraction(1, 2)


@pytest.mark.parametrize(
    ("claim_id", "parts"),
    [
        (
            "thresholds",
            ["section 3.1", "Splittable(Thresholds, 1/2, ε, ε)", "median", "successor_sum"],
        ),
        (
            "theorem-2",
            ["P    1/5  1/5  3/5", "does not follow", "theorem-2-repaired", "conclusions stand"],
        ),
        ("theorem-5", ["restored symbol", "UniformOnSphere(D)", "Congruent"]),
    ],
)
def test_the_text(claim_id, parts):
    shown = show(claim_id)
    assert [part for part in parts if part not in str(shown)] == []
    assert len(repr(shown).splitlines()) <= 21


def test_the_command_prints_the_same():
    assert run("show footnote-2").stdout == f"{show('footnote-2')}\n"


def test_a_claim_of_ones_own_shows_its_proof_or_that_it_fails():
    def prove(statement):
        return Proof(statement).qed("by Lemma 1", theorem("lemma-1", S=H, alpha=HALF), at=Q)

    true = splitting_claim("mine", rho=(1 - HALF) * epsilon, tau=HALF * epsilon, proof=prove)
    assert "1. by Lemma 1 [by lemma-1]" in str(show(true))
    assert "Claims used\n  lemma-1" in str(show(true))
    assert "The proof fails" in str(show(splitting_claim("mine", rho=1, tau=1, proof=prove)))


def test_a_notebook_gets_mathematics_and_a_users_text_stays_text():
    assert "<mfrac>" in show(splitting_claim("mine", rho="1/2", tau=epsilon))._repr_html_()

    def fail(statement):
        raise KernelError(MARKUP)

    claims = Awkward.claims[0], splitting_claim("mine", rho=1, tau=1, proof=fail)
    html = "".join(show(claim)._repr_html_() for claim in claims)
    assert "&lt;script&gt;" in html
    assert [tag for tag in ("<script", "<img", "<b ", "href=") if tag in html] == []


def test_a_claim_is_its_statement():
    claim = splitting_claim("mine", rho="1/2", tau=epsilon)
    assert repr(claim) == "mine: ε > 0 ∧ ε < 1 ⇒ Splittable(H, 1/2, ε, ε)"
    assert r"\frac{1}{2}" in claim._repr_latex_()


def test_a_letter_of_a_proof_does_not_get_the_meaning_that_it_has_elsewhere():
    assert "edges in Q" in str(show("good-chance"))
    assert "edges in Q" not in str(show("circle-lower"))


def test_a_step_is_shown_under_its_hypotheses_and_its_names_are_defined():
    names, _, proof = str(show("intervals")).partition("Lemma little_disagreement")
    assert "Disagreement(h, n, u, v) — the mass on which some end" in names
    assert proof.index("n > 0") < proof.index("Fix such a g1 (H1)") < proof.index("(under H1, H2")
