"""The splitting index of a table, with its witness and its certificate."""

from dataclasses import dataclass
from fractions import Fraction

from impl.classes.table import Table
from impl.edges import Edges
from impl.exact import Number, proportion
from impl.index.clock import Clock
from impl.index.problem import Problem


@dataclass(frozen=True)
class Result:
    lower: Fraction
    upper: Fraction
    witness: Edges[int]


def splitting_index(
    table: Table,
    epsilon: Number,
    tau: Number | None = None,
    *,
    edges: str = "multiset",
    time_limit: float | None = 60,
) -> Result:
    """The greatest ρ for which the table is (ρ, ε, τ)-splittable. No τ means the limit τ → 0."""
    if edges != "multiset":
        raise NotImplementedError(edges)
    problem = Problem(table, table.hypotheses, proportion(epsilon, "epsilon", zero=True, one=True))
    budget = problem.budget(None if tau is None else proportion(tau, "tau", one=True))
    if not problem.edge_count:
        return Result(Fraction(1), Fraction(1), Edges(table, []))
    from impl.index.search import Search

    with Clock(time_limit) as clock:
        search = Search(problem, budget, clock).run()
    pairs = [(problem.rows[h], problem.rows[g]) for h, g in search.witness]
    return Result(search.proof()[0], search.upper, Edges(table, pairs, search.witness.values()))
