import pytest

from splitindex.properties.kit import general
from tests.support import commands


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run a command in a folder that holds Mine.py."""
    monkeypatch.chdir(tmp_path)
    assert commands.run("new-class Mine").returncode == 0
    return commands.run


@pytest.fixture
def few_general_cases(monkeypatch):
    """The claims about all classes run in full on our own classes, and briefly here."""
    for claim_id, sources in general.SOURCES.items():
        fewer = [source._replace(cases=source.cases // 4) for source in sources]
        monkeypatch.setitem(general.SOURCES, claim_id, fewer)
