"""Thresholds: on generated edge sets, on all edge sets of grids, and past their constants."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from hypothesis import strategies as st

from splitindex.impl.classes.line.constructions import median_region, spaced_intervals
from splitindex.impl.classes.line.hypotheses import Thresholds
from splitindex.impl.core.edges import Edges
from splitindex.impl.metrics.distributions import LineDistribution
from splitindex.properties.engine.property import Binding, Floor, Profile, Property
from splitindex.properties.models.splitting import CellModel, EdgeCase, edge_values
from splitindex.properties.strategies.common import HAIR, open_unit, shares
from splitindex.properties.strategies.line import distributions, threshold_edges
from splitindex.properties.strategies.small_grids import bind_grid, threshold_grids
from splitindex.theory import definitions as the
from splitindex.theory.claims import thresholds as stated


def bind_thresholds(case: EdgeCase, _: object) -> Binding:
    model, values, trivial = edge_values(case)
    long = case.edges.longer_than(case.epsilon)
    start, stop = (-np.inf, np.inf) if trivial else median_region(long)
    return Binding(
        {**values, stated.in_median_region: lambda x: start <= model.cells.points[x] < stop},
        trivial,
    )


HALF = Fraction(1, 2)


def tight_edges(_: Profile) -> Iterator[EdgeCase]:
    """One edge barely over ε allows no larger τ, and two disjoint ones no larger ρ."""
    epsilon = Fraction(1, 4)
    for count in 1, 2:
        spans = spaced_intervals(LineDistribution(), count, epsilon * (1 + HAIR))
        yield EdgeCase(Edges(Thresholds(), spans), epsilon)


class Raised(NamedTuple):
    line: LineDistribution
    epsilon: Fraction
    rho: Fraction
    tau: Fraction


@st.composite
def raised_constants(draw: st.DrawFn) -> Raised:
    """One of ρ and τ above its value in `thresholds`, or now and then exactly at it."""
    epsilon = draw(open_unit()) / 2
    over = draw(st.sampled_from([HAIR, HAIR, HALF, Fraction(0)]))
    raises_rho = draw(st.booleans())
    lowered = draw(shares(one=True))
    rho, tau = (1 + over, lowered) if raises_rho else (lowered, 1 + over)
    return Raised(draw(distributions(atoms=False)), epsilon, rho / 2, tau * epsilon)


def bind_raised(case: Raised, _: object) -> Binding:
    length = case.epsilon + min(case.epsilon * HAIR, HALF - case.epsilon) / 2
    ends = [end for edge in spaced_intervals(case.line, 2, length) for end in edge]
    model = CellModel(Thresholds(case.line), ends)
    constants = {
        the.epsilon: case.epsilon,
        the.rho: case.rho,
        the.tau: case.tau,
        the.atomless: not case.line.atoms,
    }
    decided = {the.ALL_THRESHOLDS: True, **model.decided_by_solver()}
    return Binding({**model.values(), **constants, **decided})


PROPERTIES = {
    "thresholds": [
        Property("tight edge sets", tight_edges, bind_thresholds, Floor(2, 2)),
        Property("generated edge sets", threshold_edges(), bind_thresholds),
        Property(
            "all edge sets on grids", threshold_grids, bind_grid, Floor(50, 500), inner_steps=False
        ),
    ],
    "thresholds-tight": [Property("two disjoint edges", raised_constants(), bind_raised)],
}
