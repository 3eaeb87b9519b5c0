"""Hard edge sets are found from ρ, τ and a radius alone."""

from fractions import Fraction

import numpy as np

from splitindex import Edges, Intervals
from splitindex.impl.classes.line.interval import EMPTY
from splitindex.impl.estimate.adversary import Adversary, long_pairs
from splitindex.impl.estimate.gathering import Ball, spokes_against
from splitindex.impl.sampling.partition import Partition


def test_the_star_around_the_empty_interval_is_found():
    space, rng = Intervals(), np.random.default_rng(0)
    rho, tau, epsilon, radius = Fraction(1, 8), Fraction(1, 400), Fraction(1, 50), Fraction(2, 25)
    spokes = spokes_against(rho, epsilon, large=False)
    members = Ball(space, EMPTY, radius, epsilon).members(rng, spokes=spokes)
    partition = Partition.of_cells(space, members)
    long = long_pairs(partition, radius, epsilon)
    found = Adversary(partition, long, rho, tau, rng).search(epsilon)
    star = Edges(space, [(members[a], members[b]) for a, b in dict(found.candidates)["stars"]])
    assert star.longer_than(epsilon).splitting_mass(rho) < tau
    assert found.index < rho
