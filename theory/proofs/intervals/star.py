"""A star of intervals: one leaf in each of N equal slots, with gaps since intervals are closed."""

from splitindex.theory.claims.intervals import SPOKES_ARE_LONG
from splitindex.theory.definitions import *
from splitindex.theory.library.levels import (
    are_levels,
    interval_fills,
    interval_mass,
    intervals_exist,
    placed,
)
from splitindex.theory.library.slots import cuts_into, slots_exist, slots_in_order
from splitindex.theory.proofs.corollary_3.star import nothing_splits
from splitindex.theory.tactics import *

_slot = variable("w", REAL)


def prove_intervals_star(statement: Term) -> Theorem:
    proof, gap = Proof(statement), (_slot - epsilon) / 4
    name = "cut the line into N slots of mass w"
    proof.choose(name, _slot, cuts_into(1, N, _slot), slots_exist(1, N))
    proof.calculate("each has mass over ε", _slot > epsilon)
    start, stop = i * _slot + gap, i * _slot + _slot - gap
    fits = are_levels(start, stop)
    ends = slots_in_order(_slot, -1, i), slots_in_order(_slot, i, N)
    proof.know(generalise(i, proof.step("", in_range(i, N) >> fits, *ends)))
    name = "take an interval in each slot, with a small gap on both sides"
    planned = intervals_exist(bind(i, start), bind(i, stop), N)
    proof.choose(name, leaf, every(i, N, placed(leaf(i), start, stop)), planned)
    proof.average("", distance(centre, leaf(i)) >= mass(leaf(i)))
    with proof.showing("each spoke is long", SPOKES_ARE_LONG) as spoke:
        spoke.know(interval_mass(leaf(i)))
    facts = interval_fills(leaf(i), x), interval_fills(leaf(j), x), slots_in_order(_slot, j, i)
    apart = ~(differ(centre, leaf(i), x) & differ(centre, leaf(j), x))
    pair = proof.step("", given([in_range(i, N), in_range(j, i)], apart), *facts, at=[i, j, x])
    proof.know(named("no point is in two leaves", by(DISJOINT, for_all([i, j, x], pair), at=[])))
    proof.have("so no point splits the star", NOTHING_SPLITS, nothing_splits)
    proof.have("", every(i, N, intervals(leaf(i))))
    return proof.qed("", at=[leaf])
