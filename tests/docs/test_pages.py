"""The manual's figures are true, and all that it links to or names is there."""

import re
from math import log10

import pytest

import splitindex
from splitindex.impl.sampling.confidence import ERROR_RATE
from splitindex.properties.engine.property import Floor
from splitindex.report.wording import BASES
from splitindex.theory.claims.claim import Status
from splitindex.theory.ledger import LEDGER
from tests.docs.generated import claims_page
from tests.docs.pages import PAGES, ROOT, prose

README = " ".join(PAGES["README.md"].split())
SOURCE = "src", "impl", "theory", "properties", "examples", "tests"


def test_the_claims_page_is_current():
    assert PAGES["docs/claims.md"] == claims_page(), "run `make docs`"


def test_the_verdict_of_the_readme():
    papers = [claim.reach for claim in LEDGER.values() if claim.section]
    ours = [claim.reach for claim in LEDGER.values() if not claim.section]
    proved, refuted = papers.count(Status.PROVED), papers.count(Status.REFUTED)
    assert f"[its {len(papers)} claims](docs/claims.md), {proved} are proved" in README
    assert f"The other {refuted} are false" in README
    assert f"Another {ours.count(Status.PROVED)} proved claims are ours" in README


def test_the_other_figures():
    kernel = sum(path.read_text("utf-8").count("\n") for path in ROOT.glob("theory/kernel/*.py"))
    assert f"about {round(kernel, -2)} lines" in README
    assert f"at least {Floor().quick} generated cases" in README
    exponent = round(log10(ERROR_RATE))
    raised = str(exponent).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
    assert f"chance at most 10{raised}" in " ".join(PAGES["docs/trust.md"].split())
    assert BASES["statistical"].endswith(f"at most {float(ERROR_RATE)}")
    for ratio in re.findall(r"\d+×", README):
        assert f" {ratio}" in PAGES["docs/performance.md"]


def test_one_version():
    version = splitindex.__version__
    assert f"\nversion: {version}\n" in (ROOT / "CITATION.cff").read_text("utf-8")
    assert f"## {version}\n" in PAGES["CHANGELOG.md"]


def leads_somewhere(link, origin):
    target, _, anchor = link.partition("#")
    path = (origin.parent / target).resolve() if target else origin
    if not anchor:
        return path.exists()
    headings = re.findall(r"^#+ (.*)", prose(path.relative_to(ROOT).as_posix()), re.MULTILINE)
    return anchor in [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings]


@pytest.mark.parametrize("page", PAGES)
def test_links(page):
    links = re.findall(r"\]\((\S+?)\)", PAGES[page])
    assert [link for link in links if not leads_somewhere(link, ROOT / page)] == []


def test_the_readme_leads_to_every_page():
    assert [page for page in PAGES if f"({page})" not in README] == ["README.md"]


def test_the_pages_that_the_source_names():
    files = [path for folder in SOURCE for path in ROOT.glob(f"{folder}/**/*.py")]
    text = "".join(path.read_text("utf-8") for path in files)
    links = set(re.findall(r"docs/[\w/-]+\.\w+(?:#[\w-]+)?", text))
    assert links
    assert [link for link in links if not leads_somewhere(link, ROOT / "README.md")] == []


@pytest.mark.parametrize("page", PAGES)
def test_the_files_and_targets_that_a_page_names(page):
    paths = re.findall(rf"`((?:{'|'.join(SOURCE)})/[\w/.]+)`", PAGES[page])
    assert [path for path in paths if not (ROOT / path).exists()] == []
    targets = re.findall(r"^(\w+):", (ROOT / "Makefile").read_text("utf-8"), re.MULTILINE)
    assert set(" ".join(re.findall(r"`make ([a-z ]+)", PAGES[page])).split()) <= set(targets)
