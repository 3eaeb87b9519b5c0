"""Branch and bound over the cases of the points. Floats guide it, and integers decide."""

import heapq
from collections import defaultdict
from dataclasses import replace
from fractions import Fraction
from itertools import count
from operator import itemgetter

import numpy as np

from splitindex.impl.base.arrays import Array
from splitindex.impl.base.bracket import Bracket
from splitindex.impl.base.clock import Clock, Stopped
from splitindex.impl.index import simplex
from splitindex.impl.index.cases import CAP, EDGE, OBJECTIVE, ONE, OPEN, SPARE, SPLIT, ZERO
from splitindex.impl.index.lanes import FLOATS
from splitindex.impl.index.node import Basis, Node
from splitindex.impl.index.pricing import integers
from splitindex.impl.index.problem import IndexBracket, IndexProblem, Witness, reduced, target
from splitindex.impl.index.rational import ExactProgram

CLOSE = 1e-6
ROUNDED = 2**20  # a cover that needs a larger scale may have been rounded
NEVER = Fraction(1, 2**31)  # no gain of the kernel is this many times a positive load
FRONTIER_BYTES = 2**26


class BranchAndBound:
    """Closes in on the multiset index of a problem that has a long edge.

    With a `goal`, it only finds out whether the index reaches it.
    """

    def __init__(
        self, problem: IndexProblem, budget: int, clock: Clock, goal: Fraction | None = None
    ) -> None:
        self.problem, self.budget, self.clock, self.goal = problem, budget, clock, goal
        # The kernel takes masses of 20 bits. Rounding them down and budgets up is a relaxation.
        self._shift = max(0, budget.bit_length() - 19)
        coarse = [min(weight, budget + 1) >> self._shift for weight in problem.weights]
        self._unit = 2 ** max(0, (sum(coarse) // len(coarse)).bit_length() - 1)
        self._masses = np.array(coarse) / self._unit
        self._start = np.zeros((2, FLOATS)), np.array([OBJECTIVE] * (FLOATS + 1) + [CAP])
        self._start[0][1, 0] = 64 + len(coarse)
        self._heaviest = max(problem.weights)
        self._hubs: set[int] = set()
        self._tried: set[bytes] = set()
        self._rounded: Node | None = None
        self._expanded = self._polished = 0

        self.upper = Fraction(2)
        self._offer(problem.first_edge())
        # Lemma 1: the masses themselves are multipliers.
        weights, weight = problem.weight_array, sum(problem.weights)
        cases = np.where(weights <= budget, SPARE, OPEN).astype(np.int8)
        multipliers = np.concatenate([weights, 0 * weights])
        self.root = Node(cases, budget, multipliers, weight - problem.limit - 1, weight - budget)
        self._weakest_open = self.root

    def run(self) -> IndexBracket:
        try:
            self._explore()
            lower = Fraction(*self._target)
        except Stopped:
            lower = self.root.bound_reached(self.upper)
        return Bracket(lower, self.upper, self.witness, self.root.proof(lower))

    def _explore(self) -> None:
        """Weakest bound first, which narrows the bracket; depth first while memory is short."""
        root = self.root
        self._polish(int(self.problem.labels.sum(axis=1).argmin()), self._start)
        if root.proves(self._target):
            return
        relaxed = self._relax(root.cases, root.budget, self._start)
        if relaxed.bound >= root.bound:
            root = self.root = relaxed
        root.point, root.basis = relaxed.point, relaxed.basis
        frontier, order = [(0.0, 0, root)], count()
        while frontier:
            self._weakest_open = node = heapq.heappop(frontier)[2]
            full = node.basis and len(frontier) * node.basis[0].nbytes > FRONTIER_BYTES
            stack = [node]
            while stack:
                for optimum, child in self._expand(stack.pop()):
                    if full:
                        stack.append(child)
                    else:
                        heapq.heappush(frontier, (optimum, -next(order), child))

    def _expand(self, node: Node) -> list[tuple[float, Node]]:
        """Close the node or branch. Returns the open children with their optima, least last."""
        if not node.proves(self._target):
            self._look_for_witness(node)
        if not node.proves(self._target) and (node.point < 0 or self._in_doubt(node)):
            self._settle(node)
        if not node.proves(self._target):
            cases = (ZERO, ONE, SPLIT)[: 2 + (node.cases[node.point] == SPARE)]
            node.children = [self._child(node, case) for case in cases]
        node.basis = None
        optima = [(child.basis[0][0, 0], child) for child in node.children if child.basis]
        return sorted(optima, key=itemgetter(0), reverse=True)

    def _child(self, node: Node, case: int) -> Node:
        assert node.basis
        cases, budget = node.cases.copy(), node.budget
        cases[node.point] = case
        if case == SPLIT:
            budget -= self.problem.weights[node.point]
            if budget < self._heaviest:
                cases[(cases == SPARE) & (self.problem.weight_array > budget)] = OPEN
        if budget < self.budget and (clash := self._clash(cases, node.point)) is not None:
            return Node(cases, budget, clash, load=0, gain=1)  # the gain is 0, but strictly
        child = self._relax(cases, budget, node.basis)
        if child.proves(self._target):
            child.basis = None
        return child

    def _clash(self, cases: Array, point: int) -> Array | None:
        """Multipliers that show the point's case to be impossible, if one other point does so.

        An answer that leaves weight 1 cannot imply an answer at a splitter, which leaves less.
        The programs miss this, as their inequalities are not strict.
        """
        case = cases[point]
        for a, b, x in self.problem.implications(point):
            if case == ZERO + a and cases[x] == SPLIT:
                covered, splitter = point, x + b * len(cases)
            elif case == SPLIT and cases[x] == ZERO + 1 - b:
                covered, splitter = x, point + (1 - a) * len(cases)
            else:
                continue
            multipliers = np.zeros(2 * len(cases), np.int8)
            multipliers[covered] = multipliers[splitter] = 1
            return multipliers
        return None

    def _relax(self, cases: Array, budget: int, basis: Basis) -> Node:
        """Solve the program in floats. A tableau that has gone wrong gets one fresh start."""
        problem, coarse = self.problem, -(-budget >> self._shift) / self._unit
        fresh = basis is self._start
        while True:
            self._tick()
            status, tableau, names, multipliers, load, gain, point = simplex.solve(
                problem.labels, problem.columns, problem.flips, problem.long, self._masses,
                cases, coarse, *basis, self._cutoff * (1 + 1e-8)
            )  # fmt: skip
            basis = tableau, names
            if status == simplex.PAUSED:  # the time may be up before this program is solved
                self._offer_cover(Node(cases, budget, multipliers, 0, 0, basis=basis))
            if status == simplex.STUCK and not fresh:
                basis, fresh = self._start, True
            elif status != simplex.PAUSED:
                cut_off = status == simplex.CUT_OFF
                multipliers = multipliers.astype(np.int32)  # the tree keeps them all
                return Node(
                    cases, budget, multipliers, load, gain, point, None if cut_off else basis
                )

    def _in_doubt(self, node: Node) -> bool:
        """Whether the optimum ties with the cutoff, or might pass it but for the cap."""
        assert node.basis
        tableau, names = node.basis
        return (
            tableau[0, 0] > self._cutoff * (1 - CLOSE) or CAP in names[: tableau.shape[1]].tolist()
        )

    def _settle(self, node: Node) -> None:
        """Solve exactly what floats leave in doubt: first the witness, and then the node.

        Unless that closes the node, some undecided point is left uncovered, to branch on.
        """
        if rounded := self._rounded:
            self._rounded = None
            self._offer(self._exactly(rounded).cover())
            if node.proves(self._target):
                return
        node.multipliers, node.load, node.gain, cover = self._exactly(node).solve()
        if cover:
            self._offer(cover)
            left = self.problem.survivors(cover).max(axis=0)
            undecided = np.flatnonzero(node.cases <= SPARE).tolist()
            node.point = min(undecided, key=left.__getitem__, default=-1)

    def _exactly(self, node: Node) -> ExactProgram:
        assert node.basis
        names, width = node.basis[1].tolist(), node.basis[0].shape[1]
        hint = names[width:], names[:width]
        return ExactProgram(self.problem, node.cases, node.budget, hint, self._tick)

    def _look_for_witness(self, node: Node) -> None:
        """Take a finished cover. Now and then, start afresh from the busiest untried end."""
        assert node.basis
        self._expanded += 1
        if node.point < 0:
            self._offer_cover(node)
        elif 4 * self._polished < self._expanded**0.7 + 4:
            degrees: dict[int, float] = defaultdict(float)
            for edge, weight in zip(*_edges(node.basis), strict=True):
                for end in set(edge) - self._hubs:
                    degrees[end] += weight
            # The multipliers of a splitter cannot be taken out of a tableau again.
            start = node.basis if node.budget == self.budget else self._start
            self._polish(max(degrees, key=degrees.__getitem__, default=0), start)

    def _polish(self, hub: int, basis: Basis) -> None:
        """From the answers of one hypothesis, choose by turns the best edges and best answers."""
        problem, survivors = self.problem, self._star(hub)
        self._hubs.add(hub)
        self._polished += 1
        while not self.root.proves(self._target):
            cases = problem.answers(survivors, self.budget)
            if cases.tobytes() in self._tried:
                return
            self._tried.add(cases.tobytes())
            node = self._relax(cases, 0, basis)
            if not node.basis:
                return
            self._offer_cover(node)
            basis, survivors = node.basis, simplex.survivors(problem.labels, *node.basis)

    def _star(self, hub: int) -> Array:
        """Mock survivors that favour the hub's answers, least along its shortest long edge."""
        labels, long = self.problem.labels, self.problem.long
        answers = np.array([1 - labels[hub], labels[hub]])
        if not self.budget:
            return answers
        differ, partners = labels != labels[hub], long[hub, : len(labels)] | long[:, hub]
        nearest = np.where(partners, differ @ self._masses, np.inf).argmin()
        return np.asarray(answers * (1 + ~differ[nearest] + CLOSE * self._masses))

    def _offer_cover(self, node: Node) -> None:
        assert node.basis
        pairs, weights = _edges(node.basis)
        whole = np.empty(len(pairs), np.int64)
        scale = integers(weights, whole)
        cover = reduced(dict(zip(pairs, whole.tolist(), strict=True)))
        if self._offer(cover) and scale > ROUNDED:
            self._rounded = replace(node)

    def _offer(self, witness: Witness) -> bool:
        if not witness or (value := self.problem.value(witness, self.budget)) >= self.upper:
            return False
        self.upper, self.witness, self._rounded = value, witness, None
        wanted = target(value, self.goal)
        self._target = wanted.as_integer_ratio()
        self._cutoff = float(1 / max(1 - wanted, NEVER))
        return True

    def _tick(self) -> None:
        self.clock.check(self._bracket)

    def _bracket(self) -> tuple[Fraction, Fraction]:
        return min(max(self._weakest_open.bound, self.root.bound), self.upper), self.upper


def _edges(basis: Basis) -> tuple[list[tuple[int, int]], Array]:
    """The tight edges of a tableau, and their weights."""
    tableau, names = basis
    tight = np.flatnonzero(names[: tableau.shape[1]] <= EDGE)
    return [divmod(-name, -EDGE) for name in names[tight].tolist()], tableau[0, tight]
