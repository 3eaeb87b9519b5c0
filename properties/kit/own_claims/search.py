"""The search for a counterexample to a user's claim.

Each round picks ε and a centre, gathers members of the ball, and lets the adversary choose edges
among them. If the class has no cells, the edges are chosen on one sample and judged on another.
"""

from collections.abc import Iterable
from fractions import Fraction
from math import ceil, inf
from typing import Any

import numpy as np

from splitindex.impl.core.hypothesis_class import provides
from splitindex.impl.estimate.adversary import Adversary, Pairs
from splitindex.impl.estimate.gathering import MEMBERS, MOST_SPOKES, Ball, varied_centres
from splitindex.impl.sampling.partition import Partition
from splitindex.properties.engine.judge import Cause, Failure
from splitindex.properties.kit.check import Trial
from splitindex.properties.kit.own_claims.meaning import Meaning
from splitindex.properties.kit.own_claims.model import Model
from splitindex.properties.kit.own_claims.scales import Planner, Scale, Unsearchable
from splitindex.properties.kit.own_claims.verdicts import LEAST_POINTS, Verdicts, sample_size
from splitindex.properties.strategies.common import HAIR

# The rounds at a scale take turns: stars at the lightest and the heaviest centre, members at
# random, and twice the hardest edge set so far, varied.
LIGHTEST, HEAVIEST, AT_RANDOM, STEERED, TURNS = 0, 1, 2, 3, 5
PROBE_ROUNDS = 3
PATIENCE = 4


