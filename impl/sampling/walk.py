"""Moving among the members of any class, towards those that agree with some answers."""

from fractions import Fraction
from math import ceil, log2
from typing import Generic, NamedTuple

import numpy as np

from splitindex.impl.base.arrays import Labels, Points
from splitindex.impl.core.hypothesis_class import H, HypothesisClass, checked_labels, provides
from splitindex.impl.sampling.replay import Recipe, Replay

PATIENCE, RAISE = 50, 2  # after so many steps of a descent, each wrong answer gains this weight
TEMPERATURE = 0.3


class Walker(NamedTuple, Generic[H]):
    """A member. It moves by its recipe if it has one, and otherwise by the class's `draw_near`."""

    hypothesis: H
    recipe: Recipe | None = None


class Walk(Generic[H]):
    """The answers so far, and the moves. A move's radius is 2^−k, for a level k up to `deepest`."""

    def __init__(
        self, space: HypothesisClass[H], rng: np.random.Generator, finest: Fraction
    ) -> None:
        self.space, self.rng = space, rng
        self.points: Points = np.empty(0)
        self.answers: Labels = np.empty(0, dtype=bool)
        self.has_draw_near = provides(space, "draw_near")
        self.deepest = ceil(log2(1 / finest))
        self._replay = Replay(np.random.PCG64(0))

    def mistakes(self, walker: Walker[H]) -> Labels:
        if not len(self.answers):
            return self.answers
        return np.asarray(
            checked_labels(self.space, walker.hypothesis, self.points) != self.answers
        )

    def fits(self, walker: Walker[H]) -> bool:
        return not self.mistakes(walker).any()

    def can_move(self, walker: Walker[H]) -> bool:
        return self.has_draw_near or walker.recipe is not None

    def fresh(self) -> Walker[H]:
        """A drawn member. If the class has `draw_near`, half of them move by it."""
        if self.has_draw_near and self.rng.random() < 1 / 2:
            return Walker(self.space.draw_hypothesis(self.rng))
        return Walker(*self._replay.follow(self.space, Recipe.fresh(self.rng)))

    def move(self, walker: Walker[H], level: int | None = None) -> Walker[H]:
        """A member near this one, which need not fit. With no level, long moves are likeliest."""
        if level is None:
            level = int(self.rng.random() ** 2 * (self.deepest + 1))
        if walker.recipe is not None:
            recipe = walker.recipe.moved(self.rng, 2.0**-level)
            return Walker(*self._replay.follow(self.space, recipe))
        return Walker(self.space.draw_near(self.rng, walker.hypothesis, Fraction(1, 2**level)))

    def descend(self, walker: Walker[H], steps: int) -> Walker[H]:
        """The member with the fewest mistakes on a walk that seeks one with none.

        It is Metropolis's walk on a weighted count of the mistakes. An answer that stays wrong
        gains weight until it is worth getting others wrong, so no local minimum holds the walk.
        """
        wrong, weights = self.mistakes(walker), np.ones(len(self.answers))
        best, fewest = walker, np.count_nonzero(wrong)
        for step, slack in enumerate(self.rng.exponential(TEMPERATURE, steps), 1):
            if not fewest:
                break
            moved = self.move(walker)
            missed = self.mistakes(moved)
            if weights @ missed <= weights @ wrong + slack:
                walker, wrong = moved, missed
                if np.count_nonzero(wrong) < fewest:
                    best, fewest = walker, np.count_nonzero(wrong)
            if step % PATIENCE == 0:
                weights[wrong] += RAISE
        return best

    def climb(
        self, walker: Walker[H], points: Points, away_from: Labels, steps: int
    ) -> tuple[Walker[H], int]:
        """A member that still fits, and on how many of the points it differs from these labels."""

        def distance(walker: Walker[H]) -> int:
            labels = checked_labels(self.space, walker.hypothesis, points)
            return int(np.count_nonzero(labels != away_from))

        farthest = distance(walker)
        for _ in range(steps):
            moved = self.move(walker)
            if self.fits(moved) and (reached := distance(moved)) >= farthest:
                walker, farthest = moved, reached
        return walker, farthest
