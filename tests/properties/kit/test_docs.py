"""The newcomer's page runs as written, and the API reference misses no name."""

import inspect
import re
import runpy
from pathlib import Path

import pytest

import splitindex
from splitindex import logic

DOCS = Path(__file__).parents[3] / "docs"
API = (DOCS / "api.md").read_text(encoding="utf-8")


def blocks(language):
    page = (DOCS / "extending.md").read_text(encoding="utf-8")
    return "\n".join(re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL))


@pytest.mark.usefixtures("few_general_cases")
def test_the_newcomers_program_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("page.py").write_text(blocks("python"), encoding="utf-8")
    runpy.run_path("page.py")
    assert Path("outsides.png").stat().st_size


@pytest.mark.usefixtures("few_general_cases")
def test_the_newcomers_commands_run(run):
    for line in filter(None, blocks("sh").splitlines()):
        alone = " --jobs 1" if re.search("verify|sweep", line) else ""
        assert run(line.removeprefix("splitindex ") + alone)[0] == 0, line


@pytest.mark.parametrize("module", [splitindex, logic])
def test_the_reference_has_every_public_name(module):
    first_cells = " ".join(re.findall(r"^\| (.*?) \|", API, re.MULTILINE))
    assert set(module.__all__) <= set(re.findall(r"`(\w+)", first_cells))


@pytest.mark.parametrize("name", splitindex.__all__)
def test_the_reference_has_the_true_parameters(name):
    for listed in re.findall(rf"^\| `{name}\((.*?)\)` \|", API.partition("## Claims and")[0], re.M):
        parameters = [part.partition("=")[0] for part in listed.split(", ") if part not in "*"]
        assert parameters == list(inspect.signature(getattr(splitindex, name)).parameters)
    assert getattr(splitindex, name).__name__ == name
