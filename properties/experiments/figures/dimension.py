"""Labels against the dimension of the sphere."""

from collections.abc import Sequence
from fractions import Fraction
from math import floor, log2, pi

from splitindex.impl.classes.sphere.hypotheses import Sphere
from splitindex.impl.learners.catalogue import learn
from splitindex.properties.experiments.figures import Data

EPSILON = Fraction(1, 100)
FEW = 2, 3, 6, 10, 16, 24
MANY = (*FEW, 40, 70, 100)
RUNS = 2


def least_labels(dimension: int) -> int:
    """A ball of radius ε holds at most (πε)^(d−1)/2 of the targets, and a label is one bit."""
    return 1 + floor((dimension - 1) * log2(1 / (pi * EPSILON)))


def by_dimension(seed: int, dimensions: Sequence[int]) -> Data:
    rows = []
    for dimension in dimensions:
        runs = [learn(Sphere(dimension), "splitting", EPSILON, seed=seed + i) for i in range(RUNS)]
        labels = [run.labels for run in runs]
        rows.append({"dimension": dimension, "labels": labels, "least": least_labels(dimension)})
    return {"epsilon": EPSILON, "rows": rows}
