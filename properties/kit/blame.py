"""Telling an error in a user's code from one in ours."""

import site
import sysconfig
import traceback
from pathlib import Path

# What Python calls code that was typed at a prompt, or sent to a worker.
FILELESS = ("<stdin", "<python-input", "<dynamic-code")


def blame(error: BaseException) -> str | None:
    """The error, with the last line of the user's that led to it, if there is one."""
    libraries: list[Path | str] = [
        sysconfig.get_path("stdlib"),
        sysconfig.get_path("scripts"),
        *site.getsitepackages(),
        site.getusersitepackages(),
    ]
    frames = traceback.walk_tb(error.__traceback__)
    not_ours = [
        (frame, line)
        for frame, line in frames
        if str(frame.f_globals.get("__package__")).partition(".")[0] != "splitindex"
    ]
    for frame in reversed(traceback.StackSummary.extract(not_ours)):
        path = Path(frame.filename)
        # A compiled library names its frames after sources that are not here.
        is_source = path.is_absolute() or frame.filename.startswith(FILELESS)
        if is_source and not any(map(path.is_relative_to, libraries)):
            place = f"{frame.filename}, line {frame.lineno}, in {frame.name}"
            return f"{type(error).__name__}: {error}\n  at {place}\n    {frame.line}"
    return None
