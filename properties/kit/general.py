"""The ledger's claims that hold for every class, on small tables cut from a given one.

The statements and their bindings are the ledger's. Only the instances are made here.
"""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.random import Generator

from impl.census import Census, shown
from impl.classes.table import Table
from impl.discretisation import Discretisation
from impl.edges import Edges
from properties.claims import basics, core, discussion
from properties.kit.check import Space, Trial
from properties.kit.geometry import draw_group
from properties.kit.measuring import exact_distance, has_distance
from properties.property import Binding, Floor, Property
from properties.search import Search
from properties.strategies.common import HAIR, EdgeCase
from properties.strategies.members import Members
from properties.strategies.tables import Star
from properties.verification import Tally
from theory import ledger

T = TypeVar("T")

POINTS = 200  # for a class without cells
CASES, USES, PATIENCE = 200, 5, 10  # a table serves for several instances
ROUNDING = Fraction(1, 10**12)


class Cut(Discretisation[Any]):
    """A few hypotheses of the class. It prints with them, so that a failure shows them."""

    def __init__(self, space: Space, rng: Generator, size: int) -> None:
        drawn = draw_group(space, rng, size)
        super().__init__(space, drawn, Census.of(space, drawn, rng, POINTS))
        self.space = space
        self._text = f"{super().__repr__()} of {[shown(space, h) for h in self.members]}"

    def __repr__(self) -> str:
        return self._text


def pick(rng: Generator, *choices: T) -> T:
    return choices[rng.integers(len(choices))]


def share(rng: Generator) -> Fraction:
    return Fraction(int(rng.integers(1, 24)), 24)


def members(table: Table, rng: Generator) -> Members:
    return Members(table, np.resize(rng.permutation(len(table.labels)), 5).tolist())


def edge_case(table: Table, rng: Generator) -> EdgeCase:
    """A few edges, with ε under the length of the first."""
    pairs = [rng.permutation(len(table.labels))[:2].tolist() for _ in range(rng.integers(1, 6))]
    edges = Edges(table, [(a, b) for a, b in pairs], rng.integers(1, 4, len(pairs)).tolist())
    return EdgeCase(edges, table.distance(*pairs[0]) * pick(rng, 1 - HAIR, share(rng)))


def star(table: Table, rng: Generator) -> Star:
    """A centre, and as many leaves with disjoint disagree sets as a random order gives."""
    centre, *others = rng.permutation(len(table.labels)).tolist()
    leaves, taken = [], np.zeros(table.labels.shape[1], dtype=bool)
    for leaf in others:
        if not (taken & (differs := table.labels[leaf] != table.labels[centre])).any():
            leaves.append(leaf)
            taken |= differs
    lengths = [table.distance(centre, leaf) for leaf in leaves]
    epsilon = min(lengths) * pick(rng, 1 - HAIR, share(rng))
    return Star(table.subset([centre, *leaves]), len(leaves), epsilon, max(lengths))


class Triangle(NamedTuple):
    table: Cut
    corners: list[int]


def bind_triangle(case: Triangle, _: object) -> Binding:
    """d is the class's own distance if it has one. A miss by a float's rounding is no case."""
    table, (h, g, f, *_others) = case
    space = table.space

    def stated(first: int, second: int) -> Fraction:
        ends = table.members[first], table.members[second]
        return exact_distance(space, *ends) or Fraction(float(space.distance(*ends)))

    distance = stated if has_distance(space) else table.distance
    d = {(a, b): distance(a, b) for a in (h, g, f) for b in (h, g, f)}
    misses = d[h, f] - d[h, g] - d[g, f], abs(d[h, g] - d[g, h]), abs(d[h, h])
    if 0 < max(misses) < ROUNDING:
        return Binding({"d": lambda *_: 0, "h": h, "g": g, "f": f}, trivial=True)
    return Binding({"d": lambda *ends: d[ends], "h": h, "g": g, "f": f})


def asked(stretch: Fraction, table: Table, rng: Generator) -> basics.Asked:
    return basics.Asked(
        members(table, rng), rng.integers(99, size=rng.integers(3)).tolist(), stretch
    )


def edge(table: Table, rng: Generator) -> basics.Edge:
    return basics.Edge(
        members(table, rng), 2, share(rng), 1 - HAIR, pick(rng, Fraction(1), 1 - HAIR)
    )


def lemma_1(table: Table, rng: Generator) -> tuple[EdgeCase, Fraction, Fraction]:
    return edge_case(table, rng), share(rng), Fraction(1)


def corollary_3(table: Table, rng: Generator) -> tuple[Star, Fraction, Fraction]:
    found = star(table, rng)
    return found, (1 + HAIR) / found.leaves, share(rng)


class Source(NamedTuple):
    """How to make an instance of one clause from a table of `size` hypotheses, and to bind it."""

    make: Callable[[Any, Generator], Any]
    bind: Callable[[Any, Generator], Binding]
    clause: int = 0
    size: int = 6
    inner_steps: bool = True
    cases: int = CASES


SOURCES = {
    "pseudometric": [
        Source(
            lambda table, rng: Triangle(table, members(table, rng).hypotheses[:3]),
            bind_triangle,
            inner_steps=False,
        )
    ],
    "diameter": [
        Source(partial(asked, stretch), partial(basics.bind_version_space, clause=clause), clause)
        for clause, stretch in enumerate([Fraction(1), 1 - HAIR])
    ],
    "footnote-2-repaired": [Source(edge, basics.bind_edge)],
    "lemma-1": [Source(lemma_1, core.bind_lemma_1)],
    "lemma-1-sharp": [Source(lemma_1, core.bind_lemma_1)],
    "corollary-3": [Source(corollary_3, core.bind_star, size=10)],
    "teaching": [
        Source(
            lambda table, rng: (table, edge_case(table, rng).epsilon),
            discussion.bind_teaching,
            size=4,
            cases=100,
        )
    ],
    "good-chance": [
        Source(lambda table, rng: (edge_case(table, rng), share(rng)), discussion.bind_table)
    ],
}


def examine(claim_id: str, trial: Trial) -> None:
    """Test the statement on the class. Its proof is the ledger's business, and is not rerun."""
    space, profile, rng, result = trial

    def instances(source: Source, _: object) -> Iterator[Any]:
        made = 0
        for _try in range(PATIENCE * trial.wanted(source.cases) // USES):
            table = Cut(space, rng, source.size)
            if len(table.labels) > 1:
                yield from (source.make(table, rng) for _ in range(USES))
                made += USES
            if made >= trial.wanted(source.cases):
                return

    for source in SOURCES[claim_id]:
        name, few = "tables of drawn hypotheses", Floor(1, 1)  # a small class has few cases
        listed = partial(instances, source)
        prop = Property(name, listed, source.bind, few, source.clause, source.inner_steps)
        search = Search(ledger.claim(claim_id), prop, int(rng.integers(2**32))).run(profile)
        result.tallies.append(Tally(name, search.cases, search.least_slack))
        if search.failure:
            result.failures.append(search.failure)
