"""The index at every ε, with its plot."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from splitindex.impl import index
from splitindex.impl.base.clock import Progress
from splitindex.impl.base.exact import Number, brief, exact
from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.index.profiles import IndexPiece
from splitindex.text import aligned, one_screen

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Steps(list[IndexPiece]):
    """What `index_by_epsilon` returns. `title` says what was asked."""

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


def index_by_epsilon(
    table: Table,
    tau: Number | None = None,
    *,
    edges: str = "multiset",
    ball: str | int | None = None,
    radius: Number | None = None,
    time_limit: float | None = 60,
    progress: Progress | None = None,
) -> Steps:
    """Bounds on the splitting index for 0 ≤ ε < 1, from 64 values of ε and its growth with ε.

    The bounds meet if every mass is a multiple of some 1/n with n ≤ 64, and time allows.

    Parameters
    ----------
    table, tau, edges, ball, radius, progress
        As for `splitting_index`.
    time_limit : float or None
        Seconds for all the values of ε together.

    Returns
    -------
    list
        Steps: for `start` ≤ ε < `end` the index lies between `lower` and `upper`. The list's
        `plot()` gives a Matplotlib figure.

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
    steps = index.index_by_epsilon(
        table, tau, edges=edges, ball=ball, radius=radius, time_limit=time_limit, progress=progress
    )
    where = "" if radius is None else f"ball of radius {exact(radius)}, "
    given = f"τ = {exact(tau)}" if tau is not None and exact(tau) else "τ → 0"
    return Steps(steps, f"{where}{given}, {edges} reading")
