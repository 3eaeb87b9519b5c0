"""The adversary of Theorem 2's proof, played against each of our learners."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import accumulate, pairwise, product
from typing import Any, NamedTuple

import numpy as np

from splitindex.impl.classes.circle.arc import Arc
from splitindex.impl.classes.circle.hypotheses import Circle
from splitindex.impl.classes.lifted.hypotheses import LiftedCircle
from splitindex.impl.classes.lifted.plane import Plane
from splitindex.impl.classes.line.hypotheses import Intervals, Thresholds
from splitindex.impl.classes.line.interval import EMPTY, Interval
from splitindex.impl.classes.sphere.hypotheses import Sphere
from splitindex.impl.classes.table import families as grids
from splitindex.impl.core.edges import Edges, star
from splitindex.impl.learners.catalogue import learn, learners_for
from splitindex.impl.learners.run import Run
from splitindex.impl.metrics.distributions import Cells
from splitindex.properties.engine.property import Binding, Profile
from splitindex.properties.models.splitting import CellModel, family
from splitindex.theory import definitions as the
from splitindex.theory.claims import theorem_2 as stated

ACCURACY, RISK = Fraction(1, 3), Fraction(1, 3)
"""What the learners are asked for. Coarse values keep their runs short."""


class Duel(NamedTuple):
    edges: Edges[Any]
    learner: str
    seed: int


def hard_edges(count: int, length: Fraction) -> Iterator[Edges[Any]]:
    """In each class, so many edges of about this length, whose disagree sets are disjoint."""
    starts = [Fraction(1, 10) + position * Fraction(4, 5 * count) for position in range(count)]
    steps = [Fraction(1, 3) + position * length / 2 for position in range(count + 1)]
    yield star(grids.singletons(count + 1, [length] * count + [1]), 0, range(1, count + 1))
    yield Edges(Thresholds(), pairwise(steps))
    yield Edges(Sphere(2), pairwise(steps))
    yield star(Intervals(), EMPTY, [Interval(start, start + length) for start in starts])
    yield star(Circle(), Arc(0, 0), [Arc(start, length) for start in starts])
    yield Edges(LiftedCircle(), [(Plane(start, 0), Plane(start, length)) for start in starts])
    yield Edges(LiftedCircle(), pairwise(Plane(0, cap) for cap in steps))


def duels(profile: Profile) -> Iterator[Duel]:
    """Edges too short for a learner to notice, and edges that it has to cut."""
    counts, seeds = ([3], [0]) if profile is Profile.QUICK else ([3, 7], [0, 1, 2])
    for count, seed in product(counts, seeds):
        for length in (Fraction(1, 10**4), Fraction(3, 4 * count)):
            for edges in hard_edges(count, length):
                yield from (Duel(edges, name, seed) for name in learners_for(edges.space))


def useless_prefix(splits: list[Fraction]) -> tuple[int, Fraction]:
    """The largest k, and a ρ < 1/k, such that none of the first k points ρ-splits."""
    worst = [Fraction(0), *accumulate(splits, max)]
    k = max(k for k, split in enumerate(worst) if k * split < 1)
    return k, (worst[k] + Fraction(1, k or 1)) / 2


def bind_duel(duel: Duel, rng: np.random.Generator) -> Binding:
    """The learner runs against the adversary, and then, with the same seed, on ends of edges."""
    edges, seed = duel.edges, int(rng.integers(2**32))

    def run(**labels: Any) -> Run[Any]:
        return learn(edges.space, duel.learner, ACCURACY, RISK, seed=seed, **labels)

    def majority(point: Any) -> bool:
        ones, zeros = edges.survivors(np.array([point]))
        return bool(ones[0] >= zeros[0])

    trace = run(oracle=majority).trace
    position = {step.point: t for t, step in enumerate(trace)}
    replay = cache(lambda target: run(target=target))
    queries = Cells(np.array(list(position)), [Fraction(0)] * len(trace)) if trace else None
    model = CellModel(edges.space, edges.ends, queries)  # the statement's points are the queries
    k, rho = useless_prefix(edges.split(model.cells.points)[: len(trace)])

    def asks(target: Any, t: int) -> int | None:
        steps = replay(target).trace
        return position.get(steps[t].point) if t < len(steps) else None

    values = {
        **model.values(),
        **family(edges),
        the.epsilon: 0,
        the.rho: rho,
        the.k: k,
        the.asked: lambda t: t,
        stated.majority_of: lambda *arguments: trace[arguments[-1]].answer,
        stated.asks: asks,
        stated.finished: k == len(trace),
        # As text, since a threshold may be infinite.
        stated.returns: lambda target: repr(replay(target).hypothesis),
    }
    return Binding(values, trivial=not k)
