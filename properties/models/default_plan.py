"""The lengths, draws and trace that the defaults of Figure 3 are documented to have."""

from fractions import Fraction
from itertools import combinations
from math import ceil
from typing import Any

from splitindex.impl.core.grids import Grid
from splitindex.impl.core.hypothesis_class import HypothesisClass
from splitindex.properties.models.agreement import agree, compared
from splitindex.properties.models.cells import DefaultRun
from splitindex.theory.language.evaluation import Values

PLAN = agree("radii_and_lengths", "draws_a_round", "members_left", "diameters")
MOST_MEASURED = 12  # members, whose diameter is found pair by pair


def _halvings(epsilon: Fraction) -> list[tuple[Fraction, Fraction]]:
    lengths = [Fraction(1, 2)]
    while lengths[-1] > epsilon:
        lengths.append(lengths[-1] / 2)
    return [(Fraction(0), max(length, epsilon)) for length in lengths]


def _refinements(grid: Grid[Any], epsilon: Fraction) -> list[tuple[Fraction, Fraction]]:
    """From the finest grid that is at least 1/6 wide, and whose halvings come to ε/4 soonest."""
    steps = ceil(4 * grid.reach / epsilon)
    while steps > 1 and steps > 6 * grid.reach:
        steps = ceil(Fraction(steps, 2))
    radii = [grid.reach / steps]
    while radii[-1] > epsilon / 4:
        radii.append(radii[-1] / 2)
    return [(radius, max(3 * radius, epsilon - radius)) for radius in radii]


def plan_values(space: HypothesisClass[Any], epsilon: Fraction, record: DefaultRun) -> Values:
    """The words of `PLAN`. The trace is checked at the last query of each phase."""
    phases, first = record.phases, record.phases[0].offered.cover
    plan = _refinements(first, epsilon) if isinstance(first, Grid) else _halvings(epsilon)
    ended = [(phase.steps[-1], phase.kept.cover) for phase in phases if phase.steps]
    few = [(step, cover) for step, cover in ended if len(cover) <= MOST_MEASURED]
    pairs = [combinations(cover, 2) for _, cover in few]
    return compared(
        radii_and_lengths=([(phase.offered.radius, phase.length) for phase in phases], plan),
        draws_a_round=(
            [(phase.draws, phase.candidates) for phase in phases],
            [(max(64, ceil(4 / length)), 100) for _, length in plan],
        ),
        members_left=(
            [(step.hypotheses, step.edges) for step, _ in ended],
            [(len(cover), 0) for _, cover in ended],
        ),
        diameters=(
            [step.diameter for step, _ in few],
            [max((space.distance(*pair) for pair in among), default=0) for among in pairs],
        ),
    )
