"""The search on classes beyond brute force, when floats mislead it, and when it is stopped."""

import signal
from fractions import Fraction
from itertools import count

import numpy as np
import pytest
from numba.core.compiler_lock import global_compiler_lock

from splitindex import index_by_epsilon
from splitindex.impl.base import clock, compiled
from splitindex.impl.base.clock import Clock
from splitindex.impl.base.errors import InputError
from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.core.schedule import finite_schedule
from splitindex.impl.index import (
    best_tau,
    depth_first,
    edge_list,
    index_by_scale,
    search,
    splitting_index,
)
from splitindex.impl.index.kernel import branching
from splitindex.impl.index.problem import IndexProblem
from splitindex.impl.index.rational import heaviest_edge
from splitindex.theory.certificate import check_certificate
from tests.impl.index.milp import milp_index
from tests.impl.tables import families as grids


def certified(result):
    """The value of a solved result, once the checker agrees."""
    found = check_certificate(result.certificate)
    assert found.lower == found.upper == result.lower == result.upper
    return result.upper


@pytest.mark.parametrize(
    ("table", "epsilon", "tau", "index"),
    [
        (grids.thresholds(64), "1/8", "1/8", "1/2"),
        (grids.intervals(24), "1/8", None, "1/6"),
        (grids.intervals(64), "1/8", "1/8", "2/57"),
        (grids.interval_ball(3), "3/37", "3/37", "1/6"),
        (grids.arcs(24), "1/8", None, "1/6"),
        (grids.rectangles(5), "1/8", None, "4/25"),
        (grids.conjunctions(6), "1/8", "1/8", "3/14"),
        (grids.sorting(4), "1/4", "1/4", "1/4"),
        (grids.arcs(14, [1] * 7 + [100] + [1] * 6), "1/3", "1/12", "1"),
        (grids.singletons(9), "1/10", None, "1/9"),
    ],
)
def test_known_values(table, epsilon, tau, index):
    result = splitting_index(table, epsilon, tau, time_limit=None)
    assert certified(result) == Fraction(index)
    assert result.witness.longer_than(epsilon).size == result.witness.size
    beyond = result.witness.splitting_mass(result.upper + Fraction(1, 10**30))
    assert beyond < Fraction(tau) if tau else beyond == 0


@pytest.mark.parametrize("seed", range(4))
def test_agrees_with_a_milp(seed):
    table = grids.random_table(12, 8, seed, [1, 2, 5, 1, 0, 3, 3, 4])
    epsilon, tau = Fraction(1, 4), Fraction(seed, 10) or None
    index = certified(splitting_index(table, epsilon, tau))
    assert float(index) == pytest.approx(milp_index(table, epsilon, tau))


def test_an_answer_with_a_denominator_beyond_the_floats():
    table = Table(np.vstack([np.zeros(70), grids.random_table(150, 70).labels]))
    problem = IndexProblem(table, list(table.hypotheses), Fraction(0), Clock(None))
    problem.long[1:, 1:] = 0  # a star, whose index is the value of a random game
    witnesses = search.Search(problem, 0, Clock(None)).witnesses
    witnesses.polish(np.array([[1] * 70, [0] * 70]))
    rounded = witnesses.upper
    witnesses.unround()
    assert witnesses.upper < rounded
    assert witnesses.upper.denominator > 2**40


@pytest.mark.parametrize("scale", [10**18, 10**300])
def test_masses_that_differ_in_the_last_digit(scale):
    masses = [scale + x % 3 for x in range(12)]
    table = grids.random_table(20, 12, 1, masses)
    # Three points make a long edge, or exceed the budget, only if they are heavy enough.
    assert 0 < certified(splitting_index(table, "1/4", "1/4", time_limit=None)) < 1


@pytest.mark.parametrize("fault", ["stuck", "noise"])
@pytest.mark.parametrize("tau", [None, "1/4"])
def test_misleading_floats_cost_only_time(fault, tau, monkeypatch):
    table = grids.random_table(9, 6, 2, [1, 2, 3, 1, 2, 2])
    index = certified(splitting_index(table, "1/4", tau))
    rng = np.random.default_rng(0)

    def faulty(edges, goal, stack, point, _):
        """One node a turn, from a tableau that is wrong or from which no pivot leads on."""
        tableau = branching.node_at(stack, -1, False).tableau
        tableau *= rng.uniform(0.8, 1.2, tableau.shape) if fault == "noise" else 0
        return branching.explore(edges, goal, stack, point, 1)

    monkeypatch.setattr(depth_first, "explore", faulty)
    assert certified(splitting_index(table, "1/4", tau, time_limit=None)) == index


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("scale", [10**40, 10**400], ids=["10^40", "10^400"])
def test_nearly_all_the_mass_on_a_point_that_divides_nothing(scale):
    assert certified(splitting_index(Table([[0, 0], [1, 0]], [1, scale]), "1/3")) == 1


