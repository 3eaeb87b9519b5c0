"""A run of `learn` with no ρ or τ, phase by phase, and the cell that holds each hypothesis."""

from copy import copy
from fractions import Fraction
from math import floor, inf
from typing import Any, NamedTuple
from unittest.mock import patch

import numpy as np

from splitindex.impl.classes.circle.hypotheses import Circle
from splitindex.impl.classes.lifted.hypotheses import LiftedCircle
from splitindex.impl.classes.line.hypotheses import Intervals, Thresholds
from splitindex.impl.classes.sphere.hypotheses import Semicircles
from splitindex.impl.core.cover import Cover
from splitindex.impl.core.covers import ListCover
from splitindex.impl.core.grids import Grid
from splitindex.impl.core.hypothesis_class import HypothesisClass
from splitindex.impl.learners.figure_3 import defaults
from splitindex.impl.learners.figure_3.cover_run import CoverRun
from splitindex.impl.learners.figure_3.edge_sources import MakeSource
from splitindex.impl.learners.oracle import Oracle
from splitindex.impl.learners.run import QueryStep
from splitindex.properties.models.learned import learned
from splitindex.properties.models.runs import Task


class Cells:
    """The cells of a cover. In one that is no grid, each member is a cell by itself."""

    def __init__(self, space: HypothesisClass[Any], cover: Cover[Any]) -> None:
        self.space, self.cover = space, cover
        self.radius = cover.radius if isinstance(cover, Grid) else Fraction(0)

    def hold(self, hypothesis: Any) -> bool:
        if isinstance(self.cover, ListCover):
            return hypothesis in self.cover.members
        assert isinstance(self.cover, Grid)
        cell = cell_of(self.space, self.cover, hypothesis)
        return bool((self.cover.cells == cell).all(axis=1).any())

    def member_for(self, hypothesis: Any) -> Any:
        if not isinstance(self.cover, Grid):
            return hypothesis
        return alone(self.space, self.cover, [hypothesis])[0]


def alone(space: HypothesisClass[Any], grid: Grid[Any], hypotheses: list[Any]) -> Grid[Any]:
    """The cells of these hypotheses, in a grid that may be too large to build."""
    part = copy(grid)
    part.cells = np.array([cell_of(space, grid, hypothesis) for hypothesis in hypotheses])
    return part


def cell_of(space: HypothesisClass[Any], grid: Grid[Any], hypothesis: Any) -> tuple[int, ...]:
    """The face and the places of the cell, from the hypothesis's own parameters."""

    def step(share: Fraction) -> int:
        return min(floor(share * grid.steps), grid.steps - 1)

    if isinstance(space, Thresholds):
        return 0, step(space.distribution.below(hypothesis))
    if isinstance(space, Intervals):
        if hypothesis.low > hypothesis.high:
            return 0, 0, 0
        line = space.distribution
        return 0, step(line.below(hypothesis.low)), step(line.at_most(hypothesis.high))
    if isinstance(space, Circle):
        return 0, step(hypothesis.start), floor((hypothesis.start + hypothesis.length) * grid.steps)
    if isinstance(space, LiftedCircle):
        if hypothesis.direction is None:
            return 1 + int(hypothesis.cap), 0, 0
        return 0, step(hypothesis.direction), step(hypothesis.cap)
    if isinstance(space, Semicircles):
        return 0, step(Fraction(hypothesis) % 1)
    normal = [Fraction(coordinate) for coordinate in hypothesis]
    axis = normal.index(max(normal, key=abs))
    longest = normal.pop(axis)
    face = 2 * axis if longest > 0 else 2 * axis + 1
    return face, *(step((coordinate / abs(longest) + 1) / 2) for coordinate in normal)


class Phase(NamedTuple):
    offered: Cells
    length: Fraction
    kept: Cells
    draws: int
    candidates: float
    steps: list[QueryStep]


class DefaultRun:
    """One call of `learn`, with the points that it asked about."""

    def __init__(self, name: str, task: Task, seed: int, **options: Any) -> None:
        phases: list[Phase] = []
        oracles: list[Oracle[Any]] = []

        class Recorded(CoverRun[Any]):
            offered: Cover[Any]

            def resume_with(self, cover: Cover[Any]) -> bool:
                self.offered = cover
                oracles.append(self.oracle)
                return super().resume_with(cover)

            def reach(
                self, make: MakeSource, length: Fraction, draws: int, candidates: float = inf
            ) -> None:
                before = len(self.trace)
                super().reach(make, length, draws, candidates)
                offered, kept = Cells(space, self.offered), Cells(space, self.cover)
                phases.append(Phase(offered, length, kept, draws, candidates, self.trace[before:]))
                self.offered = self.cover

        space = task.space
        with patch.object(defaults, "CoverRun", Recorded):
            self.run = learned(name, task, seed, **options)
        self.phases = phases
        self.asked, _ = oracles[0].answers()
