"""How soon the search in B(h, 4ε) reaches a goal at τ = ε/8, in seconds of CPU. Run with -s."""

from fractions import Fraction
from time import process_time

import pytest
from threadpoolctl import threadpool_limits

from splitindex import Intervals, Sphere, Thresholds, splitting_index
from splitindex.impl.base import clock
from tests.support.witnesses import ExactRectangles, Sampled, assert_shown

SEEDS = range(100, 105)
BALLS = {
    "thresholds": (Thresholds(), "1/2", lambda _: Fraction("0.51")),
    "heavy-interval": (Intervals(), "1/4,3/4", lambda _: Fraction("0.26")),
    "empty-interval": (Intervals(), "empty", lambda epsilon: 3 * epsilon),
    "rectangle": (ExactRectangles(), "0.2,0.2,0.8,0.8", lambda _: Fraction("0.18")),
    "sphere": (Sphere(3), "0,0,1", lambda _: Fraction("0.51")),
}


def timed(space, centre, epsilon, goal, seed):
    """The result, and the seconds until the goal and until the end. Progress comes every 0.25 s."""
    start, reached = process_time(), []

    def look(_, upper):
        if upper <= goal:
            reached.append(process_time() - start)

    ball = {"ball": centre, "radius": 4 * epsilon}
    result = splitting_index(
        space, epsilon, epsilon / 8, **ball, time_limit=20, seed=seed, progress=look
    )
    end = process_time() - start
    return result, min(reached, default=end), end


@pytest.mark.parametrize("epsilon", [Fraction(1, 32), Fraction(1, 256)], ids=["32", "256"])
@pytest.mark.parametrize("name", BALLS)
def test_sampling_alone(name, epsilon, monkeypatch):
    monkeypatch.setattr(clock, "monotonic", process_time)
    exact, centre, goal = BALLS[name]
    with threadpool_limits(1):
        runs = [
            timed(Sampled(exact), exact.parse(centre), epsilon, goal(epsilon), seed)
            for seed in SEEDS
        ]
    results, reached, ends = zip(*runs, strict=True)
    worst = max(result.upper for result in results)
    print(f"\n{name} at {epsilon}: {float(worst):.4g}, {max(reached):.1f} s, {max(ends):.1f} s")
    assert worst <= goal(epsilon)
    for result in results if name != "sphere" else ():
        assert_shown(result, exact)
