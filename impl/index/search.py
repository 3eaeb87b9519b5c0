"""Closing in on the index from both sides: rising goals from below, and witnesses from above."""

from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import suppress
from fractions import Fraction
from math import ceil, floor, inf, isfinite, log

import numpy as np

from splitindex.impl.base.arrays import Array
from splitindex.impl.base.bracket import Bracket
from splitindex.impl.base.clock import Clock, Stopped
from splitindex.impl.base.compiled import timing_compiler
from splitindex.impl.index.depth_first import DepthFirst
from splitindex.impl.index.hubs import look_around_hubs, star
from splitindex.impl.index.kernel.branching import Node
from splitindex.impl.index.kernel.cases import FREE, OPEN
from splitindex.impl.index.problem import IndexBracket, IndexProblem
from splitindex.impl.index.relaxation import Relaxation
from splitindex.impl.index.tree import Tree
from splitindex.impl.index.witnesses import Witnesses

ALONE = 5 * 10**8  # the work that is done before a second thread joins in
FIRST_TRY = 6 * 10**9  # the work spent on the upper bound itself, before lesser goals are proved
RACE = 10**9  # the first goal that takes more settles which points the programs hold
SLIGHT = 10**8  # work that is too little to show how it grows
ODDS = 4  # the favourite gets so many times the work of the other
WITNESS_SHARE = 1 / 16  # of all the work
GROWTH = 5  # of the work, from one goal to the next
FEW_POINTS = 32
ROUNDING = 10**-4  # a gap this narrow may be a witness's rounding alone
GRID = 10**4  # of the lesser goals
MOST_NUMBERS = 6 * 10**7  # in one tree, or its certificate could be too long to check


class Search:
    """The multiset index of a problem that has a long edge.

    With a `goal`, it only finds out whether the index reaches it.
    """

    def __init__(
        self, problem: IndexProblem, budget: int, clock: Clock, goal: Fraction | None = None
    ) -> None:
        self.problem, self.clock = problem, clock
        self.lower, self.tree = problem.lemma_1(budget)
        self.relaxation = Relaxation(problem, budget, self._tick)
        self.witnesses = Witnesses(self.relaxation, problem.first_edge, goal)
        self._hubs, self._hub_work = look_around_hubs(self.witnesses), 0

    @property
    def is_over(self) -> bool:
        return self.lower >= self.witnesses.target

    def run(self) -> IndexBracket:
        stopping = self.relaxation.stopping_with(self.clock)
        with suppress(Stopped), timing_compiler(self.clock.extend), stopping:
            self._narrow()
        return Bracket(self.lower, self.witnesses.upper, self.witnesses.best, self.tree)

    def _narrow(self) -> None:
        relaxation, witnesses = self.relaxation, self.witnesses
        everywhere = np.full(len(self.problem.points), OPEN, np.int8)
        witnesses.polish(star(witnesses, int(self.problem.labels.sum(axis=1).argmin())))
        if self.is_over:
            return
        root = relaxation.solve(relaxation.start(), everywhere, witnesses.target)
        multipliers = root.multipliers[: len(everywhere)].tolist()
        self._take(root.bound, self.problem.leaf(multipliers))
        if 0 < witnesses.target - self.lower < ROUNDING:
            witnesses.unround()
        if self.is_over:
            return
        relaxation.take_shortcuts()
        with ThreadPoolExecutor(1) as executor:
            # A second thread makes the result depend on timing, as a time limit does anyway.
            helper = executor if isfinite(self.clock.left) else None
            proof = DepthFirst(witnesses, root.node, everywhere, witnesses.target)
            patience = 7 / 8 * self.clock.left
            while not self.is_over and proof.work < FIRST_TRY and self.clock.left >= patience:
                self._turn(proof, helper if proof.work > ALONE else None)
            self._rise(root.node, everywhere, helper)
        while not self.is_over and self._look_around():
            pass

    def _rise(self, root: Node, everywhere: Array, helper: Executor | None) -> None:
        """Prove one goal after another, each a few times the work of the last while time allows.

        As τ → 0, programs on a few of the undecided points are weaker, but often far quicker. The
        two ways race, and the last winner is the favourite.
        """
        ways, points = [(root, everywhere)], len(everywhere)
        if not self.relaxation.budget and points > 2 * FEW_POINTS:
            is_left_out = np.arange(points) % (points // FEW_POINTS) > 0
            ways.append((self.relaxation.start(), np.where(is_left_out, FREE, everywhere)))
        step, last_work = float(self.witnesses.target - self.lower) / 6, SLIGHT
        while not self.is_over:
            before, left = self.lower, self.clock.left
            proofs = [DepthFirst(self.witnesses, *way, self._goal(step)) for way in ways]
            if not (proof := self._race(proofs, helper)):
                return
            winner = ways.pop(proofs.index(proof))
            ways = [winner] if proof.work > RACE else [winner, *ways]
            room = self.clock.left / max(left - self.clock.left, 1e-3) if isfinite(left) else inf
            wanted = GROWTH if room > 4 * GROWTH else max(1.2, 0.5 * room)
            # The leap just past a 1/k says nothing of how the work grows beyond it.
            seen = 2 if before.numerator == 1 else max(1.2, proof.work / last_work)
            step = max(float(self.lower - before), step / 2) * np.clip(log(wanted, seen), 0.4, 2.5)
            last_work = max(proof.work, SLIGHT)

    def _race(self, proofs: list[DepthFirst], helper: Executor | None) -> DepthFirst | None:
        """The first of the proofs to be done. Whenever time runs short, they aim lower."""
        favourite, patience = proofs[0], 0.4 * self.clock.left
        while not self.is_over:
            proof = min(proofs, key=lambda one: one.work * (1 if one is favourite else ODDS))
            self._turn(proof, helper)
            if proof.done:
                return proof
            if proof.size > MOST_NUMBERS:
                break
            if self.clock.left < patience:
                patience *= 0.7
                for one in proofs:
                    one.goal = min(one.goal, self._goal(float(one.goal - self.lower) / 2))
        return None

    def _goal(self, step: float) -> Fraction:
        """About a step above the lower bound. It stops at each 1/k, as the work leaps past one."""
        target = self.witnesses.target
        if self.witnesses.goal or self.lower + 1.3 * step >= target:
            return target
        goal = Fraction(floor(self.lower * GRID) + ceil(step * GRID), GRID)
        unit = Fraction(1, ceil(1 / (goal + step / 4)))
        return min(target, unit if unit > self.lower + step / 2 else goal)

    def _turn(self, proof: DepthFirst, helper: Executor | None = None) -> None:
        proof.advance(helper)
        if proof.done:
            self._take(proof.goal, proof.tree)
        while not self.is_over and self._hub_work < WITNESS_SHARE * self.relaxation.work:
            if not self._look_around():
                break

    def _look_around(self) -> bool:
        """Take one step in the search for witnesses, if any is left."""
        self._tick()
        before = self.relaxation.work
        has_stepped = next(self._hubs, False) is None
        self._hub_work += self.relaxation.work - before
        return has_stepped

    def _take(self, lower: Fraction, tree: Tree) -> None:
        if lower > self.lower:
            self.lower, self.tree = lower, tree

    def _tick(self) -> None:
        self.clock.check(lambda: (self.lower, self.witnesses.upper))
