"""The ledger's claims that hold for every class, on small tables cut from a given one.

The statements and their bindings are the ledger's. Only the instances are made here, from a plain
generator: the ledger's strategies take three times as long on these tables, for fewer cases.
"""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from itertools import islice
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.random import Generator

from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.core.edges import Edges
from splitindex.impl.core.geometry import diameter, disagreement_region
from splitindex.impl.sampling.discretisation import Discretisation
from splitindex.impl.sampling.measuring import exact_distance, has_distance
from splitindex.impl.sampling.partition import Partition
from splitindex.properties.claims import discussion, metric, theorem_2, theorem_4
from splitindex.properties.claims.corollary_3 import bind_star, bind_star_labels
from splitindex.properties.claims.lemma_1 import bind_lemma_1
from splitindex.properties.engine.judge import Cause, Failure
from splitindex.properties.engine.property import Binding, Floor, Property
from splitindex.properties.engine.status import Tally
from splitindex.properties.engine.trials import Trials
from splitindex.properties.kit.check import Space, Trial
from splitindex.properties.kit.contract.geometry import draw_group
from splitindex.properties.models.figure_3 import Figure3Task
from splitindex.properties.models.splitting import EdgeCase
from splitindex.properties.strategies.common import HAIR
from splitindex.properties.strategies.members import Members
from splitindex.properties.strategies.tables import TableStar
from splitindex.theory import definitions as the
from splitindex.theory.claims.claim import Claim
from splitindex.theory.language.syntax import conjuncts
from splitindex.theory.ledger import LEDGER

T = TypeVar("T")

POINTS = 200  # for a class without cells
CASES, USES, PATIENCE = 200, 5, 10  # a table serves for several instances
ROUNDING = Fraction(1, 10**12)


class Cut(Discretisation[Any]):
    """A few hypotheses of the class. It prints with them, so that a failure shows them."""

    def __init__(self, space: Space, rng: Generator, size: int) -> None:
        drawn = draw_group(space, rng, size)
        super().__init__(space, drawn, Partition.of(space, drawn, rng, POINTS))
        self.space = space
        self._text = f"{super().__repr__()} of {self.names}"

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


def star(table: Table, rng: Generator) -> TableStar:
    """A centre, and as many leaves with disjoint disagree sets as a random order gives."""
    centre, *others = rng.permutation(len(table.labels)).tolist()
    leaves, taken = [], np.zeros(table.labels.shape[1], dtype=bool)
    for leaf in others:
        if not (taken & (differs := table.labels[leaf] != table.labels[centre])).any():
            leaves.append(leaf)
            taken |= differs
    lengths = [table.distance(centre, leaf) for leaf in leaves]
    epsilon = min(lengths) * pick(rng, 1 - HAIR, share(rng))
    return TableStar(table.subset([centre, *leaves]), len(leaves), epsilon, max(lengths))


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
        return Binding({the.distance: lambda *_: 0, the.h: h, the.g: g, the.f: f}, trivial=True)
    return Binding({the.distance: lambda *ends: d[ends], the.h: h, the.g: g, the.f: f})


def asked(stretch: Fraction, table: Table, rng: Generator) -> metric.Asked:
    return metric.Asked(
        members(table, rng), rng.integers(99, size=rng.integers(3)).tolist(), stretch
    )


def edge(table: Table, rng: Generator) -> metric.Edge:
    return metric.Edge(
        members(table, rng), 2, share(rng), 1 - HAIR, pick(rng, Fraction(1), 1 - HAIR)
    )


def lemma_1(table: Table, rng: Generator) -> tuple[EdgeCase, Fraction, Fraction]:
    return edge_case(table, rng), share(rng), Fraction(1)


def corollary_3(table: Table, rng: Generator) -> tuple[TableStar, Fraction, Fraction]:
    found = star(table, rng)
    return found, (1 + HAIR) / found.leaves, share(rng)


def queries(table: Table, rng: Generator) -> theorem_2.AskedPoints:
    return theorem_2.AskedPoints(edge_case(table, rng), rng.integers(99, size=4).tolist())


def plain(table: Table) -> Table:
    """Each row's disagree set with the first, which changes no distance and leaves fewer points.

    The optimal learner is found by listing all labellings of the points.
    """
    weights = np.array(table.distribution.weights, dtype=object)
    partition = Partition(
        table.labels != table.labels[0], np.arange(len(weights)), weights, exact=True
    )
    return Table(partition.labels, partition.weights)


