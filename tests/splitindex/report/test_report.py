"""What a report holds, and that its evidence stands up by itself."""

import json
import pickle
import re
from base64 import b64encode
from dataclasses import replace
from hashlib import sha256
from html import unescape
from importlib import metadata
from pathlib import Path
from zipfile import ZipFile

import pytest
import z3

from splitindex import export, show, verify
from splitindex.properties.engine.status import ProofRecord, Result, Tally
from splitindex.report import figures
from splitindex.report.graph import Link, graph_of, grounds
from splitindex.report.settings import Settings
from splitindex.report.trust import RULES
from splitindex.report.writing import write_report
from splitindex.theory import ledger
from splitindex.theory.claims.claim import Status
from splitindex.theory.export import proofs
from splitindex.theory.export.errors import NoReplay
from splitindex.theory.kernel import rules
from tests.splitindex.report.stand_ins import page_of, part, text_of
from tests.support.commands import run

ROOT = Path(__file__).parents[3]


def test_results_name_what_was_checked(results):
    assert (results["format"], results["seed"], results["profile"]) == (1, -3, "quick")
    assert results["version"] == metadata.version("splitindex")
    assert results["ok"] is True
    assert [claim["status"] for claim in results["claims"]] == ["refuted", "proved", "proved"]
    assert len({claim["statement_sha256"] for claim in results["claims"]}) == 3
    dependencies = results["environment"]["dependencies"]
    assert dependencies["z3-solver"] == metadata.version("z3-solver")
    assert "pytest" not in dependencies


def test_every_key_of_the_results_is_documented(results):
    manual = (ROOT / "docs" / "formats.md").read_text("utf-8")
    keys = [*results, *results["claims"][0], *results["figures"]]
    assert [key for key in keys if f"`{key}`" not in manual] == []


def test_the_page_shows_each_claim_and_its_correction(report, results):
    page = page_of(report)
    assert page.index('id="verdict"') < page.index('id="claims"') < page.index('id="claim-')
    assert f"covers only 3 of the {len(ledger.LEDGER)} claims" in page
    assert "restored from extracted text" in page
    for claim in results["claims"]:
        article = unescape(part(page, f"claim-{claim['id']}"))
        assert "<math>" in article
        assert f"splitindex verify {claim['id']} --profile quick --seed -3" in article
        found = [claim["statement_sha256"], *claim["axioms"], *claim["counterexamples"].values()]
        assert all(text in article for text in found)
    correction = part(page, "correction-footnote-2")
    assert ledger.LEDGER["footnote-2"].gap.replace("Q_ε", "Qε") in text_of(correction)
    assert "<td>1/2 &lt; τ = 1</td>" in correction


def test_a_proof_is_typeset_in_the_order_of_show(report):
    proof = part(page_of(report), "claim-corollary-3").partition('class="proof"')[2]
    shown = re.findall(r"^  (\d+\. .*)", str(show("corollary-3")), re.MULTILINE)
    steps = [text_of(line) for line in re.findall(r"indent-2.*?>(\s*\d+\. .*?)</p>", proof, re.S)]
    assert steps == shown
    assert proof.count("indent-6") >= len(steps) > 3
    assert all("<math>" in line for line in re.findall(r"indent-6.*?</p>", proof, re.DOTALL))


def test_trust_links_to_all_the_evidence(report):
    trust = part(page_of(report), "trust")
    certificates = [f"certificates/{path.name}" for path in (report / "certificates").iterdir()]
    files = ["results.json", "obligations.zip", "coq/_CoqProject", "coq/Statements.v"]
    assert [name for name in [*files, *certificates] if f'href="{name}"' not in trust] == []
    assert "Coq was not run." in trust


def test_the_coq_project_is_that_of_export_and_needs_no_second_proof(
    report, tmp_path, monkeypatch, one_figure
):
    def sources(folder):
        return {path.name: path.read_bytes() for path in folder.iterdir() if path.suffix != ".txt"}

    ids = "footnote-2-repaired", "corollary-3"
    export(tmp_path / "export", *ids)
    assert sources(report / "coq") == sources(tmp_path / "export")
    sent = pickle.loads(pickle.dumps(replace(verify(*ids), jobs=2)))  # as from another process
    for name in ids:
        monkeypatch.setitem(ledger.LEDGER, name, replace(ledger.LEDGER[name], proof=None))
    monkeypatch.setattr("splitindex.api.report.FILES_FOR_PROCESSES", 2)
    monkeypatch.setattr(proofs, "step_proof", None)  # so only a worker can write a lemma
    sent.write(tmp_path / "report")
    assert sources(tmp_path / "report" / "coq") == sources(tmp_path / "export")


def test_a_proof_that_cannot_be_written_for_coq_is_named(tmp_path, one_figure, monkeypatch):
    def stuck(*_):
        raise NoReplay("the search is stuck")

    monkeypatch.setattr(proofs, "step_proof", stuck)
    trust = part(verify("theorem-2-miss").write(tmp_path).read_text("utf-8"), "trust")
    assert "theorem-2-miss is not in the Coq project" in trust
    assert "coq_makefile" not in trust


