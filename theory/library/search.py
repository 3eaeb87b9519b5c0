"""Binary search is quick, ends between a no and a yes, and reads only what it asks."""

from splitindex.theory.definitions import *
from splitindex.theory.definitions.search import *
from splitindex.theory.language.syntax import expose
from splitindex.theory.library.exponentials import (
    exp_monotone,
    log_monotone,
    log_of_one,
    log_of_two,
    power_of_successor,
    power_of_zero_exponent,
    quotients,
)
from splitindex.theory.library.sums import count_bounds, one_more
from splitindex.theory.tactics import *

q, a, other_says = place_wanted, variable("a", REAL), variable("B", INT, BOOL)
_FIRST = first(says, n)
_IS_FIRST = in_range(_FIRST, n + 1) & every(i, _FIRST, ~says(i)) & ((n > _FIRST) >> says(_FIRST))


def _unrolled(iteration: Term, *at: Term) -> list[Theorem]:
    step, start, steps = expose(iteration).args
    return [iterate_start(step, start, 0, *at), iterate_step(step, start, steps, *at)]


@lemma(says, n, states=(n >= 0) >> _IS_FIRST)
def first_is_least(goal: Term) -> Theorem:
    """No index before the first has the property. The first has it, unless it is n."""
    return by_induction(n, _IS_FIRST, *_unrolled(_FIRST), at=[])


_FIRST_OTHER = first(other_says, n)
_SEEN = any_of(t > _FIRST, t > _FIRST_OTHER, t >= n)
_ALIKE = every(i, t, equal(says(i), other_says(i)))


@lemma(says, other_says, n, t, states=given([n >= 0, _ALIKE, _SEEN], equal(_FIRST, _FIRST_OTHER)))
def same_first(goal: Term) -> Theorem:
    """The first index with a property does not depend on the later ones."""
    proof = Proof(goal, first_is_least(says, n), first_is_least(other_says, n))
    return proof.conclude("", at=[_FIRST, _FIRST_OTHER])


def _place(index: Term, size: Operand = n) -> Term:
    return place(candidate, key_of, size, index)


def _counting(*indices: Term) -> list[Theorem]:
    earlier = (indicator(candidate(j) & precedes(j, index)) for index in indices)
    return sum_rules(j, n, indicator(candidate(j)), *earlier)


_I_COUNTS = indicator(in_range(i, n) & candidate(i))
_RISES = all_of(
    _place(i) >= 0,
    _place(i) + _I_COUNTS <= CANDIDATES,
    precedes(i, k) >> (_place(i) + _I_COUNTS <= _place(k)),
)


@lemma(*ORDERED, i, k, states=(n >= 0) >> _RISES)
def places_rise(goal: Term) -> Theorem:
    """A candidate's place is below the number of candidates, and below that of a later one."""
    return by_induction(n, _RISES, *_counting(i, k))


def _is_in_place(index: Term, wanted: Term, size: Operand = n) -> Term:
    return candidate(index) & equal(_place(index, size), wanted)


_ALL_TAKEN = every(q, CANDIDATES, some(k, n, _is_in_place(k, q)))


@lemma(*ORDERED, states=(n >= 0) >> _ALL_TAKEN)
def places_are_taken(goal: Term) -> Theorem:
    """Each place has a candidate."""
    proof, taken = Proof(TRUE, *_counting(n)), some(k, n + 1, _is_in_place(k, q, n + 1))
    premises = n >= 0, _ALL_TAKEN, in_range(q, count(j, n + 1, candidate(j)))
    with proof.showing("", forall(q, given(premises, taken)), at=[n, k]) as step:
        was = if_else(candidate(n) & (q > _place(n)), q - 1, q)
        old = (was < CANDIDATES) >> (in_range(k, n) & _is_in_place(k, was))
        step.know(places_rise(*ORDERED, n, n))
        step.know(use(assume(_ALL_TAKEN), was))
        step.choose("", k, old, at=[0])
        step.know(places_rise(*ORDERED, k, n), places_rise(*ORDERED, n, k), *_counting(k))
    return by_induction(n, _ALL_TAKEN, proof.known[-1], *_counting(), at=[])


_NTH = nth(*ORDERED, q)
_NTH_IS = if_else(
    in_range(q, CANDIDATES), in_range(_NTH, n) & _is_in_place(_NTH, q), equal(_NTH, n)
)


