"""Intervals: their star, their balls, the circle, and the warm-up."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cache, partial
from itertools import product
from math import inf
from typing import Any, NamedTuple, cast

import numpy as np
from hypothesis import strategies as st

from splitindex.impl.classes.line.constructions import Boxes, spaced_intervals
from splitindex.impl.classes.line.hypotheses import Intervals
from splitindex.impl.classes.line.interval import EMPTY, Interval
from splitindex.impl.learners.catalogue import DELTA
from splitindex.impl.learners.oracle import Oracle, point_keys
from splitindex.impl.learners.run import Run
from splitindex.impl.learners.warm_up import locate
from splitindex.impl.metrics.distributions import LineDistribution, Position
from splitindex.properties.engine.property import Binding, Floor, Profile, Property
from splitindex.properties.models.learned import AS_LEARN_RUNS_IT, PROMISE
from splitindex.properties.models.learner_terms import LearnerTerm, around
from splitindex.properties.models.runs import Task, Watched, chance_of, drawn_from_p, labels_up_to
from splitindex.properties.models.splitting import CellModel, EdgeCase, anything, edge_values
from splitindex.properties.strategies import hard_tasks as hard
from splitindex.properties.strategies.circle import arc_edges, hardest_arcs
from splitindex.properties.strategies.common import HAIR, open_unit, shares
from splitindex.properties.strategies.learners import (
    bind_run,
    chances,
    runs,
    same_run,
    through_learn,
)
from splitindex.properties.strategies.line import (
    distributions,
    hardest_edges,
    interval_edges,
    tiled_interval,
)
from splitindex.properties.strategies.small_grids import GridCase, bind_grid, interval_grids
from splitindex.properties.strategies.tasks import few_draws, interval_tasks
from splitindex.theory import definitions as the
from splitindex.theory.claims import intervals as stated
from splitindex.theory.definitions import runs as the_run
from splitindex.theory.definitions import warm_up as term
from splitindex.theory.kernel.terms import Term
from splitindex.theory.language.evaluation import Values, evaluate


def star_values(
    line: LineDistribution, leaves: list[Interval], epsilon: Fraction, centre: Interval = EMPTY
) -> Values:
    return {
        **CellModel(Intervals(line), [centre, *leaves]).values(),
        the.N: len(leaves),
        the.centre: centre,
        the.epsilon: epsilon,
        the.atomless: not line.atoms,
        the.ALL_INTERVALS: True,
        the.leaf: leaves.__getitem__,
        the.leaf.sort: [leaves.__getitem__],  # the one witness that ∃ is offered
    }


def bind_printed_star(instance: Mapping[str, Any], _: object) -> Binding:
    line, epsilon = LineDistribution(), instance["ε"]
    return Binding(star_values(line, spaced_intervals(line, instance["N"], epsilon), epsilon))


class IntervalStar(NamedTuple):
    line: LineDistribution
    leaves: int
    epsilon: Fraction
    centre: Interval


@st.composite
def interval_stars(draw: st.DrawFn) -> IntervalStar:
    """N = ⌈1/ε⌉ − 1, with ε anywhere from 1/(N+1) to just under 1/N; or else ε = 1/N.

    Now and then the centre is a single point, which has mass 0 but is not empty.
    """
    leaves = draw(st.integers(1, 6))
    place = draw(shares(zero=True) | st.sampled_from([1 - HAIR, Fraction(1)]))
    centre = draw(st.sampled_from([EMPTY] * 7 + [Interval(Fraction(0), Fraction(0))]))
    return IntervalStar(draw(distributions(atoms=False)), leaves, 1 / (leaves + 1 - place), centre)


def bind_repaired_star(case: IntervalStar, _: object) -> Binding:
    line, count, epsilon, centre = case
    leaves = spaced_intervals(line, count, (epsilon + Fraction(1, count)) / 2)
    return Binding({**star_values(line, leaves, epsilon, centre), the.rho: (1 + HAIR) / count})


def _remembering(shape: Term, values: Values) -> Values:
    """The shape is unfolded on every cell, but once for each hypothesis."""
    return {**values, shape: cache(evaluate(shape, values))}


def bind_boxes(case: EdgeCase, _: object) -> Binding:
    model, values, trivial = edge_values(case)
    boxes = Boxes(cast(Intervals, case.edges.space).distribution, case.centre, 4 * case.epsilon)
    between = {
        stated.between: cache(lambda x: boxes.is_between(model.cells.points.item(x))),
        stated.mass_between: boxes.between().mass,
    }
    return Binding({**_remembering(the.intervals, values), **between}, trivial)


EIGHTH = Fraction(1, 8)
_WITHOUT_ATOMS = st.tuples(interval_edges(atoms=False), st.just(EIGHTH) | open_unit())
_LINES = LineDistribution(), LineDistribution([(0, 1, 5), (1, 4, 0), (4, 9, 2)])


def bind_sharp(instance: tuple[EdgeCase, Fraction], _: object) -> Binding:
    case, share = instance
    _, values, trivial = edge_values(case)
    atoms = cast(Intervals, case.edges.space).distribution.atoms
    own = {the.tau: share * case.epsilon, the.atomless: not atoms}
    return Binding({**_remembering(the.intervals, values), **own}, trivial)


def tilings(profile: Profile) -> Iterator[EdgeCase]:
    steps = 4 if profile is Profile.QUICK else 100
    for line, step in product(_LINES, range(1, steps + 1)):
        yield tiled_interval(line, Fraction(3 * step, 4 * steps))


def sharp_tilings(profile: Profile) -> Iterator[tuple[EdgeCase, Fraction]]:
    """As τ falls to 0, they defy every ρ over 1/5."""
    return product(tilings(profile), [HAIR, EIGHTH, Fraction(1, 2), 1 - HAIR])


def sharp_grids(profile: Profile) -> Iterator[tuple[GridCase, Fraction]]:
    return product(interval_grids(profile), [EIGHTH, 1 - HAIR])


def bind_sharp_grid(instance: tuple[GridCase, Fraction], rng: object) -> Binding:
    """A grid's point stands for a cell of a density, so its class is part of an atomless one."""
    case, share = instance
    return Binding(
        {**bind_grid(case, rng).values, the.tau: share * case.epsilon, the.atomless: True}
    )


