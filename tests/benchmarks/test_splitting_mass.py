"""The exact splitting mass on the line grows no faster than sorting."""

from fractions import Fraction

import numpy as np
import pytest

from splitindex import Edges, Interval, Intervals, Thresholds


def random_edges(space, count):
    draws = np.random.default_rng(count).integers(0, 10**9, (count, 2, 2)).tolist()
    ends = [[sorted(Fraction(k, 10**9) for k in end) for end in edge] for edge in draws]
    build = (lambda end: end[0]) if isinstance(space, Thresholds) else (lambda end: Interval(*end))
    return Edges(space, [tuple(map(build, edge)) for edge in ends])


@pytest.mark.parametrize("space", [Thresholds(), Intervals()], ids=["thresholds", "intervals"])
def test_growth(race, space):
    small, large = random_edges(space, 1000), random_edges(space, 100_000)
    masses = race(
        f"Exact splitting mass, {type(space).__name__}: time at 100,000 edges over time at 1,000",
        lambda: small.splitting_mass("1/2"),
        lambda: large.splitting_mass("1/2"),
    )
    # The baseline here is our own code, so check it against sampled points (Hoeffding, 10⁻¹²).
    points = space.draw_points(np.random.default_rng(0), 40_000)
    for edges, mass in zip((small, large), masses, strict=True):
        assert abs(edges.splits(points, "1/2").mean() - mass) < 0.019
