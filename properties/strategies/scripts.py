"""Samples that are written out, for the runs that chance would rarely give."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import cycle, islice, product
from typing import Any, NamedTuple

import numpy as np

from splitindex.impl.base.arrays import Points
from splitindex.impl.classes.circle.arc import Arc
from splitindex.impl.classes.circle.hypotheses import Circle
from splitindex.impl.classes.lifted.hypotheses import LiftedCircle
from splitindex.impl.classes.lifted.plane import DOWN, UP, Plane
from splitindex.impl.classes.line.hypotheses import Thresholds
from splitindex.properties.engine.property import Profile
from splitindex.properties.models.lifted import CoarseLiftedCircle
from splitindex.properties.models.runs import Task
from splitindex.properties.strategies.common import HAIR

HALF, QUARTER, TWENTIETH, HUNDREDTH = (Fraction(1, parts) for parts in (2, 4, 20, 100))


class Scripted:
    """Makes a class draw these points in order, again and again."""

    def __init__(self, script: Sequence[Any], *arguments: Any) -> None:
        super().__init__(*arguments)
        self.script = np.array(script, dtype=float)

    def __repr__(self) -> str:
        return f"{super().__repr__()} drawing {self.script.tolist()}"

    def draw_points(self, rng: np.random.Generator, count: int) -> Points:
        return np.resize(self.script, (count, *self.script.shape[1:]))


class ScriptedThresholds(Scripted, Thresholds):
    pass


class ScriptedCircle(Scripted, Circle):
    pass


class ScriptedLiftedCircle(Scripted, LiftedCircle):
    pass


class OnAtoms(NamedTuple):
    """A target under a distribution on a few points, which are the keys of `masses`."""

    space: type[ScriptedThresholds | ScriptedCircle]
    target: Any
    epsilon: Fraction
    delta: Fraction
    masses: dict[float, Fraction]


def _with_atoms(light: list[float], heavy: list[float], mass: Fraction) -> dict[float, Fraction]:
    """The light points have just over this mass, and the two heavy ones share the rest."""
    each = mass * (1 + HAIR)
    return dict.fromkeys(light, each) | dict.fromkeys(heavy, (1 - len(light) * each) / 2)


def _confidences(profile: Profile) -> list[Fraction]:
    return [TWENTIETH] if profile is Profile.QUICK else [HALF, QUARTER, TWENTIETH, HAIR]


def thresholds_on_atoms(profile: Profile) -> Iterator[OnAtoms]:
    """A run that misses the atom on either side of the target errs on it: that has chance 0.97δ."""
    for epsilon, delta in product([HUNDREDTH, TWENTIETH, QUARTER], _confidences(profile)):
        masses = _with_atoms([4, 5], [0, 20], epsilon)
        yield OnAtoms(ScriptedThresholds, Fraction(5), epsilon, delta, masses)


def arcs_on_atoms(profile: Profile) -> Iterator[OnAtoms]:
    """The same at both ends of an arc. It takes two missed atoms of mass ε/2 to err by over ε."""
    ends, epsilon = [15 / 64, 17 / 64, 47 / 64, 49 / 64], TWENTIETH
    for share, delta in product([Fraction(12, 25), HALF, Fraction(1)], _confidences(profile)):
        masses = _with_atoms(ends, [0, 1 / 2], share * epsilon)
        yield OnAtoms(ScriptedCircle, Arc(QUARTER, HALF), epsilon, delta, masses)


def thin_arcs(profile: Profile) -> Iterator[Task]:
    """The wait for both labels comes nearest to its bound as the smaller class shrinks."""
    parts = [2, 20] if profile is Profile.QUICK else range(2, 31)
    for length in (Fraction(1, part) for part in parts):
        yield from (
            Task(Circle(), Arc(0, side), TWENTIETH, QUARTER) for side in {length, 1 - length}
        )


def longest_searches() -> Task:
    """Of m = 128 points, 64 and 62 are on the two ways, and each search goes its longest path."""
    script = [0, 65 / 128, *(step / 128 for step in range(1, 128) if step != 65)]
    target = Arc(Fraction(1, 256), Fraction(65, 128))
    return Task(ScriptedCircle(script), target, Fraction(1, 23), QUARTER)


_INSET = Fraction(1, 1024)


def points_at_cell_edges(profile: Profile) -> Iterator[Task]:
    """Every point, and the target's boundary, is at one edge of its cell or the other.

    So the direction is missed by up to two cells, and with it a cap of up to four. J goes through
    each remainder by 4, since a quarter turn is rounded to whole cells.
    """
    sides, turned = [_INSET, 1 - _INSET], [2 * _INSET, 1 - 2 * _INSET]
    for cells in range(9, 13 if profile is Profile.QUICK else 41):
        thin = [(4 + side * 8 * _INSET) / cells for side in (-1, 1)]
        caps = [*thin, *(1 - cap for cap in thin)]
        for insets in product(sides, sides):
            script = [
                ((cell + inset) / cells, height)
                for height, inset in enumerate(insets)
                for cell in range(cells)
            ]
            space = ScriptedLiftedCircle(script, HUNDREDTH)
            for cell, offset, cap in product([2, cells - 2], turned, caps):
                target = Plane((cell + offset) / cells + QUARTER, cap)
                yield Task(space, target, Fraction(4, cells), Fraction(9, 10))


def _empty_cells() -> Iterator[Task]:
    """Samples that miss a circle, and some that point the wrong way, as most cells are empty."""
    halves = [(step / 4, height) for step in range(4) for height in (0, 1)]
    scripts = [halves[:1], halves[1:2], halves[:2], halves[:5], halves[1:4] + halves[6:]]
    for script, step in product(scripts, range(3)):
        target = Plane(Fraction(step, 3), HALF)
        yield Task(ScriptedLiftedCircle(script, HALF), target, Fraction(4, 9), Fraction(9, 10))


def small_pools(profile: Profile) -> Iterator[Task]:
    """Planes to learn from few draws. On the coarse circle, points repeat and lie on boundaries."""
    yield from _empty_cells()
    spaces = [LiftedCircle(HALF), LiftedCircle(Fraction(3, 5)), CoarseLiftedCircle(HALF)]
    accuracies = [Fraction(3, 4), *(Fraction(4, cells) for cells in range(9, 13))]
    caps = [Fraction(eighths, 8) for eighths in (0, 1, 2, 4, 6, 7, 8)]
    targets = [UP, DOWN, *(Plane(Fraction(3 * step, 8), caps[step % 7]) for step in range(14))]
    varied = zip(cycle(spaces), cycle(targets), cycle(accuracies))
    for repeat, (space, target, epsilon) in enumerate(
        islice(varied, 32 if profile is Profile.QUICK else 2000)
    ):
        yield Task(space, target, epsilon, Fraction(9, 10), repeat)
