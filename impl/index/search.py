"""Branch and bound over the cases of the points. Floats guide it, and integers decide."""

import heapq
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import count

import numpy as np

from impl.index import simplex
from impl.index.cases import CAP, EDGE, OBJECTIVE, ONE, OPEN, SPARE, SPLIT, ZERO
from impl.index.clock import Clock, Stopped
from impl.index.problem import Array, Bracket, Problem, Tree, Witness, reduced, target
from impl.index.rational import solve_exactly

Basis = tuple[Array, Array, Array]

CLOSE = 1e-6
WORK = 2e8  # between two looks at the clock
FRONTIER_BYTES = 2**26
TUNE = np.array([1.0, 0.4, 0, 0, 0, 0, 0, 0, 0, 0])


@dataclass(slots=True, eq=False)
class Node:
    """Some decided cases, with multipliers that prove ρ ≥ 1 − load/gain under them."""

    cases: Array
    budget: int
    multipliers: Array
    load: int
    gain: int
    basis: Basis | None = None
    point: int = -1
    children: tuple["Node", ...] = ()

    @property
    def bound(self) -> Fraction:
        if self.gain <= max(self.load, 0):
            return Fraction(0)
        return 1 - Fraction(max(self.load, 0), self.gain)

    def proves(self, rho: Fraction) -> bool:
        top, bottom = rho.as_integer_ratio()
        return not top or (self.gain > 0 and self.load * bottom <= (bottom - top) * self.gain)


