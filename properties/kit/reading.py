"""Reading a user's statement on some hypotheses of their class."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from math import floor
from typing import Any

import numpy as np

from impl.census import Census
from impl.edges import Edges
from impl.errors import InputError
from properties.binding import anything, family
from properties.judge import Cause, Failure, Verdict, explain
from properties.kit.check import Space
from properties.kit.claims import SplittingClaim
from properties.kit.measuring import exact_distance, mass_of
from theory.enclosure import Real, Undecided, enclose
from theory.evaluation import Values, evaluate, slack
from theory.kernel.terms import HYPOTHESIS, POINT, Sort, Term
from theory.printing import as_text
from theory.syntax import as_written, unpack

Pairs = list[tuple[int, int]]


def meanings(claim: SplittingClaim, members: Sequence[Any], points: Any) -> dict[str, Any]:
    """The user's functions, taking positions in place of hypotheses and points."""

    def by_position(function: Any, sort: Sort) -> Callable[..., Any]:
        def call(*args: Any) -> Any:
            rest, actual = sort, []
            for arg in args:
                kind, rest = rest[0], rest[1]
                actual.append(
                    members[arg] if kind == HYPOTHESIS else points[arg] if kind == POINT else arg
                )
            value = function(*actual)
            return value.item() if isinstance(value, np.generic) else value

        return call

    sorts = {free.data[0]: free.sort for free in claim.statement.free}
    return {
        name: by_position(value, sorts[name]) if isinstance(sorts[name], tuple) else value
        for name, value in claim.meaning.items()
        if name in sorts
    }


class Reading:
    """The statement on these members, of which the first is h. A hypothesis is its position."""

    def __init__(
        self, claim: SplittingClaim, space: Space, members: Sequence[Any], census: Census
    ) -> None:
        self.claim, self.space, self.members, self.census = claim, space, members, census
        self.distance = cache(self._distance)
        self._values = {
            **meanings(claim, members, ()),
            "H" if claim.members.op == "variable" else claim.members.data.name: anything,
            "h": 0,
            "d": self.distance,
            "Mass": lambda member: mass_of(census, census.labels[member]),
        }

    def _distance(self, first: int, second: int) -> Real:
        if first == second:
            return 0
        if not self.census.exact:
            stated = exact_distance(self.space, self.members[first], self.members[second])
            if stated is not None:
                return stated
        return mass_of(self.census, self.census.labels[first] != self.census.labels[second])

    def number(self, term: Term, epsilon: Fraction) -> Fraction:
        """The value of ρ, τ or the radius, near enough to guide a search."""
        return enclose(self._evaluate(term, {**self._values, "ε": epsilon})).low

    def applies(self, epsilon: Fraction) -> bool:
        """Whether ε and h surely meet the premises."""
        premises = as_written(self.claim.statement).premises
        return self._unmet(premises, {**self._values, "ε": epsilon}) is None

    def verdict(self, pairs: Pairs, epsilon: Fraction) -> Verdict | str:
        """The verdict on these edges, or else the reason why they are no case."""
        try:
            long = [pair for pair in pairs if self.distance(*pair) > epsilon]
        except Undecided:
            return "the sample cannot tell whether an edge is longer than ε"
        if not long:
            return "no edge is longer than ε"
        splitting_mass = cache(lambda rho: self._splitting_mass(long, rho))
        values = {
            **self._values,
            **family(pairs),
            "ε": epsilon,
            "SplittingMass": lambda n, u, v, _, rho: splitting_mass(rho),
        }
        _, premises, conclusion = unpack(self.claim.statement, keep=values)
        if reason := self._unmet(premises, values):
            return reason
        try:
            if evaluate(conclusion, values):
                return Verdict(True, slack(conclusion, values))
        except Undecided as doubt:
            return Verdict(False, failure=Failure(Cause.INCONCLUSIVE, str(doubt)))
        return Verdict(True, failure=Failure(Cause.COUNTEREXAMPLE, explain(conclusion, values)))

    def _splitting_mass(self, long: Pairs, rho: Real) -> Real:
        left = np.maximum(*Edges(self.census, long).survivors(np.arange(len(self.census.weights))))
        return mass_of(self.census, left <= floor((1 - rho) * len(long)))

    def _unmet(self, premises: list[Term], values: Values) -> str | None:
        for premise in premises:
            try:
                if not self._evaluate(premise, values):
                    return f"the premise {as_text(premise)} fails"
            except Undecided:
                return f"the sample cannot tell whether {as_text(premise)}"
        return None

    def _evaluate(self, term: Term, values: Values) -> Any:
        try:
            return evaluate(term, values)
        except KeyError as error:
            if error.args[0] not in (POINT, HYPOTHESIS, "label"):
                raise
            raise InputError(
                f"cannot test {as_text(term)}: use ε, mass(h) and the names in `meaning`"
            ) from None
