"""The metric, the diameter and footnote 2, on every class that has exact cells."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from hypothesis import strategies as st

from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.core.geometry import ball, diameter, disagreement_region, version_space
from splitindex.impl.sampling.confidence import clopper_pearson
from splitindex.properties.engine.property import Binding, Floor, Profile, Property
from splitindex.properties.models.splitting import CellModel, anything, decided_by_solver
from splitindex.properties.strategies.common import HAIR, shares
from splitindex.properties.strategies.members import MEMBERS, Members
from splitindex.theory import definitions as the
from splitindex.theory.claims import metric as stated

_DRAWS = 1000
_AROUND_ONE = [Fraction(1), 1 - HAIR, 1 + HAIR, Fraction(1, 2)]


def bind_triangle(case: Members, rng: np.random.Generator) -> Binding:
    space, (h, g, f, *_others) = case
    labels = space.predict([h, g], space.draw_points(rng, _DRAWS))
    low, high = clopper_pearson(int(np.sum(labels[0] != labels[1])), _DRAWS)
    values = {**CellModel(space, [h, g, f]).values(), the.h: h, the.g: g, the.f: f}
    values |= {stated.sampled_low: low, stated.sampled_high: high}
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
    model, target = CellModel(space, hypotheses), hypotheses[0]
    known = hypotheses[:-1] if clause else hypotheses
    cells = [cell % len(model.cells.masses) for cell in case.cells]
    points = model.cells.points[cells]
    versions = version_space(space, known, points, space.label(target, points).tolist())
    width = diameter(space, versions)
    values = {
        **model.values(),
        the.H: known.__contains__,
        the.target: target,
        stated.output: (hypotheses if clause else [target, *versions])[-1],
        the.m: len(cells),
        the.asked: cells.__getitem__,
        the.epsilon: width * case.stretch,
        the.version_space: lambda *arguments: arguments[-1] in versions,
        the.diameter_at_most: lambda _, epsilon: width <= epsilon,
        the.ball: lambda _, centre, radius, g: g in ball(space, known, centre, radius),
        stated.disagreement: disagreement_region(space, versions).mass,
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
    model = CellModel(space, hypotheses[: case.size])
    length = space.distance(*hypotheses[:2])
    values = {
        **model.values(),
        the.splittable: model.is_splittable,
        the.S: model.hypotheses.__contains__,
        the.h: hypotheses[0],
        the.g: hypotheses[1],
        the.rho: case.rho,
        the.epsilon: length * case.epsilon_share,
        the.tau: length * case.tau_share,
    }
    return Binding(values, trivial=not length)


def bind_printed_footnote(example: Mapping[str, Any], _: object) -> Binding:
    table = Table([list(map(int, row)) for row in example["S"]], example["P"])
    model = CellModel(table, table.hypotheses)
    edge = {the.S: anything, the.h: 0, the.g: 1}
    printed = {the.epsilon: example["ε"], the.rho: example["ρ"], the.tau: example["τ"]}
    return Binding({**printed, **model.values(), **decided_by_solver(table), **edge})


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


def triples(profile: Profile, weightings: int = 20) -> Iterator[Members]:
    """Three labellings of two even points, or if thorough of three under several distributions.

    They meet each bound with equality.
    """
    uneven = [(1, 1 + step % 3, 1 + step) for step in range(weightings)]
    for masses in [(1, 1)] if profile is Profile.QUICK else uneven:
        table = Table(list(product([0, 1], repeat=len(masses))), masses)
        yield from (Members(table, list(three)) for three in product(table.hypotheses, repeat=3))


def small_version_spaces(profile: Profile) -> Iterator[Asked]:
    return (Asked(*case) for case in product(triples(profile, 4), [(), (0,)], _AROUND_ONE))


def small_edges(profile: Profile) -> Iterator[Edge]:
    """ε is just under the edge's length or equal to it, and τ is at that length or beside it."""
    pairs = (case for case in triples(profile) if case.hypotheses[1] == case.hypotheses[2])
    rhos = [Fraction(1), Fraction(1, 2), Fraction(1, 3), HAIR]
    for case, rho in product(pairs, rhos[: 1 if profile is Profile.QUICK else None]):
        yield Edge(case, 2, rho, Fraction(1), 1 + HAIR)
        yield from (Edge(case, 2, rho, 1 - HAIR, share) for share in _AROUND_ONE[:3])


def _properties() -> dict[str, list[Property]]:
    name, few = "small tables", Floor(10, 4000)
    found = {
        "pseudometric": [Property(name, triples, bind_triangle, few)],
        "diameter": _both_clauses(name, [small_version_spaces] * 2, few),
        "footnote-2": [Property("the counterexample", None, bind_printed_footnote)],
        "footnote-2-repaired": [Property(name, small_edges, bind_edge, few)],
    }
    for name, members in MEMBERS.items():
        for claim, more in properties_on(name, members, Floor(34, 200)).items():
            found[claim] += more
    return found


PROPERTIES = _properties()
