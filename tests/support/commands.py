"""Running the command line. `line` is split as a shell would, and `words` are added as they are."""

import shlex
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from typing import NamedTuple
from unittest.mock import patch

import pytest

from splitindex.cli import main


class Done(NamedTuple):
    returncode: int
    stdout: str
    stderr: str


def run(line, *words):
    """In this process, which is quick, and sees what a test has patched."""
    out, err = StringIO(), StringIO()
    with (
        patch.object(sys, "argv", ["splitindex", *shlex.split(line), *map(str, words)]),
        patch.object(sys, "path", [*sys.path]),  # loading a user's file adds its folder
        redirect_stdout(out),
        redirect_stderr(err),
        pytest.raises(SystemExit) as stop,
    ):
        main()
    return Done(stop.value.code or 0, out.getvalue(), err.getvalue())


def start(line, *words, python=("-m", "splitindex"), **options):
    """In a process group of its own, for tests of signals, streams and imports."""
    command = [sys.executable, *python, *shlex.split(line), *map(str, words)]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, encoding="utf-8", process_group=0, **streams | options)


def finish(process):
    """Workers share the pipes, so this returns only when they too have ended."""
    out, err = process.communicate(timeout=200)
    return Done(process.returncode, out, err)
