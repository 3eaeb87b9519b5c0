"""Fixed tasks for the learners: those that come near a bound, and those whose chances are sampled.

δ is large, since a chance near 1/4 takes hundreds of runs to bound and one near 1/100 thousands.
The tests show that on each quick task the true chance leaves room for the bound to be conclusive.
"""

from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple

from splitindex.impl.classes.circle.arc import Arc
from splitindex.impl.classes.circle.hypotheses import Circle
from splitindex.impl.classes.lifted.hypotheses import LiftedCircle
from splitindex.impl.classes.lifted.plane import DOWN, UP, Plane
from splitindex.impl.classes.line.hypotheses import Intervals, Thresholds
from splitindex.impl.classes.line.interval import Interval
from splitindex.impl.metrics.distributions import LineDistribution
from splitindex.properties.models.runs import Task
from splitindex.properties.strategies.common import HAIR


class TaskLists(NamedTuple):
    quick: list[Any]
    more: list[Any]

    @property
    def all(self) -> list[Any]:
        return self.quick + self.more


HALF, THIRD, QUARTER, FIFTH, TENTH = (Fraction(1, parts) for parts in (2, 3, 4, 5, 10))
TWENTIETH = Fraction(1, 20)  # the δ of `learn`
DELTAS = QUARTER, TENTH, TWENTIETH
LUMPY = LineDistribution([(0, 1, 3)], {QUARTER: 1, HALF: 1})

REPEATS = 40
FULL_TREE = Task(Thresholds(), THIRD, Fraction(1, 15), Fraction(1, 32))  # m + 1 = 64
EVEN_ARC = Task(Circle(), Arc(0, HALF), Fraction(1, 23), QUARTER)  # m = 128
HALF_CAP = Task(LiftedCircle(HALF), Plane(THIRD, HALF), QUARTER, Fraction(1, 20))  # J = 16
WIDE_INTERVAL = Task(Intervals(), Interval(QUARTER, 1 - QUARTER), HAIR, QUARTER)

# Just over ε from the end of the line, a threshold is lost whenever no draw falls below it.
THRESHOLDS = TaskLists(
    [
        Task(Thresholds(), FIFTH + HAIR, FIFTH, QUARTER),
        Task(Thresholds(), 1 - FIFTH - HAIR, FIFTH, QUARTER),
        Task(Thresholds(LUMPY), QUARTER, FIFTH, QUARTER),
        Task(Thresholds(), HALF, FIFTH, TWENTIETH),
    ],
    [
        Task(Thresholds(line), target, FIFTH, delta, repeat=1)
        for line, target, delta in product(
            [None, LUMPY], [FIFTH + HAIR, QUARTER, HALF, 1 - FIFTH - HAIR], DELTAS
        )
    ],
)
# So is an arc, or a gap, of just over ε.
ARCS = TaskLists(
    [
        Task(Circle(), Arc(-TENTH, QUARTER + HAIR), QUARTER, QUARTER),
        Task(Circle(), Arc(-TENTH, 1 - QUARTER - HAIR), QUARTER, QUARTER),
        Task(Circle(), Arc(-TENTH, HALF), QUARTER, TWENTIETH),
    ],
    [
        Task(Circle(), Arc(THIRD, length), FIFTH, delta)
        for length, delta in product([HAIR, FIFTH + HAIR, HALF, 1 - FIFTH - HAIR], DELTAS)
    ],
)
WAITS = TaskLists(
    [Task(Circle(), Arc(0, 2 * FIFTH), HALF, QUARTER)],
    [Task(Circle(), Arc(0, length), FIFTH, TENTH) for length in (TENTH, QUARTER, HALF, 1 - FIFTH)],
)
# A cap, or a gap, of mass just over ε must be found. A heavy trace makes the direction count.
PLANES = TaskLists(
    [
        Task(LiftedCircle(TENTH), Plane(THIRD, 2 * FIFTH + HAIR), Fraction(9, 25), QUARTER),
        Task(LiftedCircle(TENTH), Plane(THIRD, 3 * FIFTH - HAIR), Fraction(9, 25), QUARTER),
        Task(LiftedCircle(HALF), Plane(THIRD, HAIR), TENTH, QUARTER),
        Task(LiftedCircle(), Plane(0, HALF), 2 * FIFTH, TWENTIETH),
    ],
    [
        Task(LiftedCircle(tau), target, epsilon, TENTH)
        for tau, epsilon in [(THIRD, 2 * FIFTH), (Fraction(1, 50), TENTH)]
        for target in (UP, DOWN, *(Plane(THIRD, cap) for cap in (0, TENTH, HALF, 1 - TENTH, 1)))
    ],
)
INTERVALS = TaskLists(
    [WIDE_INTERVAL, Task(Intervals(LUMPY), Interval(QUARTER, Fraction(1)), HAIR, QUARTER)],
    [
        Task(Intervals(line), Interval(low, high), HAIR, TENTH)
        for line in (None, LUMPY)
        for low, high in [(Fraction(0), HALF), (THIRD, 1 - THIRD), (FIFTH, 1 - TENTH)]
    ],
)
FINE_THRESHOLDS = TaskLists(
    [Task(Thresholds(line), HALF, Fraction(1, 100), QUARTER) for line in (None, LUMPY)],
    [
        Task(Thresholds(line), THIRD, epsilon, TENTH)
        for line, epsilon in product([None, LUMPY], [TENTH, Fraction(1, 100), HAIR])
    ],
)


def _thin_cap(epsilon: Fraction, cap: Fraction | int, tau: Fraction) -> Task:
    return Task(LiftedCircle(tau), Plane(THIRD, cap), epsilon, QUARTER)


THIN_CAPS = TaskLists(
    # 40 labels are claimed, and then 10
    [_thin_cap(*[Fraction(1, 160)] * 3), _thin_cap(Fraction(1, 40), 0, Fraction(1, 400))],
    [
        _thin_cap(epsilon, cap, tau)
        for epsilon in (Fraction(1, 50), Fraction(1, 200))
        for cap, tau in [(epsilon, epsilon), (Fraction(0), epsilon / 10)]
    ],
)
LATE_DRAWS = TaskLists(
    [(_thin_cap(FIFTH, HAIR, TENTH), t) for t in (10, 25)],
    [
        (_thin_cap(Fraction(1, 25), cap, tau), t)
        for cap, tau, t in [(HAIR, TENTH, 60), (Fraction(0), TENTH / 5, 180)]
    ],
)
