"""The paper's definitions, given their meaning by `impl`."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cache, cached_property, partial
from typing import Any, Generic, NamedTuple, cast

import numpy as np

from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.core.edges import Edges
from splitindex.impl.core.hypothesis_class import H, HypothesisClass
from splitindex.impl.index import splitting_index
from splitindex.impl.metrics.distributions import Cells
from splitindex.theory import definitions as the
from splitindex.theory.language.enclosure import Enclosure
from splitindex.theory.language.evaluation import Values

Family = Callable[[int], Any]


class EdgeCase(NamedTuple):
    """An edge set, an accuracy, and the centre of the ball that holds the edges, if any."""

    edges: Edges[Any]
    epsilon: Fraction
    centre: Any = None


class CellModel(Generic[H]):
    """A class, seen through the cells of some of its hypotheses (which must be hashable).

    A point of the statement is the position of a cell. That is exact for any formula that
    tells points apart only by these hypotheses. Give other `cells` to choose the points.
    """

    def __init__(
        self, space: HypothesisClass[H], hypotheses: Iterable[H], cells: Cells | None = None
    ) -> None:
        self.space = space
        self.hypotheses = list(dict.fromkeys(hypotheses))
        self.cells = space.cells(self.hypotheses) if cells is None else cells
        self._long = cache(lambda pairs, epsilon: _multiset(space, pairs).longer_than(epsilon))
        self._survivors = cache(
            lambda edges: [side.tolist() for side in edges.survivors(self.cells.points)]
        )
        self._splits = cache(lambda edges, rho: edges.splits(self.cells.points, rho).tolist())
        self._mass = cache(Edges.splitting_mass)

    @cached_property
    def labels(self) -> dict[H, list[bool]]:
        rows = self.space.predict(self.hypotheses, self.cells.points).tolist()
        return dict(zip(self.hypotheses, rows, strict=True))

    def long_edges(self, n: int, u: Family, v: Family, epsilon: Fraction) -> Edges[H]:
        return self._long(tuple((u(i), v(i)) for i in range(n)), epsilon)

    def primitives(self) -> Values:
        """Labels and masses alone. With these, every definition is evaluated by unfolding it."""
        return {
            the.POINT: dict(enumerate(self.cells.masses)),
            the.HYPOTHESIS: self.hypotheses,
            the.label: lambda h, x: self.labels[h][x],
            the.position: lambda x: self.cells.points[x],
            the.threshold_of: lambda h: h,
            the.low: lambda h: h.low,
            the.high: lambda h: h.high,
        }

    def values(self) -> Values:
        """The primitives, and for each definition of section 2.2 the code that computes it."""
        long = self.long_edges
        return {
            **self.primitives(),
            the.distance: cache(self.space.distance),
            the.long_edges: lambda *q: long(*q).size,
            the.survivors: lambda n, u, v, e, x, b: self._surviving(long(n, u, v, e), b)[x],
            the.cut: lambda n, u, v, e, x: self._cut(long(n, u, v, e))[x],
            the.expected_cut: lambda *q: self._expected_cut(long(*q)),
            the.splits: lambda n, u, v, e, x, rho: self._splits(long(n, u, v, e), rho)[x],
            the.splitting_mass: lambda n, u, v, e, rho: self._mass(long(n, u, v, e), rho),
        }

    def is_splittable(
        self,
        members: Callable[[H], bool],
        rho: Fraction,
        epsilon: Fraction,
        tau: Fraction,
        *,
        distinct: bool = False,
    ) -> bool:
        """Whether those of these hypotheses that are members are splittable, by the exact index.

        If `distinct`, only the edge sets in which no pair repeats count.
        """
        rows = [self.labels[hypothesis] for hypothesis in filter(members, self.hypotheses)]
        if not 0 < tau <= 1 or not rows:
            return tau <= 1
        table = Table(np.array(rows), self.cells.masses)
        if rho > 1:  # which only the empty edge set allows
            return not table.long_edges(epsilon).size
        found = splitting_index(table, epsilon, tau, time_limit=None)
        if distinct and found.lower < rho and any(count > 1 for *_, count in found.named_witness):
            found = splitting_index(table, epsilon, tau, edges="set", time_limit=None)
        return Enclosure(found.lower, found.upper) >= rho

    def decided_by_solver(self) -> Values:
        """Both senses of splittable, over all edge sets among these hypotheses."""
        on_sets = partial(self.is_splittable, distinct=True)
        return {the.splittable: self.is_splittable, the.set_splittable: on_sets}

    def _surviving(self, edges: Edges[H], answer: bool) -> list[int]:
        ones, zeros = self._survivors(edges)
        return cast(list[int], ones if answer else zeros)

    def _cut(self, edges: Edges[H]) -> list[int]:
        return [
            edges.size - ones - zeros for ones, zeros in zip(*self._survivors(edges), strict=True)
        ]

    def _expected_cut(self, edges: Edges[H]) -> Fraction:
        pairs = zip(self.cells.masses, self._cut(edges), strict=True)
        return sum((mass * cut for mass, cut in pairs if mass), Fraction(0))


def _multiset(space: HypothesisClass[H], pairs: Sequence[tuple[H, H]]) -> Edges[H]:
    counts = Counter(pairs)
    return Edges(space, counts, counts.values())


def family(pairs: Iterable[tuple[Any, Any]]) -> Values:
    """An edge set as the statements see it: n, u and v."""
    listed = list(pairs)
    return {the.n: len(listed), the.u: lambda i: listed[i][0], the.v: lambda i: listed[i][1]}


def edge_values(case: EdgeCase, cells: Cells | None = None) -> tuple[CellModel[Any], Values, bool]:
    """The model of an edge set, the values of n, u, v, ε and h, and whether Q_ε is empty."""
    edges, epsilon, centre = case
    model = CellModel(edges.space, edges.ends if centre is None else [centre, *edges.ends], cells)
    values = {**model.values(), **family(edges), the.epsilon: epsilon, the.h: centre}
    long = model.long_edges(values[the.n], values[the.u], values[the.v], epsilon)
    return model, values, not long.size


def anything(_: object) -> bool:
    return True


def decided_by_solver(table: Table) -> Values:
    """`Splittable` over all edge sets of the table's members, by the exact index."""
    return CellModel(table, table.hypotheses).decided_by_solver()
