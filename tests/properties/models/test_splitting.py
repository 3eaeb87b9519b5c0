"""Each definition of `theory`, evaluated from labels and masses alone, agrees with `impl`."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.core.edges import Edges
from splitindex.properties.models.splitting import (
    EdgeCase,
    anything,
    decided_by_solver,
    edge_values,
    family,
)
from splitindex.properties.strategies.circle import arc_edges
from splitindex.properties.strategies.common import shares
from splitindex.properties.strategies.line import interval_edges, threshold_edges
from splitindex.properties.strategies.tables import table_edges
from splitindex.theory import definitions as the
from splitindex.theory.definitions import (
    Q,
    cut,
    distance,
    epsilon,
    long_edges,
    rho,
    splits,
    splitting_mass,
    survivors,
    u,
    v,
    x,
)
from splitindex.theory.definitions.splitting import expected_cut
from splitindex.theory.kernel.terms import normal
from splitindex.theory.language.evaluation import evaluate
from splitindex.theory.language.logic import FALSE, TRUE

DEFINED = [
    distance(u(0), v(0)),
    long_edges(*Q, epsilon),
    cut(*Q, epsilon, x),
    survivors(*Q, epsilon, x, TRUE),
    survivors(*Q, epsilon, x, FALSE),
    splits(*Q, epsilon, x, rho),
    splitting_mass(*Q, epsilon, rho),
    expected_cut(*Q, epsilon),
]


@settings(max_examples=60)
@given(
    st.one_of(table_edges(), threshold_edges(), interval_edges(), arc_edges()),
    shares(one=True),
    st.data(),
)
def test_definitions_agree_with_impl(case, share, data):
    fewer = case._replace(
        edges=Edges(case.edges.space, case.edges.pairs[:3], [2, 1, 1][: len(case.edges.pairs)])
    )
    _, values, _ = edge_values(fewer)
    values |= {rho: share, x: data.draw(st.sampled_from(list(values[the.POINT])))}
    for term in DEFINED:
        assert evaluate(term, values) == evaluate(normal(term), values)


def test_five_edges_that_a_point_splits_three_fifths():
    """As in the paper's Figure 2: one answer leaves two edges, the other one, and two are cut."""
    table = Table([[1, 0, 0], [1, 1, 0], [1, 0, 1], [0, 0, 0], [0, 1, 1]], [2, 1, 1])
    case = EdgeCase(Edges(table, [(0, 1), (0, 2), (3, 4), (1, 3), (2, 4)]), Fraction(1, 8))
    values = edge_values(case)[1] | {x: 0}
    known = [Fraction(1, 4), 5, 2, 2, 1, True, 1, Fraction(5, 2)]
    assert [evaluate(normal(term), values | {rho: Fraction(3, 5)}) for term in DEFINED] == known
    assert evaluate(normal(splitting_mass(*Q, epsilon, Fraction(61, 100))), values) == Fraction(
        1, 4
    )


def test_a_class_can_be_splittable_only_when_no_edge_repeats():
    rows = "00000", "00001", "01110", "10110", "11010", "11100"
    values = decided_by_solver(Table([list(map(int, row)) for row in rows]))
    asked = anything, Fraction(1, 2), Fraction(1, 10), Fraction(1, 5)
    assert values[the.set_splittable](*asked)
    assert not values[the.splittable](*asked)


@pytest.mark.parametrize(
    ("pairs", "distinct"),
    [
        ([(0, 1), (1, 2), (2, 2), (2, 2)], True),
        ([(0, 1), (0, 1)], False),
        ([(0, 1), (1, 0)], False),
    ],
)
def test_distinct_pairs(pairs, distinct):
    assert evaluate(the.distinct_pairs(*Q), family(pairs)) is distinct
