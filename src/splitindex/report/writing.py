"""Making the files of a report."""

import json
from collections.abc import Mapping, Sequence
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from splitindex.api.verification import Verification
from splitindex.cli.terminal import to_json
from splitindex.report import folder, stored
from splitindex.report.entries import Entry, entries_of
from splitindex.report.figures import Drawn
from splitindex.report.page import page
from splitindex.report.results import results_of


def write_report(path: Path, run: Verification, figures: Mapping[str, Drawn]) -> None:
    results, entries = results_of(run, figures), entries_of(run)
    texts = {}
    for name, drawn in figures.items():
        for panel, picture in drawn.panels.items():
            texts[f"{folder.FIGURES}/{name}-{panel}.svg"] = picture
        for case, certificate in drawn.certificates.items():
            texts[f"{folder.CERTIFICATES}/{name}-{case}.json"] = json.dumps(certificate)
    texts[folder.PAGE] = page(entries, figures, results)
    texts[stored.NAME] = to_json(results) + "\n"
    files = {name: text.encode(errors="backslashreplace") for name, text in texts.items()}
    folder.write_files(path, {folder.OBLIGATIONS: _archive(entries), **files})


def _archive(entries: Sequence[Entry]) -> bytes:
    """Each obligation as the solvers got it, after a comment with the step's name."""
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, step in (found for entry in entries for found in entry.obligations()):
            comment = f"; {json.dumps(step.name)}\n" if step.name else ""
            member = ZipInfo(name)  # with no date, so that each run gives the same bytes
            member.external_attr = 0o100644 << 16
            archive.writestr(member, comment + step.script, ZIP_DEFLATED)
    return packed.getvalue()
