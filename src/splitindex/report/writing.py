"""Making the files of a report."""

import json
from collections.abc import Mapping, Sequence
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from splitindex.properties.engine.status import Result
from splitindex.report import folder, stored
from splitindex.report.coq import coq_project
from splitindex.report.figures import Drawn
from splitindex.report.page import page
from splitindex.report.results import document_of, obligations
from splitindex.report.settings import Settings
from splitindex.text import to_json
from splitindex.theory.export.project import Map


def write_report(
    path: Path,
    results: Sequence[Result],
    not_checked: Mapping[str, str],
    settings: Settings,
    figures: Mapping[str, Drawn],
    each: Map = map,
) -> None:
    document = document_of(results, not_checked, settings, figures)
    project = coq_project(results)
    sources = project.files(each) if project.stated else {}
    texts = {f"{folder.COQ}/{name}": text for name, text in sources.items()}
    for name, drawn in figures.items():
        for panel, picture in drawn.panels.items():
            texts[f"{folder.FIGURES}/{name}-{panel}.svg"] = picture
        for case, certificate in drawn.certificates.items():
            texts[f"{folder.CERTIFICATES}/{name}-{case}.json"] = json.dumps(certificate)
    texts[folder.PAGE] = page(results, settings, figures, document, project)
    texts[stored.NAME] = to_json(document) + "\n"
    files = {name: text.encode(errors="backslashreplace") for name, text in texts.items()}
    folder.write_files(path, {folder.OBLIGATIONS: _archive(results), **files})


def _archive(results: Sequence[Result]) -> bytes:
    """Each obligation as the solvers got it."""
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, script in (found for result in results for found in obligations(result)):
            member = ZipInfo(name)  # with no date, so that each run gives the same bytes
            member.external_attr = 0o100644 << 16
            archive.writestr(member, script, ZIP_DEFLATED)
    return packed.getvalue()
