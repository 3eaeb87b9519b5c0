"""`verify` and `show`, as a user meets them."""

import json
import os
import subprocess
import sys

import pytest

from splitindex.api.exposition import describe
from splitindex.theory import ledger


def run(*words, cwd=None, flags=()):
    command = [sys.executable, *flags, "-m", "splitindex", *words]
    return subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8")


def test_the_results_do_not_depend_on_the_jobs_and_nothing_is_written(tmp_path):
    claims = ["pseudometric", "footnote-2", "thresholds-tight"]
    one, two = (run("verify", *claims, "--json", "--jobs", jobs, cwd=tmp_path) for jobs in "12")
    assert (one.returncode, one.stdout) == (0, two.stdout)
    assert [c["status"] for c in json.loads(one.stdout)["claims"]] == [
        "proved",
        "refuted",
        "tested",
    ]
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("command", ["verify", "show"])
def test_an_unknown_id_gets_the_nearest(command):
    done = run(command, "lema-1")
    assert done.returncode == 2
    assert "the nearest are lemma-1," in done.stderr


def test_help_loads_no_machinery():
    imported = run("--help", flags=["-X", "importtime"]).stderr
    assert "typer" in imported
    assert not [name for name in ("numpy", "sympy", "z3", "cvc5", "numba") if name in imported]


@pytest.mark.parametrize(
    ("claim_id", "parts"),
    [
        (
            "thresholds",
            ["section 3.1", "Splittable(Thresholds, 1/2, ε, ε)", "median", "successor_sum"],
        ),
        (
            "theorem-2",
            ["P = (1/5, 1/5, 3/5)", "does not follow", "theorem-2-repaired", "conclusions stand"],
        ),
        ("theorem-5", ["no machine proof"]),
    ],
)
def test_show(claim_id, parts):
    text = "\n".join(describe(ledger.LEDGER[claim_id]))
    assert [part for part in parts if part not in text] == []


def test_files_are_written_though_nobody_reads_the_output(tmp_path):
    (tmp_path / "t.csv").write_text("name,x\nzero,0\none,1\n")
    reader, writer = os.pipe()
    os.close(reader)
    command = [
        sys.executable,
        "-m",
        "splitindex",
        "index",
        "t.csv",
        "--epsilon",
        "0",
        "--certificate",
        "c.json",
    ]
    done = subprocess.run(command, cwd=tmp_path, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr, (tmp_path / "c.json").exists()) == (0, b"", True)