class Search:
    """Closes in on the multiset index of a problem that has a long edge.

    With a `goal`, it only finds out whether the index reaches it.
    """

    def __init__(
        self, problem: Problem, budget: int, clock: Clock, goal: Fraction | None = None
    ) -> None:
        self.problem, self.budget, self.clock, self.goal = problem, budget, clock, goal
        # The kernel takes masses of 20 bits. Rounding them down and budgets up is a relaxation.
        self._shift = max(0, budget.bit_length() - 19)
        coarse = [min(weight, budget + 1) >> self._shift for weight in problem.weights]
        self._unit = 2 ** max(0, (sum(coarse) // len(coarse)).bit_length() - 1)
        self._masses = np.array(coarse) / self._unit
        self._weights = problem.weight_array
        self._empty = (
            np.array([[0.0], [64.0 + len(coarse)]]),
            np.array([OBJECTIVE, CAP]),
            np.array([OBJECTIVE]),
        )
        self._tried: set[bytes] = set()
        self._frontier: list[tuple[float, int, Node]] = []
        self.nodes = 0
        self.polished = 0

        self.witness: Witness = problem.first_edge()
        self.upper = problem.value(self.witness, budget)
        # Lemma 1: the masses themselves are multipliers.
        weight = sum(problem.weights)
        multipliers = np.concatenate([self._weights, 0 * self._weights])
        cases = np.where(self._weights <= budget, SPARE, OPEN).astype(np.int8)
        self.root = Node(cases, budget, multipliers, weight - problem.limit - 1, weight - budget)
        self._reached = self.root
        self.finished = False

    @property
    def target(self) -> Fraction:
        """What every leaf must prove."""
        return target(self.upper, self.goal)

    def run(self) -> Bracket:
        with suppress(Stopped):
            self._explore()
            self.finished = True
        lower, tree = self.proof()
        return Bracket(lower, self.upper, self.witness, tree)

    def _explore(self) -> None:
        """Weakest bound first, which narrows the bracket; depth first once memory is short."""
        root, order = self.root, count()
        mean = self.problem.labels.mean(axis=0)
        if not root.proves(self.target):
            self._polish(
                self.problem.answers(np.array([1 - mean, mean]), self.budget),
                self._empty,
            )
        if root.proves(self.target):
            return
        relaxed = self._relax(root.cases, root.budget, self._empty)
        root = self.root = (
            Node(root.cases, root.budget, root.multipliers, root.load, root.gain, relaxed.basis)
            if root.bound > relaxed.bound
            else relaxed
        )
        frontier, stack = [(0.0, 0, root)], []
        while frontier or stack:
            if stack:
                node = stack.pop()
            else:
                node = self._reached = heapq.heappop(frontier)[2]
            for child in self._expand(node):
                assert child.basis
                if len(frontier) * child.basis[0].nbytes < FRONTIER_BYTES and not stack:
                    heapq.heappush(frontier, (child.basis[0][0, 0], -next(order), child))
                else:
                    stack.append(child)
            node.basis = None

    def _expand(self, node: Node) -> list[Node]:
        """Close the node, or branch on a point. Returns the children still open, best last."""
        if node.proves(self.target):
            return []
        assert node.basis
        tableau, _, nonbasic = node.basis
        left, total = simplex.survivors(self.problem.labels, tableau, nonbasic)
        self.nodes += 1
        if self.polished * 4 < self.nodes**0.7 + 4:
            self._polish(
                self.problem.answers(left, self.budget),
                node.basis if node.budget == self.budget else self._empty,
            )
        lack = np.where(node.cases <= SPARE, 1 - left.max(axis=0), 0)
        point = int(lack.argmax())
        if lack[point] < CLOSE:
            self._offer_cover(node.basis)
        if node.proves(self.target):
            return []
        if lack[point] < CLOSE or tableau[0, 0] * (1 - float(self.target)) > 1 - CLOSE:
            point = self._settle(node)
            if node.proves(self.target):
                return []
        children = []
        for case in (ZERO, ONE, SPLIT)[: 2 + (node.cases[point] == SPARE)]:
            cases, budget = node.cases.copy(), node.budget
            cases[point] = case
            if case == SPLIT:
                budget -= self.problem.weights[point]
                cases[(cases == SPARE) & (self._weights > budget)] = OPEN
            children.append(self._relax(cases, budget, node.basis))
        node.point, node.children = point, tuple(children)
        for child in children:
            if child.proves(self.target):
                child.basis = None
        return sorted((c for c in children if c.basis), key=lambda c: -c.basis[0][0, 0])

    def _relax(self, cases: Array, budget: int, basis: Basis) -> Node:
        problem, status = self.problem, simplex.PAUSED
        coarse = -(-budget >> self._shift) / self._unit
        while status == simplex.PAUSED:
            self._tick()
            status, tableau, basic, nonbasic, multipliers, load, gain = simplex.solve(
                problem.labels, problem.columns, problem.long, self._masses, cases, coarse,
                *basis, WORK, TUNE
            )  # fmt: skip
            basis = tableau, basic, nonbasic
        TUNE[6] += 1
        TUNE[7] += status == simplex.STUCK
        return Node(cases, budget, multipliers, load, gain, basis)

    def _settle(self, node: Node) -> int:
        """Solve the node exactly. Unless that closes it, return a point left uncovered."""
        assert node.basis
        TUNE[8] += 1
        hint = (names.tolist() for names in node.basis[1:])
        node.multipliers, node.load, node.gain, cover = solve_exactly(
            self.problem, node.cases, node.budget, *hint, self._tick
        )
        undecided = np.flatnonzero(node.cases <= SPARE).tolist()
        if not cover:
            return min(undecided, default=-1)
        self._offer(cover)
        left = self.problem.survivors(cover).max(axis=0)
        return min(undecided, key=left.__getitem__, default=-1)

    def _polish(self, cases: Array, basis: Basis) -> None:
        """Look for a witness, by turns choosing the best edges and the best answers."""
        while cases.tobytes() not in self._tried and not self.root.proves(self.target):
            self._tried.add(cases.tobytes())
            self.polished += 1
            found = self._relax(cases, 0, basis).basis
            assert found
            basis = found
            left, total = simplex.survivors(self.problem.labels, basis[0], basis[2])
            if total * (1 - float(self.upper)) < 1 - 1e-9:
                self._offer_cover(basis)
            cases = self.problem.answers(left, self.budget)

    def _offer_cover(self, basis: Basis) -> None:
        tableau, _, nonbasic = basis
        edges = np.flatnonzero(nonbasic <= EDGE)
        whole = np.empty(len(edges), np.int64)
        simplex.integers(tableau[0, edges], whole)
        pairs = (divmod(-name, -EDGE) for name in nonbasic[edges].tolist())
        if whole.any():
            self._offer(reduced(dict(zip(pairs, whole.tolist(), strict=True))))

    def _offer(self, witness: Witness) -> None:
        value = self.problem.value(witness, self.budget)
        if value < self.upper:
            self.upper, self.witness = value, witness
            TUNE[9] = self.nodes

    def _tick(self) -> None:
        self.clock.check(lambda: (min(self._reached.bound, self.upper), self.upper))

    def proof(self) -> tuple[Fraction, Tree]:
        """The lower bound reached, and the smallest part of the tree that proves it, in preorder."""
        lower = self.target if self.finished else min(self._weakest(), self.upper)
        tree: Tree = []
        stack = [self.root] if lower else []
        while stack:
            node = stack.pop()
            if node.proves(lower):
                first, second = node.multipliers.reshape(2, -1)
                tree.append(first.tolist() + second[node.cases == SPLIT].tolist())
            else:
                tree.append(node.point)
                stack += reversed(node.children)
        return lower, tree

    def _weakest(self) -> Fraction:
        weakest, stack = self.upper, [(self.root, Fraction(0))]
        while stack:
            node, above = stack.pop()
            if above < weakest and not node.proves(weakest):
                above = max(above, node.bound)
                stack += [(child, above) for child in node.children]
                if not node.children:
                    weakest = above
        return weakest
