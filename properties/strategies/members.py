"""A few members of a class, for each class that has exact cells."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple

from hypothesis import strategies as st

from splitindex.impl.classes.circle.arc import Arc
from splitindex.impl.classes.circle.hypotheses import Circle
from splitindex.impl.classes.lifted.hypotheses import LiftedCircle
from splitindex.impl.classes.lifted.plane import DOWN, UP, Plane
from splitindex.impl.classes.line.hypotheses import Intervals, Thresholds
from splitindex.impl.classes.line.interval import EMPTY, Interval
from splitindex.impl.classes.sphere.hypotheses import Sphere
from splitindex.impl.core.hypothesis_class import HypothesisClass
from splitindex.properties.strategies.common import shares
from splitindex.properties.strategies.line import distributions
from splitindex.properties.strategies.tables import tables


class Members(NamedTuple):
    """At least three hypotheses of the class. They must be hashable, and may repeat."""

    space: HypothesisClass[Any]
    hypotheses: list[Any]


def members(
    spaces: st.SearchStrategy[Any], hypotheses: Callable[[Any], st.SearchStrategy[Any]]
) -> st.SearchStrategy[Members]:
    """One of the classes, with three to five members from `hypotheses(space)`."""
    return spaces.flatmap(
        lambda space: st.lists(hypotheses(space), min_size=3, max_size=5).map(
            lambda chosen: Members(space, chosen)
        )
    )


# The grids are coarse, so that ends often meet each other and the atoms.
_POSITIONS = st.integers(-1, 12).map(lambda quarter: Fraction(quarter, 4))
_TURNS = shares(zero=True, one=True, steps=12)
_INTERVALS = st.tuples(_POSITIONS, _POSITIONS).map(lambda ends: Interval(*sorted(ends)))
_ARCS = st.builds(Arc, _TURNS, _TURNS)
_PLANES = st.builds(Plane, _TURNS, _TURNS) | st.sampled_from([UP, DOWN])

MEMBERS = {
    "tables": members(tables(), lambda table: st.sampled_from(table.hypotheses)),
    "thresholds": members(distributions().map(Thresholds), lambda _: _POSITIONS),
    "intervals": members(distributions().map(Intervals), lambda _: _INTERVALS | st.just(EMPTY)),
    "the circle": members(st.just(Circle()), lambda _: _ARCS),
    "the lifted circle": members(shares(zero=True).map(LiftedCircle), lambda _: _PLANES),
    "the sphere in the plane": members(st.just(Sphere(2)), lambda _: shares(zero=True)),
}
