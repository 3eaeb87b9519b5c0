"""A recipe steers a class's draws, and changes neither their types nor their law."""

import numpy as np
import pytest
from scipy.stats import ks_2samp

from splitindex.impl.sampling.replay import Recipe, Replay
from tests.support.thresholds import BareThresholds

STEERED = {
    "random": lambda rng: rng.random(),
    "single": lambda rng: rng.random((1, 2), np.float32),
    "uniform": lambda rng: rng.uniform([-1, 5], [3, 6]),
    "standard": lambda rng: rng.standard_normal(2),
    "normal": lambda rng: rng.normal(3, [2, 1]),
    "integers": lambda rng: rng.integers(3),
    "endpoint": lambda rng: rng.integers(-1, [1, 9], endpoint=True, dtype=np.int8),
    "huge": lambda rng: rng.integers(-(2**63), 2**63),
    "choice": lambda rng: rng.choice([2.0, 3.0, 7.0], p=[0.1, 0.2, 0.7]),
}
DRAWS = STEERED | {"beta": lambda rng: rng.beta(2, 5), "both": lambda r: r.random() * r.gamma(2)}


def follower(draw):
    class Drawn(BareThresholds):
        def draw_hypothesis(self, rng):
            return draw(rng)

    replay = Replay(np.random.PCG64(0))
    return lambda recipe: replay.follow(Drawn(), recipe)


@pytest.mark.parametrize("draw", DRAWS.values(), ids=DRAWS)
def test_a_moved_recipe_draws_as_numpy_does(draw):
    rng, follow, moved = np.random.default_rng(0), follower(draw), []
    for _ in range(400):
        member, recipe = follow(Recipe.fresh(rng))
        assert np.array_equal(follow(recipe)[0], member)
        moved.append(follow(recipe.moved(rng, 0.5))[0])
    plain = [draw(rng) for _ in range(4000)]
    assert (type(member), np.shape(member)) == (type(plain[0]), np.shape(plain[0]))
    assert np.asarray(member).dtype == np.asarray(plain[0]).dtype
    first, second = (np.reshape(draws, (len(draws), -1))[:, 0] for draws in (moved, plain))
    assert ks_2samp(first, second).pvalue > 1e-4


@pytest.mark.parametrize("draw", STEERED.values(), ids=STEERED)
def test_a_short_move_changes_a_draw_little(draw):
    rng, follow = np.random.default_rng(0), follower(draw)
    member, recipe = follow(Recipe.fresh(rng))
    for _ in range(10):
        assert follow(recipe.moved(rng, 1e-9))[0] == pytest.approx(member, rel=1e-5)
