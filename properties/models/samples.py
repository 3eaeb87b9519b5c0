"""Runs that go through a sample, passive or CAL's, in the words of `naive-strategy`."""

from functools import cache
from operator import getitem

import numpy as np

from splitindex.impl.classes.line.hypotheses import Thresholds
from splitindex.impl.classes.sphere.hypotheses import Semicircles
from splitindex.impl.classes.table.hypotheses import Table
from splitindex.properties.models.labellings import first_dissent, labellings
from splitindex.properties.models.runs import Watched
from splitindex.properties.models.splitting import anything
from splitindex.theory import definitions as the
from splitindex.theory.claims import discussion as stated
from splitindex.theory.definitions import naive
from splitindex.theory.definitions import runs as the_run
from splitindex.theory.kernel.terms import Term
from splitindex.theory.language.evaluation import Values, evaluate

MOST_KEPT = 40


def doubts(watched: Watched, first: int) -> Values:
    """The first clause, on the `first` draws of a run.

    Terms are slow, so z leaves out most draws that are neither in doubt nor asked about. By the
    clause they make no difference. H keeps one labelling for each draw that is in doubt.
    """
    space, points = watched.task.space, watched.points[:first]
    output, target = space.predict([watched.run.hypothesis, watched.task.target], points)
    every = labellings(space, points)
    dissent, was_asked = first_dissent(every, target), watched.was_asked[:first]
    kept = [at for at, asked in enumerate(was_asked) if asked or at in dissent or at < 3]
    kept = kept[:MOST_KEPT]
    values = {
        the.HYPOTHESIS: every[list(dissent.values())][:, kept].tolist(),
        the.H: anything,
        the.label: getitem,
        the.sample: lambda j: j,
    }
    asks = cache(lambda h, t: evaluate(naive.asks, values)(anything, h, values[the.sample], t))
    # An output that contradicts an answer must fail the count of mistakes, and not a premise.
    fitting = output if np.array_equal(output, target) else target
    return values | {
        naive.asks: lambda _members, h, _sample, t: asks(h, t),
        stated.code_asks: lambda j: was_asked[kept[j]],
        the.target: tuple(target[kept].tolist()),
        the.h: tuple(fitting[kept].tolist()),
        the.t: len(kept) - 1,
    }


def _fails_rarely(draws: Term) -> Term:
    """The bound of Blumer, Ehrenfeucht, Haussler and Warmuth."""
    growth = the.dim * the.log(the.ratio(2 * the.exp(1) * draws, the.dim))
    return growth + the.log(the.ratio(2, the.delta)) <= the.log(2) * the.epsilon * draws / 2


_by_vc, _settled = (the.variable(name, the.BOOL) for name in ("ByVC", "Settled"))
_fewest = the.variable("FewestMistakes", the.INT)
_BY_UNION = the.ceiling(the.ratio(the.log(the.ratio(the.N, the.delta)), the.epsilon))
_BY_VC = (
    (the.epsilon * the_run.draws >= 8)
    & _fails_rarely(the_run.draws)
    & ~_fails_rarely(the_run.draws - 4)
)
WHOLE_SAMPLE = {
    "the size of the sample": (_by_vc >> _BY_VC)
    & (~_by_vc >> (the.equal(the_run.draws, _BY_UNION) | _settled & (the_run.draws < _BY_UNION))),
    "that no hypothesis fits the sample better": the.equal(the_run.mistakes, _fewest),
}


def whole_sample(watched: Watched, *, may_settle: bool) -> Values:
    """The words of `WHOLE_SAMPLE`. If `may_settle`, a run may stop once one hypothesis is left."""
    space, target, *_ = watched.task
    if not isinstance(space, Table):
        by_vc = not isinstance(space, Thresholds | Semicircles)  # or else by the two sides
        own = {the.dim: space.vc_dimension, the.N: 2}
        return {**own, _by_vc: by_vc, _settled: False, _fewest: 0}
    members = space.hypotheses
    points = watched.points
    mistakes = (space.predict(members, points) != space.label(target, points)).sum(axis=1)
    return {
        the.N: len(members),
        _by_vc: False,
        _settled: may_settle and np.count_nonzero(mistakes == 0) == 1,
        _fewest: int(mistakes.min()),
    }
