"""Standard finite classes as tables. Hypotheses are named after what they are."""

from collections.abc import Iterable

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
    labels, names = runs(n)
    return Table(labels, masses, names=names)


def interval_ball(k: int) -> Table:
    """B(h, 4ε) among the intervals on 12k+1 even points, with ε = k/(12k+1).

    The centre h, which is hypothesis 0, covers the middle 4k+1 points: just over 4ε.
    """
    table = intervals(12 * k + 1)
    centre = table.names.index(f"{4 * k}..{8 * k}")
    near = (table.labels != table.labels[centre]).sum(axis=1) <= 4 * k
    return table.subset([centre, *np.flatnonzero(near).tolist()])


def singletons(n: int, masses: Masses = None) -> Table:
    """A star: the empty hypothesis (hypothesis 0), and for each point the one that is 1 there."""
    names = ["empty", *(f"only {x}" for x in range(n))]
    return Table(np.eye(n + 1, n, k=-1, dtype=bool), masses, names=names)


def runs(n: int) -> tuple[Labels, list[str]]:
    """The labels and names of the intervals on n points."""
    first, last = np.triu_indices(n)
    inside = (first[:, None] <= np.arange(n)) & (np.arange(n) <= last[:, None])
    names = ["empty", *(f"{a}..{b}" for a, b in zip(first, last, strict=True))]
    return np.vstack([np.zeros(n, bool), inside]), names
