"""The index at many values of ε: at the scales of Theorem 4, and along the whole axis."""

from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import NamedTuple

from splitindex.impl.base.clock import Clock, Progress
from splitindex.impl.base.exact import Number, brief, proportion
from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.core.schedule import Schedule, finite_lengths, finite_schedule
from splitindex.impl.index.result import IndexResult, Question, span
from splitindex.impl.index.solver import answer, ask

STEPS = 64


@dataclass(frozen=True, repr=False)
class Scales:
    """The index of B(target, 4Δ) at each Δ, and the costs that their lower bounds promise.

    There is no schedule if some lower bound is 0.
    """

    results: tuple[IndexResult, ...]
    tau: Fraction
    delta: Fraction
    schedule: Schedule | None

    def __repr__(self) -> str:
        rho = span(min(one.lower for one in self.results), min(one.upper for one in self.results))
        cost = f"{brief(self.schedule.queries)} labels" if self.schedule else "no schedule"
        return f"<Scales: {len(self.results)} scales, least rho {rho}, {cost}>"


class IndexPiece(NamedTuple):
    """For start ≤ ε < end the index lies in [lower, upper]."""

    start: Fraction
    end: Fraction
    lower: Fraction
    upper: Fraction


def index_by_scale(
    table: Table,
    target: str | int,
    epsilon: Number,
    tau: Number | None = None,
    *,
    delta: Number = Fraction(1, 20),
    edges: str = "multiset",
    time_limit: float | None = 60,
    progress: Progress | None = None,
) -> Scales:
    """Theorem 4's premise for one target, at Δ = 1/2, 1/4, ... down to ε, and what follows.

    With no τ the draws are counted at the least positive mass, where the limit τ → 0 is reached.

    Parameters
    ----------
    table : Table
        The class.
    target : str or int
        A name or a position.
    epsilon : number
        The error allowed.
    tau : number, optional
        The mass of points that must split each edge set.
    delta : number
        The chance of failure, for the schedule.
    edges, time_limit, progress
        As in `splitting_index`.

    Examples
    --------
    >>> from splitindex import Table, index_by_scale
    >>> table = Table([[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]])
    >>> [str(result.lower) for result in index_by_scale(table, 0, "1/4").results]
    ['2/3', '1/3']
    """
    lengths = finite_lengths(proportion(epsilon, "epsilon", one=True))
    risk = proportion(delta, "delta")
    questions = [ask(table, length, tau, None, edges, target, 4 * length) for length in lengths]
    with Clock(time_limit, progress) as clock:
        results = _answer_all(questions, clock, every=True)
    mass = questions[0].tau or min(filter(None, table.distribution.masses))
    rhos = [result.lower for result in results]
    size = len(table.labels)
    schedule = finite_schedule(size, epsilon, risk, rhos, mass) if all(rhos) else None
    return Scales(tuple(results), mass, risk, schedule)


def along_epsilon(question: Question, clock: Clock) -> list[IndexPiece]:
    """The answer for every ε in place of the question's own, as steps from left to right."""
    total = question.table.distribution.total
    # In the order of reversed bits, a search that is cut short has still visited the whole axis.
    order = sorted(range(STEPS), key=lambda k: f"{k:06b}"[::-1])
    grid = dict.fromkeys(Fraction(k * total // STEPS, total) for k in order)
    results = _answer_all([replace(question, epsilon=e) for e in grid], clock, every=False)
    # A lower bound holds from its ε on, and a witness counts until its shortest edge is not long.
    floors = {result.question.epsilon: result.lower for result in results}
    ceilings = [(_shortest(result), result.upper) for result in results]
    marks = sorted({*floors, *(until for until, _ in ceilings), Fraction(0), Fraction(1)})
    lowers = accumulate((floors.get(mark, Fraction(0)) for mark in marks), max)
    return [
        IndexPiece(
            start,
            end,
            lower,
            min((u for until, u in ceilings if end <= until), default=Fraction(1)),
        )
        for (start, end), lower in zip(pairwise(marks), lowers, strict=False)
    ]


def _shortest(result: IndexResult) -> Fraction:
    distance = result.question.table.distance
    return min((distance(*pair) for pair in result.witness.pairs), default=Fraction(1))


def _answer_all(questions: list[Question], clock: Clock, *, every: bool) -> list[IndexResult]:
    """Share out the time, then share what the easy questions left among the hard ones.

    Unless `every` answer is needed, questions not yet begun when time is up are dropped.
    """
    results: dict[int, IndexResult] = {}
    waiting = list(range(len(questions)))
    for _ in range(2):
        cut_short = []
        for done, i in enumerate(waiting):
            if clock.left or (every and i not in results):
                with clock.share(len(waiting) - done):
                    result = answer(questions[i], clock)
                    if not result.solved and not clock.left:
                        cut_short.append(i)
                results[i] = min(result, results.get(i, result), key=lambda r: r.upper - r.lower)
        waiting = cut_short
    return list(results.values())
