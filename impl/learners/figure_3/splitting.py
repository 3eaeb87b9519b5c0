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
from splitindex.impl.learners.figure_3.defaults import checked_size, finite_start, learn_by_default
from splitindex.impl.learners.figure_3.edge_sources import (
    AllEdges,
    SampledEdges,
    long_edges_that_fit,
)
from splitindex.impl.learners.oracle import Oracle, PoolExhausted
from splitindex.impl.learners.run import Outcome, Run


def figure_3(
    oracle: Oracle[H], hypotheses: Sequence[H], schedule: Schedule, *, confirm: bool | None = None
) -> Run[H]:
    """Figure 3 with S₀ = these hypotheses, and the schedule's lengths Δ_t and draws m.

    Q is tested before each query. A round that draws no point whose two answers each remove
    an edge costs no label. Of equally good points the first drawn is queried, and the first
    hypothesis left is returned. A phase runs until Q is empty, however many rounds that takes.
    `confirm` checks the output on fresh labels, at the schedule's ε and δ.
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

    It carries on from any answers that the oracle has given already. `start` narrows the class
    to a finite version space that holds the target. `sampled` scores points on a random sample
    of the edges, so that memory grows with the cover and not with its square. The defaults do
    that unasked when a cover's edges do not fit in memory. `confirm` checks the output on fresh
    labels.
    """
    accuracy, risk = proportion(epsilon, "epsilon", one=True), proportion(delta, "delta")
    if rho is None and tau is None:
        source = partial(SampledEdges if sampled else long_edges_that_fit, coins=oracle.coins)

        def run(aim: Fraction) -> Run[H]:
            return learn_by_default(oracle, aim, risk, source, start)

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
