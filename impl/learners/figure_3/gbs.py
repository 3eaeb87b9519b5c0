"""Generalised binary search, a baseline that halves hypotheses where Figure 3 cuts edges."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from splitindex.impl.base.exact import Number, proportion
from splitindex.impl.core.hypothesis_class import H
from splitindex.impl.learners.bounds import ALWAYS, Bound, Setting, most_disagreements
from splitindex.impl.learners.confirmation import confirmed
from splitindex.impl.learners.figure_3.convex_run import ChordEnds
from splitindex.impl.learners.figure_3.crowded import all_members
from splitindex.impl.learners.figure_3.defaults import has_plan, learn_by_default
from splitindex.impl.learners.oracle import Oracle
from splitindex.impl.learners.own_class.choice import learn_own_class
from splitindex.impl.learners.own_class.rules import GBS
from splitindex.impl.learners.run import Run


def gbs(
    oracle: Oracle[H],
    epsilon: Number,
    delta: Number = Fraction(1, 20),
    *,
    start: Sequence[H] | None = None,
    confirm: bool | None = None,
) -> Run[H]:
    """Query the drawn point that divides the remaining hypotheses most evenly.

    All else is as in `splitting` under its defaults: the covers, the draws, the rules for ties
    and for stopping, and so the guarantee that err ≤ ε with probability ≥ 1−δ.

    Parameters
    ----------
    oracle : Oracle
        The source of points and labels.
    epsilon, delta : number
        The error allowed, and the chance of exceeding it.
    start : sequence, optional
        Finitely many hypotheses, among which the target lies.
    confirm : bool, optional
        Whether to test the output on fresh random labels. By default, as in `learn`.

    Examples
    --------
    >>> from splitindex import Oracle, Table, gbs
    >>> table = Table([[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]])
    >>> gbs(Oracle.of_target(table, 2), "1/4").hypothesis
    2
    """
    accuracy, risk = proportion(epsilon, "epsilon", one=True), proportion(delta, "delta")
    if not has_plan(oracle.space, start):
        return learn_own_class(oracle, accuracy, risk, GBS, gbs, confirm)
    source = partial(all_members, coins=oracle.coins)

    def run(aim: Fraction) -> Run[H]:
        return learn_by_default(oracle, aim, source, start, ChordEnds)

    return confirmed(run, oracle, accuracy, risk) if confirm else run(accuracy)


def gbs_bound(setting: Setting[H]) -> Bound | None:
    most = most_disagreements(setting.space)
    return None if most is None else Bound(most, ALWAYS)
