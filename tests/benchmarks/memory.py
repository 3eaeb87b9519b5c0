"""The peak memory of a program, in a process of its own."""

import subprocess
import sys
from pathlib import Path

import pytest

# A child starts with its parent's peak, so a small process stands between pytest and the program.
LAUNCHER = """
import resource, subprocess, sys
subprocess.run([sys.executable, "-c", sys.argv[1]], check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss * (1 if sys.platform == "darwin" else 1024))
"""


def run_within_2_gb(capsys, title, program):
    """Show the program's CPU time and its peak, and return the words that it printed."""
    pytest.importorskip("resource")
    command, root = [sys.executable, "-c", LAUNCHER, program], Path(__file__).parents[2]
    output = subprocess.check_output(command, cwd=root, text=True)
    *words, seconds, peak = output.split()
    with capsys.disabled():
        print(f"\n{title}: {float(seconds):.1f} s of CPU, {int(peak) / 1e9:.2f} GB", *words)
    assert int(peak) < 2e9
    return words
