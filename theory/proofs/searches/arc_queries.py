"""The learner for arcs learns by its queries, since each of its three stages does."""

from splitindex.theory.definitions import *
from splitindex.theory.definitions.arc_search import *
from splitindex.theory.definitions.search import search_length, search_query
from splitindex.theory.language.syntax import definitions_in
from splitindex.theory.library.search import (
    first_is_least,
    length_is_a_count,
    same_first,
    same_search,
)
from splitindex.theory.tactics import *


def firsts(points: Term = z, size: Term = m, who: Term = h) -> list[Theorem]:
    """What the first 1 and the first 0 of a sample are."""
    return [first_is_least(bind(j, equal(label(who, points(j)), b)), size) for b in (TRUE, FALSE)]


def _for_g(term: Term) -> Term:
    return bind(h, term)(g)


_WAITED = first_labels(z, m, h)
_SAME_FIRSTS = equal(ONE, _for_g(ONE)) & equal(ZERO, _for_g(ZERO))
_DRAWS_ALIKE = every(j, _WAITED, (j < t) >> ~differ(h, g, z(j)))
_SAME_WAIT = if_else(t < _WAITED, t < _for_g(_WAITED), _SAME_FIRSTS) & in_range(_WAITED, m + 1)


@lemma(t, states=given([m >= 0, _DRAWS_ALIKE], _SAME_WAIT))
def same_wait(goal: Term) -> Theorem:
    """The wait for both labels depends only on the labels so far."""
    proof, seen = Proof(goal, *firsts(), *firsts(who=g)), if_else(t < _WAITED, t, _WAITED)
    for wanted in TRUE, FALSE:
        mine = bind(j, equal(label(h, z(j)), wanted))
        proof.know(by(every(i, seen, equal(mine(i), _for_g(mine)(i))), assume(_DRAWS_ALIKE), at=[]))
        proof.know(same_first(mine, _for_g(mine), m, seen))
    return proof.qed("")


def _reads_its_answers(length: Term, asked: Term, found: Term) -> Term:
    """A search asks about asked(s) for s < length. After t answers, g fares as h does."""
    alike = every(s, length, (s < t) >> ~differ(h, g, z(asked(s))))
    same_query = (t < _for_g(length)) & equal(asked(t), _for_g(asked)(t)) & in_range(asked(t), m)
    same_end = equal(length, _for_g(length)) & equal(found, _for_g(found))
    return (length >= 0) & given([t >= 0, alike], if_else(t < length, same_query, same_end))


_far = variable("f", INT, REAL)
_ALONG = search_by(_far)
_LENGTH, _ASKED = search_length(*_ALONG), search_query(*_ALONG)


@lemma(
    _far,
    end,
    answer,
    h,
    g,
    t,
    states=(m >= 0) >> _reads_its_answers(_LENGTH, _ASKED, halfway(_far)),
)
def same_way(goal: Term) -> Theorem:
    """So does each search."""
    proof, mine = Proof(goal, length_is_a_count(*_ALONG)), _ALONG[-1]
    alike = every(s, _LENGTH, (s < t) >> ~differ(h, g, z(_ASKED(s))))
    for done, case in (t, t < _LENGTH), (_LENGTH, t >= _LENGTH):
        same = every(s, done, equal(mine(_ASKED(s)), _for_g(mine)(_ASKED(s))))
        proof.know(by((case & alike) >> same, at=[]), same_search(*_ALONG, _for_g(mine), done))
    return proof.qed("")


# The stages fit together whatever the searches are, and the solvers get lost among their floors.
_WORDS = way_labels, way_query, mark, ahead
_UNKNOWNS = {word: variable(f"any{word.data.name}", word.sort) for word in _WORDS}


def _in_outline(term: Term) -> Term:
    """The term with an unknown function in place of each of those words."""
    if term in _UNKNOWNS:
        return _UNKNOWNS[term]
    if _UNKNOWNS.keys().isdisjoint(definitions_in(term)):
        return term
    parts = [_in_outline(part) for part in term.args]
    return parts[0] if term.op == "defined" else term.func(*parts)


_WAY = z, m, h, *WAY
_EACH_SEARCH = _reads_its_answers(way_labels(*_WAY), way_query(*_WAY), mark(*_WAY))
_SEARCHES = forall([*WAY, h, g, t], _in_outline(_EACH_SEARCH))
_SAME_ANSWERS = _in_outline(every(s, t, ~differ(h, g, z(query(z, m, h, s)))))


@lemma(*_UNKNOWNS.values(), states=given([m >= 0, _SEARCHES], _in_outline(BY_QUERIES)))
def _stages_fit(goal: Term) -> Theorem:
    proof = Proof(goal)
    proof.know(by(_DRAWS_ALIKE, assume(_SAME_ANSWERS), at=[]), same_wait(t))
    for way, into in (RISE, _in_outline(INTO_RISE)), (FALL, _in_outline(INTO_FALL)):
        search = use(assume(_SEARCHES), *way, h, g, into)
        proof.know(search, use(assume(_SEARCHES), *map(_for_g, way), g, h, t))
    for way, into in (RISE, INTO_RISE), (FALL, INTO_FALL):
        length, asked = way_labels(z, m, h, *way), way_query(z, m, h, *way, s)
        alike = (s < into) >> ~differ(h, g, z(asked))
        each = _in_outline(given([BOTH_SHOW, in_range(s, length)], alike))
        answered = generalise(
            s, proof.step("", each, use(assume(_SAME_ANSWERS), _in_outline(t - into + s)))
        )
        proof.know(by(_in_outline(BOTH_SHOW >> every(s, length, alike)), answered, at=[]))
    same_query, same_stop = proof.goal.args
    proof.know(proof.step("", same_query))
    same_output = _in_outline(
        (t >= labels(z, m, h)) >> equal(output(z, m, h, x), output(z, m, g, x))
    )
    everywhere = generalise(x, proof.step("", same_output))
    proof.know(by(same_stop.args[0] >> same_stop.args[1].args[1], everywhere, at=[]))
    return proof.qed("")


def prove_by_queries(clause: Term) -> Theorem:
    premise = assume(m >= 0)
    each = by(_EACH_SEARCH, premise, same_way(FAR, end, answer, h, g, t))
    searches = named("each search reads only what it asks", for_all([*WAY, h, g, t], each))
    whole = by(
        BY_QUERIES, premise, searches, _stages_fit(*_WORDS), name="so do the three stages in turn"
    )
    return restate(discharge(m >= 0, whole), clause)
