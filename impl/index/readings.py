"""The `set` and `ordered` readings, in which a pair occurs at most once or twice.

Their indices lie between the multiset index and the value of any witness of their kind.
"""

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

import numpy as np

from splitindex.impl.base.arrays import Array
from splitindex.impl.base.clock import Clock, Stopped
from splitindex.impl.index.kernel.cases import FREE, ONE
from splitindex.impl.index.problem import IndexBracket, IndexProblem, Witness, reduced, target

MOST_EDGE_SETS = 2**24
AT_ONCE = {1: 12, 2: 8}  # edges whose choices are tried together, by copies
NEIGHBOURS = 150
CANDIDATES = 1000
NODES = 200


class Limited:
    """Turns a bracket on the multiset index into one for at most `copies` of each pair."""

    def __init__(
        self, problem: IndexProblem, budget: int, copies: int, clock: Clock, goal: Fraction | None
    ) -> None:
        self.problem, self.budget, self.copies = problem, budget, copies
        self.clock, self.goal = clock, goal

    def tighten(self, found: IndexBracket) -> IndexBracket:
        most = max(self.copies, *found.witness.values())
        rounded = {e: (2 * self.copies * n + most) // (2 * most) for e, n in found.witness.items()}
        witness = reduced(rounded)
        self.best = replace(found, upper=self.problem.value(witness, self.budget), witness=witness)
        if self.target:
            with suppress(Stopped):
                if (self.copies + 1) ** min(self.problem.edge_count, 64) <= MOST_EDGE_SETS:
                    self._enumerate()
                else:
                    self._improve(found.witness)
        return self.best

    @property
    def target(self) -> Fraction:
        """What a witness must get below to be of use, or 0 if none can or need."""
        wanted = target(self.best.upper, self.goal)
        return wanted if wanted > self.best.lower else Fraction(0)

    def _enumerate(self) -> None:
        """Try every edge set, as the sum of one from each of two halves of the edges."""
        edges = np.argwhere(self.problem.long)
        ones = self.problem.labels[edges].sum(axis=1)
        rows = np.hstack([np.ones((len(edges), 1)), ones == 0, ones == 2]).astype(np.int8)
        cut = min(len(edges), max(len(edges) // 2, AT_ONCE[self.copies]))
        firsts, seconds = (self._choices(size) for size in (cut, len(edges) - cut))
        sums = rows[:cut].T @ firsts.T
        for second in seconds:
            self._tick()
            counts = sums + (second @ rows[cut:])[:, None]
            sizes, left = counts[0], np.maximum(*np.split(counts[1:], 2))
            while rho := self.target:
                top, bottom = (1 - rho).as_integer_ratio()
                allowed = np.array([top * n // bottom for n in range(sizes[-1] + 1)], np.int8)
                splitting = self.problem.weight_array @ (left <= allowed[sizes])
                beaten = np.flatnonzero((splitting <= self.budget) & (sizes > 0))
                if not len(beaten):
                    break
                self._offer(edges, np.concatenate([firsts[beaten[-1]], second]))
            else:
                return
        self.best = replace(self.best, lower=self.target, proof=None)

    def _choices(self, edges: int) -> Array:
        base = self.copies + 1
        return np.indices([base] * edges, np.int8).reshape(edges, base**edges).T

    def _improve(self, guide: Witness) -> None:
        """Fix the answers that suit a witness, and let an integer program choose edges for them.

        Meeting the lower bound is a narrow question, and often settled at once. Failing that,
        step down from the upper bound (Dinkelbach).
        """
        edges, keeps = self._candidates(guide)
        if not self.goal:
            self._offer(edges, self._choose(keeps, self.best.lower, strictly=False))
        while self.target:
            if not self._offer(edges, self._choose(keeps, self.target, strictly=True)):
                if guide is self.best.witness:
                    return
                guide = self.best.witness
                edges, keeps = self._candidates(guide)

    def _candidates(self, guide: Witness) -> tuple[Array, Array]:
        """The edges that most survive the guide's answers, and which answers each survives."""
        labels = self.problem.labels
        cases = self.problem.answers(self.problem.survivors(guide), self.budget)
        agrees = (labels == (cases == ONE))[:, cases != FREE]
        nearest = np.argsort(-agrees.sum(axis=1), kind="stable")[:NEIGHBOURS]
        near = np.union1d(nearest, list(guide))
        edges = near[np.argwhere(self.problem.long[np.ix_(near, near)])]
        survived = agrees[edges].all(axis=1).sum(axis=1)
        edges = edges[np.argsort(-survived, kind="stable")[:CANDIDATES]]
        edges = np.unique(np.vstack([edges, list(guide)]), axis=0)
        return edges, agrees[edges].all(axis=1).T

    def _choose(self, keeps: Array, rho: Fraction, *, strictly: bool) -> Array:
        """Multiplicities such that each answer leaves 1−ρ of the edges, or strictly more."""
        from scipy.optimize import Bounds, LinearConstraint, milp

        self._tick()
        count = keeps.shape[1]
        # No set of these edges has a value with a greater denominator.
        top, bottom = (1 - rho).limit_denominator(self.copies * count).as_integer_ratio()
        surplus = np.hstack([bottom * keeps - top, -np.ones((len(keeps), 1))])
        found = milp(
            np.append(np.zeros(count), -1.0 * strictly),
            constraints=[
                LinearConstraint(surplus, 0, np.inf),
                LinearConstraint(np.append(np.ones(count), 0), 1, np.inf),
            ],
            integrality=np.ones(count + 1),
            bounds=Bounds(0, np.append(np.full(count, self.copies), bottom * count)),
            options={"node_limit": NODES, "time_limit": self.clock.left, "mip_rel_gap": 0.3},
        )
        return np.zeros(count, int) if found.x is None else np.rint(found.x[:-1]).astype(int)

    def _offer(self, edges: Array, counts: Array) -> bool:
        """Keep these edges if they beat the witness, and say whether they did."""
        pairs = zip(edges.tolist(), counts.clip(0, self.copies).tolist(), strict=True)
        witness = reduced({(h, g): count for (h, g), count in pairs})
        if not witness or (value := self.problem.value(witness, self.budget)) >= self.best.upper:
            return False
        self.best = replace(self.best, upper=value, witness=witness)
        return True

    def _tick(self) -> None:
        self.clock.check(lambda: (self.best.lower, self.best.upper))
