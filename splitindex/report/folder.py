"""The report's folder. Only a report's own files are ever replaced, and all or none of them."""

import os
import shutil
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from impl.errors import InputError
from splitindex.report import stored

PAGE, OBLIGATIONS, FIGURES, CERTIFICATES = (
    "index.html",
    "obligations.zip",
    "figures",
    "certificates",
)
CONTENTS = "report-files.txt"
HEADING = "# The files of this splitindex report. The next report here replaces these alone."
NAMES = CONTENTS, PAGE, stored.NAME, OBLIGATIONS, FIGURES, CERTIFICATES


def check_folder(folder: Path) -> None:
    """Refuse, before any work, a folder that cannot take a report. This leaves no trace."""
    nearest = next(path for path in (folder, *folder.absolute().parents) if os.path.lexists(path))
    if not nearest.is_dir():
        raise InputError(f"cannot put a report in {folder}: {nearest} is not a folder")
    try:
        for part in folder.parts:
            (nearest / part).exists()  # raises if the system allows no such name
        TemporaryFile(dir=nearest).close()
    except OSError as error:
        raise InputError(f"cannot put a report in {folder}: {error.strerror}") from None
    listed = _listed(folder)
    for name in (*NAMES, *_reserved(folder)):
        _require_ours(folder, name, listed)


def _reserved(folder: Path) -> list[str]:
    """The pictures and certificates here whose names begin with that of one of our figures."""
    from splitindex.report.figures import FIGURES as DRAWN

    patterns = [f"{part}/{name}-*" for part in (FIGURES, CERTIFICATES) for name in DRAWN]
    found = (path for pattern in patterns for path in folder.glob(pattern))
    return [f"{path.parent.name}/{path.name}" for path in found if path.suffix in (".svg", ".json")]


def _listed(folder: Path) -> list[str]:
    """The files of an earlier report here."""
    contents = folder / CONTENTS
    lines = contents.read_text("utf-8", "replace").splitlines() if contents.is_file() else []
    if lines[:1] != [HEADING]:
        return []
    present = [
        f"{part}/{path.name}"
        for part in (FIGURES, CERTIFICATES)
        for path in folder.glob(f"{part}/*")
    ]
    return [name for name in (*NAMES, *present) if name in lines and (folder / name).is_file()]


def _require_ours(folder: Path, name: str, listed: list[str]) -> None:
    path = folder / name
    is_shared = name in (FIGURES, CERTIFICATES) and path.is_dir()
    if path.is_symlink() or (path.exists() and not is_shared and name not in listed):
        raise InputError(f"a report would replace {path}, which is no part of one; move it first")


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write everything aside, and then move it in. If that is interrupted, move the old back."""
    check_folder(folder)
    earlier, names = _listed(folder), [CONTENTS, *files]
    for name in files:
        _require_ours(folder, name, earlier)
    files = {CONTENTS: "\n".join([HEADING, *names, ""]).encode(), **files}
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".report-", dir=folder) as aside:
        new = {name: Path(aside, f"new-{number}") for number, name in enumerate(names)}
        old = {name: Path(aside, f"old-{number}") for number, name in enumerate(earlier)}
        for name, path in new.items():
            path.write_bytes(files[name])
            (folder / name).parent.mkdir(exist_ok=True)
        for name, path in old.items():
            shutil.copy2(folder / name, path)
        try:
            _move_in(folder, new, old)
        except BaseException:
            _move_in(folder, old, new)
            raise


def _move_in(folder: Path, coming: Mapping[str, Path], going: Mapping[str, Path]) -> None:
    for name, path in coming.items():
        path.replace(folder / name)
    for name in going.keys() - coming.keys():
        (folder / name).unlink(missing_ok=True)
