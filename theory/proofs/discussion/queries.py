"""The queries needed lie between the extended teaching dimension t and t·⌈lg N⌉ (Hegedüs 1995)."""

from splitindex.theory.definitions import *
from splitindex.theory.definitions.measures import *
from splitindex.theory.library.exponentials import (
    exp_monotone,
    log_monotone,
    log_of_one,
    log_of_two,
    power_of_successor,
    power_of_zero_exponent,
    ratio_times_divisor,
)
from splitindex.theory.library.subfamilies import appended
from splitindex.theory.library.sums import count_sees
from splitindex.theory.tactics import *

V, W = variable("V", HYPOTHESIS, BOOL), variable("W", HYPOTHESIS, BOOL)
q, _most = variable("q", INT), variable("B", REAL)
within = define("PartOf", [V, S], forall(g, V(g) >> S(g)), "V is a part of S")
members_in = define(
    "Members", [V], count(i, N, V(member(i))), "how many of the N hypotheses c are in V"
)
_STEP, _START, _ = SOLVED_WITHIN.args


def _after_asking(point: Term, budget: Term) -> Term:
    return all_of(*(queries_at_most(answering(V, point, b), budget) for b in (TRUE, FALSE)))


@lemma(V, states=equal(queries_at_most(V, 0), settled(V)))
def no_query(goal: Term) -> Theorem:
    """With no query, V must be settled already."""
    return by(goal, iterate_start(_STEP, _START, 0, V))


_ONE_MORE = queries_at_most(V, k) | exists(x, _after_asking(x, k))


@lemma(V, k, states=(k >= 0) >> equal(queries_at_most(V, k + 1), _ONE_MORE))
def one_more_query(goal: Term) -> Theorem:
    """k+1 queries are enough if k are, or if k are after either answer at some point."""
    return by(goal, iterate_step(_STEP, _START, k, V))


_SPARE = given([q >= 0, queries_at_most(V, q)], queries_at_most(V, q + k))


@lemma(V, q, k, states=(k >= 0) >> _SPARE)
def spare_queries(goal: Term) -> Theorem:
    """More queries do no harm."""
    return by_induction(k, _SPARE, one_more_query(V, q + k))


@lemma(V, W, states=given([within(V, W), settled(W)], settled(V)))
def settled_part(goal: Term) -> Theorem:
    """A part of a settled set is settled."""
    return by(goal, at=[])


def _specified(members: Term, size: Operand) -> Term:
    return exists(point, settled(agreeing(members, labelling, size, point)))


def settle(proof: Proof, name: str, labels: Term) -> None:
    """Let z be t points on which these labels settle S, given the premise on its XTD."""
    some_points = bind(labelling, _specified(S, t))(labels)
    proof.obtain(point, proof.step(name, some_points, use(assume(xtd_at_most(S, t)), labels)))


_FOLLOWS = bind(k, forall(V, queries_at_most(V, k) >> _specified(V, k)))


def _one_more_point(members: Term, last: Term) -> Theorem:
    """k points for these members, which include all of V that agree at `last`, give k+1 for V."""
    proof = Proof(given([k >= 0, _specified(members, k)], _specified(V, k + 1)))
    proof.obtain(point, assume(_specified(members, k)))
    longer = appended(point, k, last)
    left, before = agreeing(V, labelling, k + 1, longer), agreeing(members, labelling, k, point)
    part = by(within(left, before), assume(k >= 0), at=[k])
    found = proof.step("", settled(left), part, settled_part(left, before))
    return proof.qed("", by(proof.goal, found, at=[longer]))