def test_the_heaviest_edge_for_shares_of_any_size():
    problem = IndexProblem(grids.random_table(30, 10), range(29), Fraction(1, 4), Clock(None))
    rng = np.random.default_rng(0)
    for bits in (0, 44, 45, 46, 200):
        shares = (rng.integers(-1, 2, (10, 3)).astype(object) << bits) + rng.integers(
            -9, 9, (10, 3)
        )
        shares[:, 1] = 0
        ends = problem.labels[np.argwhere(problem.long)].sum(axis=1)
        loads = shares[np.arange(10), ends].sum(axis=1)
        assert heaviest_edge(problem, shares, lambda: None)[0] == loads.max()


@pytest.fixture
def as_if_hard(monkeypatch):
    """Small tables take the ways of large ones: rising goals, few points, and two threads."""
    for name, value in {"FIRST_TRY": 0, "RACE": 0, "FEW_POINTS": 4}.items():
        monkeypatch.setattr(search, name, value)
    monkeypatch.setattr(depth_first, "TURN", 10**5)
    monkeypatch.setattr(depth_first, "HELPER_TURN", 10**5)


HARD = [
    (grids.random_table(25, 12), "1/4", "1/6"),
    (grids.random_table(40, 20, 11), "1/4", None),
    (grids.conjunctions(5, list(range(1, 33))), "1/8", "1/8"),
    (grids.arcs(14), "1/6", None),
    (grids.random_table(20, 12, 1, [2**70 + x % 3 for x in range(12)]), "1/4", "1/4"),
]


@pytest.mark.parametrize("question", HARD)
@pytest.mark.parametrize("time_limit", [None, 1000])
def test_rising_goals_give_the_same_index(question, time_limit, request):
    index = certified(splitting_index(*question))
    request.getfixturevalue("as_if_hard")
    assert certified(splitting_index(*question, time_limit=time_limit)) == index


@pytest.mark.parametrize("question", HARD)
def test_all_long_edges_give_the_same_index_as_those_that_shortcuts_leave(question, monkeypatch):
    index = certified(splitting_index(*question))
    monkeypatch.setattr(edge_list, "MOST_LISTED", 0)
    result = splitting_index(*question)
    assert certified(result) == index
    assert result.certificate["proof"]["shortcuts"] == []


@pytest.mark.usefixtures("as_if_hard")
def test_both_ends_improve_with_time_and_each_bracket_is_certified(monkeypatch):
    table, ends = grids.random_table(40, 20, 11), []
    for looks in (10, 100, 1000):
        monkeypatch.setattr(clock, "monotonic", count().__next__)  # a second at each look
        found = check_certificate(
            splitting_index(table, "1/4", "1/4", time_limit=looks).certificate
        )
        ends.append((found.lower, found.upper))
    (a, x), (b, y), (c, z) = ends
    assert a < b < c <= Fraction(1, 4) <= z <= y <= x
    assert z < x


@pytest.mark.usefixtures("as_if_hard")
def test_a_tree_too_large_to_check_is_given_up(monkeypatch):
    monkeypatch.setattr(search, "MOST_NUMBERS", 2000)
    result = splitting_index(grids.random_table(40, 20, 11), "1/4", "1/4", time_limit=None)
    assert 0 < check_certificate(result.certificate).lower < Fraction(1, 4) == result.upper


@pytest.mark.parametrize("find", [splitting_index, best_tau])
@pytest.mark.parametrize("edges", ["multiset", "set"])
@pytest.mark.parametrize("epsilon", ["1/4", "15/16"])
def test_time_that_ends_before_the_edges_are_marked(find, edges, epsilon):
    table = grids.random_table(1100, 16)
    result = find(table, epsilon, "1/4", edges=edges, time_limit=0)
    assert check_certificate(result.certificate).upper == result.upper
    assert (result.long_edges, result.labels_enough, result.labels_needed) == (None, None, None)


def test_compiling_does_not_count_against_the_time(monkeypatch):
    looks = count()
    for module in (clock, compiled):
        monkeypatch.setattr(module, "monotonic", lambda: next(looks) * 10**-6 + skipped)
    skipped, narrow = 0, search.Search._narrow

    def after_compiling(self):
        nonlocal skipped
        with global_compiler_lock:
            skipped = 100
        narrow(self)

    monkeypatch.setattr(search.Search, "_narrow", after_compiling)
    assert splitting_index(grids.random_table(25, 12), "1/4", time_limit=1).solved


def test_results_are_repeatable():
    first, second = (splitting_index(grids.random_table(25, 12), "1/4", "1/6") for _ in range(2))
    assert first.certificate == second.certificate


def interrupt_at(step, monkeypatch):
    """Press Ctrl-C at one look at the clock."""
    check, steps = Clock.check, count()

    def pressing(clock, bracket):
        if next(steps) == step:
            signal.raise_signal(signal.SIGINT)
        check(clock, bracket)

    monkeypatch.setattr(Clock, "check", pressing)


