import shlex
import sys

import pytest

from splitindex.cli import main
from splitindex.properties.kit import general


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Run a command in a folder that holds Mine.py. Gives the exit status and both streams."""

    def run(command):
        monkeypatch.setattr(sys, "argv", ["splitindex", *shlex.split(command)])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    assert run("new-class Mine")[0] == 0
    return run


@pytest.fixture
def few_general_cases(monkeypatch):
    """The claims about all classes run in full on our own classes, and briefly here."""
    for claim_id, sources in general.SOURCES.items():
        fewer = [source._replace(cases=source.cases // 4) for source in sources]
        monkeypatch.setitem(general.SOURCES, claim_id, fewer)
