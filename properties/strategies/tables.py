"""Finite classes, their edge sets, and stars."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import permutations, product
from typing import NamedTuple

import numpy as np
from hypothesis import strategies as st

from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.core.edges import Edges
from splitindex.properties.models.splitting import EdgeCase
from splitindex.properties.strategies.common import HAIR, multiplicities, open_unit, shares


def masses(points: int, *, zeros: bool = True) -> st.SearchStrategy[list[int]]:
    """Weights that are often even and sometimes very uneven. The first is never zero."""
    positive = [1, 1, 2, 3, 5, 17]
    rest = [st.sampled_from([*positive, 0] if zeros else positive)] * (points - 1)
    return st.tuples(st.sampled_from(positive), *rest).map(list)


def bit_rows(rows: list[int], points: int) -> list[list[int]]:
    return [[row >> column & 1 for column in range(points)] for row in rows]


@st.composite
def tables(draw: st.DrawFn, *, points: int = 6, hypotheses: int = 8, zeros: bool = True) -> Table:
    """A table of at most this size, in which the first two hypotheses are a positive way apart."""
    width = draw(st.integers(1, points))
    rows = draw(st.lists(st.integers(0, 2**width - 1), min_size=2, max_size=hypotheses))
    rows[1] = rows[1] & ~1 | ~rows[0] & 1
    return Table(bit_rows(rows, width), draw(masses(width, zeros=zeros)))


def accuracies(table: Table) -> st.SearchStrategy[Fraction]:
    """An ε in (0, 1): just under a distance in the table, exactly one, or any."""
    lengths = sorted({table.distance(0, other) for other in table.hypotheses} - {0})
    near = [length * (1 - HAIR) for length in lengths] + [
        length for length in lengths if length < 1
    ]
    return st.sampled_from(near) | open_unit()


@st.composite
def table_edges(draw: st.DrawFn) -> EdgeCase:
    table = draw(tables())
    member = st.sampled_from(table.hypotheses)
    edges = [
        (0, 1, draw(multiplicities())),
        *draw(st.lists(st.tuples(member, member, multiplicities()), max_size=7)),
    ]
    pairs = [(first, second) for first, second, _ in edges]
    weights = [weight for _, _, weight in edges]
    return EdgeCase(Edges(table, pairs, weights), draw(accuracies(table)))


class TableStar(NamedTuple):
    """Hypothesis 0 is the centre, and 1 to `leaves` end its spokes, each longer than ε."""

    table: Table
    leaves: int
    epsilon: Fraction
    radius: Fraction


@st.composite
def stars(draw: st.DrawFn, *, leaves: int = 5, others: int = 3) -> TableStar:
    """A star with disjoint disagree sets, among some other hypotheses."""
    count = draw(st.integers(1, leaves))
    # Each point belongs to one spoke's disagree set, or (as spoke `count`) to none.
    spoke_of = [*range(count), *draw(st.lists(st.integers(0, count), max_size=3))]
    width = len(spoke_of)
    weights = draw(masses(count, zeros=False)) + [draw(st.integers(0, 3)) for _ in spoke_of[count:]]
    row = st.integers(0, 2**width - 1)
    centre = draw(row)
    spokes = [sum(1 << x for x in range(width) if spoke_of[x] == leaf) for leaf in range(count)]
    rows = [centre, *(centre ^ spoke for spoke in spokes), *draw(st.lists(row, max_size=others))]
    table = Table(bit_rows(rows, width), weights)
    lengths = [table.distance(0, leaf + 1) for leaf in range(count)]
    radius = max(lengths) + draw(st.just(Fraction(0)) | shares())
    return TableStar(table, count, min(lengths) * draw(open_unit()), radius)


def all_classes(points: int, *, up_to_symmetry: bool = False) -> Iterator[list[list[int]]]:
    """The rows of every nonempty class on so many points.

    Up to symmetry, one class stands for all that permuting and flipping columns make of it.
    """
    rows = np.array(bit_rows(list(range(2**points)), points))
    classes = np.arange(1, 2 ** len(rows))
    members = classes[:, None] >> np.arange(len(rows)) & 1
    first_of_its_kind = np.ones(len(classes), dtype=bool)
    if up_to_symmetry:
        for order, flip in product(permutations(range(points)), rows):
            image = (rows[:, order] ^ flip) @ (1 << np.arange(points))
            first_of_its_kind &= classes <= members @ (1 << image)
    for chosen in members[first_of_its_kind]:
        yield rows[chosen == 1].tolist()
