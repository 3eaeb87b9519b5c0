"""Every claim of the ledger reaches its status, and each of its false variants is caught."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import Phase, find, settings

from splitindex.properties.engine.judge import Cause
from splitindex.properties.engine.property import Profile
from splitindex.properties.engine.status import verify_claim
from splitindex.properties.ledger import PROPERTIES, verify_id
from splitindex.theory import ledger
from splitindex.theory.claims.claim import Status
from splitindex.theory.language.syntax import definitions_in

ONE_DRAW = settings(phases=[Phase.generate])


@pytest.mark.parametrize("claim_id", ledger.LEDGER)
def test_claim(claim_id):
    result = verify_id(claim_id)
    assert result.ok, "\n".join(f"{cause}: {message}" for cause, message in result.failures)
    assert result.status is result.reach  # or the README understates it
    assert result.status is Status.REFUTED or result.cases >= 200


@pytest.mark.parametrize("claim_id", ledger.LEDGER)
def test_false_variants_are_caught(claim_id):
    claim = ledger.LEDGER[claim_id]
    assert claim.false_variants or claim.reach is Status.REFUTED
    for name, variant in claim.false_variants.items():
        # With no inner steps, it is the statement itself that has to fail.
        result = verify_claim(replace(variant, inner_steps={}), PROPERTIES[claim_id])
        causes = {failure.cause for failure in result.failures}
        assert Cause.COUNTEREXAMPLE in causes, name
        assert Cause.COUNTERMODEL in causes or claim.proof is None, name


def words_of(claim):
    formulas = [claim.statement, *claim.inner_steps.values()]
    return {word for formula in formulas for word in (*formula.free, *definitions_in(formula))}


@pytest.mark.parametrize("claim_id", ledger.LEDGER)
def test_each_bound_definition_is_one_that_the_ledger_uses(claim_id):
    """A definition that merely has the right name would be ignored, and `impl` not be run."""
    words = set().union(*map(words_of, ledger.LEDGER.values()))
    for prop in PROPERTIES[claim_id]:
        if prop.instances is None:
            instance = ledger.LEDGER[claim_id].counterexamples[0].instance
        elif callable(prop.instances):
            instance = next(iter(prop.instances(Profile.QUICK)))
        else:
            instance = find(prop.instances, lambda _: True, settings=ONE_DRAW)
        keys = prop.bind(instance, np.random.default_rng(0)).values
        assert {key for key in keys if getattr(key, "op", "") == "defined"} <= words
