"""Ctrl-C and SIGTERM stop every command, whatever swallows exceptions, and keep what is done."""

import csv
import json
import os
import signal
from fractions import Fraction
from pathlib import Path
from signal import SIGINT, SIGKILL, SIGTERM

import pytest

from splitindex.impl.base import signals
from splitindex.inputs.outputs import write_whole
from tests.support.commands import finish, start

STUBBORN = """
    def describe(self, cut):
        while cut >= 0.5:
            try:
                time.sleep(1)
                Path(f"stuck-{float(cut)}").touch()
            except BaseException:
                pass
        return str(float(cut))
"""
# Compiled code that keeps the interpreter's lock, so that no handler or thread can run.
FROZEN = """
    def cover(self, radius):
        Path("stuck").touch()
        while True:
            ctypes.PyDLL(None).sleep(1000)
"""
SWEEP = "sweep --class mine.py:Mine --learner cal --epsilon 1/4 --seeds 1 --json"


@pytest.mark.parametrize(
    ("jobs", "send", "number"),
    [(1, os.kill, SIGINT), (2, os.killpg, SIGINT), (2, os.kill, SIGTERM)],
)
def test_verify_stops_in_compiled_code_and_writes_no_report(shell, jobs, send, number):
    shell.define(FROZEN)
    process = shell.start(f"verify cover parse --class mine.py:Mine --jobs {jobs} --report report")
    shell.wait_for("stuck")
    send(process.pid, number)
    done = finish(process)
    assert (done.returncode, done.stdout, done.stderr) == (-number, "", "")
    assert not Path("report").exists()


@pytest.mark.parametrize(
    ("jobs", "send", "number"),
    [(1, os.kill, SIGINT), (2, os.killpg, SIGINT), (2, os.killpg, SIGTERM)],
)
def test_a_sweep_keeps_its_finished_runs(shell, jobs, send, number):
    shell.define(STUBBORN)
    # One worker is stuck from the start. The other is stuck once it has handed in its run.
    targets = [0.5] * (jobs - 1) + [0.25, 0.75]
    process = shell.start(f"{SWEEP} --jobs {jobs}" + "".join(f" --target {t}" for t in targets))
    shell.wait_for("stuck-0.75")
    send(process.pid, number)
    done = finish(process)
    assert (done.returncode, done.stderr) == (-number, "")
    assert json.loads(done.stdout)["unfinished"] == jobs
    rows = csv.DictReader(Path("sweep.csv").read_text().splitlines())
    assert [row["target"] for row in rows] == ["0.25"]
    assert Path("sweep.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("number", [SIGINT, SIGKILL])
def test_a_sweep_with_no_finished_run_writes_nothing_and_leaves_no_worker(shell, number):
    shell.define(STUBBORN)
    Path("runs.csv").write_text("earlier")
    process = shell.start(f"{SWEEP} --target 0.5 --target 0.5 --jobs 2 --csv runs.csv")
    shell.wait_for("stuck-0.5")
    process.send_signal(number)
    done = finish(process)
    assert (done.returncode, done.stderr, Path("runs.csv").read_text()) == (-number, "", "earlier")


def test_a_signal_to_workers_that_are_starting_stops_the_sweep(shell):
    """The class is too large for a pipe, so the parent is still sending it."""
    shell.define("\n    def __init__(self): self.room = np.zeros(10**6)")
    hook = "import os, sys\nif 'LokyProcess-1' in sys.orig_argv: os.killpg(0, 15)"
    Path("sitecustomize.py").write_text(hook)
    path = os.pathsep.join([os.getcwd(), *filter(None, [os.getenv("PYTHONPATH")])])
    done = shell.run(f"{SWEEP} --seeds 2 --jobs 2", env=os.environ | {"PYTHONPATH": path})
    assert (done.returncode, done.stderr) == (-SIGTERM, "")


def signalled_inside(function, number, line):
    """Run a command that gets the signal in a destructor, just as this function starts."""
    module, name = function.rsplit(".", 1)
    script = f"""
import signal, {module} as module
from splitindex.__main__ import main
class Garbage:
    def __del__(self): signal.raise_signal({int(number)})
def signalled(*arguments, real=module.{name}):
    Garbage()
    return real(*arguments)
module.{name} = signalled
main()
"""
    done = finish(start(line, python=["-c", script]))
    assert (done.returncode, done.stderr) == (-number, "")
    return json.loads(done.stdout)


@pytest.mark.parametrize("number", [SIGINT, SIGTERM])
def test_index_gives_a_certified_bracket_and_no_plot(shell, number):
    line = "index t.csv --epsilon 1/8 --json --certificate c.json --plot p.png"
    found = signalled_inside("splitindex.impl.index.solver.answer", number, line)
    checked = json.loads(shell.run("check c.json --json").stdout)
    assert (checked["lower"], checked["upper"]) == (found["lower"], found["upper"])
    assert Fraction(found["lower"]) < Fraction(found["upper"])
    assert not Path("p.png").exists()


def test_measure_gives_its_brackets(shell):
    found = signalled_inside("splitindex.impl.measures.run", SIGTERM, "measure t.csv --json")
    assert found["optimal_queries"] is None
    bracket = found["brackets"]["optimal_queries"]
    assert bracket["lower"] <= 2 <= bracket["upper"]


def test_a_signal_waits_until_every_file_is_in_place(shell, monkeypatch):
    files, seen, replace = {Path("a"): b"new", Path("b"): b"new"}, [], Path.replace

    def signalled(*paths):
        replace(*paths)
        signal.raise_signal(SIGTERM)

    monkeypatch.setattr(Path, "replace", signalled)
    with signals.handled_by(lambda *_: seen.append(sorted(os.listdir()))):
        write_whole(files)
    assert seen == [["a", "b", "t.csv"]]


@pytest.mark.parametrize(
    ("line", "files"),
    [
        ("--help", []),
        ("measure t.csv", []),
        ("new-class Discs", ["Discs.py"]),
        (f"{SWEEP} --seeds 2 --jobs 2", ["sweep.csv", "sweep.png"]),
        ("verify cover parse --class mine.py:Mine --jobs 2 --report r", ["r/index.html"]),
    ],
)
def test_a_closed_pipe_changes_neither_status_nor_files(shell, line, files):
    shell.define("\n    def cover(self, radius): print('hello'); return super().cover(radius)")
    reader, writer = os.pipe()
    os.close(reader)
    status = shell.run(line, stdout=writer, stderr=writer).returncode
    os.close(writer)
    assert (status, [name for name in files if Path(name).exists()]) == (0, files)
