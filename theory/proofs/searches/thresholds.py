"""Binary search ends between neighbouring draws, so it errs only within a gap at the target."""

from splitindex.theory.definitions import *
from splitindex.theory.definitions.search import backwards, first, first_yes, last_no
from splitindex.theory.definitions.threshold_search import POOL, SEARCH, error, halfway, is_new, z
from splitindex.theory.language.syntax import conjuncts
from splitindex.theory.library.exponentials import quotients
from splitindex.theory.library.search import (
    first_is_least,
    same_search,
    search_finds_a_change,
    search_is_short,
)
from splitindex.theory.library.sums import count_bounds
from splitindex.theory.library.windows import (
    all_narrow,
    bound_by_gaps,
    gap,
    pool_is_enough,
    quantiles_backwards,
)
from splitindex.theory.tactics import *

GAPS = (position, label(h)), (backwards(position), bind(x, ~label(h, x)))
no, yes = variable("a", INT), variable("e", INT)


def _neighbours(zero: Term, one: Term) -> Term:
    """A 0 and a 1 with no draw between them. The index m stands for no point."""
    before = (zero < m) & (position(z(j)) <= position(z(zero)))
    after = (one < m) & (position(z(one)) <= position(z(j)))
    return all_of(
        equal(zero, m) | (in_range(zero, m) & ~label(h, z(zero))),
        equal(one, m) | (in_range(one, m) & label(h, z(one))),
        every(j, m, before | after),
    )


FOUND = last_no(*SEARCH), first_yes(*SEARCH)


@lemma(z, m, states=(m >= 0) >> _neighbours(*FOUND))
def ends_between_neighbours(goal: Term) -> Theorem:
    """The search ends at a 0 and a 1 with no draw between them."""
    proof, alike = Proof(goal), bind(i, equal(position(z(i)), position(z(j))))
    twin = first(alike, m)
    has_twin = in_range(j, m) >> all_of(in_range(twin, m), alike(twin), is_new(z, twin))
    searched = proof.step(
        "the first draw at each position is a candidate", has_twin, first_is_least(alike, m), at=[j]
    )
    proof.know(search_finds_a_change(*SEARCH))
    outside = in_range(j, m) >> conjuncts(proof.goal)[-1].args[0].args[1](j)
    return proof.qed("", generalise(j, proof.step("", outside, searched, at=[twin])))


_MISTAKES = probability(x, ~equal(halfway(no, yes), label(h, x)))
_NARROW = all_narrow(GAPS, z, m, epsilon)


@lemma(
    z,
    m,
    no,
    yes,
    states=given([thresholds(h), _neighbours(no, yes), _NARROW], epsilon >= _MISTAKES),
)
def errs_within_a_gap(goal: Term) -> Theorem:
    """A threshold halfway between such neighbours errs on one side of the target, in its gap."""
    proof, (above, below) = Proof(goal), (gap(*each, z, m) for each in GAPS)
    too_high = (no < m) & ((yes >= m) | (position(z(no)) + position(z(yes)) >= 2 * threshold_of(h)))
    proof.know(generalise(j, use(assume(thresholds(h)), z(j))))
    for name, case, side in ("if too high", too_high, above), ("if too low", ~too_high, below):
        proof.average(
            f"{name}, it errs in the gap on that side", case >> (side >= _MISTAKES), at=[no, yes]
        )
    return proof.qed("")


def _pool(proof: Proof) -> None:
    size = ratio(log(ratio(2, delta)), epsilon)
    proof.know(pool_is_enough(size, epsilon, 2), *quotients(size))


def _labels(clause: Term) -> Theorem:
    proof = Proof(clause)
    _pool(proof)
    search = [bind(m, part)(POOL) for part in SEARCH]
    facts = search_is_short(*search, POOL + 1), count_bounds(search[0], POOL)
    return proof.qed("there are at most m candidates", *facts)


def _error(clause: Term) -> Theorem:
    proof, points = Proof(clause, quantiles_backwards(position)), (draw(omega), POOL)
    _pool(proof)
    run = given([m >= 0, thresholds(h), _NARROW], error(z, m, h) <= epsilon)
    each_run = by(run, ends_between_neighbours(z, m), errs_within_a_gap(z, m, *FOUND))
    return bound_by_gaps(proof, GAPS, POOL, epsilon, use(for_all([z, m], each_run), *points))


def _by_queries(clause: Term) -> Theorem:
    proof = Proof(clause)
    answers = bind(j, label(g, z(j)))
    return proof.conclude("the search reads only what it asks", same_search(*SEARCH, answers, t))


def prove_binary_search(statement: Term) -> Theorem:
    return by_parts(statement, _labels, _error, _by_queries)
