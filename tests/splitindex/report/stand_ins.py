"""Results for the whole ledger that take no time, and the text of a page."""

import re
from html import unescape

from splitindex.properties.engine.status import ProofRecord, Result, Tally
from splitindex.report.page import page
from splitindex.report.results import document_of
from splitindex.report.settings import Settings
from splitindex.theory.claims.claim import Status
from splitindex.theory.export.document.statements import Document
from splitindex.theory.export.project import Project
from splitindex.theory.ledger import LEDGER


def passing(claim_id):
    """A result that reaches its status."""
    claim = LEDGER[claim_id]
    return Result(
        claim.id,
        claim.reach,
        ProofRecord([], [], [], [], []) if claim.reach is Status.PROVED else None,
        [] if claim.counterexamples else [Tally("stand-ins", 200)],
        {example.name: "it fails" for example in claim.counterexamples},
        statement=claim.summary,
        formula=claim.statement,
    )


def page_for(results, settings=None, figures=None):
    settings, figures = settings or Settings(), figures or {}
    document = document_of(results, {}, settings, figures)
    return page(results, settings, figures, document, Project(Document([])))


def page_of(folder):
    return (folder / "index.html").read_text("utf-8")


def part(html, anchor):
    """The element with this id, which must not hold another of its kind."""
    return re.search(rf'<(\w+) id="{anchor}".*?</\1>', html, re.DOTALL)[0]


def text_of(html):
    return " ".join(unescape(re.sub("<[^>]*>", "", html)).split())
