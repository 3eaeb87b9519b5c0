"""A learner's run, as JSON and as text."""

import re
from collections import Counter
from fractions import Fraction
from typing import Any

import numpy as np

from splitindex.impl.base.describing import contents
from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.core.hypothesis_class import H, HypothesisClass, shown
from splitindex.impl.learners.catalogue import Learned
from splitindex.impl.learners.run import CONFIRMATION, Outcome, QueryStep
from splitindex.impl.sampling.confidence import ERROR_RATE
from splitindex.text import aligned

LONG_NUMBER = re.compile(r"(?<![^,])-?\d+(/[1-9]\d{8,}|\.\d{12,})(?![^,])")
MEANINGS = {
    Outcome.ONE_LABEL: "the whole pool had one label, and the output is that constant",
    Outcome.UNCONFIRMED: "unconfirmed: the output has passed no check, so there is no guarantee",
    Outcome.EXHAUSTED: "the unlabeled points ran out, so there is no guarantee",
    Outcome.INCONSISTENT: "no hypothesis gives all the answers, so there is no guarantee",
}


def is_accurate(
    error: Fraction | None, low: Fraction | None, high: Fraction | None, epsilon: Fraction
) -> bool | None:
    """Whether the error is at most ε. None if only bounds are known, and ε lies between them."""
    if error is not None:
        return bool(error <= epsilon)
    if low is None or high is None or low <= epsilon < high:
        return None
    return high <= epsilon


def fit_in_words(best_error: Fraction) -> str:
    return "the labels fit no row" if best_error else "the labels fit it"


def as_object(
    space: HypothesisClass[H], run: Learned[H], epsilon: Fraction, *, trace: bool
) -> dict[str, Any]:
    low, high = run.error_bounds or (None, None)
    summary = {
        "labels": run.labels,
        "learning": run.labels - run.confirming,
        "confirming": run.confirming,
        "draws": run.draws,
        "error": run.error,
        "error_bounds": run.error_bounds,
        "accurate": is_accurate(run.error, low, high, epsilon),
        "outcome": run.outcome,
        "target": None if run.target is None else shown(space, run.target),
        "hypothesis": shown(space, run.hypothesis),
        "stages": Counter(step.stage for step in run.trace if step.stage),
    }
    if run.best is not None:
        summary |= {"best": shown(space, run.best), "best_error": run.best_error, "fits": run.fits}
    return summary | {"trace": [_step(space, step) for step in run.trace]} if trace else summary


def _step(space: HypothesisClass[Any], step: QueryStep) -> dict[str, Any]:
    point: Any = step.point
    if not all(isinstance(part, int | float | str | Fraction) for part in np.ravel(point).tolist()):
        point = contents(point)  # an object of the class's own has no JSON form
    return {
        "stage": step.stage or None,
        "point": space.point_names[point] if isinstance(space, Table) else point,
        "answer": int(step.answer),
        "hypotheses": step.hypotheses,
        "edges": step.edges,
        "diameter": step.diameter,
    }


def as_text(summary: dict[str, Any]) -> str:
    verdict = {True: " (within ε)", False: " (over ε)", None: ""}[summary["accurate"]]
    error = _cell(summary["error"])
    if bounds := summary["error_bounds"]:
        error = f"{_cell(bounds[0])} to {_cell(bounds[1])}, but for a chance of {ERROR_RATE}"
    fields = {
        "labels": _labels(summary),
        "draws": f"{summary['draws']:,}",
        "error": error + verdict,
    }
    if "best" in summary:
        least = summary["best_error"]
        fields["best row"] = f"{summary['best']}, with error {_cell(least)}: {fit_in_words(least)}"
    else:
        fields["target"] = _hypothesis(summary["target"])
    fields["hypothesis"] = _hypothesis(summary["hypothesis"])
    if summary["outcome"] in MEANINGS:
        fields["outcome"] = MEANINGS[summary["outcome"]]
    elif summary["confirming"]:
        fields["outcome"] = "finished: the output was confirmed on fresh labels"
    lines = [f"{name:<12}{value}" for name, value in fields.items()]
    return "\n".join([*_trace_lines(summary.get("trace", [])), *lines])


def _labels(summary: dict[str, Any]) -> str:
    stages = {name: count for name, count in summary["stages"].items() if name != CONFIRMATION}
    parts = stages if len(stages) > 1 else {"learning": summary["learning"]}
    if summary["confirming"]:
        parts[CONFIRMATION] = summary["confirming"]
    details = ", ".join(f"{name} {count:,}" for name, count in parts.items())
    return f"{summary['labels']:,}" + (f" ({details})" if len(parts) > 1 else "")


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
