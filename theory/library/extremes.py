"""Finite families have extreme members, and central ones."""

from splitindex.theory.definitions import *
from splitindex.theory.library.sums import argmax, counted_exists, holds, value
from splitindex.theory.tactics import *

_score, _quota = variable("f", HYPOTHESIS, REAL), variable("q", REAL)
rank = define(
    "Rank",
    [holds, value, n, k],
    count(j, n, holds(j) & (value(j) <= value(k))),
    "how many of the n indices have the property A, and a value f no greater than k's",
)


def _choose_greatest(proof: Proof, name: str, among: Term, score: Term, *hints: Hint) -> None:
    """Let k have the greatest score among some indices."""
    best = in_range(k, n) & among(k) & every(i, n, among(i) >> (score(i) <= score(k)))
    proof.choose(name, k, best, argmax(among, score, n), *hints, at=[0])


@lemma(value, n, states=(n > 0) >> some(k, n, n * value(k) <= total(i, n, value(i))))
def below_mean(goal: Term) -> Theorem:
    """Some term of a sum is at most the mean."""
    proof = Proof(goal)
    _choose_greatest(proof, "take a least term k", bind(i, TRUE), bind(i, -value(i)))
    proof.count("it is at most the mean", value(k) * n <= total(i, n, value(i)))
    return proof.conclude("", at=[k])


def tops_all_ends(score: Term, member: Term) -> Term:
    return every(i, n, (score(u(i)) <= score(member)) & (score(v(i)) <= score(member)))


@lemma(
    _score, S, states=given([edges_in(*Q, S), n > 0], exists(g, S(g) & tops_all_ends(_score, g)))
)
def extreme_end(goal: Term) -> Theorem:
    """If some edges lie in S, a member of S has a value f as great as that of any end."""
    proof = Proof(goal)
    better_end = bind(i, greatest(_score(u(i)), _score(v(i))))
    _choose_greatest(
        proof, "take the edge k whose greater end is greatest", bind(i, TRUE), better_end
    )
    topped = tops_all_ends(_score, u(k)) | tops_all_ends(_score, v(k))
    proof.have("one of its ends has the greatest value of all", topped)
    return proof.conclude("", at=[k, u(k), v(k)])


_LOW = bind(i, holds(i) & (rank(holds, value, n, i) < _quota))
_LOW_ONES = count(i, n, _LOW(i))


@lemma(holds, value, _quota, states=given([n >= 0, _quota > 0], _quota > _LOW_ONES))
def few_rank_low(goal: Term) -> Theorem:
    """Fewer than q indices have a rank below q."""
    proof = Proof(goal)
    with proof.showing("", (_LOW_ONES > 0) >> proof.goal) as inner:
        _choose_greatest(
            inner,
            "if any have, take the one with the greatest value",
            _LOW,
            value,
            counted_exists(_LOW, n),
        )
        inner.count("its rank counts them all", rank(holds, value, n, k) >= _LOW_ONES)
        inner.have("", rank(holds, value, n, k) < _quota)
    return proof.conclude("")


def choose_central(proof: Proof, name: str, among: Term, values: list[Term], quota: Term) -> None:
    """Let k rank at least `quota` by each value. It takes that many to choose from, per value."""
    ranks = [rank(among, by_value, n, i) for by_value in values]
    central = bind(i, all_of(among(i), *(place >= quota for place in ranks)))
    low_ones = (count(i, n, among(i) & (place < quota)) for place in ranks)
    proof.count("", sum(low_ones, count(i, n, central(i))) >= count(i, n, among(i)))
    few = (few_rank_low(among, by_value, quota) for by_value in values)
    proof.choose(name, k, in_range(k, n) & central(k), *few, counted_exists(central, n))
