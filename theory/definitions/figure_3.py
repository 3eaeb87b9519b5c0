"""What it means for a run to follow Figure 3 (section 2.4), with any rule for breaking ties.

The run starts from the set S, whose pairs are the edges (u(i), v(i)) for i < n. It goes in
rounds k = 0, 1, ... of m draws and at most one query. Before round k of the outcome ω, the
hypotheses left are alive(ω, k) and the phase is phase(ω, k), which is T+1 once it has stopped.
If asks(ω, k), the round asks for the target's label of query(ω, k).
"""

from splitindex.theory.definitions.draws import draw, omega, other, same_past
from splitindex.theory.definitions.splitting import *
from splitindex.theory.language import *

T, L, K = (variable(name, INT) for name in "TLK")
E, cover_radius = variable("E", REAL), variable("ε0", REAL)
length = variable("Δ", INT, REAL)
alive = variable("alive", OUTCOME, INT, HYPOTHESIS, BOOL)
phase = variable("phase", OUTCOME, INT, INT)
asks = variable("asks", OUTCOME, INT, BOOL)
query = variable("query", OUTCOME, INT, POINT)

joins = (equal(u(i), h) & equal(v(i), g)) | (equal(u(i), g) & equal(v(i), h))
NO_PAIR_MISSING = forall([h, g], given([S(h), S(g), ~equal(h, g)], some(i, n, joins)))
ALL_PAIRS = define(
    "AllPairs",
    [],
    edges_in(*Q, S) & NO_PAIR_MISSING & distinct_pairs(*Q),
    "the edges lie in S, and join every two of its members once",
)

drawn = define("Drawn", [omega, k, j], draw(omega, k * m + j), "the j-th point drawn in round k")
running = define(
    "Running", [omega, k], phase(omega, k) <= T, "the run has not stopped before round k"
)
in_q = define(
    "InQ",
    [omega, k, t, i],
    alive(omega, k, u(i)) & alive(omega, k, v(i)) & (distance(u(i), v(i)) > length(t)),
    "before round k, both ends of edge i are alive and over Δ(t) apart",
)
edges = define(
    "Edges",
    [omega, k, t],
    count(i, n, in_q(omega, k, t, i)),
    "the number of edges longer than Δ(t) that are left before round k",
)


def q_size(outcome: Term, round_: Operand) -> Term:
    """|Q| before that round."""
    return edges(outcome, round_, phase(outcome, round_))


def left_by(outcome: Term, point: Term, answer: Term) -> Term:
    """Whether edge i is in Q before round k, and survives that answer."""
    return in_q(outcome, k, phase(outcome, k), i) & survives(i, point, answer)


left = define(
    "MostLeft",
    [omega, k, x],
    greatest(*(count(i, n, left_by(omega, x, answer)) for answer in (TRUE, FALSE))),
    "the number of edges that the worse answer at x leaves in round k",
)

_left_by_query = left(omega, k, query(omega, k))
QUERIES_THE_BEST = all_of(
    some(j, m, equal(query(omega, k), drawn(omega, k, j))),
    every(j, m, _left_by_query <= left(omega, k, drawn(omega, k, j))),
    (_left_by_query < q_size(omega, k)) >> asks(omega, k),
)
chooses = define(
    "Chooses",
    [omega, k],
    (running(omega, k) >> QUERIES_THE_BEST) & (asks(omega, k) >> running(omega, k)),
    "round k queries a drawn point whose worse answer leaves fewest edges",
)
contradicted = asks(omega, k) & differ(target, h, query(omega, k))
keeps = define(
    "Keeps",
    [omega, k],
    forall(h, equal(alive(omega, k + 1, h), alive(omega, k, h) & ~contradicted)),
    "round k removes just the hypotheses that its answer contradicts",
)
advances = define(
    "Advances",
    [omega, k, s],
    all_of(
        s <= phase(omega, k),
        phase(omega, k) <= T + 1,
        every(t, phase(omega, k), (t >= s) >> equal(edges(omega, k, t), 0)),
        running(omega, k) >> (q_size(omega, k) > 0),
    ),
    "before round k, the phase is the first from s on that has an edge left",
)

STARTS = define(
    "Starts",
    [],
    forall(omega, forall(h, equal(alive(omega, 0, h), S(h))) & advances(omega, 0, 1)),
    "every run starts from all of S, in the first phase that has an edge",
)
ONE_ROUND = chooses(omega, k) & keeps(omega, k) & advances(omega, k + 1, phase(omega, k))
ROUNDS = define(
    "Rounds",
    [],
    forall([omega, k], (k >= 0) >> ONE_ROUND),
    "each round chooses a query, keeps what agrees, and moves on",
)
SAME_QUERY = equal(query(omega, k), query(other, k)) & equal(asks(omega, k), asks(other, k))
NO_FORESIGHT = define(
    "NoForesight",
    [],
    forall([omega, other, k], given([k >= 0, same_past(omega, other, (k + 1) * m)], SAME_QUERY)),
    "a round's query does not depend on later draws",
)
PARTS = ALL_PAIRS, STARTS, ROUNDS, NO_FORESIGHT
FIGURE_3 = define("Figure3", [], all_of(*PARTS), "the runs follow Figure 3")

accurate = define(
    "Accurate",
    [omega, k, epsilon],
    exists(h, alive(omega, k, h))
    & forall(h, alive(omega, k, h) >> (distance(target, h) <= epsilon)),
    "some hypothesis is alive before round k, and all that are alive are within ε of the target",
)
succeeds = define(
    "Succeeds",
    [omega, epsilon],
    ~running(omega, K) & accurate(omega, K, epsilon),
    "the run has stopped within K rounds, and is accurate",
)
success_chance = define(
    "SuccessChance",
    [epsilon],
    probability(omega, succeeds(omega, epsilon)),
    "the chance that the run succeeds",
)
