"""Packings: H has a small cover or a large packing, and a few points tell most of that apart."""

from splitindex.theory.definitions import *
from splitindex.theory.library.exponentials import power_of_successor, power_of_zero_exponent
from splitindex.theory.library.probability import expected_count
from splitindex.theory.library.sums import count_bounds, count_sees
from splitindex.theory.library.vc import agree, c, repeats, z
from splitindex.theory.tactics import *

_most = variable("M", REAL)
packing = define(
    "Packing",
    [c, N],
    every(i, N, H(c(i))) & every(i, N, every(j, i, distance(c(i), c(j)) > radius)),
    "c(0), c(1), ... are N members of H, any two of them over r apart",
)
_NO_COVER = ~has_cover(H, radius, _most)


@lemma(
    states=given(
        [k >= 0, k <= _most, _NO_COVER, exists(c, packing(c, k))], exists(c, packing(c, k + 1))
    )
)
def packing_grows(goal: Term) -> Theorem:
    """A packing that is no cover has room for one more member."""
    proof, longer = Proof(goal), bind(i, if_else(i < k, c(i), h))
    proof.obtain(c, assume(exists(c, packing(c, k))))
    far = H(h) & ~some(i, k, distance(h, c(i)) <= radius)
    uncovered = ~forall(h, H(h) >> some(i, k, distance(h, c(i)) <= radius))
    missed = proof.step("it is no cover", uncovered, at=[k, c])
    proof.obtain(h, by(exists(h, far), missed, at=[], name="so some h is far from all its members"))
    proof.know(proof.step("add it", packing(longer, k + 1), at=[]))
    return proof.qed("", by(packing(longer, k + 1) >> proof.goal, at=[longer]))


@lemma(_most, k, states=(k >= 0) >> given([_NO_COVER, k <= _most + 1], exists(c, packing(c, k))))
def packing_or_cover(goal: Term) -> Theorem:
    """If no M members cover H, it has a packing of any size up to M+1."""
    empty = by(exists(c, packing(c, 0)), by(packing(c, 0), at=[]), at=[c])
    return by(goal, use(by_induction(k, goal.args[1], empty, packing_grows()), k))


twins = define(
    "Twins",
    [z, m, k],
    count(i, k, agree(z, m, c(k), c(i))),
    "how many earlier members agree with c(k) on the first m points",
)
pairs = define(
    "Pairs",
    [z, m, N],
    total(k, N, twins(z, m, k)),
    "how many pairs of the first N members agree on the first m points",
)
_WITH_X = bind(s, if_else(s < m, z(s), x))


@lemma(N, states=(N >= 0) >> (2 * pairs(z, 0, N) <= N * (N - 1)))
def all_pairs(goal: Term) -> Theorem:
    """N members make N(N−1)/2 pairs."""
    each = count_bounds(bind(i, agree(z, 0, c(N), c(i))), N)
    return by(goal, use(by_induction(N, goal.args[1], each, *sum_rules(k, N, twins(z, 0, k))), N))


_FEWER_TWINS = expectation(x, twins(_WITH_X, m + 1, k)) <= (1 - radius) * twins(z, m, k)


@lemma(states=given([m >= 0, packing(c, N), in_range(k, N)], _FEWER_TWINS))
def twins_fall(goal: Term) -> Theorem:
    """On average, one more point x tells c(k) from a share r of its twins."""
    proof = Proof(goal)
    before, after = agree(z, m, c(k), c(i)), agree(_WITH_X, m + 1, c(k), c(i))
    chance, apart = probability(x, after), distance(c(k), c(i))
    still = (m >= 0) >> (after >> (before & ~differ(c(k), c(i), x)))
    local = Proof((m >= 0) >> ((before >> (chance <= 1 - apart)) & (~before >> (chance <= 0))))
    local.know(by(still, at=[m]))
    local.average("a twin stays one only where the two agree", before >> (chance <= 1 - apart))
    local.average("", ~before >> (chance <= 0))
    fewer = total(i, k, chance) <= (1 - radius) * twins(z, m, k)
    proof.count("add up over the earlier members", fewer, local.qed(""), at=[k])
    return proof.qed("swap the sum and the mean", expected_count(x, i, k, after))


