"""Measures of a finite class that neighbour the splitting index, each exact and with a witness.

At the time limit, in seconds (None for no limit), or on Ctrl-C, each is a true bracket. On small
classes no search leans on the inequalities between the measures, so they can test them.
"""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple

from splitindex.impl.base.exact import Number
from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.measures.columns import Columns
from splitindex.impl.measures.disagreement import Ball, DisagreementSearch
from splitindex.impl.measures.queries import QuerySearch, Strategy
from splitindex.impl.measures.search import Bracket, Search, run
from splitindex.impl.measures.star import Star, StarSearch
from splitindex.impl.measures.teaching import (
    ExtendedTeachingSearch,
    SpecifyingSet,
    TeachingSearch,
    TeachingSet,
)
from splitindex.impl.measures.vc import Shattered, VCSearch


class Measures(NamedTuple):
    vc_dimension: Bracket[int, Shattered]
    teaching_dimension: Bracket[int, TeachingSet]
    extended_teaching_dimension: Bracket[int, SpecifyingSet]
    star_number: Bracket[int, Star]
    optimal_queries: Bracket[int, Strategy | None]
    disagreement_coefficient: Bracket[Fraction, Ball | None] | None = None


def measure(
    table: Table,
    epsilon: Number | None = None,
    time_limit: float | None = 60,
    *,
    progress: Callable[[Measures], None] | None = None,
) -> Measures:
    """All the measures within one time limit. The disagreement coefficient needs `epsilon`."""
    columns = Columns(table)
    vc, star, queries = VCSearch(columns), StarSearch(columns), QuerySearch(columns)
    teaching, extended = TeachingSearch(columns), ExtendedTeachingSearch(columns)
    searches: list[Search[Any, Any]] = [vc, teaching, extended, star, queries]
    if epsilon is not None:
        searches.append(DisagreementSearch(table, epsilon))

    def so_far() -> Measures:
        return Measures(*(search.bracket for search in searches))

    run(searches, time_limit, lambda: progress(so_far()) if progress else None)

    # Only a search that was stopped borrows from the others, and only its end without a witness.
    for small, large in (extended, star), (extended, queries), (teaching, extended), (vc, star):
        if not small.bracket.exact:
            small.update(upper=min(small.bracket.upper, large.bracket.upper))
    if not queries.bracket.exact:
        queries.update(lower=max(search.bracket.lower for search in (teaching, extended, queries)))
    return so_far()


def vc_dimension(table: Table, time_limit: float | None = 60) -> Bracket[int, Shattered]:
    """The most points on which the class gives every labelling."""
    return VCSearch(Columns(table)).solve(time_limit)


def teaching_dimension(table: Table, time_limit: float | None = 60) -> Bracket[int, TeachingSet]:
    """The most labelled points that any hypothesis needs, to be told from all the others."""
    return TeachingSearch(Columns(table)).solve(time_limit)


def extended_teaching_dimension(
    table: Table, time_limit: float | None = 60
) -> Bracket[int, SpecifyingSet]:
    """The most points that any labelling, in the class or not, needs to leave at most one."""
    return ExtendedTeachingSearch(Columns(table)).solve(time_limit)


def star_number(table: Table, time_limit: float | None = 60) -> Bracket[int, Star]:
    """The most points on which some hypothesis can be changed at each single point."""
    return StarSearch(Columns(table)).solve(time_limit)


def optimal_queries(table: Table, time_limit: float | None = 60) -> Bracket[int, Strategy | None]:
    """The fewest adaptive queries that identify every target."""
    return QuerySearch(Columns(table)).solve(time_limit)


def disagreement_coefficient(
    table: Table, epsilon: Number, time_limit: float | None = 60
) -> Bracket[Fraction, Ball | None]:
    """The supremum, over hypotheses h and radii r > ε, of P(DIS(B(h, r))) / r."""
    return DisagreementSearch(table, epsilon).solve(time_limit)
