"""The learners by name, and the one call that runs any of them."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from splitindex.impl.base.errors import InputError
from splitindex.impl.base.exact import Number, proportion, whole
from splitindex.impl.classes.circle.hypotheses import Circle
from splitindex.impl.classes.lifted.hypotheses import LiftedCircle
from splitindex.impl.classes.line.hypotheses import Intervals, Thresholds
from splitindex.impl.core.hypothesis_class import H, HypothesisClass, checked_labels, provides
from splitindex.impl.core.schedule import ByPhase
from splitindex.impl.learners.binary_search import binary_search, binary_search_bound
from splitindex.impl.learners.bounds import Bound, Setting
from splitindex.impl.learners.cal import cal, cal_bound
from splitindex.impl.learners.circle import circle, circle_bound
from splitindex.impl.learners.confirmation import confirmed
from splitindex.impl.learners.figure_3.gbs import gbs, gbs_bound
from splitindex.impl.learners.figure_3.splitting import splitting, splitting_bound
from splitindex.impl.learners.oracle import MAX_DRAWS, Oracle
from splitindex.impl.learners.passive import passive, passive_bound
from splitindex.impl.learners.run import Run
from splitindex.impl.learners.three_stage import three_stage, three_stage_bound
from splitindex.impl.learners.warm_up import warm_up, warm_up_bound

DELTA = Fraction(1, 20)


class LearnerEntry(NamedTuple):
    function: Callable[..., Run[Any]]
    bound: Callable[[Setting[Any]], Bound | None]
    needs: type = HypothesisClass


LEARNERS = {
    "passive": LearnerEntry(passive, passive_bound),
    "binary-search": LearnerEntry(binary_search, binary_search_bound, Thresholds),
    "circle": LearnerEntry(circle, circle_bound, Circle),
    "three-stage": LearnerEntry(three_stage, three_stage_bound, LiftedCircle),
    "warm-up": LearnerEntry(warm_up, warm_up_bound, Intervals),
    "splitting": LearnerEntry(splitting, splitting_bound),
    "cal": LearnerEntry(cal, cal_bound),
    "gbs": LearnerEntry(gbs, gbs_bound),
}


@dataclass(frozen=True, kw_only=True, repr=False)
class Learned(Run[H]):
    """A run, with its target and its true error. Both are None if a function gave the labels.

    Attributes
    ----------
    hypothesis : hypothesis
        The output.
    labels, draws : int
        How many points were labelled, and how many were drawn.
    trace : tuple
        One step for each query, with its `point` and `answer`.
    outcome : Outcome
        How the run ended.
    target : hypothesis or None
        What gave the labels.
    error : Fraction or None
        The distance from the output to the target, if the class has distances.

    Examples
    --------
    >>> from splitindex import Learned, Thresholds, learn
    >>> run = learn(Thresholds(), "binary-search", "1/20", target="1/3")
    >>> isinstance(run, Learned), run.draws
    (True, 74)
    """

    target: H | None
    error: Fraction | None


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


def learn(
    space: HypothesisClass[H],
    learner: str,
    epsilon: Number,
    delta: Number = DELTA,
    *,
    target: H | str | None = None,
    oracle: Callable[[Any], Any] | None = None,
    confirm: bool | None = None,
    seed: int = 0,
    rho: ByPhase | None = None,
    tau: ByPhase | None = None,
    sampled: bool = False,
    max_draws: int = MAX_DRAWS,
) -> Learned[H]:
    """Learn to error ε, with probability at least 1−δ if the target is in the class.

    The result is a `Learned`. A function need not agree with any member of the class, so its run
    ends unconfirmed, unless `confirm` is true and the output passes a test on fresh random labels.

    Parameters
    ----------
    space : HypothesisClass
        The class, with its distribution.
    learner : str
        One of passive, binary-search, circle, three-stage, warm-up, splitting, cal and gbs.
    epsilon, delta : number
        The error allowed, and the chance of exceeding it.
    target : hypothesis or str, optional
        What gives the labels. With no target and no oracle, the seed picks one.
    oracle : callable, optional
        Gives the label of a point, in place of a target.
    confirm : bool, optional
        Whether to test the output on fresh random labels.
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
    function = find_learner(space, learner)
    accuracy, risk = proportion(epsilon, "epsilon"), proportion(delta, "delta")
    given = {"rho": rho, "tau": tau, "sampled": sampled or None}
    options = {name: value for name, value in given.items() if value is not None}
    if options and learner != "splitting":
        raise InputError(f"rho, tau and sampled are for the learner splitting, not {learner}")
    if oracle is None:
        truth = find_target(space, target, seed)
        source = Oracle.of_target(space, truth, seed=seed, max_draws=max_draws)
    elif target is None:
        truth, source = None, Oracle(space, oracle, seed=seed, max_draws=max_draws)
    else:
        raise InputError("give a target or an oracle, not both")
    if not confirm:
        run = function(source, accuracy, risk, **options)
    elif learner == "splitting":  # Theorem 4's constants, if given, fix the ε that it aims at
        run = function(source, accuracy, risk, confirm=True, **options)
    else:
        run = confirmed(lambda aim: function(source, aim, risk), source, accuracy, risk)
    has_distance = provides(space, "distance") or provides(space, "cells")
    error = space.distance(run.hypothesis, truth) if truth is not None and has_distance else None
    return Learned(**vars(run), target=truth, error=error)
