"""Small moves in a class that has no `draw_near`: draw again, from nearly the same numbers.

This is Metropolis sampling in primary sample space (Kelemen, Szirmay-Kalos, Antal and Csonka,
2002). Whatever the numbers, `draw_hypothesis` makes a member of the class out of them.
"""

from collections.abc import Mapping
from math import prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtri

from splitindex.impl.core.hypothesis_class import H, HypothesisClass

BITS = 53  # of a float's mantissa
TINY = 2.0**-BITS


class Recipe(NamedTuple):
    """Uniform numbers for the draws that `Replay` steers, and a generator's state for the rest."""

    numbers: NDArray[np.float64]
    state: Mapping[str, Any]

    @classmethod
    def fresh(cls, rng: np.random.Generator) -> "Recipe":
        return cls(np.empty(0), np.random.PCG64(rng.integers(2**63)).state)

    def moved(self, rng: np.random.Generator, reach: float) -> "Recipe":
        """Shift one number, or two together, or all. A move is as likely as its reverse."""
        if not len(self.numbers):
            return self.fresh(rng)
        numbers, kind = self.numbers.copy(), rng.random()
        if kind < 1 / 2:
            numbers[rng.integers(len(numbers))] += reach * rng.standard_normal()
        elif kind < 3 / 4:  # this can carry a narrow part of a hypothesis elsewhere
            numbers[rng.permutation(len(numbers))[:2]] += reach * rng.standard_normal()
        else:
            numbers += reach * rng.standard_normal(len(numbers)) / len(numbers) ** 0.5
        reflected = 1 - abs(1 - numbers % 2)
        return Recipe(reflected.clip(TINY, 1 - TINY), self.state)


class Replay(np.random.Generator):
    """A generator whose uniform, normal and whole numbers follow a recipe.

    Each method first makes NumPy's own draw, which checks the arguments and gives the shape.
    """

    def follow(self, space: HypothesisClass[H], recipe: Recipe) -> tuple[H, Recipe]:
        """The member that the recipe makes, and the recipe with any numbers that it lacked."""
        self.bit_generator.state = recipe.state
        self._numbers, self._used = recipe.numbers, 0
        hypothesis = space.draw_hypothesis(self)
        return hypothesis, Recipe(self._numbers, recipe.state)

    def _next(self, like: Any) -> Any:
        shape = np.shape(like)
        start, self._used = self._used, self._used + prod(shape)
        # Drawn even if none is lacking, so that a replay leaves the generator in the same state.
        spare = super().uniform(TINY, 1, prod(shape))
        if self._used > len(self._numbers):
            self._numbers = np.append(self._numbers, spare[len(self._numbers) - start :])
        return self._numbers[start : self._used].reshape(shape)

    def random(self, size: Any = None, dtype: Any = np.float64, out: Any = None) -> Any:
        drawn = super().random(size, dtype, out)
        return _like(drawn, self._next(drawn))

    def uniform(self, low: Any = 0.0, high: Any = 1.0, size: Any = None) -> Any:
        drawn = super().uniform(low, high, size)
        return _like(drawn, low + np.subtract(high, low) * self._next(drawn))

    def standard_normal(self, size: Any = None, dtype: Any = np.float64, out: Any = None) -> Any:
        drawn = super().standard_normal(size, dtype, out)
        return _like(drawn, ndtri(self._next(drawn)))

    def normal(self, loc: Any = 0.0, scale: Any = 1.0, size: Any = None) -> Any:
        drawn = super().normal(loc, scale, size)
        return _like(drawn, loc + scale * ndtri(self._next(drawn)))

    def integers(
        self,
        low: Any,
        high: Any = None,
        size: Any = None,
        dtype: Any = np.int64,
        endpoint: bool = False,
    ) -> Any:
        drawn = super().integers(low, high, size, dtype, endpoint)
        ends = (0, low) if high is None else (low, high)
        least, beyond = (_whole(end) for end in ends)
        if endpoint:
            beyond = beyond + 1
        return _like(drawn, least + (_whole(self._next(drawn) / TINY) * (beyond - least) >> BITS))


_whole = np.frompyfunc(int, 1, 1)  # Python's integers, which cannot overflow


def _like(drawn: Any, values: Any) -> Any:
    """The values, in the type and the array that NumPy's draw came in."""
    if isinstance(drawn, np.ndarray):
        drawn[...] = values
        return drawn
    return type(drawn)(values)
