"""What a release has written opens in every later one. The files beside this one never change."""

import json
from fractions import Fraction
from pathlib import Path

from splitindex import check_certificate
from tests.support.commands import run

HERE = Path(__file__).parent


def test_a_certificate_of_format_1():
    verified = check_certificate(HERE / "certificate-1.json")
    assert verified.lower == verified.upper == Fraction(2, 5)


def test_a_certificate_of_format_2():
    verified = check_certificate(HERE / "certificate-2.json")
    assert verified.lower == verified.upper == Fraction(1, 4)
    assert "discretisation of Intervals" in verified.discretisation


def test_results_of_format_1_are_read_whole_and_can_be_repeated():
    """The trusted base has changed since, and lemma-1 is no check of a class. `compare` says so."""
    path = HERE / "results-1.json"
    done = run("compare --class thresholds --jobs 1 --json", path)
    found = {one["where"]: one["stored"] for one in json.loads(done.stdout)["differences"]}
    assert done.returncode == 1
    changed = {where for where, stored in found.items() if stored is not None} - {"version"}
    assert {where for where in changed if "trusted_base" not in where} == {"claims/lemma-1"}
    assert json.loads(found["claims/lemma-1"]) == json.loads(path.read_bytes())["claims"][1]
    sources = json.loads(path.read_bytes())["trusted_base"]["sources"]
    assert json.loads(found["trusted_base/sources/theory/logic.py"]) == sources["theory/logic.py"]
