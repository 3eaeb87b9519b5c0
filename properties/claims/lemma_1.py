"""Lemma 1: on generated edge sets, and on all edge sets of small classes."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import permutations, product
from typing import NamedTuple

from hypothesis import strategies as st

from splitindex.impl.classes.table.hypotheses import Table
from splitindex.properties.engine.property import Binding, Profile, Property
from splitindex.properties.models.splitting import (
    EdgeCase,
    anything,
    decided_by_solver,
    edge_values,
)
from splitindex.properties.strategies.common import HAIR, open_unit
from splitindex.properties.strategies.line import interval_edges, threshold_edges
from splitindex.properties.strategies.tables import all_classes, table_edges
from splitindex.theory import definitions as the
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


_ANY_EDGES = st.one_of(table_edges(), table_edges(), threshold_edges(), interval_edges())
_REACH = st.sampled_from([Fraction(1)] * 4 + [Fraction(1, 2), 1 + HAIR, Fraction(5, 4)])
LEMMA_1 = [
    Property("generated edge sets", st.tuples(_ANY_EDGES, open_unit(), _REACH), bind_lemma_1),
    Property("all edge sets of small classes", small_classes, bind_small_class, inner_steps=False),
]


PROPERTIES = {
    "lemma-1": LEMMA_1,
    "lemma-1-sharp": LEMMA_1,
}
