"""What the proofs about learners of several stages share."""

from splitindex.theory.definitions import *
from splitindex.theory.language.syntax import definitions_in
from splitindex.theory.tactics import *


class Outline:
    """Puts an unknown function in place of each of these words, and a prime on what that changes.

    Stages fit together whatever is within them, and the solvers get lost among floors. So a lemma
    is proved of the `unknowns`, from premises on them, and is then used at the `words`.
    """

    def __init__(self, *words: Term) -> None:
        self._unknown = {word: variable(f"{word.data.name}'", word.sort) for word in words}
        self.words, self.unknowns = words, tuple(self._unknown.values())

    def __call__(self, term: Term) -> Term:
        if term in self._unknown:
            return self._unknown[term]
        if self._unknown.keys().isdisjoint(definitions_in(term)):
            return term
        parts = [self(part) for part in term.args]
        if term.op == "defined":
            return define(f"{term.data.name}'", [], parts[0], term.data.words)
        return term.func(*parts)


def for_g(term: Term) -> Term:
    """The same with the target g in place of h."""
    return bind(h, term)(g)


def answered_alike(length: Term, asked: Term, done: Term) -> Term:
    """Of the points asked(s) for s < length, h and g agree on the first `done`."""
    return every(s, length, (s < done) >> ~differ(h, g, sample(asked(s))))


def reads_its_answers(length: Term, asked: Term, found: Term) -> Term:
    """A search asks about asked(s) for s < length. After t answers, g fares as h does."""
    same_query = (t < for_g(length)) & equal(asked(t), for_g(asked)(t)) & in_range(asked(t), m)
    same_end = equal(length, for_g(length)) & equal(found, for_g(found))
    same_move = if_else(t < length, same_query, same_end)
    return (length >= 0) & given([t >= 0, answered_alike(length, asked, t)], same_move)


def stage_is_alike(
    proof: Proof, same_answers: Term, is_run: Term, length: Term, asked: Term, into: Term
) -> None:
    """The first t queries have the same answers. So do those of a stage that began `into` ago."""
    each = given([is_run, in_range(s, length), s < into], ~differ(h, g, sample(asked(s))))
    answered = generalise(s, proof.step("", each, use(assume(same_answers), t - into + s)))
    proof.know(by(is_run >> answered_alike(length, asked, into), answered, at=[]))


def same_move(proof: Proof) -> Theorem:
    """Conclude LearnsByQueries, once each stage is known to fare alike."""
    same_query, same_stop = proof.goal.args
    has_stopped, everywhere = same_stop.args[0], same_stop.args[1].args[1]
    proof.know(proof.step("", same_query))
    at_each = generalise(x, proof.step("", has_stopped >> everywhere.args[0](x)))
    proof.know(by(has_stopped >> everywhere, at_each, at=[]))
    return proof.qed("")
