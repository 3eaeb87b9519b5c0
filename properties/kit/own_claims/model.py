"""A user's statement, evaluated on some hypotheses of their class."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache, partial
from math import floor
from typing import Any, TypeVar

import numpy as np

from splitindex.impl.base.arrays import Labels
from splitindex.impl.base.errors import InputError
from splitindex.impl.core.edges import Edges
from splitindex.impl.estimate.adversary import Pairs
from splitindex.impl.sampling.measuring import mass_bounds, stated_bounds
from splitindex.impl.sampling.partition import Partition
from splitindex.properties.engine.judge import Cause, Failure, Verdict, explain
from splitindex.properties.kit.own_claims.meaning import Meaning, where
from splitindex.properties.models.splitting import anything
from splitindex.theory import definitions as the
from splitindex.theory.kernel.terms import POINT, Term
from splitindex.theory.language.enclosure import Enclosure, Real, Undecided, enclose
from splitindex.theory.language.evaluation import Closure, Unbound, Values, evaluate, slack
from splitindex.theory.language.printing import as_text
from splitindex.theory.language.syntax import conjuncts, unpack

T = TypeVar("T")

EVENT_SAMPLES = 2**9, 2**13, 2**17  # each is drawn only if the one before settles nothing


class Model:
    """The statement on the members of a partition, of which the first is h."""

    def __init__(self, meaning: Meaning, members: Sequence[Any], partition: Partition) -> None:
        self.meaning, self.claim, self.space = meaning, meaning.claim, meaning.space
        self.members, self.partition = list(members), partition
        self.distance = cache(self._distance)
        self._values: Values = {
            **meaning.values(self.members),
            the.H: anything,
            self.claim.members: anything,
            the.h: 0,
            the.distance: self.distance,
            the.mass: cache(self._mass),
        }

    def _labels(self, *members: int) -> tuple[Partition, Any]:
        """A partition with these members, and their rows. Some may be named by the user."""
        if max(members) < len(self.partition.labels):
            return self.partition, self.partition.labels[list(members)]
        hypotheses = [self.members[member] for member in members]
        partition = Partition.of(self.space, hypotheses, self.meaning.rng, 2**16)
        return partition, partition.labels

    def _mass(self, member: int) -> Real:
        partition, (row,) = self._labels(member)
        return _mass_of(partition, row)

    def _distance(self, first: int, second: int) -> Real:
        if first == second:
            return 0
        if not self.partition.exact:
            stated = stated_bounds(self.space, self.members[first], self.members[second])
            if stated is not None:
                return _between(*stated)
        partition, rows = self._labels(first, second)
        return _mass_of(partition, rows[0] != rows[1])

    def _chance(self, size: int, event: Closure) -> Real:
        if self.claim.looks_at_points:
            return self.meaning.sampled_chance(self.members[0], size, event)
        sides = self.partition.part([0])
        return _mass_of(sides, np.array(where(event, sides.points)))

    def _read(self, read: Callable[[Term, Values], T], term: Term, values: Values) -> T:
        def on_sample(size: int) -> T:
            return read(term, {**values, the.probability_over(POINT): partial(self._chance, size)})

        try:
            for size in EVENT_SAMPLES[:-1] if self.claim.looks_at_points else ():
                with suppress(Undecided):
                    return on_sample(size)
            return on_sample(EVENT_SAMPLES[-1])
        except Unbound:
            raise InputError(
                f"cannot test {as_text(term)}: no sample can settle a quantifier over all points, "
                "hypotheses or numbers. Give it a name of its own in `meaning`"
            ) from None
        except ArithmeticError as error:
            raise InputError(
                f"{as_text(term)} has no value at ε = {values[the.epsilon]}: {error}"
            ) from error

    def number(self, term: Term, epsilon: Fraction) -> Fraction:
        """The value of ρ, τ or the radius, near enough to guide a search."""
        value = enclose(self._read(evaluate, term, {**self._values, the.epsilon: epsilon}))
        return (value.low + value.high) / 2

    def radius(self, epsilon: Fraction) -> Fraction:
        if self.claim.radius is None:
            return Fraction(1)
        return max(Fraction(0), min(self.number(self.claim.radius, epsilon), Fraction(1)))

    def unmet(self, epsilon: Fraction) -> str | None:
        """Why ε and h do not surely meet the premises, unless they do."""
        return self._unmet(self.claim.premises, {**self._values, the.epsilon: epsilon})

    def applies(self, epsilon: Fraction) -> bool:
        return self.unmet(epsilon) is None

    def in_range(self, epsilon: Fraction) -> bool:
        """Whether ε meets the premises that say nothing of h."""
        parts = [part for premise in self.claim.premises for part in conjuncts(premise)]
        plain = [part for part in parts if the.h not in part.free]
        return self._unmet(plain, {**self._values, the.epsilon: epsilon}) is None

    def verdict(self, pairs: Pairs, epsilon: Fraction) -> Verdict | str:
        """The verdict on these edges, or else the reason why they are no case."""
        try:
            long = [pair for pair in pairs if self.distance(*pair) > epsilon]
        except Undecided:
            return "the sample cannot tell whether an edge is longer than ε"
        if not long:
            return "no edge is longer than ε"
        splitting_mass = cache(lambda rho: self._splitting_mass(long, rho))
        values: Values = {
            **self._values,
            the.epsilon: epsilon,
            the.splitting_mass: lambda n, u, v, _, rho: splitting_mass(rho),
        }
        (n, u, v), premises, conclusion = unpack(self.claim.statement, keep=values)
        values |= {n: len(pairs), u: lambda i: pairs[i][0], v: lambda i: pairs[i][1]}
        if reason := self._unmet(premises, values):
            return reason
        try:
            return self._read(_judged, conclusion, values)
        except Undecided as doubt:
            return Verdict(False, failure=Failure(Cause.INCONCLUSIVE, str(doubt)))

    def _splitting_mass(self, long: Pairs, rho: Real) -> Real:
        left = np.maximum(
            *Edges(self.partition, long).survivors(np.arange(len(self.partition.weights)))
        )
        return _mass_of(self.partition, left <= floor((1 - rho) * len(long)))

    def _unmet(self, premises: Sequence[Term], values: Values) -> str | None:
        for premise in premises:
            try:
                if not self._read(evaluate, premise, values):
                    return f"the premise {_text(premise)} fails"
            except Undecided:
                return f"the sample cannot tell whether {_text(premise)}"
        return None


_text = cache(as_text)


def _mass_of(partition: Partition, patterns: Labels) -> Real:
    return _between(*mass_bounds(partition, patterns))


def _between(low: Fraction, high: Fraction) -> Real:
    return low if low == high else Enclosure(low, high)


def _judged(conclusion: Term, values: Values) -> Verdict:
    if evaluate(conclusion, values):
        return Verdict(True, slack(conclusion, values))
    return Verdict(True, failure=Failure(Cause.COUNTEREXAMPLE, explain(conclusion, values)))
