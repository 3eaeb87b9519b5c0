"""Section 2.1: our learners against their bounds, and the optimal one against lower bounds."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache, partial
from itertools import product
from math import ceil, floor
from typing import NamedTuple, cast

import numpy as np

from splitindex.impl.classes.circle.arc import Arc
from splitindex.impl.classes.circle.hypotheses import Circle
from splitindex.impl.classes.lifted.hypotheses import LiftedCircle
from splitindex.impl.classes.lifted.plane import Plane
from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.core.geometry import disagreement_region
from splitindex.impl.learners.binary_search import binary_search
from splitindex.impl.learners.circle import circle
from splitindex.impl.learners.three_stage import three_stage
from splitindex.impl.metrics.distributions import FiniteDistribution
from splitindex.properties.engine.property import Binding, Profile, Property
from splitindex.properties.models.contests import best_runs, game_of
from splitindex.properties.models.learner_terms import LearnerTerm, around
from splitindex.properties.models.lifted import lifted_values
from splitindex.properties.models.optimal_learner import Game, Tree, bits, pool_weights
from splitindex.properties.models.runs import (
    Learner,
    Task,
    Watched,
    chance_of,
    chance_values,
    drawn_from_p,
)
from splitindex.properties.models.splitting import CellModel, anything
from splitindex.properties.strategies import hard_tasks as hard
from splitindex.properties.strategies.common import HAIR
from splitindex.properties.strategies.learners import chances, runs, same_run
from splitindex.properties.strategies.tasks import (
    CoarseCircle,
    circle_tasks,
    few_draws,
    lifted_tasks,
    threshold_tasks,
)
from splitindex.theory import definitions as the
from splitindex.theory.claims import first_learners as stated
from splitindex.theory.definitions import arc_search, threshold_search
from splitindex.theory.definitions.learner import success, uses_draws, uses_labels
from splitindex.theory.language.evaluation import Values


def of_threshold_run(watched: Watched) -> Values:
    return {**watched.named(), threshold_search.labels: lambda *_: len(watched.queried)}


def bind_chances(learner: Learner, task: Task, rng: np.random.Generator) -> Binding:
    error_over = chance_of(lambda _, accuracy: Watched(learner, task, rng).error > accuracy)
    in_class = {the.thresholds: lambda _: True, threshold_search.error_over: error_over}
    return Binding({**drawn_from_p(task), **in_class})


class Slices(NamedTuple):
    """Slices of mass ε side by side, from the angle `start` on."""

    epsilon: Fraction
    start: Fraction
    queries: int


def slices(profile: Profile) -> Iterator[Slices]:
    """A grid of masses and of starts, with each k that puts the bound under 1."""
    quick = profile is Profile.QUICK
    for count in range(2, 6 if quick else 9):
        steps = 5 if quick or count > 4 else 41
        for step, place, k in product(range(steps), range(steps), range(count - 1)):
            yield Slices(1 / (count + Fraction(step, steps)), Fraction(place, steps), k)


def bind_slices(case: Slices, _: object) -> Binding:
    """The learner returns one of the targets. It meets the bound, so no output could do better."""
    epsilon, start, queries = case
    count, circle = floor(1 / epsilon), Circle()
    arcs = [Arc(0, 1), *(Arc(start + (i + 1) * epsilon, 1 - epsilon) for i in range(count))]
    model = CellModel(circle, arcs)
    table = Table(list(model.labels.values()), model.cells.masses)
    game = game_of(table, table.hypotheses[1:], lambda miss: miss < epsilon, queries)
    values = {
        **model.primitives(),
        **best_runs(table, game),
        the.distance: lru_cache(lambda h, g: circle.distance(arcs[h], arcs[g])),
        the.epsilon: epsilon,
        the.N: count,
        the.centre: 0,
        the.leaf: lambda i: i + 1,
    }
    return Binding(values)


def of_circle_run(watched: Watched) -> Values:
    stages = Counter(step.stage for step in watched.run.trace)
    truth = watched.task.space.label(watched.task.target, watched.points)
    return {
        **watched.named(),
        arc_search.search_labels: lambda *_: stages["search"],
        stated.one_label: len(set(truth.tolist())) == 1,
        stated.is_constant: watched.run.hypothesis.length in (0, 1),
    }


def bind_circle_chances(task: Task, rng: np.random.Generator) -> Binding:
    def first_labels_over(_: Arc, most: int) -> bool:
        trace = Watched(circle, task, rng).run.trace
        return [step.stage for step in trace].count("both-labels") > most

    own = {
        the.arcs: lambda _: True,
        the.mass: lambda arc: arc.length,
        arc_search.error_over: chance_of(lambda _, most: Watched(circle, task, rng).error > most),
        arc_search.first_labels_over: chance_of(first_labels_over),
    }
    return Binding({**drawn_from_p(task), **own})


def of_lifted_run(watched: Watched) -> Values:
    angles, heights = watched.points.T

    def every_cell_hit(cells: int) -> bool:
        return len(np.unique(np.floor(cells * angles) + cells * heights)) == 2 * cells

    space, ends = watched.task.space, [watched.run.hypothesis, watched.task.target]
    differing = disagreement_region(space, ends).mass
    tau = cast(LiftedCircle, space).tau
    return {the.tau: tau, stated.every_cell_hit: every_cell_hit, stated.mass_of_mistakes: differing}


def bind_lifted_chances(task: Task, rng: np.random.Generator) -> Binding:
    tau = cast(LiftedCircle, task.space).tau
    return Binding({**chance_values(three_stage, task, rng), the.tau: tau})


class Caps(NamedTuple):
    tau: Fraction
    epsilon: Fraction
    draws: int
    queries: int


def caps(profile: Profile) -> Iterator[Caps]:
    """For each number of caps, ε at either end of its range."""
    quick = profile is Profile.QUICK
    traces = [Fraction(1, 2), Fraction(1, 10), Fraction(1, 50), Fraction(0)]
    traces += [] if quick else [Fraction(1, parts) for parts in range(3, 300, 9)]
    draws = [0, 1, 2, 4, 10] if quick else [*range(13), 16, 20, 30, 50]
    for count, tau, n in product([3, 4, 6] if quick else range(2, 7), traces, draws):
        for share, k in product([count + HAIR, Fraction(count + 1)], range(min(n + 1, count, 4))):
            yield Caps(tau, (1 - tau) / share, n, k)


@lru_cache(maxsize=64)
def _targets_won(game: Game) -> Callable[[int], int]:
    """For a set of points, how many targets the best tree wins."""
    best: Callable[[int], tuple[int, Tree]] = game.planner([1] * game.targets)
    return lru_cache(maxsize=None)(lambda pool: best(pool)[0].bit_count())


def bind_caps(case: Caps, _: object) -> Binding:
    """The learner that does best on average. It returns a target, as no output is close to two.

    It first turns the circle by a random number of caps, so its success is the same on each.
    """
    tau, epsilon, n, k = case
    count = ceil((1 - tau) / epsilon) - 1
    space = LiftedCircle(tau)
    planes = [Plane(Fraction(i, count), Fraction(1, count)) for i in range(count)]
    cells = space.cells(planes)
    labels = space.predict(planes, cells.points)
    questions = defaultdict[int, Fraction](Fraction)  # cells that divide the targets alike are one
    for column, mass in zip((labels ^ labels[0]).T.tolist(), cells.masses, strict=True):
        questions[bits(column)] += mass
    won = _targets_won(Game(count, tuple(questions), tuple(1 << i for i in range(count)), (), k))
    pools = pool_weights(FiniteDistribution(questions.values()).weights, n)
    total = sum(weight for _, weight in pools)
    best = Fraction(sum(won(pool) * weight for pool, weight in pools), count * total)
    values = {
        **lifted_values(tau, tuple(planes)),
        **dict.fromkeys([uses_labels, uses_draws], lambda *_: True),
        the.INDEPENDENT: True,
        the.S: anything,
        the.epsilon: epsilon,
        the.n: n,
        the.k: k,
        the.N: count,
        the.leaf: planes.__getitem__,
        success: lambda *_: best,
        the.delta: 1 - best,
    }
    return Binding(values, trivial=(1 + 2 * n * tau) * (k + 1) > count)


THRESHOLD_TERM = LearnerTerm(
    threshold_search.labels, threshold_search.query, threshold_search.output, around
)
ARC_TERM = LearnerTerm(
    arc_search.labels,
    arc_search.query,
    arc_search.output,
    lambda arc: [angle % 1 for angle in around(arc.start, arc.start + arc.length)],
)

PROPERTIES = {
    "binary-search": [
        *runs(binary_search, of_threshold_run, threshold_tasks(), hard.FULL_TREE),
        same_run(binary_search, THRESHOLD_TERM, 2, few_draws(threshold_tasks(), 8)),
        chances("the chance of error", 1, partial(bind_chances, binary_search), hard.THRESHOLDS),
    ],
    "circle-lower": [Property("optimal learners on slices", slices, bind_slices)],
    "circle-upper": [
        *runs(circle, of_circle_run, circle_tasks(), hard.EVEN_ARC),
        same_run(circle, ARC_TERM, 3, few_draws(circle_tasks(CoarseCircle()), 3)),
        chances("the chance of error", 1, bind_circle_chances, hard.ARCS),
        chances("the wait for both labels", 2, bind_circle_chances, hard.WAITS),
    ],
    "lifted-upper": [
        *runs(three_stage, of_lifted_run, lifted_tasks(32), hard.HALF_CAP),
        chances("the chance of error", 1, bind_lifted_chances, hard.PLANES),
    ],
    "lifted-draws": [Property("optimal learners on caps", caps, bind_caps)],
}
