"""The sizes of ε at which a user's claim is searched.

Rungs, an octave each, run from the top of the claim's range down to a depth that its ρ and τ
decide. Each rung must yield its share of the cases. Probes try the very top, and far below.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise
from math import inf
from typing import Any

from splitindex.impl.base.errors import InputError
from splitindex.properties.kit.own_claims.model import Model

DEPTH, LEAST_RUNGS = Fraction(1, 64), 3
FINEST_SAMPLED, FINEST_EXACT = Fraction(1, 2**10), Fraction(1, 2**30)
PROBES = [Fraction(1, 2**halvings) for halvings in (8, 10, 15, 20)]
OCTAVES = [
    [Fraction(eighths, 8 * 2**halvings) for eighths in (8, 7, 6, 5)] for halvings in range(64)
]
LADDER = [epsilon for octave in OCTAVES for epsilon in octave]
BISECTIONS = 7


class Unsearchable(Exception):
    """The claim cannot be searched where it has to be. The message says why."""


@dataclass
class Scale:
    """The search at ε from `low` to `high`, and the hypotheses of its hardest edge set so far."""

    low: Fraction
    high: Fraction
    centres: list[Model]  # those that meet the premises at `high`, lightest first
    is_rung: bool = False
    quota: int = 0
    cases: int = 0
    rounds: int = 0
    hardness: float = inf
    hardest: list[Any] = field(default_factory=list)


class Planner:
    """`centres` are models of drawn hypotheses, lightest first, at most `widest` apart."""

    def __init__(self, centres: list[Model], widest: float) -> None:
        self.centres, self.widest, self.claim = centres, widest, centres[0].claim
        self.in_range = centres[0].in_range
        self.finest = FINEST_EXACT if centres[0].partition.exact else FINEST_SAMPLED

    def scales(self) -> list[Scale]:
        if self.claim.epsilons:
            return [self._scale(epsilon, epsilon, is_rung=True) for epsilon in self.claim.epsilons]
        top = self._top()
        rungs = [self._scale(high / 2, high, is_rung=True) for high in self._rungs(top)]
        if not rungs:
            raise Unsearchable(self._starved(top))
        near_top = self._scale(top * 3 / 4, top)
        near_top.quota = 1 if self._is_roomy(top) and 1.5 * top < self._diameter(top) else 0
        lowest = [
            self._scale(high * 3 / 4, high)
            for high in [*self._bottom(), *PROBES]
            if self.finest <= high <= rungs[-1].high and self.in_range(high)
        ]
        return [*rungs, near_top, self._scale(top * 31 / 32, top), *lowest]

    def _scale(self, low: Fraction, high: Fraction, is_rung: bool = False) -> Scale:
        return Scale(
            low, high, [centre for centre in self.centres if centre.applies(high)], is_rung
        )

    def _centre(self, epsilon: Fraction) -> Model | None:
        """The heaviest centre that meets the premises."""
        return next((centre for centre in reversed(self.centres) if centre.applies(epsilon)), None)

    def _diameter(self, epsilon: Fraction) -> Fraction:
        """No edge of the ball is longer. It is 0 if no centre meets the premises."""
        centre = self._centre(epsilon) if self.in_range(epsilon) else None
        return Fraction(0) if centre is None else 2 * centre.radius(epsilon)

    def _is_roomy(self, epsilon: Fraction) -> bool:
        """Whether the class has so many longer edges that the search must find some."""
        return 1.5 * epsilon < self.widest

    def _top(self) -> Fraction:
        """The greatest ε at which a centre meets the premises, and an edge can be long."""

        def is_open(epsilon: Fraction) -> bool:
            return epsilon < self.widest and epsilon < self._diameter(epsilon)

        for above, epsilon in pairwise(LADDER):
            if epsilon < self.finest:
                break
            if is_open(epsilon):
                return _boundary(is_open, epsilon, above)
        highest = next(filter(self.in_range, LADDER), DEPTH)
        raise Unsearchable(
            self._too_fine(highest) if highest < self.finest else self._starved(DEPTH)
        )

    def _bottom(self) -> list[Fraction]:
        """The least ε that the premises allow, if there is one."""
        lowest = next(epsilon for epsilon in reversed(LADDER) if self.in_range(epsilon))
        if lowest == LADDER[-1]:
            return []
        return [_boundary(self.in_range, lowest, LADDER[LADDER.index(lowest) + 1])]

    def _rungs(self, top: Fraction) -> Iterator[Fraction]:
        highs = [next(filter(self.in_range, octave), top + 1) for octave in OCTAVES]
        highs = [high for high in highs if high <= top and self._is_roomy(high)]
        depth = min([DEPTH, *self._depths(highs, top)])
        for count, high in enumerate(highs, 1):
            if high < self.finest:
                if count > 1 and depth >= self.finest:
                    return
                raise Unsearchable(self._too_fine(min(depth, high)))
            yield high
            if high <= depth and count >= LEAST_RUNGS:
                return

    def _depths(self, highs: list[Fraction], top: Fraction) -> Iterator[Fraction]:
        """A star needs ε well under ρ to refute it, and one short edge needs ε under τ."""
        centre = self._centre(top)
        assert centre
        for term, factor in (self.claim.rho, 8), (self.claim.tau, 4):
            for high in highs:
                with suppress(InputError):  # this centre need not meet the premises down there
                    if centre.number(term, high) >= factor * high:
                        yield high
                        break
        yield from (bottom for bottom in self._bottom() if bottom >= self.finest)

    def _starved(self, epsilon: Fraction) -> str:
        reason = self.centres[-1].unmet(epsilon)
        example = f" (at ε = {epsilon}, {reason})" if reason else ""
        return (
            f"starved: no drawn h meets the premises at an ε that has longer edges{example}. "
            "Check the premises and draw_hypothesis, or choose the claim's `epsilons`"
        )

    def _too_fine(self, depth: Fraction) -> str:
        cure = "" if self.finest == FINEST_EXACT else "give the class cells, or "
        return (
            f"the claim has to be searched down to ε = {depth}, and the search reaches "
            f"{self.finest}: {cure}choose the claim's `epsilons`"
        )


def _boundary(holds: Callable[[Fraction], bool], inside: Fraction, outside: Fraction) -> Fraction:
    """A value that holds, near where that ends."""
    for _ in range(BISECTIONS):
        middle = (inside + outside) / 2
        inside, outside = (middle, outside) if holds(middle) else (inside, middle)
    return inside
