"""The measures against brute force and known values, run to the end and stopped on the way."""

from fractions import Fraction
from itertools import count, product

import numpy as np
import pytest

from splitindex import InputError, Table, measure
from splitindex.impl.base import clock
from splitindex.impl.measures import queries, search
from splitindex.impl.measures.columns import Columns
from splitindex.properties.models.brute_force import SEARCHES, BruteForce
from tests.impl.measures import oracles
from tests.impl.tables import families as grids


def alone(name, table, time_limit=None):
    """One measure, with no help from the others."""
    one = SEARCHES[name](Columns(table.labels))
    search.run([one], time_limit)
    return one.bracket


def generated(cases, seed):
    """Sparse and dense classes, with equal rows and columns, and zero and huge masses."""
    rng = np.random.default_rng(seed)
    for _ in range(cases):
        shape = rng.integers(1, 25), rng.integers(1, 8)
        labels = (rng.random(shape) < rng.choice([0.15, 0.3, 0.5])) ^ (rng.random(shape[1]) < 0.5)
        masses = rng.integers(0, 4, shape[1]).tolist()
        masses[0] += 10**30 if rng.random() < 0.1 else 1
        yield Table(labels, masses)


def on_three_points():
    cube = np.array(list(product((0, 1), repeat=3)))
    return [Table(cube[list(chosen)]) for chosen in product((False, True), repeat=8) if any(chosen)]


TINY = [*on_three_points(), *generated(300, seed=0)]


def test_agrees_with_brute_force():
    for table in TINY:
        truth = BruteForce(table.labels)
        for name in SEARCHES:
            found = alone(name, table, time_limit=None)
            assert found.exact, (name, table)
            assert found.witness is not None, (name, table)
            assert truth.bears_out(name, found), (name, table)


def test_disagreement_coefficient_agrees_with_brute_force():
    for table in generated(60, seed=1):
        on_a_boundary = table.distance(0, len(table.labels) - 1)
        for epsilon in {Fraction(1, 100), Fraction(2, 5), on_a_boundary} - {0, 1}:
            found = measure(table, epsilon, None).disagreement_coefficient
            assert found.value == oracles.disagreement_coefficient(table, epsilon), table
            oracles.check_ball(table, epsilon, found)


def test_queries_with_the_adversary_and_no_memory(monkeypatch):
    monkeypatch.setattr(queries, "HEAD_START", 0)
    monkeypatch.setattr(queries, "MEMORY_BYTES", 0)
    for table in [grids.intervals(7), *generated(150, seed=2)]:
        truth, found = BruteForce(table.labels), alone("optimal_queries", table)
        assert found.value == truth.values["optimal_queries"], table
        assert truth.bears_out("optimal_queries", found), table


def test_small_classes_do_not_assume_that_queries_exceed_the_extended_dimension(monkeypatch):
    def unused(self):
        yield pytest.fail("the adversary was called on")

    monkeypatch.setattr(queries.ExtendedTeachingSearch, "task", unused)
    assert all(alone("optimal_queries", table).exact for table in TINY)


WARMUTH = Table([np.roll(row, i) for row in ([0, 0, 0, 1, 1], [0, 1, 0, 1, 1]) for i in range(5)])


@pytest.mark.parametrize(
    ("table", "values"),
    [
        (WARMUTH, [2, 3, 3, 3, 4]),  # the first two: Doliwa, Fan, Simon and Zilles, JMLR 2014
        (grids.sorting(4), [3, 3, 3, 4, 5]),
        (grids.thresholds(100), [1, 2, 2, 2, 7]),
        (grids.intervals(24), [2, 24, 24, 24, 24]),
        (grids.rectangles(4), [4, 16, 16, 16, 16]),
        (grids.conjunctions(6), [6, 6, 6, 20, 6]),  # the star number is Sperner's C(6, 3)
    ],
)
def test_known_values(table, values):
    assert [found.value for found in measure(table, time_limit=None)[:5]] == values


def test_sorting_takes_the_known_number_of_comparisons():
    found = [alone("optimal_queries", grids.sorting(n), None).value for n in range(2, 7)]
    assert found == [1, 3, 5, 7, 10]  # OEIS A036604


def test_a_search_may_go_deeper_than_python_recurses():
    assert alone("optimal_queries", grids.singletons(1100), None).value == 1100


def test_a_table_knows_its_vc_dimension(monkeypatch):
    assert grids.intervals(5).vc_dimension == 2
    monkeypatch.setattr("splitindex.impl.classes.table.hypotheses.VC_WORK", 10_000)
    monkeypatch.delattr(clock, "monotonic")  # work decides, and no clock
    assert grids.intervals(5).vc_dimension == 2
    assert grids.intervals(30).vc_dimension is None


@pytest.fixture
def ticking(monkeypatch):
    """A clock that moves by one at each look, so a time limit stops a search at a set step."""
    monkeypatch.setattr(clock, "monotonic", count().__next__)
    monkeypatch.setattr(search, "TURN_SECONDS", 5)


@pytest.mark.parametrize("name", SEARCHES)
def test_every_stop_leaves_a_true_bracket_and_witness(ticking, name):
    stopped = 0
    for table in [WARMUTH, grids.intervals(5), *generated(25, seed=3)]:
        truth = BruteForce(table.labels)
        for limit in (0, *(int(1.4**power) for power in range(2, 20))):
            found = alone(name, table, limit)
            assert truth.bears_out(name, found), table
            stopped += not found.exact
    assert stopped > 25


def test_brackets_that_borrow_from_each_other_stay_true(ticking):
    for table in [WARMUTH, *generated(25, seed=4)]:
        values = list(BruteForce(table.labels).values.values())
        values.append(oracles.disagreement_coefficient(table, Fraction(1, 5)))
        for limit in range(0, 600, 20):
            for found, value in zip(measure(table, "1/5", limit), values, strict=True):
                assert found.lower <= value <= found.upper, table


def test_ctrl_c_gives_brackets_and_no_value(ticking):
    def press(so_far):
        raise KeyboardInterrupt

    found = measure(grids.sorting(4), time_limit=None, progress=press).star_number
    assert found.lower < 4 <= found.upper
    with pytest.raises(KeyboardInterrupt):
        _ = found.value


@pytest.mark.parametrize("options", [{"time_limit": -1}, {"time_limit": np.nan}, {"epsilon": 0}])
def test_refuses_bad_options(options):
    with pytest.raises(InputError):
        measure(WARMUTH, **options)
