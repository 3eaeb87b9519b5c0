"""Under their defaults, Figure 3 and generalised binary search meet ε and δ, or say why not."""

import pickle
from fractions import Fraction as F
from functools import partial

import numpy as np
import pytest

from splitindex.impl.base.errors import InputError
from splitindex.impl.classes.circle.arc import Arc
from splitindex.impl.classes.circle.hypotheses import Circle
from splitindex.impl.classes.line.hypotheses import Intervals, Thresholds
from splitindex.impl.classes.line.interval import EMPTY, Interval
from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.learners.figure_3 import crowded
from splitindex.impl.learners.figure_3.gbs import gbs
from splitindex.impl.learners.figure_3.splitting import splitting
from splitindex.impl.learners.oracle import Oracle
from splitindex.impl.learners.run import Outcome
from tests.impl.classes.spaces import (
    SPACES,
    OwnThresholds,
    OwnThresholdsWithCells,
    surely_within,
    targets,
)
from tests.support.thresholds import BareThresholds

LEARNERS = {"splitting": splitting, "sampled": partial(splitting, sampled=True), "gbs": gbs}
every_learner = pytest.mark.parametrize("learn", LEARNERS.values(), ids=LEARNERS)
every_space = pytest.mark.parametrize("space", SPACES.values(), ids=SPACES)


@every_learner
@every_space
def test_the_error_is_always_within_epsilon_on_the_built_in_classes(learn, space):
    for seed, target in enumerate(targets(space, 9)):
        epsilon = [F(1, 10), F(2, 7), F(1, 23), F(1, 8), F(1)][seed % 5]
        run = learn(Oracle.of_target(space, target, seed=seed), epsilon)
        assert run.outcome is Outcome.FINISHED
        assert surely_within(space, run.hypothesis, target, epsilon)
        assert run.labels == len(run.trace)


def test_labels_grow_with_the_logarithm_on_thresholds():
    run = splitting(Oracle.of_target(Thresholds(), F(1, 3)), F(1, 2**14))
    assert run.labels <= 3 * 14


@every_learner
def test_one_seed_gives_one_run_and_a_run_can_be_sent_between_processes(learn):
    space, target = Intervals(), Interval(F(1, 5), F(1, 2))
    first, again, other = (learn(Oracle.of_target(space, target, seed=s), 0.05) for s in (1, 1, 2))
    assert first == again != other
    sent = pickle.loads(pickle.dumps(first))
    assert sent == first
    assert sent.trace[-1].diameter == first.trace[-1].diameter <= F(1, 20)


@every_learner
def test_it_carries_on_from_earlier_answers(learn):
    space, target = Intervals(), Interval(F(1, 5), F(1, 2))
    oracle = Oracle.of_target(space, target)
    oracle.draw(400).query_all()
    run = learn(oracle, "1/4")
    assert (run.labels, run.trace) == (400, ())
    assert space.distance(run.hypothesis, target) <= F(1, 4)


@every_space
@pytest.mark.parametrize("constants", [{}, {"rho": "1/32", "tau": "1/32"}])
def test_it_starts_from_a_given_version_space(space, constants):
    start = targets(space, 30)
    run = splitting(Oracle.of_target(space, start[-1]), "1/20", start=start, **constants)
    assert run.hypothesis in start
    assert surely_within(space, run.hypothesis, start[-1], F(1, 20))


def test_a_cover_too_large_for_its_edges_is_sampled(monkeypatch):
    monkeypatch.setattr(crowded, "MOST_HYPOTHESES", 10)
    space, target = Intervals(), Interval(F(1, 5), F(1, 2))
    for learn in splitting, gbs:
        run = learn(Oracle.of_target(space, target), "1/10")
        assert run.trace[0].edges is None
        assert surely_within(space, run.hypothesis, target, F(1, 10))


@every_learner
@pytest.mark.parametrize(
    "space", [*SPACES.values(), OwnThresholdsWithCells()], ids=[*SPACES, "own"]
)
def test_an_oracle_that_tosses_a_coin_ends_the_run(learn, space):
    coins = np.random.default_rng(0)
    run = learn(Oracle(space, lambda point: coins.integers(2)), "1/12")
    assert run.outcome in (Outcome.UNCONFIRMED, Outcome.INCONSISTENT)
    assert run.labels > 0


@every_learner
@pytest.mark.parametrize("space", [Thresholds(), Table(np.tri(4, dtype=bool))])
def test_answers_that_fit_no_hypothesis_are_reported(learn, space):
    oracle = Oracle(space, lambda point: int(9 * point) % 2)
    oracle.draw(100).query_all()
    assert learn(oracle, "1/10").outcome is Outcome.INCONSISTENT


@every_learner
@pytest.mark.parametrize(("space", "constant"), [(Intervals(), EMPTY), (Circle(), Arc(0, 1))])
def test_a_pool_with_one_label_gives_that_constant(learn, space, constant):
    run = learn(Oracle(space, lambda point: constant != EMPTY), "1/10")
    assert space.distance(run.hypothesis, constant) <= F(1, 10)


@pytest.mark.parametrize("constants", [{}, {"rho": "1/64", "tau": "1/64"}])
def test_an_exhausted_pool_is_reported(constants):
    table = Table(np.eye(64, dtype=bool))
    run = splitting(Oracle.of_target(table, 63, max_draws=300), "1/64", **constants)
    assert run.outcome is Outcome.EXHAUSTED
    assert run.draws <= 300


@pytest.mark.parametrize("space", [Intervals(), OwnThresholdsWithCells()])
def test_an_exhausted_pool_is_reported_on_a_cover(space):
    oracle = Oracle(space, lambda point: 0, max_draws=170)
    assert splitting(oracle, "1/40").outcome is Outcome.EXHAUSTED


class WithWrongDistance(OwnThresholds):
    def label(self, hypothesis, points):
        return points < 0


@pytest.mark.parametrize(
    ("space", "epsilon", "options", "message"),
    [
        (Intervals(), "1/10", {"rho": "1/32", "tau": "1/160"}, "too large for memory"),
        (Thresholds(), "1/10", {"rho": "1/2", "tau": "1/20"}, "unless the edges are sampled"),
        (Thresholds(), "1e-12", {}, "draws"),
        (Thresholds(), 0, {}, "epsilon"),
        (Thresholds(), "1/2", {"start": []}, "at least one hypothesis"),
        (
            Thresholds(),
            "1/2",
            {"start": [0, 1], "rho": "1e-9", "tau": 1, "sampled": True},
            "sample",
        ),
        (OwnThresholds(), "1e-12", {}, "at least 1/100000"),
        (OwnThresholds(), "1/10", {"start": [F(k, 2001) for k in range(2001)]}, "pair by pair"),
        (OwnThresholds(), "1/10", {"rho": "1e-9", "tau": "1e-9"}, "too many"),
        (BareThresholds(), "1/10", {"rho": "1/2", "tau": "1/20"}, "has no cover"),
        (WithWrongDistance(), "1/10", {"start": [F(0), F(1)]}, "do not fit its labels"),
    ],
)
def test_what_cannot_be_done_is_refused(space, epsilon, options, message):
    with pytest.raises(InputError, match=message):
        splitting(Oracle(space, lambda point: 0), epsilon, **options)
