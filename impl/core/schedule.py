"""Theorem 4's explicit constants: the phases of Figure 3, and what they may cost."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import comb
from typing import NamedTuple

from splitindex.impl.base.errors import InputError
from splitindex.impl.base.exact import Number, brief, proportion
from splitindex.impl.base.logarithms import ceil_lg, ceil_ln, floor_ln

ByPhase = Number | Sequence[Number] | Callable[[Fraction], Number]
"""One value, or one for each phase, or a function of the phase's length Δ."""


class Phase(NamedTuple):
    """Removing the edges longer than Δ takes at most L rounds, of m draws and one query each."""

    length: Fraction  # Δ
    rounds: int  # L = ⌊ln E / ρ⌋ + 1
    draws: int  # m
    sample: int | None = None  # N, if a round looks at only a sample of the edges


@dataclass(frozen=True, repr=False)
class Schedule:
    """With probability ≥ 1−δ, Figure 3 keeps to these costs, if Theorem 4's premise holds."""

    phases: tuple[Phase, ...]  # T of them
    edges: int  # E
    radius: Fraction = Fraction(0)  # ε₀
    promise: tuple[Fraction, Fraction] | None = None  # the ε and δ that it was made for

    def __repr__(self) -> str:
        costs = f"{brief(self.queries)} queries and {brief(self.draws)} draws"
        return f"<Schedule of {len(self.phases)} phases: {costs}, radius {brief(self.radius)}>"

    @property
    def queries(self) -> int:
        """K, which is TL if ρ does not vary."""
        return sum(phase.rounds for phase in self.phases)

    @property
    def draws(self) -> int:
        """mK, if τ does not vary."""
        return sum(phase.rounds * phase.draws for phase in self.phases)


def finite_lengths(epsilon: Fraction) -> list[Fraction]:
    """Δ_t = 2^−t for t = 1..T, with T = max(1, ⌈lg(1/ε)⌉)."""
    return [Fraction(1, 2**t) for t in range(1, max(1, ceil_lg(1 / epsilon)) + 1)]


def cover_lengths(epsilon: Fraction) -> list[Fraction]:
    """Δ_t = max(2^−t, ε/2) for t = 1..T, with T = ⌈lg(2/ε)⌉. The premise stops at ε/2."""
    return [max(length, epsilon / 2) for length in finite_lengths(epsilon / 2)]


def finite_schedule(
    size: int, epsilon: Number, delta: Number, rho: ByPhase, tau: ByPhase, *, sampled: bool = False
) -> Schedule:
    """Theorem 4's phases and costs, for a finite class that holds the target.

    Parameters
    ----------
    size : int
        The number of hypotheses.
    epsilon, delta : number
        The error allowed, and the chance of exceeding it.
    rho, tau : number, sequence or callable
        The splitting constants: one value, one for each phase, or a function of the phase's
        length.
    sampled : bool
        Whether each round judges by a sample of the edges.

    Examples
    --------
    >>> from splitindex import finite_schedule
    >>> schedule = finite_schedule(100, "1/8", "1/20", rho="1/2", tau="1/8")
    >>> len(schedule.phases), schedule.queries
    (3, 54)
    """
    accuracy, risk = proportion(epsilon, "epsilon", one=True), proportion(delta, "delta")
    schedule = schedule_for(finite_lengths(accuracy), size, risk, rho, tau, sampled=sampled)
    return replace(schedule, promise=(accuracy, risk))


def cover_schedule(
    cover_size: Callable[[Fraction], int],
    epsilon: Number,
    delta: Number,
    rho: ByPhase,
    tau: ByPhase,
    *,
    sampled: bool = False,
) -> Schedule:
    """The constants for a class whose ε₀-cover has at most `cover_size(ε₀)` members.

    ε₀ must be at most δ/(2mK), while K grows with the cover. So ε₀ is lowered from ε/2 until
    it fits, which happens for every cover of polynomial size.

    Parameters
    ----------
    cover_size : callable
        The size of the class's cover, given its radius.
    epsilon, delta : number
        The error allowed, and the chance of exceeding it.
    rho, tau : number, sequence or callable
        The splitting constants: one value, one for each phase, or a function of the phase's
        length.
    sampled : bool
        Whether each round judges by a sample of the edges.

    Examples
    --------
    >>> from splitindex import Thresholds, cover_schedule
    >>> schedule = cover_schedule(Thresholds().cover_size, "1/8", "1/20", rho="1/2", tau="1/16")
    >>> len(schedule.phases), schedule.radius * schedule.draws <= 0.025
    (4, True)
    """
    accuracy, risk = proportion(epsilon, "epsilon", one=True), proportion(delta, "delta") / 2
    radius = accuracy / 2
    while True:
        size = cover_size(radius)
        schedule = schedule_for(cover_lengths(accuracy), size, risk, rho, tau, sampled=sampled)
        if radius * schedule.draws <= risk:
            return replace(schedule, radius=radius, promise=(accuracy, 2 * risk))
        radius = risk / schedule.draws


def schedule_for(
    lengths: Sequence[Fraction],
    size: int,
    risk: Fraction,
    rho: ByPhase,
    tau: ByPhase,
    *,
    sampled: bool = False,
) -> Schedule:
    """The phases at these lengths, with chance ≤ risk that some round fails to shrink Q enough.

    A `sampled` round judges by N edges, and settles for ρ/2. By Chernoff's bounds, each answer
    at a ρ-splitter removes 3ρ/4 of the sample, and some answer at each point that fails to
    ρ/2-split removes less, except with probability (m+2)·exp(−Nρ/32).
    """
    edges, share = max(1, comb(size, 2)), 2 if sampled else 1
    rhos, taus = _by_phase(rho, "rho", lengths), _by_phase(tau, "tau", lengths)
    rounds = [floor_ln(edges, value / share) + 1 for value in rhos]
    odds = share * sum(rounds) / risk  # against each way in which a round can fail
    draws = [ceil_ln(odds, value) for value in taus]
    samples = [
        ceil_ln((count + 2) * odds, value / 32) if sampled else None
        for count, value in zip(draws, rhos, strict=True)
    ]
    return Schedule(tuple(map(Phase, lengths, rounds, draws, samples)), edges)


def _by_phase(given: ByPhase, name: str, lengths: Sequence[Fraction]) -> list[Fraction]:
    if callable(given):
        values = [given(length) for length in lengths]
    elif isinstance(given, Sequence) and not isinstance(given, str):
        values = list(given)
    else:
        values = [given] * len(lengths)
    if len(values) != len(lengths):
        raise InputError(f"{name} needs a value for each of {len(lengths)} phases")
    return [proportion(value, name, one=True) for value in values]
