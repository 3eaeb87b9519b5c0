"""What a release has written opens in every later one. The files beside this one never change."""

import json
from fractions import Fraction
from pathlib import Path

from splitindex import check_certificate
from splitindex.report.stored import read_results

HERE = Path(__file__).parent


def test_a_certificate_of_format_1():
    verified = check_certificate(HERE / "certificate-1.json")
    assert verified.lower == verified.upper == Fraction(2, 5)


def test_results_of_format_1():
    path = HERE / "results-1.json"
    assert read_results(path) == json.loads(path.read_text("utf-8"))
