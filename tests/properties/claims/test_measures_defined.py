"""The predicates that `teaching` is proved of, unfolded, say what `measure` computes."""

from itertools import product

import pytest

from splitindex.impl.classes.table.hypotheses import Table
from splitindex.properties.models.measures import measured, whole_table
from splitindex.properties.strategies.tables import all_classes
from splitindex.theory import definitions as the
from splitindex.theory.definitions import measures
from splitindex.theory.language.evaluation import evaluate

# Stars are enumerated leaf by leaf, which takes too long on the few larger classes.
CLASSES = [rows for rows in all_classes(3, up_to_symmetry=True) if len(rows) <= 5]


def functions(values, size):
    return [listed.__getitem__ for listed in product(values, repeat=size)]


@pytest.mark.parametrize("name", ["td_at_most", "xtd_at_most", "star_at_most", "queries_at_most"])
@pytest.mark.parametrize("bound", [0, 1, 2])
def test_a_measure_is_as_defined(name, bound):
    formula, verdicts = getattr(measures, name)(the.S, bound), set()
    for table in map(Table, CLASSES):
        unfolded = whole_table(table)
        points = unfolded[the.POINT]
        unfolded |= {
            measures.labelling.sort: functions([False, True], len(points)),
            measures.point.sort: functions(points, bound + 1),
            the.leaf.sort: functions(table.hypotheses, bound + 1),
        }
        verdict = evaluate(formula, unfolded)
        assert verdict == evaluate(formula, measured(table)), table.labels
        verdicts.add(verdict)
    assert verdicts == {True, False}
