"""`splitindex compare`, and that a run can be repeated."""

import json
import os

import pytest

from tests.support.commands import finish, run, start


@pytest.fixture
def compare(report, results, tmp_path):
    """Compare the shared report with `results` as the test has changed them."""

    def compare(*options):
        (tmp_path / "results.json").write_text(json.dumps(results))
        return run("compare", tmp_path, report, *options)

    return compare


def test_a_run_elsewhere_with_other_jobs_and_hashing_gives_the_same(report, tmp_path):
    environment = os.environ | {"PYTHONHASHSEED": "7"}
    done = finish(start("compare --jobs 2", report, cwd=tmp_path, env=environment))
    assert done.stdout.strip() == "the same (claims: 3); all hold", done.stderr
    assert done.returncode == 0
    assert os.listdir(tmp_path) == []


def test_a_repeat_does_not_take_the_stored_word_for_it(tmp_path, one_figure):
    run("verify", "footnote-2", "--report", tmp_path)
    path = tmp_path / "results.json"
    path.write_bytes(path.read_bytes().replace(b'"status": "refuted"', b'"status": "proved"'))
    done = run("compare", path)
    assert done.returncode == 1
    assert 'claims/footnote-2/status: stored "proved", fresh "refuted"' in done.stdout


def test_timings_and_environment_do_not_count(results, compare):
    results["timings"] = {}
    results["environment"]["python"] = "another"
    done = compare()
    assert done.returncode == 0
    assert 'not counted: environment/python: stored "another"' in done.stdout


@pytest.mark.parametrize(
    ("change", "where"),
    [
        (lambda r: r.update(version="0.0"), "version"),
        (lambda r: r.update(seed=1), "seed"),
        (lambda r: r.update({"\x1b[2J": None}), "\\u001b[2J"),
        (lambda r: r["claims"].pop(0), "claims/footnote-2"),
        (lambda r: r["claims"][0].update(ok=1), "claims/footnote-2/ok"),
        (lambda r: r["claims"][0].pop("statement_sha256"), "claims/footnote-2/statement_sha256"),
        (lambda r: r["figures"]["cut"]["edges"].pop(), "figures/cut/edges/11"),
        (lambda r: r["trusted_base"]["axioms"].update(more=""), "trusted_base/axioms/more"),
    ],
)
def test_any_other_change_is_found_and_named(results, compare, change, where):
    change(results)
    done = compare("--json")
    assert done.returncode == 1
    assert [found["where"] for found in json.loads(done.stdout)["differences"]] == [where]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2}, "has format 2, and this splitindex reads format 1"),
        ({"format": True}, "has format True"),
        ({"kind": "other"}, "does not hold the results"),
        ({"seed": "0"}, "'seed'"),
        ({"profile": "slow"}, "'profile'"),
        ({"asked": [1]}, "'asked'"),
        ({"claims": []}, "'claims'"),
        ({"claims": [{"id": []}]}, "'claims'"),
        ({"claims": [{"id": "a"}, {"id": "a"}]}, "'claims'"),
        ({"environment": None}, "'environment'"),
    ],
)
def test_malformed_and_future_results_are_refused(results, compare, change, message):
    results.update(change)
    done = compare()
    assert done.returncode == 2
    assert message in done.stderr


@pytest.mark.parametrize(
    "content", [b"", b"[]", b'{"kind"', b"\xff\x00\xfe", b"[" * 10**5], ids=len
)
def test_other_files_are_refused(tmp_path, content):
    (tmp_path / "results.json").write_bytes(content)
    done = run("compare", tmp_path)
    assert done.returncode == 2
    assert "results.json" in done.stderr


def test_a_stored_run_never_chooses_the_code_to_run(class_report, awkward_class):
    done = run("compare", class_report)
    assert done.returncode == 2
    assert "give it with --class" in done.stderr
    done = run("compare", class_report, "--class", awkward_class, "--jobs", 1)
    assert done.stdout.strip() == "the same (claims: 3); both runs FAILED"
    assert done.returncode == 1
