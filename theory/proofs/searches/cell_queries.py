"""The three-stage learner asks few labels, and learns by its queries, as each search does."""

from splitindex.theory.definitions import *
from splitindex.theory.definitions.search import ends, halvings, middle, place_wanted, range_end
from splitindex.theory.definitions.three_stage import *
from splitindex.theory.library.search import (
    ends_meet,
    ends_stay,
    few_halvings,
    first_is_least,
    same_range,
    same_stop,
)
from splitindex.theory.proofs.searches.stages import *
from splitindex.theory.tactics import *

a, listed = variable("a", REAL), variable("K", INT, INT)
WAYS = TO_ANTIPODE, OUT, BACK


def _is_part_of_a_turn(cells: Term) -> Term:
    return (cells >= 1) & (cells < J)


@lemma(a, states=(J >= 2) >> _is_part_of_a_turn(cell_at(a + HALF) - cell_at(a)))
def half_turn_in_cells(goal: Term) -> Theorem:
    """An angle's antipode is in another cell, less than J cells on."""
    return by(goal)


ARE_SHORT = in_range(TO_ANTIPODE[2], J - 1) & in_range(OUT[2], J - 1) & in_range(BACK[2], J - 1)


@lemma(z, m, states=(J >= 2) >> ARE_SHORT)
def ways_are_short(goal: Term) -> Theorem:
    """Each search is among fewer than J cells."""
    return by(goal, half_turn_in_cells(START_ANGLE), half_turn_in_cells(QUARTER_TURN))


_COUNTS = Outline(way_labels, searches, crossing, cell_at, start, both_drawn)
_MOST = ceiling(lg(J))
_EACH_IS_SHORT = in_range(n, J - 1) >> in_range(way_labels(z, m, h, *WAY), k + 1)


@lemma(
    *_COUNTS.unknowns,
    k,
    states=_COUNTS(given([ARE_SHORT, forall(WAY, _EACH_IS_SHORT)], labels(z, m, h) <= 4 + 3 * k)),
)
def _labels_add_up(goal: Term) -> Theorem:
    each = assume(_COUNTS(forall(WAY, _EACH_IS_SHORT)))
    return Proof(goal).qed("", *(use(each, *map(_COUNTS, way)) for way in WAYS))


def count_labels(proof: Proof) -> Theorem:
    """Conclude the bound on the labels. The proof must know that J ≥ 2."""
    halves = few_halvings(ANSWERS, n, J), ends_meet(ANSWERS, n)
    each = by(bind(k, _EACH_IS_SHORT)(_MOST), *halves)
    proof.know(named("a search takes at most ⌈lg J⌉ labels", for_all(WAY, each)))
    adding = _labels_add_up(*_COUNTS.words, _MOST)
    return proof.qed("there are three searches, and four more labels", ways_are_short(z, m), adding)


_ANSWERS = bind(place_wanted, equal(label(h, z(listed(place_wanted))), answer))
_LENGTH, _PLACE = halvings(_ANSWERS, n), bind(t, middle(*ends(_ANSWERS, n, t)))
_ASKED, _FOUND = bind(t, listed(_PLACE(t))), range_end(_ANSWERS, n, n, FALSE)
_ARE_DRAWN = forall(i, in_range(listed(i), m))


@lemma(listed, states=given([n >= 0, _ARE_DRAWN], reads_its_answers(_LENGTH, _ASKED, _FOUND)))
def search_reads_its_answers(goal: Term) -> Theorem:
    """After the same answers, a search of a list K asks the same point, or ends in one place."""
    proof, both = Proof(goal, ends_meet(_ANSWERS, n)), (_ANSWERS, for_g(_ANSWERS), n)
    for done, case in (t, t < _LENGTH), (_LENGTH, t >= _LENGTH):
        same = every(s, done, equal(_ANSWERS(_PLACE(s)), for_g(_ANSWERS)(_PLACE(s))))
        proof.know(by((case & answered_alike(_LENGTH, _ASKED, t)) >> same, at=[]))
        proof.know(same_range(*both, done), same_stop(*both, done))
    stays = (ends_stay(answers, n, n) for answers in (_ANSWERS, for_g(_ANSWERS)))
    return proof.qed("", use(assume(_ARE_DRAWN), _PLACE(t)), *stays)


_STAGES = Outline(way_labels, way_query, change, kept, start, cell_at, edge, in_front, both_drawn)
_WAY = z, m, h, *WAY
_EACH_SEARCH = (n >= 0) >> reads_its_answers(way_labels(*_WAY), way_query(*_WAY), change(*_WAY))
_SEARCHES = forall([*WAY, h, g, t], _EACH_SEARCH)
_KEPT_ARE_DRAWN = forall([above, cell], in_range(kept(z, m, above, cell), m))
_PREMISES = _SEARCHES, _KEPT_ARE_DRAWN, in_range(start(z, m), m), ARE_SHORT


@lemma(*_STAGES.unknowns, states=_STAGES(given(_PREMISES, BY_QUERIES)))
def _stages_fit(goal: Term) -> Theorem:
    proof, searched = Proof(goal), assume(_STAGES(_SEARCHES))
    same_answers = _STAGES(every(s, t, ~differ(h, g, z(query(z, m, h, s)))))
    short = list(proof.known)
    lengths = [_STAGES(length) for length in LENGTHS]
    for way in WAYS:
        for targets, stage in ((h, g), way), ((g, h), map(for_g, way)):
            search = use(searched, *map(_STAGES, stage), *targets, t)
            proof.know(by(search.conclusion.args[1].args[0], search, *short))
    singles = [(as_term(0), _STAGES(start(z, m)))]
    singles += [(lengths[0] + turn, _STAGES(kept(z, m, *at))) for turn, at in enumerate(PROBES, 1)]
    alike = [
        proof.step("", (t > turn) >> ~differ(h, g, z(index)), use(assume(same_answers), turn))
        for turn, index in singles
    ]
    for way, length, into in zip(WAYS, lengths, (t - 1, INTO_OUT, INTO_BACK), strict=True):
        asked = _STAGES(way_query(z, m, h, *way))
        stage_is_alike(proof, same_answers, TRUE, length, asked, _STAGES(into))
        proof.know(use(searched, *map(_STAGES, way), h, g, _STAGES(into)))
    drawn = (use(assume(_STAGES(_KEPT_ARE_DRAWN)), *map(_STAGES, at)) for at in PROBES)
    proof.know(*alike, *drawn)
    return same_move(proof)


def prove_by_queries(clause: Term) -> Theorem:
    premises = assume(clause.args[0])
    is_kept = bind(j, in_cell(z(j), above, next_hit(z, m, above, cell)))
    drawn = by(in_range(kept(z, m, above, cell), m), premises, first_is_least(is_kept, m - 1))
    all_drawn, after = for_all([above, cell], drawn), cell + 1 + i
    search = search_reads_its_answers(bind(i, kept(z, m, above, after)))
    each = by(_EACH_SEARCH, generalise(i, use(all_drawn, above, after)), search)
    facts = [
        named("each search reads only what it asks", for_all([*WAY, h, g, t], each)),
        all_drawn,
        by(in_range(start(z, m), m), premises, first_is_least(bind(j, ~upper(z(j))), m - 1)),
        by(ARE_SHORT, premises, ways_are_short(z, m)),
        _stages_fit(*_STAGES.words),
    ]
    whole = named("so do the three stages in turn", solve(BY_QUERIES, facts))
    return discharge(clause.args[0], whole)