def contest(table: Table, rng: Generator) -> tuple[theorem_2.Contest, Edges[int], Fraction]:
    edges, epsilon, _ = edge_case(small := plain(table), rng)
    budget = pick(rng, 1, 0)
    return theorem_2.Contest(small, epsilon, draws=budget, queries=budget), edges, share(rng)


def star_labels(table: Table, rng: Generator) -> tuple[TableStar, int]:
    found = star(table, rng)
    return found._replace(table=plain(found.table)), int(rng.integers(found.leaves))


def covering(table: Table, rng: Generator) -> theorem_4.Covering:
    return theorem_4.Covering(table, share(rng) / 2, table.draw_hypothesis(rng))


def problem(covered: bool, table: Table, rng: Generator) -> Figure3Task:
    target, epsilon = table.draw_hypothesis(rng), share(rng) / 4
    if diameter(table, table.hypotheses) <= epsilon:  # Figure 3 would ask nothing, so zoom in
        disputed = disagreement_region(table, table.hypotheses)
        table = Table(table.labels[:, disputed.points], disputed.masses)
    return Figure3Task(table, target, epsilon, share(rng), Fraction(1, 2), Fraction(1, 2), covered)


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
        Source(partial(asked, Fraction(1)), metric.bind_narrow),
        Source(partial(asked, 1 - HAIR), metric.bind_wide, clause=1),
    ],
    "footnote-2-repaired": [Source(edge, metric.bind_edge)],
    "lemma-1": [Source(lemma_1, bind_lemma_1)],
    "lemma-1-sharp": [Source(lemma_1, bind_lemma_1)],
    "theorem-2-adversary": [Source(queries, theorem_2.bind_queries)],
    "theorem-2-repaired": [Source(contest, theorem_2.bind_hard_target, size=3, cases=40)],
    "corollary-3": [Source(corollary_3, bind_star, size=10)],
    "corollary-3-labels-repaired": [
        Source(star_labels, partial(bind_star_labels, fine=True), size=4, cases=40),
        Source(star_labels, partial(bind_star_labels, fine=False), clause=1, size=4, cases=40),
    ],
    "cover-size": [Source(covering, theorem_4.bind_covering, size=12)],
    "theorem-4-finite": [Source(partial(problem, False), theorem_4.bind_run, cases=40)],
    "theorem-4": [Source(partial(problem, True), theorem_4.bind_run, cases=40)],
    "teaching": [
        Source(
            lambda table, rng: (table, edge_case(table, rng).epsilon),
            discussion.bind_teaching,
            clause=clause,
            size=4,
            cases=25,
        )
        for clause in range(4)
    ],
    "good-chance": [
        Source(lambda table, rng: (edge_case(table, rng), share(rng)), discussion.bind_table)
    ],
}


def examine(claim_id: str, trial: Trial) -> None:
    """Test the statement on the class. Its proof is the ledger's business, and is not rerun."""
    claim, result = LEDGER[claim_id], trial.result
    searches = [_search(claim, source, trial) for source in SOURCES[claim_id]]
    result.tallies += [Tally(s.prop.name, s.cases, s.least_slack) for s in searches]
    # A class need not hold a case of each part: thresholds have no star of three spokes.
    starved = [s for s in searches if s.failure and s.failure.cause is Cause.TOO_FEW_CASES]
    result.failures += [s.failure for s in searches if s.failure and s not in starved]
    parts = len(conjuncts(claim.statement))
    if len(starved) == len(searches):
        reason = "starved: no instance met the premises; does draw_hypothesis vary enough?"
        result.failures.append(Failure(Cause.TOO_FEW_CASES, reason))
    elif len(searches) - len(starved) < parts:
        tested = " and ".join(str(s.prop.clause + 1) for s in searches if s not in starved)
        result.notes.append(f"only part {tested} of {parts}")


def _search(claim: Claim, source: Source, trial: Trial) -> Trials:
    space, profile, rng, _ = trial

    def instances(_: object) -> Iterator[Any]:
        wanted = trial.wanted(source.cases)
        cuts = (Cut(space, rng, source.size) for _ in range(PATIENCE * wanted // USES))
        made = (source.make(cut, rng) for cut in cuts if len(cut.labels) > 1 for _ in range(USES))
        return islice(made, wanted)

    name, few = "tables of drawn hypotheses", Floor(1, 1)  # a small class has few cases
    prop = Property(name, instances, source.bind, few, source.clause, source.inner_steps)
    return Trials(claim, prop, int(rng.integers(2**32))).run(profile)
