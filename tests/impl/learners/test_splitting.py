"""Figure 3 with given constants: its every step, and the traps in Theorem 4."""

import subprocess
import sys
from collections import Counter
from dataclasses import replace
from fractions import Fraction as F
from itertools import combinations
from math import ceil, comb, floor, log

import numpy as np
import pytest
from scipy.stats import binom

from splitindex.impl.base.errors import InputError
from splitindex.impl.classes.line.hypotheses import Thresholds
from splitindex.impl.classes.sphere.hypotheses import Sphere
from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.core.covers import ListCover
from splitindex.impl.core.edges import Edges
from splitindex.impl.core.geometry import diameter, version_space
from splitindex.impl.core.hypothesis_class import HypothesisClass
from splitindex.impl.core.schedule import Phase, Schedule, cover_schedule, finite_schedule
from splitindex.impl.learners.figure_3 import edge_sources
from splitindex.impl.learners.figure_3.gbs import gbs
from splitindex.impl.learners.figure_3.loop import EdgeSource, cut_edges
from splitindex.impl.learners.figure_3.splitting import figure_3, splitting
from splitindex.impl.learners.oracle import Oracle, point_keys
from splitindex.impl.learners.run import QueryStep
from tests.impl.classes.spaces import SPACES, OwnThresholdsWithCells


def by_hand(lengths, draws):
    return Schedule(tuple(Phase(F(length), 1, draws) for length in lengths), 1)


def by_definition(oracle, members, schedule):
    """Figure 3 on lists of pairs, one point at a time."""
    space, trace = oracle.space, []

    def long_edges(length):
        pairs = combinations(members, 2)
        if type(space) is Sphere:  # its float distance can put a right angle just over 1/2
            return Edges(space, [pair for pair in pairs if space.distance(*pair) > length + 1e-12])
        return Edges(space, pairs).longer_than(length)

    for phase in schedule.phases:
        while (edges := long_edges(phase.length)).size:
            pool = oracle.draw(phase.draws)
            best = edges.best_splitter(pool.points)
            point = pool.points[best : best + 1]
            if edges.split(point)[0] > 0:
                members = version_space(space, members, point, [pool.query(best)])
                left = long_edges(phase.length).size
                trace.append((point_keys(point)[0], len(members), left))
    return members, trace


RANDOM_TABLE = Table(np.random.default_rng(0).random((24, 12)) < 0.3, range(1, 13))


@pytest.mark.parametrize("space", [*SPACES.values(), RANDOM_TABLE], ids=[*SPACES, "table"])
@pytest.mark.parametrize("draws", [2, 300])
def test_every_step_is_the_one_that_the_definition_takes(space, draws, monkeypatch):
    monkeypatch.setattr(edge_sources, "LABELS_AT_ONCE", 1)  # so that a round has several batches
    rng = np.random.default_rng(draws)
    whole = ListCover(space, space.hypotheses) if space is RANDOM_TABLE else space.cover(F(1, 12))
    cover = whole.take(rng.permutation(len(whole))[:24])
    target, schedule = space.draw_hypothesis(rng), by_hand(["1/2", "1/4", "1/8"], draws)
    ours, theirs = (Oracle.of_target(space, target, seed=1) for _ in range(2))
    run = figure_3(ours, cover, schedule)
    members, trace = by_definition(theirs, list(cover), schedule)
    assert trace
    assert [(step.point, step.hypotheses, step.edges) for step in run.trace] == trace
    assert (run.hypothesis, run.labels, run.draws) == (members[0], theirs.labels, theirs.draws)
    assert run.trace[-1].diameter == pytest.approx(diameter(space, members), abs=1e-12)


def test_without_the_clamp_the_bound_on_queries_fails():
    table, epsilon = Table(np.eye(63, dtype=bool)), F(4, 63)
    clamped = cover_schedule(lambda _: 63, epsilon, F(1, 10), 1, 1)
    last = clamped.phases[-1]._replace(length=F(1, 32))
    unclamped = replace(clamped, phases=(*clamped.phases[:-1], last))

    def costs(schedule):
        oracles = (Oracle.of_target(table, target) for target in table.hypotheses)
        return [figure_3(oracle, table.hypotheses, schedule).labels for oracle in oracles]

    assert clamped.queries == 40
    assert max(costs(clamped)) == 0
    # Whatever the seed, the order of the queries is the same until the target is hit.
    assert sum(cost > 40 for cost in costs(unclamped)) == 23


