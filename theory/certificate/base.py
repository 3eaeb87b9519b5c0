"""What the parts of the checker share: its errors, its limit of work, and tests of JSON values."""

from collections import Counter
from collections.abc import Sized
from math import inf
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
MOST_STEPS, STEPS_PER_ENTRY = 2**38, 2**16


class Rejected(ValueError):
    """The certificate does not prove its claim."""


class Unreadable(Rejected):
    """The file is no certificate of this format and version, or is past a limit."""


class Work:
    """The steps that are left. A step is one addition of 16 bits, within a long array."""

    def __init__(self, *, limited: bool) -> None:
        self.steps = MOST_STEPS if limited else inf

    def allow_for(self, entries: int) -> None:
        self.steps += STEPS_PER_ENTRY * entries

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise Unreadable(
                "over the limit of work for its size; --no-limit-work (in Python, "
                "limit_work=False) checks it however long that takes"
            )


def steps_of(numbers: Array) -> int:
    """About what it costs to pick one of these numbers and add it."""
    return 500 + int(abs(numbers).max()).bit_length() // 2 if numbers.dtype == object else 20


def exact_array(numbers: list[int]) -> Array:
    """An array in whose type no sum of some of the numbers can overflow."""
    return np.array(numbers, np.min_scalar_type(-1 - sum(map(abs, numbers))))


def twins(labels: Array, weights: list[int]) -> tuple[list[bytes], Counter[bytes]]:
    """How each point divides the hypotheses, and the weight of each division.

    Points that divide them alike split the same edge sets: one stands for them all.
    """
    divisions = [column.tobytes() for column in np.packbits((labels ^ labels[0]).T, axis=1)]
    pooled: Counter[bytes] = Counter()
    for division, weight in zip(divisions, weights, strict=True):
        pooled[division] += weight
    return divisions, pooled


def has_keys(value: Any, keys: str) -> bool:
    return type(value) is dict and set(value) == set(keys.split())


def is_whole(value: Any, least: int) -> bool:
    return type(value) is int and value >= least  # True is no number here


def is_place(value: Any, among: Sized) -> bool:
    return is_whole(value, 0) and value < len(among)


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise Rejected(complaint)