class Tight(NamedTuple):
    """The 11K hardest edges on this line, and a ρ to try them at."""

    line: LineDistribution
    epsilon: Fraction
    copies: int
    rho: Fraction


def tight_cases(profile: Profile) -> Iterator[Tight]:
    """On an even line and one with a gap: ρ just over (2K+1)/(11K), and exactly 2/11."""
    sizes = range(1, 4 if profile is Profile.QUICK else 21)
    for copies, line, epsilon in product(sizes, _LINES, [Fraction(1, 6), Fraction(1, 1000)]):
        for rho in (2 * copies + 1 + HAIR) / (11 * copies), Fraction(2, 11):
            yield Tight(line, epsilon, copies, rho)


def bind_tight(case: Tight, _: object) -> Binding:
    edges, epsilon, centre = hardest_edges(case.line, case.epsilon, case.copies)
    model = CellModel(edges.space, [centre, *edges.ends])

    def set_splittable(
        members: Callable[[Interval], bool], rho: Fraction, length: Fraction, tau: Fraction
    ) -> bool:
        """Of all edge sets it tries this one, so it can err only against the claim."""
        is_set = len(set(map(frozenset, edges))) == edges.size
        is_allowed = is_set and all(map(members, edges.ends))
        return not is_allowed or edges.longer_than(length).splitting_mass(rho) >= tau

    own = {
        the.HYPOTHESIS: [centre],  # the one witness that ∃ is offered
        the.epsilon: epsilon,
        the.rho: case.rho,
        the.atomless: not case.line.atoms,
        the.ALL_INTERVALS: True,
        the.set_splittable: set_splittable,
    }
    return Binding({**model.values(), **own})


def _copies(profile: Profile) -> tuple[int, int]:
    """11K edges defy every ρ over (2K+1)/(11K), and so from K = 17 they defy 3/16."""
    return 1, 17 if profile is Profile.QUICK else 60


