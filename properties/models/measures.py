"""The measures of a finite class, given their meaning by `measure`."""

from collections.abc import Callable, Sequence

from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.measures import measure
from splitindex.properties.models.splitting import CellModel, anything
from splitindex.theory import definitions as the
from splitindex.theory.definitions import measures
from splitindex.theory.language.evaluation import Values


def _at_most(value: int) -> Callable[[object, int], bool]:
    return lambda _whole_table, bound: value <= bound


def listing(hypotheses: Sequence[int]) -> Values:
    return {the.N: len(hypotheses), measures.member: hypotheses.__getitem__}


def whole_table(table: Table) -> Values:
    """The table as both H and S, with its members and points listed, and its exact index."""
    model = CellModel(table, table.hypotheses)
    return {
        **model.values(),
        **listing(table.hypotheses),
        the.splittable: model.is_splittable,
        the.H: anything,
        the.S: anything,
        the.m: len(model.cells.masses),
        measures.point: lambda j: j,
    }


def measured(table: Table) -> Values:
    """The measures of the whole table. The bounds s, t and k are the least that are true."""
    found = measure(table, time_limit=None)
    return {
        **whole_table(table),
        the.s: found.star_number.value,
        the.t: found.extended_teaching_dimension.value,
        the.k: found.optimal_queries.value,
        the.vc_at_most: _at_most(found.vc_dimension.value),
        measures.td_at_most: _at_most(found.teaching_dimension.value),
        measures.xtd_at_most: _at_most(found.extended_teaching_dimension.value),
        measures.star_at_most: _at_most(found.star_number.value),
        measures.queries_at_most: _at_most(found.optimal_queries.value),
    }
