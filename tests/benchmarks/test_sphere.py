"""Figure 3 on the sphere's cone, beside querying nearest the plane of greatest margin."""

from fractions import Fraction as F
from math import ceil, log2
from statistics import mean
from time import process_time

import pytest
from threadpoolctl import threadpool_limits

from splitindex import Oracle, Sphere, learn
from splitindex.impl.classes.sphere.cone import Cone

EPSILON = F(1, 100)
FIRST_SEED = 1000  # the learner's constants were chosen on lower ones


def nearest_the_margin(space, target, seed):
    """The labels used. It cannot tell when to stop, so it is told its true error."""
    oracle, versions = Oracle.of_target(space, target, seed=seed), space.offer_version_space()
    while (error := space.distance(versions.member(), target)) > EPSILON:
        pool = oracle.draw(ceil(32 / error))
        nearest = int(abs(pool.points @ versions.member()).argmin())
        versions.add(pool.points[nearest], pool.query(nearest))
    return oracle.labels


def timed(work):
    with threadpool_limits(1):
        start = process_time()
        return work(), process_time() - start


@pytest.mark.parametrize(("dimension", "targets"), [(3, 20), (8, 20), (20, 10), (50, 5), (100, 3)])
def test_labels_and_time(capsys, monkeypatch, dimension, targets):
    space, seeds = Sphere(dimension), range(FIRST_SEED, FIRST_SEED + targets)
    centres, certify = {}, Cone.certify

    def watched(cone):
        centres.setdefault(cone, []).append(cone.centre())
        return certify(cone)

    monkeypatch.setattr(Cone, "certify", watched)
    runs, ours = timed(lambda: [learn(space, "splitting", EPSILON, seed=seed) for seed in seeds])
    peer, theirs = timed(
        lambda: [
            nearest_the_margin(space, run.target, seed)
            for run, seed in zip(runs, seeds, strict=True)
        ]
    )
    if_told = [
        next(i for i, centre in enumerate(path) if space.distance(centre, run.target) <= EPSILON)
        for run, path in zip(runs, centres.values(), strict=True)
    ]
    labels, unit = [run.labels for run in runs], dimension * log2(1 / EPSILON)
    with capsys.disabled():
        print(
            f"\nd = {dimension}: {mean(labels):.1f} labels = {mean(labels) / unit:.2f} d lg(1/ε),"
            f" at most {max(labels)}, and {mean(if_told):.1f} if told when to stop;"
            f" max-margin {mean(peer):.1f}. {mean(run.draws for run in runs):,.0f} draws."
            f" CPU {ours / targets:.3f} s against {theirs / targets:.3f} s: {ours / theirs:.1f}×"
        )
    assert all(space.distance_bounds(run.hypothesis, run.target)[1] <= EPSILON for run in runs)
    assert max(labels) <= 1.4 * unit
