"""The textbook facts that a `conditional` proof may assume. The list is closed.

An outcome ω holds all the chance in a run: the sample draw(ω, 0), draw(ω, 1), ... and the
learner's coins. No fact mentions splitting, edges or learners.
"""

from typing import NamedTuple

from theory.definitions import j, n, x
from theory.kernel.terms import BOOL, INT, OUTCOME, POINT, Term, variable
from theory.logic import equal, every, forall, power, probability

omega = variable("ω", OUTCOME)
draw = variable("draw", OUTCOME, INT, POINT)


class Fact(NamedTuple):
    statement: Term
    summary: str


_event = variable("A", POINT, BOOL)

FACTS = {
    "independent-draws": Fact(
        forall(
            [_event, n],
            (n >= 0)
            >> equal(
                probability(omega, every(j, n, _event(draw(omega, j)))),
                power(probability(x, _event(x)), n),
            ),
        ),
        "n independent draws from P all land in a set A with probability P(A)ⁿ.",
    ),
}
