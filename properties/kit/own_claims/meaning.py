"""The user's own words, and the chances of events that are written in them."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator

from splitindex.impl.base.arrays import Points
from splitindex.impl.sampling.confidence import clopper_pearson
from splitindex.impl.sampling.partition import checked_points
from splitindex.properties.kit.check import Space
from splitindex.properties.kit.own_claims.claims import SplittingClaim
from splitindex.theory import definitions as the
from splitindex.theory.kernel.terms import HYPOTHESIS, POINT, Sort, Term
from splitindex.theory.language.enclosure import Enclosure
from splitindex.theory.language.evaluation import Closure, Values


class Meaning:
    """To a formula, a hypothesis is its position in a list, and a point is an array of one row."""

    def __init__(self, claim: SplittingClaim, space: Space, rng: Generator) -> None:
        self.claim, self.space, self.rng = claim, space, rng
        self._chances: dict[object, tuple[Enclosure, Any]] = {}

    def values(self, members: list[Any]) -> Values:
        """A hypothesis that the user's words name is added to the members, if it is new."""

        def inward(value: Any, sort: Sort) -> Any:
            if isinstance(sort, tuple):
                return wrapped(value, sort)
            if sort == POINT:
                return np.array([value])
            if sort == HYPOTHESIS:
                members.append(value)
                return next(k for k, member in enumerate(members) if _same(member, value))
            return value.item() if isinstance(value, np.generic) else value

        def outward(value: Any, sort: Sort) -> Any:
            return members[value] if sort == HYPOTHESIS else value[0] if sort == POINT else value

        def wrapped(given: Callable[..., Any], sort: object) -> Callable[..., Any]:
            def call(*args: Any) -> Any:
                rest: Any = sort
                actual = []
                for arg in args:
                    actual.append(outward(arg, rest[0]))
                    rest = rest[1]
                return inward(given(*actual), rest)

            return call

        own = {word: inward(value, word.sort) for word, value in self.claim.meaning.items()}
        return {**own, the.label: lambda h, x: self.space.predict([members[h]], x).item()}

    def sampled_chance(self, centre: Any, size: int, event: Closure) -> Enclosure:
        """Points are judged one by one, which is slow, so each chance is remembered."""
        term: Term = event.term
        owner = centre if the.h in term.free or term.loose else None
        epsilon = event.values[the.epsilon] if the.epsilon in term.free else None
        key = term, repr(event.stack), id(owner), epsilon, size
        if key not in self._chances:
            hits = sum(where(event, checked_points(self.space, self.rng, size)))
            low, high = clopper_pearson(hits, size)
            self._chances[key] = Enclosure(low, high), owner  # which keeps its id taken
        return self._chances[key][0]


def one_by_one(points: Points) -> list[Points]:
    return [points[row : row + 1] for row in range(len(points))]


def where(event: Closure, points: Points) -> list[bool]:
    return [bool(event(point)) for point in one_by_one(points)]


def _same(first: Any, second: Any) -> bool:
    return first is second or np.array_equal(np.array(first, object), np.array(second, object))
