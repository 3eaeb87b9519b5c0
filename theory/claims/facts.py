"""The textbook facts that a `conditional` proof may assume. The list is closed.

No fact mentions splitting, edges or learners. Every set is taken to be measurable.
"""

from typing import NamedTuple

from splitindex.theory.definitions import *

_event, _chosen = variable("A", POINT, BOOL), variable("A", OUTCOME, POINT, BOOL)
_p = variable("p", REAL)


class Fact(NamedTuple):
    statement: Term
    summary: str


_DEPENDS_ON_THE_PAST = forall(
    [omega, other],
    same_past(omega, other, n) >> forall(x, equal(_chosen(omega, x), _chosen(other, x))),
)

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
    "fresh-draws": Fact(
        forall(
            [_chosen, n, m, _p],
            given(
                [
                    n >= 0,
                    m >= 0,
                    _DEPENDS_ON_THE_PAST,
                    forall(omega, probability(x, _chosen(omega, x)) >= _p),
                ],
                probability(omega, every(j, m, ~_chosen(omega, draw(omega, n + j))))
                <= power(1 - _p, m),
            ),
        ),
        "A set of mass at least p, chosen from the coins and the first n draws, is missed by "
        "the next m draws with probability at most (1−p)ᵐ.",
    ),
    "haussler-cover": Fact(
        forall(
            [H, radius, dim],
            given(
                [radius > 0, radius <= 1, dim >= 0, vc_at_most(H, dim)],
                has_cover(H, radius, haussler(radius, dim)),
            ),
        ),
        "A class of VC dimension at most d has an r-cover of at most 2((2e/r) ln(2e/r))ᵈ of its "
        "members, for 0 < r ≤ 1 (Haussler 1992).",
    ),
}
