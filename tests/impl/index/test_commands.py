"""`splitindex index` and `splitindex check`, as a user meets them."""

import json

import pytest

from tests.support import commands

TABLE = "name,a,b,c,d\nnone,0,0,0,0\nd,0,0,0,1\nbc,0,1,1,0\nac,1,0,1,0\nαβ,1,1,0,0\n"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "t.csv").write_text(TABLE, encoding="utf-8")
    return commands.run


def test_the_text_gives_index_reading_witness_and_meaning(run):
    status, text, _ = run("index t.csv --epsilon 0.125")
    assert status == 0
    for part in ("ρ = 2/5", "multiset", "2 × none — d", "Enough: 6 labels", "Needed: 1 label"):
        assert part in text


def test_json_and_a_certificate_that_check_accepts(run):
    _, text, _ = run("index t.csv --epsilon 1/8 --edges set --json --certificate c.json")
    found = json.loads(text)
    assert (found["lower"], found["upper"], found["edges"]) == ("1/2", "1/2", "set")
    assert {edge["count"] for edge in found["witness"]} == {1}
    status, text, _ = run("check c.json")
    assert status == 0
    assert "verified: splitting index ρ = 1/2" in text
    assert "5 by 4" in text


def test_index_and_check_show_the_same_digest(run):
    _, text, _ = run("index t.csv --epsilon 1/8 --rho 1/2 --ball d --radius 3/4 --certificate c")
    assert "best τ" in text
    assert json.loads(run("check c --json")[1])["digest"] in text


def test_check_prints_no_value_that_it_rejects(run, tmp_path):
    run("index t.csv --epsilon 1/8 --certificate c.json")
    path = tmp_path / "c.json"
    path.write_text(path.read_text().replace('"2/5"', '"3/7"'))
    status, text, complaint = run("check c.json")
    assert (status, text) == (1, "")
    assert complaint.startswith("rejected:")
    assert run("check t.csv")[0] == run("check absent")[0] == 2


def test_a_bracket_is_called_a_bracket(run):
    assert "lies between" in run("index t.csv --epsilon 1/8 --time-limit 0 --certificate c")[1]
    assert "lies between" in run("check c")[1]


def test_scales(run):
    line = "index t.csv --epsilon 1/8 --scales --target αβ"
    found = json.loads(run(f"{line} --json")[1])
    assert [scale["epsilon"] for scale in found["scales"]] == ["1/2", "1/4", "1/8"]
    assert f"at most {found['labels']} labels" in run(line)[1]


def test_plot(run, tmp_path):
    assert run("index t.csv --epsilon 1/8 --plot p.svg")[0] == 0
    assert "exact index" in (tmp_path / "p.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "options",
    [
        "--certificate t.csv",
        "--certificate absent/c.json",
        "--certificate p.png --plot p.png",
        "--plot p.txt",
        "--scales",
        "--scales --target d --certificate c",
        "--rho 1/2 --tau 1/2",
        "--ball nobody --radius 1",
    ],
)
def test_bad_options_are_refused_and_write_nothing(run, tmp_path, options):
    status, text, complaint = run(f"index t.csv --epsilon 1/8 {options}")
    assert (status, text, complaint.count("\n")) == (2, "", 1)
    assert [path.read_text(encoding="utf-8") for path in tmp_path.iterdir()] == [TABLE]


def in_a_new_process(command, afterwards):
    script = f"from splitindex.cli import app\napp(standalone_mode=False)\n{afterwards}"
    done = commands.finish(commands.start(command, python=["-X", "utf8", "-c", script]))
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()[-1]


def test_check_loads_no_solver_and_no_search(run):
    run("index t.csv --epsilon 1/8 --certificate c")
    loaded = set(in_a_new_process("check c", "import sys; print(*sys.modules)").split())
    assert "splitindex.theory.certificate" in loaded
    assert not loaded & {
        "numba",
        "llvmlite",
        "sympy",
        "z3",
        "cvc5",
        "highspy",
        "scipy",
        "splitindex.impl.index",
    }


def test_a_second_process_compiles_nothing(run):
    run("index t.csv --epsilon 1/8")
    report = (
        "from splitindex.impl.index.kernel.simplex import solve; print(*map(len, solve.stats[1:]))"
    )
    assert in_a_new_process("index t.csv --epsilon 1/8", report) == "1 0"  # hits and misses
