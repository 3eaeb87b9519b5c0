"""Output files: refusing a bad one before the work, and writing each whole or not at all."""

import os
import shutil
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from splitindex.impl.base import signals
from splitindex.impl.base.errors import InputError


def check_outputs(source: str | Path, *outputs: Path | None) -> None:
    """Each output must be writable, and be neither the source's file nor another output."""
    taken = [Path(source)]
    for path in filter(None, outputs):
        if not _is_writable(path):
            raise InputError(f"cannot write {path}: it must be a file in a writable folder")
        for other in taken:
            if _real(path) == _real(other) or (
                path.exists() and other.exists() and path.samefile(other)
            ):
                raise InputError(f"writing {path} would overwrite {other}; choose another name")
        taken.append(path)


def check_output_folder(folder: Path, contents: str) -> None:
    """The folder must be writable, or possible to make. This leaves no trace."""
    nearest = next(path for path in (folder, *folder.absolute().parents) if os.path.lexists(path))
    if not nearest.is_dir():
        raise InputError(f"cannot put {contents} in {folder}: {nearest} is not a folder")
    try:
        for part in folder.parts:
            (nearest / part).exists()  # raises if the system allows no such name
        TemporaryFile(dir=nearest).close()
    except OSError as error:
        raise InputError(f"cannot put {contents} in {folder}: {error.strerror}") from None


def spare_name(path: Path, is_ours: Callable[[Path], bool]) -> Path:
    """For an output that the user did not name: NAME, or NAME-2 if that is someone's, and so on."""
    candidate, numbers = path, count(2)
    while os.path.lexists(candidate):
        is_open = candidate.is_file() and os.access(candidate, os.R_OK | os.W_OK)
        if is_open and not candidate.is_symlink() and is_ours(candidate):
            break
        candidate = path.with_stem(f"{path.stem}-{next(numbers)}")
    return candidate


def write_whole(files: Mapping[Path, bytes], obsolete: Iterable[Path] = ()) -> None:
    """Write all the files and delete the obsolete ones, or else change nothing."""
    contents = {}
    for path, content in files.items():
        if _is_stream(path):
            with suppress(BrokenPipeError):
                path.write_bytes(content)
        else:
            contents[_real(path)] = content
    new: dict[Path, Path] = {}
    old: dict[Path, Path] = {}
    with signals.held(), ExitStack() as cleanup:
        try:
            for path in [*contents, *obsolete]:
                aside = TemporaryDirectory(prefix=".splitindex-", dir=path.parent)
                folder = Path(cleanup.enter_context(aside))
                if path in contents:
                    new[path] = folder / "new"
                    _write_to_disk(new[path], contents[path], replaces=path)
                if path.exists():
                    old[path] = folder / "old"
                    shutil.copy2(path, old[path])
        except OSError as error:
            raise OSError(f"cannot write {path}: {error.strerror}") from error
        try:
            _move_in(new, going=old)
        except BaseException:
            _move_in(old, going=new)
            raise


def _write_to_disk(path: Path, content: bytes, replaces: Path) -> None:
    path.write_bytes(content)
    with path.open("r+b") as file:
        os.fsync(file)
    if replaces.exists():
        shutil.copymode(replaces, path)


def _move_in(coming: Mapping[Path, Path], going: Mapping[Path, Path]) -> None:
    for path, aside in coming.items():
        aside.replace(path)
    for path in going.keys() - coming.keys():
        path.unlink(missing_ok=True)


def _is_writable(path: Path) -> bool:
    if path.is_dir() or (path.exists() and not os.access(path, os.W_OK)):
        return False
    folder = _real(path).parent
    return _is_stream(path) or (folder.is_dir() and os.access(folder, os.W_OK))


def _is_stream(path: Path) -> bool:
    """A pipe or a device, such as /dev/null, is written to and never replaced."""
    return path.exists() and not path.is_file()


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # unlike `resolve`, it does not raise on a loop of links
