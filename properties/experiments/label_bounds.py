"""The explicit number of labels that theory allows each learner."""

from fractions import Fraction
from typing import Any, NamedTuple

from splitindex.impl.base.logarithms import ceil_lg, ceil_ln
from splitindex.impl.classes.circle.hypotheses import Circle
from splitindex.impl.classes.line.hypotheses import Intervals, Thresholds
from splitindex.impl.classes.sphere.hypotheses import Semicircles, Sphere
from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.core.hypothesis_class import HypothesisClass
from splitindex.impl.core.schedule import Schedule, cover_schedule, finite_schedule
from splitindex.impl.learners import circle, three_stage, warm_up
from splitindex.impl.learners.version_spaces import versions_of


class Bound(NamedTuple):
    """A number of labels, and the sense in which it bounds a run."""

    labels: int
    sense: str


ALWAYS, MOSTLY, MEAN = "always", "9 runs in 10", "on average"
REFERENCE = "Theorem 4"  # with ρ and τ by phase; the practical defaults carry no bound


def label_bound(
    space: HypothesisClass[Any], learner: str, target: Any, epsilon: Fraction, delta: Fraction
) -> Bound | None:
    """The bound for this target, or None if we know of none."""
    match learner:
        case "passive" | "cal" | "binary-search":
            sample = versions_of(space, epsilon, delta).sample_size(epsilon, delta)
            if learner == "binary-search":
                return Bound(ceil_lg(sample + 1), ALWAYS)
            if learner == "cal" and isinstance(space, Thresholds):
                return Bound(2 + ceil_ln(sample**2), MEAN)
            if isinstance(space, Table):
                most = _queries_on(space) if learner == "cal" else space.labels.shape[1]
                return Bound(min(sample, most), ALWAYS)
            return Bound(sample, ALWAYS)
        case "circle":
            pool, smaller = circle.pool_size(epsilon, delta), _smaller_side(space, target)
            first = min(pool, -(-3 // smaller)) if smaller else pool
            return Bound(first + 2 * ceil_lg(pool), MOSTLY)
        case "three-stage":
            return Bound(4 + 3 * ceil_lg(three_stage.cell_count(epsilon)), ALWAYS)
        case "warm-up":
            mass = _smaller_side(space, target)
            # Past the warm-up the diameter is at most P(h)/4, so the coarser phases are empty.
            phases = _theorem_4(space, target, epsilon, delta / 2).phases
            later = sum(phase.rounds for phase in phases if 4 * phase.length < mass)
            first = warm_up.warm_up_count(max(mass, 18 * epsilon / 4), delta / 2)
            return Bound(first + later, REFERENCE)
        case "splitting":
            queries = _theorem_4(space, target, epsilon, delta).queries
            if isinstance(space, Table) and queries > _queries_on(space):
                return Bound(_queries_on(space), ALWAYS)
            return Bound(queries, REFERENCE)
        case "gbs" if isinstance(space, Table):
            return Bound(_queries_on(space), ALWAYS)
    return None


def _queries_on(table: Table) -> int:
    """A query in disagreement removes a row, and no column is paid for twice."""
    return min(len(table.labels) - 1, len(table.labels[0]))


def _smaller_side(space: HypothesisClass[Any], target: Any) -> Fraction:
    """The mass that governs a target's cost: P(h) for an interval, i(h) on the circle."""
    if isinstance(space, Intervals):
        return space.distribution.mass(*target)
    return Fraction(min(target.length, 1 - target.length))


def _theorem_4(
    space: HypothesisClass[Any], target: Any, epsilon: Fraction, delta: Fraction
) -> Schedule:
    def constants(length: Fraction) -> tuple[Fraction, Fraction]:
        """The best ρ and τ in the ledger for B(target, 4Δ), with Lemma 1 where it has no other."""
        if isinstance(space, Thresholds) or (isinstance(space, Semicircles) and 8 * length < 1):
            return Fraction(1, 2), length
        if isinstance(space, Sphere) and space.dimension > 1 and 100 * length <= 1:
            return Fraction(1, 8), length / 4
        if isinstance(space, Intervals | Circle) and _smaller_side(space, target) > 4 * length:
            return Fraction(1, 32), length / 8
        return length / 2, length / 2

    rho, tau = (lambda length: constants(length)[0]), (lambda length: constants(length)[1])
    if isinstance(space, Table):
        return finite_schedule(len(space.labels), epsilon, delta, rho, tau)
    return cover_schedule(space.cover_size, epsilon, delta, rho, tau)
