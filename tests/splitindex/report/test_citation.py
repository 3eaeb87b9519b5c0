"""The citation, the commit, and the command that rebuilds a report."""

import json
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from splitindex import __version__
from splitindex.report import citation
from splitindex.report.citation import citations, commit
from tests.splitindex.report.stand_ins import page_of, part, text_of
from tests.support.commands import run

PACKAGE = Path(citation.__file__).parent


def test_the_package_has_the_citation_file():
    original = Path(__file__).parents[3] / "CITATION.cff"
    assert (PACKAGE / "CITATION.cff").read_bytes() == original.read_bytes(), "copy it there"


def test_the_citations_say_what_the_file_does_and_no_more():
    software, paper = citations("abc123")
    release = f"Version {__version__}, commit abc123"
    assert software.text == f"The splitindex contributors. splitindex. {release}. Software."
    assert software.bibtex.splitlines() == [
        "@misc{splitindex,",
        "  author = {{The splitindex contributors}},",
        "  title = {{splitindex}},",
        "  howpublished = {Software},",
        f"  note = {{{release}}},",
        "}",
    ]
    assert paper.text.startswith("Sanjoy Dasgupta. Coarse sample complexity bounds")
    assert "@inproceedings{dasgupta2005,\n  author = {Sanjoy Dasgupta}," in paper.bibtex
    assert "pages = {235--242}" in paper.bibtex
    assert "commit" not in str(citations(None))


def test_the_page_gives_them_with_its_commit(report, results):
    found, cite = results["environment"]["commit"], text_of(part(page_of(report), "cite"))
    assert found == commit()
    for text, bibtex in citations(found):
        assert text in cite
        assert " ".join(bibtex.split()) in cite


def test_the_command_on_the_page_rebuilds_the_report(tmp_path, monkeypatch, one_figure):
    monkeypatch.chdir(tmp_path)
    run("verify footnote-2 intervals-star --seed 5 --jobs 1 --report first")
    cite = part(page_of(tmp_path / "first"), "cite")
    command = shlex.split(cite.partition('rebuilds it:</p>\n<pre class="whole">')[2].split("<")[0])
    assert command[0] == "splitindex"
    assert run("", *command[1:], "--jobs", 1).returncode == 0
    assert page_of(tmp_path / "report") == page_of(tmp_path / "first")


@pytest.mark.skipif(not shutil.which("git"), reason="there is no git")
@pytest.mark.parametrize("place", ["src/splitindex/report", "venv/splitindex/report"])
def test_the_commit_is_that_of_our_checkout_and_never_of_a_users(tmp_path, monkeypatch, place):
    def git(*words):
        named = ["git", "-c", "user.name=a", "-c", "user.email=a@example.org", *words]
        return subprocess.check_output(named, cwd=tmp_path, text=True).strip()

    module = tmp_path / place / "citation.py"
    module.parent.mkdir(parents=True)
    module.write_text("committed")
    for words in "init -q", "add .", "commit -qm first", "tag -am release v1":
        git(*words.split())
    monkeypatch.setattr(citation, "__file__", str(module))
    head = git("rev-parse", "HEAD") if place.startswith("src") else None
    assert commit() == head
    module.write_text("changed")
    assert commit() == (head and f"{head}-dirty")


def test_without_git_the_commit_is_the_one_that_pip_noted(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert commit() is None
    record = tmp_path / "splitindex-0.dist-info"
    record.mkdir()
    (record / "direct_url.json").write_text(json.dumps({"vcs_info": {"commit_id": "abc123"}}))
    monkeypatch.syspath_prepend(tmp_path)
    assert commit() == "abc123"
