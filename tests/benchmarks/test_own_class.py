"""Labels and time on classes that users write, at ε = 1/100."""

from fractions import Fraction as F
from statistics import median
from time import process_time

import numpy as np
import pytest

from examples.rectangles import Rectangles
from examples.unions import Unions
from splitindex import HypothesisClass, Thresholds, learn
from tests.support.thresholds import BareThresholds, OwnThresholds

EPSILON = F(1, 100)
FIRST_SEED = 1000  # the learner's constants were chosen on lower ones


class BareUnions(Unions):
    draw_near, cells = HypothesisClass.draw_near, HypothesisClass.cells


class Halfspaces(HypothesisClass):
    """w·x ≥ b in R³, under a Gaussian."""

    def draw_points(self, rng, count):
        return rng.standard_normal((count, 3))

    def draw_hypothesis(self, rng):
        return rng.standard_normal(4)

    def label(self, hypothesis, points):
        return points @ hypothesis[:3] >= hypothesis[3]


class Discs(HypothesisClass):
    """On the unit square. Many have a mass under ε."""

    def draw_points(self, rng, count):
        return rng.random((count, 2))

    def draw_hypothesis(self, rng):
        return rng.random(2), rng.random() ** 2 / 2

    def label(self, hypothesis, points):
        centre, radius = hypothesis
        return np.hypot(*(points - centre).T) <= radius


RUNS = {
    Thresholds: 20,
    OwnThresholds: 20,
    BareThresholds: 20,
    Unions: 50,
    BareUnions: 50,
    Halfspaces: 20,
    Rectangles: 20,
    Discs: 10,
}


@pytest.mark.parametrize("learner", ["splitting", "cal"])
@pytest.mark.parametrize("kind", RUNS)
def test_labels_and_time(capsys, kind, learner):
    start = process_time()
    runs = [learn(kind(), learner, EPSILON, seed=FIRST_SEED + n) for n in range(RUNS[kind])]
    errors = [run.error_bounds[1] if run.error is None else run.error for run in runs]
    right = sum(
        run.outcome == "finished" and error <= EPSILON
        for run, error in zip(runs, errors, strict=True)
    )
    with capsys.disabled():
        print(
            f"\n{kind.__name__}, {learner}: {right} of {len(runs)} finish right. Median labels:"
            f" {median(run.labels - run.confirming for run in runs)} to learn,"
            f" {median(run.confirming for run in runs)} to confirm."
            f" CPU {(process_time() - start) / len(runs):.2f} s"
        )
    assert right >= 0.9 * len(runs)
