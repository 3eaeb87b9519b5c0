"""The records of a sweep, as CSV and as a summary."""

import csv
import io
from collections.abc import Sequence
from dataclasses import fields
from fractions import Fraction
from pathlib import Path
from statistics import median

from splitindex.cli.output.learn import fit_in_words, is_accurate
from splitindex.impl.learners.run import Outcome
from splitindex.properties.experiments.sweep import REFUSED, SweepRecord, grouped
from splitindex.text import aligned

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def as_csv(records: Sequence[SweepRecord]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(field.name for field in fields(SweepRecord))
    writer.writerows(map(_cell, vars(record).values()) for record in records)
    return text.getvalue()


def is_sweep_csv(path: Path) -> bool:
    header = as_csv([]).encode().partition(b",note")[0]  # columns may be added after these
    with path.open("rb") as file:
        return file.read(len(header)) == header


def _cell(value: object) -> object:
    """A spreadsheet would take 1/10 for a date, and a name such as =A1 for a formula."""
    if isinstance(value, Fraction):
        return float(value)
    return f"'{value}" if isinstance(value, str) and value.startswith(FORMULA_STARTS) else value


def as_text(records: Sequence[SweepRecord]) -> str:
    """The labels are those spent on learning. A column with nothing to say is left out."""
    summaries = [
        {"learner": learner, "ε": f"{float(epsilon):.4g}", **_summary(cell, epsilon)}
        for learner, by_epsilon in grouped(records).items()
        for epsilon, cell in by_epsilon.items()
    ]
    keys = [key for key in summaries[0] if any(summary[key] for summary in summaries)]
    rows = [keys, *([summary[key] or "-" for key in keys] for summary in summaries)]
    refused = [record for record in records if record.outcome == REFUSED]
    reasons = {record.learner: record.note for record in reversed(refused)}
    notes = [f"{learner} refused: {note}" for learner, note in reasons.items()]
    for least in {record.best_error for record in records if record.best_error is not None}:
        notes.append(f"the best row errs by {float(least):.6g}: {fit_in_words(least)}")
    return "\n".join(aligned(rows) + notes)


def _summary(cell: Sequence[SweepRecord], epsilon: Fraction) -> dict[str, str]:
    runs = [record for record in cell if record.outcome != REFUSED]
    learning = [run.learning for run in runs]
    confirming = [run.confirming or 0 for run in runs]
    bounds = [record.bound for record in cell if record.bound is not None]
    verdicts = [is_accurate(run.error, run.error_low, run.error_high, epsilon) for run in runs]
    known = [verdict for verdict in verdicts if verdict is not None]
    on_pool = [run.error for run in runs if run.error is not None and run.fits is not None]
    unsure = sum(run.outcome not in (Outcome.FINISHED, Outcome.ONE_LABEL) for run in runs)
    return {
        "median labels": f"{median(learning):,.10g}" if runs else "",
        "most": f"{max(learning):,}" if runs else "",
        "bound": f"{max(bounds):,}" if bounds else "",
        "more to confirm": f"{median(confirming):,.10g}" if any(confirming) else "",
        "median error": f"{float(median(on_pool)):.4g}" if on_pool else "",
        "over ε": f"{known.count(False)}/{len(known)}" if known else "",
        "no guarantee": str(unsure) if unsure else "",
        "refused": str(len(cell) - len(runs)),
    }
