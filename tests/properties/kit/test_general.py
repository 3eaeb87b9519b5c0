"""The claims about all classes, on tables cut from a given one."""

from dataclasses import replace

import pytest

from splitindex import Table, check_class
from splitindex.properties.kit import general
from splitindex.theory import ledger
from tests.properties.kit.classes import Bare, Full


@pytest.mark.parametrize(
    "space",
    [Bare(), Table([[0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, 0]], [1, 2, 997])],
    ids=["sampled", "exact"],
)
def test_a_sound_class_passes_each_claim(space):
    assert all(result.cases for result in check_class(space, only=list(general.SOURCES)).results)


@pytest.mark.parametrize(
    ("claim_id", "variant"),
    [
        ("pseudometric", "99/100 of the detour"),
        ("footnote-2-repaired", "τ < l"),
        ("lemma-1", "τ = 2αε"),
        ("teaching", "XTD < Star"),
    ],
)
def test_the_ledgers_false_variants_fail_on_a_class_too(claim_id, variant, monkeypatch):
    false = replace(ledger.LEDGER[claim_id].false_variants[variant], summary="false")
    monkeypatch.setitem(ledger.LEDGER, claim_id, false)
    (failure,) = check_class(Full, only=claim_id, raises=False)[claim_id].failures
    assert failure.cause == "counterexample"


def test_the_general_claims_are_in_the_ledgers_order():
    assert list(general.SOURCES) == [name for name in ledger.LEDGER if name in general.SOURCES]
