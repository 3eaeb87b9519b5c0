"""The time and memory of learners at a fine ε, and on their worst targets."""

import pytest

from tests.benchmarks.memory import run_within_2_gb

RUNS = [
    "Intervals(), 'splitting', '1/1000', target='empty'",
    "Intervals(), 'splitting', '1/2000', target='empty'",
    "Circle(), 'splitting', '1/1000', target='0,1'",
    "Thresholds(), 'binary-search', '1e-7'",
    "Circle(), 'circle', '1e-7'",
    "LiftedCircle(), 'three-stage', '1e-5'",
]


@pytest.mark.parametrize("run", RUNS)
def test_a_fine_run(capsys, run):
    program = f"from splitindex import *; run = learn({run}); print(run.labels, run.outcome)"
    _, outcome = run_within_2_gb(capsys, run, program)
    assert outcome == "finished"
