"""Refusing, before the work, an output file that would fail or do harm after it."""

import os
from pathlib import Path

from impl.errors import InputError


def check_outputs(source: str | Path, *outputs: Path | None) -> None:
    """Each output must be writable, and be neither the source's file nor another output."""
    taken = [Path(source)]
    for path in filter(None, outputs):
        place = path if path.exists() else path.parent
        if path.is_dir() or not path.parent.is_dir() or not os.access(place, os.W_OK):
            raise InputError(f"cannot write {path}: it must be a file in a writable folder")
        for other in taken:
            if path.resolve() == other.resolve() or (
                path.exists() and other.exists() and path.samefile(other)
            ):
                raise InputError(f"writing {path} would overwrite {other}; choose another name")
        taken.append(path)
