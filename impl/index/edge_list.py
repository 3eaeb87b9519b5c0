"""The edges that the search needs: the long ones, less those that shortcuts make needless."""

from collections.abc import Callable

import numpy as np

from splitindex.impl.base.arrays import Array
from splitindex.impl.index.kernel.lanes import WHOLES
from splitindex.impl.index.kernel.pricing import LongEdges
from splitindex.impl.index.kernel.shortcuts import take_shortcuts
from splitindex.impl.index.problem import IndexProblem

SHORTCUTS = 16  # from one hypothesis; more drop hardly any more edges
MOST_LISTED, MOST_BITS = 2**19, 2**29
ROWS_AT_ONCE = 32


def all_long_edges(problem: IndexProblem, masses: Array) -> LongEdges:
    labels = problem.labels
    sides = as_words(np.stack([1 - labels.T, labels.T], axis=1))
    columns = np.zeros((labels.shape[1], problem.long.shape[1]), np.int8)
    columns[:, : len(labels)] = -labels.T.view(np.int8)
    no_list = np.zeros((0, 2), np.int64), np.zeros((0, 0), np.uint64)
    return LongEdges(
        labels, sides, masses, *no_list, problem.long, columns, _flips(labels), np.zeros(1, bool)
    )


def listed(edges: LongEdges, tick: Callable[[], None]) -> tuple[LongEdges, list[list[int]]]:
    """The edges that shortcuts leave, and each hypothesis's shortcuts; unless too many are left."""
    ends, shortcuts = _needed(edges, tick)
    if not len(ends):
        return edges, []
    # The heaviest edge of each lane is tried, so the lanes should be alike.
    ends = np.random.default_rng(0).permutation(ends)
    ends = np.resize(ends, (-(-len(ends) // WHOLES) * WHOLES, 2))
    columns = np.ascontiguousarray(edges.labels.T)
    first, second = (as_words(columns.take(end, axis=1)) for end in ends.T)
    masks = np.stack([~(first | second), first & second, ~(first ^ second)], axis=1)
    return edges._replace(ends=ends, masks=masks.reshape(-1, len(ends) // WHOLES)), shortcuts


def as_words(bits: Array) -> Array:
    """The last axis, packed into words of 64 bits."""
    words = np.zeros((*bits.shape[:-1], -(-bits.shape[-1] // 64) * 8), np.uint8)
    words[..., : -(-bits.shape[-1] // 8)] = np.packbits(bits, axis=-1, bitorder="little")
    return words.view("<u8").astype(np.uint64, copy=False)


def _needed(edges: LongEdges, tick: Callable[[], None]) -> tuple[Array, list[list[int]]]:
    """The edges that are left, and the shortcuts. There are none if too many edges are left."""
    count, points = edges.labels.shape
    words, most = as_words(edges.labels), min(MOST_LISTED, MOST_BITS // (3 * points))
    needless = np.zeros((count, count), bool)
    shortcuts = np.full((count, SHORTCUTS), -1)
    found: list[Array] = []
    for top in range(0, count, ROWS_AT_ONCE):
        tick()
        end = min(count, top + ROWS_AT_ONCE)
        take_shortcuts(words, edges.long, top, end, shortcuts, needless)
        dropped = needless[top:end, :end] | needless[:end, top:end].T
        found.append(np.argwhere((edges.long[top:end, :end] != 0) & ~dropped) + np.array([top, 0]))
        if sum(map(len, found)) > most:
            return np.zeros((0, 2), np.int64), []
    return np.concatenate(found), [[k for k in row if k >= 0] for row in shortcuts.tolist()]


def _flips(labels: Array) -> Array:
    walk = np.vstack([np.zeros_like(labels[0]), labels[::-1]])
    codes = 2 * np.arange(labels.shape[1], dtype=np.int16) + walk[1:]
    ends = np.full((len(codes), 1), -1, np.int16)
    return np.hstack([codes, ends])[np.hstack([walk[1:] != walk[:-1], ends < 0])]
