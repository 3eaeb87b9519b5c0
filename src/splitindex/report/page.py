"""HTML: index.html, which has no script and fetches nothing, and the parts for a notebook."""

from base64 import b64encode
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from splitindex.passages import Passage, proof_passages
from splitindex.properties.engine.status import Result
from splitindex.report import trust
from splitindex.report.graph import graph_of, grounds
from splitindex.report.results import statement_hash
from splitindex.report.settings import Settings
from splitindex.report.typeset import prose, typeset
from splitindex.report.wording import BASES, evidence, paper_claim
from splitindex.text import plain
from splitindex.theory import ledger
from splitindex.theory.claims.claim import Claim
from splitindex.theory.kernel.terms import INT, Term
from splitindex.theory.language.printing import as_text, glossary
from splitindex.theory.language.syntax import as_written, conjuncts, spine

if TYPE_CHECKING:
    from splitindex.report.figures import Drawn


def page(
    results: Sequence[Result],
    settings: Settings,
    figures: Mapping[str, "Drawn"],
    document: Mapping[str, Any],
) -> str:
    formulas = [result.formula for result in results if result.formula is not None]
    # One name may have two meanings in two claims, so a definition is told apart by its body too.
    definitions = dict.fromkeys(pair for formula in formulas for pair in glossary(formula))
    return render(
        "index.html",
        results=results,
        corrections=[r for r in results if (claim := paper_claim(r)) and claim.counterexamples],
        settings=settings,
        figures=figures,
        document=document,
        counts=Counter(result.status for result in results),
        graph=graph_of(results),
        definitions={pair: number for number, pair in enumerate(definitions, 1)},
    )


def render(template: str, **values: object) -> str:
    """Every text among the values is escaped."""
    return _templates().get_template(template).render(values)


def _proof_passages(result: Result) -> list[Passage]:
    assert result.proof
    assert result.formula is not None
    claim = paper_claim(result) or Claim(result.id, result.formula)
    return list(proof_passages(claim, result.proof.sections))


def _integers(formula: Term) -> list[str]:
    return sorted(free.data[0] for free in formula.free if free.sort == INT)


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
        evidence=evidence,
        statement_hash=statement_hash,
        proof_passages=_proof_passages,
        grounds=grounds,
        typeset=typeset,
        as_text=as_text,
        clauses=lambda formula: [as_written(clause) for clause in conjuncts(formula)],
        head=lambda call: spine(call)[0].data.name,
        conjuncts=conjuncts,
        integers=_integers,
        glossary=glossary,
        plain=plain,
        prose=prose,
        base64=lambda text: b64encode(text.encode()).decode(),
        thousands="{:,}".format,
        rounded=lambda slack: "–" if slack is None else f"{float(slack):.2g}",
    )
    templates.globals.update(ledger=ledger, trust=trust, bases=BASES)
    return templates
