"""The report's folder. Only a report's own files are ever replaced, and all or none of them."""

from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

from splitindex.impl.base.errors import InputError
from splitindex.inputs.outputs import check_output_folder, write_whole
from splitindex.report import stored

PAGE, OBLIGATIONS = "index.html", "obligations.zip"
FOLDERS = FIGURES, CERTIFICATES, COQ = "figures", "certificates", "coq"
CONTENTS = "report-files.txt"
HEADING = "# The files of this splitindex report. The next report here replaces these alone."
CHECKSUM = "# sha256"
NAMES = CONTENTS, PAGE, stored.NAME, OBLIGATIONS, *FOLDERS


def check_folder(folder: Path) -> None:
    """Refuse, before any work, a folder that cannot take a report. This leaves no trace."""
    check_output_folder(folder, "a report")
    listed = _listed(folder)
    for name in (*NAMES, *_reserved(folder)):
        _require_ours(folder, name, listed)


def _reserved(folder: Path) -> list[str]:
    """The files here that have the name of a picture, a certificate or a part of our project."""
    from splitindex.report.figures import FIGURES as DRAWN

    patterns = [
        *(f"{FIGURES}/{name}-*.svg" for name in DRAWN),
        *(f"{CERTIFICATES}/{name}-*.json" for name in DRAWN),
        *(f"{COQ}/{name}" for name in ("_CoqProject", "Statements.v")),
    ]
    found = (path for pattern in patterns for path in folder.glob(pattern))
    return [f"{path.parent.name}/{path.name}" for path in found]


def _listed(folder: Path) -> list[str]:
    """The files of an earlier report here, apart from any that no longer match their checksums."""
    contents = folder / CONTENTS
    lines = contents.read_text("utf-8", "replace").splitlines() if contents.is_file() else []
    if lines[:1] != [HEADING]:
        return []
    present = [f"{part}/{path.name}" for part in FOLDERS for path in folder.glob(f"{part}/*")]
    listed = [name for name in (*NAMES, *present) if name in lines and (folder / name).is_file()]
    summed = {line.rpartition(" ")[2] for line in lines if line.startswith(CHECKSUM)}
    return [
        name
        for name in listed
        if name not in summed or _checksum(name, (folder / name).read_bytes()) in lines
    ]


def _checksum(name: str, content: bytes) -> str:
    return f"{CHECKSUM} {sha256(content).hexdigest()} {name}"


def _require_ours(folder: Path, name: str, listed: list[str]) -> None:
    path = folder / name
    is_shared = name in FOLDERS and path.is_dir()
    if path.is_symlink() or (path.exists() and not is_shared and name not in listed):
        raise InputError(
            f"a report would replace {path}, which no report wrote as it is; move it first"
        )


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    """Put these files in the place of the earlier report."""
    check_folder(folder)
    earlier, names = _listed(folder), [CONTENTS, *files]
    for name in files:
        _require_ours(folder, name, earlier)
    lines = [HEADING, *names, *(_checksum(name, content) for name, content in files.items()), ""]
    files = {CONTENTS: "\n".join(lines).encode(), **files}
    for name in files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
    obsolete = [folder / name for name in earlier if name not in files]
    write_whole({folder / name: content for name, content in files.items()}, obsolete)
