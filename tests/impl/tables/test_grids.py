"""Each generated class against its definition."""

from itertools import groupby, product

import pytest

from tests.impl.tables import families as grids


def rows_of(table):
    return set(map(tuple, table.labels.astype(int).tolist()))


def runs(row):
    return sum(label for label, _ in groupby(row))


def is_rectangle(row):
    cells = {divmod(x, 3) for x, label in enumerate(row) if label}
    sides = [range(min(side), max(side) + 1) for side in zip(*cells, strict=True)]
    return not cells or cells == set(product(*sides))


def is_conjunction(row):
    return all(row[x & y] == row[x] & row[y] for x, y in product(range(8), repeat=2)) and row[7]


def is_near_the_middle(row):
    return runs(row) <= 1 and sum(label != (4 <= x <= 8) for x, label in enumerate(row)) <= 4


@pytest.mark.parametrize(
    ("table", "belongs"),
    [
        (grids.thresholds(5), lambda row: list(row) == sorted(row)),
        (grids.intervals(5), lambda row: runs(row) <= 1),
        (grids.arcs(6), lambda row: sum(row[x] != row[x - 1] for x in range(6)) <= 2),
        (grids.rectangles(3), is_rectangle),
        (grids.conjunctions(3), is_conjunction),
        (grids.interval_ball(1), is_near_the_middle),
        (grids.singletons(4), lambda row: sum(row) <= 1),
        (grids.sorting(3), lambda row: not row[0] == row[2] != row[1]),
    ],
)
def test_holds_exactly_its_members(table, belongs):
    assert rows_of(table) == set(filter(belongs, product((0, 1), repeat=table.labels.shape[1])))


def test_the_centre_comes_first():
    assert grids.interval_ball(2).names[0] == "8..16"
    assert not grids.singletons(3).labels[0].any()


def test_a_seed_fixes_a_random_table():
    first, again, other = (rows_of(grids.random_table(5, 20, seed)) for seed in (1, 1, 2))
    assert first == again != other
