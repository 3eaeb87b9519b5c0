"""How statements are hashed and typeset."""

import re
from html import unescape

import pytest

from splitindex.report.typeset import prose, typeset
from splitindex.theory import ledger
from splitindex.theory.definitions import epsilon, rho, tau
from splitindex.theory.kernel.terms import INT, REAL, variable
from splitindex.theory.language.fingerprint import fingerprint
from splitindex.theory.language.logic import Notation, define, forall, ratio
from splitindex.theory.language.printing import glossary


def shown(term):
    return unescape(re.sub("<[^>]*>", "", typeset(term)))


def test_the_hash_is_fixed_by_the_format():
    """Citations hold these hashes, so changing how they are made needs a new format."""
    assert fingerprint(forall(rho, rho / 2 < epsilon)).startswith("e30586bb4b3bd5a6")


def test_the_hash_ignores_notation_and_bound_names():
    small = define("Small", [tau], tau < epsilon)
    assert fingerprint(forall(rho, small(rho))) == fingerprint(forall(tau, tau < epsilon))


def test_the_hash_sees_definitions_constants_order_and_sorts():
    statements = [
        define("Small", [tau], tau < epsilon)(rho),
        define("Small", [tau], tau <= epsilon)(rho),
        epsilon < rho,
        rho < epsilon / 8,
        rho < epsilon / 9,
        variable("k", INT) < 1,
        variable("k", REAL) < 1,
    ]
    assert len(set(map(fingerprint, statements))) == len(statements)


@pytest.mark.parametrize("claim_id", ledger.LEDGER)
def test_each_claim_is_typeset_and_hashed_apart_from_its_false_variants(claim_id):
    claim = ledger.LEDGER[claim_id]
    for term in [claim.statement, *(side for pair in glossary(claim.statement) for side in pair)]:
        assert "<code>" not in typeset(term)
        assert not re.search(r"[\\&]", shown(term))
    others = [fingerprint(variant.statement) for variant in claim.false_variants.values()]
    assert fingerprint(claim.statement) not in others


def test_cutting_a_formula_into_lines_loses_nothing():
    formula = (epsilon - (1 - rho) <= ratio(tau, 2 + rho)) & (variable("Draws", INT) > 3)
    assert shown(formula) == "ε−(1−ρ)≤τ2+ρ∧Draws>3"
    assert typeset(formula).count("<math>") == 6


def test_a_notation_that_is_no_latex_is_shown_as_text():
    odd = define(Notation("Odd", "<{0}>", r"\left( {0}^^"), [tau], tau > 0)
    assert typeset(odd(rho)) == "<code>&lt;ρ&gt;</code>"


def test_a_prime_is_not_raised_twice():
    assert typeset(variable("z'", REAL)).count("<mi>z</mi><mi>′</mi>") == 1


def test_words_get_their_marks_and_stay_words():
    marked = prose("`<b>` Q_ε (1−τ)^(1/τ) Σ_{i<n}")
    assert marked == "<code>&lt;b&gt;</code> Q<sub>ε</sub> (1−τ)<sup>1/τ</sup> Σ<sub>i&lt;n</sub>"
