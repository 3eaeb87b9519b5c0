"""The metric, the diameter, footnote 2, and the samplers and metrics of the classes."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import chain, compress, product
from operator import ne
from typing import Any, NamedTuple, cast

import numpy as np
from hypothesis import strategies as st

from splitindex.impl.base.arrays import CHUNK
from splitindex.impl.classes.line.hypotheses import Thresholds
from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.core.geometry import ball, diameter, disagreement_region, version_space
from splitindex.impl.core.hypothesis_class import HypothesisClass
from splitindex.impl.metrics.distributions import LineDistribution
from splitindex.properties.engine.property import Binding, Floor, Profile, Property
from splitindex.properties.models.agreement import AS_OFTEN, agree, compared, observed
from splitindex.properties.models.crowds import (
    CROWD_CHECKS,
    Crowd,
    crowd_values,
    distances_among,
    rational,
)
from splitindex.properties.models.splitting import CellModel, anything, decided_by_solver
from splitindex.properties.strategies.common import HAIR, shares
from splitindex.properties.strategies.crowds import crowds
from splitindex.properties.strategies.members import MEMBERS, Members
from splitindex.properties.strategies.specimens import (
    MIXTURES,
    SPECK,
    Mixture,
    Specimens,
    exact_specimens,
    in_a_table,
    on_circles,
)
from splitindex.theory import definitions as the
from splitindex.theory.claims import metric as stated
from splitindex.theory.kernel.terms import Term
from splitindex.theory.language.evaluation import Values

Groups = st.SearchStrategy[Members]

_DRAWS, _MANY_DRAWS = 20_000, CHUNK + 10_000  # more than are drawn at once
_AROUND_ONE = [Fraction(1), 1 - HAIR, 1 + HAIR, Fraction(1, 2)]


def triples(profile: Profile, weightings: int = 20) -> Iterator[Members]:
    """Three labellings of two even points, or if thorough of three under several distributions.

    They meet each bound with equality.
    """
    uneven = [(1, 1 + step % 3, 1 + step) for step in range(weightings)]
    for masses in [(1, 1)] if profile is Profile.QUICK else uneven:
        table = Table(list(product([0, 1], repeat=len(masses))), masses)
        yield from (Members(table, list(three)) for three in product(table.hypotheses, repeat=3))


def bind_triangle(case: Members, _: object) -> Binding:
    space, (h, g, f, *_others) = case
    values = {**CellModel(space, [h, g, f]).values(), the.h: h, the.g: g, the.f: f}
    return Binding(values, trivial=not space.distance(h, g))


def _three_of(space: HypothesisClass[Any], hypotheses: Sequence[Any]) -> Values:
    """The statement's own words, for a property that is there for its checks."""
    h, g, f = hypotheses[:3]
    distance = cache(lambda *pair: rational(space, space.distance(*pair)))
    return {the.HYPOTHESIS: [h, g, f], the.h: h, the.g: g, the.f: f, the.distance: distance}


def _by_labels(labels: Sequence[Sequence[bool]], weights: Iterable[Any]) -> dict[Any, Any]:
    """The weight of the points that get each pattern of labels, if it is positive."""
    totals: dict[Any, Any] = defaultdict(int)
    for pattern, weight in zip(zip(*labels, strict=True), weights, strict=True):
        totals[pattern] += weight
    return {pattern: weight for pattern, weight in totals.items() if weight}


def bind_specimens(case: Specimens, rng: np.random.Generator) -> Binding:
    """The events are the patterns of labels, and that two draws in a row have the same one."""
    space, hypotheses = case.space, case.hypotheses
    labels, cells = case.labels(case.points), space.cells(hypotheses)
    masses = _by_labels(labels, case.masses)
    on_cells = space.predict(hypotheses, cells.points).tolist()
    differ = [[map(ne, first, second) for second in labels] for first in labels]
    points = space.draw_points(rng, 2 * _DRAWS)
    drawn = space.predict(hypotheses, points)
    hits = [np.all(pattern == drawn[:, :_DRAWS].T, axis=1).sum() for pattern in masses]
    repeats = np.all(drawn[:, ::2] == drawn[:, 1::2], axis=0).sum()
    chances = [*masses.values(), Fraction(sum(mass**2 for mass in masses.values()))]
    results = compared(
        labels=([space.label(h, case.points).tolist() for h in hypotheses], labels),
        labels_of_draws=(drawn[:, :20].tolist(), case.labels(points[:20])),
        cells=(_by_labels(on_cells, cells.masses), masses),
        patterns=(set(zip(*on_cells, strict=True)), set(zip(*labels, strict=True))),
        distances=(
            distances_among(space, hypotheses),
            [[sum(compress(case.masses, where)) for where in row] for row in differ],
        ),
    )
    frequencies = observed(chances, [*hits, repeats], _DRAWS)
    return Binding({**_three_of(space, hypotheses), **results, **frequencies})