@lemma(*ORDERED, q, states=(n >= 0) >> _NTH_IS)
def nth_is_in_place(goal: Term) -> Theorem:
    """Nth finds the candidate in a place, if the place is in range."""
    proof = Proof(goal, first_is_least(bind(k, _is_in_place(k, q)), n))
    proof.know(places_are_taken(*ORDERED), places_rise(*ORDERED, _NTH, _NTH))
    proof.have("", proof.goal, at=[q], rounds=2)
    return proof.qed("")


def _halving(answers: Term) -> list[Theorem]:
    return [fact for end in (FALSE, TRUE) for fact in _unrolled(range_end(answers, m, t), end)]


_LOW, _HIGH = ends(says, m, t)
_BRACKETS = all_of(
    (_LOW >= 0) & (_LOW <= _HIGH) & (m >= _HIGH),
    equal(_LOW, _HIGH) | (m - t >= _HIGH - _LOW),
    (_LOW > 0) >> ~says(_LOW - 1),
    (m > _HIGH) >> says(_HIGH),
)


@lemma(says, m, t, states=(t >= 0) >> ((m >= 0) >> _BRACKETS))
def range_brackets(goal: Term) -> Theorem:
    """The range shrinks, with a no just below it and a yes at its top."""
    return by_induction(t, goal.args[1], *_halving(says))


def _stopping(answers: Term) -> Theorem:
    return first_is_least(bind(t, equal(*ends(answers, m, t))), m)


_STEPS = halvings(says, m)
_STOPS = in_range(_STEPS, m + 1) & equal(*ends(says, m, _STEPS)) & every(t, _STEPS, _LOW < _HIGH)


@lemma(says, m, states=(m >= 0) >> _STOPS)
def ends_meet(goal: Term) -> Theorem:
    """The ends meet at the last halving, and not before."""
    proof = Proof(goal, _stopping(says), generalise(t, range_brackets(says, m, t)))
    return proof.conclude("", at=[_STEPS])


@lemma(says, m, a, states=given([m >= 0, m + 1 <= a], ceiling(lg(a)) >= _STEPS))
def few_halvings(goal: Term) -> Theorem:
    """A range of fewer than a places takes at most ⌈lg a⌉ halvings."""
    proof, most = Proof(goal, log_of_two()), ceiling(lg(a))
    proof.choose("", k, equal(k, most), at=[most])
    proof.have("", k >= lg(a))
    proof.calculate("", k * log(2) >= log(a), *quotients(lg(a)), log_of_two())
    proof.have("", a <= power(2, k), exp_monotone(log(a), k * log(2)), exp_of_log(a))
    proof.have("", log(a) >= 0, log_monotone(1, a), log_of_one())
    proof.calculate("", k >= 0, log_of_two(), last=3)
    narrow = (t <= k) >> (power(2, k - t) > _HIGH - _LOW)
    halves = *_halving(says), range_brackets(says, m, t), power_of_successor(2, k - t - 1)
    proof.induct("each halving leaves at most half", t, narrow, *halves)
    return proof.conclude("", ends_meet(says, m), power_of_zero_exponent(2), at=[k])


_ASKED = middle(*ends(says, m, s))
_SAME_ANSWERS = every(s, t, equal(says(_ASKED), other_says(_ASKED)))
_SAME_RANGE = all_of(*map(equal, ends(says, m, t), ends(other_says, m, t)))


@lemma(says, other_says, m, t, states=(t >= 0) >> (_SAME_ANSWERS >> _SAME_RANGE))
def same_range(goal: Term) -> Theorem:
    """The range depends only on the answers at its middles."""
    unrolled = one_more(_SAME_ANSWERS.args[0].args[1], t)
    return by_induction(t, goal.args[1], unrolled, *_halving(says), *_halving(other_says))


_OTHER_STEPS = halvings(other_says, m)
_SAME_STOP = if_else(t < _STEPS, t < _OTHER_STEPS, equal(_OTHER_STEPS, t))


@lemma(
    says,
    other_says,
    m,
    t,
    states=given([m >= 0, in_range(t, _STEPS + 1), _SAME_ANSWERS], _SAME_STOP),
)
def same_stop(goal: Term) -> Theorem:
    """So does the time to stop."""
    proof = Proof(goal, ends_meet(says, m), ends_meet(other_says, m))
    proof.have("", (t >= _OTHER_STEPS) >> bind(t, _SAME_ANSWERS)(_OTHER_STEPS))
    ranges = (same_range(says, other_says, m, steps) for steps in (t, _OTHER_STEPS))
    return proof.conclude("", *ranges, at=[_OTHER_STEPS])


