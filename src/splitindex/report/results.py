"""results.json: all that a run found. Only `timings` and `environment` vary between runs."""

import json
import platform
import re
from collections.abc import Mapping
from hashlib import sha256
from importlib import metadata
from pathlib import Path
from typing import Any

from splitindex.api import outcome
from splitindex.api.verification import Verification
from splitindex.cli.terminal import progress, to_json
from splitindex.report.entries import Entry, entries_of
from splitindex.report.figures import FIGURES, Drawn, draw_figures
from splitindex.report.stored import FORMAT, KIND
from splitindex.report.trust import trusted_base
from splitindex.theory.language.printing import as_text


def figures_for(run: Verification) -> dict[str, Drawn]:
    """The figures are about the paper, so the report on a class has none."""
    figures: dict[str, Drawn] = {}
    if run.class_name is None:
        with progress("drawing", len(FIGURES)) as advance:
            for name, drawn in draw_figures(run.seed):
                figures[name] = drawn
                advance(name)
    return figures


def results_of(run: Verification, figures: Mapping[str, Drawn]) -> dict[str, Any]:
    """The results as they read back from JSON."""
    results = {
        "kind": KIND,
        "format": FORMAT,
        "version": metadata.version("splitindex"),
        "profile": run.profile,
        "seed": run.seed,
        "asked": list(run.asked),
        "class": run.class_name and Path(run.class_name).name,
        "ok": run.ok and not any(drawn.error for drawn in figures.values()),
        "claims": [_claim(entry) for entry in entries_of(run)],
        "not_checked": run.not_checked,
        "trusted_base": trusted_base(),
        "figures": {
            name: {"error": drawn.error} if drawn.error else drawn.data
            for name, drawn in figures.items()
        },
        "timings": {
            "claims": {result.id: round(result.seconds, 3) for result in run.results},
            "figures": {name: round(drawn.seconds, 3) for name, drawn in figures.items()},
        },
        "environment": _environment(),
    }
    return dict(json.loads(to_json(results)))


def _claim(entry: Entry) -> dict[str, Any]:
    claim, scripts = entry.claim, "".join(step.script for step in entry.steps)
    return {
        **outcome.summary(entry.result),
        "section": claim.section if claim else "",
        "statement": entry.summary if entry.formula is None else as_text(entry.formula),
        "statement_sha256": entry.statement_hash,
        "obligations_sha256": sha256(scripts.encode()).hexdigest() if scripts else None,
        "rests_on": claim.rests_on if claim else [],
        "repaired_by": (claim.repaired_by or None) if claim else None,
    }


def _environment() -> dict[str, Any]:
    required = [line for line in metadata.requires("splitindex") or [] if "extra ==" not in line]
    names = sorted(re.split(r"[^\w.-]", line)[0] for line in required)
    return {
        "python": f"{platform.python_implementation()} {platform.python_version()}",
        "system": f"{platform.system()} {platform.machine()}",
        "dependencies": {name: metadata.version(name) for name in names},
    }
