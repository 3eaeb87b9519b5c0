"""The sampled claims about spheres and learners: their power, and their rate of false alarms.

A comparison is settled at the last look at the latest, so that look bounds both. The true
chances are bounded by hand, from the arguments in the claims' remarks.
"""

from bisect import bisect_left
from fractions import Fraction
from math import ceil, floor, log, log2

import pytest
from scipy.stats import binom

from splitindex.impl.sampling.confidence import ERROR_RATE, clopper_pearson
from splitindex.properties.engine.sampling import DOUBLINGS, Sampled
from splitindex.properties.models.runs import FIRST_RUNS
from splitindex.properties.models.sphere import FIRST_HITS
from splitindex.properties.strategies import hard_tasks as hard
from splitindex.theory.language.enclosure import Undecided

LAST_RUNS = FIRST_RUNS * 2**DOUBLINGS


def unsettled(truth, level, trials):
    """The chance that the interval from so many trials does not clear the level."""
    if truth > level:
        truth, level = 1 - truth, 1 - level
    least = bisect_left(range(trials), True, key=lambda k: clopper_pearson(k, trials)[1] >= level)
    return binom.sf(least - 1, trials, float(truth))


def threshold_error(task):
    return 2 * (1 - task.epsilon) ** ceil(log(2 / task.delta) / task.epsilon), task.delta


def arc_error(task):
    return 4 * (1 - task.epsilon / 2) ** ceil(2 * log(4 / task.delta) / task.epsilon), task.delta


def long_wait(task):
    mass = task.target.length
    wait = ceil(3 / min(mass, 1 - mass))
    return mass**wait + (1 - mass) ** wait, Fraction(1, 10)


def empty_cell(task):
    cells, tau = ceil(4 / task.epsilon), float(task.space.tau)
    draws = ceil(cells / tau * log(2 * cells / task.delta))
    return sum(cells * (1 - share / cells) ** draws for share in (tau, 1 - tau)), task.delta


def doubt_over(share, factor):
    """Four gaps exceed a mass s in all no more often than s holds under four draws."""

    def bound(task):
        mass = float(task.space.distribution.mass(*task.target))
        return binom.cdf(3, ceil(factor / mass * log(4 / task.delta)), share * mass), task.delta

    return bound


def many_records(task):
    mean = (ceil(log(2 / task.delta) / task.epsilon) / 2 + 1) ** 2
    return mean / 2 ** (floor(log2(mean / task.delta)) + 1), task.delta


def early_luck(task):
    lucky = task.space.tau + task.target.cap
    return 1 - (1 - lucky) ** floor(1 / (4 * task.epsilon)), Fraction(1, 2)


def draw_skipped(instance):
    task, t = instance
    tau = task.space.tau
    queried = (1 - tau) * (1 - task.target.cap * t) * (1 - (1 - tau) ** t) / (tau * t)
    return 1 - queried, 1 - 1 / (2 * tau * t)


BOUNDS = {
    "binary search errs": (hard.THRESHOLDS, threshold_error),
    "the circle learner errs": (hard.ARCS, arc_error),
    "both labels come late": (hard.WAITS, long_wait),
    "the lifted learner errs": (hard.PLANES, empty_cell),
    "the version space stays large": (hard.INTERVALS, doubt_over(1 / 4, 8)),
    "the warm-up goes on": (hard.INTERVALS, doubt_over(1 / 5, 18)),
    "naive is slow on thresholds": (hard.FINE_THRESHOLDS, many_records),
    "naive is quick on thin caps": (hard.THIN_CAPS, early_luck),
    "naive skips a late draw": (hard.LATE_DRAWS, draw_skipped),
}


@pytest.mark.parametrize("event", BOUNDS)
def test_a_true_claim_about_a_learner_is_conclusive(event):
    tasks, bound = BOUNDS[event]
    for truth, level in map(bound, tasks.all):
        assert truth < level
        assert unsettled(truth, level, LAST_RUNS) < ERROR_RATE


@pytest.mark.parametrize("delta", hard.DELTAS)
def test_one_task_catches_a_learner_that_fails_with_three_times_delta(delta):
    passes_early = (DOUBLINGS + 1) * ERROR_RATE
    assert unsettled(3 * delta, delta, LAST_RUNS) + passes_early < 1e-9
    assert unsettled(3 * delta, delta, 16 * FIRST_RUNS) < 0.01  # and it is caught early


@pytest.mark.parametrize("scale", [1, 10, 100])
@pytest.mark.parametrize(("truth", "level"), [(0.272, 0.25), (6, 8)])
def test_a_true_claim_about_a_sphere_is_conclusive(truth, level, scale):
    """In units of ε: the proofs put the mass over 0.272, and under 6/ρ for edges up to 2ε long."""
    scale = max(scale, 2 * level)
    trials = FIRST_HITS * ceil(scale) * 2**DOUBLINGS
    assert unsettled(truth / scale, level / scale, trials) < ERROR_RATE


def test_sampling_stops_as_soon_as_it_can_and_never_guesses():
    batches = []
    half = Sampled(lambda trials: batches.append(trials) or trials // 2, 100)
    assert half <= Fraction(9, 10)
    assert len(batches) == 1
    assert half > Fraction(2, 5)
    assert not half >= Fraction(3, 5)
    assert len(batches) == 16
    with pytest.raises(Undecided):
        assert half <= Fraction(1, 2)
    assert len(batches) == 2**DOUBLINGS
