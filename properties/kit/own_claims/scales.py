"""The sizes of ε at which a user's claim is searched.

Rungs, an octave each, run from the top of the claim's range down to a depth that its ρ and τ
decide. Each rung must yield its share of the cases. Probes try the very top, and far below.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise
from math import ceil, inf
from typing import Any

from splitindex.impl.base.errors import InputError
from splitindex.properties.kit.own_claims.model import Model
from splitindex.properties.strategies.common import HAIR
from splitindex.theory.kernel.terms import Term

DEPTH, LEAST_RUNGS = Fraction(1, 64), 3
FINEST_SAMPLED, FINEST_EXACT = Fraction(1, 2**10), Fraction(1, 2**30)
PROBES = [Fraction(1, 2**halvings) for halvings in (8, 10, 15, 20, 30)]
HALVINGS = 64
STEPS, FINE_STEPS = 4, 64  # in each halving; the finer ones find a narrow range
BISECTIONS = 7
STAR_FACTOR, EDGE_FACTOR = 8, 4  # ρ and τ are searched until they are so many times ε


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
    shortest: float = inf  # of the long edges seen
    sought: float = inf  # an edge this short has to be seen, since a counterexample needs one


class Planner:
    """`centres` are models of drawn hypotheses, lightest first, at most `widest` apart.

    If the claim needs a finer ε than can be searched, `shortfall` says so after `scales`.
    """

    def __init__(self, centres: list[Model], widest: float) -> None:
        self.centres, self.widest, self.claim = centres, widest, centres[0].claim
        self.in_range = centres[0].in_range
        self.finest = FINEST_EXACT if centres[0].partition.exact else FINEST_SAMPLED
        self.shortfall: str | None = None
        self.octaves = _octaves(STEPS)
        if not any(map(self.in_range, self.ladder)):
            self.octaves = _octaves(FINE_STEPS)

    @property
    def ladder(self) -> list[Fraction]:
        """The values of ε at which the range is sought, falling from 1."""
        return [epsilon for octave in self.octaves for epsilon in octave]

    def scales(self) -> list[Scale]:
        if self.claim.epsilons:
            return [self._scale(epsilon, epsilon, is_rung=True) for epsilon in self.claim.epsilons]
        top = self._top()
        rungs = [self._scale(high / 2, high, is_rung=True) for high in self._rungs(top)]
        if self.shortfall and not rungs:
            raise Unsearchable(self.shortfall)
        if not rungs:  # the whole range lies just under the top
            rungs = [self._scale(min(self._bottom(), default=top / 2), top, is_rung=True)]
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

        for above, epsilon in pairwise(self.ladder):
            if epsilon < self.finest:
                break
            if is_open(epsilon):
                return boundary(is_open, epsilon, above)
        highest = next(filter(self.in_range, self.ladder), DEPTH)
        raise Unsearchable(
            self._too_fine(highest) if highest < self.finest else self._starved(DEPTH)
        )

    def _bottom(self) -> list[Fraction]:
        """The least ε that the premises allow, if there is one."""
        ladder = self.ladder
        if self.in_range(ladder[-1]):
            return []
        below, lowest = next(pair for pair in pairwise(ladder[::-1]) if self.in_range(pair[1]))
        return [boundary(self.in_range, lowest, below)]

    def _rungs(self, top: Fraction) -> Iterator[Fraction]:
        highs = [next(filter(self.in_range, octave), top + 1) for octave in self.octaves]
        highs = [high for high in highs if high <= top and self._is_roomy(high)]
        depth = min([DEPTH, *self._depths(highs, top)])
        for count, high in enumerate(highs, 1):
            if high < self.finest:
                if count == 1 or depth < self.finest:
                    self.shortfall = self._too_fine(min(depth, high))
                return
            yield high
            if high <= depth and count >= LEAST_RUNGS:
                return

    def _depths(self, highs: list[Fraction], top: Fraction) -> Iterator[Fraction]:
        """A star needs ε well under ρ to refute it, and one short edge needs ε under τ."""
        centre = self._centre(top)
        assert centre

        def first_over(term: Term, factor: Fraction | int) -> list[Fraction]:
            for high in highs:
                with suppress(InputError):  # this centre need not meet the premises down there
                    if centre.number(term, high) >= factor * high:
                        return [high]
            return []

        yield from first_over(self.claim.rho, STAR_FACTOR)
        yield from first_over(self.claim.tau, EDGE_FACTOR) or first_over(self.claim.tau, 1 + HAIR)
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


def _octaves(steps: int) -> list[list[Fraction]]:
    first = [1 - Fraction(step, 2 * steps) for step in range(steps)]
    return [[epsilon / 2**halvings for epsilon in first] for halvings in range(HALVINGS)]


def just_under(length: float) -> Fraction:
    """An ε at which an edge of this length is only just long."""
    return (Fraction(length) * (1 - HAIR / 10)).limit_denominator(ceil(10**5 / length))


def boundary(holds: Callable[[Fraction], bool], inside: Fraction, outside: Fraction) -> Fraction:
    """A value that holds, near where that ends."""
    for _ in range(BISECTIONS):
        middle = (inside + outside) / 2
        inside, outside = (middle, outside) if holds(middle) else (inside, middle)
    return inside
