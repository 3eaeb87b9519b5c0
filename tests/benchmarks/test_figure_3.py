"""Figure 3 against the same algorithm in plain NumPy, and on covers of 100,000 and 1,000,000."""

from fractions import Fraction as F
from statistics import mean

import numpy as np
import pytest

from splitindex.impl.classes.line.hypotheses import Intervals
from splitindex.impl.classes.sphere.hypotheses import Sphere
from splitindex.impl.core.schedule import finite_schedule
from splitindex.impl.learners.figure_3.splitting import figure_3
from splitindex.impl.learners.oracle import Oracle
from tests.benchmarks.memory import run_within_2_gb

ROW = "A whole run of Figure 3 on a cover of 5,000, against plain NumPy"
EPSILON, DELTA = F(1, 16), F(1, 20)
# The paper's constants: (1/32, Δ, Δ/8) for intervals, and (1/8, Δ, Δ/4) on the sphere.
CLASSES = {
    "intervals": (Intervals(), F(1, 32), lambda length: length / 8),
    "sphere": (Sphere(3), F(1, 8), lambda length: length / 4),
}


def grid_of(space, size):
    """The coarsest grid with at least this many members."""
    return next(
        grid for steps in range(1, 2000) if (grid := space.offer_grid(steps)).whole_size() >= size
    )


def schedule_of(name, size, sampled=False):
    _, rho, tau = CLASSES[name]
    return finite_schedule(size, EPSILON, DELTA, rho, tau, sampled=sampled)


def label_intervals(ends, points):
    return (ends[:, :1] <= points) & (points <= ends[:, 1:])


def long_intervals(ends, length):
    low, high = ends.astype(np.float32).T
    shared = (np.minimum.outer(high, high) - np.maximum.outer(low, low)).clip(0)
    return np.add.outer(high - low, high - low) - 2 * shared > length + 1e-6


def label_normals(normals, points):
    return normals @ points.T >= 0


def long_normals(normals, length):
    return normals @ normals.T < np.cos(np.pi * length) - 1e-12


def plain_figure_3(oracle, members, schedule, label, long_pairs):
    """Dense matrices, shrunk after each answer, and one float32 product on BLAS for each round."""
    queries = []
    for phase in schedule.phases:
        edges = long_pairs(members, float(phase.length)).astype(np.float32)
        while edges.any():
            pool = oracle.draw(phase.draws)
            labels = label(members, pool.points)
            sides, degrees = labels.astype(np.float32), edges.sum(axis=1).astype(float)
            ones = (sides * (edges @ sides)).sum(axis=0, dtype=float)
            worst = np.maximum(ones, degrees.sum() - 2 * degrees @ labels + ones)
            best = int(worst.argmin())
            if worst[best] < degrees.sum():
                kept = labels[:, best] == pool.query(best)
                members, edges = members[kept], edges[kept][:, kept]
                queries.append((len(members), int(np.count_nonzero(edges)) // 2))
    return queries


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", CLASSES)
def test_whole_run(race, name, seed):
    space = CLASSES[name][0]
    cover = grid_of(space, 5000)
    schedule, target = (
        schedule_of(name, len(cover)),
        space.draw_hypothesis(np.random.default_rng(seed)),
    )
    members = np.array(list(cover), dtype=float)
    if name == "sphere":
        members /= np.linalg.norm(members, axis=1, keepdims=True)
        rules = label_normals, long_normals
    else:
        members[members[:, 0] > members[:, 1]] = 0  # the empty interval
        rules = label_intervals, long_intervals

    def ours():
        run = figure_3(Oracle.of_target(space, target, seed=seed), cover, schedule)
        return [(step.hypotheses, step.edges) for step in run.trace]

    def baseline():
        return plain_figure_3(Oracle.of_target(space, target, seed=seed), members, schedule, *rules)

    answer, expected = race(ROW, ours, baseline)
    assert answer == expected
    assert len(answer) > 5


def run_at_scale(name, size, sampled, seed):
    """One run for a target in the cover, under Theorem 4's finite form."""
    space = CLASSES[name][0]
    cover = grid_of(space, size)
    target = cover[int(np.random.default_rng(seed).integers(len(cover)))]
    oracle = Oracle.of_target(space, target, seed=seed)
    run = figure_3(oracle, cover, schedule_of(name, len(cover), sampled))
    assert space.distance(run.hypothesis, target) <= EPSILON
    return run


@pytest.mark.parametrize(("size", "sampled"), [(100_000, False), (1_000_000, True)])
@pytest.mark.parametrize("name", CLASSES)
def test_scale_within_two_gigabytes(capsys, name, size, sampled):
    run = f"run_at_scale({name!r}, {size}, {sampled}, 0)"
    program = f"from {__name__} import *; print({run}.labels, 'labels')"
    run_within_2_gb(capsys, f"Figure 3, {name}, {size:,}", program)


@pytest.mark.parametrize("name", CLASSES)
def test_sampling_edges_costs_few_extra_labels(capsys, name):
    exact, sampled = (
        mean(run_at_scale(name, 10_000, sampled, seed).labels for seed in range(20))
        for sampled in (False, True)
    )
    with capsys.disabled():
        print(f"\n{name}, 10,000, mean of 20 targets: {exact} labels exact, {sampled} sampled")
    assert sampled <= 2 * exact
