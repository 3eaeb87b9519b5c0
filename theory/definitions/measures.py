"""Measures of a class: its star number, its extended teaching dimension, and queries needed.

Each is a predicate, which says that the measure is at most some number. Hypotheses that give the
same labels count as one.
"""

from splitindex.theory.definitions.splitting import *
from splitindex.theory.definitions.star import N, leaf
from splitindex.theory.language import *

member, point = variable("c", INT, HYPOTHESIS), variable("z", INT, POINT)
labelling, prior = variable("ℓ", POINT, BOOL), variable("w", INT, REAL)

is_star = define(
    "IsStar",
    [S, h, n, point, leaf],
    S(h) & every(i, n, S(leaf(i)) & every(j, n, equal(differ(h, leaf(i), point(j)), equal(i, j)))),
    "h and the n leaves are in S, and among the n points z, leaf(i) differs from h at z(i) alone",
)
star_at_most = define(
    "StarAtMost",
    [S, s],
    forall([h, point, leaf], ~is_star(S, h, s + 1, point, leaf)),
    "S has star number at most s",
)

settled = define(
    "Settled",
    [S],
    forall([h, g], (S(h) & S(g)) >> forall(x, ~differ(h, g, x))),
    "S has at most one member",
)
agreeing = define(
    Notation("Agreeing", is_set=True),
    [S, labelling, t, point],
    function([g], S(g) & every(j, t, equal(label(g, point(j)), labelling(point(j))))),
    "g is a member of S that agrees with the labelling ℓ on the t points z",
)
xtd_at_most = define(
    "XTDAtMost",
    [S, t],
    forall(labelling, exists(point, settled(agreeing(S, labelling, t, point)))),
    "S has extended teaching dimension at most t: each labelling has t points that settle it",
)
td_at_most = define(
    "TDAtMost",
    [S, t],
    forall(h, S(h) >> exists(point, settled(agreeing(S, bind(x, label(h, x)), t, point)))),
    "S has teaching dimension at most t: each member's labels on some t points settle it",
)

answering = define(
    Notation("Answering", is_set=True),
    [S, x, answer],
    function([g], S(g) & equal(label(g, x), answer)),
    "g is a member of S that gives x the answer b",
)
_solved = variable("Solved", S.sort, BOOL)
_after_a_query = exists(x, _solved(answering(S, x, TRUE)) & _solved(answering(S, x, FALSE)))
SOLVED_WITHIN = iterate(i, _solved, function([S], _solved(S) | _after_a_query), settled, k)
queries_at_most = define(
    "QueriesAtMost",
    [S, k],
    SOLVED_WITHIN(S),
    "k queries, each chosen after the earlier answers, settle S whatever the answers are",
)

lists_points = define(
    "ListsPoints",
    [m, point],
    (m >= 0) & forall(x, some(j, m, equal(x, point(j)))),
    "every point is one of the m points z",
)
lists_members = define(
    "ListsMembers",
    [N, member, S],
    forall(g, S(g) >> some(i, N, equal(g, member(i)))),
    "every member of S is one of the N hypotheses c",
)
in_dispute = define(
    "InDispute",
    [N, member, x],
    some(i, N, some(j, N, differ(member(i), member(j), x))),
    "two of the N hypotheses c differ at x",
)


def over_pairs(term: Term) -> Term:
    """The sum over all i < N and j < N."""
    return total(i, N, total(j, N, term))


PRIOR = N, member, prior
PAIR_WEIGHT = prior(i) * prior(j) * distance(member(i), member(j))
PAIR_SURVIVES = equal(label(member(i), x), answer) & equal(label(member(j), x), answer)
average_distance = define(
    "AverageDistance",
    PRIOR,
    over_pairs(PAIR_WEIGHT),
    "the mean distance between two hypotheses, each of which is c(i) with chance w(i)",
)
_average_left = define(
    "AverageLeft",
    [*PRIOR, x, answer],
    over_pairs(if_else(PAIR_SURVIVES, PAIR_WEIGHT, 0)),
    "the part of the average distance that comes from pairs that both give x the answer b",
)
splits_on_average = define(
    "SplitsOnAverage",
    [*PRIOR, x, rho],
    (_average_left(*PRIOR, x, TRUE) <= (1 - rho) * average_distance(*PRIOR))
    & (_average_left(*PRIOR, x, FALSE) <= (1 - rho) * average_distance(*PRIOR)),
    "either answer at x leaves at most a share 1−ρ of the average distance",
)
