"""One report on a few claims, and one on a class with awkward names, shared by the tests."""

import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from splitindex.cli import app
from splitindex.report import figures

IDS = ["footnote-2", "footnote-2-repaired", "theorem-2-miss"]
SEED = "-3"


@pytest.fixture(scope="session")
def invoke():
    return lambda *words: CliRunner().invoke(app, [*map(str, words)], catch_exceptions=False)


@pytest.fixture(scope="session")
def report(tmp_path_factory, invoke):
    folder = tmp_path_factory.mktemp("report") / "new" / "folder"
    run = invoke("verify", *IDS, "--seed", SEED, "--jobs", 1, "--report", folder, "--json")
    assert run.exit_code == 0, run.output
    assert json.loads(run.stdout)["ok"]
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
def class_report(tmp_path_factory, invoke, awkward_class):
    folder = tmp_path_factory.mktemp("class")
    checks = "points", "cells", "too-good", "parse"
    run = invoke("verify", *checks, "--class", awkward_class, "--jobs", 1, "--report", folder)
    assert run.exit_code == 1, run.output
    return folder
