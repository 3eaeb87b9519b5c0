"""The command line in a process group of its own, in a folder with a table and a user's class."""

import os
import signal
import time
from contextlib import suppress
from pathlib import Path

import pytest

from tests.support import thresholds
from tests.support.commands import finish, start

TABLE = "name,a,b,c\nnone,0,0,0\na,1,0,0\nab,1,1,0\nabc,1,1,1\n"
CLASS = f"""{Path(thresholds.__file__).read_text("utf-8")}
import ctypes, os, sys, threading, time
from pathlib import Path
import numpy as np

class Mine(OwnThresholds):
    vc_dimension = 1
    def parse(self, text): return Fraction(text)"""


class Shell:
    def __init__(self):
        self.started = []

    def define(self, body):
        """Write the class with these methods, and give the number of the file's last line."""
        Path("mine.py").write_text(CLASS + body, "utf-8")
        return len((CLASS + body).splitlines())

    def start(self, line, **options):
        self.started.append(start(line, **options))
        return self.started[-1]

    def run(self, line, **options):
        return finish(self.start(line, **options))

    def wait_for(self, name):
        while not Path(name).exists():
            assert self.started[-1].poll() is None, finish(self.started[-1])
            time.sleep(0.02)


@pytest.fixture
def shell(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("t.csv").write_text(TABLE)
    # A test run that was started in the background would hand down an ignored Ctrl-C.
    before, shell = signal.signal(signal.SIGINT, signal.default_int_handler), Shell()
    yield shell
    signal.signal(signal.SIGINT, before)
    for process in shell.started:
        if process.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
