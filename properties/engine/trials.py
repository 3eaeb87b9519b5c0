"""Running a property until it has enough cases, or a counterexample."""

from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

import hypothesis
from hypothesis import HealthCheck, Phase, Verbosity
from hypothesis.strategies import SearchStrategy

from splitindex.properties.engine.judge import Cause, Failure, Verdict, digest, judge
from splitindex.properties.engine.property import Profile, Property
from splitindex.properties.engine.seeding import isolated
from splitindex.theory.claims.claim import Claim

BATCH = 250  # Hypothesis slows down as one run grows, and each new run climbs from a new start
PATIENCE = 10  # tries for each case wanted, before a property counts as starved


class _Broken(Exception):
    """Tells Hypothesis to shrink the instance."""


@dataclass
class Trials:
    """What one property found."""

    claim: Claim
    prop: Property
    seed: int
    failure: Failure | None = None
    verdicts: dict[int, Verdict] = field(default_factory=dict)
    cases: int = 0

    @property
    def least_slack(self) -> Fraction | None:
        slacks = (verdict.slack for verdict in self.verdicts.values() if verdict.counts)
        return min((slack for slack in slacks if slack is not None), default=None)

    def run(self, profile: Profile) -> "Trials":
        floor: int = max(1, getattr(self.prop.floor, profile))
        instances = self.prop.instances
        if isinstance(instances, SearchStrategy):
            self._generate(instances, floor)
        elif instances is not None:
            for instance in instances(profile):
                if self._try(instance).failure and self._is_refuted():
                    break
        if not self.failure and self.cases < floor:
            tried = len(self.verdicts)
            message = f"{self.cases} of {tried} instances were cases, and {floor} are needed"
            self.failure = Failure(Cause.TOO_FEW_CASES, message)
        return self

    def _is_refuted(self) -> bool:
        return self.failure is not None and self.failure.cause is Cause.COUNTEREXAMPLE

    def _try(self, instance: Any) -> Verdict:
        key = digest(instance)
        if key not in self.verdicts:
            self.verdicts[key] = judge(self.claim, self.prop, instance, self.seed)
            self.cases += self.verdicts[key].counts
        verdict = self.verdicts[key]
        # An inconclusive case fails the search, but a counterexample would say more.
        if verdict.failure and (verdict.failure.cause is Cause.COUNTEREXAMPLE or not self.failure):
            self.failure = verdict.failure
        return verdict

    def _generate(self, instances: SearchStrategy[Any], floor: int) -> None:
        def test(instance: Any) -> None:
            verdict = self._try(instance)
            if verdict.failure and verdict.failure.cause is Cause.COUNTEREXAMPLE:
                raise _Broken  # the last instance to get here is the shrunk one
            steers = verdict.counts and verdict.slack is not None
            hypothesis.target(-float(verdict.slack or 0) if steers else -2.0)

        tries = 0
        with isolated(), suppress(_Broken):
            while self.cases < floor and tries < PATIENCE * floor + BATCH:
                size = min(BATCH, max(10, (floor - self.cases) * 5 // 4))
                settings = hypothesis.settings(
                    hypothesis.settings.get_profile("default"),
                    max_examples=size,
                    database=None,
                    deadline=None,
                    derandomize=False,
                    phases=[Phase.generate, Phase.target, Phase.shrink],
                    report_multiple_bugs=False,
                    suppress_health_check=list(HealthCheck),
                    verbosity=Verbosity.quiet,
                )
                seeded = hypothesis.seed(digest(self.seed, self.prop.name, tries))
                seeded(settings(hypothesis.given(instances)(test)))()
                tries += size
