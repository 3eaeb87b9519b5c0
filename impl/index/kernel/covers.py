"""The edge weights of a solved program: what they cover, and where to branch."""

import numpy as np

from splitindex.impl.base.arrays import Array
from splitindex.impl.base.compiled import compiled
from splitindex.impl.index.kernel.cases import EDGE, ONE, SPARE, ZERO
from splitindex.impl.index.kernel.pivots import TINY


@compiled
def removed(labels: Array, tableau: Array, names: Array) -> tuple[Array, float]:
    """The weight of the edges that each answer removes at each point, and of all the edges.

    The weights are scaled so that an answer which only just covers its point removes 1.
    """
    cuts, size = np.zeros((2, labels.shape[1])), 0.0
    for j in range(tableau.shape[1]):
        weight = tableau[0, j]
        if names[j] <= EDGE and weight > TINY:
            first, second = labels[-names[j] >> 20], labels[-names[j] & ~EDGE]
            size += weight
            for x in range(len(first)):
                cuts[0, x] += weight * (first[x] | second[x])
                cuts[1, x] += weight * (1 - (first[x] & second[x]))
    return cuts, size


@compiled
def splitting_mass(cuts: Array, least: float, masses: Array) -> int:
    """The mass of the points at which each answer removes so much."""
    mass = 0
    for x in range(len(masses)):
        mass += masses[x] if min(cuts[0, x], cuts[1, x]) >= least * (1 - 1e-7) else 0
    return mass


@compiled
def neediest(
    cuts: Array, multipliers: Array, masses: Array, cases: Array, undecided: Array, budget: int
) -> int:
    """An undecided point that is far from covered, heavy, and has a large multiplier; or −1."""
    point, most, largest = -1, 0.0, 1
    for x in range(len(cases)):
        largest = max(largest, multipliers[x] if cases[x] <= SPARE else 0)
    for x in range(len(cases)):
        is_answered = undecided[x] in (ZERO, ONE)
        lack = (cuts[undecided[x] - ZERO, x] if is_answered else min(cuts[0, x], cuts[1, x])) - 1
        # A spare point that is only just covered may still be all that keeps the node open.
        if cases[x] <= SPARE and (lack > 1e-5 or (cases[x] == SPARE and multipliers[x] > 0)):
            weight = (min(masses[x], budget) + 1e-3) * (multipliers[x] / largest + 0.1)
            need = (max(lack, 0.0) + 1e-6) * weight
            if need > most:
                point, most = x, need
    return point