def test_no_label_and_no_draw_is_spent_on_an_empty_q():
    table = Table([[0, 0, 0, 0], [1, 0, 0, 0]])
    run = splitting(Oracle.of_target(table, 1), "1/4", rho=1, tau="1/4")
    assert (run.labels, run.draws) == (0, 0)


def test_a_cover_never_loses_all_its_members():
    table = Table([[0, 0], [1, 0]], ["1/8", "7/8"])
    run = figure_3(Oracle.of_target(table, 1), [0], by_hand(["1/2", "1/16"], 100))
    assert (run.hypothesis, run.labels) == (0, 0)

    table = Table([[0, 0, 0], [0, 1, 0], [1, 0, 1]], [8, 1, 8])
    run = figure_3(Oracle.of_target(table, 2), [0, 1], by_hand(["1/32"], 1))
    assert run.draws > 1
    assert [step.point for step in run.trace] == [1]


def test_a_point_that_may_remove_no_edge_is_not_queried():
    # Column 0 tells apart only the middle hypothesis, which is on no long edge.
    table = Table([[0, 0, 0], [1, 1, 0], [0, 1, 1]], [1, 2, 2])
    for seed in range(40):
        run = figure_3(Oracle.of_target(table, 0, seed=seed), range(3), by_hand(["3/5"], 1))
        assert [step.point for step in run.trace] in ([1], [2])


def test_with_a_fixed_cover_more_draws_hurt_but_the_defaults_are_safe():
    rows = ["10000", "01000", "00101", "00011", "10001"]
    table, target, epsilon = (
        Table([list(map(int, row)) for row in rows], [6, 6, 6, 6, 1]),
        4,
        F(1, 4),
    )

    def failures(learn, space=table):
        runs = (learn(Oracle.of_target(space, target, seed=seed)) for seed in range(60))
        return sum(table.distance(run.hypothesis, target) > epsilon for run in runs)

    def fixed(draws):
        return lambda oracle: figure_3(oracle, range(4), by_hand(["1/2", "1/4", "1/8"], draws))

    # 1000 draws miss column 5 with chance under 10⁻¹⁷. With one draw a round, it comes
    # before column 1, which would settle the matter, one time in 7.
    assert failures(fixed(1000)) == 60
    assert failures(fixed(1)) <= binom.isf(1e-9, 60, 1 / 7) < 60
    assert failures(lambda oracle: splitting(oracle, epsilon)) == 0

    class KnownByItsCover(HypothesisClass):
        draw_points, draw_hypothesis = table.draw_points, table.draw_hypothesis
        label, cells, cover = table.label, table.cells, table.cover

    assert table.cover(F(1, 25)) == [0, 1, 2, 3]
    safe = failures(lambda oracle: splitting(oracle, epsilon, "1e-12"), KnownByItsCover())
    assert safe == 0


@pytest.mark.parametrize("sampled", [False, True])
def test_the_explicit_form_has_theorem_4s_draws_and_a_cover_that_fits(sampled):
    class Counted(OwnThresholdsWithCells):
        def cover(self, radius):
            self.radius, self.members = radius, super().cover(radius)
            return self.members

    space, delta, pools, share = Counted(), F(9, 10), [], 2 if sampled else 1
    oracle = Oracle.of_target(space, F(1, 3), log=pools)
    run = splitting(oracle, "1/2", delta, rho="1/2", tau="1/2", sampled=sampled)
    queries = 2 * (floor(2 * share * log(comb(len(space.members), 2))) + 1)  # K = TL
    draws = ceil(2 * log(2 * share * queries / delta))  # m
    assert {len(pool) for pool in pools} == {draws}
    assert space.radius <= delta / (2 * draws * queries)
    assert 0 < run.labels <= queries
    assert run.hypothesis in space.members
    assert space.distance(run.hypothesis, F(1, 3)) <= F(1, 2)


