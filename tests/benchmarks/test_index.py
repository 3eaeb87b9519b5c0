"""The exact index, certificate included, against one MILP; and the index at full scale."""

from fractions import Fraction

import numpy as np
import pytest

from splitindex.impl.index import splitting_index
from splitindex.theory.certificate import check_certificate
from tests.benchmarks.memory import run_within_2_gb
from tests.impl.index.milp import milp_index
from tests.impl.tables import families as grids


def uneven(points):
    return np.random.default_rng(points).integers(1, 10, points).tolist()


# Each takes the MILP some seconds. Half are random, and half have uneven masses.
TABLES = {
    "random 40x20, τ": (lambda: grids.random_table(40, 20, 11), "1/4", "1/4"),
    "random 60x30": (lambda: grids.random_table(60, 30, 12), "1/4", None),
    "random 120x22": (lambda: grids.random_table(120, 22, 13), "1/4", None),
    "random 45x22, τ, uneven": (lambda: grids.random_table(45, 22, 14, uneven(22)), "1/4", "1/5"),
    "random 70x30, uneven": (lambda: grids.random_table(70, 30, 15, uneven(30)), "1/4", None),
    "random 32x40, uneven": (lambda: grids.random_table(32, 40, 16, uneven(40)), "1/3", None),
    "thresholds 56, τ": (lambda: grids.thresholds(56), "1/8", "1/8"),
    "interval ball 3": (lambda: grids.interval_ball(3), "3/37", None),
    "conjunctions 6, τ": (lambda: grids.conjunctions(6), "1/8", "1/8"),
    "intervals 18, τ, uneven": (lambda: grids.intervals(18, uneven(18)), "1/6", "1/6"),
    "arcs 17, τ, uneven": (lambda: grids.arcs(17, uneven(17)), "1/6", "1/8"),
    "conjunctions 6, τ, uneven": (lambda: grids.conjunctions(6, uneven(64)), "1/8", "1/16"),
}


@pytest.mark.parametrize("name", TABLES)
def test_against_a_milp(race, name):
    build, epsilon, tau = TABLES[name]
    question = build(), Fraction(epsilon), tau and Fraction(tau)
    certificate, expected = race(
        "splitting_index against a MILP on HiGHS",
        lambda: splitting_index(*question, time_limit=None).certificate,
        lambda: milp_index(*question),
        baseline_rounds=1,
    )
    found = check_certificate(certificate)
    assert found.lower == found.upper
    assert float(found.upper) == pytest.approx(expected, abs=1e-5)


AT_SCALE = """
import json
from splitindex.impl.classes.table.families import intervals
from splitindex import check_certificate, splitting_index

result = splitting_index(intervals(128), "1/8", time_limit=None)
found = check_certificate(json.loads(json.dumps(result.certificate)))
print(found.lower, found.upper, result.long_edges)
"""


def test_31_million_edges_are_certified_and_checked_within_2_gb(capsys):
    lower, upper, edges = run_within_2_gb(capsys, "index of intervals", AT_SCALE)
    assert lower == upper == "17/128"
    assert int(edges) // 10**6 == 31
