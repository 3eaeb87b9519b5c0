"""Random labels until the target interval is located, then Figure 3 (section 3.2)."""

from dataclasses import replace
from fractions import Fraction

from splitindex.impl.base.logarithms import ceil_ln
from splitindex.impl.classes.line.hypotheses import Intervals
from splitindex.impl.classes.line.interval import EMPTY, Interval
from splitindex.impl.classes.line.version_space import IntervalVersions
from splitindex.impl.learners.bounds import REFERENCE, Bound, Setting
from splitindex.impl.learners.figure_3.defaults import check_draws
from splitindex.impl.learners.figure_3.splitting import splitting
from splitindex.impl.learners.oracle import Oracle
from splitindex.impl.learners.queries import Queries
from splitindex.impl.learners.run import Outcome, Run


def warm_up_count(mass: Fraction, delta: Fraction) -> int:
    """⌈(18/p) ln(4/δ)⌉: the labels that `locate` needs, with probability ≥ 1−δ, if P(h) = p > 0.

    Take a window of mass w = p/18 on each side of each end of the target. That many draws miss
    one of the four with probability at most 4e^(−wn) ≤ δ. Once all are hit, the positive points
    span mass at least p − 2w = 16w, and the points still in doubt have mass at most 4w.
    """
    return ceil_ln(4 / delta, mass / 18)


def locate(
    oracle: Oracle[Interval], epsilon: Fraction, delta: Fraction
) -> tuple[Run[Interval], bool]:
    """Label random points until the version space lies in B(h, P(h)/4), or is ε-accurate.

    The learner does not know P(h), so it stops when the mass in doubt is at most a quarter of
    the mass that the positive points span, which is at most P(h). This takes at most
    `warm_up_count` labels. It also stops when the mass in doubt is at most ε, and when
    ⌈ln(1/δ)/ε⌉ draws are all negative, and then says that no more learning is needed.
    """
    assert isinstance(oracle.space, Intervals)
    line = oracle.space.distribution
    versions, queries = IntervalVersions(), Queries(oracle, "warm-up")
    patience = oracle.draws + ceil_ln(1 / delta, epsilon)
    while versions.bracket or oracle.draws < patience:
        pool, last = oracle.draw(1), versions.bracket
        versions.add(pool.points.item(0), queries.ask(pool, 0))
        if versions.bracket and versions.bracket != last:
            before, first, final, after = versions.bracket
            inner = line.mass(first, final)
            doubt = line.below(after) - line.at_most(before) - inner
            if doubt <= max(inner / 4, epsilon):
                return queries.finish(versions.member()), doubt <= epsilon
    return queries.finish(EMPTY, Outcome.ONE_LABEL), True


def warm_up(oracle: Oracle[Interval], epsilon: Fraction, delta: Fraction) -> Run[Interval]:
    """The stage `warm-up`, which is `locate`, and then `splitting`. Each is given half of δ."""
    check_draws(oracle, epsilon)
    located, done = locate(oracle, epsilon, delta / 2)
    if done:
        return located
    run = splitting(oracle, epsilon, delta / 2)
    later = (replace(step, stage="splitting") for step in run.trace)
    return replace(run, trace=(*located.trace, *later))


def warm_up_bound(setting: Setting[Interval]) -> Bound:
    mass, half = setting.space.distance(setting.target, EMPTY), setting.delta / 2
    first = warm_up_count(max(mass, 18 * setting.epsilon / 4), half)
    # Past the warm-up the diameter is at most P(h)/4, so the coarser phases are empty.
    phases = setting._replace(delta=half).theorem_4().phases
    later = sum(phase.rounds for phase in phases if 4 * phase.length < mass)
    return Bound(first + later, REFERENCE)
