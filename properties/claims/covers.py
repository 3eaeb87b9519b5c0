"""The covers of every class: each hypothesis is near a member, and the size is Haussler's."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from hypothesis import strategies as st

from impl.classes.circle import Circle
from impl.classes.lifted import LiftedCircle
from impl.classes.line import Intervals, Thresholds
from impl.classes.sphere import Sphere
from impl.classes.table import Table
from impl.covers import as_cover
from impl.hypothesis_class import HypothesisClass
from properties.binding import anything
from properties.property import Binding, Floor, Profile, Property
from properties.strategies.common import HAIR, shares
from properties.strategies.members import MEMBERS, Members, members

PROBES = 64
CLASSES: list[HypothesisClass[Any]] = [Thresholds(), Intervals(), Circle(), LiftedCircle()]
CLASSES += map(Sphere, (1, 2, 3, 4, 10, 50))


class Covering(NamedTuple):
    space: HypothesisClass[Any]
    radius: Fraction
    hypothesis: Any = None


def sizes(space: HypothesisClass[Any]) -> dict[str, Any]:
    """The VC dimension and the covers' sizes, as the class declares them."""
    return {
        "H": anything,
        "dim": space.vc_dimension,
        "VCAtMost": lambda _, most: space.vc_dimension <= most,
        "HasCover": lambda _, radius, most: space.cover_size(radius) <= most,
    }


def bind_size(case: Covering, _: object) -> Binding:
    return Binding({**sizes(case.space), "r": case.radius, "M": case.space.cover_size(case.radius)})


def bind_covering(case: Covering, rng: np.random.Generator) -> Binding:
    space, radius, hypothesis = case
    cover = as_cover(space, space.cover(radius))
    # The order cannot change the verdict. Likely neighbours come first, to save exact distances.
    points = space.draw_points(rng, PROBES)
    order = np.argsort((cover.predict(points) != space.label(hypothesis, points)).sum(axis=1))

    def distance(first: Any, second: Any) -> Fraction:
        """Exact, or on a sphere a rational that is surely no less."""
        if isinstance(space, Sphere):
            return space.distance_bounds(first, second)[1]
        return space.distance(first, second)

    values = {
        "H": anything,
        "h": hypothesis,
        "r": radius,
        "d": distance,
        "N": len(cover),
        "M": space.cover_size(radius),
        "cover": lambda i: cover[int(order[i])],
    }
    return Binding(values)


def coverings(chosen: st.SearchStrategy[Members]) -> st.SearchStrategy[Covering]:
    return st.builds(
        lambda some, radius: Covering(some.space, radius, some.hypotheses[0]),
        chosen,
        shares(one=True, steps=12) | st.integers(2, 16).map(lambda steps: Fraction(1, steps)),
    )


def boundary_cases(_: Profile) -> Iterator[Covering]:
    """A sphere's pole, where its cells are widest, two rows about r apart, and thresholds."""
    for dimension, steps in product((3, 4), range(2, 12)):
        yield Covering(Sphere(dimension), Fraction(1, steps), (1.0,) + (0.0,) * (dimension - 1))
    for steps in range(2, 8):
        radius = Fraction(1, steps)
        for gap in radius, radius * (1 + HAIR):
            yield Covering(Table([[0, 0], [1, 0]], [gap, 1 - gap]), radius, 1)
        for place in range(4 * steps + 1):
            yield Covering(Thresholds(), radius, Fraction(place, 4 * steps))


def all_radii(_: Profile) -> Iterator[Covering]:
    for space, scale in product(CLASSES, (1, 2, 3, 10, 1000, 10**6, 10**12)):
        yield Covering(space, Fraction(1, scale))


def _normals(space: Sphere) -> st.SearchStrategy[tuple[float, ...]]:
    """Small whole coordinates often lie on the borders of the cover's cells."""
    return st.tuples(*[st.integers(-6, 6).map(float)] * space.dimension).filter(any)


_KINDS = {**MEMBERS, "spheres": members(st.sampled_from([1, 3]).map(Sphere), _normals)}
_THOROUGH = {"the sphere in the plane": 300}  # it has only some 500 instances
PROPERTIES = {
    "cover-size": [
        Property("hypotheses on a boundary", boundary_cases, bind_covering, Floor(100, 100)),
        Property("sizes down to r = 10⁻¹²", all_radii, bind_size, Floor(70, 70), clause=1),
        *(
            Property(name, coverings(kind), bind_covering, Floor(30, _THOROUGH.get(name, 1450)))
            for name, kind in _KINDS.items()
        ),
        Property(
            "sizes of generated classes",
            coverings(st.one_of(*MEMBERS.values())),
            bind_size,
            Floor(50, 1000),
            clause=1,
        ),
    ]
}
