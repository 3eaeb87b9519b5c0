"""The best edge set so far, and ways to a better one. Its value is the upper bound."""

from fractions import Fraction

import numpy as np

from splitindex.impl.base.arrays import Array
from splitindex.impl.index.kernel.covers import removed
from splitindex.impl.index.kernel.leaves import integers
from splitindex.impl.index.problem import Witness, reduced, target
from splitindex.impl.index.relaxation import Relaxation, Solved

ROUNDED = 2**20  # a cover that needs a larger scale may have been rounded


class Witnesses:
    """With a `goal`, only an edge set below it is of use, and any such will do."""

    def __init__(self, relaxation: Relaxation, witness: Witness, goal: Fraction | None) -> None:
        self.relaxation, self.problem, self.goal = relaxation, relaxation.problem, goal
        self._tried: set[int] = set()
        self._rounded: Solved | None = None
        self.upper = Fraction(2)
        self.offer(witness)

    def offer(self, witness: Witness) -> bool:
        """Keep the edge set if it is the best so far, and say whether it is."""
        budget = self.relaxation.budget
        if not witness or (value := self.problem.value(witness, budget)) >= self.upper:
            return False
        self.upper, self.best, self._rounded = value, witness, None
        self.target = target(value, self.goal)
        return True

    def offer_cover(self, solved: Solved) -> bool:
        """Offer the edge weights of the node's program."""
        pairs, weights = solved.weighted_edges()
        whole = np.empty(len(pairs), np.int64)
        scale, _ = integers(weights, whole, 0.0)
        is_best = self.offer(reduced(dict(zip(pairs, whole.tolist(), strict=True))))
        if is_best and scale > ROUNDED:
            self._rounded = solved
        return is_best

    def unround(self) -> None:
        """If the best edge set was rounded, make it the exact optimum of its program."""
        rounded, self._rounded = self._rounded, None
        if rounded and (program := self.relaxation.exactly(rounded)):
            self.offer(program.cover())

    def polish(self, survivors: Array) -> None:
        """Choose by turns the best answers for the edges, and the best edges for those answers."""
        while self.target:
            cases = self.problem.answers(survivors, self.relaxation.budget)
            if (key := hash(tuple(cases.tolist()))) in self._tried:
                return
            self._tried.add(key)
            solved = self.relaxation.solve(self.relaxation.start(cases), cases, self.target)
            if solved.is_closed:
                return
            self.offer_cover(solved)
            survivors = self.survivors(solved)

    def survivors(self, solved: Solved) -> Array:
        cuts, size = removed(self.problem.labels, solved.node.tableau, solved.node.names)
        return size - cuts
