"""Every claim of the ledger reaches its status, and each of its false variants is caught."""

from dataclasses import replace

import pytest

from properties.judge import Cause
from properties.verification import properties_of, verify_claim, verify_id
from theory import ledger
from theory.claim import Status


@pytest.mark.parametrize("claim_id", ledger.MODULE_OF)
def test_claim(claim_id):
    result = verify_id(claim_id)
    assert result.ok, "\n".join(f"{cause}: {message}" for cause, message in result.failures)
    assert result.status is result.reach  # or the README understates it
    assert result.status is Status.REFUTED or result.cases >= 200


@pytest.mark.parametrize("claim_id", ledger.MODULE_OF)
def test_false_variants_are_caught(claim_id):
    claim = ledger.claim(claim_id)
    assert claim.false_variants or claim.reach is Status.REFUTED
    for name, variant in claim.false_variants.items():
        # With no inner steps, it is the statement itself that has to fail.
        result = verify_claim(replace(variant, inner_steps={}), properties_of(claim_id))
        causes = {failure.cause for failure in result.failures}
        assert Cause.COUNTEREXAMPLE in causes, name
        assert Cause.COUNTERMODEL in causes or claim.proof is None, name
