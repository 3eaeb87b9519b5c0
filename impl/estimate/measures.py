"""Lower bounds on the measures of any class, each shown by its own members and points.

A shattered set or a star among some members is one in the class. The teaching dimensions and the
optimal number of queries of a drawn table bound nothing, so they are left out.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import compress, islice
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.random import Generator

from splitindex.impl.base.arrays import Points
from splitindex.impl.base.clock import Clock, Stopped
from splitindex.impl.base.errors import InputError
from splitindex.impl.base.exact import Number, whole
from splitindex.impl.core.hypothesis_class import H, HypothesisClass
from splitindex.impl.estimate.adversary import sample_size
from splitindex.impl.estimate.gathering import varied_centres
from splitindex.impl.estimate.result import ask
from splitindex.impl.estimate.watching import watched
from splitindex.impl.measures.columns import Columns
from splitindex.impl.measures.search import AnytimeSearch, steps
from splitindex.impl.measures.star import StarSearch
from splitindex.impl.measures.vc import VCSearch
from splitindex.impl.sampling.discretisation import discretise
from splitindex.impl.sampling.measuring import length_bounds, mass_bounds
from splitindex.impl.sampling.partition import Partition

N = TypeVar("N", int, Fraction)

HYPOTHESES, POINTS, STEPS = 4000, 100, 20_000
CENTRES, NEIGHBOURS = 4, 200


class Shown(NamedTuple):
    """Members of the class, and for a shattered set or a star the points that they label."""

    hypotheses: list[Any]
    points: Points | None = None


@dataclass(frozen=True)
class AtLeast(Generic[N]):
    """The witness shows `lower`. There is an `upper` only if the class declares one."""

    lower: N
    upper: N | None = None
    witness: Shown | None = field(default=None, repr=False)

    @property
    def exact(self) -> bool:
        return self.lower == self.upper


@dataclass
class ClassMeasures:
    """The first hypothesis of a star, and of a ball that disagrees, is its centre."""

    vc_dimension: AtLeast[int]
    star_number: AtLeast[int]
    disagreement_coefficient: AtLeast[Fraction] | None
    stopped: bool = True


def measure_class(
    space: HypothesisClass[H], epsilon: Number | None, seed: int, clock: Clock
) -> ClassMeasures:
    """With no cells, the disagreement coefficient rests on about 2,000 confidence intervals."""
    radius = None if epsilon is None else ask(space, epsilon, None, None, None).epsilon
    rng, declared = np.random.default_rng(whole(seed, "the seed")), space.vc_dimension
    found = ClassMeasures(
        AtLeast(0, declared), AtLeast(0), AtLeast(Fraction(0)) if radius else None
    )
    timed = watched(space, clock.check)
    with suppress(Stopped):
        table = discretise(timed, HYPOTHESES, POINTS, seed=seed)
        columns = Columns(table.labels)
        vc, star = VCSearch(columns), StarSearch(columns)
        for size in _growth(vc, clock):
            if declared is not None and size > declared:
                raise InputError(
                    f"{type(space).__name__} shatters {size} points, "
                    f"but its vc_dimension is {declared}"
                )
            points, rows = vc.bracket.witness
            shattering = Shown([table.members[row] for row in rows], table.points[points])
            found.vc_dimension = AtLeast(size, declared, shattering)
        for size in _growth(star, clock):
            centre, points, leaves = star.bracket.witness
            members = [table.members[row] for row in (centre, *leaves)]
            found.star_number = AtLeast(size, None, Shown(members, table.points[points]))
        if radius:
            for bound in _balls(timed, radius, rng):
                found.disagreement_coefficient = bound
        found.stopped = False
    return found


def _growth(search: AnytimeSearch[int, Any], clock: Clock) -> Iterator[int]:
    """Each new lower bound of the search, within a fixed number of steps."""
    size = 0
    for _ in islice(steps(search.task()), STEPS):
        if search.bracket.lower > size:
            yield (size := search.bracket.lower)
        clock.check()


def _balls(
    space: HypothesisClass[H], radius: Fraction, rng: Generator
) -> Iterator[AtLeast[Fraction]]:
    """Rising bounds on P(DIS(B(h, r)))/r. One sample chooses the members, and another weighs."""
    best, size = Fraction(0), sample_size(radius)
    for centre in varied_centres(space, rng)[:CENTRES]:
        near = [space.draw_near(rng, centre, radius) for _ in range(NEIGHBOURS)]
        near += [space.draw_hypothesis(rng) for _ in range(NEIGHBOURS)]
        spokes = [(0, leaf) for leaf in range(1, len(near) + 1)]
        lengths = length_bounds(space, [centre, *near], spokes, rng, size)
        members = [centre, *compress(near, (most <= radius for _, most in lengths))]
        partition = Partition.of(space, members, rng, size)
        mass, _ = mass_bounds(partition, (partition.labels != partition.labels[0]).any(axis=0))
        if mass > best:
            best = mass
            yield AtLeast(mass / radius, None, Shown(members))
