"""Standard finite classes as tables. Hypotheses are named after what they are."""

from collections.abc import Iterable
from itertools import combinations, permutations, product

import numpy as np

from splitindex.impl.base.arrays import Labels
from splitindex.impl.base.exact import Number
from splitindex.impl.classes.table.hypotheses import Table

Masses = Iterable[Number] | None


def thresholds(n: int, masses: Masses = None) -> Table:
    """On n points in a row, the n+1 hypotheses that are 1 from some point on."""
    starts = np.arange(n + 1)
    return Table(np.arange(n) >= starts[:, None], masses, names=[f"from {w}" for w in starts])


def intervals(n: int, masses: Masses = None) -> Table:
    """On n points in a row, the empty interval (hypothesis 0) and every run `first..last`."""
    labels, names = _runs(n)
    return Table(labels, masses, names=names)


def interval_ball(k: int) -> Table:
    """B(h, 4ε) among the intervals on 12k+1 even points, with ε = k/(12k+1).

    The centre h, which is hypothesis 0, covers the middle 4k+1 points: just over 4ε.
    """
    table = intervals(12 * k + 1)
    centre = table.names.index(f"{4 * k}..{8 * k}")
    near = (table.labels != table.labels[centre]).sum(axis=1) <= 4 * k
    return table.subset([centre, *np.flatnonzero(near).tolist()])


def arcs(n: int, masses: Masses = None) -> Table:
    """On n points in a ring, every run: the intervals and their complements."""
    labels, names = _runs(n)
    complements = [f"not {name}" for name in names]
    return Table(np.vstack([labels, ~labels]), masses, names=names + complements)


def rectangles(side: int, masses: Masses = None) -> Table:
    """Axis-parallel rectangles on a square grid, the empty one first. Points go row by row."""
    runs, spans = _runs(side)
    labels = (runs[1:, None, :, None] & runs[None, 1:, None, :]).reshape(-1, side * side)
    names = ["empty", *(f"{rows} by {columns}" for rows, columns in product(spans[1:], repeat=2))]
    return Table(np.vstack([np.zeros(side * side, bool), labels]), masses, names=names)


def conjunctions(k: int, masses: Masses = None) -> Table:
    """Monotone conjunctions of k variables, on the 2^k assignments."""
    sets = np.arange(2**k)
    bits = [f"{chosen:0{k}b}" for chosen in sets]
    labels = sets[:, None] & sets == sets[:, None]
    return Table(labels, masses, names=[f"all of {chosen}" for chosen in bits], point_names=bits)


def sorting(n: int, masses: Masses = None) -> Table:
    """The rankings of n ≥ 2 items. A point is a comparison of two items."""
    pairs = list(combinations(range(n), 2))
    rankings = list(permutations(range(n)))
    return Table(
        [[rank[i] < rank[j] for i, j in pairs] for rank in rankings],
        masses,
        names=["<".join(map(str, np.argsort(rank))) for rank in rankings],
        point_names=[f"{i}<{j}" for i, j in pairs],
    )


def singletons(n: int, masses: Masses = None) -> Table:
    """A star: the empty hypothesis (hypothesis 0), and for each point the one that is 1 there."""
    names = ["empty", *(f"only {x}" for x in range(n))]
    return Table(np.eye(n + 1, n, k=-1, dtype=bool), masses, names=names)


def random_table(hypotheses: int, points: int, seed: int = 0, masses: Masses = None) -> Table:
    """Fair coin flips. Equal rows merge, so a narrow table may have fewer hypotheses."""
    return Table(np.random.default_rng(seed).random((hypotheses, points)) < 0.5, masses)


def _runs(n: int) -> tuple[Labels, list[str]]:
    first, last = np.triu_indices(n)
    inside = (first[:, None] <= np.arange(n)) & (np.arange(n) <= last[:, None])
    names = ["empty", *(f"{a}..{b}" for a, b in zip(first, last, strict=True))]
    return np.vstack([np.zeros(n, bool), inside]), names
