"""What holds of every run of Figure 3, whatever is drawn.

Here g is the target's neighbour in S. The lemmas rest on `SETTING`, which `theorem` then
proves from the premises of each form of the theorem.
"""

from functools import cache

from splitindex.theory.claims.theorem_4 import BALLS_SPLIT
from splitindex.theory.definitions import *
from splitindex.theory.definitions.figure_3 import (
    FIGURE_3,
    NO_FORESIGHT,
    NO_PAIR_MISSING,
    ROUNDS,
    STARTS,
    E,
    K,
    L,
    T,
    accurate,
    advances,
    alive,
    chooses,
    cover_radius,
    edges,
    in_q,
    keeps,
    length,
    phase,
    running,
)
from splitindex.theory.definitions.schedule import IS_PHASE
from splitindex.theory.library.sums import count_sees
from splitindex.theory.tactics import *

RANGES = all_of(T >= 1, m >= 0, rho > 0, tau <= 1, cover_radius >= 0)
ENOUGH_ROUNDS = all_of(n <= E, L >= 1, log(E) < rho * L, equal(K, T * L))
LENGTHS = forall(
    t,
    IS_PHASE
    >> all_of(
        length(t) >= 0,
        equal(t, 1) >> (4 * length(t) >= 1),
        (t > 1) >> (length(t - 1) + cover_radius <= 4 * length(t)),
    ),
)
LAST_LENGTH = length(T) + cover_radius <= epsilon
NEAR = distance(target, g) <= cover_radius
IN_CLASS = H(target) & forall(h, S(h) >> H(h))
SETTING = FIGURE_3, RANGES, ENOUGH_ROUNDS, LENGTHS, LAST_LENGTH, NEAR, S(g), IN_CLASS, BALLS_SPLIT


@cache
def described(part: Term) -> Theorem:
    """One conjunct of the description of a run."""
    return by(part, assume(FIGURE_3))


def in_each_round(formula: Term, outcome: Term = omega) -> Theorem:
    """k ≥ 0 ⇒ this part of what round k does."""
    return by((k >= 0) >> formula, use(described(ROUNDS), outcome, k))


@cache
def at_the_start(outcome: Term = omega) -> tuple[Theorem, Theorem]:
    """Who is alive at first, and the first phase."""
    both = use(described(STARTS), outcome)
    return by(both.conclusion.args[0], both), by(advances(outcome, 0, 1), both)


@cache
def moves_on(outcome: Term = omega) -> Theorem:
    return in_each_round(advances(outcome, k + 1, phase(outcome, k)), outcome)


@cache
def keeping(hypothesis: Term, outcome: Term = omega) -> Theorem:
    """k ≥ 0 ⇒ the hypothesis outlives round k just if it is alive, and not contradicted."""
    rule = keeps(outcome, k)
    case = discharge(rule, use(assume(rule), hypothesis))
    return by((k >= 0) >> case.conclusion.args[1], case, in_each_round(rule, outcome))


@cache
def choosing() -> Theorem:
    return in_each_round(chooses(omega, k))


@cache
def pairs_are_counted() -> Theorem:
    return by(n >= 0, described(edges_in(*Q, S)))


def lengths_at(time: Operand) -> Theorem:
    return use(assume(LENGTHS), time)


@cache
def no_length(hypothesis: Term) -> Theorem:
    return averaged(x, equal(indicator(differ(hypothesis, hypothesis, x)), 0))


@cache
def phases_are_numbered() -> Theorem:
    """∀k ≥ 0: the phase is one of 1, ..., T+1."""
    numbered = (phase(omega, k) >= 1) & (phase(omega, k) <= T + 1)
    return by_induction(k, numbered, at_the_start()[1], moves_on())


def counts_fall(time: Term) -> Theorem:
    """No round adds an edge."""
    before, after = (indicator(in_q(omega, round_, time, i)) for round_ in (k, k + 1))
    fewer = summed(i, n, after <= before, keeping(u(i)), keeping(v(i)), assume(k >= 0))
    falls = edges(omega, k + 1, time) <= edges(omega, k, time)
    some_left = summed(i, n, after >= 0)
    goal = (k >= 0) >> (falls & (edges(omega, k + 1, time) >= 0))
    return by(goal, discharge(k >= 0, fewer), some_left, pairs_are_counted())


