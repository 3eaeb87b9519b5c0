"""The package's finite classes, and some more that only tests need."""

from itertools import combinations, permutations, product

import numpy as np

from splitindex.impl.classes.table.families import (
    interval_ball,
    intervals,
    runs,
    singletons,
    thresholds,
)
from splitindex.impl.classes.table.hypotheses import Table

__all__ = [
    "arcs",
    "conjunctions",
    "interval_ball",
    "intervals",
    "random_table",
    "rectangles",
    "singletons",
    "sorting",
    "thresholds",
]


def arcs(n, masses=None):
    """On n points in a ring, every run: the intervals and their complements."""
    labels, names = runs(n)
    complements = [f"not {name}" for name in names]
    return Table(np.vstack([labels, ~labels]), masses, names=names + complements)


def rectangles(side, masses=None):
    """Axis-parallel rectangles on a square grid, the empty one first. Points go row by row."""
    inside, spans = runs(side)
    labels = (inside[1:, None, :, None] & inside[None, 1:, None, :]).reshape(-1, side * side)
    names = ["empty", *(f"{rows} by {columns}" for rows, columns in product(spans[1:], repeat=2))]
    return Table(np.vstack([np.zeros(side * side, bool), labels]), masses, names=names)


def conjunctions(k, masses=None):
    """Monotone conjunctions of k variables, on the 2^k assignments."""
    sets = np.arange(2**k)
    bits = [f"{chosen:0{k}b}" for chosen in sets]
    labels = sets[:, None] & sets == sets[:, None]
    return Table(labels, masses, names=[f"all of {chosen}" for chosen in bits], point_names=bits)


def sorting(n, masses=None):
    """The rankings of n ≥ 2 items. A point is a comparison of two items."""
    pairs = list(combinations(range(n), 2))
    rankings = list(permutations(range(n)))
    return Table(
        [[rank[i] < rank[j] for i, j in pairs] for rank in rankings],
        masses,
        names=["<".join(map(str, np.argsort(rank))) for rank in rankings],
        point_names=[f"{i}<{j}" for i, j in pairs],
    )


def random_table(hypotheses, points, seed=0, masses=None):
    """Fair coin flips. Equal rows merge, so a narrow table may have fewer hypotheses."""
    return Table(np.random.default_rng(seed).random((hypotheses, points)) < 0.5, masses)
