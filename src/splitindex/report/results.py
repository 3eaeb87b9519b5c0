"""results.json: all that a run found. Only `timings` and `environment` vary between runs."""

import json
import platform
import re
from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING, Any

from splitindex import __version__
from splitindex.properties.engine.status import Result
from splitindex.report.citation import commit
from splitindex.report.settings import Settings
from splitindex.report.stored import FORMAT, KIND
from splitindex.report.trust import trusted_base
from splitindex.report.wording import paper_claim
from splitindex.text import to_json
from splitindex.theory.language.fingerprint import fingerprint
from splitindex.theory.language.printing import as_text

if TYPE_CHECKING:
    from splitindex.report.figures import Drawn


def document_of(
    results: Sequence[Result],
    not_checked: Mapping[str, str],
    settings: Settings,
    figures: Mapping[str, "Drawn"],
) -> dict[str, Any]:
    """The contents of results.json, as they read back from it."""
    is_whole = not any(drawn.error for drawn in figures.values())
    document = {
        "kind": KIND,
        "format": FORMAT,
        "version": __version__,
        "profile": settings.profile,
        "seed": settings.seed,
        "asked": settings.asked,
        "class": Path(settings.class_option).name if settings.class_option else settings.class_name,
        "ok": is_whole and all(result.ok for result in results),
        "claims": [_claim(result) for result in results],
        "not_checked": not_checked,
        "trusted_base": trusted_base(),
        "figures": {
            name: {"error": drawn.error} if drawn.error else drawn.data
            for name, drawn in figures.items()
        },
        "timings": {
            "claims": {result.id: round(result.seconds, 3) for result in results},
            "figures": {name: round(drawn.seconds, 3) for name, drawn in figures.items()},
        },
        "environment": _environment(),
    }
    return dict(json.loads(to_json(document)))


def summary(result: Result) -> dict[str, Any]:
    """The evidence, which is all that `verify --json` says of a claim."""
    proof = result.proof
    of_class = {"statement": result.statement, "basis": result.basis, "notes": result.notes}
    return {
        "id": result.id,
        "status": result.status,
        "reach": result.reach,
        "ok": result.ok,
        "cases": result.cases,
        "cases_by_clause": result.cases_by_clause,
        "intervals": result.intervals,
        "least_slack": result.least_slack,
        "properties": [tally._asdict() for tally in result.tallies],
        "obligations": len(proof.scripts) if proof else 0,
        "axioms": proof.axioms if proof else [],
        "assumptions": [],  # format 1 has the key
        "counterexamples": result.refutations,
        "failures": [found._asdict() for found in result.failures],
        **({} if result.coq is None else {"coq": result.coq}),
        **(of_class if result.basis else {}),
    }


def statement_hash(result: Result) -> str:
    if result.formula is None:
        return sha256(result.statement.encode(errors="backslashreplace")).hexdigest()
    return fingerprint(result.formula)


def obligations(result: Result) -> Iterator[tuple[str, str]]:
    """Each solver step, with its name in the archive."""
    for number, script in enumerate(result.proof.scripts if result.proof else [], 1):
        yield f"{result.id}/{number:04}.smt2", script


def _claim(result: Result) -> dict[str, Any]:
    claim = paper_claim(result)
    scripts = "".join(script for _, script in obligations(result))
    return {
        **summary(result),
        "section": claim.section if claim else "",
        "statement": result.statement if result.formula is None else as_text(result.formula),
        "statement_sha256": statement_hash(result),
        "obligations_sha256": sha256(scripts.encode()).hexdigest() if scripts else None,
        "rests_on": result.proof.rests_on if result.proof else [],
        "repaired_by": (claim.repaired_by or None) if claim else None,
    }


def _environment() -> dict[str, Any]:
    required = [line for line in metadata.requires("splitindex") or [] if "extra ==" not in line]
    names = sorted(re.split(r"[^\w.-]", line)[0] for line in required)
    return {
        "python": f"{platform.python_implementation()} {platform.python_version()}",
        "system": f"{platform.system()} {platform.machine()}",
        "commit": commit(),
        "dependencies": {name: metadata.version(name) for name in names},
    }
