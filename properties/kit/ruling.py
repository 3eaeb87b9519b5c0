"""Ruling on edge sets for a user's claim: counting cases, and shrinking a counterexample."""

from collections import Counter, defaultdict
from fractions import Fraction
from math import ceil, floor
from typing import Any

import numpy as np

from impl.census import Census, checked_points, shown
from properties.judge import Cause, Failure, Verdict, digest
from properties.kit.adversary import least_overlapping
from properties.kit.check import EdgeSet, Trial
from properties.kit.claims import SplittingClaim
from properties.kit.reading import Pairs, Reading, meanings
from properties.verification import Tally
from theory.definitions import h
from theory.evaluation import evaluate

MOST_POINTS = 2**21


def sample_size(epsilon: Fraction) -> int:
    """Enough points to bound a mass near ε within about a sixth of itself."""
    return min(ceil(2000 / epsilon), MOST_POINTS)


class Ruling:
    def __init__(self, claim: SplittingClaim, trial: Trial) -> None:
        self.claim, self.trial, self.space, self.result = claim, trial, trial.space, trial.result
        self._slacks: dict[str, list[Fraction]] = defaultdict(list)
        self._seen: set[int] = set()
        self._doubts: list[str] = []

    @property
    def is_refuted(self) -> bool:
        return bool(self.result.refutations)

    def on(self, name: str, reading: Reading, pairs: Pairs, epsilon: Fraction) -> bool:
        """Judge the edges, and say whether they are a new case that meets the claim."""
        if self.is_refuted:
            return False
        verdict = self._settled(reading, pairs, epsilon)
        if isinstance(verdict, str) or verdict.failure:
            return False
        key = digest(self._describe(reading, sorted(pairs), epsilon))
        if is_new := key not in self._seen:
            self._seen.add(key)
            self._slacks[name].append(verdict.slack or Fraction(0))
        return is_new

    def on_given_edges(self) -> None:
        for number, (pairs, epsilon, centre) in enumerate(self.claim.edge_sets, 1):
            ends = [pairs[0][0] if centre is None else centre, *(e for pair in pairs for e in pair)]
            census = Census.of(self.space, ends, self.trial.rng, 8 * sample_size(epsilon))
            positions = [(k, k + 1) for k in range(1, len(ends), 2)]
            verdict = self._settled(
                Reading(self.claim, self.space, ends, census), positions, epsilon
            )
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

    def _settled(self, reading: Reading, pairs: Pairs, epsilon: Fraction) -> Verdict | str:
        """The verdict, on a larger sample if the first is too small. Failures are recorded."""
        verdict = reading.verdict(pairs, epsilon)
        if _cause(verdict) is Cause.INCONCLUSIVE and len(self._doubts) < 3:
            reading, pairs = self._afresh(reading, pairs, 16 * sample_size(epsilon))
            verdict = reading.verdict(pairs, epsilon)
        if isinstance(verdict, str) or not verdict.failure:
            return verdict
        if verdict.failure.cause is Cause.INCONCLUSIVE:
            instance = self._describe(reading, pairs, epsilon)
            self._doubts.append(f"{verdict.failure.message}\n{instance}")
        else:
            self._refute(reading, pairs, epsilon)
        return verdict

    def _afresh(self, reading: Reading, pairs: Pairs, size: int) -> tuple[Reading, Pairs]:
        """The centre and the ends of these edges alone, on a new census."""
        rows = list(dict.fromkeys([0, *(end for pair in pairs for end in pair)]))
        members = [reading.members[row] for row in rows]
        census = Census.of(self.space, members, self.trial.rng, min(size, 4 * MOST_POINTS))
        moved = [(rows.index(first), rows.index(second)) for first, second in pairs]
        return Reading(self.claim, self.space, members, census), moved

    def _refute(self, reading: Reading, pairs: Pairs, epsilon: Fraction) -> None:
        # Shrinking leans on the sample, so what it finds counts only if a new sample confirms it.
        fewer, simpler = _shrunk(reading, pairs, epsilon)
        confirming, fewer = self._afresh(reading, fewer, 4 * reading.census.total)
        for instance in ((confirming, fewer, simpler), (reading, pairs, epsilon)):
            reading, pairs, epsilon = instance
            verdict = reading.verdict(pairs, epsilon)
            if not isinstance(verdict, str) and verdict.counts and verdict.failure:
                found = f"{verdict.failure.message}\n{self._describe(*instance)}"
                self.result.refutations["an edge set"] = found
                ends = [(reading.members[first], reading.members[last]) for first, last in pairs]
                self.result.counterexample = EdgeSet(ends, epsilon, reading.members[0])
                return

    def _describe(self, reading: Reading, pairs: Pairs, epsilon: Fraction) -> str:
        names = {end: shown(self.space, reading.members[end]) for pair in pairs for end in pair}
        lines = [f"at ε = {epsilon}, on these edges:"]
        if h in self.claim.statement.free:
            names[0] = "h"
            lines = [f"at ε = {epsilon} and h = {shown(self.space, reading.members[0])}, on:"]
        for (first, second), count in Counter(pairs).items():
            times = f", {count} times" if count > 1 else ""
            lines.append(f"  {names[first]} -- {names[second]}{times}")
        return "\n".join(lines)


def _cause(verdict: Verdict | str) -> Cause | None:
    return None if isinstance(verdict, str) or not verdict.failure else verdict.failure.cause


def _shrunk(reading: Reading, pairs: Pairs, epsilon: Fraction) -> tuple[Pairs, Fraction]:
    """Drop edges while the rest are a counterexample, and then round ε."""

    def refutes(edges: Pairs, accuracy: Fraction) -> bool:
        return _cause(reading.verdict(edges, accuracy)) is Cause.COUNTEREXAMPLE

    while True:
        distinct = list(dict.fromkeys(pairs))
        first, second = reading.census.labels[np.array(distinct).T]
        order = least_overlapping(first != second, reading.census.chances, len(distinct))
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


def check_members(claim: SplittingClaim, trial: Trial, members: list[Any]) -> bool:
    """A proof speaks of whatever meets the definition `members`, so the class must meet it."""
    space, _, rng, result = trial
    points = checked_points(space, rng, 100)
    labels = space.predict(members, points).tolist()
    values = {
        **meanings(claim, members, points),
        "label": lambda member, x: labels[member][x],
        "Point": range(len(points)),
    }
    for position, member in enumerate(members):
        if not evaluate(claim.members(h), {**values, "h": position}):
            reason = (
                f"every hypothesis must meet the definition {claim.members.data.name}, "
                f"but {shown(space, member)} does not"
            )
            result.failures.append(Failure(Cause.COUNTEREXAMPLE, reason))
            return False
    result.notes.append(f"{len(members)} drawn hypotheses meet {claim.members.data.name}")
    return True
