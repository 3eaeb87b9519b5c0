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
from splitindex.impl.estimate.adversary import LEAST_POINTS, Adversary, long_pairs, sample_size
from splitindex.impl.estimate.gathering import (
    MEMBERS,
    MOST_SPOKES,
    Ball,
    spokes_against,
    varied_centres,
)
from splitindex.impl.estimate.listing import Listing, is_listed
from splitindex.impl.sampling.partition import Partition
from splitindex.properties.engine.judge import Cause, Failure
from splitindex.properties.kit.check import Trial
from splitindex.properties.kit.own_claims.finite_scales import FinitePlanner
from splitindex.properties.kit.own_claims.meaning import Meaning
from splitindex.properties.kit.own_claims.model import Model
from splitindex.properties.kit.own_claims.scales import (
    EDGE_FACTOR,
    STAR_FACTOR,
    Planner,
    Scale,
    Unsearchable,
    just_under,
)
from splitindex.properties.kit.own_claims.verdicts import Verdicts

# The rounds at a scale take turns: stars at the lightest and the heaviest centre, members at
# random, and twice the hardest edge set so far, varied.
LIGHTEST, HEAVIEST, AT_RANDOM, STEERED, TURNS = 0, 1, 2, 3, 5
PROBE_ROUNDS = 3
PATIENCE = 8
MOST_COUNT = 70  # of the edges in a set that is no star, since the statement reads them one by one