@pytest.mark.parametrize("folder", ["report", "class_report", "ledger_report"])
def test_every_link_leads_somewhere(request, folder, report):
    page = page_of(request.getfixturevalue(folder))
    places = {f"#{name}" for name in re.findall(r' id="([^"]*)"', page)}
    links = set(re.findall(r' href="([^"]*)"', page))
    assert len(links) > 15
    assert [link for link in links - places if not (report / link).is_file()] == []


def test_the_trusted_base_is_whole(report):
    page = unescape(page_of(report))
    for source in (ROOT / "theory" / "kernel").glob("[!_]*.py"):
        assert source.read_text("utf-8") in page
    assert f"cvc5 {metadata.version('cvc5')}" in page
    makers = {
        value
        for name, value in vars(rules).items()
        if not name.startswith("_")
        and getattr(value, "__annotations__", {}).get("return") is rules.Theorem
    }
    assert makers - set(rules.AXIOMS) == set(RULES)


def test_a_fresh_solver_accepts_the_obligations_and_they_need_their_goal(report, results):
    def answer(script):
        solver = z3.Solver()
        solver.from_string(script)
        return str(solver.check())

    with ZipFile(report / "obligations.zip") as archive:
        scripts = {name: archive.read(name).decode() for name in archive.namelist()}
    for claim in results["claims"][1:]:
        own = [text for name, text in scripts.items() if name.startswith(claim["id"] + "/")]
        assert len(own) == claim["obligations"] > 0
        bare = re.sub(r"(?m)^;.*\n", "", "".join(own))
        assert sha256(bare.encode()).hexdigest() == claim["obligations_sha256"]
    for name, script in scripts.items():
        if name.startswith("footnote-2-repaired/"):
            assert answer(script) == "unsat"
            assert answer(script.rpartition("(assert")[0]) == "sat"


def test_each_index_in_the_figure_has_a_certificate_that_checks(report, results):
    indices = results["figures"]["interval-ball"]["indices"]
    assert len(indices) == len([*(report / "certificates").iterdir()]) == 9
    for row in indices:
        path = report / "certificates" / f"interval-ball-{row['certificate']}.json"
        checked = json.loads(run("check", path, "--json").stdout)
        assert checked["ok"]
        assert checked["lower"] == checked["upper"] == row["rho"]


def test_the_page_holds_each_figure_itself(report):
    pictures = [*(report / "figures").iterdir()]
    assert all(any(p.name.startswith(name) for p in pictures) for name in figures.FIGURES)
    page = page_of(report)
    assert all(b64encode(picture.read_bytes()).decode() in page for picture in pictures)


def test_the_graph_follows_the_evidence():
    proof = ProofRecord([], [], ["exp_of_sum"], ["theorem-2-miss"], [])
    found = [
        Result("theorem-2", Status.REFUTED),
        Result("theorem-2-repaired", Status.TESTED, proof),
    ]
    graph = graph_of(found)
    assert Link("theorem-2", "theorem-2-repaired", "repaired-by") in graph.links
    assert Link("theorem-2-repaired", "theorem-2-miss", "rests-on") in graph.links
    assert graph.rows["theorem-2-miss"] is None
    assert grounds(graph.rows["theorem-2-repaired"]) == ["exp_of_sum"]


@pytest.mark.parametrize("cases", [0, 500])
def test_a_claim_that_falls_short_fails_the_page(tmp_path, cases):
    lost_proof = Result("lemma-1", Status.PROVED, tallies=[Tally("tables", cases)])
    unconfirmed = replace(lost_proof, id="footnote-2", reach=Status.REFUTED)
    write_report(tmp_path, [lost_proof, unconfirmed], {}, Settings(), {})
    page = page_of(tmp_path)
    assert "FAILED." in page
    assert "conclusions stand" not in page
    assert f"must be proved, but is {'tested' if cases else 'failed'}" in page
    assert "did not confirm this counterexample" in page
    assert json.loads((tmp_path / "results.json").read_bytes())["ok"] is False


def test_a_broken_figure_fails_the_run_and_loses_nothing_else(tmp_path, one_figure, monkeypatch):
    monkeypatch.setitem(figures.FIGURES, "cut", lambda seed: 1 / 0)
    done = run("verify", "footnote-2", "--report", tmp_path)
    assert done.returncode == 1
    assert "the figure cut FAILED: ZeroDivisionError" in done.stderr
    assert "FAILED." in page_of(tmp_path)
    results = json.loads((tmp_path / "results.json").read_bytes())
    assert (results["ok"], results["claims"][0]["ok"]) == (False, True)


def test_a_class_gets_a_report_of_its_own(class_report):
    results = json.loads((class_report / "results.json").read_bytes())
    assert results["class"] == "awkward.py:Awkward"
    assert [claim["status"] for claim in results["claims"]] == ["tested", "refuted", "failed"]
    assert "counterexample: " in page_of(class_report)
    assert list(results["not_checked"]) == ["cells"]
    assert "Not checked" in page_of(class_report)
    assert "--class" in page_of(class_report)
