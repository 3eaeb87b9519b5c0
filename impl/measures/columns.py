"""A table as sets of hypotheses. A set is an integer, with bit h for hypothesis h."""

from collections.abc import Iterable

import numpy as np

from splitindex.impl.base.arrays import Labels
from splitindex.impl.base.errors import InputError

Side = tuple[int, int]
"""A point, and the set of the hypotheses that give it one of the labels."""


class Columns:
    """For each point, the hypotheses that label it 1.

    `useful` leaves out constant points and those that cut the class as an earlier point does.
    No combinatorial measure depends on them.
    """

    def __init__(self, labels: Labels) -> None:
        self.size = len(labels)
        if not self.size:
            raise InputError("a class with no hypotheses has no measures")
        self.everyone = (1 << self.size) - 1
        packed = np.packbits(np.ascontiguousarray(labels.T), axis=1, bitorder="little")
        self.ones = [int.from_bytes(column.tobytes(), "little") for column in packed]
        cuts = minorities(self.everyone, enumerate(self.ones))
        self.useful: list[Side] = sorted((x, self.ones[x]) for x, _ in cuts)
        # Asking every point, or ruling out one hypothesis at a time, always settles things.
        self.ceiling = min(len(self.useful), self.size - 1)

    def dissenters(self, x: int, label: int) -> int:
        """The hypotheses that this label of x rules out."""
        return self.everyone ^ self.ones[x] if label else self.ones[x]


def minorities(members: int, sides: Iterable[Side]) -> list[Side]:
    """The different ways in which points cut a set, each by its smaller side, the evenest first."""
    size, lowest = members.bit_count(), members & -members
    found: dict[int, tuple[int, int]] = {}
    for x, side in sides:
        part = members & side
        count = part.bit_count()
        if 0 < count < size:
            if 2 * count > size or (2 * count == size and part & lowest):
                part, count = members ^ part, size - count
            found.setdefault(part, (-count, x))
    return [(found[part][1], part) for part in sorted(found, key=found.__getitem__)]


def first(members: int) -> int:
    return (members & -members).bit_length() - 1
