"""One tree for one goal: sharing it out, and what the kernel leaves to exact arithmetic."""

from concurrent.futures import Executor, Future
from dataclasses import dataclass, field
from fractions import Fraction

import numpy as np

from splitindex.impl.base.arrays import Array
from splitindex.impl.index.kernel.branching import (
    Goal,
    Node,
    Stack,
    Turn,
    explore,
    node_at,
    stack_of,
)
from splitindex.impl.index.kernel.cases import SPARE
from splitindex.impl.index.relaxation import Solved, bound_of, rounded_up
from splitindex.impl.index.tree import Tree, leaf_of
from splitindex.impl.index.witnesses import Witnesses

TURN = 4 * 10**6  # work is counted in updates of a tableau's entries: about 4·10⁹ a second
HELPER_TURN = 20 * TURN  # longer, since the helper waits for the end of a turn here


@dataclass(eq=False)
class Strand:
    """Consecutive subtrees, which one thread proves. The next node branches on `point`, if ≥ 0."""

    stack: Stack
    left: int = 1
    point: int = -1
    parts: list[Array] = field(default_factory=list)


class DepthFirst:
    """Proves that the index is at least the `goal`, which falls if a witness below it turns up.

    The goal may be lowered at any time, since a leaf that proves one proves any less.
    """

    def __init__(self, witnesses: Witnesses, root: Node, undecided: Array, goal: Fraction) -> None:
        self.witnesses, self.relaxation = witnesses, witnesses.relaxation
        self.undecided, self.goal = undecided, goal
        self.work = self.size = 0
        self._own = self._lent = Strand(stack_of(root))
        self._strands = [self._own]
        self._helping: Future[Turn] | None = None

    @property
    def done(self) -> bool:
        return not (self._own.left or self._lent.left)

    @property
    def tree(self) -> Tree:
        parts = [part for strand in self._strands for part in strand.parts]
        relaxation = self.relaxation
        return Tree(parts, relaxation.shortcuts, relaxation.problem.weights, relaxation.budget)

    def advance(self, helper: Executor | None = None) -> None:
        """Take one turn, and keep the helper busy."""
        self.relaxation.tick()
        if self._helping and (self._helping.done() or not self._own.left):
            self._record(self._lent, self._helping.result())
            self._helping = None
        if not self._helping:
            self._share(helper)
        if self._own.left and self.witnesses.target:
            own = self._own
            self._record(
                own, explore(self.relaxation.edges, self._aim(), own.stack, own.point, TURN)
            )

    def _share(self, helper: Executor | None) -> None:
        """An idle thread takes the last subtree of the other, which is the nearest to the root."""
        if not self._own.left:
            self._own, self._lent = self._lent, self._own
        if not helper or not self.witnesses.target:
            return
        if (self._lent is self._own or not self._lent.left) and self._own.left > 1:
            self._own.left -= 1
            self._lent = Strand(stack_of(node_at(self._own.stack, 0, True)))
            self._strands.insert(self._strands.index(self._own) + 1, self._lent)
        if (lent := self._lent) is not self._own and lent.left:
            edges = self.relaxation.edges
            self._helping = helper.submit(
                explore, edges, self._aim(), lent.stack, lent.point, HELPER_TURN
            )

    def _aim(self) -> Goal:
        self.goal = min(self.goal, self.witnesses.target)
        upper, budget = float(self.witnesses.upper), self.relaxation.coarse_budget
        return Goal(*rounded_up(self.goal), upper, budget, self.undecided)

    def _record(self, strand: Strand, turn: Turn) -> None:
        strand.parts.append(turn.part)
        strand.left, strand.point = turn.left, turn.point
        self.size += len(turn.part)
        self.work += turn.work
        self.relaxation.work += turn.work
        if not len(turn.suspect):
            return
        solved = Solved(node_at(strand.stack, -1, False), turn.suspect[:-1], Fraction(0))
        if self.witnesses.offer_cover(solved):
            self.witnesses.polish(self.witnesses.survivors(solved))
            strand.point = -1  # solve it again, perhaps for a lower goal
        elif turn.point < 0:
            strand.point = self._settle(solved, strand.parts)
            if strand.point < 0:
                node_at(strand.stack, -1, True)
                strand.left -= 1

    def _settle(self, solved: Solved, parts: list[Array]) -> int:
        """Solve exactly what floats leave in doubt: first the witness, and then the node.

        Either that closes the node, and its leaf joins the parts, or some undecided point is left
        uncovered. Returns that point, or −1.
        """
        cases, multipliers = solved.node.cases, solved.multipliers
        self.witnesses.unround()
        if program := self.relaxation.exactly(solved):
            multipliers, load, gain, cover = program.solve()
            self.witnesses.offer(cover)
            self.goal = min(self.goal, self.witnesses.target)
            if bound_of(load, gain) < self.goal:
                left = self.relaxation.problem.survivors(cover).max(axis=0)
                return int(min(np.flatnonzero(cases <= SPARE), key=left.__getitem__))
        parts.append(leaf_of(cases, multipliers))
        return -1