def _fewer_pairs(size: Operand) -> Term:
    return expectation(x, pairs(_WITH_X, m + 1, size)) <= (1 - radius) * pairs(z, m, size)


_BETTER = pairs(_WITH_X, m + 1, N) <= (1 - radius) * pairs(z, m, N)


@lemma(states=given([m >= 0, N >= 0, packing(c, N)], exists(x, _BETTER)))
def pairs_fall(goal: Term) -> Theorem:
    """Some point x tells apart a share r of the pairs that are left."""
    proof, left = Proof(goal), bind(k, pairs(_WITH_X, m + 1, k))
    mean, last = bind(k, expectation(x, left(k))), expectation(x, twins(_WITH_X, m + 1, k))
    sums = Proof(TRUE, *sum_rules(j, k, twins(_WITH_X, m + 1, j), twins(z, m, j)))
    sums.average("", mean(0) <= 0)
    sums.average("", (k >= 0) >> (mean(k + 1) <= mean(k) + last))
    so_far = given([m >= 0, packing(c, N), k <= N], _fewer_pairs(k))
    on_average = use(by_induction(k, so_far, *sums.known, twins_fall()), N)
    proof.know(proof.step("a random point does so on average", _fewer_pairs(N), on_average))
    over = floor(mean(N)) + 1
    whole = Proof(forall(x, left(N) >= over) >> (mean(N) >= over))
    whole.average("", whole.goal)
    return proof.qed("and a count is somewhere at most its mean", whole.qed(""), at=[])


_FEW_PAIRS = 2 * pairs(z, m, N) <= power(1 - radius, m) * (N * (N - 1))
_PACKED = radius <= 1, N >= 0, packing(c, N)


@lemma(
    states=given([*_PACKED, m >= 0, exists(z, _FEW_PAIRS)], exists(z, bind(m, _FEW_PAIRS)(m + 1)))
)
def _one_more_point(goal: Term) -> Theorem:
    proof, fewer = Proof(goal), function([z, m], _FEW_PAIRS)(_WITH_X, m + 1)
    few = proof.obtain(z, assume(exists(z, _FEW_PAIRS)))
    proof.obtain(x, proof.step("", exists(x, _BETTER), pairs_fall()))
    proof.calculate("", fewer, few, power_of_successor(1 - radius, m))
    return proof.qed("", by(fewer >> proof.goal, at=[_WITH_X]))


@lemma(m, states=(m >= 0) >> given(_PACKED, exists(z, _FEW_PAIRS)))
def few_pairs_left(goal: Term) -> Theorem:
    """Some m points leave at most a share (1−r)ᵐ of a packing's pairs together."""
    none = given(_PACKED, bind(m, _FEW_PAIRS)(0))
    start = algebra(none, all_pairs(), power_of_zero_exponent(1 - radius))
    base = by(bind(m, goal.args[1])(0), start, at=[z])
    return by(goal, use(by_induction(m, goal.args[1], base, _one_more_point()), m))


ALL = bind(j, TRUE)
DISTINCT = count(i, N, ALL(i) & ~repeats(ALL, m, i))


@lemma(m, states=(N >= 0) >> (DISTINCT + pairs(z, m, N) >= N))
def most_are_distinct(goal: Term) -> Theorem:
    """Each member that repeats an earlier one makes a pair with it."""
    proof, is_twin = Proof(goal), bind(j, agree(z, m, c(i), c(j)))
    proof.count("", proof.goal, generalise(k, count_sees(is_twin, i, k)), count_bounds(is_twin, i))
    return proof.qed("")
