"""The draws hit every cell, and then the three-stage learner's error is four cells at most."""

from splitindex.theory.definitions import *
from splitindex.theory.definitions.three_stage import *
from splitindex.theory.language.syntax import expose
from splitindex.theory.library.draws import in_unit, independent_draws
from splitindex.theory.library.exponentials import *
from splitindex.theory.library.lifted import (
    arc_masses,
    is_whole,
    turn_in_unit,
    turn_of_difference,
)
from splitindex.theory.library.probability import probability_bounds, union_bound
from splitindex.theory.library.search import first_is_least, range_brackets
from splitindex.theory.library.windows import pool_is_enough, shared_failure
from splitindex.theory.proofs.searches import cells
from splitindex.theory.proofs.searches.cell_queries import (
    count_labels,
    prove_by_queries,
    ways_are_short,
)
from splitindex.theory.proofs.searches.stages import Outline
from splitindex.theory.tactics import *

a, w = variable("a", REAL), variable("w", REAL)
_IS_WIDTH = (J > 0) >> ((WIDTH > 0) & equal(J * WIDTH, 1))


@lemma(states=_IS_WIDTH)
def cells_fill_a_turn(goal: Term) -> Theorem:
    """J cells make one turn."""
    return algebra(goal, ratio_times_divisor(1, J))


@lemma(states=(J > 8) >> all_of(*cells.GRID))
def edges_are_regular(goal: Term) -> Theorem:
    """The edges of the cells are evenly spaced, and each angle is in the cell that CellAt gives."""
    proof = Proof(goal)
    known = *proof.known, cells_fill_a_turn()
    in_cell = by((cell_at(a) <= J * a) & (J * a < cell_at(a) + 1))
    for fact in cells.GRID:
        each = Proof(fact)
        each.know(
            algebra(each.goal, *each.known, *known, *([in_cell] if fact == cells.HOLD else []))
        )
        proof.know(each.qed(""))
    return proof.qed("")


_WRAPS = in_range(wrapped(cell), J) & (in_range(cell, J) >> equal(wrapped(cell), cell))


@lemma(cell, states=(J > 0) >> _WRAPS)
def numbers_wrap_round(goal: Term) -> Theorem:
    """Less whole turns, a cell's number is from 0 to J − 1. Such a number stays as it is."""
    turns = floor(edge(cell))
    return algebra(
        goal, cells_fill_a_turn(), turn_in_unit(edge(cell)), is_whole(turns), is_whole(turns + 1)
    )


_IS_ARC = equal(equal(cell_at(turn(position(x))), wrapped(cell)), on_arc(x, edge(cell), WIDTH))


@lemma(x, cell, states=(J > 0) >> _IS_ARC)
def cell_is_an_arc(goal: Term) -> Theorem:
    """Cell c is the arc of one cell's length from its edge."""
    proof, angle, begins = Proof(goal, cells_fill_a_turn()), turn(position(x)), turn(edge(cell))
    apart, past = cell_at(angle) - wrapped(cell), angle - begins
    facts = turn_in_unit(J * angle), is_whole(apart), is_whole(apart + 1)
    is_in = equal(equal(apart, 0), (past >= 0) & (past < WIDTH))
    proof.know(algebra(is_in, *proof.known, *facts))
    below = by((J > 0) >> (wrapped(cell) + 1 <= J), numbers_wrap_round(cell))
    proof.know(algebra(begins + WIDTH <= 1, *proof.known[:2], below))
    difference = turn_of_difference(position(x), edge(cell), position(x) - edge(cell))
    proof.know(algebra(_IS_ARC, *proof.known[2:], difference))
    return proof.qed("")


_ANY_CELLS = Outline(in_cell, wrapped)
_IS_KEPT = in_cell(z(kept(z, m, above, cell)), above, wrapped(cell))
_HIT = hit(z, m, above, wrapped(cell))


