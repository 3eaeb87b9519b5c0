"""Targets that give a learner the same answers get the same run."""

from functools import cache

from splitindex.theory.definitions import *
from splitindex.theory.definitions.learner import (
    SAME_OUTPUT,
    SAME_QUERIES,
    output,
    query,
    same_answers,
    uses_labels,
)
from splitindex.theory.library.sums import one_more
from splitindex.theory.tactics import *

reply = variable("reply", POINT, BOOL)
answers_by = define(
    "AnswersBy",
    [omega, h, reply, t],
    every(s, t, equal(label(h, query(omega, h, s)), reply(query(omega, h, s)))),
    "in its own run, the target h answers the first t queries as `reply` does",
)


def one_more_answer(target: Term, replies: Term) -> Theorem:
    """`one_more` for AnswersBy(ω, target, replies, t)."""
    asked = query(omega, target, s)
    return one_more(bind(s, equal(label(target, asked), replies(asked))), t)


def sees_only_answers(first: Term, second: Term) -> Theorem:
    """The premise UsesOnlyLabels(S, k), for these two targets at this ω."""
    return use(_sees_only_answers(), first, second)


@cache
def _sees_only_answers() -> Theorem:
    case = given([uses_labels(S, k), S(h), S(g)], SAME_QUERIES & SAME_OUTPUT)
    return for_all([h, g], by(case, at=[omega, h, g]))


def same_run(first: Term, second: Term, replies: Term) -> Theorem:
    """Two targets in S that both answer by `replies` up to t get the same next query or output."""
    return use(_same_run(), first, second, replies)


@cache
def _same_run() -> Theorem:
    premises = [uses_labels(S, k), S(h), S(g)]
    both = [answers_by(omega, h, reply, t), answers_by(omega, g, reply, t)]
    agree = same_answers(omega, h, g, t)
    next_query = given([t >= 0, t < k], equal(query(omega, h, t), query(omega, g, t)))
    blind = by(SAME_QUERIES >> (agree >> next_query), at=[t]), sees_only_answers(h, g)
    asked = query(omega, h, s)
    unrolled = one_more(bind(s, ~differ(h, g, asked)), t)
    so_far = by_induction(
        t,
        given([*premises, t <= k, *both], agree),
        *blind,
        unrolled,
        one_more_answer(h, reply),
        one_more_answer(g, reply),
    )
    ends = given([t >= 0, equal(t, k)], equal(output(omega, h), output(omega, g)))
    same = by(
        given([*premises, *both], next_query & ends),
        use(so_far, t),
        *blind,
        name="targets that give the same answers get the same queries, and the same output",
    )
    return for_all([h, g, reply], same)
