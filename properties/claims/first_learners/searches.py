"""The three learners of section 2.1: what their claims' words mean on runs of the Python code."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import combinations
from math import ceil, inf
from typing import Any, cast

import numpy as np

from splitindex.impl.classes.circle.arc import Arc
from splitindex.impl.classes.lifted.hypotheses import LiftedCircle
from splitindex.impl.classes.lifted.plane import Plane
from splitindex.impl.classes.line.hypotheses import Thresholds
from splitindex.impl.core.geometry import disagreement_region
from splitindex.impl.learners.binary_search import binary_search
from splitindex.impl.learners.bounds import ALWAYS, MOSTLY, Setting
from splitindex.impl.learners.catalogue import LEARNERS
from splitindex.impl.learners.circle import circle
from splitindex.impl.learners.run import Outcome, Run
from splitindex.impl.learners.three_stage import three_stage
from splitindex.properties.engine.property import Binding, Floor, Profile, Property
from splitindex.properties.models.learned import learned
from splitindex.properties.models.learner_terms import LearnerTerm, around
from splitindex.properties.models.lifted import lifted_values
from splitindex.properties.models.runs import Task, Watched, chance_of, drawn_from_p
from splitindex.properties.strategies import hard_tasks as hard
from splitindex.properties.strategies import scripts
from splitindex.properties.strategies.learners import bind_run, chances, runs, same_run
from splitindex.properties.strategies.scripts import OnAtoms, ScriptedCircle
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
from splitindex.theory.definitions import three_stage as cell_search
from splitindex.theory.kernel.terms import Term
from splitindex.theory.language.evaluation import Values

IN_CLASS = {the.thresholds: lambda _: True, the.arcs: lambda _: True}
_allowed = the.variable("LabelsAllowed", the.INT)
_right_sense, _right_outcome, _right_trace = (
    the.variable(name, the.BOOL) for name in ("RightSense", "RightOutcome", "RightTrace")
)


def reports(most_labels: Term) -> dict[str, Term]:
    """What a run and its learner tell a user, beside the output."""
    return {
        "the bound that the learner states": the.equal(_allowed, most_labels) & _right_sense,
        "the outcome of the run": _right_outcome,
        "the trace of the run": _right_trace,
    }


def _reported(name: str, sense: str, watched: Watched, outcome: Outcome, noted: bool) -> Values:
    """`noted` says whether the learner's own notes in the trace are right."""
    space, target, epsilon, delta, _ = watched.task
    bound = LEARNERS[name].bound(Setting(space, target, epsilon, delta, 1, 1))
    assert bound is not None
    asked = list(dict.fromkeys(watched.queried))
    answered = list(zip(asked, space.label(target, np.array(asked)).tolist(), strict=True))
    return {
        **watched.named(),
        _allowed: bound.labels,
        _right_sense: bound.sense == sense,
        _right_outcome: watched.run.outcome is outcome,
        _right_trace: noted and [(s.point, s.answer) for s in watched.run.trace] == answered,
    }


def _outcome_of_pool(watched: Watched) -> Outcome:
    truth = watched.task.space.label(watched.task.target, watched.points)
    return Outcome.FINISHED if truth.any() and not truth.all() else Outcome.ONE_LABEL


def _stages(run: Run[Any]) -> list[str]:
    return [step.stage for step in run.trace]


def _sampled_error(name: str, task: Task, rng: np.random.Generator) -> Any:
    return chance_of(lambda _, most: learned(name, task, int(rng.integers(2**62))).error > most)


def _subsets(items: Sequence[float]) -> Iterator[tuple[float, ...]]:
    return (subset for size in range(1, len(items) + 1) for subset in combinations(items, size))


def bind_atoms(name: str, error_over: Term, case: OnAtoms, _: object) -> Binding:
    """The output depends only on which atoms were drawn, so one run for each set will do."""
    scripted, target, epsilon, delta, masses = case
    atoms, chances = list(masses), dict[tuple[float, ...], Fraction]()
    errors = {}
    for drawn in _subsets(atoms):
        task = Task(scripted(drawn), target, epsilon, delta)
        run = learned(name, task, seed=0)
        within = sum(masses[atom] for atom in drawn) ** run.draws
        chances[drawn] = within - sum(chances[part] for part in _subsets(drawn) if part != drawn)
        output, truth = task.space.predict([run.hypothesis, target], np.array(atoms, dtype=float))
        errors[drawn] = sum(masses[atom] for atom in np.array(atoms)[output != truth])

    def chance(_: object, most: Fraction) -> Fraction:
        return Fraction(sum(chances[drawn] for drawn, error in errors.items() if error > most))

    return Binding({**drawn_from_p(task), **IN_CLASS, error_over: chance})


def on_atoms(
    name: str, error_over: Term, cases: Callable[[Profile], Iterator[OnAtoms]]
) -> Property:
    bind, title = partial(bind_atoms, name, error_over), "the exact chance of error on atoms"
    return Property(title, cases, bind, Floor(3, 12), clause=1, inner_steps=False)