class CounterexampleSearch:
    def __init__(self, meaning: Meaning, trial: Trial) -> None:
        self.meaning, self.claim, self.trial = meaning, meaning.claim, trial
        self.verdicts = Verdicts(meaning, trial)
        self.space, self.rng = trial.space, trial.rng
        self.exact = provides(self.space, "cells")
        self.listing = Listing(self.space, self.rng) if is_listed(self.space) else None
        self._extremes: list[Any] = []  # the lightest and the heaviest hypothesis found
        self._searched: list[Fraction] = []
        self._outgrown: Fraction | None = None

    def run(self) -> None:
        self.verdicts.on_given_edges()
        failure = None
        try:
            if not self.verdicts.is_refuted:
                self._search(self._planner())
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

    def _planner(self) -> Planner:
        if self.listing:
            planner: Planner = FinitePlanner(self.meaning, self.listing)
        else:
            drawn = varied_centres(self.space, self.rng)
            together = Partition.of_sample(self.space, drawn, self.rng, LEAST_POINTS)
            lightest_first = np.argsort(together.labels @ together.chances, kind="stable").tolist()
            centres = [self._model([drawn[row]], LEAST_POINTS) for row in lightest_first]
            planner = Planner(centres, together.gaps().max())
        self._extremes = [planner.centres[end].members[0] for end in (0, -1)]
        return planner

    def _model(self, members: list[Any], size: int) -> Model:
        return Model(self.meaning, members, Partition.of(self.space, members, self.rng, size))

    def _search(self, planner: Planner) -> None:
        scales = planner.scales()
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
        if planner.shortfall:
            raise Unsearchable(planner.shortfall)
        if self.listing:
            self._require_a_case(rungs)
        else:
            self._require_cases(scales)
            self._require_short_edges(rungs)
        if self._outgrown:
            raise Unsearchable(
                f"the class has large stars at ε = {self._outgrown}, but one that refutes this ρ "
                f"needs over {MOST_SPOKES} spokes, which is more than the search can hold"
            )

    def _require_a_case(self, rungs: list[Scale]) -> None:
        """A finite class may have few cases, and the search misses no ε that has one."""
        empty = [rung.high for rung in rungs if rung.high not in self._searched]
        if empty and (self.claim.epsilons or not self._searched):
            raise Unsearchable(
                f"the claim has no case at ε = {_listed(empty)}: "
                "no h meets the premises and has a longer edge in its ball"
            )

    def _require_cases(self, scales: list[Scale]) -> None:
        starved = [scale for scale in scales if scale.cases < scale.quota]
        if empty := [scale.high for scale in starved if not scale.centres]:
            raise Unsearchable(
                f"starved: no drawn h meets the premises at ε = {_listed(empty)}. "
                "Check the premises and draw_hypothesis, or choose the claim's `epsilons`"
            )
        if starved:
            counts = " and ".join(f"{s.cases} at ε ≈ {s.high} of {s.quota}" for s in starved)
            raise Unsearchable(
                f"starved: the cases found were {counts} needed. Too few drawn hypotheses were "
                f"surely in the ball and over ε apart: {self._cure()}"
            )

    def _require_short_edges(self, rungs: list[Scale]) -> None:
        for rung in rungs:
            if rung.shortest > rung.sought:
                raise Unsearchable(
                    f"starved: at ε ≈ {rung.high}, a counterexample may need edges shorter than "
                    f"{rung.sought:.3g}, and no drawn hypotheses were so close: {self._cure()}"
                )

    def _cure(self) -> str:
        verb = "mend" if provides(self.space, "draw_near") else "write"
        return (
            f"{verb} draw_near(rng, centre, radius), give a finite class all_hypotheses() and "
            "cells, or choose the claim's `epsilons`"
        )

    def _round(self, scale: Scale) -> None:
        turn, is_first = scale.rounds % TURNS, scale.rounds < TURNS
        scale.rounds += 1
        centre = scale.centres[self.rng.integers(len(scale.centres))]
        if is_first and turn in (LIGHTEST, HEAVIEST):  # where balls tend to hold stars
            centre = scale.centres[0 if turn == LIGHTEST else -1]
            self._round_off_centre(scale, centre, turn)
        kept: list[Any] = []
        if turn >= STEERED and scale.hardest:
            centre, *kept = scale.hardest[: 1 + MEMBERS // 2]
        epsilon = self._epsilon(scale, centre, turn)
        hypothesis, radius = centre.members[0], centre.radius(epsilon)
        ball = Ball(self.space, hypothesis, radius, epsilon, self.listing)
        spokes = self._spokes(centre, epsilon, turn)
        members = [hypothesis, *kept, *ball.members(self.rng, hypothesis, kept, spokes)]
        if self.listing:
            members += self.listing.shortest_long_edge(hypothesis, radius, epsilon)
        if not scale.is_rung or epsilon > 1 / 2:  # the longest edges join the extremes
            members += [scale.centres[end].members[0] for end in (0, -1)]
        self._try(scale, centre, members, epsilon)

    def _round_off_centre(self, scale: Scale, centre: Model, turn: int) -> None:
        """An extreme that the premises bar as h may still lie in the ball, with its star."""
        hypothesis, hub = centre.members[0], self._extremes[turn]
        if hub is hypothesis:
            return
        epsilon, spokes = scale.high, self._spokes(centre, scale.high, turn)
        room = radius = centre.radius(epsilon)
        if self.claim.radius is not None:
            room -= self._model([hypothesis, hub], LEAST_POINTS).partition.distance(0, 1)
        if room > epsilon / 2:
            ball = Ball(self.space, hypothesis, radius, epsilon, self.listing)
            leaves = ball.members(self.rng, hub, (), spokes)
            self._try(scale, centre, [hypothesis, hub, *leaves], epsilon, hub=1)

    def _try(
        self, scale: Scale, centre: Model, members: list[Any], epsilon: Fraction, hub: int = 0
    ) -> None:
        """Judge the hardest edge sets among these members, of which the first is the centre."""
        if self.verdicts.is_refuted:
            return
        guide = self._model(members, sample_size(epsilon) // 4)
        if self.exact and scale.low < scale.high:
            epsilon = self._tightened(guide, epsilon)
        if not len(long := long_pairs(guide.partition, guide.radius(epsilon), epsilon)):
            return
        rho, tau = guide.number(self.claim.rho, epsilon), guide.number(self.claim.tau, epsilon)
        found = Adversary(guide.partition, long, tau, self.rng, most=MOST_COUNT, hub=hub).search()
        if (hardness := found.index / float(rho or 1)) <= scale.hardness:
            scale.hardness = hardness
            ends = dict.fromkeys(end for pair in found.hardest for end in pair)
            scale.hardest = [centre, *(members[end] for end in ends if end)]
        if epsilon < rho < Fraction(1, MOST_SPOKES) and found.index * MOST_SPOKES <= 4:
            self._outgrown = epsilon
        lengths = guide.partition.gaps()
        scale.shortest = min(scale.shortest, lengths[tuple(long.T)].min())
        for constant, factor in (rho, STAR_FACTOR), (tau, EDGE_FACTOR):
            if constant >= factor * epsilon:
                scale.sought = min(scale.sought, float(constant))
        model = guide if self.exact else self._model(members, sample_size(epsilon))
        for name, pairs in found.candidates:
            if self.verdicts.on(name, model, pairs, epsilon):
                scale.cases += 1
                self._searched.append(epsilon)

    def _epsilon(self, scale: Scale, centre: Model, turn: int) -> Fraction:
        """Low in the scale for the first star, whose spokes then have most room."""
        share = Fraction(int(self.rng.integers(1, 5 if turn == LIGHTEST else 21)), 20)
        epsilon = scale.low + share * (scale.high - scale.low)
        return epsilon if centre.applies(epsilon) else scale.high

    def _spokes(self, centre: Model, epsilon: Fraction, turn: int) -> int:
        if turn == AT_RANDOM:
            return 0
        rho = centre.number(self.claim.rho, epsilon)
        return spokes_against(rho, epsilon, large=turn == LIGHTEST)

    def _tightened(self, model: Model, epsilon: Fraction) -> Fraction:
        """Just under the length of the shortest long edge, where a false constant shows first."""
        lengths = model.partition.gaps()
        shortest = lengths[lengths > float(epsilon)].min(initial=inf)
        if shortest > 1.25 * epsilon:
            return epsilon
        tight = just_under(shortest)
        return tight if model.applies(tight) else epsilon


def _listed(values: Iterable[Fraction]) -> str:
    return ", ".join(map(str, values))
