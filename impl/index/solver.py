"""The splitting index of a table, and the best τ for a given ρ."""

from dataclasses import replace
from fractions import Fraction
from math import ceil
from numbers import Integral

from splitindex.impl.base.bracket import Bracket
from splitindex.impl.base.clock import Clock, Progress
from splitindex.impl.base.errors import InputError
from splitindex.impl.base.exact import Number, exact, proportion
from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.core import geometry
from splitindex.impl.core.edges import Edges
from splitindex.impl.index.problem import IndexBracket, IndexProblem
from splitindex.impl.index.readings import Limited
from splitindex.impl.index.result import COPIES, IndexResult, Question
from splitindex.impl.index.tree import Proof


def splitting_index(
    table: Table,
    epsilon: Number,
    tau: Number | None = None,
    *,
    edges: str = "multiset",
    ball: str | int | None = None,
    radius: Number | None = None,
    time_limit: float | None = 60,
    progress: Progress | None = None,
) -> IndexResult:
    """The greatest ρ ≤ 1 for which the table is (ρ, ε, τ)-splittable. No τ means τ → 0."""
    with Clock(time_limit, progress) as clock:
        return answer(ask(table, epsilon, tau, None, edges, ball, radius), clock)


def best_tau(
    table: Table,
    epsilon: Number,
    rho: Number,
    *,
    edges: str = "multiset",
    ball: str | int | None = None,
    radius: Number | None = None,
    time_limit: float | None = 60,
    progress: Progress | None = None,
) -> IndexResult:
    """The greatest τ ≤ 1 for which the table is (ρ, ε, τ)-splittable.

    Parameters
    ----------
    table : Table
        The class.
    epsilon : number
        Only edges longer than this count.
    rho : number
        The share of the edges that each answer must remove.
    edges, ball, radius, time_limit, progress
        As in `splitting_index`.

    Examples
    --------
    >>> from splitindex import Table, best_tau
    >>> table = Table([[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]])
    >>> best_tau(table, "1/4", "1/2").upper
    Fraction(0, 1)
    """
    with Clock(time_limit, progress) as clock:
        return answer(ask(table, epsilon, None, exact(rho, "rho"), edges, ball, radius), clock)


def ask(
    table: Table,
    epsilon: Number,
    tau: Number | None,
    rho: Number | None,
    edges: str,
    centre: str | int | None,
    radius: Number | None,
) -> Question:
    """A question whose arguments have been read and checked."""
    if not isinstance(table, Table):
        raise InputError(f"the exact index needs a Table, not {type(table).__name__}")
    if edges not in COPIES:
        raise InputError(f"edges must be one of {', '.join(COPIES)}, not {edges!r}")
    mass, reach = read_tau(tau), read_radius(centre, radius)
    ball = None if centre is None or reach is None else (_position(table, centre), reach)
    return Question(
        table,
        proportion(epsilon, "epsilon", zero=True, one=True),
        mass,
        None if rho is None else proportion(rho, "rho", one=True),
        edges,
        ball,
    )


def read_tau(tau: Number | None) -> Fraction | None:
    if tau is not None and exact(tau, "tau") == 0:
        raise InputError("at tau = 0 every class is splittable; leave tau out for the limit τ → 0")
    return None if tau is None else proportion(tau, "tau", one=True)


def read_radius(centre: object, radius: Number | None) -> Fraction | None:
    if (centre is None) != (radius is None):
        raise InputError("a ball needs both its centre and its radius")
    reach = None if radius is None else exact(radius, "the radius")
    if reach and reach < 0:
        raise InputError(f"the radius must not be negative, but is {reach}")
    return reach


def answer(question: Question, clock: Clock) -> IndexResult:
    members = _members(question)
    problem = IndexProblem(question.table, members, question.epsilon, clock)
    copies = COPIES[question.edges]
    if not problem.edge_count:
        lower = Fraction(1 if problem.is_whole else 0)
        found: IndexBracket = Bracket(lower, Fraction(1), {}, problem.leaf([]))
    elif question.rho:
        found = _least_splitting_mass(problem, question.rho, copies, clock)
    else:
        budget = ceil(question.tau * problem.total) - 1 if question.tau else 0
        found = _index(problem, budget, copies, clock)
    counts = {
        (min(ends := (problem.rows[h], problem.rows[g])), max(ends)): count
        for (h, g), count in found.witness.items()
    }
    pairs = sorted(counts)
    witness = Edges(question.table, pairs, map(counts.__getitem__, pairs))
    proof = Proof(problem.points, problem.rows, found.proof)
    return IndexResult(
        found.lower,
        found.upper,
        witness,
        proof,
        clock.interrupted,
        question=question,
        members=len(members),
        long_edges=problem.edge_count if problem.is_whole else None,
    )


def _index(
    problem: IndexProblem,
    budget: int,
    copies: int | None,
    clock: Clock,
    goal: Fraction | None = None,
) -> IndexBracket:
    if not problem.is_whole:
        lower, tree = problem.lemma_1(budget)
        return Bracket(lower, problem.value(problem.first_edge, budget), problem.first_edge, tree)
    from splitindex.impl.index.search import Search  # loads Numba

    found = Search(problem, budget, clock, goal).run()
    return Limited(problem, budget, copies, clock, goal).tighten(found) if copies else found


def _least_splitting_mass(
    problem: IndexProblem, rho: Fraction, copies: int | None, clock: Clock
) -> IndexBracket:
    """Ask of one budget after another whether the index reaches ρ.

    A witness is often the best one, so every other question is just below its splitting mass.
    """
    edge = problem.first_edge
    best = Bracket(Fraction(0), problem.splitting_mass(edge, rho), edge, problem.leaf([]))
    ceiling, halve = best.upper, True
    if report := clock.progress:
        clock.progress = lambda *_: report(best.lower, best.upper)
    while best.lower < ceiling and clock.left:
        tau = (best.lower + ceiling) / 2 if halve else ceiling
        budget = ceil(tau * problem.total) - 1
        found = _index(problem, budget, copies, clock, rho)
        if found.upper < rho:
            mass = problem.splitting_mass(found.witness, rho)
            best, ceiling = replace(best, upper=mass, witness=found.witness), mass
        elif found.lower >= rho:
            best = replace(best, lower=Fraction(budget + 1, problem.total), proof=found.proof)
        else:
            ceiling = Fraction(budget, problem.total)
        halve = not halve
    return best


def _position(table: Table, hypothesis: str | int) -> int:
    if isinstance(hypothesis, str):
        return table.hypothesis(hypothesis)
    if not isinstance(hypothesis, Integral) or not 0 <= hypothesis < len(table.labels):
        raise InputError(f"the table has no hypothesis {hypothesis!r}")
    return int(hypothesis)


def _members(question: Question) -> list[int]:
    table = question.table
    if question.ball is None:
        return list(table.hypotheses)
    return geometry.ball(table, table.hypotheses, *question.ball)
