"""`verify`, `show`, `--help` and `--version`, as a user meets them."""

import json
import os
from pathlib import Path

import pytest

import splitindex
from tests.support.commands import run


def test_the_results_do_not_depend_on_the_jobs_and_nothing_is_written(shell):
    line = "verify pseudometric footnote-2 thresholds-tight --json --jobs"
    one, two = (shell.run(f"{line} {jobs}") for jobs in (1, 2))
    assert (one.returncode, one.stdout) == (0, two.stdout)
    statuses = [claim["status"] for claim in json.loads(one.stdout)["claims"]]
    assert statuses == ["proved", "refuted", "proved"]
    assert os.listdir() == ["t.csv"]


@pytest.mark.parametrize("command", ["verify", "show"])
def test_an_unknown_id_gets_the_nearest(command):
    done = run(command, "lema-1")
    assert done.returncode == 2
    assert "the nearest are lemma-1," in done.stderr


def test_the_version():
    assert run("--version") == (0, f"splitindex {splitindex.__version__}\n", "")


@pytest.mark.parametrize("option", ["--help", "--version"])
def test_no_machinery_is_loaded_for(shell, option):
    imported = shell.run(option, python=["-X", "importtime", "-m", "splitindex"]).stderr
    assert "typer" in imported
    assert not [name for name in ("numpy", "sympy", "z3", "cvc5", "numba") if name in imported]


def test_each_command_is_listed():
    folder = Path(splitindex.cli.commands.__file__).parent
    listed = run("--help").stdout.partition("Commands:")[2].strip().splitlines()
    names = sorted(path.stem.replace("_", "-") for path in folder.glob("[!_]*.py"))
    assert [line.split()[0] for line in listed] == names


def test_files_are_written_though_nobody_reads_the_output(shell):
    reader, writer = os.pipe()
    os.close(reader)
    done = shell.run("index t.csv --epsilon 0 --certificate c.json", stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr, Path("c.json").exists()) == (0, "", True)
