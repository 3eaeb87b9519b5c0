"""That drawn hypotheses differ, and that the class's distance between them is a pseudometric."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import permutations
from typing import NamedTuple

from numpy.random import Generator

from splitindex.impl.base.errors import InputError
from splitindex.impl.core.hypothesis_class import shown
from splitindex.impl.sampling.measuring import exact_distance
from splitindex.impl.sampling.partition import Partition
from splitindex.properties.engine.property import Binding, Floor, Property
from splitindex.properties.engine.status import Tally
from splitindex.properties.engine.trials import Trials
from splitindex.properties.kit.check import Space, Trial
from splitindex.properties.kit.contract.geometry import GROUP, SAMPLE, draw_group
from splitindex.theory import definitions as the
from splitindex.theory.ledger import LEDGER

GROUPS = 25
TRIANGLES = 40
ROUNDING = Fraction(1, 10**12)
CORNERS = range(3)


def variety(space: Space, rng: Generator) -> int:
    """Some two drawn hypotheses differ on a point."""
    for _ in range(GROUPS):
        group = [space.draw_hypothesis(rng) for _ in range(GROUP)]
        labels = Partition.of(space, group, rng, SAMPLE).labels
        if (labels != labels[0]).any():
            return 1
    raise InputError(
        f"draw_hypothesis must vary, but {GROUPS * GROUP} draws all label the points alike, "
        f"as {shown(space, group[0])} does"
    )


class Triangle(NamedTuple):
    corners: list[str]
    sides: dict[tuple[int, int], Fraction]


def pseudometric(trial: Trial) -> None:
    """The ledger's claim, with the class's own distance for d."""

    def instances(_: object) -> Iterator[Triangle]:
        for _ in range(trial.wanted(TRIANGLES)):
            yield from _triangles(trial.space, trial.rng)

    few = Floor(1, 1)  # a small class has few triangles
    prop = Property("drawn triangles", instances, _bind, few, inner_steps=False)
    search = Trials(LEDGER["pseudometric"], prop, seed=0).run(trial.profile)
    trial.result.tallies.append(Tally(prop.name, search.cases, search.least_slack))
    trial.result.failures += [search.failure] if search.failure else []


def _triangles(space: Space, rng: Generator) -> Iterator[Triangle]:
    """Three drawn hypotheses, in each order."""
    group = draw_group(space, rng, len(CORNERS))
    stated = [
        [exact_distance(space, h, g) or Fraction(float(space.distance(h, g))) for g in group]
        for h in group
    ]
    for order in permutations(CORNERS):
        sides = {(a, b): stated[order[a]][order[b]] for a in CORNERS for b in CORNERS}
        yield Triangle([shown(space, group[corner]) for corner in order], sides)


def _bind(triangle: Triangle, _: object) -> Binding:
    """A miss by a float's rounding is no case."""
    d, (h, g, f) = triangle.sides, CORNERS
    corners = {the.h: h, the.g: g, the.f: f}
    misses = d[h, f] - d[h, g] - d[g, f], abs(d[h, g] - d[g, h]), abs(d[h, h])
    if 0 < max(misses) < ROUNDING:
        return Binding({the.distance: lambda *_: 0, **corners}, trivial=True)
    return Binding({the.distance: lambda *ends: d[ends], **corners})
