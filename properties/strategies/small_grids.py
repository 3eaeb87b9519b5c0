"""Thresholds and intervals on a few points, where the solver can try all edge sets."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from splitindex.impl.classes.table import families as grids
from splitindex.properties.engine.property import Binding, Profile
from splitindex.properties.models.splitting import CellModel, decided_by_solver
from splitindex.properties.strategies.common import HAIR
from splitindex.theory import definitions as the


class GridCase(NamedTuple):
    """Thresholds on points with these weights or, given the name of a centre, intervals."""

    weights: tuple[int, ...]
    epsilon: Fraction
    centre: str | None = None


def _weightings(points: int) -> list[tuple[int, ...]]:
    return [(1,) * points, tuple(1 + x * x % 3 for x in range(points))]


def threshold_grids(profile: Profile) -> Iterator[GridCase]:
    """Even and uneven grids, with ε at each length and just under it."""
    for points in range(1, 7 if profile is Profile.QUICK else 17):
        for weights in _weightings(points):
            for length in (Fraction(k, sum(weights)) for k in range(1, sum(weights) + 1)):
                yield from (GridCase(weights, epsilon) for epsilon in (length * (1 - HAIR), length))


def interval_grids(profile: Profile) -> Iterator[GridCase]:
    """Centres in the middle and at the side, with the largest ε that fits, and half of it."""
    for points in (7, 10, 13) if profile is Profile.QUICK else range(7, 26, 2):
        for weights in _weightings(points):
            third = points // 3
            for first, last in ((third, 2 * third), (0, third), (1, points - 2)):
                mass = Fraction(sum(weights[first : last + 1]), sum(weights))
                for epsilon in (mass / 4 * (1 - HAIR), mass / 8):
                    yield GridCase(weights, epsilon, f"{first}..{last}")


def bind_grid(case: GridCase, _: object) -> Binding:
    points = len(case.weights)
    table = (grids.intervals if case.centre else grids.thresholds)(points, case.weights)
    ones = [row.nonzero()[0].tolist() for row in table.labels]
    values = {
        **CellModel(table, table.hypotheses).values(),
        **decided_by_solver(table),
        the.position: int,
        the.threshold_of: lambda h: min(ones[h], default=points),
        the.low: lambda h: min(ones[h], default=points),
        the.high: lambda h: max(ones[h], default=-1),
        the.h: table.hypothesis(case.centre) if case.centre else None,
        the.epsilon: case.epsilon,
    }
    return Binding(values, trivial=case.epsilon >= 1)
