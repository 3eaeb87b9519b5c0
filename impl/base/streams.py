"""Standard output and standard error: a reader that has gone, and prints that are not ours."""

import ctypes
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from typing import Any


class _Pipe(io.FileIO):
    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except BrokenPipeError:
            return len(data)


def prepare_streams() -> None:
    """Write UTF-8, line by line, and carry on if the reader goes, as `head` does."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is not getattr(sys, f"__{name}__"):
            continue
        if stream is None:  # closed from the start, so the first free descriptor is its own
            buffer = io.BufferedWriter(io.FileIO(os.devnull, "w"))
        elif stream.isatty():
            buffer = stream.buffer
        else:
            buffer = io.BufferedWriter(_Pipe(stream.fileno(), "w", closefd=False))
        text = io.TextIOWrapper(buffer, "utf-8", "backslashreplace", line_buffering=True)
        setattr(sys, name, text)


@contextmanager
def prints_to_stderr() -> Iterator[None]:
    """Keep standard output for the result. This holds for compiled code and child processes too."""
    kept = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        if sys.__stdout__:
            with suppress(RuntimeError):  # a signal struck inside a write to it
                sys.__stdout__.flush()
        if os.name == "posix":
            ctypes.CDLL(None).fflush(None)  # C keeps a buffer of its own
        os.dup2(kept, 1)
        os.close(kept)