def _hardest_intervals(profile: Profile) -> Iterator[EdgeCase]:
    return (hardest_edges(LineDistribution(), Fraction(1, 6), k) for k in _copies(profile))


def _hardest_arcs(profile: Profile) -> Iterator[EdgeCase]:
    """Their centre passes the angle 0."""
    return (hardest_arcs(Fraction(1, 9), k, Fraction(3, 4)) for k in _copies(profile))


def bind_hardest(case: EdgeCase, _: object) -> Binding:
    """These edges are too many to unfold the shape of each end on every cell."""
    shapes = dict.fromkeys([the.intervals, the.arcs], anything)
    own = {the.tau: case.epsilon / 8, the.atomless: True}
    return Binding({**edge_values(case)[1], **shapes, **own})


def _hardest(instances: Callable[[Profile], Iterator[EdgeCase]]) -> Property:
    return Property("the hardest edges", instances, bind_hardest, Floor(2, 2), inner_steps=False)


def bind_arcs(case: EdgeCase, _: object) -> Binding:
    _, values, trivial = edge_values(case)
    values |= {the.arc_start: lambda h: h.start, the.arc_length: lambda h: h.length}
    return Binding(_remembering(the.arcs, values), trivial)


def _mass(task: Task) -> Fraction:
    return cast(Intervals, task.space).distribution.mass(task.target.low, task.target.high)


def warm_up_alone(oracle: Oracle[Interval], epsilon: Fraction, delta: Fraction) -> Run[Interval]:
    return locate(oracle, epsilon, delta)[0]


def version_radius(task: Task, answers: Iterable[tuple[Any, bool]]) -> Fraction:
    """How far an interval with these answers can be from the target. With no positive, say 1."""
    line = cast(Intervals, task.space).distribution
    low, high = task.target
    answers = list(answers)
    positives = [point for point, answer in answers if answer]
    if not positives:
        return Fraction(1)
    before = max((point for point, _ in answers if point < low), default=-inf)
    after = min((point for point, _ in answers if point > high), default=inf)
    start, stop = line.below(low), line.at_most(high)
    left = max(start - line.at_most(before), line.below(min(positives)) - start)
    return left + max(line.below(after) - stop, stop - line.at_most(max(positives)))


def _of_target(task: Task) -> Values:
    return {the.intervals: lambda _: True, the.mass: lambda _: _mass(task)}


def of_warm_up(watched: Watched) -> Values:
    """The run at the time when its warm-up stopped."""
    answers = [(step.point, step.answer) for step in watched.run.trace if step.stage == "warm-up"]
    radius = version_radius(watched.task, answers)
    return {
        **watched.named(),
        **_of_target(watched.task),
        the.m: len(answers),
        term.stops: lambda *_: True,
        term.saw_positive: lambda *_: any(answer for _, answer in answers),
        term.within: lambda _z, _m, _h, most: radius <= most,
    }


def _heavy_atom(_: Profile) -> Iterator[Task]:
    """If the atom is drawn first, all else is in doubt, and that is just a quarter of its mass."""
    half = Fraction(1, 2)
    space = Intervals(LineDistribution([(0, 1, 1)], {half: 4}))
    return (Task(space, Interval(half, half), HAIR, half, repeat) for repeat in range(12))


_PATIENCE = the.ceiling(the.ratio(the.log(the.ratio(2, the.delta)), the.epsilon))
_FOUND = term.saw_positive(the.sample, the.m, the.h)
TO_THE_END = {
    **AS_LEARN_RUNS_IT,
    "that it ends within ε, once it has found the target": _FOUND
    >> (the_run.run_error <= the.epsilon),
    "that it gives up after ⌈ln(2/δ)/ε⌉ draws": ~_FOUND >> the.equal(the_run.draws, _PATIENCE),
}


