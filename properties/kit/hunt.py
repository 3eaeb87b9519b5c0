"""The search for a counterexample to a user's claim.

Each round picks ε and a centre, gathers members of the ball, and lets the adversary choose edges
among them. If the class has no cells, the edges are chosen on one sample and judged on another.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from math import ceil, inf
from typing import Any

import numpy as np

from impl.census import Census, checked_points
from impl.distributions import Points
from impl.hypothesis_class import provides
from properties.judge import Cause, Failure
from properties.kit.adversary import Adversary, gaps, least_overlapping
from properties.kit.check import Trial
from properties.kit.claims import SplittingClaim
from properties.kit.reading import Pairs, Reading
from properties.kit.ruling import Ruling, sample_size
from properties.strategies.common import HAIR

COARSEST, FINEST, LEAST_SCALES = 1, 6, 3  # ε runs from 1/2 to 1/64, or lower if the premises ask
CANDIDATES, MOST_LABELS = 200, 4 * 10**7
MEMBERS, MOST_MEMBERS = 16, 72
ROUNDS = 5  # at each scale, at least
PATIENCE = 4


@dataclass
class Scale:
    """The search at one size of ε, and the hypotheses of its hardest edge set so far."""

    epsilon: Fraction
    is_fixed: bool
    centres: list[Any]  # those that meet the premises, lightest first
    hardness: float = inf
    hardest: list[Any] = field(default_factory=list)
    cases: int = 0
    rounds: int = 0


class Hunt:
    def __init__(self, claim: SplittingClaim, trial: Trial) -> None:
        self.claim, self.trial, self.ruling = claim, trial, Ruling(claim, trial)
        self.space, self.rng = trial.space, trial.rng
        self.exact = provides(self.space, "cells")

    def run(self) -> None:
        self.ruling.on_given_edges()
        scales = [] if self.ruling.is_refuted else list(self._scales())
        quota = ceil(self.trial.wanted(200) / max(1, len(scales)))
        rounds = max(self.trial.wanted(ROUNDS), quota // 8)
        for done in range(PATIENCE * rounds):
            for scale in scales:
                if not self.ruling.is_refuted and (done < rounds or scale.cases < quota):
                    self._round(scale)
        self.ruling.record()
        if not self.ruling.is_refuted:
            self._account(scales, quota)

    def _account(self, scales: list[Scale], quota: int) -> None:
        result = self.trial.result
        if not scales or not all(scale.centres for scale in scales):
            reason = (
                "starved: no drawn h meets the premises at an ε that has longer edges. "
                "Check the premises and draw_hypothesis, or choose the claim's `epsilons`"
            )
            result.failures.append(Failure(Cause.TOO_FEW_CASES, reason))
            return
        sizes = ", ".join(str(scale.epsilon) for scale in scales)
        result.notes.append(f"searched at ε {'=' if scales[0].is_fixed else 'up to'} {sizes}")
        if starved := [scale for scale in scales if scale.cases < quota]:
            counts = " and ".join(f"{scale.cases} at ε ≈ {scale.epsilon}" for scale in starved)
            verb = "mend" if provides(self.space, "draw_near") else "write"
            reason = (
                f"starved: {quota} cases are needed at each ε, but there were {counts}. Too few "
                f"drawn hypotheses were surely in the ball and over ε apart: {verb} "
                "draw_near(rng, centre, radius), or choose the claim's `epsilons`"
            )
            result.failures.append(Failure(Cause.TOO_FEW_CASES, reason))

    def _scales(self) -> Iterator[Scale]:
        """The sizes of ε at which some drawn centre meets the premises, and some edge is long."""
        drawn = self._centres()
        census = Census.of_sample(self.space, drawn, self.rng, 2**13)
        widest = gaps(census).max()
        readings = [
            Reading(self.claim, self.space, [drawn[row]], census.part([row]))
            for row in np.argsort(census.labels @ census.chances, kind="stable").tolist()
        ]

        def scale(epsilon: Fraction, is_fixed: bool) -> Scale:
            centres = [reading.members[0] for reading in readings if reading.applies(epsilon)]
            return Scale(epsilon, is_fixed, centres)

        if self.claim.epsilons:
            yield from (scale(epsilon, True) for epsilon in self.claim.epsilons)
            return
        found = 0
        for halvings in range(COARSEST, 21):
            if halvings > FINEST and found >= LEAST_SCALES:
                return
            rung = scale(Fraction(1, 2**halvings), False)
            if rung.centres and 1.5 * rung.epsilon < widest:
                found += 1
                yield rung

    def _centres(self) -> list[Any]:
        """Some hypotheses at random, with the lightest and the heaviest of many more."""
        many = [self.space.draw_hypothesis(self.rng) for _ in range(15 * CANDIDATES)]
        points = checked_points(self.space, self.rng, 2**11)
        order = np.argsort(
            np.count_nonzero(self.space.predict(many, points), axis=1), kind="stable"
        )
        return [many[k] for k in {*order[:20].tolist(), *order[-20:].tolist(), *range(CANDIDATES)}]

    def _round(self, scale: Scale) -> None:
        if not scale.centres:
            return
        # Turns 0 and 1 look for stars, 2 takes members at random, 3 and 4 vary the hardest so far.
        turn, scale.rounds = scale.rounds % ROUNDS, scale.rounds + 1
        steered = scale.hardest if turn >= 3 else []
        # The lightest and the heaviest centres are where balls tend to hold stars.
        extreme = {0: 0, 1: -1}.get(turn) if scale.rounds <= ROUNDS else None
        place = self.rng.integers(len(scale.centres)) if extreme is None else extreme
        centre = steered[0] if steered else scale.centres[place]
        points = checked_points(self.space, self.rng, min(ceil(64 / scale.epsilon), 2**15))
        census = Census.of_rows(self.space.predict([centre], points), points)
        alone = Reading(self.claim, self.space, [centre], census)
        epsilon = scale.epsilon * Fraction(int(self.rng.integers(21, 41 if turn else 25)), 40)
        if scale.is_fixed or not alone.applies(epsilon):
            epsilon = scale.epsilon
        members = self._gather(alone, points, epsilon, steered[1:], turn)
        if len(members) < 2:
            return
        guide = Census.of(self.space, members, self.rng, sample_size(epsilon) // 4)
        reading = Reading(self.claim, self.space, members, guide)
        if self.exact and not scale.is_fixed:
            epsilon = self._tightened(reading, epsilon)
        if not (long := self._long_pairs(reading, epsilon)):
            return
        rho, tau = (reading.number(term, epsilon) for term in (self.claim.rho, self.claim.tau))
        adversary = Adversary(guide, long, rho, tau, self.rng)
        candidates = list(adversary.candidates())
        hardest = min((pairs for _, pairs in candidates), key=adversary.hardness)
        ends = list(dict.fromkeys(end for pair in hardest for end in pair))
        if solved := adversary.solved(ends, epsilon):
            candidates.append(("the solver's edge sets", solved))
        if (hardness := adversary.hardness(hardest)) <= scale.hardness:
            scale.hardness, scale.hardest = hardness, [centre, *(members[k] for k in ends if k)]
        if not self.exact:
            fresh = Census.of_sample(self.space, members, self.rng, sample_size(epsilon))
            reading = Reading(self.claim, self.space, members, fresh)
        for name, pairs in candidates:
            scale.cases += self.ruling.on(name, reading, pairs, epsilon)

    def _gather(
        self, alone: Reading, points: Points, epsilon: Fraction, kept: list[Any], turn: int
    ) -> list[Any]:
        """The centre, and then hypotheses that these points put in its ball."""
        (centre,), as_star = alone.members, turn != 2
        chances = np.full(len(points), 1 / len(points))
        radius = self._radius(alone, epsilon)
        rho = max(alone.number(self.claim.rho, epsilon), HAIR)
        spokes, count = ceil(Fraction(3, 2) / rho), CANDIDATES
        most = int(np.clip(spokes, MEMBERS, 3 * MEMBERS // 2)) if as_star else MEMBERS
        if turn == 0 and epsilon < rho:  # a star of over 1/ρ spokes fits, but takes many draws
            # Cells will show that some leaves are too short, or overlap between the points.
            most = int(
                np.clip(spokes * (3 if self.exact else 1), MEMBERS, MOST_MEMBERS * (1 + self.exact))
            )
            count = min(CANDIDATES * min(spokes, 32), MOST_LABELS // len(points))
        drawn = kept + [self._draw(centre, kept, epsilon, radius) for _ in range(count)]
        differs = self.space.predict(drawn, points) != self.space.predict([centre], points)
        apart = np.count_nonzero(differs, axis=1) / len(points)
        inside = np.flatnonzero((apart > 0) & (apart <= float(radius)))
        chosen = inside[inside < len(kept)].tolist()[: most // 2]
        if as_star:
            leaves = inside[apart[inside] > float(epsilon) * (1.1 if self.exact else 1.3)]
            chosen += leaves[least_overlapping(differs[leaves], chances, most - 3)].tolist()
        chosen = list(dict.fromkeys(chosen + self.rng.permutation(inside).tolist()))
        return [centre, *(drawn[k] for k in chosen[:most])]

    def _draw(self, centre: Any, kept: list[Any], epsilon: Fraction, radius: Fraction) -> Any:
        kind = self.rng.integers(4)
        if kind == 0:
            return self.space.draw_hypothesis(self.rng)
        if kind == 1 and kept:
            return self.space.draw_near(self.rng, kept[self.rng.integers(len(kept))], epsilon)
        reach = radius if kind == 2 else min(radius, epsilon * int(self.rng.integers(2, 5)))
        return self.space.draw_near(self.rng, centre, reach)

    def _radius(self, reading: Reading, epsilon: Fraction) -> Fraction:
        if self.claim.radius is None:
            return Fraction(1)
        return max(min(reading.number(self.claim.radius, epsilon), Fraction(1)), Fraction(0))

    def _tightened(self, reading: Reading, epsilon: Fraction) -> Fraction:
        """Just under the length of the shortest long edge, where a false constant shows first."""
        lengths = gaps(reading.census)
        shortest = lengths[lengths > float(epsilon)].min(initial=inf)
        if shortest > 1.25 * epsilon:
            return epsilon
        tight = (Fraction(shortest) * (1 - HAIR / 10)).limit_denominator(ceil(1000 / epsilon))
        return tight if reading.applies(tight) else epsilon

    def _long_pairs(self, reading: Reading, epsilon: Fraction) -> Pairs:
        """The pairs in the ball that are long by so much that a fresh sample will confirm it."""
        lengths, radius = gaps(reading.census), self._radius(reading, epsilon)
        if self.exact:
            doubt = np.zeros_like(lengths) + float(epsilon) * 1e-9
            inside = np.array([reading.distance(0, k) <= radius for k in range(len(lengths))])
        else:
            doubt = 11 * np.sqrt(lengths.clip(0) / sample_size(epsilon))
            inside = (lengths[0] + doubt[0] <= float(radius)) | (radius == 1)
        long = (lengths - doubt > float(epsilon)) & inside & inside[:, None]
        return [(first, second) for first, second in np.argwhere(np.triu(long, 1)).tolist()]
