"""The catalogue keeps up with the code. `make faults` runs it."""

import ast

import pytest

from splitindex.theory.ledger import LEDGER
from tests.faults.__main__ import verdict
from tests.faults.catalogue import FAULTS
from tests.faults.planting import IMPL


@pytest.mark.parametrize("fault", FAULTS, ids=lambda fault: fault.name)
def test_the_fault_can_be_planted(fault):
    source = (IMPL / fault.path).read_text("utf-8")
    assert source.count(fault.right) == 1
    assert ast.dump(ast.parse(source.replace(fault.right, fault.wrong))) != ast.dump(
        ast.parse(source)
    )
    assert set(fault.claims.split()) <= set(LEDGER)


def test_a_counterexample_catches_a_fault_and_a_crash_does_not():
    (fault,) = (fault for fault in FAULTS if fault.name == "min for max in the diameter")
    assert verdict(fault) == (True, "diameter")
    assert verdict(fault._replace(wrong="return missing(lengths")) == (False, "diameter: crash")
