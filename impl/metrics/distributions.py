"""Distributions with rational masses: finite ones, and densities on the line with atoms."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import accumulate, compress, pairwise
from math import gcd, isinf, lcm
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from splitindex.impl.base.arrays import Points, chunks
from splitindex.impl.base.describing import abridged
from splitindex.impl.base.errors import InputError
from splitindex.impl.base.exact import Number, brief, exact
from splitindex.impl.base.ordering import ranks

Position = Fraction | float
"""A place on the line. Floats serve for drawn points and for the two infinities."""


class Cells(NamedTuple):
    """Disjoint regions of the instance space: a point of each, and its exact mass.

    Parameters
    ----------
    points : array
        One point of each region.
    masses : list of Fraction
        The mass of each.

    Examples
    --------
    >>> from splitindex import Cells
    >>> from fractions import Fraction
    >>> import numpy as np
    >>> Cells(np.array([0.1, 0.9]), [Fraction(1, 4), Fraction(1, 2)]).mass
    Fraction(3, 4)
    """

    points: Points
    masses: list[Fraction]

    def __repr__(self) -> str:
        text = f"Cells(points={self.points!r}, masses={self.masses})"
        return abridged(text, f"Cells: {len(self.masses):,} of mass {brief(self.mass)}")

    @property
    def mass(self) -> Fraction:
        return sum(filter(None, self.masses), Fraction(0))

    def where(self, chosen: Iterable[bool]) -> "Cells":
        mask = np.fromiter(chosen, bool, len(self.masses))
        return Cells(self.points[mask], list(compress(self.masses, mask)))


class FiniteDistribution:
    """Masses on the points 0, 1, ..., proportional to the given ones.

    Parameters
    ----------
    masses : iterable of numbers
        None may be negative, and some must be positive.

    Examples
    --------
    >>> from splitindex import FiniteDistribution
    >>> FiniteDistribution([1, 3]).masses
    [Fraction(1, 4), Fraction(3, 4)]
    """

    def __init__(self, masses: Iterable[Number]) -> None:
        given = [exact(mass, "a mass") for mass in masses]
        if any(mass < 0 for mass in given):
            raise InputError(f"a mass must not be negative, but one is {min(given)}")
        if not any(given):
            raise InputError("some mass must be positive")
        unit = Fraction(gcd(*(m.numerator for m in given)), lcm(*(m.denominator for m in given)))
        self.weights = [int(mass / unit) for mass in given]
        self.total = sum(self.weights)
        self.masses = [Fraction(weight, self.total) for weight in self.weights]
        self._chances = np.array([weight / self.total for weight in self.weights])

    def __repr__(self) -> str:
        text = f"FiniteDistribution({[str(mass) for mass in self.masses]})"
        return abridged(text, f"FiniteDistribution on {len(self.masses):,} points")

    def draw(self, rng: np.random.Generator, count: int) -> NDArray[np.int64]:
        return rng.choice(len(self.weights), size=count, p=self._chances)


class LineDistribution:
    """A mixture of uniform pieces and atoms on the line.

    The weights are normalised. With no arguments it is uniform on [0, 1].

    Parameters
    ----------
    pieces : iterable of (low, high, weight)
        The uniform pieces. They may overlap.
    atoms : mapping, optional
        The weight at each position.

    Examples
    --------
    >>> from splitindex import LineDistribution
    >>> LineDistribution([(0, 1, 1)], {"1/2": 1}).at_most(0.5)
    Fraction(3, 4)
    """

    def __init__(
        self,
        pieces: Iterable[tuple[Number, Number, Number]] = (),
        atoms: Mapping[Any, Number] | None = None,
    ) -> None:
        parts = [(exact(low), exact(high), weight) for low, high, weight in pieces]
        if any(low >= high for low, high, _ in parts):
            raise InputError("a uniform piece needs low < high")
        parts += [(exact(at), exact(at), weight) for at, weight in (atoms or {}).items()]
        lows, highs, weights = zip(*(parts or [(Fraction(0), Fraction(1), 1)]), strict=True)
        self._mixture = FiniteDistribution(weights)
        self._parts = list(zip(lows, highs, self._mixture.masses, strict=True))

        jump: dict[Fraction, Fraction] = defaultdict(Fraction)
        bend: dict[Fraction, Fraction] = defaultdict(Fraction)
        for low, high, mass in self._parts:
            if low == high:
                jump[low] += mass
            else:
                bend[low] += mass / (high - low)
                bend[high] -= mass / (high - low)
        self.atoms = {at: mass for at, mass in jump.items() if mass}
        self.knots: list[Fraction] = sorted({*lows, *highs})
        self._density = list(accumulate(bend[knot] for knot in self.knots))
        self._at_most = [jump[self.knots[0]]]
        for (left, right), density in zip(pairwise(self.knots), self._density, strict=False):
            self._at_most.append(self._at_most[-1] + density * (right - left) + jump[right])

    def __repr__(self) -> str:
        pieces = [tuple(map(str, part)) for part in self._parts if part[0] < part[1]]
        atoms = {str(at): str(mass) for at, mass in self.atoms.items()}
        summary = f"LineDistribution of {len(pieces):,} pieces and {len(atoms):,} atoms"
        return abridged(f"LineDistribution({pieces}, {atoms})", summary)

    def at_most(self, x: Position) -> Fraction:
        """P(X ≤ x)."""
        return self._mass_up_to(x, bisect_right(self.knots, x) - 1)

    def below(self, x: Position) -> Fraction:
        """P(X < x)."""
        return self._mass_up_to(x, bisect_left(self.knots, x) - 1)

    def _mass_up_to(self, x: Position, knot: int) -> Fraction:
        if knot < 0:
            return Fraction(0)
        if not self._density[knot]:
            return self._at_most[knot]
        return self._at_most[knot] + self._density[knot] * (Fraction(x) - self.knots[knot])

    def mass(self, low: Position, high: Position) -> Fraction:
        """P[low, high], which is 0 if low > high."""
        return self.at_most(high) - self.below(low) if low <= high else Fraction(0)

    def quantile(self, level: Fraction) -> Fraction:
        """The least x with P(X ≤ x) ≥ level. Levels outside (0, 1] give the nearest end."""
        after = bisect_left(self._at_most, min(level, 1))
        if after == 0 or not self._density[after - 1]:
            return self.knots[after]
        reach = (level - self._at_most[after - 1]) / self._density[after - 1]
        return min(self.knots[after - 1] + reach, self.knots[after])

    def cells(self, cuts: Iterable[Position]) -> Cells:
        """The line, left to right, cut into single points and the open stretches between them."""
        # Each new fraction that is kept adds to the collector's work, so those at hand are reused.
        finite = [cut for cut in cuts if not (isinstance(cut, float) and isinf(cut))]
        given = np.fromiter([*self.knots, *finite], object)
        distinct = given[np.unique(ranks(given), return_index=True)[1]]
        marks = [mark if isinstance(mark, Fraction) else Fraction(mark) for mark in distinct]
        nothing = Fraction(0)
        points, masses, knot = [marks[0] - 1], [nothing], -1
        for left, right in pairwise([*marks, marks[-1] + 2]):
            atom = nothing
            if knot + 1 < len(self.knots) and left == self.knots[knot + 1]:
                knot += 1
                atom = self.atoms.get(left, atom)
            points += [left, (left + right) / 2]
            masses += [atom, self._density[knot] * (right - left) if knot >= 0 else nothing]
        return Cells(np.fromiter(points, object), masses)

    def draw(self, rng: np.random.Generator, count: int) -> Points:
        """Floats, except that atoms come as fractions: no float equals an atom at 1/3."""
        lows, highs, _ = (np.array(column) for column in zip(*self._parts, strict=True))
        parts = np.empty(count, dtype=np.min_scalar_type(len(lows)))
        for chunk in chunks(count):
            parts[chunk] = self._mixture.draw(rng, chunk.stop - chunk.start)
        starts, widths = lows.astype(float), highs.astype(float) - lows.astype(float)
        points = rng.random(count)
        for chunk in chunks(count):
            points[chunk] = starts[parts[chunk]] + widths[parts[chunk]] * points[chunk]
        return np.where((lows == highs)[parts], lows[parts], points) if self.atoms else points
