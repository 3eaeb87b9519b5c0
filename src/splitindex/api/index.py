"""The splitting index of any class, at one ε and at many. A table's is exact."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from splitindex.impl.base.clock import Clock, Progress
from splitindex.impl.base.errors import InputError
from splitindex.impl.base.exact import Number, brief
from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.core.hypothesis_class import H, HypothesisClass
from splitindex.impl.estimate.result import ClassIndex, ClassQuestion, ask
from splitindex.impl.index import solver
from splitindex.impl.index.profiles import IndexPiece, along_epsilon
from splitindex.inputs.user_files import instance_of
from splitindex.text import aligned, one_screen

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Steps(list[IndexPiece]):
    """What `index_by_epsilon` returns for a table. `title` says what was asked."""

    def __init__(self, steps: Iterable[IndexPiece], title: str) -> None:
        super().__init__(steps)
        self.title = title

    def plot(self) -> "Figure":
        """A Matplotlib figure of the index against ε. A gap between the bounds is shaded."""
        from splitindex.plots.index import index_figure

        return index_figure(self, self.title)

    def __str__(self) -> str:
        rows = [[brief(number) for number in step] for step in self]
        return "\n".join(aligned([IndexPiece._fields, *rows]))

    def __repr__(self) -> str:
        return one_screen(str(self).splitlines())


class Ladder(list[ClassIndex[Any]]):
    """What `index_by_epsilon` returns for another class: a result at each ε, falling."""

    def plot(self) -> "Figure":
        """A Matplotlib figure of both bounds against ε, on logarithmic axes."""
        from splitindex.plots.index import ladder_figure

        return ladder_figure(self)

    def __repr__(self) -> str:
        rows = [
            [
                brief(result.question.epsilon),
                brief(result.lower),
                "starved" if result.upper is None else brief(result.upper),
                result.claim or "",
            ]
            for result in self
        ]
        return "\n".join(aligned([["epsilon", "lower", "upper", "claim"], *rows]))


def splitting_index(
    space: HypothesisClass[Any],
    epsilon: Number,
    tau: Number | None = None,
    *,
    edges: str = "multiset",
    ball: Any = None,
    radius: Number | None = None,
    time_limit: float | None = 60,
    seed: int = 0,
    progress: Progress | None = None,
) -> Any:
    """Bounds on the greatest ρ ≤ 1 for which the class is (ρ, ε, τ)-splittable.

    The result has `lower`, `upper`, `solved` and `witness`. A table's bounds meet, given time, and
    have a `certificate`. For another class the ledger's `claim` proves `lower`, and the witness
    shows `upper`, except with chance `risk`. If no long edge was found, the result is `starved`
    and `upper` is None. At the time limit or on Ctrl-C the result is the bracket so far.

    Parameters
    ----------
    space : HypothesisClass
        A `Table`, or any other class.
    epsilon : number
        Only edges longer than this count.
    tau : number, optional
        The mass of points that must split each edge set. By default the limit τ → 0, or ε/8 for
        a class with no cells, since no sample can see that limit.
    edges : {"multiset", "ordered", "set"}
        For a table: whether a pair may occur in an edge set any number of times, twice or once.
    ball : hypothesis or str, optional
        With `radius`, keeps to the closed ball around this member, or the one that this text names.
    radius : number, optional
        The radius of that ball.
    time_limit : float or None
        Seconds. With None no clock has any effect.
    seed : int
        For a class that is no table. The same seed makes the same search.
    progress : callable, optional
        Called a few times a second with the lower and upper bound so far.

    Examples
    --------
    >>> from splitindex import Table, Thresholds, splitting_index
    >>> table = Table([[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]])
    >>> splitting_index(table, "1/4")
    <IndexResult: rho = 1/3 at epsilon = 1/4, on 4 hypotheses>
    >>> splitting_index(Thresholds(), "1/32", "1/256", ball=0.5, radius="1/8")
    <ClassIndex: rho = 1/2 at epsilon = 1/32, on Thresholds>
    """
    with Clock(time_limit, progress) as clock:
        if isinstance(space, Table):
            return solver.answer(solver.ask(space, epsilon, tau, None, edges, ball, radius), clock)
        return _bounds(_question(space, epsilon, tau, edges, ball, radius), seed, clock)


def index_by_epsilon(
    space: HypothesisClass[Any],
    tau: Number | None = None,
    *,
    epsilon: Number | None = None,
    edges: str = "multiset",
    ball: Any = None,
    radius: Number | None = None,
    time_limit: float | None = 60,
    seed: int = 0,
    progress: Progress | None = None,
) -> Steps | Ladder:
    """Bounds on the splitting index at many values of ε, as a list with a `plot()`.

    A table is bounded for all 0 ≤ ε < 1, by steps: for `start` ≤ ε < `end` the index lies between
    `lower` and `upper`. They meet if every mass is a multiple of some 1/n with n ≤ 64, and time
    allows. Another class gets a result of `splitting_index` at five to eight halvings of ε.

    Parameters
    ----------
    space, tau, edges, ball, radius, seed, progress
        As for `splitting_index`.
    epsilon : number
        For a class that is no table: one of the values of ε. `tau` and `radius` are for this one,
        and keep their proportion to ε at the others.
    time_limit : float or None
        Seconds for all the values of ε together.

    Examples
    --------
    >>> from splitindex import Table, index_by_epsilon
    >>> steps = index_by_epsilon(Table([[0, 0], [0, 1], [1, 1]]))
    >>> steps
    start  end  lower  upper
    0      1/2  1/2    1/2
    1/2    1    1      1
    >>> steps.plot().axes[0].get_title()
    'τ → 0, multiset reading'
    """
    if isinstance(space, Table) != (epsilon is None):
        raise InputError("a class needs an epsilon to start from, and a table takes none")
    with Clock(time_limit, progress) as clock:
        if isinstance(space, Table):
            asked = solver.ask(space, 0, tau, None, edges, ball, radius)
            where = f"ball of radius {asked.ball[1]}, " if asked.ball else ""
            given = f"τ = {asked.tau}" if asked.tau else "τ → 0"
            return Steps(along_epsilon(asked, clock), f"{where}{given}, {edges} reading")
        assert epsilon is not None
        questions, ladder = _question(space, epsilon, tau, edges, ball, radius).ladder(), Ladder()
        for question in questions:
            with clock.share(len(questions) - len(ladder)):
                ladder.append(_bounds(question, seed, clock))
        return ladder


def _question(
    space: Any, epsilon: Number, tau: Number | None, edges: str, ball: Any, radius: Number | None
) -> ClassQuestion[Any]:
    if not isinstance(space := instance_of(space), HypothesisClass):
        raise InputError(f"the index needs a HypothesisClass, not {type(space).__name__}")
    if edges != "multiset":
        raise InputError(f"only a table has the reading {edges!r}: discretise(space) draws one")
    return ask(space, epsilon, tau, ball, radius)


def _bounds(question: ClassQuestion[H], seed: int, clock: Clock) -> ClassIndex[H]:
    # A table needs neither the ledger nor SciPy, which take a second to import.
    from splitindex.impl.estimate.index import estimate
    from splitindex.properties.experiments.lower_bound import proved_lower_bound

    return estimate(question, proved_lower_bound(question), seed, clock)