@pytest.mark.parametrize("find", [splitting_index, best_tau])
def test_ctrl_c_at_any_moment_gives_a_true_bracket(find, keyboard):
    table, widths = grids.random_table(30, 14), []
    exact = certified(find(table, "1/4", "1/4"))
    for step in (0, 1, 2, 3, 5, 10, 20):
        with pytest.MonkeyPatch.context() as patch:
            interrupt_at(step, patch)
            found = check_certificate(find(table, "1/4", "1/4").certificate)
        assert found.lower <= exact <= found.upper
        widths.append(found.upper - found.lower)
    assert widths[0] > widths[-1]
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


def test_without_a_time_limit_ctrl_c_interrupts(monkeypatch, keyboard):
    interrupt_at(1, monkeypatch)
    with pytest.raises(KeyboardInterrupt):
        splitting_index(grids.random_table(30, 14), "1/4", time_limit=None)


@pytest.mark.parametrize("edges", ["multiset", "set"])
def test_the_time_limit_gives_a_bracket_and_progress_reports_true_ones(edges, monkeypatch):
    table, reports = grids.random_table(30, 14), []
    index = certified(splitting_index(table, "1/4", "1/4", time_limit=None))
    monkeypatch.setattr(clock, "monotonic", count().__next__)  # a second at each look
    result = splitting_index(
        table, "1/4", "1/4", edges=edges, time_limit=30, progress=lambda *ends: reports.append(ends)
    )
    found = check_certificate(result.certificate)
    assert 0 < found.lower <= index <= found.upper
    assert not result.solved
    assert len(reports) > 10
    assert all(lower <= index <= upper for lower, upper in reports)


@pytest.mark.parametrize("edges", ["set", "ordered"])
def test_a_witness_of_the_reading_closes_a_larger_class(edges):
    assert certified(splitting_index(grids.intervals(14), "1/5", edges=edges)) == Fraction(3, 14)


def test_a_ball_is_closed_and_its_witness_keeps_the_names():
    table = grids.intervals(8)
    inside = [h for h in table.hypotheses if table.distance(table.hypothesis("2..5"), h) <= 0.25]
    result = splitting_index(table, "1/8", ball="2..5", radius="1/4")
    assert certified(result) == certified(splitting_index(table.subset(inside), "1/8"))
    assert result.members == len(inside)
    assert {name for *ends, _ in result.named_witness for name in ends} <= set(
        table.subset(inside).names
    )


def test_scales_feed_theorem_4():
    table = grids.intervals(10)
    scales = index_by_scale(table, "2..7", "1/16", "1/20", delta="1/10")
    lengths = [Fraction(1, 2**t) for t in (1, 2, 3, 4)]
    indices = [splitting_index(table, d, "1/20", ball="2..7", radius=4 * d).upper for d in lengths]
    assert [certified(result) for result in scales.results] == indices
    assert scales.schedule == finite_schedule(56, "1/16", "1/10", indices, "1/20")
    assert index_by_scale(table, "2..7", "1/16", "1/2").schedule is None


@pytest.mark.parametrize("masses", [None, [101, 57, 333, 208, 75, 19]])
@pytest.mark.parametrize("time_limit", [0, None])
def test_the_steps_against_epsilon_hold_throughout(masses, time_limit):
    table = grids.intervals(6, masses)
    steps = index_by_epsilon(table, "1/5", time_limit=time_limit)
    assert [step.start for step in steps] == [0, *(step.end for step in steps[:-1])]
    assert steps[-1].end == 1
    for step in steps:
        for epsilon in (step.start, step.end - Fraction(1, 10**9)):
            assert step.lower <= splitting_index(table, epsilon, "1/5").upper <= step.upper
    if masses is None and time_limit is None:
        assert all(step.lower == step.upper for step in steps)


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"epsilon": 2}, "epsilon must lie"),
        ({"tau": 0}, "leave tau out"),
        ({"tau": "3/2"}, "tau must lie"),
        ({"edges": "bag"}, "edges must be"),
        ({"ball": 0}, "both its centre"),
        ({"ball": 99, "radius": 1}, "no hypothesis"),
        ({"ball": 0, "radius": -1}, "negative"),
        ({"time_limit": float("nan")}, "time limit"),
    ],
)
def test_bad_arguments(options, complaint):
    with pytest.raises(InputError, match=complaint):
        splitting_index(grids.thresholds(3), **{"epsilon": "1/4", **options})


def test_size_limits():
    with pytest.raises(InputError, match="at most 20,000 hypotheses"):
        splitting_index(grids.random_table(20_001, 50), "1/4")
    with pytest.raises(InputError, match="at most 4,000 points"):
        splitting_index(grids.random_table(40, 4001), "1/4")
