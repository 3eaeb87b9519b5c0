"""Masses of stretches of the line, from the masses of the half-lines that bound them."""

from functools import cache

from splitindex.theory.definitions import *
from splitindex.theory.tactics import *

_A, _B, _C, _D = (variable(name, POINT, BOOL) for name in "ABCD")


def _is_half_line(event: Term) -> Term:
    return forall([x, y], given([event(y), position(x) <= position(y)], event(x)))


def _chance(event: Term) -> Term:
    return probability(x, event(x))


@cache
def _nested() -> Theorem:
    """Of two left half-lines one holds the other, so their common part has the lesser mass."""
    both = _A(x) & _B(x)
    lesser = equal(probability(x, both), least(_chance(_A), _chance(_B)))
    proof = Proof(forall([_A, _B], given(map(_is_half_line, (_A, _B)), lesser)))
    facts = []
    for inner, outer in ((_A, _B), (_B, _A)):
        within = forall(x, inner(x) >> outer(x))
        same = averaged(x, equal(indicator(both), indicator(inner(x))), use(assume(within), x))
        facts += [discharge(within, same), monotone(x, both, inner(x))]
    return proof.qed("", *facts, at=[])


@cache
def _stretch() -> Theorem:
    before_stop, before_start = bind(x, _A(x) & _B(x)), bind(x, _C(x) | _D(x))
    inside = before_stop(x) & ~before_start(x)
    width = least(_chance(_A), _chance(_B)) - greatest(_chance(_C), _chance(_D))
    premises = map(_is_half_line, (_A, _B, _C, _D))
    proof = Proof(
        forall([_A, _B, _C, _D], given(premises, equal(probability(x, inside), greatest(0, width))))
    )
    either = indicator(_C(x)) + indicator(_D(x)) - indicator(_C(x) & _D(x))
    rest = indicator(before_stop(x)) - indicator(before_stop(x) & before_start(x))
    return proof.qed(
        "the mass of a stretch is the difference of the masses of two half-lines",
        *(use(_nested(), *pair) for pair in ((_A, _B), (_C, _D), (before_stop, before_start))),
        *(proof.step("", _is_half_line(event), at=[]) for event in (before_stop, before_start)),
        averaged(x, equal(indicator(before_start(x)), either)),
        averaged(x, equal(indicator(inside), rest)),
    )


def stretch_mass(
    event: Term, stops: tuple[Term, Term], starts: tuple[Term, Term], *facts: Theorem
) -> Theorem:
    """P(event) = max(0, min P(stop) − max P(start)).

    Each stop and start is a formula saying that x lies in some left half-line. The facts must
    show that the event is to lie in both stops and in neither start.
    """
    half_lines = [bind(x, formula) for formula in (*stops, *starts)]
    lemma = use(_stretch(), *half_lines)
    inside = (stops[0] & stops[1]) & ~(starts[0] | starts[1])
    return by(
        equal(probability(x, event), lemma.conclusion.args[1].args[1]),
        lemma,
        *(by(_is_half_line(half_line), at=[]) for half_line in half_lines),
        averaged(x, equal(indicator(event), indicator(inside)), *facts, at=[x]),
    )


def half_line_of_mass(proof: Proof, level: Operand, end: Term) -> tuple[Term, Theorem]:
    """With no atoms, a left half-line has mass `level`, or the nearer of 0 and 1 if none can."""
    share = least(1, greatest(0, level))
    inner = (share > 0) & (share < 1)
    before = position(x) < end
    found = exists(end, inner >> equal(probability(x, before), share))
    proof.obtain(end, by(found, use(assume(atomless), share), at=[0]))
    event = (share >= 1) | (inner & before)
    cases = [
        discharge(case, averaged(x, equal(indicator(event), value), assume(case)))
        for case, value in ((share >= 1, 1), (share <= 0, 0), (inner, indicator(before)))
    ]
    return event, proof.step("", equal(probability(x, event), share), *cases)
