import os
import subprocess
import sys
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest

from splitindex.impl.base.errors import InputError
from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.core.edges import Edges
from splitindex.impl.metrics import long_edges
from splitindex.impl.metrics.long_edges import LongEdges

HUGE = 10**40
MASSES = {
    "even": [1] * 14,
    "few": [0, 1, 1, 2, 2, 2, 5] * 2,
    "distinct": list(range(1, 15)),
    "beyond float32": [2**24 + k for k in range(14)],
    "beyond float64": [2**55 + k % 2 for k in range(14)],
    "near ties": [HUGE + k for k in range(14)],
    "lopsided": [HUGE**3, HUGE, *range(12)],
}


def assert_counts(edges, adjacent, labels, *given):
    lower = np.tril(adjacent, -1).astype(float)
    assert edges.size == lower.sum()
    assert edges.degrees.tolist() == (lower + lower.T).sum(axis=0).tolist()
    for counts, side in zip(edges.survivors(*given), (labels, ~labels), strict=True):
        assert counts.tolist() == ((lower @ side) * side).sum(axis=0).tolist()


@pytest.mark.parametrize("count", [40, 700])
@pytest.mark.parametrize("masses", MASSES)
def test_long_edges_are_exact_at_a_length_that_occurs(count, masses):
    table = Table(np.random.default_rng(count).random((count, 14)) < 0.5, MASSES[masses])
    weights, total = table.distribution.weights, table.distribution.total
    codes = table.labels @ (1 << np.arange(14))
    lengths = [0]
    for weight in weights:
        lengths += [length + weight for length in lengths]
    for epsilon in (table.distance(0, 1), table.distance(0, 1) - Fraction(1, 2 * total), 0, 1):
        limit = int(epsilon * total)
        adjacent = np.array([length > limit for length in lengths])[codes[:, None] ^ codes]
        assert_counts(table.long_edges(epsilon), adjacent, table.labels)


def test_rows_of_several_words():
    labels = np.random.default_rng(0).random((600, 200)) < 0.5
    weights = np.array([1, 1, 1, 3] * 50)
    lengths = (labels * weights) @ ~labels.T
    edges = Table(labels, weights).long_edges("1/2")
    assert_counts(edges, lengths + lengths.T > 150, labels)
    kept = labels[:, 0]
    assert_counts(edges.keep(kept), (lengths + lengths.T > 150)[kept][:, kept], labels[kept])


def test_the_counts_are_those_of_the_listed_edges():
    table = Table(np.random.default_rng(1).random((20, 9)) < 0.5, range(1, 10))
    listed = Edges(table, combinations(table.hypotheses, 2)).longer_than("2/5")
    assert np.array_equal(table.long_edges("2/5").survivors(), listed.survivors(np.arange(9)))


@pytest.mark.parametrize("count", [0, 1, 2, 65, 512, 513, 1600])
def test_any_graph_fresh_points_and_repeated_answers(count, monkeypatch):
    monkeypatch.setattr(long_edges, "BLOCK_COLUMNS", 1024)
    monkeypatch.setattr(long_edges, "POINTS_AT_ONCE", 7)
    rng = np.random.default_rng(count)
    adjacent = rng.random((count, count)) < 0.8
    edges = LongEdges.of_blocks(count, lambda rows, columns: adjacent[rows, columns])
    for share in (0.9, 0.99, 0.5, 0.02, 0, 0):
        labels = rng.random((len(adjacent), 12)) < np.linspace(0, 1, 12)
        assert_counts(edges, adjacent, labels, labels)
        kept = rng.random(len(adjacent)) < share
        edges, adjacent = edges.keep(kept), adjacent[kept][:, kept]


def test_degrees_are_updated_when_the_last_band_is_lost():
    adjacent = np.random.default_rng(0).random((1100, 1100)) < 0.5
    edges = LongEdges.of_blocks(1100, lambda rows, columns: adjacent[rows, columns])
    for count in 1000, 900, 500:
        edges, labels = edges.keep(edges.members < count), adjacent[:count, :5]
        assert_counts(edges, adjacent[:count, :count], labels, labels)


def test_a_processor_with_no_vector_popcount_counts_the_same(tmp_path):
    """The carry-save adders, at every number of rows, compiled for the plainest processor."""
    code = """
import numpy as np
from splitindex.impl.metrics.long_edges_kernels import count_within

rng = np.random.default_rng(0)
chosen = rng.permuted(np.tri(513, 512, -1, dtype=bool), axis=1)
for tile in rng.random((512, 512)) < 0.5, np.ones((512, 512), bool):
    bits, sides = (np.packbits(x, axis=1, bitorder="little").view("u8") for x in (tile, chosen))
    inside, _ = count_within(bits[None], sides[None], np.zeros((1, 512), np.int64))
    assert np.array_equal(inside, (chosen.astype(float) @ tile * chosen).sum(axis=1))
"""
    plain = {"NUMBA_CPU_NAME": "generic", "NUMBA_CACHE_DIR": str(tmp_path)}
    subprocess.run([sys.executable, "-c", code], check=True, env=os.environ | plain)


def test_a_complete_graph_overflows_no_counter():
    full = np.ones((1100, 1100), bool)
    assert LongEdges.of_blocks(1100, lambda rows, columns: full[rows, columns]).size == 550 * 1099


def test_bad_input_is_refused():
    with pytest.raises(InputError, match="too many"):
        LongEdges.of_blocks(10**6, None)
    with pytest.raises(InputError, match="2 rows"):
        Table([[0], [1]]).long_edges(0).survivors([[1]])
    with pytest.raises(InputError, match="epsilon"):
        Table([[0], [1]]).long_edges(-1)


def test_a_small_table_does_not_load_the_compiler():
    code = (
        "import sys; from splitindex import Table;"
        "Table([[0, 1], [1, 0]]).long_edges(0).survivors(); sys.exit('numba' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_kernel_compiles_where_no_cache_can_be_written():
    from splitindex.impl.base.compiled import compiled

    assert compiled(eval("lambda x: x + 1"))(1) == 2  # no source file, so no cache folder