def bind_quantiles(mixture: Mixture, rng: np.random.Generator) -> Binding:
    """A quantile is the least point that has so much mass at or before it."""
    line, levels = LineDistribution(*mixture), [Fraction(k, 132) for k in range(1, 133)]
    places = [line.quantile(level) for level in levels]
    is_least = [
        mixture.at_most(x - SPECK) < level <= mixture.at_most(x)
        for x, level in zip(places, levels, strict=True)
    ]
    ends = [line.quantile(Fraction(level)) for level in (-1, 0, 2)]
    results = compared(
        quantiles=(is_least, [True] * len(levels)),
        ends=(ends, [line.knots[0], line.knots[0], places[-1]]),
    )
    late = line.draw(rng, _DRAWS if mixture.atoms else _MANY_DRAWS)[-_DRAWS:]
    marks = places[::12]
    hits = [int(np.sum(late.astype(float) <= float(mark))) for mark in marks]
    frequencies = observed(list(map(mixture.at_most, marks)), hits, _DRAWS)
    return Binding({**_three_of(Thresholds(line), places[::50]), **results, **frequencies})


def bind_errors(case: Specimens, _: object) -> Binding:
    """A table's errors against the labels of one of its rows are its distances from that row."""
    table = cast(Table, case.space)
    errors = [table.errors(row) for row in table.labels]
    results = compared(errors=(errors, distances_among(table, case.hypotheses)))
    return Binding({**_three_of(table, case.hypotheses), **results})


def bind_normals(case: Specimens, _: object) -> Binding:
    """On the lifted circle a plane labels by w·x ≥ 0. These points are far from its boundary."""
    points = np.array(list(product((np.arange(7) + 0.3) / 7, [0, 1])))
    angles, heights = 2 * np.pi * points[:, 0], points[:, 1]
    sides = np.array([h.normal() for h in case.hypotheses]) @ [
        np.cos(angles),
        np.sin(angles),
        heights,
    ]
    results = compared(labels=((sides >= 0).tolist(), case.labels(points)))
    return Binding({**_three_of(case.space, case.hypotheses), **results})


def bind_crowd(crowd: Crowd, rng: np.random.Generator) -> Binding:
    return Binding({**_three_of(crowd.space, crowd.kinds), **crowd_values(crowd, rng)})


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


def _listed(
    name: str,
    instances: Callable[[], Iterable[Any]],
    bind: Callable[..., Binding],
    cases: int,
    checks: Mapping[str, Term],
) -> Property:
    """The same instances in each profile, which are there for the checks."""
    return Property(
        name, lambda _: instances(), bind, Floor(cases, cases), inner_steps=False, checks=checks
    )


def _light_and_heavy() -> list[Specimens]:
    return [in_a_table([1, 3, weight, weight + 5]) for weight in (8, 2**62)]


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
        _listed(
            "labels, cells and draws by their definitions",
            exact_specimens,
            bind_specimens,
            15,
            {**agree("labels", "labels_of_draws", "cells", "patterns", "distances"), **AS_OFTEN},
        ),
        _listed(
            "quantiles",
            lambda: MIXTURES,
            bind_quantiles,
            4,
            {**agree("quantiles", "ends"), **AS_OFTEN},
        ),
        _listed("a table's errors", _light_and_heavy, bind_errors, 2, agree("errors")),
        _listed("planes as normals", lambda: on_circles()[-1:], bind_normals, 1, agree("labels")),
        Property(
            "many distances at once",
            crowds,
            bind_crowd,
            Floor(150, 150),
            inner_steps=False,
            checks=CROWD_CHECKS,
        ),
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
