"""The metric, the diameter and footnote 2, on every class that has exact cells."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from hypothesis import strategies as st

from impl.classes.table import Table
from impl.geometry import ball, diameter, disagreement_region, version_space
from properties.binding import World, anything, decided_by_solver
from properties.confidence import clopper_pearson
from properties.property import Binding, Floor, Profile, Property
from properties.strategies.common import HAIR, shares
from properties.strategies.members import MEMBERS, Members

_DRAWS = 1000
_AROUND_ONE = [Fraction(1), 1 - HAIR, 1 + HAIR, Fraction(1, 2)]


def bind_triangle(case: Members, rng: np.random.Generator) -> Binding:
    space, (h, g, f, *_others) = case
    labels = space.predict([h, g], space.draw_points(rng, _DRAWS))
    sampled = clopper_pearson(int(np.sum(labels[0] != labels[1])), _DRAWS)
    values = {**World(space, [h, g, f]).values(), "h": h, "g": g, "f": f}
    values |= {"SampledLow": sampled.low, "SampledHigh": sampled.high}
    return Binding(values, trivial=not space.distance(h, g))


class Asked(NamedTuple):
    """The first member is the target. `cells` picks the points asked, modulo their number."""

    members: Members
    cells: Sequence[int]
    stretch: Fraction
    """ε in units of the diameter."""


def bind_version_space(case: Asked, _: object, *, clause: int) -> Binding:
    """The output is the last version in the first clause. In the second it is the last member,
    which is then left out of the class."""
    space, hypotheses = case.members
    world, target = World(space, hypotheses), hypotheses[0]
    known = hypotheses[:-1] if clause else hypotheses
    cells = [cell % len(world.cells.masses) for cell in case.cells]
    points = world.cells.points[cells]
    versions = version_space(space, known, points, space.label(target, points).tolist())
    width = diameter(space, versions)
    values = {
        **world.values(),
        "H": known.__contains__,
        "target": target,
        "output": (hypotheses if clause else [target, *versions])[-1],
        "m": len(cells),
        "asked": cells.__getitem__,
        "ε": width * case.stretch,
        "VersionSpace": lambda *arguments: arguments[-1] in versions,
        "DiameterAtMost": lambda _, epsilon: width <= epsilon,
        "Ball": lambda _, centre, radius, g: g in ball(space, known, centre, radius),
        "Disagreement": disagreement_region(space, versions).mass,
    }
    return Binding(values, trivial=not width)


class Edge(NamedTuple):
    """S is the first `size` members, and the edge joins the first two."""

    members: Members
    size: int
    rho: Fraction
    epsilon_share: Fraction
    tau_share: Fraction
    """ε and τ are in units of the edge's length."""


def bind_edge(case: Edge, _: object) -> Binding:
    space, hypotheses = case.members
    world = World(space, hypotheses[: case.size])
    table = Table(list(world.labels.values()), world.cells.masses)
    length = space.distance(*hypotheses[:2])
    values = {
        **world.values(),
        "Splittable": lambda _, *parameters: decided_by_solver(table)["Splittable"](
            anything, *parameters
        ),
        "S": world.hypotheses.__contains__,
        "h": hypotheses[0],
        "g": hypotheses[1],
        "ρ": case.rho,
        "ε": length * case.epsilon_share,
        "τ": length * case.tau_share,
    }
    return Binding(values, trivial=not length)


def bind_printed_footnote(example: Mapping[str, Any], _: object) -> Binding:
    table = Table([list(map(int, row)) for row in example["S"]], example["P"])
    world = World(table, table.hypotheses)
    edge = {"S": anything, "h": 0, "g": 1}
    return Binding({**example, **world.values(), **decided_by_solver(table), **edge})


def _both_clauses(name: str, instances: Sequence[Any], floor: Floor) -> list[Property]:
    return [
        Property(
            f"{name}, {kind} version spaces",
            instances[clause],
            partial(bind_version_space, clause=clause),
            floor,
            clause,
        )
        for clause, kind in enumerate(["narrow", "wide"])
    ]


def properties_on(
    name: str, members: st.SearchStrategy[Members], floor: Floor
) -> dict[str, list[Property]]:
    """The properties of the three true claims, on any class with exact cells."""
    cells = st.lists(st.integers(0, 12), max_size=2)
    stretches = [Fraction(1), 1 + HAIR], [1 - HAIR, Fraction(1, 2)]
    asked = [st.builds(Asked, members, cells, st.sampled_from(some)) for some in stretches]
    edges = st.builds(
        Edge,
        members,
        st.sampled_from([2, 2, 3]),
        shares(one=True),
        st.sampled_from([1 - HAIR, 1 - HAIR, Fraction(1, 2), Fraction(1, 2), Fraction(1)]),
        st.sampled_from([Fraction(1), *_AROUND_ONE]),
    )
    return {
        "pseudometric": [Property(name, members, bind_triangle, floor)],
        "diameter": _both_clauses(name, asked, Floor(floor.quick // 2, floor.thorough // 2)),
        "footnote-2-repaired": [Property(name, edges, bind_edge, floor)],
    }


def square(_: Profile) -> Iterator[Members]:
    """Every three labellings of two points. They meet each bound with equality."""
    table = Table(list(product([0, 1], repeat=2)))
    return (Members(table, [0, *rest]) for rest in product(table.hypotheses, repeat=2))


def square_version_spaces(profile: Profile) -> Iterator[Asked]:
    return (Asked(*case) for case in product(square(profile), [(), (0,)], _AROUND_ONE))


def square_edges(profile: Profile) -> Iterator[Edge]:
    for case, *sizes in product(square(profile), _AROUND_ONE[:2], _AROUND_ONE[:3]):
        yield Edge(case, 2, Fraction(1), *sizes)


def _properties() -> dict[str, list[Property]]:
    name, few = "two points", Floor(10, 10)
    found = {
        "pseudometric": [Property(name, square, bind_triangle, few)],
        "diameter": _both_clauses(name, [square_version_spaces] * 2, few),
        "footnote-2": [Property("the counterexample", None, bind_printed_footnote)],
        "footnote-2-repaired": [Property(name, square_edges, bind_edge, few)],
    }
    for name, members in MEMBERS.items():
        for claim, more in properties_on(name, members, Floor(34, 1700)).items():
            found[claim] += more
    return found


PROPERTIES = _properties()
