"""The 11K edges that defy any constant over (2K+1)/(11K) in `intervals-best`.

The proof and the property both build them from this table. Each end of an interval is given by
the mass to its left. The masses η and θ are small: Kη = ε/100 and 11Kθ = η/2. The edges are just
over ε long. Off the stretch Z, no point is in the ends of more than 2K + 1 of them.
"""

from fractions import Fraction
from typing import NamedTuple

from splitindex.theory.definitions import *

K, eta, theta = variable("K", INT), variable("η", REAL), variable("θ", REAL)
SIZE = 11 * K


class Stretch(NamedTuple):
    start: Term
    stop: Term


class Row(NamedTuple):
    """The edges i with first ≤ i < stop join the interval u to the interval v."""

    first: Term
    stop: Term
    shared: Stretch
    v: Stretch

    @property
    def u(self) -> Stretch:
        """The shared stretch, less iθ at its start, so that no edge repeats."""
        return Stretch(self.shared.start + i * theta, self.shared.stop)


def _at(sixteenths: int, hairs: int) -> Term:
    """So many sixteenths of ε, and so many times η, past the start of h, which is at 3ε/4."""
    return Fraction(12 + sixteenths, 16) * epsilon + hairs * eta


def _tile(number: int) -> Stretch:
    """Four tiles of mass 7ε/8 + 2η run leftward from as far right as the ball allows."""
    return Stretch(_at(57 - 14 * number, -2 - 3 * number), _at(71 - 14 * number, -3 * number))


CENTRE = Stretch(_at(0, 0), _at(64, 1))
CROWDED = Stretch(_at(6, 3), _at(8, 2))
"""Z, of mass ε/8 − η."""
SPECK = Stretch(_at(32, 0) + 31 * (i * eta), _at(32, 30) + 31 * (i * eta))
"""The edges i < K each have a speck of their own, so that specks add just 1 to the cover."""

ROWS = (
    Row(as_term(0), K, Stretch(CROWDED.start, _at(22, -26)), SPECK),
    Row(K, 2 * K, Stretch(CROWDED.start, _at(15, -12)), Stretch(_at(22, -25), _tile(3).stop)),
    Row(2 * K, 3 * K, CROWDED, _tile(3)),
    Row(3 * K, 5 * K, CROWDED, _tile(2)),
    Row(5 * K, 7 * K, CROWDED, _tile(1)),
    Row(7 * K, 9 * K, CROWDED, _tile(0)),
    Row(9 * K, SIZE, Stretch(_at(-8, 0), CROWDED.stop), Stretch(_at(8, 0), _at(8, 1))),
)
