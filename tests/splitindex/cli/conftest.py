"""The command line in a process group of its own, in a folder with a table and a user's class."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

TABLE = "name,a,b,c\nnone,0,0,0\na,1,0,0\nab,1,1,0\nabc,1,1,1\n"
CLASS = """
import ctypes, os, sys, threading, time
from fractions import Fraction
from pathlib import Path
import numpy as np
from splitindex import HypothesisClass

class Plain(HypothesisClass):
    vc_dimension = 1
    def draw_points(self, rng, count): return rng.random(count)
    def draw_hypothesis(self, rng): return float(rng.random())
    def label(self, cut, points): return points >= cut
    def distance(self, a, b): return abs(Fraction(a) - Fraction(b))
    def cover(self, radius): return np.linspace(0, 1, int(1 / radius) + 2).tolist()
    def parse(self, text): return float(text)
"""


class Shell:
    def __init__(self):
        self.started = []

    def define(self, body):
        Path("mine.py").write_text(f"{CLASS}\nclass Mine(Plain):{body}", "utf-8")

    def start(self, line, **options):
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        command = [sys.executable, "-m", "splitindex", *line.split()]
        process = subprocess.Popen(command, encoding="utf-8", process_group=0, **streams | options)
        self.started.append(process)
        return process

    def finish(self, process):
        """Workers share the pipes, so this returns only when they too have ended."""
        out, err = process.communicate(timeout=200)
        return subprocess.CompletedProcess(process.args, process.returncode, out, err)

    def run(self, line, **options):
        return self.finish(self.start(line, **options))

    def wait_for(self, name):
        while not Path(name).exists():
            assert self.started[-1].poll() is None, self.finish(self.started[-1])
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
