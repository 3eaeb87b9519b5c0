"""Lemmas on finite families: counts, greatest values and bounded quantifiers."""

from splitindex.theory.definitions import *
from splitindex.theory.tactics import *

holds, value = variable("A", INT, BOOL), variable("f", INT, REAL)
_COUNT, _COUNTING = count(i, k, holds(i)), sum_rules(i, k, indicator(holds(i)))


@lemma(holds, k, states=(k >= 0) >> ((_COUNT >= 0) & (k >= _COUNT)))
def count_bounds(goal: Term) -> Theorem:
    """A count lies between none and all."""
    return by_induction(k, goal.args[1], *_COUNTING)


@lemma(holds, k, states=(k >= 0) >> ((_COUNT > 0) >> some(i, k, holds(i))))
def counted_exists(goal: Term) -> Theorem:
    """If the count is positive, some index is counted."""
    return by_induction(k, goal.args[1], *_COUNTING, at=[k])


@lemma(holds, k, j, states=(k >= 0) >> (indicator(in_range(j, k) & holds(j)) <= _COUNT))
def count_sees(goal: Term) -> Theorem:
    """If an index is counted, the count is at least 1."""
    return by_induction(k, goal.args[1], *_COUNTING)


@lemma(holds, k, states=(k >= 0) >> ((_COUNT <= 1) | some(i, k, some(j, i, holds(i) & holds(j)))))
def at_most_one(goal: Term) -> Theorem:
    """The count is at most 1, unless two different indices are counted."""
    return by_induction(k, goal.args[1], *_COUNTING, counted_exists(), at=[k])


_BEST = some(j, k, holds(j) & every(i, k, holds(i) >> (value(i) <= value(j))))


@lemma(holds, value, k, states=(k >= 0) >> (some(i, k, holds(i)) >> _BEST))
def argmax(goal: Term) -> Theorem:
    """Among the indices that have a property, one has the greatest value."""
    return by_induction(k, goal.args[1], at=[k], rounds=2)


_UNROLLED = equal(every(s, t + 1, holds(s)), every(s, t, holds(s)) & holds(t))


@lemma(holds, t, states=every(s, 0, holds(s)) & ((t >= 0) >> _UNROLLED))
def one_more(goal: Term) -> Theorem:
    """All of no indices have a property, and all of t+1 do if all of t and the last one do."""
    return by(goal, at=[t])


_in_use = variable("B", BOOL)
_IN_BLOCK = indicator(_in_use & ((s <= i) & (i < t)))
_SO_FAR = total(i, k, _IN_BLOCK) <= if_else(_in_use, greatest(0, least(k, t) - s), 0)


@lemma(
    _in_use,
    s,
    t,
    k,
    states=given([k >= 0, s <= t], total(i, k, _IN_BLOCK) <= if_else(_in_use, t - s, 0)),
)
def block_size(goal: Term) -> Theorem:
    """At most t − s indices are from s up to t, and none is counted unless B holds."""
    return by(goal, use(by_induction(k, _SO_FAR, *sum_rules(i, k, _IN_BLOCK)), k))