@lemma(S, k, states=given([k >= 0, queries_at_most(S, k)], xtd_at_most(S, k)))
def queries_specify(goal: Term) -> Theorem:
    """Answer each query as a labelling does. The k points asked then settle the class."""
    left = agreeing(V, labelling, 0, point)
    at_first = by(settled(V) >> settled(left), settled_part(left, V), by(within(left, V), at=[]))
    none = by(settled(left) >> _specified(V, 0), at=[point])
    base = generalise(V, by(queries_at_most(V, 0) >> _specified(V, 0), no_query(), at_first, none))

    step = Proof(given([k >= 0, _FOLLOWS(k)], _FOLLOWS(k + 1)))
    so_far, asked_first = assume(_FOLLOWS(k)), answering(V, x, labelling(x))
    early = queries_at_most(V, k) >> step.goal
    step.know(
        step.step("a needless point does no harm", early, use(so_far, V), _one_more_point(V, x))
    )
    asking = step.step(
        "add the first query to the points that follow the labelling's answer",
        _after_asking(x, k) >> step.goal,
        use(so_far, asked_first),
        _one_more_point(asked_first, x),
    )
    step.know(by(exists(x, _after_asking(x, k)) >> step.goal, generalise(x, asking), at=[]))
    always = by_induction(k, _FOLLOWS(k), base, step.qed("", one_more_query()))
    proof = Proof(goal)
    return proof.qed("", use(proof.step("", _FOLLOWS(k), use(always, k)), S))


_LISTED = N >= 0, lists_members(N, member, S)


@lemma(V, states=given([*_LISTED, within(V, S), members_in(V) <= 1], settled(V)))
def one_is_settled(goal: Term) -> Theorem:
    """A set with at most one of the listed hypotheses is settled."""
    proof = Proof(goal)
    proof.choose("", s, in_range(s, N) & equal(h, member(s)))
    proof.choose("", t, in_range(t, N) & equal(g, member(t)))
    first, second = (bind(i, V(member(i)) & equal(i, place)) for place in (s, t))
    both = count(i, N, first(i)) + count(i, N, second(i))
    proof.count("", ~equal(s, t) >> (both <= members_in(V)))
    return proof.qed("two would both be counted", count_sees(first, N, s), count_sees(second, N, t))


def _solves(most: Operand, budget: Operand) -> Term:
    return forall(V, given([within(V, S), members_in(V) <= most], queries_at_most(V, budget)))


_MINORITY = answering(V, x, ~labelling(x))
_IS_MAJORITY = forall(x, members_in(_MINORITY) <= _most)
_SETTLES = settled(agreeing(S, labelling, t, point))
_AGREES = equal(label(g, point(j)), labelling(point(j)))
_ASKED = forall(g, W(g) >> (V(g) & every(j, t, (j >= k) >> _AGREES)))
"""W is what is left of V once all but the first k points have had ℓ's answer."""
_FINISHES = forall(W, _ASKED >> queries_at_most(W, q + k))
_ROUND = N >= 0, q >= 0, _solves(_most, q), within(V, S), _IS_MAJORITY, _SETTLES


