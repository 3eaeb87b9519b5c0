"""A chance that is sampled for as long as it takes to settle a comparison."""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction

from splitindex.impl.sampling.confidence import clopper_pearson
from splitindex.theory.language.enclosure import Enclosure, Real, Undecided

DOUBLINGS = 12


class Sampled(Enclosure):
    """`scale` times the chance of a hit, where `hits(n)` makes n fresh trials and counts them.

    A comparison that the interval leaves open doubles the sample, at most `DOUBLINGS` times, and
    then stays open. Each look is one interval of `clopper_pearson`, at a size fixed in advance,
    so stopping early is sound whenever all of them hold.
    """

    def __init__(self, hits: Callable[[int], int], batch: int, scale: Real = 1) -> None:
        self._sample, self._batch, self._scale = hits, batch, scale
        self._hits = self._batches = 0
        self._look()

    def _look(self) -> None:
        more = max(1, self._batches)
        self._hits += sum(self._sample(self._batch) for _ in range(more))
        self._batches += more
        low, high = clopper_pearson(self._hits, self._batches * self._batch)
        self._bounds = Enclosure(low, high) * self._scale

    @property
    def low(self) -> Fraction:
        return self._bounds.low

    @property
    def high(self) -> Fraction:
        return self._bounds.high

    def _settle(self, comparison: Callable[[], bool]) -> bool:
        while self._batches < 2**DOUBLINGS:
            with suppress(Undecided):
                return comparison()
            self._look()
        return comparison()

    def __le__(self, other: Real) -> bool:
        return self._settle(lambda: self._bounds <= other)

    def __ge__(self, other: Real) -> bool:
        return self._settle(lambda: self._bounds >= other)
