"""What a grid says of its cells, beside what the class says of the hypotheses in them."""

from fractions import Fraction
from math import ceil
from typing import Any, NamedTuple

import numpy as np

from splitindex.impl.base.arrays import Points
from splitindex.impl.classes.circle.grid import ArcGrid
from splitindex.impl.classes.lifted.hypotheses import LiftedCircle
from splitindex.impl.classes.line.hypotheses import LineClass
from splitindex.impl.classes.sphere.hypotheses import Sphere
from splitindex.impl.core.covers import grid_within, is_short
from splitindex.impl.core.grids import Grid, SweptGrid
from splitindex.impl.core.hypothesis_class import HypothesisClass, provides
from splitindex.impl.learners.figure_3.crowded import SweptEdges, SweptMembers
from splitindex.impl.learners.figure_3.edge_sources import AllEdges, AllMembers
from splitindex.impl.sampling.confidence import clopper_pearson
from splitindex.properties.models.cells import Cells, alone
from splitindex.theory import definitions as the
from splitindex.theory.language.enclosure import PI, root
from splitindex.theory.language.evaluation import Values

POINTS, MANY_POINTS = 128, 2000
MOST_BUILT, MOST_SWEPT = 3000, 300
LENGTHS = Fraction(1, 7), Fraction(3, 11), Fraction(5, 7)  # no two normals of a grid are so apart


class GridCase(NamedTuple):
    space: HypothesisClass[Any]
    steps: int
    hypotheses: list[Any]


def distance(space: HypothesisClass[Any], first: Any, second: Any) -> Fraction:
    """Exact, or on a sphere a rational that is surely no less."""
    if isinstance(space, Sphere):
        return space.distance_bounds(first, second)[1]
    return space.distance(first, second)


