"""Finite multisets of edges, and how points split them (section 2.2)."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import compress
from math import floor
from typing import Generic

import numpy as np

from splitindex.impl.base.arrays import Counts, Labels, Points
from splitindex.impl.base.describing import abridged
from splitindex.impl.base.errors import InputError
from splitindex.impl.base.exact import Number, brief, exact
from splitindex.impl.core.hypothesis_class import H, HypothesisClass
from splitindex.impl.metrics.distributions import Cells


class Edges(Generic[H]):
    """A multiset Q of edges, which are pairs of hypotheses.

    A point ρ-splits Q if each of its two labels leaves at most (1−ρ)|Q| edges with both ends.

    Parameters
    ----------
    space : HypothesisClass
        The class, with its distribution.
    pairs : iterable of pairs
        The two ends of each edge.
    weights : iterable of int, optional
        The multiplicity of each edge. By default 1.

    Examples
    --------
    >>> from splitindex import Edges, Thresholds
    >>> edges = Edges(Thresholds(), [(0.1, 0.3), (0.6, 0.9)])
    >>> edges.splitting_mass("1/2")
    Fraction(4, 5)
    """

    def __init__(
        self,
        space: HypothesisClass[H],
        pairs: Iterable[tuple[H, H]],
        weights: Iterable[int] | None = None,
    ) -> None:
        self.space = space
        self.pairs = list(pairs)
        given = [1] * len(self.pairs) if weights is None else list(weights)
        if len(given) != len(self.pairs) or any(w < 1 or w != int(w) for w in given):
            raise InputError("each edge needs one multiplicity, a whole number of at least 1")
        self.weights = [int(weight) for weight in given]
        self.size = sum(self.weights)

    def __repr__(self) -> str:
        text = f"Edges({self.space!r}, {self.pairs}, {self.weights})"
        return abridged(text, f"Edges: {brief(self.size)} in {type(self.space).__name__}")

    def __iter__(self) -> Iterator[tuple[H, H]]:
        """Each edge, as many times as its multiplicity."""
        for pair, weight in zip(self.pairs, self.weights, strict=True):
            yield from [pair] * weight

    @property
    def ends(self) -> list[H]:
        return [end for pair in self.pairs for end in pair]

    def longer_than(self, epsilon: Number) -> "Edges[H]":
        """Q_ε: the edges of length strictly over ε."""
        limit = exact(epsilon, "epsilon")
        long = [self.space.distance(*pair) > limit for pair in self.pairs]
        return Edges(self.space, compress(self.pairs, long), compress(self.weights, long))

    def survivors(self, points: Points) -> tuple[Counts, Counts]:
        """For each point, the number of edges that answer 1 leaves, and that answer 0 leaves."""
        weights = np.array(self.weights, dtype=np.int64 if self.size < 2**62 else object)
        return self.space.survivors(self.pairs, weights, points)

    def split(self, points: Points) -> list[Fraction]:
        """For each point, the largest ρ ≤ 1 for which it ρ-splits the edges."""
        worst = np.maximum(*self.survivors(points))
        return [1 - Fraction(int(left), self.size or 1) for left in worst]

    def splits(self, points: Points, rho: Number) -> Labels:
        """Whether each point ρ-splits the edges: each answer leaves at most (1−ρ)|Q| of them."""
        allowed = floor((1 - exact(rho, "rho")) * self.size)
        return np.asarray(np.maximum(*self.survivors(points)) <= allowed, dtype=bool)

    def best_splitter(self, points: Points) -> int:
        """The position of the point whose worse answer leaves fewest edges; the first of equals."""
        return int(np.argmin(np.maximum(*self.survivors(points))))

    def splitting_region(self, rho: Number) -> Cells:
        """The cells whose points ρ-split the edges."""
        cells = self.space.cells(self.ends)
        return cells.where(self.splits(cells.points, rho))

    def splitting_mass(self, rho: Number) -> Fraction:
        """P{x ρ-splits Q}, exactly."""
        return self.splitting_region(rho).mass


def star(space: HypothesisClass[H], centre: H, leaves: Iterable[H]) -> Edges[H]:
    """One spoke from the centre to each leaf (Corollary 3).

    Parameters
    ----------
    space : HypothesisClass
        The class, with its distribution.
    centre : hypothesis
        The end that all the spokes share.
    leaves : iterable
        Their other ends.

    Examples
    --------
    >>> from splitindex import Table, star
    >>> table = Table([[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]])
    >>> star(table, 0, [1, 2, 3]).splitting_mass("1/2")
    Fraction(0, 1)
    """
    return Edges(space, [(centre, leaf) for leaf in leaves])
