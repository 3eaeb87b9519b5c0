"""Learning to a given ε and δ when ρ and τ are unknown.

A fixed cover can lose the target's neighbour to an answer, and the more points a query is
chosen from, the likelier that is. Each plan here rules it out in its own way.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil
from typing import cast

from splitindex.impl.base.errors import InputError
from splitindex.impl.base.exact import brief
from splitindex.impl.core.cover import Cover
from splitindex.impl.core.covers import as_cover, grid_within, require_short
from splitindex.impl.core.grids import Grid
from splitindex.impl.core.hypothesis_class import H, HypothesisClass, provides
from splitindex.impl.core.schedule import finite_lengths
from splitindex.impl.learners.figure_3.convex_run import ChordEdges, learn_convex
from splitindex.impl.learners.figure_3.cover_run import CoverRun
from splitindex.impl.learners.figure_3.edge_sources import MakeSource
from splitindex.impl.learners.oracle import Oracle, PoolExhausted
from splitindex.impl.learners.run import Outcome, Run
from splitindex.impl.metrics.distances import MOST_PAIRED

CANDIDATES = 100  # more useful points than this hardly improve the best
MOST_LISTED = 5000


def finite_start(space: HypothesisClass[H], start: Sequence[H] | None) -> Cover[H] | None:
    """The finitely many hypotheses among which the target lies, if that is known."""
    is_finite = provides(space, "all_hypotheses")
    if start is None:
        return as_cover(space, space.all_hypotheses()) if is_finite else None
    if len(start) > MOST_LISTED and not (is_finite or provides(space, "offer_metric")):
        raise InputError(f"a class of your own can start from at most {MOST_LISTED:,} hypotheses")
    return as_cover(space, start)


def checked_size(space: HypothesisClass[H], radius: Fraction) -> int:
    """The size of the class's cover, refused if that is too large to work with."""
    if provides(space, "offer_grid"):
        grid_within(space, radius).check_whole()
    else:
        require_short(space, radius, MOST_LISTED)
    return space.cover_size(radius)


def check_draws(oracle: Oracle[H], epsilon: Fraction) -> None:
    """Refuse at once, if one round at the length ε needs more draws than the oracle gives."""
    if _draws(epsilon) > oracle.max_draws:
        raise PoolExhausted(f"epsilon = {brief(epsilon)} needs over {oracle.max_draws:,} draws")


def has_plan(space: HypothesisClass[H], start: Sequence[H] | None) -> bool:
    """Whether `learn_by_default` applies: to a grid, or to a list that can be measured."""
    if start is not None or provides(space, "offer_grid"):
        return True
    if not provides(space, "all_hypotheses"):
        return False
    by_pairs = provides(space, "distance") and len(space.all_hypotheses()) <= MOST_PAIRED
    return by_pairs or provides(space, "cells")


def learn_by_default(
    oracle: Oracle[H],
    epsilon: Fraction,
    source: MakeSource,
    start: Sequence[H] | None,
    chords: type[ChordEdges] = ChordEdges,
) -> Run[H]:
    if (members := finite_start(oracle.space, start)) is not None:
        state = CoverRun(oracle, members)
        return state.result(_among(state, members, epsilon, source))
    if provides(oracle.space, "offer_convex"):
        check_draws(oracle, epsilon)
        return learn_convex(oracle, epsilon, chords)
    return _refining(oracle, epsilon, source)


def _draws(length: Fraction) -> int:
    """Enough that about four fall where the two ends of any long edge differ."""
    return max(64, ceil(4 / length))


def _among(
    state: CoverRun[H], members: Cover[H], diameter: Fraction, source: MakeSource
) -> Outcome:
    """Bring these members down to the diameter. A target among them survives, so err ≤ diameter."""
    if not state.resume_with(members):
        return Outcome.INCONSISTENT
    try:
        for halving in finite_lengths(diameter):
            length = max(halving, diameter)
            state.reach(source, length, _draws(length), CANDIDATES)
    except PoolExhausted:
        return Outcome.EXHAUSTED
    return Outcome.FINISHED


def _refining(oracle: Oracle[H], epsilon: Fraction, source: MakeSource) -> Run[H]:
    """Cover the version space afresh in each phase, by halving the cells that are left.

    A cell is discarded only if all of it is contradicted, so the target's cell stays. The last
    phase has radius r and length ε − r, and so err ≤ ε always. Every length is at least 3r, so
    the two cells of a long edge lie well apart, and some points separate them for sure.
    """
    check_draws(oracle, epsilon)
    grid = grid_within(oracle.space, epsilon / 4)
    while grid.steps > 1 and 6 * grid.radius < 1:
        grid = oracle.space.offer_grid(ceil(grid.steps / 2))
    state = CoverRun(oracle, grid, cautious=True)
    while state.resume_with(grid):
        length = max(3 * grid.radius, epsilon - grid.radius)
        try:
            state.reach(source, length, _draws(length), CANDIDATES)
        except PoolExhausted:
            return state.result(Outcome.EXHAUSTED)
        if length + grid.radius <= epsilon:
            return state.result()
        grid = cast(Grid[H], state.cover).halved()
    return state.result(Outcome.INCONSISTENT)
