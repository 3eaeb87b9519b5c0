"""Two parts of a round of Figure 3, on inputs built for them: its choice, and its sampled edges."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import product

import numpy as np

from splitindex.impl.base.arrays import Counts, Points, Positions
from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.learners.figure_3.edge_sources import sample_long_pairs
from splitindex.impl.learners.figure_3.loop import EdgeSource, cut_edges
from splitindex.impl.learners.oracle import Oracle, Pool
from splitindex.impl.learners.run import QueryStep
from splitindex.impl.metrics.distances import ArcMetric
from splitindex.properties.models.agreement import AS_OFTEN, agree, compared, observed
from splitindex.theory.language.evaluation import Values

ROUNDS = {**agree("queries", "sampled_edges"), **AS_OFTEN}

_LEFT = np.array([3, 3, 5, 5, *[9] * 26])  # by point: four are useful, in two ties
_QUERIES, _DRAWS, _BATCH, _CANDIDATES, _SAMPLED = 60, 12, 3, 3, 4000


class _Scored(EdgeSource):
    """Nine edges, of which each point always leaves as many. It is done after `_QUERIES`."""

    length, size, answers = Fraction(1, 2), 9, 0

    @property
    def done(self) -> bool:
        return self.answers == _QUERIES

    def batches(self, points: Points) -> Iterator[Positions]:
        return iter(np.array_split(np.arange(len(points)), range(_BATCH, len(points), _BATCH)))

    def left(self, points: Points) -> Counts:
        return np.asarray(_LEFT[points])

    def answer(self, point: Points, label: bool) -> QueryStep:
        self.answers += 1
        return QueryStep(point.item(), label)


def _choices(rng: np.random.Generator) -> tuple[list[list[int]], list[list[int]]]:
    """Each round's query, and the first best useful point of the batches that it should see."""
    pools: list[Pool] = []
    table = Table([[0] * len(_LEFT)])
    oracle = Oracle.of_target(table, 0, seed=int(rng.integers(2**62)), log=pools)
    list(cut_edges(oracle, _Scored(), _DRAWS, _CANDIDATES))
    rounds, drawn = [], 0
    while drawn < len(pools):
        seen: list[int] = []
        asked: list[int] = []
        while len(seen) < _DRAWS and np.sum(_LEFT[seen] < 9) < _CANDIDATES:
            pool, drawn = pools[drawn], drawn + 1
            asked += [len(seen) + position for position in pool.queried]
            for start in range(0, len(pool), _BATCH):
                if np.sum(_LEFT[seen] < 9) < _CANDIDATES:
                    seen += pool.points[start : start + _BATCH].tolist()
        rounds.append((asked, [int(_LEFT[seen].argmin())] if _LEFT[seen].min() < 9 else []))
    return [asked for asked, _ in rounds], [best for _, best in rounds]


def round_values(size: int, rng: np.random.Generator) -> Values:
    """Among `size` nested arcs, the long edges join three short ones to three long ones."""
    short, long = [0, size // 2, size - 2], [1, size // 2 + 1, size - 1]
    lengths = np.full((1, size), 2)
    lengths[0, short], lengths[0, long] = 1, 3
    metric = ArcMetric(np.zeros_like(lengths), lengths, 8, [1], 8)
    pairs = sample_long_pairs(metric, Fraction(1, 8), _SAMPLED, rng)
    counts = Counter(map(frozenset, pairs.T.tolist()))
    edges = list(map(frozenset, product(short, long)))
    hits = [counts[edge] for edge in edges]
    results = compared(
        queries=_choices(rng), sampled_edges=((sum(hits), counts.total()), (_SAMPLED, _SAMPLED))
    )
    return {**results, **observed([Fraction(1, len(edges))] * len(edges), hits, _SAMPLED)}