def _whole_runs(profile: Profile) -> Iterator[Task]:
    """Targets that Figure 3 must finish, one that the warm-up finishes, and one never found."""
    wide, narrow = Interval(EIGHTH, 1 - EIGHTH), Interval(EIGHTH, 3 * EIGHTH)
    targets = [(wide, Fraction(1, 200)), (wide, Fraction(1, 12)), (narrow, EIGHTH), (EMPTY, EIGHTH)]
    repeats = range(1 if profile is Profile.QUICK else 25)
    for (target, epsilon), line, repeat in product(targets, [None, hard.LUMPY], repeats):
        yield Task(Intervals(line), target, epsilon, DELTA, repeat)


def _barely_heavy(_: Profile) -> Iterator[Task]:
    """The warm-up errs whenever it does not find this target."""
    epsilon = Fraction(1, 2)
    yield Task(Intervals(), Interval(EIGHTH, EIGHTH + epsilon + HAIR), epsilon, Fraction(1, 4))


def bind_warm_up_chances(task: Task, rng: np.random.Generator) -> Binding:
    def radius_over(count: int, target: Interval, radius: Fraction) -> bool:
        points = task.space.draw_points(rng, count)
        answers = zip(point_keys(points), task.space.label(target, points), strict=True)
        return version_radius(task, answers) > radius

    def labels_over(_: Interval, most: int) -> bool:
        return labels_up_to(warm_up_alone, task, rng, most + 1) > most

    own = {term.radius_over: chance_of(radius_over), term.labels_over: chance_of(labels_over)}
    return Binding({**drawn_from_p(task), **_of_target(task), **own})


def masses_between_draws(watched: Watched) -> dict[Position, Fraction]:
    cells = watched.task.space.cells([Interval(point, point) for point in watched.points.tolist()])
    return dict(zip(cells.points.tolist(), cells.masses, strict=True))


WARM_UP_TERM = LearnerTerm(term.labels, term.query, term.output, lambda ends: around(*ends))

PROPERTIES = {
    "intervals-star": [Property("the printed star", None, bind_printed_star)],
    "intervals-star-repaired": [Property("spaced intervals", interval_stars(), bind_repaired_star)],
    "intervals": [
        _hardest(_hardest_intervals),
        Property("five edges that tile a window", tilings, bind_boxes, Floor(8, 200)),
        Property("generated edge sets", interval_edges(), bind_boxes, Floor(155, 10_000)),
        Property(
            "all edge sets on grids", interval_grids, bind_grid, Floor(36, 100), inner_steps=False
        ),
    ],
    "intervals-sharp": [
        Property("five edges that tile a window", sharp_tilings, bind_sharp, Floor(32, 800)),
        Property("all edge sets on grids", sharp_grids, bind_sharp_grid, Floor(72, 200)),
        Property("generated edge sets", _WITHOUT_ATOMS, bind_sharp, Floor(100, 10_000)),
    ],
    "intervals-best": [
        Property("five edges that tile a window", sharp_tilings, bind_sharp, Floor(32, 800)),
        _hardest(_hardest_intervals),
        Property("the hardest edges, past it", tight_cases, bind_tight, Floor(12, 80), clause=1),
        Property("all edge sets on grids", sharp_grids, bind_sharp_grid, Floor(72, 200)),
        Property("generated edge sets", _WITHOUT_ATOMS, bind_sharp, Floor(100, 10_000)),
    ],
    "circle-splitting": [
        _hardest(_hardest_arcs),
        Property("generated edge sets", arc_edges(), bind_arcs),
    ],
    "intervals-warm-up": [
        Property(
            "runs that stop at the bound",
            _heavy_atom,
            partial(bind_run, warm_up_alone, of_warm_up),
            Floor(12, 12),
        ),
        chances("the radius after n labels", 1, bind_warm_up_chances, hard.INTERVALS),
        chances("the length of the warm-up", 2, bind_warm_up_chances, hard.INTERVALS),
        *runs(warm_up_alone, of_warm_up, interval_tasks(), hard.WIDE_INTERVAL),
        through_learn("warm-up", of_warm_up, _whole_runs, Floor(8, 200), "to its end", TO_THE_END),
        through_learn("warm-up", of_warm_up, _barely_heavy, Floor(1, 1), "its error", PROMISE),
        same_run(
            warm_up_alone, WARM_UP_TERM, 3, few_draws(interval_tasks(), 5), masses_between_draws
        ),
    ],
}
