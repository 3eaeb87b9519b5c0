"""The README's figures are true, the examples in the docs run, and their links lead somewhere."""

import re
import runpy
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from splitindex.impl.sampling.confidence import ERROR_RATE
from splitindex.properties.engine.property import Floor
from splitindex.theory import ledger
from splitindex.theory.claims.facts import FACTS
from tests.faults.catalogue import FAULTS

ROOT = Path(__file__).parents[3]
PAGES = {path: path.read_text("utf-8") for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]}
README = PAGES[ROOT / "README.md"]


def test_the_summary_of_the_ledger():
    rows = re.findall(r"^\| `(\w+)` \| (\d+) \| (.*) \|$", README, re.MULTILINE)
    listed = {name: status for status, _, names in rows for name in re.findall("`(.*?)`", names)}
    assert listed == {name: ledger.LEDGER[name].reach for name in ledger.LEDGER}
    assert all(int(count) == names.count(",") + 1 for _, count, names in rows)


def test_the_other_figures():
    kernel = sum(path.read_text("utf-8").count("\n") for path in ROOT.glob("theory/kernel/*.py"))
    assert f"about {round(kernel, -2)} lines" in README
    assert f"at least {Floor().quick} generated cases" in README
    assert f"Each of {len(FAULTS)} realistic faults" in PAGES[ROOT / "docs/verify.md"]
    assert ERROR_RATE == 1e-12
    assert all(f"| `{name}` |" in PAGES[ROOT / "docs/trust.md"] for name in FACTS)
    for ratio in re.findall(r"\d+×", README):
        assert f" {ratio}" in PAGES[ROOT / "docs/performance.md"]


def test_one_version():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    assert f"\nversion: {version}\n" in (ROOT / "CITATION.cff").read_text("utf-8")
    assert f"## {version}\n" in PAGES[ROOT / "CHANGELOG.md"]


@pytest.mark.parametrize("line", re.findall(r"^splitindex (?!verify)(.*)", README, re.MULTILINE))
def test_the_commands_of_the_readme(line, tmp_path):
    words = [
        str(ROOT / word) if word.endswith(".csv") else word for word in shlex.split(line, True)
    ]
    run = subprocess.run(
        [sys.executable, "-m", "splitindex", *words], cwd=tmp_path, capture_output=True
    )
    assert (run.returncode, bool(run.stdout)) == (0, True), run.stderr


# The kit's own tests run the page on extending.
WITH_CODE = sorted(
    path for path in PAGES if "```python" in PAGES[path] and path.stem != "extending"
)


@pytest.mark.parametrize("page", WITH_CODE, ids=lambda page: page.stem)
def test_python_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    code = "\n".join(re.findall(r"```python\n(.*?)```", PAGES[page], re.DOTALL))
    Path("page.py").write_text(code, "utf-8")
    assert "splitindex" in code
    runpy.run_path("page.py")


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: page.stem)
def test_links(page):
    for target, _, anchor in (
        link.partition("#") for link in re.findall(r"\]\((\S+?)\)", PAGES[page])
    ):
        path = (page.parent / target).resolve() if target else page
        assert path.exists()
        headings = re.findall(r"^#+ (.*)", PAGES.get(path, ""), re.MULTILINE)
        assert not anchor or anchor in [
            re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings
        ]
