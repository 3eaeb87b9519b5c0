"""Lemma 1, Corollary 3, thresholds and intervals: on generated edge sets, and on all of them."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import permutations, product
from typing import Any, NamedTuple, cast

import numpy as np
from hypothesis import strategies as st

from impl.classes.line import Intervals
from impl.classes.table import Table
from impl.constructions import Boxes, median_region
from impl.edges import star
from impl.geometry import ball
from properties.binding import World, anything, decided_by_solver, edge_values
from properties.grids import bind_grid, interval_grids, threshold_grids
from properties.property import Binding, Floor, Profile, Property
from properties.strategies.common import HAIR, EdgeCase, open_unit
from properties.strategies.line import interval_edges, threshold_edges, tiled_intervals
from properties.strategies.tables import Star, all_classes, stars, table_edges


def lemma_1_values(epsilon: Fraction, alpha: Fraction, reach: Fraction) -> dict[str, Any]:
    """For the sharp form, τ is `reach` times its printed bound. Over 1 the premise fails."""
    tau = reach * alpha * epsilon / (1 - (1 - alpha) * epsilon)
    return {"ε": epsilon, "α": alpha, "τ": tau, "S": anything}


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


@st.composite
def star_cases(draw: st.DrawFn) -> tuple[Star, Fraction, Fraction]:
    """A star with ρ and τ. One ρ in five is exactly 1/N, just outside the premise."""
    drawn = draw(stars())
    over = draw(st.sampled_from([HAIR, HAIR, Fraction(0), Fraction(1, 4), Fraction(1)]))
    return drawn, (1 + over) / drawn.leaves, draw(open_unit())


def bind_star(instance: tuple[Star, Fraction, Fraction], _: object) -> Binding:
    (table, leaves, epsilon, radius), rho, tau = instance
    spokes = star(table, 0, range(1, leaves + 1))
    members = ball(table, table.hypotheses, 0, radius)
    values = {
        **World(table, table.hypotheses).values(),
        **decided_by_solver(table),
        "H": anything,
        "InBall": members.__contains__,
        "r": radius,
        "N": spokes.size,
        "h0": spokes.pairs[0][0],
        "leaf": lambda i: spokes.pairs[i][1],
        "ε": epsilon,
        "ρ": rho,
        "τ": tau,
    }
    return Binding(values)


def bind_thresholds(case: EdgeCase, _: object) -> Binding:
    world, values, trivial = edge_values(case)
    long = case.edges.longer_than(case.epsilon)
    start, stop = (-np.inf, np.inf) if trivial else median_region(long)
    return Binding(
        {**values, "InMedianRegion": lambda x: start <= world.cells.points[x] < stop}, trivial
    )


def bind_intervals(case: EdgeCase, _: object) -> Binding:
    world, values, trivial = edge_values(case)
    boxes = Boxes(cast(Intervals, case.edges.space).distribution, case.centre, 4 * case.epsilon)
    between = {
        "Between": lambda x: boxes.is_between(world.cells.points.item(x)),
        "MassBetween": boxes.between().mass,
    }
    return Binding({**values, **between}, trivial)


_ANY_EDGES = st.one_of(table_edges(), table_edges(), threshold_edges(), interval_edges())
_REACH = st.sampled_from([Fraction(1)] * 4 + [Fraction(1, 2), 1 + HAIR, Fraction(5, 4)])
LEMMA_1 = [
    Property("generated edge sets", st.tuples(_ANY_EDGES, open_unit(), _REACH), bind_lemma_1),
    Property("all edge sets of small classes", small_classes, bind_small_class, inner_steps=False),
]
PROPERTIES = {
    "lemma-1": LEMMA_1,
    "lemma-1-sharp": LEMMA_1,
    "corollary-3": [Property("generated stars", star_cases(), bind_star)],
    "thresholds": [
        Property("generated edge sets", threshold_edges(), bind_thresholds),
        Property(
            "all edge sets on grids", threshold_grids, bind_grid, Floor(50, 500), inner_steps=False
        ),
    ],
    "intervals": [
        Property("generated edge sets", interval_edges(), bind_intervals),
        Property(
            "five edges that tile a window", tiled_intervals(), bind_intervals, Floor(10, 200)
        ),
        Property(
            "all edge sets on grids", interval_grids, bind_grid, Floor(20, 100), inner_steps=False
        ),
    ],
}
