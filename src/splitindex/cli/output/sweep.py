"""The records of a sweep, as CSV and as a summary."""

import csv
import io
from collections.abc import Sequence
from dataclasses import fields
from fractions import Fraction
from pathlib import Path
from statistics import median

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
    header = as_csv([]).encode()
    with path.open("rb") as file:
        return file.read(len(header)) == header


def _cell(value: object) -> object:
    """A spreadsheet would take 1/10 for a date, and a name such as =A1 for a formula."""
    if isinstance(value, Fraction):
        return float(value)
    return f"'{value}" if isinstance(value, str) and value.startswith(FORMULA_STARTS) else value


def as_text(records: Sequence[SweepRecord]) -> str:
    rows = [["learner", "ε", "median labels", "most", "bound", "over ε", "refused"]]
    for learner, by_epsilon in grouped(records).items():
        for epsilon, cell in by_epsilon.items():
            labels = [record.labels for record in cell if record.labels is not None]
            errors = [record.error for record in cell if record.error is not None]
            bounds = [record.bound for record in cell if record.bound is not None]
            rows.append(
                [
                    learner,
                    f"{float(epsilon):.4g}",
                    f"{median(labels):,.10g}" if labels else "-",
                    f"{max(labels):,}" if labels else "-",
                    f"{max(bounds):,}" if bounds else "-",
                    f"{sum(error > epsilon for error in errors)}/{len(errors)}" if errors else "-",
                    str(len(cell) - len(labels)),
                ]
            )
    refused = [record for record in records if record.outcome == REFUSED]
    reasons = {record.learner: record.note for record in reversed(refused)}
    notes = [f"{learner} refused: {note}" for learner, note in reasons.items()]
    return "\n".join(aligned(rows) + notes)
