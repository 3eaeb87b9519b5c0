"""Theorem 4's constants where ρ and τ vary by phase, and logarithms that are nearly whole."""

from fractions import Fraction
from math import ceil, comb, floor

from splitindex.impl.base.logarithms import ceil_ln, floor_ln
from splitindex.impl.core.schedule import finite_schedule
from splitindex.properties.models.agreement import agree, compared
from splitindex.theory.language.enclosure import exp, log
from splitindex.theory.language.evaluation import Values

BY_PHASE = agree("rounds_and_draws", "rounded_logarithms")


def by_phase(delta: Fraction, rho: Fraction, tau: Fraction) -> Values:
    """The words of `BY_PHASE`. ρ is given as a list, and τ as a function of the length."""
    size, lengths = 40, [Fraction(1, 2**t) for t in (1, 2, 3)]
    rhos = [rho * length for length in lengths]
    schedule = finite_schedule(size, lengths[-1], delta, rhos, lambda length: tau * length)
    rounds = [floor(log(comb(size, 2)) / share) + 1 for share in rhos]
    draws = [ceil(log(sum(rounds) / delta) / (tau * length)) for length in lengths]
    near = exp(3)  # its ends are closer to e³ than the first digits that the code takes
    return compared(
        rounds_and_draws=(
            [(phase.rounds, phase.draws) for phase in schedule.phases],
            list(zip(rounds, draws, strict=True)),
        ),
        rounded_logarithms=(
            [(floor_ln(x), ceil_ln(x)) for x in (near.low, near.high, Fraction(1))],
            [(2, 3), (3, 4), (0, 0)],
        ),
    )
