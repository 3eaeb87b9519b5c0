"""What holds of every run of Figure 3, whatever is drawn.

The lemmas rest on `SETTING`, which `theorem` proves from the premises of each form of the theorem.
"""

from splitindex.theory.definitions import *
from splitindex.theory.definitions.figure_3 import *
from splitindex.theory.definitions.schedule import IS_PHASE
from splitindex.theory.library.metric import symmetry, triangle
from splitindex.theory.library.sums import count_sees
from splitindex.theory.proofs.theorem_4.constants import BOUNDS, LENGTHS, suffice
from splitindex.theory.tactics import *

NEAR = distance(target, g) <= cover_radius
setting = define(
    "Setting",
    [g, cover_radius],
    FIGURE_3 & suffice(cover_radius) & NEAR,
    "the runs follow Figure 3, the constants suffice, and g is within ε0 of the target",
)
SETTING = setting(g, cover_radius)
NOW = phase(omega, k)


def from_setting(part: Term) -> Theorem:
    return by(part, assume(SETTING))


def in_setting(goal: Term) -> Proof:
    """A proof that knows the setting's bounds on numbers."""
    return Proof(goal, *map(from_setting, [*BOUNDS, NEAR, n >= 0]))


@lemma(omega, k, states=(k >= 0) >> ONE_ROUND)
def one_round(goal: Term) -> Theorem:
    """Round k chooses a query, keeps what agrees with the answer, and moves on."""
    return by(goal, use(from_setting(ROUNDS), omega, k))


_SOUND = all_of(
    NOW >= 1,
    NOW <= T + 1,
    running(omega, k) >> (q_size(omega, k) > 0),
    forall(h, alive(omega, k, h) >> S(h)),
)


@lemma(omega, k, states=(k >= 0) >> _SOUND)
def state_is_sound(goal: Term) -> Theorem:
    """The phase is from 1 to T+1, Q is not empty until the run stops, and what is alive is in S."""
    return by_induction(k, _SOUND, from_setting(STARTS), one_round(), at=[omega])


_BOTH_ALIVE, _CLOSE = alive(omega, k, g) & alive(omega, k, h), distance(g, h) <= length(t)


@lemma(k, states=given([k >= 0, IS_PHASE, equal(edges(omega, k, t), 0), _BOTH_ALIVE], _CLOSE))
def no_edge_left(goal: Term) -> Theorem:
    """If no edge longer than Δ(t) is left, what is alive together with g is within Δ(t) of it."""
    proof, counted = in_setting(goal), count_sees(bind(i, in_q(omega, k, t, i)), n, j)
    proof.have("", S(g) & S(h) & (length(t) >= 0), state_is_sound, from_setting(LENGTHS))
    proof.have("no pair is in Q", every(i, n, ~in_q(omega, k, t, i)), generalise(j, counted))
    pair = use(from_setting(NO_PAIR_MISSING), g, h)
    return proof.conclude("and g and h are one of the pairs", pair, symmetry(g, h))


_NEAR_THE_TARGET = distance(target, h) <= length(t) + cover_radius


@lemma(k, t, h, states=given([k >= 0, IS_PHASE, t < NOW, _BOTH_ALIVE], _NEAR_THE_TARGET))
def diameter_invariant(goal: Term) -> Theorem:
    """While g is alive, what is alive after phase t is within Δ(t) + ε₀ of the target."""
    proof, ended = in_setting(goal), given([t < NOW, _BOTH_ALIVE], _CLOSE)
    proof.know(from_setting(STARTS), one_round, no_edge_left(0), no_edge_left(k + 1))
    proof.induct("a phase ends with no edge left, and nothing comes back to life", k, ended)
    detour = triangle(target, h, g), symmetry(target, g)
    return proof.conclude("go from the target to h by way of g", *detour, at=[k])


_ENDS_WITH_G = SETTING, k >= 0, ~running(omega, k), alive(omega, k, g)


@lemma(g, cover_radius, k, states=given(_ENDS_WITH_G, accurate(omega, k, epsilon)))
def final_error(goal: Term) -> Theorem:
    """If g is alive when the run stops, every output is within ε of the target."""
    near = generalise(h, diameter_invariant(k, T, h))
    return in_setting(goal).qed("phase T is over, and Δ(T) + ε₀ ≤ ε", near, at=[g])


_SAME_MEMBERS = forall(h, equal(alive(omega, k, h), alive(other, k, h)))
_SAME_PHASE = equal(NOW, phase(other, k))
same_state = define(
    "SameState",
    [omega, other, k],
    _SAME_MEMBERS & _SAME_PHASE,
    "before round k, the two outcomes have the same hypotheses alive and the same phase",
)
_BOTH_ADVANCE = s >= 0, advances(omega, k, s), advances(other, k, s)


@lemma(k, s, states=given([_SAME_MEMBERS, *_BOTH_ADVANCE], _SAME_PHASE))
def same_phase(goal: Term) -> Theorem:
    """Two runs that have the same hypotheses alive move from phase s to the same phase."""
    proof, same = in_setting(goal), equal(edges(omega, k, t), edges(other, k, t))
    proof.count("they have the same edges", forall(t, same), at=[u(i), v(i)])
    return proof.conclude("so the same phase is the first to have one", at=[NOW, phase(other, k)])


_ALIKE = k >= 0, same_state(omega, other, k), same_past(omega, other, (k + 1) * m)


@lemma(states=given(_ALIKE, same_state(omega, other, k + 1)))
def state_stays_the_same(goal: Term) -> Theorem:
    """A round that draws the same points from the same state leads to the same state."""
    proof, rounds = in_setting(goal), (one_round(), one_round(other, k))
    proof.have("it asks the same", SAME_QUERY, use(from_setting(NO_FORESIGHT), omega, other, k))
    proof.have("so it keeps the same", bind(k, _SAME_MEMBERS)(k + 1), *rounds)
    return proof.qed("and moves on alike", *rounds, same_phase(k + 1, NOW), state_is_sound())


_DECIDED = same_past(omega, other, k * m) >> same_state(omega, other, k)


@lemma(k, states=(k >= 0) >> _DECIDED)
def past_decides_state(goal: Term) -> Theorem:
    """The state before a round depends only on the coins and the earlier draws."""
    proof, later = in_setting(goal), same_past(omega, other, (k + 1) * m)
    proof.have("", later >> same_past(omega, other, k * m))
    proof.have("at first", same_state(omega, other, 0), from_setting(STARTS), same_phase(0, 1))
    proof.induct("and after each round", k, _DECIDED, state_stays_the_same)
    return proof.conclude("")