class CounterexampleSearch:
    def __init__(self, meaning: Meaning, trial: Trial) -> None:
        self.meaning, self.claim, self.trial = meaning, meaning.claim, trial
        self.verdicts = Verdicts(meaning, trial)
        self.space, self.rng = trial.space, trial.rng
        self.exact = provides(self.space, "cells")
        self._searched: list[Fraction] = []
        self._outgrown: Fraction | None = None

    def run(self) -> None:
        self.verdicts.on_given_edges()
        failure = None
        try:
            if not self.verdicts.is_refuted:
                self._search(self._scales())
        except Unsearchable as reason:
            failure = Failure(Cause.TOO_FEW_CASES, str(reason))
        self.verdicts.record()
        if self.verdicts.is_refuted:
            return
        if failure:
            self.trial.result.failures.append(failure)
        if self.claim.epsilons:
            self.trial.result.notes.append(f"searched at ε = {_listed(self.claim.epsilons)}")
        elif self._searched:
            low, high = (f"{float(end(self._searched)):.3g}" for end in (min, max))
            self.trial.result.notes.append(f"searched at ε from {low} to {high}")

    def _scales(self) -> list[Scale]:
        drawn = varied_centres(self.space, self.rng)
        together = Partition.of_sample(self.space, drawn, self.rng, LEAST_POINTS)
        lightest_first = np.argsort(together.labels @ together.chances, kind="stable").tolist()
        centres = [self._model([drawn[row]], LEAST_POINTS) for row in lightest_first]
        return Planner(centres, together.gaps().max()).scales()

    def _model(self, members: list[Any], size: int) -> Model:
        return Model(self.meaning, members, Partition.of(self.space, members, self.rng, size))

    def _search(self, scales: list[Scale]) -> None:
        rungs = [scale for scale in scales if scale.is_rung]
        for rung in rungs:
            rung.quota = ceil(self.trial.wanted(200) / len(rungs))
        rounds = max(self.trial.wanted(TURNS), rungs[0].quota // 8)
        for done in range(PATIENCE * rounds):
            for scale in scales:
                least = rounds if scale.is_rung else self.trial.wanted(PROBE_ROUNDS)
                if scale.centres and (done < least or scale.cases < scale.quota):
                    self._round(scale)
                if self.verdicts.is_refuted:
                    return
        self._require_cases(scales)

    def _require_cases(self, scales: list[Scale]) -> None:
        starved = [scale for scale in scales if scale.cases < scale.quota]
        if empty := [scale.high for scale in starved if not scale.centres]:
            raise Unsearchable(
                f"starved: no drawn h meets the premises at ε = {_listed(empty)}. "
                "Check the premises and draw_hypothesis, or choose the claim's `epsilons`"
            )
        if starved:
            counts = " and ".join(f"{s.cases} at ε ≈ {s.high} of {s.quota}" for s in starved)
            verb = "mend" if provides(self.space, "draw_near") else "write"
            raise Unsearchable(
                f"starved: the cases found were {counts} needed. Too few drawn hypotheses were "
                f"surely in the ball and over ε apart: {verb} draw_near(rng, centre, radius), or "
                "choose the claim's `epsilons`"
            )
        if self._outgrown:
            raise Unsearchable(
                f"the class has large stars at ε = {self._outgrown}, but one that refutes this ρ "
                f"needs over {MOST_SPOKES} spokes, which is more than the search can hold"
            )

    def _round(self, scale: Scale) -> None:
        turn, is_first = scale.rounds % TURNS, scale.rounds < TURNS
        scale.rounds += 1
        centre = scale.centres[self.rng.integers(len(scale.centres))]
        if is_first and turn in (LIGHTEST, HEAVIEST):  # where balls tend to hold stars
            centre = scale.centres[0 if turn == LIGHTEST else -1]
        kept: list[Any] = []
        if turn >= STEERED and scale.hardest:
            centre, *kept = scale.hardest
        epsilon = self._epsilon(scale, centre, turn)
        spokes = self._spokes(centre, epsilon, turn)
        ball = Ball(self.space, centre.members[0], centre.radius(epsilon), epsilon)
        members = ball.members(self.rng, kept, spokes)
        if not scale.is_rung:  # the longest edges join the extremes
            members += [scale.centres[end].members[0] for end in (0, -1)]
        guide = self._model(members, sample_size(epsilon) // 4)
        if self.exact and scale.low < scale.high:
            epsilon = self._tightened(guide, epsilon)
        if not (long := self._long_pairs(guide, epsilon)):
            return
        rho, tau = (guide.number(term, epsilon) for term in (self.claim.rho, self.claim.tau))
        adversary = Adversary(guide.partition, long, rho, tau, self.rng)
        candidates = list(adversary.candidates())
        hardest = min((pairs for _, pairs in candidates), key=adversary.index)
        ends = list(dict.fromkeys(end for pair in hardest for end in pair))
        if solved := adversary.solved(ends, epsilon):
            candidates.append(("the solver's edge sets", solved))
        index = adversary.index(hardest)
        if (hardness := index / float(rho or 1)) <= scale.hardness:
            scale.hardness, scale.hardest = hardness, [centre, *(members[k] for k in ends if k)]
        if epsilon < rho < Fraction(1, MOST_SPOKES) and index * MOST_SPOKES <= 4:
            self._outgrown = epsilon
        model = guide if self.exact else self._model(members, sample_size(epsilon))
        cases = sum(self.verdicts.on(name, model, pairs, epsilon) for name, pairs in candidates)
        scale.cases += cases
        if cases:
            self._searched.append(epsilon)

    def _epsilon(self, scale: Scale, centre: Model, turn: int) -> Fraction:
        """Low in the scale for the first star, whose spokes then have most room."""
        share = Fraction(int(self.rng.integers(1, 5 if turn == LIGHTEST else 21)), 20)
        epsilon = scale.low + share * (scale.high - scale.low)
        return epsilon if centre.applies(epsilon) else scale.high

    def _spokes(self, centre: Model, epsilon: Fraction, turn: int) -> int:
        """A star that refutes ρ has over 1/ρ spokes. It fits if ε < ρ, but takes many draws."""
        if turn == AT_RANDOM:
            return 0
        rho = centre.number(self.claim.rho, epsilon)
        spokes = ceil(Fraction(3, 2) / max(rho, HAIR))
        return spokes if turn == LIGHTEST and epsilon < rho else min(spokes, 3 * MEMBERS // 2)

    def _tightened(self, model: Model, epsilon: Fraction) -> Fraction:
        """Just under the length of the shortest long edge, where a false constant shows first."""
        lengths = model.partition.gaps()
        shortest = lengths[lengths > float(epsilon)].min(initial=inf)
        if shortest > 1.25 * epsilon:
            return epsilon
        tight = (Fraction(shortest) * (1 - HAIR / 10)).limit_denominator(ceil(1000 / epsilon))
        return tight if model.applies(tight) else epsilon

    def _long_pairs(self, model: Model, epsilon: Fraction) -> Pairs:
        """The pairs in the ball that are long by so much that a fresh sample will confirm it."""
        lengths, radius = model.partition.gaps().clip(0, 1), model.radius(epsilon)
        if self.exact:
            doubt = np.zeros_like(lengths) + float(epsilon) * 1e-9
            inside = np.array([model.distance(0, k) <= radius for k in range(len(lengths))])
        else:
            size = sample_size(epsilon)
            doubt = 11 * np.sqrt(lengths * (1 - lengths) / size) + 30 / size
            inside = (lengths[0] + doubt[0] <= float(radius)) | (radius == 1)
        long = (lengths - doubt > float(epsilon)) & inside & inside[:, None]
        return [(first, second) for first, second in np.argwhere(np.triu(long, 1)).tolist()]


def _listed(values: Iterable[Fraction]) -> str:
    return ", ".join(map(str, values))
