"""The sampled claims about spheres and learners: their power, and their rate of false alarms.

A comparison is settled at the last look at the latest, so that look bounds both. A true
chance that clears its level by `ROOM` is settled there, and real runs show that each does.
"""

from bisect import bisect_left
from fractions import Fraction

import numpy as np
import pytest
from scipy.stats import binom

from splitindex.impl.sampling.confidence import ERROR_RATE, clopper_pearson
from splitindex.properties.claims.theorem_5 import DIMENSIONS
from splitindex.properties.engine.judge import judge
from splitindex.properties.engine.property import Profile
from splitindex.properties.engine.sampling import DOUBLINGS, Sampled
from splitindex.properties.ledger import PROPERTIES
from splitindex.properties.models.runs import FIRST_RUNS
from splitindex.properties.models.sphere import sphere_values
from splitindex.properties.strategies import hard_tasks as hard
from splitindex.properties.strategies import learners
from splitindex.properties.strategies.sphere import Plan, Shape
from splitindex.theory.definitions import splitting_mass
from splitindex.theory.ledger import LEDGER

LAST_RUNS = FIRST_RUNS * 2**DOUBLINGS
ROOM = Fraction(1, 100)


def unsettled(truth, level, trials):
    """The chance that the interval from so many trials does not clear the level."""
    if truth > level:
        truth, level = 1 - truth, 1 - level
    least = bisect_left(range(trials), True, key=lambda k: clopper_pearson(k, trials)[1] >= level)
    return binom.sf(least - 1, trials, float(truth))


SAMPLED = {
    f"{claim_id}: {prop.name}": (LEDGER[claim_id], prop)
    for claim_id, properties in PROPERTIES.items()
    for prop in properties
    if getattr(prop.instances, "__module__", None) == learners.__name__ and not prop.inner_steps
}


@pytest.mark.parametrize("name", SAMPLED)
def test_a_true_claim_about_a_learner_is_conclusive(name, monkeypatch):
    claim, prop = SAMPLED[name]
    at_most, at_least, compared = Sampled.__le__, Sampled.__ge__, set()

    def with_room(chance, level):
        is_under = at_most(chance, level)
        truth = level - ROOM if is_under else level + ROOM
        assert at_most(chance, truth) if is_under else at_least(chance, truth)
        compared.add((truth, level))
        return is_under

    monkeypatch.setattr(Sampled, "__le__", with_room)
    monkeypatch.setattr(Sampled, "__ge__", lambda chance, level: not with_room(chance, level))
    for task in prop.instances(Profile.QUICK):
        assert judge(claim, prop, task, seed=0).failure is None
    assert compared
    for truth, level in compared:
        assert unsettled(truth, level, LAST_RUNS) < ERROR_RATE


@pytest.mark.parametrize("delta", hard.DELTAS)
def test_one_task_catches_a_learner_that_fails_with_three_times_delta(delta):
    passes_early = (DOUBLINGS + 1) * ERROR_RATE
    assert unsettled(3 * delta, delta, LAST_RUNS) + passes_early < 1e-9
    assert unsettled(3 * delta, delta, 16 * FIRST_RUNS) < 0.01  # and it is caught early


@pytest.mark.parametrize("dimension", DIMENSIONS)
@pytest.mark.parametrize(("truth", "level"), [("0.272", "0.25"), ("6", "8")])
def test_a_true_claim_about_a_sphere_is_conclusive(truth, level, dimension):
    """In units of ε: the proofs put the mass over 0.272, and under 6/ρ for edges up to 2ε long."""
    epsilon = Fraction(1, 1000)
    case = Plan(dimension, epsilon, Shape.RIM, 9, Fraction(2), Fraction(1), 0).build()
    values = sphere_values(case, np.random.default_rng(0))
    mass = values[splitting_mass](None, None, None, epsilon, Fraction(1, 4))
    unit = epsilon / mass._scale.high  # the chance of a hit if the mass is ε
    trials = mass._batch * 2**DOUBLINGS
    assert unsettled(Fraction(truth) * unit, Fraction(level) * unit, trials) < ERROR_RATE
