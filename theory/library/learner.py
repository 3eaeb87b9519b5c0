"""Targets that give a learner the same answers get the same run."""

from splitindex.theory.definitions import *
from splitindex.theory.definitions.learner import output, query, same_answers, uses_labels
from splitindex.theory.library.sums import one_more
from splitindex.theory.tactics import *

reply = variable("reply", POINT, BOOL)
_AS_REPLY = equal(label(h, query(omega, h, s)), reply(query(omega, h, s)))
answers_by = define(
    "AnswersBy",
    [omega, h, reply, t],
    every(s, t, _AS_REPLY),
    "in its own run, the target h answers the first t queries as `reply` does",
)


def one_more_answer(target: Term, replies: Term) -> Theorem:
    """`one_more` for AnswersBy(ω, target, replies, t)."""
    return one_more(function([h, reply, s], _AS_REPLY)(target, replies), t)


def one_more_agreement(first: Term, second: Term) -> Theorem:
    """`one_more` for SameAnswers(ω, first, second, t)."""
    return one_more(bind(s, ~differ(first, second, query(omega, first, s))), t)


_BOTH = bind(t, answers_by(omega, h, reply, t) & answers_by(omega, g, reply, t))
_SAME_QUERIES = every(t, k, _BOTH(t) >> equal(query(omega, h, t), query(omega, g, t)))
_SAME_OUTPUT = _BOTH(k) >> equal(output(omega, h), output(omega, g))


@lemma(h, g, reply, states=given([uses_labels(S, k), S(h), S(g)], _SAME_QUERIES & _SAME_OUTPUT))
def same_run(goal: Term) -> Theorem:
    """While two targets both answer by `reply`, they get the same queries, and the same output."""
    proof, agree = Proof(goal), given([t <= k, _BOTH(t)], same_answers(omega, h, g, t))
    proof.know(one_more_answer(h, reply), one_more_answer(g, reply), one_more_agreement(h, g))
    proof.induct("while both answer by `reply`, they agree on h's queries", t, agree)
    return proof.conclude("")
