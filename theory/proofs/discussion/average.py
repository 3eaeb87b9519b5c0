"""From splitting edge sets to splitting on average: repeat each edge as often as it weighs."""

from collections.abc import Callable

from splitindex.theory.definitions import *
from splitindex.theory.definitions.measures import *
from splitindex.theory.library.edge_sets import add_all, add_copies, add_edges, can_add, per_answer
from splitindex.theory.library.exponentials import quotients
from splitindex.theory.library.probability import probability_bounds
from splitindex.theory.tactics import *

weight, copies = variable("a", INT, INT, REAL), variable("m", INT, INT, INT)
K, enough = variable("K", REAL), variable("B", REAL)
_LONG = distance(member(i), member(j)) > epsilon
_MEMBERS = N >= 0, every(i, N, S(member(i)))
_A_PAIR = in_range(i, N) & in_range(j, N)
Summing = Callable[[Term], Term]


def _only_if(condition: Term, amount: Term) -> Term:
    return if_else(condition, amount, 0)


def _each_pair(formula: Term) -> Term:
    return every(i, N, every(j, N, formula))


def _add_up(name: str, relation: Callable[[Summing], Term], *facts: Theorem) -> Theorem:
    """A relation between sums over pairs, which the facts give for each pair (i, j).

    `relation` writes it with a given way of summing: not at all, over j, or over both.
    """
    in_row = relation(lambda term: total(j, N, term))
    each = by(_A_PAIR >> relation(lambda term: term), *facts)
    row = termwise(Sum(j, N), in_row, each, assume(in_range(i, N)), at=None)
    rows = discharge(in_range(i, N), by(in_row, assume(in_range(i, N)), *row))
    whole = relation(over_pairs)
    return by(whole, assume(N >= 0), *termwise(Sum(i, N), whole, rows, at=None), name=name)


_LONG_COPIES = _only_if(_LONG, copies(i, j))
_LEFT_COPIES = _only_if(_LONG & PAIR_SURVIVES, copies(i, j))
_COPIES_SPLIT = all_of(
    *(
        bind(answer, over_pairs(_LEFT_COPIES))(b) <= (1 - rho) * over_pairs(_LONG_COPIES)
        for b in (TRUE, FALSE)
    )
)
_SPLITTABLE = splittable(S, rho, epsilon, tau)


@lemma(
    copies,
    states=given(
        [_SPLITTABLE, *_MEMBERS, _each_pair(copies(i, j) >= 0)],
        probability(x, _COPIES_SPLIT) >= tau,
    ),
)
def copies_are_split(goal: Term) -> Theorem:
    """Splittability holds of the edge set that has m(i, j) copies of each edge (c(i), c(j))."""
    proof, long, left = Proof(goal), _LONG_COPIES, _LEFT_COPIES
    is_edge = _A_PAIR >> all_of(S(member(i)), S(member(j)), copies(i, j) >= 0)
    facts = proof.step("", is_edge, at=[i, j]), add_copies(member(i), member(j), copies(i, j))
    row = assume(in_range(i, N))
    each = generalise(j, by(in_range(j, N) >> can_add(long, per_answer(left)), row, *facts))
    all_in_row = add_all(bind(j, long), function([j, x, answer], left), N)
    long, left = total(j, N, long), total(j, N, left)
    rows = discharge(in_range(i, N), by(can_add(long, per_answer(left)), row, each, all_in_row))
    all_rows = add_all(bind(i, long), function([i, x, answer], left), N)
    long, left = total(i, N, long), total(i, N, left)
    lot = long, per_answer(left)
    proof.know(proof.step("", can_add(*lot), generalise(i, rows), all_rows))

    empty = as_term(0), member, member
    proof.know(by(edges_in(*empty, S), at=[]))
    built = add_edges(proof, "add the copies to the empty edge set", lot, empty, Q)
    zeros = [
        empty_sum(function([u, v, i], indicator(counted))(member, member), 0)
        for counted in (is_long(i), *(is_long(i) & survives(i, x, b) for b in (TRUE, FALSE)))
    ]
    good = splits(*Q, epsilon, x, rho)
    same = by(good >> _COPIES_SPLIT, built, *zeros, at=[x, TRUE, FALSE])
    return proof.qed("", monotone(x, good, _COPIES_SPLIT, same), use(assume(_SPLITTABLE), *Q))


_WEIGHT = weight(i, j)
_TOTAL, _LONG_WEIGHT = over_pairs(_WEIGHT), over_pairs(_only_if(_LONG, _WEIGHT))
_REMOVED = bind(answer, _TOTAL - over_pairs(_only_if(PAIR_SURVIVES, _WEIGHT)))
_REMOVES_ENOUGH = all_of(*(_REMOVED(b) >= rho * enough for b in (TRUE, FALSE)))
_WEIGHTED = _SPLITTABLE, *_MEMBERS, rho >= 0, _each_pair(_WEIGHT >= 0), enough < _LONG_WEIGHT


