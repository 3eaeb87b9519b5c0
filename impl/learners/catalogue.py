"""The learners by name, and the one call that runs any of them."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from typing import Any, NamedTuple, cast

import numpy as np

from splitindex.impl.base.arrays import Labels
from splitindex.impl.base.errors import InputError
from splitindex.impl.base.exact import Number, proportion, whole
from splitindex.impl.classes.circle.hypotheses import Circle
from splitindex.impl.classes.lifted.hypotheses import LiftedCircle
from splitindex.impl.classes.line.hypotheses import Intervals, Thresholds
from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.core.hypothesis_class import H, HypothesisClass, checked_labels
from splitindex.impl.core.listed_version_space import has_versions
from splitindex.impl.core.schedule import ByPhase
from splitindex.impl.learners.binary_search import binary_search, binary_search_bound
from splitindex.impl.learners.bounds import Bound, Setting
from splitindex.impl.learners.cal import cal, cal_bound
from splitindex.impl.learners.circle import circle, circle_bound
from splitindex.impl.learners.confirmation import confirmed
from splitindex.impl.learners.figure_3.gbs import gbs, gbs_bound
from splitindex.impl.learners.figure_3.splitting import splitting, splitting_bound
from splitindex.impl.learners.oracle import MAX_DRAWS, Oracle
from splitindex.impl.learners.own_class import rules
from splitindex.impl.learners.own_class.choice import learn_own_class
from splitindex.impl.learners.passive import passive, passive_bound
from splitindex.impl.learners.run import Run
from splitindex.impl.learners.three_stage import three_stage, three_stage_bound
from splitindex.impl.learners.warm_up import warm_up, warm_up_bound
from splitindex.impl.sampling.confidence import Bounds
from splitindex.impl.sampling.measuring import distance_bounds, has_distance

DELTA = Fraction(1, 20)
ERROR_POINTS = 2000  # over ε: the points on which an error is measured, if it cannot be computed
MOST_ERROR_POINTS = 10**7


class LearnerEntry(NamedTuple):
    function: Callable[..., Run[Any]]
    bound: Callable[[Setting[Any]], Bound | None]
    needs: type = HypothesisClass
    rule: rules.Rule | None = (
        None  # its queries, if it needs a version space and the class has none
    )


LEARNERS = {
    "passive": LearnerEntry(passive, passive_bound, rule=rules.PASSIVE),
    "binary-search": LearnerEntry(binary_search, binary_search_bound, Thresholds),
    "circle": LearnerEntry(circle, circle_bound, Circle),
    "three-stage": LearnerEntry(three_stage, three_stage_bound, LiftedCircle),
    "warm-up": LearnerEntry(warm_up, warm_up_bound, Intervals),
    "splitting": LearnerEntry(splitting, splitting_bound),
    "cal": LearnerEntry(cal, cal_bound, rule=rules.CAL),
    "gbs": LearnerEntry(gbs, gbs_bound),
}


@dataclass(frozen=True, kw_only=True, repr=False)
class Learned(Run[H]):
    """A run, with its target and its true error. What cannot be known is None.

    Attributes
    ----------
    hypothesis : hypothesis
        The output.
    labels, draws : int
        How many points were labelled, and how many were drawn.
    confirming : int
        How many of the labels were spent on confirming, and not on learning.
    trace : tuple
        One step for each query, with its `point` and `answer`.
    outcome : Outcome
        How the run ended.
    target : hypothesis or None
        The member of the class that gave the labels.
    error : Fraction or None
        The distance from the output to the target, if the class has distances, or to `labels`.
    error_bounds : pair of Fractions, or None
        If the class has no distances: an interval that misses the error with chance ≤ 10⁻¹².
    best, best_error : int and Fraction, or None
        With `labels`: the first row whose error is least, and that error.
    fits : bool or None
        With `labels`: whether some row has error 0.

    Examples
    --------
    >>> from splitindex import Learned, Thresholds, learn
    >>> run = learn(Thresholds(), "binary-search", "1/20", target="1/3")
    >>> isinstance(run, Learned), run.draws
    (True, 74)
    """

    target: H | None = None
    error: Fraction | None = None
    error_bounds: Bounds | None = None
    best: H | None = None
    best_error: Fraction | None = None

    @property
    def fits(self) -> bool | None:
        return None if self.best_error is None else self.best_error == 0


def learners_for(space: HypothesisClass[Any]) -> list[str]:
    """The names of the learners that run on this class."""
    return [name for name, entry in LEARNERS.items() if isinstance(space, entry.needs)]


def find_learner(space: HypothesisClass[H], name: str) -> Callable[..., Run[H]]:
    if not isinstance(space, HypothesisClass):
        raise InputError(f"learning needs a hypothesis class, such as Thresholds(), not {space!r}")
    if name not in LEARNERS:
        raise InputError(f"there is no learner {name!r}; choose from {', '.join(LEARNERS)}")
    needs = LEARNERS[name].needs
    if not isinstance(space, needs):
        raise InputError(
            f"the learner {name} runs only on {needs.__name__}; "
            f"on {type(space).__name__}, choose from {', '.join(learners_for(space))}"
        )
    return LEARNERS[name].function


def find_target(space: HypothesisClass[H], target: H | str | None, seed: int) -> H:
    """The target given, as a hypothesis or as text, or else the one that the seed picks."""
    # The oracle's streams are spawned, and so independent of this one.
    rng = np.random.default_rng(whole(seed, "the seed"))
    if target is None:
        return space.draw_hypothesis(rng)
    if isinstance(target, str):
        return space.parse(target)
    try:
        checked_labels(space, target, space.draw_points(rng, 1))
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise InputError(f"{target!r} is no hypothesis of {type(space).__name__}") from error
    return target


def find_labels(space: HypothesisClass[Any], labels: Any) -> Labels:
    if not isinstance(space, Table):
        raise InputError(
            f"labels are for the points of a table, and {type(space).__name__} is none"
        )
    return space.read_labels(labels)


def learn(
    space: HypothesisClass[H],
    learner: str,
    epsilon: Number,
    delta: Number = DELTA,
    *,
    target: H | str | None = None,
    oracle: Callable[[Any], Any] | None = None,
    labels: Any = None,
    confirm: bool | None = None,
    seed: int = 0,
    rho: ByPhase | None = None,
    tau: ByPhase | None = None,
    sampled: bool = False,
    max_draws: int = MAX_DRAWS,
) -> Learned[H]:
    """Learn to error ε, with probability at least 1−δ if the target is in the class.

    The result is a `Learned`. A run has no guarantee of its own if a function gives the labels,
    or if the class's version space can only be sampled. It then ends unconfirmed, unless its output
    passes a test on fresh random labels.

    Parameters
    ----------
    space : HypothesisClass
        The class, with its distribution.
    learner : str
        One of passive, binary-search, circle, three-stage, warm-up, splitting, cal and gbs.
    epsilon, delta : number
        The error allowed, and the chance of exceeding it.
    target : hypothesis or str, optional
        What gives the labels. With no target, oracle or labels, the seed picks one.
    oracle : callable, optional
        Gives the label of a point, in place of a target.
    labels : path, sequence or mapping, optional
        The true label of each point of a table, in place of a target. They need fit no row.
    confirm : bool, optional
        Whether to make that test. By default it is made if the version space is sampled.
    seed : int
        One seed gives one run.
    rho, tau, sampled
        For the learner `splitting`, and as in that function.
    max_draws : int
        The most unlabeled points that the run may draw.

    Examples
    --------
    >>> from splitindex import Thresholds, learn
    >>> run = learn(Thresholds(), "splitting", "1/100", target="1/3")
    >>> print(run.outcome, run.error <= 0.01)
    finished True
    """
    find_learner(space, learner)
    accuracy, risk = proportion(epsilon, "epsilon"), proportion(delta, "delta")
    given = {"rho": rho, "tau": tau, "sampled": sampled or None}
    options = {name: value for name, value in given.items() if value is not None}
    if options and learner != "splitting":
        raise InputError(f"rho, tau and sampled are for the learner splitting, not {learner}")
    sources = {"a target": target, "an oracle": oracle, "labels": labels}
    if len(named := [name for name, source in sources.items() if source is not None]) > 1:
        raise InputError(f"give {named[0]} or {named[1]}, not both")

    def run_on(source: Oracle[H]) -> Run[H]:
        return _run(LEARNERS[learner], source, accuracy, risk, confirm, options)

    if oracle is not None:
        return Learned(**vars(run_on(Oracle(space, oracle, seed=seed, max_draws=max_draws))))
    if labels is not None:
        answers, table = find_labels(space, labels), cast(Any, space)
        errors = table.errors(answers)
        best: Any = errors.index(min(errors))
        if errors[best]:
            truth, source = None, Oracle(space, answers.item, seed=seed, max_draws=max_draws)
        else:
            truth, source = best, Oracle.of_target(space, best, seed=seed, max_draws=max_draws)
        run = run_on(source)
        error = errors[run.hypothesis]
        return Learned(**vars(run), target=truth, error=error, best=best, best_error=errors[best])
    truth = find_target(space, target, seed)
    source = Oracle.of_target(space, truth, seed=seed, max_draws=max_draws)
    run = run_on(source)
    if has_distance(space):
        return Learned(**vars(run), target=truth, error=space.distance(run.hypothesis, truth))
    points = min(ceil(ERROR_POINTS / accuracy), MOST_ERROR_POINTS)
    fresh = int(source.coins.integers(2**63))
    bounds = distance_bounds(space, run.hypothesis, truth, points=points, seed=fresh)
    return Learned(**vars(run), target=truth, error_bounds=bounds)


def _run(
    entry: LearnerEntry,
    oracle: Oracle[H],
    epsilon: Fraction,
    delta: Fraction,
    confirm: bool | None,
    options: dict[str, Any],
) -> Run[H]:
    function = entry.function
    if function in (splitting, gbs):  # being public, these see to their own confirmation
        return function(oracle, epsilon, delta, confirm=confirm, **options)
    if entry.rule and not has_versions(oracle.space):
        return learn_own_class(oracle, epsilon, delta, entry.rule, function, confirm)
    if confirm:
        return confirmed(lambda aim: function(oracle, aim, delta), oracle, epsilon, delta)
    return function(oracle, epsilon, delta)
