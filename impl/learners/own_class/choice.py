"""Which way a class of unknown shape is learned."""

from fractions import Fraction

from splitindex.impl.core.hypothesis_class import H
from splitindex.impl.learners.oracle import Oracle
from splitindex.impl.learners.own_class.fine_cover import TableLearner, learn_on_fine_cover
from splitindex.impl.learners.own_class.rules import Rule
from splitindex.impl.learners.own_class.sampled import learn_on_samples
from splitindex.impl.learners.run import Run


def learn_own_class(
    oracle: Oracle[H],
    epsilon: Fraction,
    delta: Fraction,
    rule: Rule,
    learner: TableLearner,
    confirm: bool | None,
) -> Run[H]:
    """A fine cover is slow, and its one gain is that the run needs no confirmation."""
    if not confirm and (run := learn_on_fine_cover(oracle, epsilon, delta, rule.stage, learner)):
        return run
    return learn_on_samples(oracle, epsilon, delta, rule, confirm is None or confirm)
