"""The shortcuts that keep fine runs small give the answers of the plain methods."""

import pickle
import tracemalloc
from fractions import Fraction as F
from types import SimpleNamespace

import numpy as np
import pytest

from splitindex import Circle, Intervals, LiftedCircle, Oracle, Thresholds, gbs, learn, splitting
from splitindex.impl.base import arrays
from splitindex.impl.classes.circle.arc import Arc
from splitindex.impl.classes.line.interval import EMPTY
from splitindex.impl.core.covers import is_short
from splitindex.impl.learners.figure_3 import crowded
from splitindex.impl.learners.figure_3.edge_sources import AllEdges
from tests.impl.classes.spaces import LUMPY, SPACES, targets

SWEPT = {name: space for name, space in SPACES.items() if "sphere" not in name}


@pytest.mark.parametrize("learner", [splitting, gbs])
@pytest.mark.parametrize("space", SWEPT.values(), ids=SWEPT)
def test_a_swept_run_is_the_plain_run(learner, space, monkeypatch):
    def runs(is_crowded):
        monkeypatch.setattr(crowded, "is_crowded", lambda *_: is_crowded)
        return [learner(Oracle.of_target(space, h), "1/12") for h in targets(space, 3)]

    assert runs(True) == runs(False)


@pytest.mark.parametrize(
    "case", [(Intervals(), EMPTY), (Circle(), Arc(0, 1))], ids=["empty", "full"]
)
def test_a_constant_target_labels_few_points_on_its_whole_cover(case, monkeypatch):
    scored, survivors = [], AllEdges.survivors

    def counting(self, labels):
        scored.append(labels.shape[1])
        return survivors(self, labels)

    monkeypatch.setattr(AllEdges, "survivors", counting)
    run = splitting(Oracle.of_target(*case), "1/200")
    assert run.labels > 400
    assert sum(scored) < 100 * run.labels  # a round has some 400 distinct points
    assert len(pickle.dumps(run)) < 1000 * run.labels  # a cover takes some 30,000 bytes


def test_a_round_draws_no_more_than_it_looks_at():
    oracle = Oracle.of_target(Intervals(), EMPTY, log=(pools := []))
    gbs(oracle, "1/300")
    largest = max(map(len, pools))
    last_phase = pools[[len(pool) for pool in pools].index(largest) :]
    assert sum(map(len, last_phase)) < 0.7 * largest * sum(len(p.queried) for p in last_phase)


def test_each_step_keeps_its_own_diameter():
    grid = Intervals().cover("1/8")
    source, steps, diameters = AllEdges(grid, F(1, 8), cautious=False), [], []
    for point in 0.5, 0.2, 0.8, 0.35:
        steps.append(source.answer(np.array([point]), False))
        diameters.append(source.cover.diameter())
    assert [step.diameter for step in steps] == diameters
    assert len(set(diameters)) > 2


@pytest.mark.parametrize("parameters", [1, 2, 4, 6, 8])
def test_no_cover_far_past_the_limit_is_counted(parameters):
    sizes = []

    def cover_size(radius):
        sizes.append(int((2 / radius) ** parameters))
        return sizes[-1]

    space = SimpleNamespace(cover_size=cover_size)
    assert not is_short(space, F(1, 10**6), 10**5)
    assert max(sizes) < 2 * 10**5
    size = cover_size(F(2, 7))
    assert is_short(space, F(2, 7), size)
    assert not is_short(space, F(2, 7), size - 1)


POOLS = {
    "binary-search": (Thresholds(), "0.3", F(2, 10**6), 8, 2.3),
    "circle": (Circle(), "0.3,0.4", F(4, 10**6), 8, 2.3),
    "three-stage": (LiftedCircle(), "0.3,0.4", F(3, 10**4), 16, 1.7),
}


@pytest.mark.parametrize("name", POOLS)
def test_a_pool_learner_needs_room_for_one_copy_of_its_pool_at_most(name):
    space, target, epsilon, bytes_a_point, copies = POOLS[name]
    tracemalloc.start()
    try:
        run = learn(space, name, epsilon, target=target)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert run.error <= epsilon
    assert peak < copies * bytes_a_point * run.draws


@pytest.mark.parametrize(
    "case",
    [(Thresholds(LUMPY), "binary-search"), (LiftedCircle(), "three-stage")],
    ids=["line", "lifted"],
)
def test_the_size_of_a_chunk_changes_no_run(case, monkeypatch):
    def runs():
        return [learn(*case, "1/20", seed=seed) for seed in range(10)]

    whole = runs()
    monkeypatch.setattr(arrays, "CHUNK", 7)
    assert runs() == whole
