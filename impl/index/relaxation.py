"""A problem and a budget as the kernel takes them, and the program at one node."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from math import ceil
from threading import Event, Thread
from typing import NamedTuple

import numpy as np

from splitindex.impl.base.arrays import Array
from splitindex.impl.base.clock import Clock
from splitindex.impl.index.edge_list import all_long_edges, listed
from splitindex.impl.index.kernel import simplex
from splitindex.impl.index.kernel.branching import NODE_WORK, Node
from splitindex.impl.index.kernel.cases import EDGE, OPEN, SPARE, SPLIT
from splitindex.impl.index.problem import IndexProblem
from splitindex.impl.index.rational import ExactProgram

BITS = 30  # of a mass, or of the denominator of ρ, in the kernel


class Solved(NamedTuple):
    """Multipliers that prove ρ ≥ `bound` at the node. It has a tableau unless they closed it."""

    node: Node
    multipliers: Array
    bound: Fraction

    @property
    def is_closed(self) -> bool:
        return not len(self.node.tableau)

    def weighted_edges(self) -> tuple[list[tuple[int, int]], Array]:
        """The tight edges of its program, and their weights."""
        tableau, names = self.node.tableau, self.node.names
        tight = np.flatnonzero(names[: tableau.shape[1]] <= EDGE)
        return [divmod(-name, -EDGE) for name in names[tight].tolist()], tableau[0, tight]


class Relaxation:
    """Rounding the masses down and the budget up only adds edge sets. It counts its `work`."""

    def __init__(self, problem: IndexProblem, budget: int, tick: Callable[[], None]) -> None:
        self.problem, self.budget, self.tick, self.work = problem, budget, tick, 0
        shift = max(0, budget.bit_length() - BITS)
        self.masses = np.array([min(w, 2 * budget + 1) >> shift for w in problem.weights])
        self.coarse_budget = -(-budget >> shift)
        self.edges, self.shortcuts = all_long_edges(problem, self.masses), list[list[int]]()

    def take_shortcuts(self) -> None:
        self.edges, self.shortcuts = listed(self.edges, self.tick)

    @contextmanager
    def stopping_with(self, clock: Clock) -> Iterator[None]:
        """One pass over all edges can take seconds, so a thread tells it when the time is up."""
        if len(self.edges.flips) * len(self.edges.long) < simplex.WORK:
            yield
            return
        finished = Event()

        def watch() -> None:
            while not finished.wait(0.05):
                self.edges.must_stop[0] = not clock.left

        Thread(target=watch, daemon=True).start()
        try:
            yield
        finally:
            finished.set()

    def start(self, cases: Array | None = None) -> Node:
        """The root, or else a node at which every case is given."""
        if cases is not None:
            return Node(cases, 0, 0, *simplex.empty_tableau())
        cases = np.where(self.masses <= self.coarse_budget, SPARE, OPEN).astype(np.int8)
        return Node(cases, 0, self.coarse_budget, *simplex.empty_tableau())

    def solve(self, node: Node, undecided: Array, goal: Fraction) -> Solved:
        status, whole = simplex.PAUSED, np.zeros(2 * len(undecided) + 1, np.int64)
        while status == simplex.PAUSED:
            self.tick()
            status, work, load, gain, tableau, names = simplex.solve(
                self.edges, node.cases, undecided, node.budget, node.tableau, node.names,
                *rounded_up(goal), whole,
            )  # fmt: skip
            self.work += work + 10 * NODE_WORK
            node = node._replace(tableau=tableau, names=names)
        return Solved(node, whole[:-1], bound_of(load, gain))

    def exactly(self, solved: Solved) -> ExactProgram | None:
        """The node's program with no rounding, or None if its splitters are over the budget."""
        node, weights = solved.node, self.problem.weight_array
        budget = self.budget - int(weights[node.cases == SPLIT].sum())
        if budget < 0:
            return None
        cases = np.where((node.cases == SPARE) & (weights > budget), OPEN, node.cases)
        names, width = node.names.tolist(), node.tableau.shape[1]
        hint = names[:width], names[width:], solved.multipliers.tolist()
        return ExactProgram(self.problem, cases, budget, hint, self.tick)


def rounded_up(rho: Fraction) -> tuple[int, int]:
    """The top and bottom of ρ, or of a little more if they are too long for the kernel."""
    return rho.as_integer_ratio() if rho.denominator <= 2**BITS else (ceil(rho * 2**BITS), 2**BITS)


def bound_of(load: int, gain: int) -> Fraction:
    return 1 - Fraction(max(load, 0), gain) if gain > max(load, 0) else Fraction(0)