def of_threshold_run(watched: Watched) -> Values:
    line, points = cast(Thresholds, watched.task.space).distribution, np.unique(watched.points)
    low, high, left = -inf, inf, []
    for step in watched.run.trace:
        point = cast(float, step.point)
        low, high = (low, point) if step.answer else (point, high)
        labellings = 1 + int(((low < points) & (points < high)).sum())
        left.append(("search", labellings, line.below(high) - line.at_most(low)))
    noted = [(step.stage, step.hypotheses, step.diameter) for step in watched.run.trace] == left
    return {
        **_reported("binary-search", ALWAYS, watched, _outcome_of_pool(watched), noted),
        threshold_search.labels: lambda *_: len(watched.queried),
    }


def bind_threshold_chances(task: Task, rng: np.random.Generator) -> Binding:
    error_over = _sampled_error("binary-search", task, rng)
    return Binding({**drawn_from_p(task), **IN_CLASS, threshold_search.error_over: error_over})


def of_circle_run(watched: Watched) -> Values:
    answers = [step.answer for step in watched.run.trace]
    waited = answers.index(not answers[0]) + 1 if len(set(answers)) > 1 else len(answers)
    searched, outcome = len(answers) - waited, _outcome_of_pool(watched)
    noted = _stages(watched.run) == ["both-labels"] * waited + ["search"] * searched
    return {
        **_reported("circle", MOSTLY, watched, outcome, noted),
        the.mass: lambda arc: arc.length,
        arc_search.search_labels: lambda *_: searched,
        stated.one_label: outcome is Outcome.ONE_LABEL,
        stated.is_constant: watched.run.hypothesis.length in (0, 1),
    }


def _waited(task: Task, seed: int = 0) -> int:
    return _stages(learned("circle", task, seed)).count("both-labels")


def _of_arc(task: Task) -> Values:
    return {**drawn_from_p(task), **IN_CLASS, the.mass: lambda arc: arc.length}


def bind_circle_chances(task: Task, rng: np.random.Generator) -> Binding:
    waits = chance_of(lambda _, most: _waited(task, int(rng.integers(2**62))) > most)
    error_over = _sampled_error("circle", task, rng)
    own = {arc_search.error_over: error_over, arc_search.first_labels_over: waits}
    return Binding({**_of_arc(task), **own})


def bind_waits(task: Task, _: object) -> Binding:
    """The wait depends only on the first label, and on how many draws in a row have it."""

    def waits_over(target: Arc, most: int) -> Fraction:
        ones, zeros = (
            (target.start, target.length),
            (target.start + target.length, 1 - target.length),
        )
        chance = Fraction(1)
        for (start, mass), (other, _) in (ones, zeros), (zeros, ones):
            alike = [start + mass * Fraction(step + 1, most + 1) for step in range(most)]
            for count in range(1, most + 1):
                space = ScriptedCircle([*alike[:count], (other + (1 - mass) / 2) % 1])
                if _waited(task._replace(space=space)) <= most:
                    chance -= mass**count * (1 - mass)
        return chance

    return Binding({**_of_arc(task), arc_search.first_labels_over: waits_over})


def _of_plane(task: Task) -> Values:
    """The premises on the target are unfolded, on its cells."""
    target = task.target
    return {
        **drawn_from_p(task),
        **lifted_values(cast(LiftedCircle, task.space).tau, (target,)),
        the.facing: target.direction or 0,
        the.cap: target.cap,
        cell_search.J: ceil(4 / task.epsilon),
    }


def _all_cells_hit(watched: Watched) -> bool:
    (angles, heights), cells = watched.points.T, ceil(4 / watched.task.epsilon)
    return len(np.unique(np.floor(cells * angles) + cells * heights)) == 2 * cells


def of_lifted_run(watched: Watched) -> Values:
    """With an empty cell, a point may be asked twice, and the answers may fit no stage."""
    run, all_hit = watched.run, _all_cells_hit(watched)
    heights = Counter(point[1] for point in dict.fromkeys(watched.queried))
    stages = ["direction"] * heights[0] + ["both-labels"] * 2 + ["search"] * (heights[1] - 2)
    outcome = Outcome.FINISHED if all_hit else run.outcome
    return {
        **_of_plane(watched.task),
        **_reported("three-stage", ALWAYS, watched, outcome, not all_hit or _stages(run) == stages),
        the.m: run.draws,
        cell_search.labels: lambda *_: len(watched.queried),
    }


def bind_full_cells(task: Task, rng: np.random.Generator) -> Binding:
    watched = Watched(three_stage, task, rng)
    differing = disagreement_region(task.space, [watched.run.hypothesis, task.target])
    own = {
        the.sample: watched.points.__getitem__,
        the.m: watched.run.draws,
        cell_search.all_hit: lambda *_: _all_cells_hit(watched),
        cell_search.error: lambda *_: differing.mass,
    }
    return Binding({**_of_plane(task), **own})


