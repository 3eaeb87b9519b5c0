"""Figure 3, the paper's generic active learner (section 2.4)."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from splitindex.impl.base.errors import InputError
from splitindex.impl.base.exact import Number, proportion
from splitindex.impl.core.covers import as_cover
from splitindex.impl.core.hypothesis_class import H
from splitindex.impl.core.schedule import ByPhase, Schedule, cover_schedule, finite_schedule
from splitindex.impl.learners.bounds import ALWAYS, REFERENCE, Bound, Setting, most_disagreements
from splitindex.impl.learners.confirmation import confirmed
from splitindex.impl.learners.figure_3.cover_run import CoverRun
from splitindex.impl.learners.figure_3.crowded import long_edges_that_fit
from splitindex.impl.learners.figure_3.defaults import (
    checked_size,
    finite_start,
    has_plan,
    learn_by_default,
)
from splitindex.impl.learners.figure_3.edge_sources import AllEdges, SampledEdges
from splitindex.impl.learners.oracle import Oracle, PoolExhausted
from splitindex.impl.learners.own_class.choice import learn_own_class
from splitindex.impl.learners.own_class.rules import SPLITTING
from splitindex.impl.learners.run import Outcome, Run


def figure_3(
    oracle: Oracle[H], hypotheses: Sequence[H], schedule: Schedule, *, confirm: bool | None = None
) -> Run[H]:
    """Figure 3 with S₀ = these hypotheses, and the schedule's lengths Δ_t and draws m.

    Q is tested before each query. A round that draws no point whose two answers each remove
    an edge costs no label. Of equally good points the first drawn is queried, and the first
    hypothesis left is returned. A phase runs until Q is empty, however many rounds that takes.
    `confirm` checks the output on fresh labels, at the schedule's ε and δ.

    Parameters
    ----------
    oracle : Oracle
        The source of points and labels.
    hypotheses : sequence
        S₀: the class itself if it is finite, or a cover.
    schedule : Schedule
        From `finite_schedule` or `cover_schedule`.
    confirm : bool, optional
        Whether to test the output on fresh random labels.

    Examples
    --------
    >>> from splitindex import Oracle, Table, figure_3, finite_schedule
    >>> table = Table([[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]])
    >>> schedule = finite_schedule(4, "1/4", "1/20", rho="1/3", tau="1/3")
    >>> figure_3(Oracle.of_target(table, 2), table.hypotheses, schedule).hypothesis
    2
    """
    if confirm:
        if schedule.promise is None:
            raise InputError("to confirm, use a schedule from finite_schedule or cover_schedule")
        return confirmed(
            lambda _: figure_3(oracle, hypotheses, schedule), oracle, *schedule.promise
        )
    state = CoverRun(oracle, as_cover(oracle.space, hypotheses))
    try:
        for length, _, draws, sample in schedule.phases:
            source = partial(SampledEdges, coins=oracle.coins, size=sample) if sample else AllEdges
            state.reach(source, length, draws)
    except PoolExhausted:
        return state.result(Outcome.EXHAUSTED)
    return state.result()


def splitting(
    oracle: Oracle[H],
    epsilon: Number,
    delta: Number = Fraction(1, 20),
    *,
    rho: ByPhase | None = None,
    tau: ByPhase | None = None,
    start: Sequence[H] | None = None,
    sampled: bool = False,
    confirm: bool | None = None,
) -> Run[H]:
    """Learn a target in the class to err ≤ ε, with probability ≥ 1−δ, by Figure 3.

    With `rho` and `tau` it uses Theorem 4's explicit constants, and then the guarantee and the
    bounds on cost rest on that theorem's premise. Without them the guarantee needs no premise.

    Parameters
    ----------
    oracle : Oracle
        The source of points and labels. The run carries on from any answers that it has given
        already.
    epsilon, delta : number
        The error allowed, and the chance of exceeding it.
    rho, tau : number, sequence or callable, optional
        One value, one for each phase, or a function of the phase's length. Give both or neither.
    start : sequence, optional
        Finitely many hypotheses, among which the target lies.
    sampled : bool
        Whether to score points on a random sample of the edges, so that memory grows with the
        cover and not with its square. The defaults do that unasked when the edges do not fit.
    confirm : bool, optional
        Whether to test the output on fresh random labels. By default, as in `learn`.

    Examples
    --------
    >>> from splitindex import Oracle, Thresholds, splitting
    >>> run = splitting(Oracle.of_target(Thresholds(), 0.3), "1/100")
    >>> Thresholds().distance(run.hypothesis, 0.3) <= 0.01
    True
    """
    accuracy, risk = proportion(epsilon, "epsilon", one=True), proportion(delta, "delta")
    if rho is None and tau is None:
        if not has_plan(oracle.space, start):
            return learn_own_class(oracle, accuracy, risk, SPLITTING, splitting, confirm)
        source = partial(SampledEdges if sampled else long_edges_that_fit, coins=oracle.coins)

        def run(aim: Fraction) -> Run[H]:
            return learn_by_default(oracle, aim, source, start)

        return confirmed(run, oracle, accuracy, risk) if confirm else run(accuracy)
    if rho is None or tau is None:
        raise InputError("give both rho and tau, or neither")

    cover = finite_start(oracle.space, start)
    if cover is not None:
        schedule = finite_schedule(len(cover), accuracy, risk, rho, tau, sampled=sampled)
    else:
        size = partial(checked_size, oracle.space)
        schedule = cover_schedule(size, accuracy, risk, rho, tau, sampled=sampled)
        cover = as_cover(oracle.space, oracle.space.cover(schedule.radius))
        if not cover.has_cells:  # an earlier answer might remove the target's neighbour
            return figure_3(oracle, cover, schedule, confirm=confirm)
    state = CoverRun(oracle, cover)
    if not state.resume_with(cover):
        return state.result(Outcome.INCONSISTENT)
    return figure_3(oracle, state.cover, schedule, confirm=confirm)


def splitting_bound(setting: Setting[H]) -> Bound:
    queries, most = setting.theorem_4().queries, most_disagreements(setting.space)
    if most is not None and most < queries:
        return Bound(most, ALWAYS)
    return Bound(queries, REFERENCE)
