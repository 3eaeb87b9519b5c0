"""The explicit number of labels that theory allows a learner: what the bounds share."""

from fractions import Fraction
from typing import Generic, NamedTuple

from splitindex.impl.core.covers import require_short
from splitindex.impl.core.hypothesis_class import H, HypothesisClass, provides
from splitindex.impl.core.listed_version_space import versions_of
from splitindex.impl.core.schedule import ByPhase, Schedule, cover_schedule, finite_schedule

ALWAYS, MOSTLY, MEAN = "always", "9 runs in 10", "on average"
REFERENCE = "Theorem 4"  # with ρ and τ by phase; the practical defaults carry no bound

MOST_BUILT = 10**5  # members of a cover that has to be built to be counted
MOST_COUNTED = 10**1000  # covers past this grow too fast for any radius to fit


class Bound(NamedTuple):
    """A number of labels, and the sense in which it bounds a run."""

    labels: int
    sense: str


class Setting(NamedTuple, Generic[H]):
    """A target to learn. At each length Δ, B(target, 4Δ) is (rho, Δ, tau)-splittable."""

    space: HypothesisClass[H]
    target: H
    epsilon: Fraction
    delta: Fraction
    rho: ByPhase
    tau: ByPhase

    def sample_size(self) -> int:
        """The passive learner's."""
        return versions_of(self.space).sample_size(self.epsilon, self.delta)

    def theorem_4(self) -> Schedule:
        """Raises `InputError` if the class's covers are too long to count."""
        asked = self.epsilon, self.delta, self.rho, self.tau
        if provides(self.space, "all_hypotheses"):
            return finite_schedule(len(self.space.all_hypotheses()), *asked)
        if provides(self.space, "offer_grid"):
            return cover_schedule(self.space.cover_size, *asked)
        require_short(self.space, self.epsilon / 2, MOST_BUILT)
        return cover_schedule(self._guarded_cover_size, *asked)

    def _guarded_cover_size(self, radius: Fraction) -> int:
        most = MOST_COUNTED if provides(self.space, "cover_size") else MOST_BUILT
        require_short(self.space, radius, most)
        return self.space.cover_size(radius)


def most_labels(space: HypothesisClass[H]) -> int | None:
    """On a finite class, the number of points, since none is paid for twice."""
    if not (provides(space, "all_hypotheses") and provides(space, "cells")):
        return None
    return len(space.cells(space.all_hypotheses()).points)


def most_disagreements(space: HypothesisClass[H]) -> int | None:
    """On a finite class, a bound on the queries in disagreement, which each remove a member."""
    points = most_labels(space)
    return None if points is None else min(points, len(space.all_hypotheses()) - 1)
