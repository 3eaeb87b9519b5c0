"""Learning to a given ε and δ when ρ and τ are unknown.

A fixed cover can lose the target's neighbour to an answer, and the more points a query is
chosen from, the likelier that is. Each of the three plans here rules it out in its own way.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import ceil
from typing import cast

from splitindex.impl.base.errors import InputError
from splitindex.impl.base.exact import brief
from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.core.covers import Cover, as_cover, is_short, require_short
from splitindex.impl.core.grids import Grid, GridClass
from splitindex.impl.core.hypothesis_class import H, HypothesisClass
from splitindex.impl.core.schedule import finite_lengths
from splitindex.impl.learners.figure_3.duels import COARSENESS, hold_duels
from splitindex.impl.learners.figure_3.edge_sources import MakeGoal
from splitindex.impl.learners.figure_3.loop import Search
from splitindex.impl.learners.oracle import Oracle, PoolExhausted
from splitindex.impl.learners.run import Outcome, Run, Step
from splitindex.impl.metrics.distances import MOST_PAIRED

CANDIDATES = 100  # more useful points than this hardly improve the best
MOST_LISTED = 5000


def finite_start(space: HypothesisClass[H], start: Sequence[H] | None) -> Cover[H] | None:
    """The finitely many hypotheses among which the target lies, if that is known."""
    if start is None:
        return (
            cast(Cover[H], as_cover(space, space.hypotheses)) if isinstance(space, Table) else None
        )
    if len(start) > MOST_LISTED and not isinstance(space, GridClass | Table):
        raise InputError(f"a class of your own can start from at most {MOST_LISTED:,} hypotheses")
    return as_cover(space, start)


def checked_size(space: HypothesisClass[H], radius: Fraction) -> int:
    """The size of the class's cover, refused if that is too large to work with."""
    if isinstance(space, GridClass):
        space.grid(space.steps_for(radius)).check_whole()
    else:
        require_short(space, radius, MOST_LISTED)
    return space.cover_size(radius)


def check_draws(oracle: Oracle[H], epsilon: Fraction) -> None:
    """Refuse at once, if one round at the length ε needs more draws than the oracle gives."""
    if _draws(epsilon) > oracle.max_draws:
        raise PoolExhausted(f"epsilon = {brief(epsilon)} needs over {oracle.max_draws:,} draws")


def learn_by_default(
    oracle: Oracle[H], epsilon: Fraction, delta: Fraction, goal: MakeGoal, start: Sequence[H] | None
) -> Run[H]:
    if (members := finite_start(oracle.space, start)) is not None:
        search = Search(oracle, members)
        return search.result(_among(search, members, epsilon, goal, _draws))
    if isinstance(oracle.space, GridClass):
        return _refining(oracle, oracle.space, epsilon, goal)
    return _within_budgets(oracle, epsilon, delta, goal)


def _draws(length: Fraction) -> int:
    """Enough that about four fall where the two ends of any long edge differ."""
    return max(64, ceil(4 / length))


def _among(
    search: Search[H],
    members: Cover[H],
    diameter: Fraction,
    goal: MakeGoal,
    draws: Callable[[Fraction], int],
) -> Outcome:
    """Bring these members down to the diameter. A target among them survives, so err ≤ diameter."""
    if not search.resume_with(members):
        return Outcome.INCONSISTENT
    try:
        for halving in finite_lengths(diameter):
            length = max(halving, diameter)
            search.reach(goal, length, draws(length), CANDIDATES)
    except PoolExhausted:
        return Outcome.EXHAUSTED
    return Outcome.FINISHED


def _refining(oracle: Oracle[H], space: GridClass[H], epsilon: Fraction, goal: MakeGoal) -> Run[H]:
    """Cover the version space afresh in each phase, by halving the cells that are left.

    A cell is discarded only if all of it is contradicted, so the target's cell stays. The last
    phase has radius r and length ε − r, and so err ≤ ε always. Every length is at least 3r, so
    the two cells of a long edge lie well apart, and some points separate them for sure.
    """
    check_draws(oracle, epsilon)
    # If even this does not fit, a coarser first grid only puts off the refusal by minutes.
    checked_size(space, max(epsilon / 4, Fraction(1, 5)))
    steps = space.steps_for(epsilon / 4)
    while steps > 1 and 6 * space.grid(steps).radius < 1:
        steps = ceil(steps / 2)
    grid = space.grid(steps)
    search = Search(oracle, grid, cautious=True)
    while search.resume_with(grid):
        length = max(3 * grid.radius, epsilon - grid.radius)
        try:
            search.reach(goal, length, _draws(length), CANDIDATES)
        except PoolExhausted:
            return search.result(Outcome.EXHAUSTED)
        if length + grid.radius <= epsilon:
            return search.result()
        grid = cast(Grid[H], search.cover).halved()
    return search.result(Outcome.INCONSISTENT)


def _within_budgets(
    oracle: Oracle[H], epsilon: Fraction, delta: Fraction, goal: MakeGoal
) -> Run[H]:
    """With only a list for a cover, make it so fine that no draw is likely to matter.

    Attempt j = 1, 2, ... may use the first n_j draws, and has radius ≤ δ/(2^j n_j). So one of
    them separates the target from its neighbour with probability ≤ δ/2^j. Once such a cover is
    too long, a coarse one is searched, and what is left of δ is spent on duels.
    """
    space, budget, risk = oracle.space, ceil(8 / epsilon), delta / 2
    trace: list[Step] = []

    def attempt(radius: Fraction, draw_limit: int) -> tuple[Cover[H], Run[H]]:
        cover = as_cover(space, space.cover(radius))
        search = Search(oracle, cover)
        search.trace, search.draw_limit = trace, min(draw_limit, oracle.max_draws)
        outcome = _among(search, cover, epsilon - radius, goal, lambda length: ceil(1 / length))
        return cover, search.result(outcome)

    while is_short(space, radius := min(epsilon / 4, risk / budget), MOST_PAIRED):
        if budget > oracle.draws:
            _, run = attempt(radius, budget)
            if run.outcome is not Outcome.EXHAUSTED or budget >= oracle.max_draws:
                return run
        budget, risk = 2 * budget, risk / 2
    checked_size(space, epsilon / COARSENESS)
    cover, _ = attempt(epsilon / COARSENESS, oracle.max_draws)
    return hold_duels(oracle, cover, epsilon, 2 * risk, trace)