_STAYS = (t >= _STEPS) >> all_of(*map(equal, ends(says, m, t), ends(says, m, _STEPS)))


@lemma(says, m, t, states=(t >= 0) >> ((m >= 0) >> _STAYS))
def ends_stay(goal: Term) -> Theorem:
    """Once the ends have met, they do not move."""
    return by_induction(t, goal.args[1], ends_meet(says, m), *_halving(says))


_NO, _YES, _LENGTH = last_no(*SEARCH), first_yes(*SEARCH), search_length(*SEARCH)
_OUTSIDE = ((n > _NO) & (key_of(j) <= key_of(_NO))) | ((n > _YES) & (key_of(_YES) <= key_of(j)))
_FOUND = all_of(
    equal(_NO, n) | (in_range(_NO, n) & candidate(_NO) & ~says(_NO)),
    equal(_YES, n) | (in_range(_YES, n) & candidate(_YES) & says(_YES)),
    given([n > _NO, n > _YES], key_of(_NO) <= key_of(_YES)),
)


@lemma(*SEARCH, states=(n >= 0) >> (_FOUND & every(j, n, candidate(j) >> _OUTSIDE)))
def search_finds_a_change(goal: Term) -> Theorem:
    """A search ends with a no and then a yes, and no candidate lies between them."""
    proof = Proof(goal, count_bounds(candidate, n), ends_meet(BY_PLACE, CANDIDATES))
    proof.know(range_brackets(BY_PLACE, CANDIDATES, _LENGTH))
    proof.know(nth_is_in_place(*ORDERED, MEETING - 1), nth_is_in_place(*ORDERED, MEETING))
    proof.know(proof.step("", _FOUND, places_rise(*ORDERED, _YES, _NO)))
    orders = places_rise(*ORDERED, _NO, j), places_rise(*ORDERED, j, _YES)
    outside = proof.step("", in_range(j, n) >> (candidate(j) >> _OUTSIDE), *orders)
    return proof.qed("", generalise(j, outside))


@lemma(
    *SEARCH, a, states=given([n >= 0, a >= CANDIDATES + 1], in_range(_LENGTH, ceiling(lg(a)) + 1))
)
def search_is_short(goal: Term) -> Theorem:
    """A search among fewer than a candidates takes at most ⌈lg a⌉ queries."""
    facts = few_halvings(BY_PLACE, CANDIDATES, a), ends_meet(BY_PLACE, CANDIDATES)
    return by(goal, *facts, count_bounds(candidate, n))


@lemma(*SEARCH, states=(n >= 0) >> (_LENGTH >= 0))
def length_is_a_count(goal: Term) -> Theorem:
    """The length of a search is not negative."""
    return by(goal, ends_meet(BY_PLACE, CANDIDATES), count_bounds(candidate, n))


_OTHER = *ORDERED, other_says
_QUERY = search_query(*SEARCH, t)
_ANSWERED_ALIKE = every(
    s, t, equal(says(search_query(*SEARCH, s)), other_says(search_query(*SEARCH, s)))
)
_SAME_MOVE = if_else(
    t < _LENGTH,
    (t < search_length(*_OTHER)) & equal(_QUERY, search_query(*_OTHER, t)) & in_range(_QUERY, n),
    equal(search_length(*_OTHER), t)
    & equal(_NO, last_no(*_OTHER))
    & equal(_YES, first_yes(*_OTHER)),
)


@lemma(
    *SEARCH,
    other_says,
    t,
    states=given([n >= 0, in_range(t, _LENGTH + 1), _ANSWERED_ALIKE], _SAME_MOVE),
)
def same_search(goal: Term) -> Theorem:
    """After the same answers, a search asks about the same index, or ends in the same way."""
    proof = Proof(goal, count_bounds(candidate, n))
    both = BY_PLACE, bind(says, BY_PLACE)(other_says), CANDIDATES, t
    low_end, high_end = ends(BY_PLACE, CANDIDATES, t)
    proof.have("", (t < _LENGTH) >> (low_end < high_end), ends_meet(BY_PLACE, CANDIDATES))
    proof.know(
        range_brackets(BY_PLACE, CANDIDATES, t),
        nth_is_in_place(*ORDERED, middle(low_end, high_end)),
    )
    return proof.qed("", same_range(*both), same_stop(*both))
