"""Verdicts on edge sets for a user's claim: counting cases, and shrinking a counterexample."""

from collections import Counter, defaultdict
from fractions import Fraction
from math import ceil, floor
from typing import Any

import numpy as np

from splitindex.impl.base.errors import InputError
from splitindex.impl.core.hypothesis_class import shown
from splitindex.impl.estimate.adversary import MOST_POINTS, Pairs, least_overlapping, sample_size
from splitindex.impl.sampling.partition import Partition, checked_points
from splitindex.properties.engine.judge import Cause, Failure, Verdict, digest
from splitindex.properties.engine.status import Tally
from splitindex.properties.kit.check import EdgeSet, Trial
from splitindex.properties.kit.own_claims.meaning import Meaning, one_by_one
from splitindex.properties.kit.own_claims.model import Model
from splitindex.theory.definitions import h
from splitindex.theory.kernel.terms import POINT
from splitindex.theory.language.evaluation import Unbound, Values, evaluate

TELLING_POINTS = 2**12


class Verdicts:
    def __init__(self, meaning: Meaning, trial: Trial) -> None:
        self.meaning, self.claim = meaning, meaning.claim
        self.trial, self.space, self.result = trial, trial.space, trial.result
        self._telling = checked_points(self.space, trial.rng, TELLING_POINTS)
        self._slacks: dict[str, list[Fraction]] = defaultdict(list)
        self._seen: set[int] = set()
        self._doubts: list[str] = []

    @property
    def is_refuted(self) -> bool:
        return bool(self.result.refutations)

    def on(self, name: str, model: Model, pairs: Pairs, epsilon: Fraction) -> bool:
        """Judge the edges, and say whether they are a new case that meets the claim."""
        if self.is_refuted:
            return False
        verdict = self._settled(model, pairs, epsilon)
        if isinstance(verdict, str) or verdict.failure:
            return False
        key = self._identity(model, pairs, epsilon)
        if is_new := key not in self._seen:
            self._seen.add(key)
            self._slacks[name].append(verdict.slack or Fraction(0))
        return is_new

    def _identity(self, model: Model, pairs: Pairs, epsilon: Fraction) -> int:
        """Hypotheses need have no equality, so two are one if they both print and label alike."""
        rows = {end for pair in pairs for end in pair}
        rows |= {0} if h in self.claim.statement.free else set()
        members = {row: model.members[row] for row in rows}
        marks = {
            row: digest(shown(self.space, member), self._labels(member))
            for row, member in members.items()
        }
        edges = sorted(sorted([marks[first], marks[second]]) for first, second in pairs)
        return digest(epsilon, marks[0] if h in self.claim.statement.free else None, edges)

    def _labels(self, member: Any) -> bytes:
        return np.packbits(self.space.predict([member], self._telling)).tobytes()

    def on_given_edges(self) -> None:
        for number, (pairs, epsilon, centre) in enumerate(self.claim.edge_sets, 1):
            ends = [pairs[0][0] if centre is None else centre, *(e for pair in pairs for e in pair)]
            partition = Partition.of(self.space, ends, self.trial.rng, 8 * sample_size(epsilon))
            positions = [(k, k + 1) for k in range(1, len(ends), 2)]
            verdict = self._settled(Model(self.meaning, ends, partition), positions, epsilon)
            if isinstance(verdict, str):
                reason = f"your edge set {number} is no case of the claim: {verdict}"
                self.result.failures.append(Failure(Cause.TOO_FEW_CASES, reason))
            elif not verdict.failure:
                self._slacks["your edge sets"].append(verdict.slack or Fraction(0))
            elif self.is_refuted:
                return

    def record(self) -> None:
        for name, slacks in self._slacks.items():
            self.result.tallies.append(Tally(name, len(slacks), min(slacks)))
        if self._doubts and not self.is_refuted:
            reason = (
                f"sampling could not settle {len(self._doubts)} of the edge sets: give the class "
                f"cells, or the claim more room. The first: {self._doubts[0]}"
            )
            self.result.failures.append(Failure(Cause.INCONCLUSIVE, reason))

    def _settled(self, model: Model, pairs: Pairs, epsilon: Fraction) -> Verdict | str:
        """The verdict, on a larger sample if the first is too small. Failures are recorded."""
        verdict = model.verdict(pairs, epsilon)
        if _cause(verdict) is Cause.INCONCLUSIVE and len(self._doubts) < 3:
            model, pairs = self._afresh(model, pairs, 16 * sample_size(epsilon))
            verdict = model.verdict(pairs, epsilon)
        if isinstance(verdict, str) or not verdict.failure:
            return verdict
        if verdict.failure.cause is Cause.INCONCLUSIVE:
            instance = self._describe(model, pairs, epsilon)
            self._doubts.append(f"{verdict.failure.message}\n{instance}")
        else:
            self._refute(model, pairs, epsilon)
        return verdict

    def _afresh(self, model: Model, pairs: Pairs, size: int) -> tuple[Model, Pairs]:
        """The centre and the ends of these edges alone, on a new partition."""
        rows = list(dict.fromkeys([0, *(end for pair in pairs for end in pair)]))
        members = [model.members[row] for row in rows]
        partition = Partition.of(self.space, members, self.trial.rng, min(size, 4 * MOST_POINTS))
        moved = [(rows.index(first), rows.index(second)) for first, second in pairs]
        return Model(self.meaning, members, partition), moved

    def _refute(self, model: Model, pairs: Pairs, epsilon: Fraction) -> None:
        # Shrinking leans on the sample, so what it finds counts only if a new sample confirms it.
        fewer, simpler = _shrunk(model, pairs, epsilon)
        confirming, fewer = self._afresh(model, fewer, 4 * model.partition.total)
        for instance in ((confirming, fewer, simpler), (model, pairs, epsilon)):
            model, pairs, epsilon = instance
            verdict = model.verdict(pairs, epsilon)
            if isinstance(verdict, Verdict) and _cause(verdict) is Cause.COUNTEREXAMPLE:
                assert verdict.failure
                found = f"{verdict.failure.message}\n{self._describe(*instance)}"
                self.result.refutations["an edge set"] = found
                ends = [(model.members[first], model.members[last]) for first, last in pairs]
                self.result.counterexample = EdgeSet(ends, epsilon, model.members[0])
                return

    def _describe(self, model: Model, pairs: Pairs, epsilon: Fraction) -> str:
        names = {end: shown(self.space, model.members[end]) for pair in pairs for end in pair}
        lines = [f"at ε = {epsilon}, on these edges:"]
        if h in self.claim.statement.free:
            names[0] = "h"
            lines = [f"at ε = {epsilon} and h = {shown(self.space, model.members[0])}, on:"]
        for (first, second), count in Counter(pairs).items():
            times = f", {count} times" if count > 1 else ""
            lines.append(f"  {names[first]} -- {names[second]}{times}")
        return "\n".join(lines)


