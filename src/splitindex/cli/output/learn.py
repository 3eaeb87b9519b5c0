"""A learner's run, as JSON and as text."""

import re
from collections import Counter
from fractions import Fraction
from typing import Any

from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.core.hypothesis_class import H, HypothesisClass
from splitindex.impl.learners.catalogue import Learned
from splitindex.impl.learners.run import Outcome, QueryStep
from splitindex.text import aligned

LONG_NUMBER = re.compile(r"(?<![^,])-?\d+(/[1-9]\d{8,}|\.\d{12,})(?![^,])")
MEANINGS = {
    Outcome.ONE_LABEL: "the whole pool had one label, and the output is that constant",
    Outcome.UNCONFIRMED: "unconfirmed: the output has passed no check, so there is no guarantee",
    Outcome.EXHAUSTED: "the unlabeled points ran out, so there is no guarantee",
    Outcome.INCONSISTENT: "no hypothesis gives all the answers, so there is no guarantee",
}


def as_object(
    space: HypothesisClass[H], run: Learned[H], epsilon: Fraction, *, trace: bool
) -> dict[str, Any]:
    assert run.target is not None
    summary = {
        "labels": run.labels,
        "draws": run.draws,
        "error": run.error,
        "accurate": None if run.error is None else run.error <= epsilon,
        "outcome": run.outcome,
        "target": space.describe(run.target),
        "hypothesis": space.describe(run.hypothesis),
        "stages": Counter(step.stage for step in run.trace if step.stage),
    }
    return summary | {"trace": [_step(space, step) for step in run.trace]} if trace else summary


def _step(space: HypothesisClass[Any], step: QueryStep) -> dict[str, Any]:
    point: Any = step.point
    return {
        "stage": step.stage or None,
        "point": space.point_names[point] if isinstance(space, Table) else point,
        "answer": int(step.answer),
        "hypotheses": step.hypotheses,
        "edges": step.edges,
        "diameter": step.diameter,
    }


def as_text(summary: dict[str, Any]) -> str:
    stages = ", ".join(f"{stage} {count:,}" for stage, count in summary["stages"].items())
    verdict = {True: " (within ε)", False: " (over ε)", None: ""}[summary["accurate"]]
    fields = {
        "labels": f"{summary['labels']:,}" + (f" ({stages})" if len(summary["stages"]) > 1 else ""),
        "draws": f"{summary['draws']:,}",
        "error": _cell(summary["error"]) + verdict,
        "target": _hypothesis(summary["target"]),
        "hypothesis": _hypothesis(summary["hypothesis"]),
    }
    if summary["outcome"] in MEANINGS:
        fields["outcome"] = MEANINGS[summary["outcome"]]
    lines = [f"{name:<12}{value}" for name, value in fields.items()]
    return "\n".join([*_trace_lines(summary.get("trace", [])), *lines])


def _trace_lines(steps: list[dict[str, Any]]) -> list[str]:
    if not steps:
        return []
    keys = [key for key in steps[0] if any(step[key] is not None for step in steps)]
    rows = [keys, *([_cell(step[key]) for key in keys] for step in steps)]
    return [*aligned(rows), ""]


def _cell(value: object) -> str:
    if isinstance(value, tuple):
        return ",".join(map(_cell, value))
    if isinstance(value, Fraction | float):
        return f"{float(value):.6g}"
    text = "-" if value is None else str(value)
    return text if text.isprintable() else repr(text)


def _hypothesis(text: str) -> str:
    """Long numbers are rounded. The JSON form keeps them exact."""
    return LONG_NUMBER.sub(lambda found: f"{float(Fraction(found[0])):.9g}", _cell(text))
