"""Depth-first branch and bound for one goal, until a turn's work is done or help is needed.

A *stack* holds the nodes that are still to be proved, with the next one last. It is a typed list,
which only compiled code touches: in Python, each of its methods would compile in every process.
"""

from typing import Any, NamedTuple

import numpy as np
from numba.typed import List

from splitindex.impl.base.arrays import Array
from splitindex.impl.base.compiled import compiled
from splitindex.impl.index.kernel.cases import ONE, OPEN, SPARE, SPLIT, ZERO
from splitindex.impl.index.kernel.covers import neediest, removed, splitting_mass
from splitindex.impl.index.kernel.leaves import clash, write_leaf
from splitindex.impl.index.kernel.pricing import LongEdges
from splitindex.impl.index.kernel.simplex import CLOSED, PAUSED, solve

NODE_WORK = 10_000  # besides its pivots and its pricing
Stack = Any


class Node(NamedTuple):
    """Some cases, the last decided at `point`; the budget left; and a tableau to go on from."""

    cases: Array
    point: int
    budget: int
    tableau: Array
    names: Array


class Goal(NamedTuple):
    """To prove ρ = top/bottom at this budget, and to look out for edges of a value below `upper`.

    An undecided point x enters the programs with a multiplier of the kind `undecided[x]`. If that
    is an answer, the other answer is never tried, and so nothing is proved.
    """

    top: int
    bottom: int
    upper: float
    budget: int
    undecided: Array


class Turn(NamedTuple):
    """A `part` of the tree, the work that it took, and how many nodes are left on the stack.

    If the next node's edges may be a witness, its multipliers are given as `suspect`, with the
    `point` to branch on there. That is −1 if those edges cover every point.
    """

    part: Array
    work: int
    left: int
    suspect: Array
    point: int


@compiled
def explore(edges: LongEdges, goal: Goal, stack: Stack, point: int, most_work: int) -> Turn:
    """Grow the tree in preorder. Given a `point`, branch on it at the next node with no more ado.

    In a part, a leaf follows its length, and ~(2x + 1) or ~2x branches on x with or without the
    case that it splits.
    """
    points = len(goal.undecided)
    part, size, work = np.empty(4096, np.int32), 0, 0
    while len(stack) and work < most_work:
        node, whole = stack.pop(), np.zeros(2 * points + 1, np.int64)
        cases, budget = node.cases, node.budget
        if size + 2 * points + 1 > len(part):
            part = np.concatenate((part, np.empty(size + 2 * points, np.int32)))
        if point < 0:
            if budget < goal.budget and clash(edges.sides, cases, node.point, whole):
                size = write_leaf(cases, whole, part, size)
                continue
            status, spent, _, _, tableau, names = solve(
                edges,
                cases,
                goal.undecided,
                budget,
                node.tableau,
                node.names,
                goal.top,
                goal.bottom,
                whole,
            )
            work += spent + NODE_WORK
            if status == CLOSED:
                size = write_leaf(cases, whole, part, size)
                continue
            node = Node(cases, node.point, budget, tableau, names)
            if status == PAUSED:
                stack.append(node)
                break
            cuts, weight = removed(edges.labels, tableau, names)
            point = neediest(cuts, whole, edges.masses, cases, goal.undecided, budget)
            if point < 0 or splitting_mass(cuts, goal.upper * weight, edges.masses) <= goal.budget:
                stack.append(node)
                return Turn(part[:size].copy(), work, len(stack), whole, point)
        part[size] = ~(2 * point + (cases[point] == SPARE))
        _branch(stack, node, point, goal.undecided[point], edges.masses)
        size, point = size + 1, -1
    return Turn(part[:size].copy(), work, len(stack), np.zeros(0, np.int64), -1)


@compiled
def _branch(stack: Stack, node: Node, point: int, kind: int, masses: Array) -> None:
    """Around a hub the splitter's case comes first, since that is the quicker way to a witness."""
    for case in [np.int64(kind), SPLIT] if kind in (ZERO, ONE) else [SPLIT, ONE, ZERO]:
        if case != SPLIT or node.cases[point] == SPARE:
            cases, budget = node.cases.copy(), node.budget - (masses[point] if case == SPLIT else 0)
            cases[point] = case
            for x in range(len(cases)):
                cases[x] = OPEN if cases[x] == SPARE and masses[x] > budget else cases[x]
            stack.append(Node(cases, point, budget, node.tableau, node.names))


@compiled
def stack_of(node: Node) -> Stack:
    stack = List()
    stack.append(node)
    return stack


@compiled
def node_at(stack: Stack, place: int, is_taken: bool) -> Node:
    node: Node = stack.pop(place) if is_taken else stack[place]
    return node
