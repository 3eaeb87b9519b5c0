"""Problems for Figure 3: tables with nearly equal rows, and small ones built to be hard."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from typing import Any

import numpy as np
from hypothesis import strategies as st

from splitindex.impl.classes.line.hypotheses import Thresholds
from splitindex.impl.classes.sphere.hypotheses import Sphere
from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.core.geometry import ball
from splitindex.impl.core.hypothesis_class import HypothesisClass
from splitindex.impl.core.schedule import finite_lengths
from splitindex.impl.index import splitting_index
from splitindex.properties.engine.property import Profile
from splitindex.properties.models.figure_3 import Disguised, Figure3Task
from splitindex.properties.models.large_runs import LargeTask
from splitindex.properties.models.runs import Task
from splitindex.properties.strategies.common import shares
from splitindex.properties.strategies.tables import tables
from splitindex.properties.strategies.tasks import cube

ONE, HALF = Fraction(1), Fraction(1, 2)
SPECK = Fraction(1, 10**7)  # a mass that is below the ε₀ of every generated problem


def with_twins(table: Table, speck: Fraction = SPECK) -> Table:
    """The table, and then a twin of each row, which differs on one new point of this mass."""
    marks = np.arange(len(table.labels))[:, None] % 2 == 1
    rows = np.block([[table.labels, marks], [table.labels, ~marks]])
    return Table(rows, [*(mass * (1 - speck) for mass in table.distribution.masses), speck])


@st.composite
def problems(draw: st.DrawFn, *, covered: bool) -> Figure3Task:
    """Any ρ and τ. With a cover the target is a twin, and so lies outside the cover."""
    table = draw(tables(hypotheses=7))
    target = draw(st.sampled_from(table.hypotheses))
    if covered:
        table, target = with_twins(table), target + len(table.hypotheses)
    epsilon = draw(st.sampled_from([Fraction(1, 8), Fraction(1, 4)]) | shares(one=True))
    rho, tau = (draw(shares(one=True, steps=4)) for _ in range(2))
    return Figure3Task(table, target, epsilon, draw(shares()), rho, tau, covered)


def scales(table: Table, least: Fraction) -> list[Fraction]:
    """The Δ ≥ least at which a ball of radius 4Δ, or the set of edges longer than Δ, changes."""
    lengths = {table.distance(*pair) for pair in product(table.hypotheses, repeat=2)}
    return sorted({least} | {d for length in lengths for d in (length, length / 4) if d > least})


def with_best_rho(problem: Figure3Task) -> Figure3Task:
    """The problem with the largest ρ that meets the theorem's premise at its τ."""
    table, target, epsilon, _, _, tau, covered = problem
    lengths = scales(table, epsilon / 2) if covered else finite_lengths(epsilon)
    balls = {d: table.subset(ball(table, table.hypotheses, target, 4 * d)) for d in lengths}
    indices = (splitting_index(near, d, tau, time_limit=None) for d, near in balls.items())
    return problem._replace(rho=min(index.lower for index in indices))


@st.composite
def splittable_problems(draw: st.DrawFn, *, covered: bool) -> Figure3Task:
    """A τ as large as the shortest edge that counts allows, and the best ρ for it."""
    problem = draw(problems(covered=covered))
    table, epsilon = problem.table, min(problem.epsilon, HALF)
    least = epsilon / 2 if covered else finite_lengths(epsilon)[-1]
    lengths = {table.distance(*pair) for pair in product(table.hypotheses, repeat=2)}
    tau = min((length for length in lengths if length > least), default=ONE)
    delta = draw(st.sampled_from([Fraction(1, 4), Fraction(3, 10)]))
    return with_best_rho(problem._replace(epsilon=epsilon, delta=delta, tau=tau))


def widest_errors(_: Profile, *, covered: bool) -> Iterator[Figure3Task]:
    """Problems on which a run may end with an error of ε, or nearly."""
    if covered:
        table = Table([[0, 0, 0], [1, 0, 0], [0, 1, 0]], [100, 99, 1])
        yield Figure3Task(table, 2, ONE, Fraction(199, 200), ONE, ONE, covered)
    for epsilon in HALF, HALF / 2, HALF / 4:
        length = epsilon / 2 if covered else epsilon
        table = Table([[0, 0], [1, 0]], [length, 1 - length])
        yield Figure3Task(table, 1, epsilon, HALF, ONE, ONE, covered)


