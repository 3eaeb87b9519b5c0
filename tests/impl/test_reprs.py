"""A result prints within a screen, however large it is."""

import numpy as np
import pytest

import splitindex as si
from tests.impl.tables.families import intervals, random_table, thresholds

LARGE = {
    "table": lambda: random_table(500, 300),
    "fine masses": lambda: si.Table([[0, 1, 0]], [10**900, 1, 3]),
    "edges": lambda: si.star(intervals(30), 0, range(400)),
    "cells": lambda: si.disagreement_region(si.Thresholds(), np.linspace(0, 1, 500).tolist()),
    "masses": lambda: si.FiniteDistribution(range(1000)),
    "line": lambda: si.Thresholds(si.LineDistribution(atoms=dict.fromkeys(range(1000), 1))),
    "learned": lambda: si.learn(si.Sphere(200), "passive", "9/10"),
    "measures": lambda: si.measure(thresholds(300), "1/10", None),
    "strategy": lambda: si.measure(thresholds(300), None, None).optimal_queries.witness,
    "index": lambda: si.splitting_index(intervals(8), "1e-999"),
    "scales": lambda: si.index_by_scale(thresholds(3), 0, "1e-30"),
    "by epsilon": lambda: si.index_by_epsilon(thresholds(30)),
    "schedule": lambda: si.finite_schedule(10, "1e-99", "1/2", "1/2", "1/2"),
    "sweep": lambda: si.Sweep(si.Thresholds(), [f"1/{n}" for n in range(2, 1000)]),
}


@pytest.mark.parametrize("name", LARGE)
def test_fits_a_screen(name):
    text = repr(LARGE[name]())
    assert len(text) <= 2000
    assert " at 0x" not in text


def test_a_small_table_is_shown_whole():
    assert repr(si.Table([[0, 1], [1, 1]], [1, 3])) == "Table([[0, 1], [1, 1]], ['1/4', '3/4'])"


def test_large_values_that_differ_print_differently():
    labels = random_table(60, 60).labels
    flipped = labels.copy()
    flipped[30, 30] ^= True
    tables = [si.Table(labels), si.Table(flipped), si.Table(labels, [2] + [1] * 59)]
    stars = [si.star(table, centre, [*range(60)] * 9) for table in tables for centre in (0, 1)]
    assert len(set(map(repr, tables + stars))) == 9
    assert repr(si.Table(labels)) == repr(tables[0])
