"""The tree that proves a lower bound, as the search keeps it and as a certificate lists it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from splitindex.impl.base.arrays import Array
from splitindex.impl.index.kernel.cases import SPLIT


class Tree(NamedTuple):
    """Parts as `explore` writes them, for the long edges that each hypothesis's shortcuts leave."""

    parts: Sequence[Array]
    shortcuts: list[list[int]]
    weights: list[int]
    budget: int

    def preorder(self) -> list[int | list[int]]:
        """The nodes, less any over the budget that the kernel's rounding of masses let in."""
        nodes: list[int | list[int]] = []
        rooms = [self.budget]
        for part in self.parts:
            numbers, place = part.tolist(), 0
            while place < len(numbers):
                head, room, place = numbers[place], rooms.pop(), place + 1
                if head >= 0:
                    node, place = numbers[place : place + head], place + head
                else:
                    node, may_split = divmod(~head, 2)
                    rooms += (room - self.weights[node], room, room) if may_split else (room, room)
                if room >= 0:
                    nodes.append(node)
        return nodes


class Proof(NamedTuple):
    """A tree, or None for an enumeration, with the table's `points` and `rows` that it numbers."""

    points: list[int]
    rows: list[int]
    tree: Tree | None

    def as_json(self) -> dict[str, Any]:
        if self.tree is None:
            return {"points": self.points, "tree": None, "shortcuts": []}
        # A certificate numbers the members of the class in the table's order.
        order = np.argsort(self.rows)
        number = np.argsort(order).tolist()
        taken = self.tree.shortcuts
        shortcuts = [[number[k] for k in taken[h]] for h in order] if any(taken) else []
        return {"points": self.points, "tree": self.tree.preorder(), "shortcuts": shortcuts}

    def __repr__(self) -> str:
        return f"<Proof on {len(self.points):,} points>"


def leaf_of(cases: Array, multipliers: Array) -> Array:
    """The part that is one leaf, from each point's multiplier and then each point's second one."""
    first, second = np.split(multipliers.astype(object), 2)
    second = second[cases == SPLIT]
    return np.concatenate([[len(first) + len(second)], first, second])