@lemma(labelling, states=given([*_ROUND, t >= 0], queries_at_most(V, q + t)))
def one_round(goal: Term) -> Theorem:
    """Ask t points that settle a labelling ℓ, until an answer is not ℓ's and leaves few members."""
    proof, asked = Proof(goal), function([W, k], _ASKED)
    finishes, inside = bind(k, _FINISHES), assume(within(V, S))

    specified = agreeing(S, labelling, t, point)
    base = Proof(finishes(0), assume(_SETTLES), assume(q >= 0))
    base.know(by(within(W, specified), assume(asked(W, 0)), inside, at=[]))
    all_agree = base.qed(
        "if all t answers are ℓ's, one member is left",
        settled_part(W, specified),
        no_query(W),
        spare_queries(W, 0, q),
    )

    step = Proof(
        given([k >= 0, k < t, finishes(k)], finishes(k + 1)), assume(N >= 0), assume(q >= 0)
    )
    here, so_far = point(k), assume(asked(W, k + 1))
    same, other = answering(W, here, labelling(here)), answering(W, here, ~labelling(here))
    go_on = use(assume(finishes(k)), same), by(asked(same, k), so_far, at=[])
    step.know(step.step("after ℓ's answer, go on", queries_at_most(same, q + k), *go_on))
    minority = members_in(answering(V, here, ~labelling(here)))
    part_of_v = by(W(member(i)) >> V(member(i)), use(so_far, member(i)))
    fewer = termwise(Sum(i, N), members_in(other) <= minority, part_of_v, at=None)
    few = step.step("", members_in(other) <= _most, *fewer, use(assume(_IS_MAJORITY), here))
    solved = use(assume(_solves(_most, q)), other), by(within(other, S), so_far, inside, at=[])
    name, spare = "the other answer leaves few members", spare_queries(other, q, k)
    step.know(step.step(name, queries_at_most(other, q + k), few, *solved, spare))
    after = function([V, x], _after_asking(x, q + k))
    found = by(exists(x, after(W, x)), step.step("", after(W, here)), at=[here])
    one_more = step.qed("", found, one_more_query(W, q + k))

    always = by_induction(k, (k <= t) >> _FINISHES, all_agree, one_more)
    at_last = proof.step("", finishes(t), use(always, t))
    return proof.qed("", use(at_last, V), by(asked(V, t), at=[]))


_HALVES = N >= 0, q >= 0, t >= 0, xtd_at_most(S, t), _solves(_most, q)


@lemma(_most, q, states=given(_HALVES, _solves(2 * _most, q + t)))
def halving(goal: Term) -> Theorem:
    """t more queries cope with twice as many members."""
    proof = Proof(goal)
    majority = bind(x, members_in(answering(V, x, TRUE)) > _most)
    minority = function([labelling], _IS_MAJORITY)(majority)
    ones, zeros = (members_in(answering(V, x, b)) for b in (TRUE, FALSE))
    sides = termwise(Sum(i, N), ones + zeros <= members_in(V), at=None)
    with proof.showing("an answer against that labelling leaves few members", minority) as inner:
        inner.know(inner.step("", inner.goal, *sides))
    name = "label with 1 where over B members of V do, and take t points that settle S"
    settle(proof, name, majority)
    return proof.qed("", one_round(majority))


_ROUNDS = ceiling(lg(N))


@lemma(states=(N >= 1) >> ((_ROUNDS >= 0) & (power(2, _ROUNDS) >= N)))
def enough_rounds(goal: Term) -> Theorem:
    """N is at most 2^⌈lg N⌉."""
    proof = Proof(goal)
    proof.know(log_of_two, ratio_times_divisor(log(N), log(2)))
    proof.have("", log(N) >= 0, log_monotone(1, N), log_of_one)
    proof.have("", lg(N) <= _ROUNDS)
    proof.know(algebra((_ROUNDS >= 0) & (_ROUNDS * log(2) >= log(N)), *proof.known))
    return proof.qed("", exp_monotone(log(N), _ROUNDS * log(2)), exp_of_log(N))


def prove_halving(statement: Term) -> Theorem:
    proof, solves = Proof(statement), bind(k, _solves(power(2, k), t * k))
    first = Proof(solves(0), *proof.known)
    base = first.qed(
        "one member needs no query", one_is_settled(), no_query(), power_of_zero_exponent(2)
    )
    step = proof.step(
        "each round of t queries halves the members",
        given([k >= 0, solves(k)], solves(k + 1)),
        halving(power(2, k), t * k),
        power_of_successor(2, k),
        algebra(given([t >= 0, k >= 0], t * k >= 0)),
    )
    always = by_induction(k, solves(k), base, step)
    proof.know(enough_rounds)
    at_last = proof.step("⌈lg N⌉ rounds cope with N", solves(_ROUNDS), use(always, _ROUNDS))
    proof.count("", members_in(S) <= N)
    return proof.qed("", use(at_last, S), by(within(S, S), at=[]))