def test_the_loop_runs_on_a_source_with_no_cover():
    class Stretch(EdgeSource):
        """Thresholds in [low, high]. A point leaves the longer side, in thousandths."""

        low, high, length, size = 0.0, 1.0, F(1, 100), 1000

        @property
        def done(self):
            return self.high - self.low <= self.length

        def batches(self, points):
            yield np.arange(len(points))

        def left(self, points):
            share = ((points - self.low) / (self.high - self.low)).clip(0, 1)
            return np.ceil(self.size * np.maximum(share, 1 - share))

        def answer(self, point, label):
            setattr(self, "high" if label else "low", point.item())
            return QueryStep(point.item(), label)

    oracle, source = Oracle.of_target(Thresholds(), F(1, 3)), Stretch()
    steps = list(cut_edges(oracle, source, 10**5, 10**5))
    assert len(steps) == oracle.labels == 7
    assert source.low < 1 / 3 <= source.high <= source.low + 0.01


@pytest.mark.parametrize("sampled", [False, True])
def test_the_finite_form_is_always_accurate_and_keeps_to_its_costs(sampled):
    table, epsilon, delta = Table(np.tri(33, 32, -1, dtype=bool)), F(1, 16), F(1, 10**9)
    constants = {"rho": "1/2", "tau": lambda length: length, "sampled": sampled}
    schedule = finite_schedule(33, epsilon, delta, **constants)
    for target in table.hypotheses:
        run = splitting(Oracle.of_target(table, target, seed=target), epsilon, delta, **constants)
        assert table.distance(run.hypothesis, target) <= epsilon
        assert run.labels <= schedule.queries
        assert run.draws <= schedule.draws


@pytest.mark.parametrize("tries", [1, 10**9], ids=["at random", "by a scan"])
def test_sampled_edges_are_long_and_uniform(tries, monkeypatch):
    monkeypatch.setattr(edge_sources, "PAIRS_SCANNED_PER_TRY", tries)
    monkeypatch.setattr(edge_sources, "BLOCK_COLUMNS", 512)
    monkeypatch.setattr(edge_sources, "TRIES_AT_ONCE", 1000)
    # Four ends are far apart, and make three long edges: one in each of three blocks.
    steps = np.full(1100, 50)
    steps[[3, 600, 700, 1099]] = 0, 99, 20, 85
    metric, coins = Thresholds().offer_grid(100).take(steps).metric(), np.random.default_rng(0)

    def sample(length, size):
        return edge_sources.sample_long_pairs(metric, length, size, coins)

    counts = Counter(map(tuple, np.sort(sample(F(7, 10), 3000), axis=0).T.tolist()))
    assert set(counts) == {(3, 600), (3, 1099), (600, 700)}
    assert min(counts.values()) >= binom.ppf(1e-9, 3000, 1 / 3)
    # Here edges are common enough to be met at random: 1096 from each of two ends, and four more.
    ends = sample(F(2, 5), 1000)
    assert (abs(steps[ends[0]] - steps[ends[1]]) > 40).all()
    assert min(np.count_nonzero(ends == end) for end in (3, 600)) >= binom.ppf(1e-9, 1000, 0.499)
    assert sample(F(99, 100), 5).size == 0


def test_gbs_halves_hypotheses_where_figure_3_cuts_edges():
    # Light columns 0 to 2 tell eight near twins apart. Only heavy column 3 cuts a long edge.
    rows = [[k & 1, k >> 1 & 1, k >> 2, 0] for k in range(8)] + [[0, 0, 0, 1]]
    table = Table(rows, [1, 1, 1, 4])
    first = [learn(Oracle.of_target(table, 7), "1/2").trace[0] for learn in (splitting, gbs)]
    assert [(step.point == 3, step.hypotheses) for step in first] == [(True, 8), (False, 4)]


def test_small_runs_do_not_load_the_compiler():
    code = (
        "import sys; from splitindex import Oracle, Sphere, splitting;"
        "splitting(Oracle.of_target(Sphere(3), (1, 2, 3)), 0.01); sys.exit('numba' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_rho_without_tau_is_refused():
    with pytest.raises(InputError, match="both rho and tau"):
        splitting(Oracle.of_target(Thresholds(), 0), "1/4", rho="1/2")
