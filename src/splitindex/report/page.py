"""HTML: index.html, which has no script and fetches nothing, and the parts for a notebook."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from functools import cache
from statistics import median
from typing import TYPE_CHECKING, Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from splitindex import passages
from splitindex.properties.engine.status import Result
from splitindex.report import trust
from splitindex.report.citation import citations
from splitindex.report.findings import Findings, repairs, sharpened_by
from splitindex.report.graph import graph_of, grounds
from splitindex.report.results import statement_hash
from splitindex.report.settings import Settings
from splitindex.report.typeset import prose, typeset
from splitindex.report.wording import BASES, evidence, false_alarm_rate, paper_claim, stated_claim
from splitindex.theory.language.printing import as_text
from splitindex.theory.language.syntax import as_written, conjuncts
from splitindex.theory.ledger import LEDGER

if TYPE_CHECKING:
    from splitindex.report.figures import Drawn
    from splitindex.theory.export.project import Project


def page(
    results: Sequence[Result],
    settings: Settings,
    figures: Mapping[str, "Drawn"],
    document: Mapping[str, Any],
    project: "Project",
) -> str:
    return render(
        "index.html",
        results=results,
        checked={result.id: result for result in results},
        findings=Findings.of(results, document["ok"]),
        settings=settings,
        figures=figures,
        document=document,
        project=project,
        graph=graph_of(results),
        citations=citations(document["environment"]["commit"]),
    )


def render(template: str, **values: object) -> str:
    """Every text among the values is escaped."""
    return _templates().get_template(template).render(values)


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("splitindex.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(
        paper_claim=paper_claim,
        stated_claim=stated_claim,
        repairs=repairs,
        sharpened_by=sharpened_by,
        evidence=evidence,
        statement_hash=statement_hash,
        false_alarm_rate=false_alarm_rate,
        grounds=grounds,
        typeset=typeset,
        prose=prose,
        as_text=as_text,
        clauses=lambda formula: [as_written(clause) for clause in conjuncts(formula)],
        conjuncts=conjuncts,
        median=median,
        base64=lambda text: b64encode(text.encode()).decode(),
        thousands="{:,}".format,
        rounded=lambda slack: "–" if slack is None else f"{float(slack):.2g}",
    )
    templates.globals.update(ledger=LEDGER, trust=trust, bases=BASES, set_out=passages)
    return templates
