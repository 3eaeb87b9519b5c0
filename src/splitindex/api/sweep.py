"""A sweep with its plot and its data frame."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from math import nan
from typing import TYPE_CHECKING, Any

from splitindex.impl.base.errors import InputError
from splitindex.properties.experiments import sweep

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame


class Record(sweep.SweepRecord, Mapping[str, Any]):
    """Its attributes are exact. As a mapping, which is what pandas reads, it gives floats."""

    def __getitem__(self, name: str) -> Any:
        value = vars(self)[name]
        if value is None:
            return nan
        return float(value) if isinstance(value, Fraction) or name == "bound" else value

    def __iter__(self) -> Iterator[str]:
        return iter(vars(self))

    def __len__(self) -> int:
        return len(vars(self))


class Sweep(sweep.Sweep):
    """Each learner at each ε, on each target, with each seed, as `splitindex sweep` runs them.

    Iterating makes the runs, and gives a record of each: `learner`, `epsilon`, `delta`, `target`,
    `seed`, `outcome`, `labels`, `draws`, `error`, `bound`, `bound_sense`, `note`, `confirming`,
    `error_low`, `error_high`, `best_error` and `fits`. A sweep that has run to its end keeps its
    records, so `plot` and `to_frame` do not run it again.

    Parameters
    ----------
    space : HypothesisClass
    epsilons : list of numbers
        The allowed errors.
    learners : list of str
        By default, all that run on the class.
    delta : number
        The allowed chance of failure.
    targets : list of hypotheses
        By default each seed picks one, the same for every learner and ε.
    labels : path, sequence or mapping, optional
        The true label of each point of a table, in place of targets.
    confirm : bool, optional
        As in `learn`.
    seeds : list of int
    jobs : int
        The number of processes. The records do not depend on it.

    Examples
    --------
    >>> from splitindex import Sweep, Thresholds
    >>> sweep = Sweep(Thresholds(), ["1/8", "1/64"], ["binary-search"], seeds=range(3))
    >>> all(run.labels <= run.bound for run in sweep)
    True
    >>> sweep.plot().axes[0].get_xlabel()
    '1/ε'
    """

    _records: tuple[Record, ...] = ()

    def __iter__(self) -> Iterator[Record]:
        if self._records:
            yield from self._records
            return
        records = []
        for exact in super().__iter__():
            records.append(Record(**vars(exact)))
            yield records[-1]
        self._records = tuple(records)

    def to_frame(self) -> "DataFrame":
        """A pandas data frame with a row for each run. A number that a run lacks is NaN."""
        from pandas import DataFrame

        return DataFrame([dict(record) for record in self])

    def plot(self) -> "Figure":
        """A Matplotlib figure of labels against 1/ε, with the bounds of theory."""
        from splitindex.plots.sweep import sweep_figure

        records = list(self)
        require_a_run(records)
        return sweep_figure(self, records, type(self.space).__name__)

    def __repr__(self) -> str:
        return (
            f"<Sweep on {type(self.space).__name__}: {', '.join(self.learners)}; "
            f"ε from {float(self.epsilons[0]):.4g} to {float(self.epsilons[-1]):.4g}; "
            f"runs: {len(self):,}>"
        )


def require_a_run(records: Sequence[sweep.SweepRecord]) -> None:
    if all(record.outcome == sweep.REFUSED for record in records):
        raise InputError(f"every run was refused: {records[0].note}")