def _cause(verdict: Verdict | str) -> Cause | None:
    return None if isinstance(verdict, str) or not verdict.failure else verdict.failure.cause


def _shrunk(model: Model, pairs: Pairs, epsilon: Fraction) -> tuple[Pairs, Fraction]:
    """Drop edges while the rest are a counterexample, and then round ε."""

    def refutes(edges: Pairs, accuracy: Fraction) -> bool:
        return _cause(model.verdict(edges, accuracy)) is Cause.COUNTEREXAMPLE

    while True:
        distinct = list(dict.fromkeys(pairs))
        first, second = model.partition.labels[np.array(distinct).T]
        order = least_overlapping(first != second, model.partition.chances, len(distinct))
        smaller = [
            *([pair] for pair in distinct),
            *([distinct[k] for k in order[:size]] for size in range(2, len(order))),
            distinct,
            pairs[: len(pairs) // 2],
            *([other for other in pairs if other != pair] for pair in reversed(distinct)),
            *(pairs[:k] + pairs[k + 1 :] for k in map(pairs.index, distinct)),
        ]
        fewer = next((q for q in smaller if len(q) < len(pairs) and refutes(q, epsilon)), None)
        if fewer is None:
            break
        pairs = fewer
    rounded = [Fraction(1, ceil(1 / epsilon)), Fraction(1, floor(1 / epsilon))]
    rounded += [round(epsilon, digits) for digits in range(1, 8)]
    return pairs, next((value for value in rounded if refutes(pairs, value)), epsilon)


def check_members(meaning: Meaning, trial: Trial, members: list[Any]) -> None:
    """A proof speaks of whatever meets the definition `members`, so the class must meet it."""
    definition, space = meaning.claim.members, trial.space
    name, points = definition.data.name, one_by_one(checked_points(space, trial.rng, 100))
    values: Values = {**meaning.values(list(members)), POINT: points}
    for position, member in enumerate(members):
        try:
            is_member = evaluate(definition(h), {**values, h: position})
        except Unbound as error:
            raise InputError(f"cannot test the definition {name}: {error}") from None
        if not is_member:
            raise InputError(
                f"every hypothesis must meet the definition {name}, "
                f"but {shown(space, member)} does not"
            )
    trial.result.notes.append(f"{len(members)} drawn hypotheses meet {name}")
