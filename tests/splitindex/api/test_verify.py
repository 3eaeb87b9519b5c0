"""`verify` from Python, and the report that it returns."""

import json
import signal
from html import escape
from pathlib import Path

import numpy as np
import pytest

from splitindex import InputError, Report, Result, Thresholds, check_class, splitting_claim, verify
from splitindex.logic import epsilon
from splitindex.theory.claims.claim import Status
from splitindex.theory.ledger import LEDGER
from tests.splitindex.report.awkward import MARKUP, Awkward
from tests.support import thresholds
from tests.support.commands import run
from tests.support.thresholds import OwnThresholds

GREEDY = splitting_claim("greedy", rho="2/3", tau=epsilon)


def test_it_gives_what_the_command_prints_and_prints_nothing(capfd):
    seen = []
    report = verify("Diameter", "footnote-2", seed=np.int64(3), progress=lambda *s: seen.append(s))
    assert capfd.readouterr() == ("", "")
    assert seen == [("diameter", 1, 2), ("footnote-2", 2, 2)]
    assert [(r.id, r.status) for r in report] == [("diameter", "proved"), ("footnote-2", "refuted")]
    assert (report.ok, "diameter" in report, "lemma-1" in report) == (True, True, False)
    assert f"{report}\n" == run("verify diameter footnote-2 --seed 3 --jobs 1").stdout


def test_check_class_gives_the_same_report():
    checked = check_class(Thresholds, only=["labels", "cells"], seed=2)
    verified = verify("labels", "cells", space=Thresholds, seed=2)
    assert (type(checked), type(checked["cells"])) == (Report, Result)
    assert str(checked) == str(verified)


def test_a_claim_of_ones_own_runs_alone_even_if_the_class_lists_it():
    class Listing(Thresholds):
        claims = (GREEDY,)

    for space in (Thresholds(), Listing):
        report = verify(GREEDY, space=space)
        assert [(result.id, result.status) for result in report] == [("greedy", "refuted")]
        assert not report


@pytest.mark.parametrize(
    ("claims", "options", "message"),
    [
        (["lema-1"], {}, "the nearest are lemma-1"),
        ([["lemma-1"]], {}, "not of the type list"),
        ([GREEDY], {}, "space="),
        ([], {"space": "thresholds"}, "HypothesisClass"),
        ([], {"profile": "slow"}, "quick or thorough"),
        ([], {"seed": 0.5}, "whole number"),
        ([], {"jobs": 0}, "at least 1"),
    ],
)
def test_bad_arguments_are_refused(claims, options, message):
    with pytest.raises(InputError, match=message):
        verify(*claims, **options)


def test_workers_name_the_users_line_and_leave_ctrl_c_to_the_caller():
    class Broken(OwnThresholds):
        def cover(self, radius):
            return [][3]

    handlers = []

    def look(*_):
        handlers.append(signal.getsignal(signal.SIGINT))

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        one, two = (
            verify("cover", "distance", space=Broken, jobs=n, progress=look) for n in (1, 2)
        )
    finally:
        signal.signal(signal.SIGINT, before)
    assert str(one) == str(two)
    assert "return [][3]" in str(two)
    assert handlers == [signal.default_int_handler] * 4


def test_a_folder_written_from_python_can_be_repeated_by_the_command(tmp_path):
    page = verify("labels", "distance", space=OwnThresholds).write(str(tmp_path / "r"))
    assert "<h1>Checks of the class OwnThresholds</h1>" in page.read_text("utf-8")
    assert json.loads(page.with_name("results.json").read_bytes())["ok"]
    done = run("compare", page.parent, "--class", f"{thresholds.__file__}:OwnThresholds")
    assert done[:2] == (0, "the same (claims: 2); all hold\n")


def test_writing_spares_a_file_of_the_users(tmp_path):
    Path(tmp_path, "index.html").write_text("mine")
    with pytest.raises(InputError, match="move it first"):
        verify("footnote-2").write(tmp_path)
    assert Path(tmp_path, "index.html").read_text() == "mine"


def test_in_a_notebook_it_is_a_table_and_a_users_text_stays_text():
    html = verify("points", "parse", space=Awkward)._repr_html_()
    assert html.count("<tr>") == 3
    assert escape(MARKUP, quote=False).replace('"', "&#34;") in html
    assert "<script" not in html


def test_the_repr_fits_a_screen_and_starts_with_what_failed():
    passed = [Result(name, Status.REFUTED, refutations={"one": ""}) for name in LEDGER]
    failed = Result("mine", Status.TESTED, basis="exact", notes=["long" * 100])
    for result in passed:
        result.basis = "exact"
    lines = repr(Report([*passed, failed])).splitlines()
    assert (len(lines), max(map(len, lines))) == (23, 100)
    assert (lines[0].split()[0], lines[-1].split()[0]) == ("mine", "FAILED:")
