"""Which checks a change can reach, from one run of them all under coverage.

A check that is wrongly left out can only make a mutant survive.
"""

import ast
import sys
import time
from pathlib import Path

from coverage import Coverage

from splitindex.theory.ledger import LEDGER
from tests.faults.planting import IMPL, checks_of, failure_of


class Reach:
    """`lines` has the (path, line) pairs that each check ran, the cheapest check first."""

    def __init__(self):
        runs = sorted(map(_measured, checks_of(LEDGER)), key=lambda run: run[0].seconds)
        self.lines = dict(runs)

    def checks_for(self, mutant):
        """If none runs the line, the cheapest check still imports it."""
        places = _places(mutant)
        reached = [check for check, lines in self.lines.items() if not lines.isdisjoint(places)]
        return reached or list(self.lines)[:1]


def _measured(check):
    """The check, which runs away if it takes over ten times as long again, and its lines."""
    coverage = Coverage(data_file=None, config_file=False, include=f"{IMPL}/*")
    coverage.set_option("run:disable_warnings", ["no-data-collected"])  # some run no `impl`
    start = time.process_time()
    with coverage.collect():
        cause = failure_of(check)
    seconds = 5 + 10 * (time.process_time() - start)
    if cause:
        sys.exit(f"{check.claim} fails with no fault planted: {cause}")
    data = coverage.get_data()
    lines = {
        (Path(file).relative_to(IMPL).as_posix(), line)
        for file in data.measured_files()
        for line in data.lines(file)
    }
    return check._replace(seconds=seconds), lines


def _places(mutant):
    """The lines of which one must run, if the mutant is to matter."""
    path = mutant.change.path
    source = (IMPL / path).read_text("utf-8")
    if mutant.change.has_kernels:  # which run untraced, after their callers import them
        return _lines_with(f"{Path(path).stem} import")
    around = [
        node
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.stmt) and node.lineno <= mutant.line <= node.end_lineno
    ]
    if not any(isinstance(node, ast.FunctionDef) for node in around):  # it runs at import
        return {(path, line + 1) for line in range(source.count("\n"))}
    return {(path, line) for line in range(around[-1].lineno, around[-1].end_lineno + 1)}


def _lines_with(text):
    return {
        (file.relative_to(IMPL).as_posix(), number)
        for file in IMPL.rglob("*.py")
        for number, line in enumerate(file.read_text("utf-8").split("\n"), start=1)
        if text in line
    }