@lemma(
    *_ANY_CELLS.unknowns,
    states=_ANY_CELLS(
        given([J >= 1, _HIT, equal(wrapped(wrapped(cell)), wrapped(cell))], _IS_KEPT)
    ),
)
def _hit_cell_keeps_a_point(goal: Term) -> Theorem:
    proof, found = Proof(goal), expose(_ANY_CELLS(next_hit(z, m, above, cell)))
    step, own = found.args[0], _ANY_CELLS(wrapped(cell))
    stays = equal(make("iterate", step, cell, n), if_else(n >= 1, own, cell))
    proof.induct("", n, stays, iterate_start(step, cell, 0), iterate_step(step, cell, n))
    proof.have("", equal(found, own), at=[J])
    return proof.conclude(
        "", first_is_least(bind(j, _ANY_CELLS(in_cell)(z(j), above, found)), m - 1)
    )


_ALL_HIT = every(cell, J, hit(z, m, above, cell))


@lemma(z, m, above, cell, states=given([J > 0, _ALL_HIT], cells.KEEPS_ONE))
def kept_point_is_in_its_cell(goal: Term) -> Theorem:
    """If all cells of a circle are hit, the point kept for a cell lies in that cell."""
    proof, own, point = Proof(goal), wrapped(cell), z(kept(z, m, above, cell))
    proof.know(
        by(J >= 1, assume(J > 0)),
        numbers_wrap_round(cell),
        numbers_wrap_round(own),
        use(assume(_ALL_HIT), own),
    )
    proof.know(_hit_cell_keeps_a_point(*_ANY_CELLS.words), cell_is_an_arc(point, cell))
    return proof.qed("")


_ANY_KEPT = Outline(kept)


@lemma(*_ANY_KEPT.unknowns, z, m, states=_ANY_KEPT(cells.ARE_CHANGES))
def searches_end_at_changes(goal: Term) -> Theorem:
    """A search for b ends between a cell without b and one with it, or at an end of its way."""
    return Proof(goal).qed("", range_brackets(_ANY_KEPT(ANSWERS), n, n))


@lemma(
    z,
    m,
    states=given(
        [hit(z, m, FALSE, 0), hit(z, m, TRUE, 0)], both_drawn(z, m) & ~upper(z(start(z, m)))
    ),
)
def _starts_on_the_trace(goal: Term) -> Theorem:
    return by(goal, first_is_least(bind(j, ~upper(z(j))), m - 1), at=[])


_LIFTED = lifted_circle(tau), in_unit(tau), *IS_PLANE, J > 8


@lemma(z, m, states=given([*_LIFTED, all_hit(z, m)], error(z, m, h) <= 4 * WIDTH))
def hits_suffice(goal: Term) -> Theorem:
    """If every cell is hit, the error is four cells at most."""
    proof = Proof(goal)
    is_kept = proof.step("", cells.KEEPS_ONE, kept_point_is_in_its_cell(z, m, above, cell))
    facts = [
        for_all([above, cell], is_kept),
        searches_end_at_changes(kept, z, m),
        _starts_on_the_trace(z, m),
        proof.step("", hit(z, m, FALSE, 0) & hit(z, m, TRUE, 0), at=[0]),
        edges_are_regular(),
        ways_are_short(z, m),
        cells.plane_is_learnt(*cells.CELLS.words, z, m),
    ]
    return proof.qed("", *facts)


_REST = probability(x, ~in_cell(x, above, cell))
_TRACE = lifted_circle(tau), tau > 0, tau <= HALF, J > 0


@lemma(above, cell, states=given([*_TRACE, in_range(cell, J)], 1 - tau * WIDTH >= _REST))
def cells_are_heavy(goal: Term) -> Theorem:
    """A cell has mass τ/J or more."""
    proof, arc = Proof(goal), on_arc(x, edge(cell), WIDTH)
    is_light = in_unit(WIDTH) & (tau * WIDTH <= (1 - tau) * WIDTH)
    proof.know(algebra(is_light, *map(assume, _TRACE), cells_fill_a_turn(), is_whole(J)))
    is_arc = equal(in_cell(x, above, cell), equal(upper(x), above) & arc)
    proof.know(
        generalise(x, proof.step("", is_arc, cell_is_an_arc(x, cell), numbers_wrap_round(cell)))
    )
    for case, circle in (above, upper(x)), (~above, ~upper(x)):
        proof.average("", case >> (_REST + probability(x, circle & arc) <= 1))
    return proof.qed("", arc_masses(edge(cell), WIDTH))


