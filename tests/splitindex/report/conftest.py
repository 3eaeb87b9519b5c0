"""One report on a few claims, and one on a class with awkward names, shared by the tests."""

import json
import os
from contextlib import suppress
from pathlib import Path

import pytest

from splitindex.theory.ledger import LEDGER
from tests.splitindex.report.stand_ins import page_for, passing
from tests.support.commands import run

IDS = ["footnote-2", "footnote-2-repaired", "corollary-3"]
SEED = "-3"


@pytest.fixture(scope="session")
def report(tmp_path_factory):
    """Its figures take long, so the processes of one test run share it."""
    own = tmp_path_factory.getbasetemp()
    shared = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "shared-report"
    if not shared.exists():
        folder = tmp_path_factory.mktemp("report") / "new" / "folder"
        done = run("verify", *IDS, "--seed", SEED, "--jobs", 1, "--report", folder, "--json")
        assert done.returncode == 0, done.stderr
        assert json.loads(done.stdout)["ok"]
        with suppress(OSError):  # another process was first
            folder.rename(shared)
    return shared


@pytest.fixture(scope="session")
def ledger_report(tmp_path_factory):
    """The page alone, for a run in which each claim of the ledger passed."""
    folder = tmp_path_factory.mktemp("ledger")
    (folder / "index.html").write_text(page_for([passing(name) for name in LEDGER]), "utf-8")
    return folder


@pytest.fixture
def results(report):
    return json.loads((report / "results.json").read_bytes())


@pytest.fixture(scope="session")
def awkward_class():
    return f"{Path(__file__).with_name('awkward.py')}:Awkward"


@pytest.fixture(scope="session")
def class_report(tmp_path_factory, awkward_class):
    folder = tmp_path_factory.mktemp("class")
    checks = "points", "cells", "too-good", "parse"
    done = run("verify", *checks, "--class", awkward_class, "--jobs", 1, "--report", folder)
    assert done.returncode == 1, done.stderr
    return folder
