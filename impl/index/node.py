"""The tree of the search, and the proof that is read from it."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from splitindex.impl.base.arrays import Array
from splitindex.impl.index.cases import SPLIT
from splitindex.impl.index.problem import Tree

Basis = tuple[Array, Array]
"""A tableau, and the names of its columns and rows."""


@dataclass(slots=True, eq=False)
class Node:
    """Some decided cases, with multipliers that prove ρ ≥ 1 − load/gain under them."""

    cases: Array
    budget: int
    multipliers: Array
    load: int
    gain: int
    point: int = -1
    basis: Basis | None = None
    children: Sequence["Node"] = ()

    @property
    def bound(self) -> Fraction:
        if self.gain <= max(self.load, 0):
            return Fraction(0)
        return 1 - Fraction(max(self.load, 0), self.gain)

    def proves(self, rho: tuple[int, int]) -> bool:
        top, bottom = rho
        return not top or (self.gain > 0 and self.load * bottom <= (bottom - top) * self.gain)

    def bound_reached(self, upper: Fraction) -> Fraction:
        """The least, over the tips of the tree, of the best bound on the way there."""
        weakest, stack = upper, [(self, Fraction(0))]
        while stack:
            node, above = stack.pop()
            if above < weakest and not node.proves(weakest.as_integer_ratio()):
                above = max(above, node.bound)
                stack += [(child, above) for child in node.children]
                if not node.children:
                    weakest = above
        return weakest

    def proof(self, lower: Fraction) -> Tree:
        """The smallest part of the tree that proves this bound, in preorder."""
        tree: Tree = []
        stack, rho = [self] if lower else [], lower.as_integer_ratio()
        while stack:
            node = stack.pop()
            if not node.proves(rho):
                tree.append(node.point)
                stack += reversed(node.children)
                continue
            numbers, cases = node.multipliers.tolist(), node.cases.tobytes()
            leaf, x = numbers[: len(cases)], -1
            while (x := cases.find(SPLIT, x + 1)) >= 0:
                leaf.append(numbers[len(cases) + x])
            tree.append(leaf)
        return tree
