"""The decay of the edges: if each round draws a ρ-splitter, the run stops within K rounds."""

from splitindex.theory.claims.theorem_4 import ALWAYS_HIT, hit
from splitindex.theory.definitions import *
from splitindex.theory.definitions.figure_3 import *
from splitindex.theory.library.exponentials import in_logs, log_below_tangent
from splitindex.theory.library.probability import ranges
from splitindex.theory.proofs.theorem_4.runs import NOW, in_setting, one_round, state_is_sound
from splitindex.theory.tactics import *

_BEFORE, _AFTER = q_size(omega, k), edges(omega, k + 1, NOW)
_A_HIT = k >= 0, running(omega, k), hit(omega, k)


@lemma(states=given([*_A_HIT, _AFTER > 0], log(_AFTER) <= log(_BEFORE) - rho))
def hit_shrinks(goal: Term) -> Theorem:
    """A round that draws a ρ-splitter empties Q, or lowers ln |Q| by ρ."""
    proof, point, share = in_setting(goal), query(omega, k), (1 - rho) * _BEFORE
    proof.have("", _BEFORE > 0, state_is_sound)
    proof.calculate("", share < _BEFORE)
    good_query = asks(omega, k) & (left(omega, k, point) <= share)
    proof.have("the query is as good as the splitter, so it is asked", good_query, one_round)
    for b in TRUE, FALSE:
        kept = equal(label(target, point), b) >> (count(i, n, left_by(omega, point, b)) >= _AFTER)
        proof.count("what stays survives the answer", kept, one_round, at=[u(i), v(i)])
    proof.have("so Q shrinks by the factor 1 − ρ", share >= _AFTER)
    proof.calculate("", 1 - rho > 0)
    return proof.conclude("take logarithms", in_logs(share >= _AFTER), log_below_tangent(1 - rho))


spent = define(
    "Spent",
    [omega, k],
    k - (NOW - 1) * L,
    "how far round k is into its phase, had each earlier phase taken all its L rounds",
)
decayed = define(
    "Decayed",
    [omega, k],
    log(_BEFORE) <= log(E) - rho * spent(omega, k),
    "ln |Q| has fallen from ln E by ρ for each round spent",
)
_AFRESH = (spent(omega, k) <= 0) >> decayed(omega, k)
_IN_TIME = decayed(omega, k) >> (spent(omega, k) < L)


@lemma(k, states=given([k >= 0, running(omega, k)], _AFRESH & _IN_TIME))
def room_to_decay(goal: Term) -> Theorem:
    """Q need not have decayed before a round is spent, and it cannot decay for L rounds."""
    proof, sizes = in_setting(goal), (_BEFORE >= 1, _BEFORE <= E)
    proof.have("Q has between 1 and E edges", all_of(*sizes), state_is_sound, *ranges(_BEFORE))
    proof.have("", (log(_BEFORE) >= 0) & (log(_BEFORE) <= log(E)), in_logs(*sizes))
    proof.calculate("and ρL > ln E", proof.goal)
    return proof.qed("")


@lemma(states=given([*_A_HIT, decayed(omega, k), running(omega, k + 1)], decayed(omega, k + 1)))
def decay_goes_on(goal: Term) -> Theorem:
    """A round that draws a ρ-splitter keeps up the decay."""
    proof, then = in_setting(goal), phase(omega, k + 1)
    proof.have("", (then >= NOW) & (q_size(omega, k + 1) > 0), one_round)
    falls = log(q_size(omega, k + 1)) <= log(_BEFORE) - rho
    proof.have("", equal(then, NOW) >> falls, hit_shrinks)
    proof.calculate("within a phase, ln |Q| falls by ρ", equal(then, NOW) >> proof.goal)
    proof.have("", spent(omega, k) + 1 <= L, room_to_decay)
    proof.calculate("a new phase begins in time", (then >= NOW + 1) >> (spent(omega, k + 1) <= 0))
    return proof.qed("", room_to_decay(k + 1))


@lemma(states=ALWAYS_HIT >> ~running(omega, K))
def stops_in_time(goal: Term) -> Theorem:
    """If every round draws a ρ-splitter, the run stops within K = TL rounds."""
    proof = in_setting(goal)
    proof.have("", phase(omega, 0) >= 1, state_is_sound(omega, 0))
    proof.calculate("", spent(omega, 0) <= 0)
    proof.have("", (k >= 0) >> (running(omega, k + 1) >> running(omega, k)), one_round)
    decay = given([k <= K, running(omega, k)], decayed(omega, k))
    proof.induct("the edges decay", k, decay, room_to_decay(0), decay_goes_on)
    late = running(omega, K) >> (spent(omega, K) >= L)
    proof.calculate("a run that goes on after K rounds is late", late, last=0)
    return proof.conclude("", room_to_decay(K), at=[K])