@lemma(weight, enough, states=given(_WEIGHTED, probability(x, _REMOVES_ENOUGH) >= tau))
def weights_are_split(goal: Term) -> Theorem:
    """If the long edges weigh over B, points of mass τ remove weight ρB under either answer."""
    proof, pairs, margin = Proof(goal), over_pairs(as_term(1)), _LONG_WEIGHT - enough
    large, wanted = bind(K, (K > 0) & (K * margin >= pairs)), greatest(pairs, 1)
    scale = ratio(wanted, margin)
    proof.calculate("", large(scale), quotients)
    name = "take a scale K so large that rounding does not matter"
    proof.obtain(K, by(exists(K, large(K)), proof.known[-1], at=[scale], name=name))

    rounded = function([i, j], floor(K * _WEIGHT))
    long, left = (bind(copies, term)(rounded) for term in (_LONG_COPIES, _LEFT_COPIES))
    signs = by(_A_PAIR >> (_WEIGHT >= 0), assume(_each_pair(_WEIGHT >= 0)), at=[i, j])
    product = algebra(given([K > 0, _WEIGHT >= 0], K * _WEIGHT >= 0))
    scaled = proof.step("", _A_PAIR >> (K * _WEIGHT >= 0), signs, product)
    many = _add_up(
        "repeat each edge ⌊K·weight⌋ times, which loses under one copy a pair",
        lambda add: add(long) >= K * add(_only_if(_LONG, _WEIGHT)) - add(as_term(1)),
    )
    lost = _add_up(
        "the copies that an answer removes are at most K times the weight that it does",
        lambda add: (
            add(long) - add(left) <= K * add(_WEIGHT) - K * add(_only_if(PAIR_SURVIVES, _WEIGHT))
        ),
        scaled,
    )
    at_least = proof.step("", over_pairs(long) >= K * enough, many)
    share = algebra(rho * over_pairs(long) >= rho * K * enough, at_least, assume(rho >= 0))
    is_split = over_pairs(left) <= (1 - rho) * over_pairs(long)
    removes = by(is_split >> (K * _REMOVED(answer) >= rho * K * enough), share, lost)
    name = "so a point that ρ-splits the copies removes enough weight"
    either = algebra(
        is_split >> (_REMOVED(answer) >= rho * enough), removes, proof.step("", K > 0), name=name
    )
    good, always = bind(copies, _COPIES_SPLIT)(rounded), generalise(answer, either)
    more_often = monotone(x, good, _REMOVES_ENOUGH, use(always, TRUE), use(always, FALSE))
    whole = by(_each_pair(rounded(i, j) >= 0), for_all([i, j], scaled), at=[])
    return proof.qed("", more_often, whole, copies_are_split(rounded))


def prove_average_splitting(statement: Term) -> Theorem:
    proof, mean, both = Proof(statement), average_distance(*PRIOR), prior(i) * prior(j)
    length = distance(member(i), member(j))
    signs = by(
        _A_PAIR >> ((prior(i) >= 0) & (prior(j) >= 0)),
        assume(every(i, N, prior(i) >= 0)),
        at=[i, j],
    )
    likely = algebra(_A_PAIR >> (both >= 0), signs)
    positive = algebra(
        _A_PAIR >> (PAIR_WEIGHT >= 0),
        likely,
        probability_bounds(x, differ(member(i), member(j), x)),
    )
    short = algebra(given([_A_PAIR, length <= epsilon], epsilon * both >= PAIR_WEIGHT), likely)
    slack = algebra(_A_PAIR >> (epsilon * both >= 0), likely, assume(epsilon >= 0))
    long = _add_up(
        "a short edge weighs at most ε times its chance",
        lambda add: add(_only_if(_LONG, PAIR_WEIGHT)) >= add(PAIR_WEIGHT) - epsilon * add(both),
        short,
        slack,
    )
    chances = total(j, N, prior(j))
    row = termwise(Sum(j, N), equal(total(j, N, both), prior(i) * chances), at=None)
    in_row = proof.step("", equal(total(j, N, both), prior(i)), *row)
    rows = termwise(Sum(i, N), equal(over_pairs(both), chances), in_row, at=None)
    one = proof.step("the chances of the pairs add up to 1", equal(over_pairs(both), 1), *rows)
    heavy = over_pairs(_only_if(_LONG, PAIR_WEIGHT)) > mean / 2
    proof.know(
        proof.step("so the long edges carry over half of the average distance", heavy, long, one)
    )
    weighed = function([i, j], PAIR_WEIGHT)
    removes = function([weight, enough], _REMOVES_ENOUGH)(weighed, mean / 2)
    good = proof.goal.args[0]
    return proof.qed(
        "points of mass τ remove a share ρ of that half",
        weights_are_split(weighed, mean / 2),
        by(_each_pair(PAIR_WEIGHT >= 0), for_all([i, j], positive), at=[]),
        monotone(x, removes, good.args[1](x)),
    )
