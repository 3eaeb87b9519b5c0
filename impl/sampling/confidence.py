"""Confidence bounds for a chance that can only be sampled."""

from contextvars import ContextVar
from fractions import Fraction

from scipy.special import betaincinv

Bounds = tuple[Fraction, Fraction]

ERROR_RATE = 1e-12
"""The chance that one interval misses."""

intervals_made = ContextVar("intervals_made", default=0)
"""How many this thread has made, from which a run's chance of a false alarm follows."""

_GRID = 10**6  # the ends are moved outward to this grid, which dwarfs SciPy's rounding


def clopper_pearson(hits: int, trials: int) -> Bounds:
    """An interval that holds the chance of a hit, except with probability `ERROR_RATE`."""

    def lower_end(successes: int) -> Fraction:
        if not successes:
            return Fraction(0)
        end = betaincinv(successes, trials - successes + 1, ERROR_RATE / 2)
        return Fraction(max(0, int(end * _GRID) - 1), _GRID)

    intervals_made.set(intervals_made.get() + 1)
    return lower_end(hits), 1 - lower_end(trials - hits)
