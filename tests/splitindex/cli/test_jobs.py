"""The number of workers changes nothing."""

import json
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from splitindex import Sweep, Thresholds
from splitindex.cli.output.sweep import as_text
from splitindex.text import to_json

SWEEP = "sweep --class mine.py:Mine --learner cal --epsilon 1/4 --json"
NOISY = """
    def __init__(self):
        self.room = np.zeros(300_000)
    def noise(self):
        self.room[0] += 1
        print("Python")
        print("the first stream", file=sys.__stdout__)
        os.write(1, b"the descriptor")
        ctypes.CDLL(None).puts(b"C")
    def draw_hypothesis(self, rng):
        self.noise()
        return super().draw_hypothesis(rng)
    def cover(self, radius):
        self.noise()
        return super().cover(radius)
"""
LOCKED = """
    def __init__(self):
        self.lock = threading.Lock()
"""
FAILING = """
    class Odd(Exception):
        def __init__(self, cut, unit):
            super().__init__(f"{cut} {unit}")
    def describe(self, cut):
        time.sleep(2 if cut == 0.25 else 0)
        raise self.Odd(cut, "metres")
"""


@pytest.mark.parametrize(
    ("body", "line"),
    [
        (NOISY, f"{SWEEP} --seeds 3"),
        (LOCKED, f"{SWEEP} --seeds 3"),
        (LOCKED, "verify cover parse --class mine.py:Mine --json"),
        (NOISY, "verify cover parse --class mine.py:Mine --json"),
    ],
    ids=["sweep", "unpicklable", "verify unpicklable", "verify"],
)
def test_the_json_is_the_same(shell, body, line):
    shell.define(body)
    one, two = (shell.run(f"{line} --jobs {jobs}") for jobs in (1, 2))
    assert (one.returncode, two.returncode) == (0, 0)
    assert json.loads(one.stdout) == json.loads(two.stdout)


def test_the_error_is_that_of_the_first_run_and_names_its_line(shell):
    last = shell.define(FAILING)
    line = f"{SWEEP} --seeds 1 --target 0.25 --target 0.5"
    one, two = (shell.run(f"{line} --jobs {jobs}") for jobs in (1, 2))
    assert (one.returncode, one.stderr) == (two.returncode, two.stderr)
    assert two.stderr.startswith("error: Odd: 1/4 metres\n")
    assert f"mine.py, line {last}, in describe" in two.stderr


def test_a_crash_on_the_classs_own_hypothesis_is_no_refusal(shell):
    last = shell.define("\n    def label(self, cut, points): return [][3]")
    done = shell.run(f"{SWEEP} --jobs 2")
    assert (done.returncode, done.stderr[:17]) == (2, "error: IndexError")
    assert f"mine.py, line {last}, in label" in done.stderr


def test_a_worker_that_dies_is_one_line(shell):
    shell.define("\n    def describe(self, cut): os._exit(3)")
    done = shell.run(f"{SWEEP} --jobs 2")
    assert (done.returncode, done.stderr) == (2, "error: a worker process crashed, or was killed\n")


def test_arrays_serve_as_lists():
    lists = {"epsilons": [0.25, 0.125], "learners": ["cal"], "targets": [0.0, 0.5], "seeds": [0, 3]}
    arrays = {name: np.array(values) for name, values in lists.items()}
    expected, found = (to_json([*map(vars, Sweep(Thresholds(), **k))]) for k in (lists, arrays))
    assert found == expected
    assert [Fraction(run["target"]) * 2 for run in json.loads(found)] == [0, 0, 1, 1] * 2


def test_a_note_on_a_finished_run_is_no_refusal():
    (run,) = Sweep(Thresholds(), ["1/4"], ["cal"], seeds=[0])
    assert "cal refused" not in as_text([replace(run, note="on a drawn table")])