def _labels_as_its_members(case: GridCase, grid: Grid[Any], rng: np.random.Generator) -> bool:
    """On drawn points, and on the exact points of cells."""
    space, part = case.space, alone(case.space, grid, case.hypotheses)

    def agrees(points: Points) -> bool:
        labels = space.predict(list(part), points)
        kinds = {column.tobytes() for column in labels[:, part.distinct(points)].T}
        is_distinct = kinds == {column.tobytes() for column in labels.T}
        return is_distinct and np.array_equal(part.predict(points), labels)

    if not provides(space, "cells"):
        return agrees(space.draw_points(rng, POINTS))
    cells = space.cells([*part, *case.hypotheses])
    exact = cells.where(map(bool, cells.masses)).points  # a grid ignores ends that have no mass
    drawn = space.draw_points(rng, POINTS)
    if isinstance(grid, ArcGrid):  # half of the angles are the floats nearest the ends of arcs
        drawn.reshape(POINTS, -1)[::2, 0] = rng.integers(grid.turn, size=POINTS // 2) / grid.turn
    return agrees(drawn) and agrees(exact)


def _bounds_hold_the_cell(case: GridCase, grid: Grid[Any], rng: np.random.Generator) -> bool:
    points = case.space.draw_points(rng, POINTS)
    surely, possibly = alone(case.space, grid, case.hypotheses).bounds(points)
    labels = case.space.predict(case.hypotheses, points)
    return bool(((surely <= labels) & (labels <= possibly)).all())


def _bounds_are_tight(case: GridCase, grid: Grid[Any], rng: np.random.Generator) -> bool:
    """A cell leaves a mass of at most twice its radius in doubt. On a sphere its corners decide."""
    part, points = (
        alone(case.space, grid, case.hypotheses),
        case.space.draw_points(rng, MANY_POINTS),
    )
    surely, possibly = part.bounds(points)
    if provides(case.space, "cells"):
        doubts = int((possibly & ~surely).sum(axis=1).max())
        return clopper_pearson(doubts, MANY_POINTS)[0] <= 2 * grid.radius
    centres = np.array(list(part))[:, None]
    to_corner = np.where(abs(centres) == 1, 0, np.sign(points) / grid.steps)
    least, most = (np.sum((centres + way * to_corner) * points, axis=2) for way in (-1, 1))
    return bool(surely[least > 1e-9].all() and not possibly[most < -1e-9].any())


def _measures_as_the_class(case: GridCase, grid: Grid[Any], rng: np.random.Generator) -> bool:
    """Some rows and columns of the long edges, in the whole grid if that can be built."""
    if grid.whole_size() > MOST_BUILT:
        grid = alone(case.space, grid, case.hypotheses)
    metric, (top, left) = grid.metric(), rng.integers(max(1, len(grid) - 3), size=2).tolist()
    rows, columns = slice(top, top + 4), slice(left, left + 4)
    lengths = np.array([[distance(case.space, h, g) for g in grid[columns]] for h in grid[rows]])
    return all(np.array_equal(metric.is_long(d, rows, columns), lengths > d) for d in LENGTHS)


def _holds_every_cell(case: GridCase, grid: Grid[Any], _: np.random.Generator) -> bool:
    """The whole grid, and the halves of each hypothesis's own cell."""
    space, _steps, hypotheses = case
    if grid.whole_size() > MOST_BUILT:
        return True
    halves = [Cells(space, alone(space, grid, [h]).halved()) for h in hypotheses]
    return (
        all(map(Cells(space, grid).hold, hypotheses))
        and all(map(Cells.hold, halves, hypotheses))
        and 2 * halves[0].radius == grid.radius
        and len(np.unique(grid.cells, axis=0)) == len(grid) <= grid.whole_size()
    )


def _keeps_what_fits(case: GridCase, grid: Grid[Any], rng: np.random.Generator) -> bool:
    """A large grid takes these answers in several batches, and only the last ones are news."""
    if grid.whole_size() > MOST_BUILT:
        return True
    points = case.space.draw_points(rng, 8)
    answers = case.space.label(case.hypotheses[0], points)
    surely, possibly = grid.bounds(points)
    fits = ((surely <= answers) & (answers <= possibly)).all(axis=1)
    order = np.r_[np.zeros(len(grid), dtype=int), np.arange(8)]
    return np.array_equal(grid.allowing(points[order], answers[order]).cells, grid.cells[fits])


def _sweeps_as_it_labels(case: GridCase, grid: Grid[Any], rng: np.random.Generator) -> bool:
    """Its sums are exact, and they find the best and the useful points that labels find."""
    if not isinstance(grid, SweptGrid) or grid.whole_size() > MOST_SWEPT:
        return True
    first, points = case.space.draw_points(rng, 6), case.space.draw_points(rng, 32)
    grid = grid.allowing(first, case.space.label(case.hypotheses[0], first))
    weights = rng.integers(1000, size=(2, len(grid)))
    plain, swept = (kind(grid, LENGTHS[0], cautious=True) for kind in (AllEdges, SweptEdges))
    left, bound = plain.left(points), swept.left(points)
    return (
        np.array_equal(grid.weigh(points, weights), weights @ np.array(grid.bounds(points)))
        and np.array_equal(SweptMembers(plain).left(points), AllMembers(plain).left(points))
        and np.array_equal(bound == bound.min(), left == left.min())
        and np.array_equal(bound < plain.size, left < plain.size)
        and bool((bound >= left).all() and bound.min() == left.min())
    )


def _is_the_coarsest(case: GridCase, grid: Grid[Any], _: np.random.Generator) -> bool:
    """A cover of the grid's radius is this grid, and a finer one is the next."""
    radii = grid.radius, grid.radius * Fraction(999, 1000)
    found = [grid_within(case.space, radius).steps for radius in radii]
    return found == [case.steps, case.steps + 1]


def _has_its_radius(case: GridCase, grid: Grid[Any], _: np.random.Generator) -> bool:
    """The radius, times the steps, is how far a hypothesis's ends can move within a cell."""
    space, reach = case.space, grid.radius * case.steps
    if isinstance(space, LineClass):
        an_end = Fraction(5, 4) if space.distribution.atoms else Fraction(1, 2)
        return reach == an_end * grid.axes
    if provides(space, "cells"):
        return reach == (Fraction(3, 2) if isinstance(space, LiftedCircle) else 1)
    return 10**4 * reach == ceil(10**4 * root(grid.axes) / PI) + 1


def _is_counted(case: GridCase, grid: Grid[Any], _: np.random.Generator) -> bool:
    if grid.whole_size() > MOST_BUILT:
        return True
    size = case.space.cover_size(grid.radius)
    limits = 1 + size // 9, max(1, size - 1), size
    shorts = [is_short(case.space, grid.radius, most) for most in limits]
    return size == len(grid.whole()) and shorts == [size <= most for most in limits]


_FACTS = {
    "that the grid labels points as its members do": _labels_as_its_members,
    "that a cell's bounds hold each hypothesis in it": _bounds_hold_the_cell,
    "that a cell's bounds are no wider than they need be": _bounds_are_tight,
    "that the grid's long edges are the class's": _measures_as_the_class,
    "that the grid and its halves hold each hypothesis": _holds_every_cell,
    "that answers leave just the cells that may fit them": _keeps_what_fits,
    "that a sweep scores points as their labels do": _sweeps_as_it_labels,
    "that a grid's radius is no larger than its cells need": _has_its_radius,
    "that a cover is counted rightly": _is_counted,
    "that a cover is the coarsest grid within its radius": _is_the_coarsest,
}
GRID_CHECKS = {
    name: the.variable(fact.__name__.title().replace("_", ""), the.BOOL)
    for name, fact in _FACTS.items()
}


def grid_facts(case: GridCase, grid: Grid[Any], rng: np.random.Generator) -> Values:
    """The words of `GRID_CHECKS`."""
    return {GRID_CHECKS[name]: fact(case, grid, rng) for name, fact in _FACTS.items()}
