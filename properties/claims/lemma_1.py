"""Lemma 1: on generated edge sets, and on all edge sets of small classes."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import compress, pairwise, permutations, product
from typing import NamedTuple

import numpy as np
from hypothesis import strategies as st

from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.core.edges import Edges, star
from splitindex.properties.engine.property import Binding, Floor, Profile, Property
from splitindex.properties.models.agreement import agree, compared
from splitindex.properties.models.splitting import (
    EdgeCase,
    anything,
    decided_by_solver,
    edge_values,
)
from splitindex.properties.strategies.common import HAIR, open_unit
from splitindex.properties.strategies.line import interval_edges, threshold_edges
from splitindex.properties.strategies.specimens import Specimens, exact_specimens
from splitindex.properties.strategies.tables import all_classes, table_edges
from splitindex.theory import definitions as the
from splitindex.theory.claims.claim import A_LITTLE
from splitindex.theory.language.evaluation import Values


def lemma_1_values(epsilon: Fraction, alpha: Fraction, reach: Fraction) -> Values:
    """For the sharp form, τ is `reach` times its printed bound. Over 1 the premise fails."""
    tau = reach * alpha * epsilon / (1 - (1 - alpha) * epsilon)
    return {the.epsilon: epsilon, the.alpha: alpha, the.tau: tau, the.S: anything}


def bind_lemma_1(instance: tuple[EdgeCase, Fraction, Fraction], _: object) -> Binding:
    case, alpha, reach = instance
    _, values, trivial = edge_values(case)
    return Binding({**values, **lemma_1_values(case.epsilon, alpha, reach)}, trivial)


class SmallClass(NamedTuple):
    table: Table
    epsilon: Fraction
    alpha: Fraction


def small_classes(profile: Profile) -> Iterator[SmallClass]:
    """Every class on up to 3 points (4 up to symmetry, if thorough), ε just under each distance."""
    sizes = (1, 2, 3) if profile is Profile.QUICK else (1, 2, 3, 4)
    alphas = [Fraction(1, 2)] if profile is Profile.QUICK else [HAIR, Fraction(1, 2), 1 - HAIR]
    for points in sizes:
        weights = [(1,) * points]
        if profile is Profile.THOROUGH:
            weights += sorted(set(permutations((1, 1, 2, 5)[-points:])) - set(weights))
        for rows, masses in product(all_classes(points, up_to_symmetry=points > 3), weights):
            table = Table(rows, masses)
            lengths = {table.distance(*pair) for pair in product(table.hypotheses, repeat=2)}
            for length, alpha in product(sorted(lengths - {0}), alphas):
                yield SmallClass(table, length * (1 - HAIR), alpha)


def bind_small_class(case: SmallClass, _: object) -> Binding:
    return Binding(
        {**decided_by_solver(case.table), **lemma_1_values(case.epsilon, case.alpha, Fraction(1))}
    )


def tight_stars(_: Profile) -> Iterator[tuple[EdgeCase, Fraction, Fraction]]:
    """One point cuts all spokes, and each other point just too few. The sharp τ is then the truth.

    It is within 1% of αε once there are over 101 spokes.
    """
    for spokes in 3, 120:
        rows = [[False] * (spokes + 1), *([True, *row] for row in np.eye(spokes, dtype=bool))]
        table = Table(rows, [1] * (spokes + 1))
        epsilon, rho = table.distance(0, 1) * (1 - HAIR**2), (1 + HAIR**2) / spokes
        case = EdgeCase(star(table, 0, table.hypotheses[1:]), epsilon)
        yield from ((case, 1 - rho / epsilon, reach) for reach in (Fraction(1), 1 + A_LITTLE))


def heavy_edges(_: Profile) -> Iterator[tuple[Specimens, int]]:
    """The multiplicities add up to a few, or to more than 64 bits hold."""
    return product(exact_specimens(), [1, 2**61])


def bind_heavy(instance: tuple[Specimens, int], _: object) -> Binding:
    """A path through the specimens. The statement sees each of its edges once."""
    case, scale = instance
    pairs, rho = list(pairwise(case.hypotheses)), Fraction(1, 4)
    weights = [scale * (1 + edge % 3) for edge in range(len(pairs))]
    edges, ends = Edges(case.space, pairs, weights), np.array(case.labels(case.points))
    ones, zeros = (
        [sum(compress(weights, column)) for column in (side[:-1] & side[1:]).T]
        for side in (ends, ~ends)
    )
    split = [1 - Fraction(left, sum(weights)) for left in map(max, ones, zeros)]
    results = compared(
        survivors=([side.tolist() for side in edges.survivors(case.points)], [ones, zeros]),
        split=(edges.split(case.points), split),
        best_splitter=(edges.best_splitter(case.points), split.index(max(split))),
        splitting_mass=(
            edges.splitting_mass(rho),
            sum(compress(case.masses, [share >= rho for share in split])),
        ),
    )
    light = EdgeCase(Edges(case.space, pairs), HAIR)
    return Binding({**bind_lemma_1((light, rho, Fraction(1)), None).values, **results})


_ANY_EDGES = st.one_of(table_edges(), table_edges(), threshold_edges(), interval_edges())
_REACH = st.sampled_from([Fraction(1)] * 4 + [Fraction(1, 2), 1 + HAIR, Fraction(5, 4)])
LEMMA_1 = [
    Property(
        "stars that meet the bound", tight_stars, bind_lemma_1, Floor(2, 2), inner_steps=False
    ),
    Property("generated edge sets", st.tuples(_ANY_EDGES, open_unit(), _REACH), bind_lemma_1),
    Property("all edge sets of small classes", small_classes, bind_small_class, inner_steps=False),
]
_HEAVY = Property(
    "edges of any multiplicity, in each class",
    heavy_edges,
    bind_heavy,
    Floor(30, 30),
    inner_steps=False,
    checks=agree("survivors", "split", "best_splitter", "splitting_mass"),
)

PROPERTIES = {
    "lemma-1": [*LEMMA_1, _HEAVY],
    "lemma-1-sharp": LEMMA_1,
}
