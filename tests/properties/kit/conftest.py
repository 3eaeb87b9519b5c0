import pytest

from tests.support import commands


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run a command in a folder that holds Mine.py."""
    monkeypatch.chdir(tmp_path)
    assert commands.run("new-class Mine").returncode == 0
    return commands.run