def bind_lifted_chances(task: Task, rng: np.random.Generator) -> Binding:
    error_over = _sampled_error("three-stage", task, rng)
    return Binding({**_of_plane(task), cell_search.error_over: error_over})


def _around_plane(plane: Plane) -> list[tuple[Fraction, int]]:
    arcs = [plane.arc(height) for height in (0, 1)]
    return [(angle, height) for height, arc in enumerate(arcs) for angle in _around_arc(arc)]


def _around_arc(arc: Arc) -> list[Fraction]:
    return [angle % 1 for angle in around(arc.start, arc.start + arc.length)]


def _on_lifted_circle(watched: Watched, points: list[Any]) -> Values:
    """Unlike the claim, the code also takes an ε or a τ of over 1/2."""
    tau, epsilon = cast(LiftedCircle, watched.task.space).tau, watched.task.epsilon
    return {
        the.position: lambda x: points[x][0],
        the.upper: lambda x: points[x][1] == 1,
        the.tau: min(tau, 1 - tau),
        cell_search.J: max(9, ceil(4 / epsilon)),
        _exhausted: watched.run.outcome is Outcome.EXHAUSTED,
        _inconsistent: watched.run.outcome is Outcome.INCONSISTENT,
    }


_exhausted, _inconsistent = (the.variable(name, the.BOOL) for name in ("Exhausted", "Inconsistent"))
_BOTH_DRAWN = cell_search.both_drawn(the.sample, the.m)
_DIFFER = ~the.equal(*(cell_search.says(*probe) for probe in cell_search.PROBES[1:]))
THRESHOLD_TERM = LearnerTerm(
    threshold_search.labels, threshold_search.query, threshold_search.output, around
)
ARC_TERM = LearnerTerm(arc_search.labels, arc_search.query, arc_search.output, _around_arc)
PLANE_TERM = LearnerTerm(
    cell_search.labels,
    cell_search.query,
    cell_search.output,
    _around_plane,
    _on_lifted_circle,
    {
        "the size of the pool": the.equal(the.m, cell_search.POOL),
        "the outcome of the run": the.equal(_exhausted, ~_BOTH_DRAWN)
        & the.equal(_inconsistent, _BOTH_DRAWN & _DIFFER & ~cell_search.SEARCHES),
    },
)

_SMALLER = the.least(the.mass(the.h), 1 - the.mass(the.h))
_WAIT = the.if_else(
    _SMALLER > 0, the.least(arc_search.POOL, the.ceiling(the.ratio(3, _SMALLER))), arc_search.POOL
)

PROPERTIES = {
    "binary-search": [
        *runs(
            binary_search,
            of_threshold_run,
            threshold_tasks(),
            hard.FULL_TREE,
            reports(the.ceiling(the.lg(threshold_search.POOL + 1))),
        ),
        same_run(binary_search, THRESHOLD_TERM, 2, few_draws(threshold_tasks(), 8)),
        on_atoms("binary-search", threshold_search.error_over, scripts.thresholds_on_atoms),
        chances("the chance of error", 1, bind_threshold_chances, hard.THRESHOLDS),
    ],
    "circle-upper": [
        *runs(
            circle,
            of_circle_run,
            circle_tasks(),
            hard.EVEN_ARC,
            reports(_WAIT + 2 * the.ceiling(the.lg(arc_search.POOL))),
        ),
        Property(
            "the longest searches",
            lambda _: [scripts.longest_searches()],
            partial(bind_run, circle, of_circle_run),
            Floor(1, 1),
        ),
        same_run(circle, ARC_TERM, 3, few_draws(circle_tasks(CoarseCircle()), 3)),
        on_atoms("circle", arc_search.error_over, scripts.arcs_on_atoms),
        chances("the chance of error", 1, bind_circle_chances, hard.ARCS),
        Property(
            "the exact chance of a long wait",
            scripts.thin_arcs,
            bind_waits,
            Floor(3, 57),
            clause=2,
            inner_steps=False,
        ),
        chances("the wait for both labels", 2, bind_circle_chances, hard.WAITS),
    ],
    "lifted-upper": [
        *runs(
            three_stage,
            of_lifted_run,
            lifted_tasks(12),
            hard.HALF_CAP,
            reports(4 + 3 * the.ceiling(the.lg(cell_search.J))),
        ),
        same_run(three_stage, PLANE_TERM, 3, scripts.small_pools),
        Property(
            "points at the edges of their cells",
            scripts.points_at_cell_edges,
            bind_full_cells,
            Floor(256, 2048),
            clause=1,
            inner_steps=False,
        ),
        chances("the chance of error", 2, bind_lifted_chances, hard.PLANES),
    ],
}
