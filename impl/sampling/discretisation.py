"""A finite table drawn from a class, for those who ask for one."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import Any, Generic

import numpy as np

from splitindex.impl.base.arrays import Labels, Points
from splitindex.impl.base.errors import InputError
from splitindex.impl.base.exact import Number, proportion, whole
from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.core.hypothesis_class import (
    H,
    HypothesisClass,
    checked_labels,
    provides,
    shown,
)
from splitindex.impl.sampling.partition import Partition, checked_points

TRIES = 4  # draws for each hypothesis wanted, since some are alike
LEAST_DRAWN = 4000
MOST_ON_CELLS = 64  # the cells of more hypotheses may be too many to list
MOST_LABELS = 10**8


class Discretisation(Table, Generic[H]):
    """Row i is the class's hypothesis `members[i]`, and column j its point `points[j]`.

    If `exact`, the columns are the class's own cells, and distances are the true ones.
    """

    def __init__(self, space: HypothesisClass[H], drawn: Sequence[H], partition: Partition) -> None:
        firsts: dict[bytes, int] = {}
        for position, row in enumerate(partition.labels):
            firsts.setdefault(row.tobytes(), position)
        super().__init__(
            partition.labels, partition.weights, names=[shown(space, h) for h in drawn]
        )
        self.members: list[H] = [drawn[position] for position in firsts.values()]
        self.points, self.exact = partition.points, partition.exact
        self.source = type(space).__name__
        self.drawn_points = None if partition.exact else partition.total

    @property
    def caveat(self) -> str:
        where = "their exact cells" if self.exact else f"{self.drawn_points:,} drawn points"
        return (
            f"holds only for a discretisation of {self.source}: "
            f"{len(self.members):,} of its hypotheses, on {where}"
        )


def caveat(space: HypothesisClass[Any]) -> dict[str, str]:
    """What a JSON result must add about the class that it was computed on."""
    return {"discretisation": space.caveat} if isinstance(space, Discretisation) else {}


def discretise(
    space: HypothesisClass[H],
    hypotheses: int = 2000,
    points: int = 4000,
    *,
    include: Iterable[H] = (),
    radius: Number | None = None,
    seed: int = 0,
) -> Discretisation[H]:
    """A table of at most so many hypotheses and points, drawn from the class.

    What is computed on the table holds for the table alone.

    Parameters
    ----------
    space : HypothesisClass
        Any class. It needs only its three abstract methods.
    hypotheses, points : int
        The most rows and columns. Equal rows become one, and so do equal columns.
    include : hypotheses of the class
        These are the first rows.
    radius : number, optional
        Draw the other hypotheses near the first of `include`, with the class's `draw_near`.
    seed : int
        The same seed draws the same table.

    Returns
    -------
    Table
        Row i is the class's hypothesis `members[i]`, and column j its point `points[j]`.

    Examples
    --------
    >>> from splitindex import Thresholds, discretise
    >>> table = discretise(Thresholds(), hypotheses=8, include=[0.25, 0.75])
    >>> len(table.members), table.distance(0, 1)
    (8, Fraction(1, 2))
    """
    if not isinstance(space, HypothesisClass):
        raise InputError(f"discretise needs an instance of a HypothesisClass, not {space!r}")
    hypotheses, points = whole(hypotheses, "hypotheses", 1), whole(points, "points", 1)
    seed = whole(seed, "seed")
    if hypotheses * max(points, LEAST_DRAWN) > MOST_LABELS:
        raise InputError(f"a discretisation holds at most {MOST_LABELS:,} labels")
    # Spawned, so that a learner's seed does not replay these draws.
    rng = np.random.default_rng(seed).spawn(3)[-1]
    drawn = list(include)
    if radius is not None and not drawn:
        raise InputError("a radius needs a centre: give one in `include`")
    reach = None if radius is None else proportion(radius, "the radius", zero=True, one=True)
    sample = checked_points(space, rng, max(points, LEAST_DRAWN))
    rows = [checked_labels(space, member, sample) for member in drawn]
    seen = {row.tobytes() for row in rows}
    for _ in range(TRIES * hypotheses):
        if len(drawn) >= hypotheses:
            break
        member = space.draw_near(rng, drawn[0], reach) if reach else space.draw_hypothesis(rng)
        if (row := checked_labels(space, member, sample)).tobytes() not in seen:
            seen.add(row.tobytes())
            drawn.append(member)
            rows.append(row)
    partition = _on_first_points(np.array(rows), sample, points)
    if provides(space, "cells") and len(drawn) <= MOST_ON_CELLS:
        on_cells = Partition.of_cells(space, drawn)
        partition = on_cells if len(on_cells.weights) <= points else partition
    return Discretisation(space, drawn, partition)


def _on_first_points(labels: Labels, sample: Points, columns: int) -> Partition:
    """On as many points of the sample as fit, given that equal columns become one."""

    def partition(size: int) -> Partition:
        return Partition.of_rows(labels[:, :size], sample[:size])

    sizes = range(columns + 1, len(sample) + 1)
    return partition(
        columns + bisect_right(sizes, columns, key=lambda n: len(partition(n).weights))
    )
