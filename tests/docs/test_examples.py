"""Each page's examples run in order in one folder, and print what the page shows."""

import doctest
import re
import shutil
import sys
from collections import Counter
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path

import pytest

from splitindex.theory.ledger import LEDGER
from tests.docs.pages import PAGES, ROOT, blocks, prose
from tests.support.commands import run

LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
RUN_BY_CI = ["make test", "source .venv/bin/activate"]


def assert_shown(shown, printed):
    matches = doctest.OutputChecker().check_output(shown, printed, LOOSELY)
    assert matches, f"the page shows\n{shown}\nbut the output is\n{printed}"


def output_of(command):
    program, _, line = command.partition(" ")
    assert program == "splitindex"
    in_parallel = line.startswith(("verify", "compare", "sweep"))
    done = run(f"{line} --jobs 1" if in_parallel else line)
    assert done.returncode == 0, done
    return done.stdout


def output_of_make_verify(shown):
    """The rows shown are run. That every other claim has its status is tested with the ledger."""
    ids = [word for word in re.findall(r"^\S+", shown, re.MULTILINE) if word in LEDGER]
    rows = output_of(f"splitindex verify {' '.join(ids)}").splitlines()[: len(ids)]
    counts = Counter(claim.reach for claim in LEDGER.values()).most_common()
    tally = ", ".join(f"{count} {status}" for status, count in counts)
    return "\nanother row\n".join(["", *rows, f"ok: {tally}\n"])


def run_console(code):
    for entry in re.split(r"^\$ ", code, flags=re.MULTILINE)[1:]:
        line, _, shown = entry.partition("\n")
        command = line.partition("#")[0].strip()
        if command in RUN_BY_CI:
            continue
        printed = output_of_make_verify(shown) if command == "make verify" else output_of(command)
        assert_shown(shown or "...", printed)


def run_python(code, shown, names):
    with redirect_stdout(StringIO()) as printed:
        exec(code, names)
    assert_shown(shown, printed.getvalue())


def run_prompt(code, names):
    for example in doctest.DocTestParser().get_examples(code):
        run_python(compile(example.source, "<page>", "single"), example.want, names)


@pytest.fixture
def _newcomers_folder(tmp_path, monkeypatch, one_figure):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    yield
    for path in tmp_path.glob("*.py"):
        sys.modules.pop(path.stem, None)


@pytest.mark.usefixtures("_newcomers_folder")
@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)])
def test_the_examples(page, request):
    if "coq=True)" in "".join(block.code for block in blocks(page)):
        request.getfixturevalue("coq")
    if page != "docs/tutorial.md":  # which promises to work in an empty folder
        shutil.copytree(ROOT / "examples", "examples")
    names = {"__name__": "page"}
    for block in blocks(page):
        if block.file:
            Path(block.file).write_text(block.code, "utf-8")
        elif block.language == "console":
            run_console(block.code)
        elif block.language == "python":
            run_python(block.code, block.output, names)
        elif block.language == "pycon":
            run_prompt(block.code, names)
        else:
            assert block.language == "text", f"nothing runs this block:\n{block.code}"


@pytest.mark.parametrize("page", PAGES)
def test_no_example_escapes(page):
    assert not re.search(r"\n\n {4}|```", prose(page))
    for block in blocks(page):
        if block.language == "text":
            assert not re.search(r"^(\$|>>>|splitindex|make) ", block.code, re.MULTILINE)
        if block.language == "console":
            assert block.code.startswith("$ ")
