"""What the page says of the paper follows from the run, and a reader can find their way in it."""

import re
from dataclasses import replace

import pytest

from splitindex.properties.engine.judge import Cause, Failure
from splitindex.report.figures import Drawn
from splitindex.report.settings import Settings
from splitindex.report.typeset import typeset
from splitindex.theory.ledger import LEDGER
from tests.splitindex.report.stand_ins import page_for, page_of, part, passing, text_of

STANDS = "conclusions stand"


def without_formulas(*but):
    """Typesetting takes time, and no verdict depends on it."""
    kept = [passing(name) for name in LEDGER if name not in but]
    return [replace(result, formula=None) for result in kept]


def test_a_whole_run_opens_with_the_verdict_the_corrections_and_the_sharpenings(ledger_report):
    page = page_of(ledger_report)
    assert re.search("<h2.*?>(.*?)</h2>", page)[1] == "The paper’s conclusions stand."
    verdict = text_of(part(page, "verdict"))
    corrected, _, sharpened = verdict.partition("Corrected")[2].partition("Sharpened")
    assert all(title in corrected for title in ["Footnote 2", "Theorem 2", "Corollary 3", "star"])
    assert "1/(4τ) draws" in corrected
    assert "did not establish" not in corrected
    assert all(words in sharpened for words in ["2/11 in place of 1/32", "no √d"])


def test_the_papers_claims_are_counted_apart_from_ours():
    ids = "lemma-1", "theorem-2", "thresholds", "lemma-1-sharp"
    counts = part(page_for([passing(name) for name in ids]), "counts")
    papers = len([claim for claim in LEDGER.values() if claim.section])
    assert re.findall("<td>(.+?)</td>", counts.partition("</thead>")[2]) == [
        *(f"3 of {papers}", "2", "1", "0", "0"),
        *(f"1 of {len(LEDGER) - papers}", "1", "0", "0", "0"),
    ]


@pytest.mark.parametrize("left_out", ["theorem-4", "theorem-2-repaired", "average-splitting"])
def test_a_run_that_leaves_out_a_claim_gives_no_verdict(left_out):
    page = page_for(without_formulas(left_out))
    assert STANDS not in page
    assert "no verdict on the paper" in part(page, "verdict")
    assert ("did not establish the repair" in page) == (left_out == "theorem-2-repaired")


@pytest.mark.parametrize("broken", ["theorem-2", "theorem-2-repaired", "intervals-best"])
def test_a_run_that_fails_gives_no_verdict_and_does_not_boast_of_the_claim(broken):
    failed = replace(passing(broken), failures=[Failure(Cause.CRASH, "it broke")], refutations={})
    page = page_for([*without_formulas(broken), failed])
    verdict = part(page, "verdict")
    assert STANDS not in page
    assert "FAILED. This run gives no verdict on the paper." in verdict
    assert ("#correction-theorem-2" not in verdict) == (broken == "theorem-2")
    assert ("did not establish the repair" in verdict) == (broken == "theorem-2-repaired")
    assert ("2/11" not in verdict) == (broken == "intervals-best")


def test_a_broken_figure_takes_the_verdict_away():
    assert STANDS in page_for(without_formulas())
    assert STANDS not in page_for(without_formulas(), figures={"cut": Drawn(error="it broke")})


def test_the_page_says_what_coq_and_the_confidence_intervals_did():
    accepted = replace(passing("lemma-1"), coq=True, intervals=1500)
    rejected = replace(passing("thresholds"), coq=False, intervals=500)
    trust = text_of(part(page_for([accepted, rejected], Settings(coq=True)), "trust"))
    assert "Coq was run, and accepted 1 of the 2 proofs." in trust
    assert "This run made 2,000, and the chance that any of them errs is at most 2e-09." in trust


@pytest.mark.parametrize("claim", [c for c in LEDGER.values() if c.repaired_by], ids=lambda c: c.id)
def test_a_claim_its_correction_and_its_repair_link_to_each_other(ledger_report, claim):
    places = f"claim-{claim.id}", f"correction-{claim.id}", f"claim-{claim.repaired_by}"
    for here in places:
        article = part(page_of(ledger_report), here)
        assert all(f'href="#{there}"' in article for there in places if there != here)


def test_each_claim_is_first_in_words_and_each_of_its_letters_is_explained(ledger_report):
    page = page_of(ledger_report)
    for claim in LEDGER.values():
        article = part(page, f"claim-{claim.id}")
        assert article.index('class="words"') < article.index("<math>")
        where = article.partition('class="where"')[2].partition("<details")[0]
        explained = "".join(re.findall('class="symbol">(.*)', where))
        assert [free for free in claim.statement.free if typeset(free) not in explained] == []


@pytest.mark.parametrize(
    ("claim_id", "words"),
    [
        (
            "intervals",
            ["g∈Ball(H,c,r) — g is in the paper's ball B(c, r)", "left end", "place of x"],
        ),
        (
            "theorem-4",
            ["T — the number of phases", "L — the number of rounds", "E — the number of edges"],
        ),
        ("theorem-4", ["A — short for", "h* — the target"]),
    ],
)
def test_the_symbols_that_the_paper_does_not_have(ledger_report, claim_id, words):
    article = part(page_of(ledger_report), f"claim-{claim_id}")
    where = text_of(article.partition("<details")[0])
    assert [some for some in words if some not in where] == []
