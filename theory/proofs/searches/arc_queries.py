"""The learner for arcs learns by its queries, since each of its three stages does."""

from splitindex.theory.definitions import *
from splitindex.theory.definitions.arc_search import *
from splitindex.theory.definitions.search import search_length, search_query
from splitindex.theory.library.search import (
    first_is_least,
    length_is_a_count,
    same_first,
    same_search,
)
from splitindex.theory.proofs.searches.stages import *
from splitindex.theory.tactics import *


def firsts(points: Term = z, size: Term = m, who: Term = h) -> list[Theorem]:
    """What the first 1 and the first 0 of a sample are."""
    return [first_is_least(bind(j, equal(label(who, points(j)), b)), size) for b in (TRUE, FALSE)]


_WAITED = first_labels(z, m, h)
_SAME_FIRSTS = equal(ONE, for_g(ONE)) & equal(ZERO, for_g(ZERO))
_DRAWS_ALIKE = every(j, _WAITED, (j < t) >> ~differ(h, g, z(j)))
_SAME_WAIT = if_else(t < _WAITED, t < for_g(_WAITED), _SAME_FIRSTS) & in_range(_WAITED, m + 1)


@lemma(t, states=given([m >= 0, _DRAWS_ALIKE], _SAME_WAIT))
def same_wait(goal: Term) -> Theorem:
    """The wait for both labels depends only on the labels so far."""
    proof, seen = Proof(goal, *firsts(), *firsts(who=g)), if_else(t < _WAITED, t, _WAITED)
    for wanted in TRUE, FALSE:
        mine = bind(j, equal(label(h, z(j)), wanted))
        proof.know(by(every(i, seen, equal(mine(i), for_g(mine)(i))), assume(_DRAWS_ALIKE), at=[]))
        proof.know(same_first(mine, for_g(mine), m, seen))
    return proof.qed("")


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
    states=(m >= 0) >> reads_its_answers(_LENGTH, _ASKED, halfway(_far)),
)
def same_way(goal: Term) -> Theorem:
    """So does each search."""
    proof, mine = Proof(goal, length_is_a_count(*_ALONG)), _ALONG[-1]
    alike = answered_alike(_LENGTH, _ASKED, t)
    for done, case in (t, t < _LENGTH), (_LENGTH, t >= _LENGTH):
        same = every(s, done, equal(mine(_ASKED(s)), for_g(mine)(_ASKED(s))))
        proof.know(by((case & alike) >> same, at=[]), same_search(*_ALONG, for_g(mine), done))
    return proof.qed("")


_STAGES = Outline(way_labels, way_query, mark, ahead)
_WAY = z, m, h, *WAY
_EACH_SEARCH = reads_its_answers(way_labels(*_WAY), way_query(*_WAY), mark(*_WAY))
_SEARCHES = forall([*WAY, h, g, t], _STAGES(_EACH_SEARCH))
_SAME_ANSWERS = _STAGES(every(s, t, ~differ(h, g, z(query(z, m, h, s)))))


@lemma(*_STAGES.unknowns, states=given([m >= 0, _SEARCHES], _STAGES(BY_QUERIES)))
def _stages_fit(goal: Term) -> Theorem:
    proof = Proof(goal)
    proof.know(by(_DRAWS_ALIKE, assume(_SAME_ANSWERS), at=[]), same_wait(t))
    for way, into in (RISE, _STAGES(INTO_RISE)), (FALL, _STAGES(INTO_FALL)):
        search = use(assume(_SEARCHES), *way, h, g, into)
        proof.know(search, use(assume(_SEARCHES), *map(for_g, way), g, h, t))
    for way, into in (RISE, INTO_RISE), (FALL, INTO_FALL):
        length, asked = way_labels(z, m, h, *way), way_query(z, m, h, *way)
        stage_is_alike(proof, _SAME_ANSWERS, BOTH_SHOW, *map(_STAGES, (length, asked, into)))
    return same_move(proof)


def prove_by_queries(clause: Term) -> Theorem:
    premise = assume(m >= 0)
    each = by(_EACH_SEARCH, premise, same_way(FAR, end, answer, h, g, t))
    searches = named("each search reads only what it asks", for_all([*WAY, h, g, t], each))
    whole = by(
        BY_QUERIES,
        premise,
        searches,
        _stages_fit(*_STAGES.words),
        name="so do the three stages in turn",
    )
    return restate(discharge(m >= 0, whole), clause)
