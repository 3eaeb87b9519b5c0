"""Measures of a finite class that neighbour the splitting index, each exact and with a witness.

At the time limit, in seconds (None for no limit), or on Ctrl-C, each is a true bracket. On small
classes no search leans on the inequalities between the measures, so they can test them.
"""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple, Protocol

from splitindex.impl.base.arrays import Labels
from splitindex.impl.base.bracket import Bracket
from splitindex.impl.base.exact import Number
from splitindex.impl.measures.columns import Columns
from splitindex.impl.measures.disagreement import DisagreementBall, DisagreementSearch
from splitindex.impl.measures.queries import QuerySearch, Strategy
from splitindex.impl.measures.search import AnytimeSearch, run
from splitindex.impl.measures.star import StarSearch, StarSet
from splitindex.impl.measures.teaching import (
    ExtendedTeachingSearch,
    SpecifyingSet,
    TeachingSearch,
    TeachingSet,
)
from splitindex.impl.measures.vc import Shattered, VCSearch
from splitindex.impl.metrics.distributions import FiniteDistribution


class Labelled(Protocol):
    """What the measures read of a `Table`."""

    labels: Labels
    distribution: FiniteDistribution


class Measures(NamedTuple):
    vc_dimension: Bracket[int, Shattered]
    teaching_dimension: Bracket[int, TeachingSet]
    extended_teaching_dimension: Bracket[int, SpecifyingSet]
    star_number: Bracket[int, StarSet]
    optimal_queries: Bracket[int, Strategy | None]
    disagreement_coefficient: Bracket[Fraction, DisagreementBall | None] | None = None


def measure(
    table: Labelled,
    epsilon: Number | None = None,
    time_limit: float | None = 60,
    *,
    progress: Callable[[Measures], None] | None = None,
) -> Measures:
    """Every measure of the table. Only with an ε is the disagreement coefficient among them."""
    columns = Columns(table.labels)
    vc, star, queries = VCSearch(columns), StarSearch(columns), QuerySearch(columns)
    teaching, extended = TeachingSearch(columns), ExtendedTeachingSearch(columns)
    searches: list[AnytimeSearch[Any, Any]] = [vc, teaching, extended, star, queries]
    if epsilon is not None:
        searches.append(DisagreementSearch(table.labels, table.distribution.weights, epsilon))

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