def _with_light_point(heavy: Fraction, light: Fraction) -> Table:
    """Both points cut the cover's one edge. The light one's label removes row 2's neighbour."""
    return Table([[0, 0, 0], [1, 1, 0], [0, 1, 0]], [heavy, light, 1 - heavy - light])


def small_problems(profile: Profile, *, covered: bool) -> Iterator[Figure3Task]:
    """Problems whose runs can all be listed, and which fail as often as we could make them."""
    masses = [Fraction(101, 200), Fraction(3, 4)]
    risks = [Fraction(73, 100), HALF] if covered else [Fraction(61, 100), HALF / 2]
    if profile is Profile.THOROUGH:
        masses, risks = [*masses, Fraction(3, 5), Fraction(9, 10)], [*risks, Fraction(3, 10)]
    if covered:
        heavy = Fraction(9, 10)
        table = _with_light_point(heavy, Fraction(1, 12))
        yield Figure3Task(table, 2, Fraction(3, 4), Fraction(7, 10), ONE, heavy, covered)
        for mass, delta in product(masses, risks):
            yield Figure3Task(
                _with_light_point(mass, Fraction(1, 50)), 2, ONE, delta, ONE, mass, covered
            )
    else:
        for mass, delta in product(masses, risks):
            yield Figure3Task(
                Table([[0, 0], [1, 0]], [mass, 1 - mass]), 1, HALF, delta, ONE, mass, covered
            )
        chain = Table([[0, 0], [1, 0], [1, 1]], [3, 2])
        for target in chain.hypotheses:
            yield Figure3Task(chain, target, HALF, HALF, ONE, Fraction(3, 5), covered)


def _scattered(rows: int, points: int) -> Table:
    """Random rows, of many densities, on points of two masses."""
    rng = np.random.default_rng(rows)
    labels = rng.random((rows, points)) < rng.random(points) * rng.random((rows, 1)) ** 0.25
    labels = np.c_[labels, cube(rows).labels]  # so that no two are equal
    return Table(labels, [1 + point % 2 for point in range(labels.shape[1])])


def _large(
    space: HypothesisClass[Any], target: Any, epsilon: Fraction, **options: Any
) -> LargeTask:
    return LargeTask(Task(space, target, epsilon, HALF), options)


def large_tables(_: Profile) -> Iterator[LargeTask]:
    """Past each size at which the code changes its method, and at the first on both sides."""
    for rows in 40, 512, 513:  # one tile of edges holds 512 rows
        yield _large(_scattered(rows, 24), rows // 3, Fraction(1, 8), rho=HALF, tau=HALF)
    # A round sees more points than are labelled, or counted, at once.
    yield _large(_scattered(1100, 4000), 7, HALF / 2, rho=ONE, tau=Fraction(1, 1200))
    # A round takes more points than are drawn at once.
    yield _large(Table([[0, 0], [1, 0]], [3, 1]), 1, HALF, rho=ONE, tau=Fraction(1, 95_000))


def large_covers(_: Profile) -> Iterator[LargeTask]:
    """Each cover has over 512 members, and lacks the target."""
    twins = with_twins(_scattered(600, 24))
    yield _large(Disguised(twins), len(twins.labels) - 1, HALF / 2, rho=HALF, tau=HALF)
    for space in Thresholds(), Sphere(2):
        yield _large(space, Fraction(1, 3), HALF, rho=HALF, tau=ONE)


def sampled_tables(_: Profile) -> Iterator[LargeTask]:
    for rows in 5, 40, 600:
        table = _scattered(rows, 24)
        yield _large(table, rows // 3, Fraction(1, 8), rho=Fraction(1, 8), tau=HALF, sampled=True)


def default_tables(learner: str, _: Profile) -> Iterator[LargeTask]:
    for rows in 5, 40, 600:
        yield _large(_scattered(rows, 24), rows // 3, Fraction(1, 8))._replace(learner=learner)


def one_long_edge(rows: int) -> Table:
    """Only the first row and the last are over 1/2 apart. The others differ on no mass."""
    heavy = np.zeros((rows, 3), dtype=bool)
    heavy[-1, 0] = heavy[0, 1] = True
    massless = cube(rows).labels
    return Table(np.c_[heavy, massless], [HALF, SPECK, HALF - SPECK, *[0] * massless.shape[1]])
