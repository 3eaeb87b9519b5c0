"""The real learners against their bounds: single runs in detail, and chances over many runs."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cache, partial
from itertools import accumulate
from math import floor, inf
from typing import Any, cast

import numpy as np
from hypothesis.strategies import SearchStrategy

from impl.classes.circle import Circle
from impl.classes.lifted import LiftedCircle
from impl.classes.line import Interval, Intervals, Thresholds
from impl.geometry import disagreement_region
from impl.learners.binary_search import binary_search
from impl.learners.cal import cal
from impl.learners.circle import circle
from impl.learners.oracle import Oracle, plain
from impl.learners.run import Run
from impl.learners.three_stage import three_stage
from impl.learners.warm_up import locate, warm_up
from properties.property import Binding, Floor, Profile, Property
from properties.runs import Learner, Task, Watched, chance
from properties.sampling import Sampled
from properties.strategies import hard_tasks as hard
from properties.strategies.tasks import circle_tasks, interval_tasks, lifted_tasks, threshold_tasks

Values = dict[str, Any]


def of_any_run(_: Watched) -> Values:
    return {}


def of_circle_run(watched: Watched) -> Values:
    stages = Counter(step.stage for step in watched.run.trace)
    truth = watched.task.space.label(watched.task.target, watched.points)
    return {
        "FirstLabels": stages["both-labels"],
        "SearchLabels": stages["search"],
        "OneLabel": len(set(truth.tolist())) == 1,
        "Constant": watched.run.hypothesis.length in (0, 1),
    }


def of_lifted_run(watched: Watched) -> Values:
    angles, heights = watched.points.T

    def every_cell_hit(cells: int) -> bool:
        return len(np.unique(np.floor(cells * angles) + cells * heights)) == 2 * cells

    space, ends = watched.task.space, [watched.run.hypothesis, watched.task.target]
    differing = disagreement_region(space, ends).mass
    return {"EveryCellHit": every_cell_hit, "MassOfMistakes": differing}


def version_radius(task: Task, answers: Iterable[tuple[Any, bool]]) -> Fraction:
    """How far an interval with these answers can be from the target. With no positive, say 1."""
    line, (low, high) = cast(Intervals, task.space).distribution, task.target
    answers = list(answers)
    positives = [point for point, answer in answers if answer]
    if not positives:
        return Fraction(1)
    before = max((point for point, _ in answers if point < low), default=-inf)
    after = min((point for point, _ in answers if point > high), default=inf)
    start, stop = line.below(low), line.at_most(high)
    left = max(start - line.at_most(before), line.below(min(positives)) - start)
    return left + max(line.below(after) - stop, stop - line.at_most(max(positives)))


def of_warm_up(watched: Watched) -> Values:
    steps = [step for step in watched.run.trace if step.stage == "warm-up"]
    return {
        **_shape(watched.task),
        "SawPositive": any(step.answer for step in steps),
        "Radius": version_radius(watched.task, ((step.point, step.answer) for step in steps)),
    }


def of_naive_run(watched: Watched) -> Values:
    values = _shape(watched.task)
    if values["OnThresholds"]:
        points = watched.points
        positive = watched.task.space.label(watched.task.target, points)
        nearest = {*accumulate(points[positive], min), *accumulate(points[~positive], max)}
        return {**values, "Records": len(nearest), "OnLiftedCircle": False}
    return {**values, "NeedlessOnTrace": values["OnLiftedCircle"] and _needless_on_trace(watched)}


def _needless_on_trace(watched: Watched) -> int:
    """The queries at height 0 that were no nearer the target's boundary than earlier ones.

    Until one of them is answered 0 the target may be vertical, and then any query can be needed.
    """
    boundary = watched.task.target.direction + Fraction(1, 4)
    places: list[Fraction] = []
    needless, tilted = 0, False
    for (angle, height), answer in zip(*watched.oracle.answers(), strict=True):
        if not height:
            place = (Fraction(angle) - boundary) % Fraction(1, 2)
            needless += tilted and min(places) < place < max(places)
            places.append(place)
            tilted = tilted or not answer
    return needless


def _shape(task: Task) -> Values:
    """The task's class, and the numbers that describe its target."""
    space, target = task.space, task.target
    values = {**task.values(), "OnThresholds": isinstance(space, Thresholds)}
    if isinstance(space, LiftedCircle):
        tilted = target.direction is not None
        return {**values, "OnLiftedCircle": tilted, "τ": space.tau, "c": target.cap}
    if isinstance(space, Intervals):
        return {**values, "p": space.distribution.mass(*target)}
    if isinstance(space, Circle):
        return {**values, "i": min(target.length, 1 - target.length)}
    return values


def bind_run(
    learner: Learner, more: Callable[[Watched], Values], task: Task, rng: np.random.Generator
) -> Binding:
    watched = Watched(learner, task, rng)
    return Binding({**_shape(task), **watched.values(), **more(watched)})


