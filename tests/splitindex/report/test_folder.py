"""A report replaces only a report, and replaces it wholly or not at all."""

import os
from itertools import count
from pathlib import Path

import pytest

from splitindex.cli import running
from splitindex.impl.base.errors import InputError
from splitindex.report import figures
from splitindex.report.folder import CONTENTS, write_files
from tests.support.commands import run

OLD = {"index.html": b"old", "results.json": b"old", "figures/gone.svg": b"old"}
NEW = {"index.html": b"new", "results.json": b"new", "figures/added.svg": b"new"}


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def test_a_new_report_replaces_the_old_and_spares_other_files(tmp_path):
    mine = {"notes.txt": b"mine", "figures/mine.svg": b"mine"}
    (tmp_path / "figures").mkdir()
    for name, content in mine.items():
        (tmp_path / name).write_bytes(content)
    write_files(tmp_path, OLD)
    write_files(tmp_path, NEW)
    found = files_in(tmp_path)
    del found[CONTENTS]
    assert found == NEW | mine


def test_a_file_of_the_users_among_the_figures_is_not_replaced(tmp_path):
    write_files(tmp_path, OLD)
    (tmp_path / "figures" / "added.svg").write_bytes(b"mine")
    before = files_in(tmp_path)
    with pytest.raises(InputError, match=r"added\.svg"):
        write_files(tmp_path, NEW)
    assert files_in(tmp_path) == before


def test_the_list_of_files_cannot_claim_anything_else(tmp_path):
    folder = tmp_path / "report"
    write_files(folder, OLD)
    mine = [tmp_path / "outside.txt", folder / "notes.txt"]
    for path in mine:
        path.write_bytes(b"mine")
    with (folder / CONTENTS).open("a") as contents:
        contents.write(f"../outside.txt\nnotes.txt\nfigures/../notes.txt\n{mine[0]}\n")
    write_files(folder, NEW)
    assert all(path.exists() for path in mine)


@pytest.mark.parametrize(
    ("existing", "folder"),
    [
        ("index.html", "."),
        ("results.json", "."),
        ("obligations.zip", "."),
        (CONTENTS, "."),
        ("figures", "."),
        ("figures/cut-edges.svg", "."),
        ("coq", "."),
        ("coq/Statements.v", "."),
        ("file", "file"),
        ("file", "file/below"),
        ("file", "new/" + "long" * 100),
    ],
)
def test_a_bad_folder_is_refused_before_the_run(tmp_path, monkeypatch, existing, folder):
    monkeypatch.setattr(running, "run_verify", lambda *_: pytest.fail("it ran"))
    (tmp_path / existing).parent.mkdir(exist_ok=True)
    (tmp_path / existing).write_bytes(b"mine")
    done = run("verify", "--report", tmp_path / folder)
    assert done.returncode == 2
    assert files_in(tmp_path) == {existing: b"mine"}


def test_a_mistyped_id_creates_nothing(tmp_path):
    done = run("verify", "lemma-0", "--report", tmp_path / "report")
    assert done.returncode == 2
    assert os.listdir(tmp_path) == []


@pytest.mark.parametrize("method", ["write_bytes", "replace"])
@pytest.mark.parametrize("moment", range(len(NEW) + 1))
@pytest.mark.parametrize("accident", [KeyboardInterrupt, OSError])
def test_an_accident_at_any_moment_leaves_the_earlier_report(
    tmp_path, monkeypatch, method, moment, accident
):
    write_files(tmp_path, OLD)
    before, calls, real = files_in(tmp_path), count(), getattr(Path, method)

    def unlucky(*arguments):
        real(*arguments)
        if next(calls) == moment:
            raise accident

    monkeypatch.setattr(Path, method, unlucky)
    with pytest.raises(accident):
        write_files(tmp_path, NEW)
    assert files_in(tmp_path) == before


def test_ctrl_c_among_the_figures_leaves_the_earlier_report(tmp_path, monkeypatch):
    def interrupted(seed):
        raise KeyboardInterrupt

    write_files(tmp_path, OLD)
    before = files_in(tmp_path)
    monkeypatch.setitem(figures.FIGURES, "circles", interrupted)
    assert run("verify", "footnote-2", "--report", tmp_path).returncode == 130
    assert files_in(tmp_path) == before
