"""The textbook facts that a `conditional` proof may assume. The list is closed.

An outcome ω holds all the chance in a run: the sample draw(ω, 0), draw(ω, 1), ... and the
coins, which are independent of it and are written as one real number. No fact mentions
splitting, edges or learners. Every set is taken to be measurable.
"""

from typing import NamedTuple

from theory.definitions import H, distance, h, i, j, label, n, radius, x
from theory.kernel.terms import BOOL, HYPOTHESIS, INT, OUTCOME, POINT, REAL, Term, variable
from theory.logic import (
    define,
    equal,
    every,
    exists,
    exp,
    forall,
    given,
    log,
    power,
    probability,
    ratio,
    some,
)

omega, other = variable("ω", OUTCOME), variable("ω'", OUTCOME)
draw = variable("draw", OUTCOME, INT, POINT)
coins = variable("coins", OUTCOME, REAL)
m, dimension = variable("m", INT), variable("dim", INT)

_event, _chosen = variable("A", POINT, BOOL), variable("A", OUTCOME, POINT, BOOL)
_p, _most, _size = variable("p", REAL), variable("M", REAL), variable("N", INT)
_point, _pattern = variable("z", INT, POINT), variable("b", INT, BOOL)
_member = variable("c", INT, HYPOTHESIS)

same_past = define(
    "SamePast",
    [omega, other, n],
    equal(coins(omega), coins(other)) & every(j, n, equal(draw(omega, j), draw(other, j))),
)
_shatters = define(
    "Shatters",
    [H, _point, n],
    forall(_pattern, exists(h, H(h) & every(i, n, equal(label(h, _point(i)), _pattern(i))))),
)
vc_at_most = define(
    "VCAtMost", [H, dimension], forall(_point, ~_shatters(H, _point, dimension + 1))
)
_near_a_member = forall(h, H(h) >> some(i, _size, distance(h, _member(i)) <= radius))
has_cover = define(
    "HasCover",
    [H, radius, _most],
    exists(
        _size,
        (_size >= 0)
        & (_size <= _most)
        & exists(_member, every(i, _size, H(_member(i))) & _near_a_member),
    ),
)
_fine = ratio(2 * exp(1), radius)
haussler = define("Haussler", [radius, dimension], 2 * power(_fine * log(_fine), dimension))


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
            [H, radius, dimension],
            given(
                [radius > 0, radius <= 1, dimension >= 0, vc_at_most(H, dimension)],
                has_cover(H, radius, haussler(radius, dimension)),
            ),
        ),
        "A class of VC dimension at most d has an r-cover of at most 2((2e/r) ln(2e/r))ᵈ of its "
        "members, for 0 < r ≤ 1 (Haussler 1992).",
    ),
}