def bind_chances(learner: Learner, task: Task, rng: np.random.Generator) -> Binding:
    """Each chance is sampled when the statement asks for it, at the statement's own numbers."""
    watch = partial(Watched, learner, task, rng)

    def first_labels_over(most: int) -> bool:
        return sum(step.stage == "both-labels" for step in watch().run.trace) > most

    def radius_over(count: int, radius: Fraction) -> bool:
        points = task.space.draw_points(rng, count)
        answers = zip(plain(points), task.space.label(task.target, points), strict=True)
        return version_radius(task, answers) > radius

    def labels_up_to(limit: int) -> int:
        return watch(lambda oracle: oracle.labels >= limit).oracle.labels

    def is_queried(t: int) -> bool:
        watched = watch(lambda oracle: oracle.draws >= t)
        return bool({*plain(watched.points[t - 1 : t])} & {*plain(watched.oracle.answers()[0])})

    events: dict[str, Callable[..., bool]] = {
        "ChanceErrorOver": lambda accuracy: watch().error > accuracy,
        "ChanceLabelsOver": lambda most: labels_up_to(floor(most) + 1) > floor(most),
        "ChanceLabelsUnder": lambda least: labels_up_to(least) < least,
        "ChanceFirstLabelsOver": first_labels_over,
        "ChanceRadiusOver": radius_over,
        "ChanceQueried": is_queried,
    }

    def chance_of(event: Callable[..., bool]) -> Callable[..., Sampled]:
        return cache(lambda *numbers: chance(partial(event, *numbers)))

    chances = {name: chance_of(event) for name, event in events.items()}
    return Binding({**_shape(task), **chances})


def bind_draw(instance: tuple[Task, int], rng: np.random.Generator) -> Binding:
    task, t = instance
    return Binding({**bind_chances(cal, task, rng).values, "t": t})


def warm_up_alone(oracle: Oracle[Interval], epsilon: Fraction, delta: Fraction) -> Run[Interval]:
    return locate(oracle, epsilon, delta)[0]


def runs(
    learner: Learner, more: Callable[[Watched], Values], tasks: SearchStrategy[Task], costly: Task
) -> list[Property]:
    """Generated runs, after some on a task where most runs come near the bound."""
    bind = partial(bind_run, learner, more)
    repeats = [costly._replace(repeat=repeat) for repeat in range(hard.REPEATS)]
    return [
        Property("runs near the bound", lambda _: repeats, bind, Floor(1, 1)),
        Property("generated runs", tasks, bind, Floor(170, 10_000)),
    ]


def chances(
    name: str, clause: int, bind: Callable[[Any, np.random.Generator], Binding], tasks: hard.Listed
) -> Property:
    def listed(profile: Profile) -> Sequence[Any]:
        return tasks.quick if profile is Profile.QUICK else tasks.all

    each = Floor(len(tasks.quick), len(tasks.all))
    return Property(name, listed, bind, each, clause, inner_steps=False)


def _with(learner: Learner) -> Callable[[Task, np.random.Generator], Binding]:
    return partial(bind_chances, learner)


_naive_run = partial(bind_run, cal, of_naive_run)
PROPERTIES = {
    "binary-search": [
        *runs(binary_search, of_any_run, threshold_tasks(), hard.FULL_TREE),
        chances("the chance of error", 1, _with(binary_search), hard.THRESHOLDS),
    ],
    "circle-upper": [
        *runs(circle, of_circle_run, circle_tasks(), hard.EVEN_ARC),
        chances("the chance of error", 1, _with(circle), hard.ARCS),
        chances("the wait for both labels", 2, _with(circle), hard.WAITS),
    ],
    "lifted-upper": [
        *runs(three_stage, of_lifted_run, lifted_tasks(32), hard.HALF_CAP),
        chances("the chance of error", 1, _with(three_stage), hard.PLANES),
    ],
    "intervals-warm-up": [
        *runs(warm_up_alone, of_warm_up, interval_tasks(), hard.WIDE_INTERVAL),
        Property(
            "with Figure 3 after it",
            interval_tasks(),
            partial(bind_run, warm_up, of_warm_up),
            Floor(5, 50),
        ),
        chances("the radius after n labels", 1, _with(warm_up_alone), hard.INTERVALS),
        chances("the length of the warm-up", 2, _with(warm_up_alone), hard.INTERVALS),
    ],
    "naive-strategy": [
        Property("runs on thresholds", threshold_tasks(), _naive_run, Floor(170, 9000)),
        Property("runs on the lifted circle", lifted_tasks(8), _naive_run, Floor(30, 1000)),
        chances("labels on thresholds", 1, _with(cal), hard.FINE_THRESHOLDS),
        chances("labels on thin caps", 2, _with(cal), hard.THIN_CAPS),
        chances("the query at draw t", 3, bind_draw, hard.LATE_DRAWS),
    ],
}
