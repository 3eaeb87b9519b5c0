"""Covers of continuous classes: the parameters are cut into cells, with one member for each."""

from abc import abstractmethod
from copy import copy
from fractions import Fraction
from functools import cached_property
from typing import Self

import numpy as np

from splitindex.impl.base.arrays import Counts, Labels, Points, Positions
from splitindex.impl.base.errors import InputError
from splitindex.impl.base.exact import brief
from splitindex.impl.core.cover import Cover, H

MOST_COORDINATES = 30_000_000
MOST_STEPS = 2**26  # keeps every cell far wider than the rounding error of a float


class Grid(Cover[H]):
    """A cover whose members stand for cells of parameters, each axis being cut into `steps`.

    A cell is a row of integers: the face of the parameter space, then a place along each axis.
    Every hypothesis lies in a cell, within `radius` of that cell's member. Cells are made only
    when they are needed.
    """

    has_cells = True
    axes: int
    reach: Fraction  # the radius, times the steps

    def __init__(self, steps: int) -> None:
        self.steps = steps

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of radius {self.radius}>"

    @abstractmethod
    def whole_size(self) -> int:
        """The number of cells that `whole` makes."""

    @abstractmethod
    def whole(self) -> Positions:
        """Enough cells to hold every hypothesis."""

    def is_needed(self, cells: Positions) -> Labels:
        """False for cells that hold no hypothesis."""
        return np.ones(len(cells), dtype=bool)

    @property
    def radius(self) -> Fraction:
        return self.reach / self.steps

    @cached_property
    def cells(self) -> Positions:
        self.check_whole()
        cells = self.whole()
        return cells[self.is_needed(cells)]

    def __len__(self) -> int:
        return len(self.cells)

    def take(self, positions: Positions) -> Self:
        part = copy(self)
        part.cells = self.cells.take(positions, axis=0)
        return part

    def halved(self) -> Self:
        """The same hypotheses in cells half as wide, which halves the radius."""
        self.check_room(len(self) * 2**self.axes)
        finer = copy(self)
        finer.steps *= 2
        corners = lattice(1, *[2] * self.axes)
        doubled: Positions = self.cells * np.array([1, *[2] * self.axes])
        cells = (doubled[:, None] + corners).reshape(-1, self.axes + 1)
        finer.cells = cells[finer.is_needed(cells)]
        return finer

    def check_whole(self) -> None:
        if self.axes and self.steps > MOST_COORDINATES:  # even to count the cells may take long
            raise InputError(f"a cover of {brief(self.steps)} steps a side is too large for memory")
        self.check_room(self.whole_size())

    def check_room(self, size: int) -> None:
        """Refuse to make this many cells, if they would not fit."""
        most = MOST_COORDINATES // (self.axes + 1)
        if size > most:
            raise InputError(
                f"a cover of {brief(size)} hypotheses is too large for memory; "
                f"the limit is {most:,}"
            )
        if 2 * self.steps > MOST_STEPS:
            raise InputError("a cover this fine is beyond the precision of the drawn points")


class SweptGrid(Grid[H]):
    """A grid whose members are stretches, so that a sum over them is one sweep along the points."""

    @abstractmethod
    def weigh(self, points: Points, weights: Counts) -> tuple[Counts, Counts]:
        """The products of `weights`, which has a column a member, with the two of `bounds`."""

    def removed(self, points: Points, weights: Counts) -> Counts:
        """The weight of the members that an answer rules out: rows, by answers, by points."""
        surely, possibly = self.weigh(points, weights)
        return np.stack([surely, weights.sum(axis=1, keepdims=True) - possibly], axis=1)


def weight_below(places: Positions, weights: Counts, size: int) -> Counts:
    """For each row of weights and each v from 0 to `size`, the weight of the places below v."""
    totals = np.zeros((len(weights), size + 1), dtype=np.int64)
    for total, row in zip(totals, weights, strict=True):
        np.add.at(total[1:], places, row)
    return totals.cumsum(axis=1)


def lattice(*shape: int) -> Positions:
    """Every row of integers below `shape`, in increasing order."""
    return np.indices(shape).reshape(len(shape), -1).T
