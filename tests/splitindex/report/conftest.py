"""One report on a few claims, and one on a class with awkward names, shared by the tests."""

import json
from pathlib import Path

import pytest

from splitindex.report import figures
from tests.support.commands import run

IDS = ["footnote-2", "footnote-2-repaired", "corollary-3"]
SEED = "-3"


@pytest.fixture(scope="session")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report") / "new" / "folder"
    done = run("verify", *IDS, "--seed", SEED, "--jobs", 1, "--report", folder, "--json")
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["ok"]
    return folder


@pytest.fixture
def results(report):
    return json.loads((report / "results.json").read_bytes())


@pytest.fixture
def one_figure(monkeypatch):
    """Leave only the quickest figure, for tests of everything else."""
    for name in set(figures.FIGURES) - {"circles"}:
        monkeypatch.delitem(figures.FIGURES, name)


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
