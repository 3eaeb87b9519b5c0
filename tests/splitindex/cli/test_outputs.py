"""A file is written whole or not at all, and one that was not named is replaced only if ours."""

import json
import os
import resource
from pathlib import Path

import pytest

from splitindex.impl.base.errors import InputError
from splitindex.inputs.outputs import write_whole
from splitindex.report.folder import CONTENTS, HEADING, write_files

SWEEP = "sweep --class t.csv --learner cal --epsilon 1/4 --seeds 1 --json"


def files_here():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def test_a_sweep_replaces_its_own_files_and_no_others(shell):
    mine = {"sweep.csv": b"name,age\n", "sweep-2.png": b"\x89PNG of mine"}
    for name, content in mine.items():
        Path(name).write_bytes(content)
    for seeds in (1, 2):
        written = json.loads(shell.run(f"{SWEEP} --seeds {seeds} --jobs 1").stdout)
        assert (written["csv"], written["plot"]) == ("sweep-2.csv", "sweep-2-2.png")
        assert len(Path("sweep-2.csv").read_text().splitlines()) == 1 + seeds
    assert mine.items() <= files_here().items()


@pytest.mark.parametrize(
    "line", ["index t.csv --epsilon 1/8 --certificate out", f"{SWEEP} --csv out", "new-class Discs"]
)
def test_a_full_disk_changes_no_file(shell, line):
    Path("out").write_text("earlier")
    before = files_here()
    done = shell.run(line, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50)))
    assert (done.returncode, files_here()) == (2, before)
    assert "error: cannot write" in done.stderr


def test_a_link_and_its_files_permissions_are_kept(shell):
    Path("link").symlink_to("t.csv")
    Path("t.csv").chmod(0o600)
    write_whole({Path("link"): b"new"})
    assert Path("link").is_symlink()
    assert (Path("t.csv").read_bytes(), Path("t.csv").stat().st_mode & 0o777) == (b"new", 0o600)


def test_a_pipe_is_written_to_and_not_replaced(shell):
    os.mkfifo("pipe")
    with open(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_whole({Path("pipe"): b"text"})
        assert (reader.read(), Path("pipe").is_fifo()) == (b"text", True)


def test_a_file_of_a_report_that_the_user_changed_is_the_users(tmp_path):
    write_files(tmp_path, {"index.html": b"old"})
    (tmp_path / "index.html").write_bytes(b"mine")
    with pytest.raises(InputError, match=r"index\.html"):
        write_files(tmp_path, {"index.html": b"new"})
    assert (tmp_path / "index.html").read_bytes() == b"mine"


def test_a_report_with_no_checksums_is_replaced(tmp_path):
    (tmp_path / CONTENTS).write_text(f"{HEADING}\n{CONTENTS}\nindex.html\n")
    (tmp_path / "index.html").write_bytes(b"old")
    write_files(tmp_path, {"index.html": b"new"})
    assert (tmp_path / "index.html").read_bytes() == b"new"