_MISSED = probability(omega, ~every(cell, J, hit(draw(omega), m, above, cell)))
_ENOUGH = tau * WIDTH * m >= log(ratio(2 * J, delta))
_DRAWS = INDEPENDENT, *_TRACE, m >= 0, delta > 0, _ENOUGH


@lemma(m, above, states=given(_DRAWS, delta >= 2 * _MISSED))
def cells_are_rarely_missed(goal: Term) -> Theorem:
    """After (J/τ)ln(2J/δ) draws, a circle has an empty cell with chance δ/2 at most."""
    proof, outside, small = Proof(goal), bind(x, ~in_cell(x, above, cell)), exp(-(tau * WIDTH * m))
    missed = ~hit(draw(omega), m, above, cell)
    chance = probability(omega, missed)
    proof.average("", chance <= probability(omega, every(j, m, outside(draw(omega, j)))))
    facts = independent_draws(outside, m), probability_bounds(x, outside(x))
    powers = power_monotone(_REST, 1 - tau * WIDTH, m), power_below_exp(tau * WIDTH, m)
    name, is_rare = "all draws miss a cell with chance exp(−τm/J) at most", chance <= small
    rare = proof.step(
        name, in_range(cell, J) >> is_rare, cells_are_heavy(above, cell), *facts, *powers
    )
    proof.know(by(every(cell, J, is_rare), generalise(cell, rare), at=[]))
    proof.average("", probability(omega, some(cell, J, missed)) >= _MISSED)
    proof.know(union_bound(function([cell, omega], missed), J, small))
    enough = 2 * J * small <= delta
    proof.have("which is δ/(2J) at most", enough, in_logs(enough, ratio(2 * J, delta) > 1))
    return proof.qed("add up over the J cells")


def _fine_cells(proof: Proof) -> None:
    most = ratio(4, epsilon)
    proof.have("", most <= J)
    proof.calculate("", (J > 8) & (epsilon >= 4 * WIDTH), *quotients(most), cells_fill_a_turn())


def _labels(clause: Term) -> Theorem:
    proof = Proof(clause)
    _fine_cells(proof)
    return count_labels(proof)


def _error(clause: Term) -> Theorem:
    proof = Proof(clause)
    _fine_cells(proof)
    return proof.qed("four cells are at most ε", hits_suffice(z, m))


def _chance(clause: Term) -> Theorem:
    proof, size = Proof(clause), ratio(J, tau) * log(ratio(2 * J, delta))
    _fine_cells(proof)
    proof.calculate(
        "",
        (tau * WIDTH > 0) & equal(tau * WIDTH * size, log(ratio(2 * J, delta))),
        *quotients(ratio(J, tau)),
        cells_fill_a_turn(),
    )
    proof.know(pool_is_enough(size, tau * WIDTH, 2 * J))
    fails = expose(proof.goal.args[0], keep=[probability_over(OUTCOME)]).args[1]
    misses = [~every(cell, J, hit(draw(omega), POOL, side, cell)) for side in (FALSE, TRUE)]
    has_cause = proof.step(
        "failure takes an empty cell",
        fails(omega) >> any_of(*misses),
        hits_suffice(draw(omega), POOL),
    )
    union = shared_failure(2)(fails, *(bind(omega, miss) for miss in misses))
    rare = (cells_are_rarely_missed(POOL, side) for side in (FALSE, TRUE))
    return proof.qed(
        "each circle has one with chance δ/2 at most", generalise(omega, has_cause), union, *rare
    )


def prove_lifted_upper(statement: Term) -> Theorem:
    return by_parts(statement, _labels, _error, _chance, prove_by_queries)