@cache
def diameter_invariant() -> Theorem:
    """∀h, f: after phase t, any two hypotheses that are alive are within Δ_t."""
    last = phase(omega, k) - 1
    emptied = by_induction(
        k,
        (last >= 1) >> equal(edges(omega, k, last), 0),
        at_the_start()[1],
        moves_on(),
        counts_fall(last),
        at=[phase(omega, 0) - 1, phase(omega, k + 1) - 1],
        name="no edge of the last finished phase is left",
    )
    from_start = for_all(
        [h, k],
        use(by_induction(k, alive(omega, k, h) >> S(h), use(at_the_start()[0], h), keeping(h)), k),
    )
    both = [k >= 0, last >= 1, alive(omega, k, h), alive(omega, k, f)]
    symmetric = averaged(x, equal(indicator(differ(h, f, x)), indicator(differ(f, h, x))))
    close = by(
        given(both, distance(h, f) <= length(last)),
        use(emptied, k),
        use(from_start, h, k),
        use(from_start, f, k),
        use(described(NO_PAIR_MISSING), h, f),
        generalise(j, count_sees(bind(i, in_q(omega, k, last, i)), n, j)),
        symmetric,
        no_length(h),
        lengths_at(last),
        use(phases_are_numbered(), k),
        pairs_are_counted(),
        at=[],
        name="the diameter invariant: after phase t, the hypotheses left are within Δ(t)",
    )
    return for_all([h, f], close)


@cache
def near_the_target() -> Theorem:
    """∀h: while g is alive, what is alive after phase t is within Δ_t + ε₀ of the target."""
    last = phase(omega, k) - 1
    both = [k >= 0, last >= 1, alive(omega, k, g), alive(omega, k, h)]
    detour = averaged(
        x,
        indicator(differ(target, h, x))
        <= indicator(differ(target, g, x)) + indicator(differ(g, h, x)),
    )
    near = by(
        given(both, distance(target, h) <= length(last) + cover_radius),
        use(diameter_invariant(), g, h),
        detour,
        assume(NEAR),
        name="while the target's neighbour g is alive, they are within Δ(t) + ε₀ of the target",
    )
    return generalise(h, near)


@cache
def final_error() -> Theorem:
    stopped = [k >= 0, ~running(omega, k), alive(omega, k, g)]
    return by(
        given(stopped, accurate(omega, k, epsilon)),
        near_the_target(),
        use(phases_are_numbered(), k),
        assume(LAST_LENGTH),
        assume(RANGES),
        at=[g],
        name="the final error: if g is alive at the end, every output is within ε",
    )


SAME_MEMBERS = forall(h, equal(alive(omega, k, h), alive(other, k, h)))
SAME_STATE = SAME_MEMBERS & equal(phase(omega, k), phase(other, k))


def _same_phase(round_: Operand, since: Operand, since_other: Operand) -> Theorem:
    """The same members and the same earlier phase make the same phase."""
    same = forall(h, equal(alive(omega, round_, h), alive(other, round_, h)))
    ends = [use(assume(same), end(i)) for end in (u, v)]
    here, there = (indicator(in_q(outcome, round_, t, i)) for outcome in (omega, other))
    counts = generalise(t, summed(i, n, equal(here, there), *ends))
    both = [advances(omega, round_, since), advances(other, round_, since_other)]
    phases = phase(omega, round_), phase(other, round_)
    goal = given([*both, equal(since, since_other), as_term(since) >= 0], equal(*phases))
    return discharge(same, by(goal, counts, pairs_are_counted(), at=phases))


@cache
def state_depends_on_the_past() -> Theorem:
    """∀k ≥ 0: outcomes with the same coins and the same first km draws have the same state."""
    earlier, later = (same_past(omega, other, rounds * m) for rounds in (k, k + 1))
    same_query = use(described(NO_FORESIGHT), omega, other, k)
    next_members = forall(h, equal(alive(omega, k + 1, h), alive(other, k + 1, h)))
    kept = [generalise(h, keeping(h, outcome)) for outcome in (omega, other)]
    first = [at_the_start(outcome) for outcome in (omega, other)]
    first_members = forall(h, equal(alive(omega, 0, h), alive(other, 0, h)))
    return by_induction(
        k,
        earlier >> SAME_STATE,
        by(first_members, first[0][0], first[1][0], at=[]),
        first[0][1],
        first[1][1],
        _same_phase(0, 1, 1),
        by(later >> earlier, by(m >= 0, assume(RANGES)), at=[]),
        by(given([k >= 0, later, SAME_MEMBERS], next_members), same_query, *kept, at=[]),
        moves_on(omega),
        moves_on(other),
        use(phases_are_numbered(), k),
        _same_phase(k + 1, phase(omega, k), phase(other, k)),
        name="the state before a round depends only on the coins and the earlier draws",
    )
