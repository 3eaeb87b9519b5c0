"""The measures that neighbour the splitting index, for any class. A table's are exact."""

from collections.abc import Callable
from typing import Any

from splitindex.impl import measures
from splitindex.impl.base.clock import Clock
from splitindex.impl.base.errors import InputError
from splitindex.impl.base.exact import Number
from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.core.hypothesis_class import HypothesisClass


def measure(
    space: HypothesisClass[Any],
    epsilon: Number | None = None,
    time_limit: float | None = 60,
    *,
    seed: int = 0,
    progress: Callable[[measures.Measures], None] | None = None,
) -> Any:
    """A table's VC dimension, teaching dimensions, star number and optimal number of queries.

    Each is a bracket, with `lower`, `upper`, `exact`, `value` and `witness`. Another class gets
    lower bounds on its VC dimension and star number, which its own members show.

    Parameters
    ----------
    space : HypothesisClass
        A `Table`, or any other class.
    epsilon : number, optional
        Adds the disagreement coefficient, over radii above this.
    time_limit : float or None
        Seconds, which the measures share.
    seed : int
        For a class that is no table. The same seed draws the same members.
    progress : callable, optional
        Called a few times a second with a table's measures so far.

    Examples
    --------
    >>> from splitindex import Intervals, Table, measure
    >>> table = Table([[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]])
    >>> found = measure(table)
    >>> found.vc_dimension.value, found.star_number.value
    (1, 3)
    >>> measure(Intervals()).vc_dimension
    AtLeast(lower=2, upper=2)
    """
    if isinstance(space, Table):
        return measures.measure(space, epsilon, time_limit, progress=progress)
    if not isinstance(space, HypothesisClass):
        raise InputError(f"the measures need a Table or another class, not {type(space).__name__}")
    from splitindex.impl.estimate.measures import measure_class

    with Clock(time_limit) as clock:
        return measure_class(space, epsilon, seed, clock)
