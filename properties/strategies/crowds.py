"""Crowds of hypotheses on both sides of each size at which a metric changes its method."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain
from typing import Any

from splitindex.impl.classes.sphere.hypotheses import Sphere
from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.core.hypothesis_class import HypothesisClass, provides
from splitindex.impl.metrics.long_edges import BLOCK_COLUMNS, POINTS_AT_ONCE, SIDE
from splitindex.properties.engine.property import Profile
from splitindex.properties.models.crowds import Crowd, distances_among
from splitindex.properties.models.uniformity import rational_normals
from splitindex.properties.strategies.specimens import (
    MIXTURES,
    Specimens,
    in_a_table,
    on_circles,
    on_the_line,
)

_SMALL, _TWO_BANDS, _THREE_BANDS, _TWO_BLOCKS = 20, SIDE + 9, 2 * SIDE + 70, BLOCK_COLUMNS + 90


def _crowds(
    space: HypothesisClass[Any], kinds: Sequence[Any], large: int, profile: Profile
) -> Iterator[Crowd]:
    """ε is a distance among the kinds, or just under one: the least, the median or the greatest."""
    lengths = sorted(set(chain(*distances_among(space, kinds))) - {0})
    hair = Fraction(1, 10**60 if provides(space, "cells") else 10**6)
    median = lengths[len(lengths) // 2]
    for length in [lengths[0], median, lengths[-1]] if profile is Profile.QUICK else lengths:
        for epsilon in length, length - hair:
            yield Crowd(space, kinds, epsilon, _SMALL)
            if length == median or (length == 1 and isinstance(space, Table)):
                yield Crowd(space, kinds, epsilon, large)


def _exact() -> Iterator[tuple[Specimens, int]]:
    """Each with the size of its large crowds."""
    for step in Fraction(1, 30), Fraction(1, 2**40):  # for arcs in 32 bits, and in 64
        for specimens in [*on_the_line(MIXTURES[2], step), *on_circles(step)]:
            yield specimens, _TWO_BANDS
    yield on_circles(Fraction(1, 2**80))[0], _TWO_BANDS  # and in Python's own integers
    yield on_circles()[0], _TWO_BLOCKS
    yield in_a_table([1] * 70), _THREE_BANDS  # points of one mass share words
    yield in_a_table([1, 3, 2**40] * 45 + [3] * 30), _TWO_BANDS
    yield in_a_table([1] * 9), 2 * SIDE  # whole tiles
    for total in 2**63 - 1, 2**63:  # the last sum that 64 bits hold, and the first that they do not
        yield in_a_table([1] * 4 + [total - 4]), _TWO_BANDS
    for bits in 0, 21, 40, 55, 120:  # or sums are taken in 32 bits, in 64, or digit by digit
        yield in_a_table([(1 + x % 3) * 2**bits + 3 * x for x in range(14)]), _TWO_BANDS


def crowds(profile: Profile) -> Iterator[Crowd]:
    for specimens, large in _exact():
        yield from _crowds(specimens.space, specimens.hypotheses, large, profile)
    for dimension in 3, 7:
        yield from _crowds(Sphere(dimension), rational_normals(dimension), _TWO_BANDS, profile)
    table = in_a_table([1] * 8)
    for size in 3, SIDE, SIDE + 1:
        yield Crowd(table.space, table.hypotheses, Fraction(1, 2), size, POINTS_AT_ONCE + 5)
    yield Crowd(table.space, table.hypotheses, Fraction(1, 2), _SMALL, pair_by_pair=True)
