"""The README's figures are true, the examples in the docs run, and their links lead somewhere."""

import re
import runpy
import shutil
from math import log10
from pathlib import Path

import pytest

import splitindex
from splitindex.impl.sampling.confidence import ERROR_RATE
from splitindex.properties.engine.property import Floor
from splitindex.report.wording import BASES
from splitindex.theory import ledger
from tests.support.commands import run

ROOT = Path(__file__).parents[2]
PAGES = {path: path.read_text("utf-8") for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]}
README = PAGES[ROOT / "README.md"]


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def blocks(page, language):
    return "".join(re.findall(rf"```{language}\n(.*?)```", PAGES[page], re.DOTALL))


def test_the_summary_of_the_ledger():
    rows = re.findall(r"^\| `(\w+)` \| (\d+) \| (.*) \|$", README, re.MULTILINE)
    listed = {name: status for status, _, names in rows for name in re.findall("`(.*?)`", names)}
    assert listed == {name: ledger.LEDGER[name].reach for name in ledger.LEDGER}
    assert all(int(count) == names.count(",") + 1 for _, count, names in rows)


def test_the_other_figures():
    kernel = sum(path.read_text("utf-8").count("\n") for path in ROOT.glob("theory/kernel/*.py"))
    assert f"about {round(kernel, -2)} lines" in README
    assert f"at least {Floor().quick} generated cases" in README
    exponent = round(log10(ERROR_RATE))
    raised = str(exponent).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
    assert f"chance at most 10{raised}" in PAGES[ROOT / "docs/extending.md"]
    assert BASES["statistical"].endswith(f"at most {float(ERROR_RATE)}")
    for ratio in re.findall(r"\d+×", README):
        assert f" {ratio}" in PAGES[ROOT / "docs/performance.md"]


def test_one_version():
    version = splitindex.__version__
    assert f"\nversion: {version}\n" in (ROOT / "CITATION.cff").read_text("utf-8")
    assert f"## {version}\n" in PAGES[ROOT / "CHANGELOG.md"]


@pytest.mark.parametrize("line", re.findall(r"^splitindex (?!verify)(.*)", README, re.MULTILINE))
def test_the_commands_of_the_readme(line):
    shutil.copytree(ROOT / "examples", "examples")
    done = run(line.partition("#")[0])
    assert (done.returncode, bool(done.stdout)) == (0, True), done.stderr


def test_the_newcomers_commands():
    for line in blocks(ROOT / "docs/extending.md", "sh").splitlines():
        alone = " --jobs 1" if re.search("verify|sweep", line) else ""
        assert run(line.removeprefix("splitindex ") + alone).returncode == 0, line


WITH_CODE = [page for page in sorted(PAGES) if blocks(page, "python")]


@pytest.mark.parametrize("page", WITH_CODE, ids=lambda page: page.stem)
def test_python_examples_run_and_write_what_they_say(page):
    code = blocks(page, "python")
    Path("page.py").write_text(code, "utf-8")
    runpy.run_path("page.py")
    assert all(Path(name).exists() for name in re.findall(r'(?:savefig|write)\("(.*?)"', code))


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
