"""The metric, the diameter and footnote 2, on every class that has exact cells."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import chain, product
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

Groups = st.SearchStrategy[Members]

_DRAWS = 1000
_AROUND_ONE = [Fraction(1), 1 - HAIR, 1 + HAIR, Fraction(1, 2)]


def triples(profile: Profile, weightings: int = 20) -> Iterator[Members]:
    """Three labellings of two even points, or if thorough of three under several distributions.

    They meet each bound with equality.
    """
    uneven = [(1, 1 + step % 3, 1 + step) for step in range(weightings)]
    for masses in [(1, 1)] if profile is Profile.QUICK else uneven:
        table = Table(list(product([0, 1], repeat=len(masses))), masses)
        yield from (Members(table, list(three)) for three in product(table.hypotheses, repeat=3))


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


def small_version_spaces(profile: Profile) -> Iterator[Asked]:
    for members, cells, stretch in product(triples(profile, 4), [(), (0,)], _AROUND_ONE):
        yield Asked(members, cells, stretch)


_CELLS = st.lists(st.integers(0, 12), max_size=2)


def narrow_cases(groups: Groups) -> st.SearchStrategy[Asked]:
    return st.builds(Asked, groups, _CELLS, st.sampled_from([Fraction(1), 1 + HAIR]))


def wide_cases(groups: Groups) -> st.SearchStrategy[Asked]:
    return st.builds(Asked, groups, _CELLS, st.sampled_from([1 - HAIR, Fraction(1, 2)]))


def bind_narrow(case: Asked, _: object) -> Binding:
    """The output is the last member of the version space."""
    return _bind_version_space(case, is_proper=True)


def bind_wide(case: Asked, _: object) -> Binding:
    """The output is the last member, which is left out of the class."""
    return _bind_version_space(case, is_proper=False)


def _bind_version_space(case: Asked, *, is_proper: bool) -> Binding:
    space, hypotheses = case.members
    model, target = CellModel(space, hypotheses), hypotheses[0]
    known = hypotheses if is_proper else hypotheses[:-1]
    cells = [cell % len(model.cells.masses) for cell in case.cells]
    points = model.cells.points[cells]
    versions = version_space(space, known, points, space.label(target, points).tolist())
    width = diameter(space, versions)
    values = {
        **model.values(),
        the.H: known.__contains__,
        the.target: target,
        stated.output: versions[-1] if is_proper else hypotheses[-1],
        the.m: len(cells),
        the.asked: cells.__getitem__,
        the.epsilon: width * case.stretch,
        the.version_space: lambda *arguments: arguments[-1] in versions,
        the.diameter_at_most: lambda _, epsilon: width <= epsilon,
        the.ball: lambda _, centre, radius, g: g in ball(space, known, centre, radius),
        stated.disagreement: disagreement_region(space, versions).mass,
    }
    return Binding(values, trivial=not width)


def bind_printed_footnote(example: Mapping[str, Any], _: object) -> Binding:
    table = Table([list(map(int, row)) for row in example["S"]], example["P"])
    model = CellModel(table, table.hypotheses)
    edge = {the.S: anything, the.h: 0, the.g: 1}
    printed = {the.epsilon: example["ε"], the.rho: example["ρ"], the.tau: example["τ"]}
    return Binding({**printed, **model.values(), **decided_by_solver(table), **edge})


class Edge(NamedTuple):
    """S is the first `size` members, and the edge joins the first two."""

    members: Members
    size: int
    rho: Fraction
    epsilon_share: Fraction
    tau_share: Fraction
    """ε and τ are in units of the edge's length."""


def small_edges(profile: Profile) -> Iterator[Edge]:
    """ε is just under the edge's length or equal to it, and τ is at that length or beside it."""
    pairs = (case for case in triples(profile) if case.hypotheses[1] == case.hypotheses[2])
    rhos = [Fraction(1)]
    if profile is Profile.THOROUGH:
        rhos += [Fraction(1, 2), Fraction(1, 3), HAIR]
    for case, rho in product(pairs, rhos):
        yield Edge(case, 2, rho, Fraction(1), 1 + HAIR)
        yield from (Edge(case, 2, rho, 1 - HAIR, share) for share in _AROUND_ONE[:3])


def edge_cases(groups: Groups) -> st.SearchStrategy[Edge]:
    sizes = st.sampled_from([2, 2, 3])
    epsilons = st.sampled_from([1 - HAIR, 1 - HAIR, Fraction(1, 2), Fraction(1, 2), Fraction(1)])
    taus = st.sampled_from([Fraction(1), *_AROUND_ONE])
    return st.builds(Edge, groups, sizes, shares(one=True), epsilons, taus)


def bind_edge(case: Edge, _: object) -> Binding:
    space, hypotheses = case.members
    model = CellModel(space, hypotheses[: case.size])
    length = space.distance(*hypotheses[:2])
    values = {
        **model.values(),
        **model.decided_by_solver(),
        the.S: model.hypotheses.__contains__,
        the.h: hypotheses[0],
        the.g: hypotheses[1],
        the.rho: case.rho,
        the.epsilon: length * case.epsilon_share,
        the.tau: length * case.tau_share,
    }
    return Binding(values, trivial=not length)


def _on_each_class(
    cases: Callable[[Groups], st.SearchStrategy[Any]], bind: Callable[..., Binding]
) -> list[Property]:
    return [Property(name, cases(groups), bind, Floor(34, 200)) for name, groups in MEMBERS.items()]


def _version_spaces(name: str, narrow: Any, wide: Any, floor: Floor) -> list[Property]:
    return [
        Property(f"{name}, narrow version spaces", narrow, bind_narrow, floor),
        Property(f"{name}, wide version spaces", wide, bind_wide, floor, clause=1),
    ]


_SMALL, _FEW = "small tables", Floor(10, 4000)
PROPERTIES = {
    "pseudometric": [
        Property(_SMALL, triples, bind_triangle, _FEW),
        *_on_each_class(lambda groups: groups, bind_triangle),
    ],
    "diameter": [
        *_version_spaces(_SMALL, small_version_spaces, small_version_spaces, _FEW),
        *chain.from_iterable(
            _version_spaces(name, narrow_cases(groups), wide_cases(groups), Floor(17, 100))
            for name, groups in MEMBERS.items()
        ),
    ],
    "footnote-2": [Property("the counterexample", None, bind_printed_footnote)],
    "footnote-2-repaired": [
        Property(_SMALL, small_edges, bind_edge, _FEW),
        *_on_each_class(edge_cases, bind_edge),
    ],
}
