"""The measures of a finite class, given their meaning by `measure`."""

from collections.abc import Callable, Sequence
from unittest.mock import patch

from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.measures import measure, queries
from splitindex.impl.measures.columns import Columns
from splitindex.impl.measures.vc import VCSearch
from splitindex.properties.models.agreement import agree, compared
from splitindex.properties.models.brute_force import SEARCHES, BruteForce, brackets_of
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


BY_DEFINITION = agree("measures", "faulty_brackets", "vc_within_limits")


def by_definition(table: Table) -> Values:
    """The words of `BY_DEFINITION`: each search alone at every step, and `measure` at both ends."""
    truth, columns = BruteForce(table.labels), Columns(table.labels)
    brackets = {name: brackets_of(search(columns)) for name, search in SEARCHES.items()}
    with patch.multiple(queries, HEAD_START=0, MEMORY_BYTES=0):  # as it runs on a large table
        brackets["optimal_queries"] += brackets_of(queries.QuerySearch(columns))
    at_once, at_last = (
        measure(table, time_limit=0)._asdict(),
        measure(table, time_limit=None)._asdict(),
    )
    faulty = [
        (name, bracket)
        for name, own in brackets.items()
        for bracket in [*own, at_once[name], at_last[name]]
        if not truth.bears_out(name, bracket)
    ]
    vc = truth.values["vc_dimension"]
    values = {name: at_last[name].value for name in SEARCHES}
    return compared(
        measures=(values, truth.values),
        faulty_brackets=(faulty, []),
        vc_within_limits=(
            [VCSearch(columns).within(0), table.vc_dimension],
            [None if vc else 0, vc],
        ),
    )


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
