"""Targets to learn, with an accuracy and a confidence. Many are at the edge of their class."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from typing import Any

import numpy as np
from hypothesis import strategies as st

from splitindex.impl.base.arrays import Points
from splitindex.impl.classes.circle.arc import Arc
from splitindex.impl.classes.circle.hypotheses import Circle
from splitindex.impl.classes.lifted.hypotheses import LiftedCircle
from splitindex.impl.classes.lifted.plane import DOWN, UP, Plane
from splitindex.impl.classes.line.hypotheses import Intervals, Thresholds
from splitindex.impl.classes.line.interval import Interval
from splitindex.impl.classes.sphere.hypotheses import Sphere
from splitindex.impl.classes.table import families
from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.core.hypothesis_class import HypothesisClass
from splitindex.properties.models.runs import Task
from splitindex.properties.strategies.common import HAIR, shares
from splitindex.properties.strategies.line import distributions

_DELTAS = st.sampled_from([Fraction(1, 4), Fraction(1, 20), Fraction(9, 10)])
_ANYWHERE = shares(zero=True, one=True)
_LENGTHS = _ANYWHERE | st.sampled_from([HAIR, 1 - HAIR])


def _accuracies(finest: int) -> st.SearchStrategy[Fraction]:
    return st.integers(7, 3 * finest).map(lambda thirds: Fraction(3, thirds))


@st.composite
def threshold_tasks(draw: st.DrawFn) -> Task:
    """A target may sit on an atom, or beyond all the mass."""
    line = draw(distributions())
    target = line.quantile(draw(_ANYWHERE)) + HAIR * draw(st.sampled_from([0, 0, 1]))
    return Task(Thresholds(line), target, draw(_accuracies(100)), draw(_DELTAS))


@st.composite
def interval_tasks(draw: st.DrawFn) -> Task:
    line, mass = draw(distributions()), (1 + 3 * draw(_ANYWHERE)) / 4
    start = draw(_ANYWHERE) * (1 - mass)
    target = Interval(line.quantile(start), line.quantile(start + mass))
    return Task(Intervals(line), target, draw(_accuracies(100)), draw(_DELTAS))


def circle_tasks(*spaces: Circle) -> st.SearchStrategy[Task]:
    targets = st.builds(Arc, _ANYWHERE, _LENGTHS)
    return st.builds(
        Task, st.sampled_from([Circle(), *spaces]), targets, _accuracies(16), _DELTAS, st.just(0)
    )


class CoarseCircle(Circle):
    """It draws from 16 angles, so that points repeat, and fall on the ends of arcs."""

    def __repr__(self) -> str:
        return "CoarseCircle()"

    def draw_points(self, rng: np.random.Generator, count: int) -> Points:
        return rng.integers(16, size=count) / 16


def few_draws(tasks: st.SearchStrategy[Task], finest: int) -> st.SearchStrategy[Task]:
    """The same targets, at an accuracy and a confidence that take few draws."""

    def eased(task: Task, epsilon: Fraction, delta: Fraction) -> Task:
        return task._replace(epsilon=epsilon, delta=delta)

    deltas = st.sampled_from([Fraction(1, 4), Fraction(9, 10)])
    return st.builds(eased, tasks, _accuracies(finest), deltas)


def lifted_tasks(finest: int) -> st.SearchStrategy[Task]:
    spaces = st.sampled_from([2, 3, 10]).map(lambda odds: LiftedCircle(Fraction(1, odds)))
    targets = st.builds(Plane, _ANYWHERE, _LENGTHS) | st.sampled_from([UP, DOWN])
    return st.builds(Task, spaces, targets, _accuracies(finest), _DELTAS, st.just(0))


WITH_CELLS: list[HypothesisClass[Any]] = [Thresholds(), Intervals(), Circle(), LiftedCircle()]
WITH_CELLS += [Sphere(2), families.intervals(8, [1, 2, 3, 5, 8, 1, 1, 3])]
BUILT_IN = [*WITH_CELLS, Sphere(3)]


class CoarseSphere(Sphere):
    """It draws from six points, so that they repeat, often before they span a cone."""

    def __repr__(self) -> str:
        return "CoarseSphere()"

    def draw_points(self, rng: np.random.Generator, count: int) -> Points:
        return super().draw_points(np.random.default_rng(0), 6)[rng.integers(6, size=count)]

    def draw_hypothesis(self, rng: np.random.Generator) -> Any:
        return Sphere(3).draw_hypothesis(rng)


def drawn_targets(
    spaces: list[HypothesisClass[Any]], count: int, epsilon: Fraction, delta: Fraction
) -> Iterator[Task]:
    """So many targets of each class, which are the same in every run."""
    for space, repeat in product(spaces, range(count)):
        target = space.draw_hypothesis(np.random.default_rng(repeat))
        yield Task(space, target, epsilon, delta, repeat)


def cube(rows: int) -> Table:
    """Row h has the binary digits of h, on points of even mass."""
    return Table(np.arange(rows)[:, None] >> np.arange((rows - 1).bit_length()) & 1 == 1)


def misleading(light: Fraction) -> Table:
    """Ten singletons, half of which are 1 on a light point too, and a twin of the last that is.

    That point splits the singletons best, and the twin's label there removes its neighbour.
    """
    rows = np.c_[np.eye(10, dtype=bool)[[*range(10), 9]], [*[True] * 5, *[False] * 5, True]]
    return Table(rows, [*[(1 - light) / 10] * 10, light])
