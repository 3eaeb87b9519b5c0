"""index.html: one file, with no script, that fetches nothing."""

from base64 import b64encode
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from splitindex.api.exposition import plain
from splitindex.api.outcome import BASES
from splitindex.report import trust
from splitindex.report.entries import Entry
from splitindex.report.figures import Drawn
from splitindex.report.graph import graph_of
from splitindex.report.typeset import typeset
from splitindex.theory import ledger
from splitindex.theory.claims.facts import FACTS
from splitindex.theory.kernel.terms import INT, Term
from splitindex.theory.language.printing import as_text, glossary
from splitindex.theory.language.syntax import as_written, conjuncts, spine


def page(entries: Sequence[Entry], figures: Mapping[str, Drawn], results: Mapping[str, Any]) -> str:
    formulas = [entry.formula for entry in entries if entry.formula is not None]
    formulas += [fact.statement for fact in FACTS.values()]
    # One name may have two meanings in two claims, so a definition is told apart by its body too.
    definitions = dict.fromkeys(pair for formula in formulas for pair in glossary(formula))
    return (
        _templates()
        .get_template("index.html")
        .render(
            entries=entries,
            figures=figures,
            results=results,
            counts=Counter(entry.result.status for entry in entries),
            graph=graph_of(entries),
            definitions={pair: number for number, pair in enumerate(definitions, 1)},
        )
    )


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
        typeset=typeset,
        as_text=as_text,
        clauses=lambda formula: [as_written(clause) for clause in conjuncts(formula)],
        head=lambda call: spine(call)[0].data.name,
        conjuncts=conjuncts,
        integers=_integers,
        glossary=glossary,
        plain=plain,
        base64=lambda text: b64encode(text.encode()).decode(),
        thousands="{:,}".format,
        rounded=lambda slack: "–" if slack is None else f"{float(slack):.2g}",
    )
    templates.globals.update(ledger=ledger, trust=trust, facts=FACTS, bases=BASES)
    return templates
