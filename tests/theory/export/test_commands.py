"""`export` and `verify --coq`, as a user runs them."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from splitindex import InputError, export, verify
from splitindex.theory.export import proofs
from splitindex.theory.export.errors import NoReplay
from tests.splitindex.report.stand_ins import page_of, text_of
from tests.support.commands import finish, run, start

CONJUNCTIONS = f"{Path(__file__).parents[3]}/examples/conjunctions.py:Conjunctions"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def build(folder):
    """With Coq's own tools, and what they print."""
    subprocess.run(["coq_makefile", "-f", "_CoqProject", "-o", "Makefile"], cwd=folder, check=True)
    return subprocess.run(
        ["make", "-j2"], cwd=folder, check=True, capture_output=True
    ).stdout.decode()


def test_the_project_builds_alone(coq, tmp_path):
    assert run("export", tmp_path, "lemma-1").returncode == 0
    assert (tmp_path / "_CoqProject").read_text().split()[-1] == "Audit.v"
    assert "Theorem lemma_1 :" in (tmp_path / "Audit.v").read_text("utf-8")
    assert "Classical_Prop.classic" in build(tmp_path)


def test_a_users_class(coq, tmp_path):
    assert run("export", tmp_path, "--class", CONJUNCTIONS).returncode == 0
    assert "Axioms:" in build(tmp_path)
    claims = json.loads(run("verify --coq --json --jobs 1 --class", CONJUNCTIONS).stdout)["claims"]
    assert {claim["status"] for claim in claims if claim.get("coq")} == {"proved"}


def test_the_bytes_do_not_depend_on_the_run(tmp_path):
    """This process has its own hashing, and has proved whatever the earlier tests asked of it."""
    ids = "lemma-1", "intervals", "theorem-2-repaired", "theorem-5-plane"
    other = os.environ | {"PYTHONHASHSEED": "2" if os.getenv("PYTHONHASHSEED") == "1" else "1"}
    assert finish(start("export", tmp_path / "there", *ids, env=other)).returncode == 0
    export(tmp_path / "here", *ids)
    assert contents(tmp_path / "here") == contents(tmp_path / "there")


def test_an_export_replaces_only_an_export(tmp_path):
    export(tmp_path / "fresh", "theorem-2-miss")
    folder = tmp_path / "used"
    export(folder, "pseudometric", "diameter")
    (folder / "Mine.v").write_text("mine")
    export(folder, "theorem-2-miss")
    assert contents(folder) == contents(tmp_path / "fresh") | {"Mine.v": b"mine"}
    (folder / "Statements.v").write_text("edited")
    before = contents(folder)
    with pytest.raises(InputError, match=r"would replace .*Statements\.v"):
        export(folder, "pseudometric")
    assert contents(folder) == before


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("footnote-2", "has no proof"),
        ("lemma-9", "there is no claim"),
        ("--class circle", "nothing to export"),
    ],
)
def test_bad_input_writes_nothing(tmp_path, words, message):
    code, _, error = run(f"export {tmp_path}/out {words}")
    assert (code, message in error, os.listdir(tmp_path)) == (2, True, [])


def test_an_export_says_which_proof_it_lacks(tmp_path, monkeypatch):
    def give_up(*_):
        raise NoReplay("it is too hard")

    monkeypatch.setattr(proofs, "step_proof", give_up)
    code, _, error = run("export", tmp_path, "pseudometric")
    assert (code, "pseudometric is not exported" in error, "goal:" in error) == (1, True, True)
    assert "Theorem" not in (tmp_path / "Audit.v").read_text("utf-8")


def test_only_coq_needs_coq(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    code, _, error = run("verify --coq pseudometric")
    assert (code, "apt-get install coq" in error) == (2, True)
    assert "coq" not in json.loads(run("verify --json pseudometric").stdout)["claims"][0]


def test_a_run_with_coq_is_stored_and_repeated(coq, tmp_path, one_figure):
    done = run("verify --coq --json --jobs 1 pseudometric footnote-2 --report", tmp_path)
    assert [claim.get("coq") for claim in json.loads(done.stdout)["claims"]] == [True, None]
    assert run("compare --jobs 1", tmp_path).returncode == 0
    assert "Coq was run, and accepted 1 of the 1 proof." in text_of(page_of(tmp_path))


def test_a_rejected_proof_fails_its_claim(coq, monkeypatch):
    monkeypatch.setattr(proofs, "step_proof", lambda *_: "I")  # the proof of True
    report = verify("pseudometric", coq=True)
    result = report["pseudometric"]
    assert (report.ok, result.status, result.coq) == (False, "failed", False)
    assert "Coq rejects" in str(report)
    assert report.failures()[0].endswith("--coq")
