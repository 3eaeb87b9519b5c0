"""Theorem 4: its premises and constants give the setting of the analysis, in both forms."""

from splitindex.theory.claims.theorem_4 import BALLS_SPLIT, EVERY_BALL_SPLITS
from splitindex.theory.definitions import *
from splitindex.theory.definitions.figure_3 import K, T, alive, cover_radius, length
from splitindex.theory.definitions.schedule import RARELY_SEPARATED
from splitindex.theory.language.syntax import conjuncts
from splitindex.theory.library.exponentials import (
    power_of_successor,
    power_of_zero_exponent,
    power_positive,
)
from splitindex.theory.proofs.theorem_4.closed_form import prove_closed_form
from splitindex.theory.proofs.theorem_4.constants import ON_COVER, ON_FINITE, Sufficiency, within
from splitindex.theory.proofs.theorem_4.luck import BAD_ROUND, risk_of_failure
from splitindex.theory.proofs.theorem_4.runs import (
    IN_CLASS,
    LAST_LENGTH,
    LENGTHS,
    NEAR,
    RANGES,
    SETTING,
    at_the_start,
    final_error,
    keeping,
    no_length,
)
from splitindex.theory.tactics import *

_GENERIC = H, g, cover_radius, epsilon


def _apply(lemma: Theorem, values: tuple[Operand, ...], *facts: Theorem) -> Theorem:
    """A lemma of the analysis for this class, neighbour, radius and accuracy."""
    conclusion = function(_GENERIC, lemma.conclusion)(*values)
    for formula in SETTING:
        if normal(formula) in lemma.hypotheses:
            lemma = discharge(formula, lemma)
    return by(conclusion, use(for_all(_GENERIC, lemma), *values), *facts)


def _setting(constants: Sufficiency, values: tuple[Operand, ...]) -> list[Theorem]:
    """What the constants contribute to the setting."""
    ranges, lengths, last = (
        function(_GENERIC, formula)(*values) for formula in (RANGES, LENGTHS, LAST_LENGTH)
    )
    known = constants.phases_suffice, within(epsilon, rho, tau), constants.radius_is_small
    table = constants.value_of(length)
    halves = by(
        lengths.args[0](t),
        use(table, t),
        use(table, t - 1),
        power_of_successor(HALF, t - 1),
        power_of_zero_exponent(HALF),
        power_positive(HALF, t),
        *known,
        name="each length is at least half the one before",
    )
    return [
        by(ranges, constants.draws_suffice, *known),
        generalise(t, halves),
        by(last, use(table, T), *known, name="the last length, with ε₀, is within ε"),
        constants.rounds_suffice,
    ]


def _chance(
    constants: Sufficiency, values: tuple[Operand, ...], proof: Proof, *facts: Theorem
) -> Theorem:
    risk = _apply(risk_of_failure(), values, *facts, *proof.known)
    bad_round = function([cover_radius], BAD_ROUND)(values[2])
    radius_fits = [assume(RARELY_SEPARATED)] if constants is ON_COVER else []
    in_all = algebra(K * bad_round <= delta, constants.misses_are_rare, *radius_fits)
    return proof.qed("", by(proof.goal, risk, in_all, name="so it fails with chance at most δ"))


def prove_finite(statement: Term, accuracy: Term) -> Theorem:
    """The target is its own neighbour, and no answer removes it."""
    sure, likely = map(Proof, conjuncts(statement))
    values = S, target, 0, accuracy
    setting = *_setting(ON_FINITE, values), no_length(target)
    stays = by_induction(
        k,
        alive(omega, k, target),
        use(at_the_start()[0], target),
        assume(S(target)),
        keeping(target),
        name="the target is never removed",
    )
    error = _apply(final_error(), values, *setting, *sure.known)
    inside = by(function([H], IN_CLASS)(S), assume(S(target)), at=[])
    clauses = (
        sure.qed("", error, use(stays, k)),
        _chance(ON_FINITE, values, likely, *setting, inside),
    )
    return by(statement, *clauses)


def prove_covered(statement: Term, accuracy: Term, factor: int) -> Theorem:
    """The neighbour is a member of the cover within ε₀ of the target."""
    sure, likely, closed = map(Proof, conjuncts(statement))
    values = H, g, cover_radius, accuracy
    setting = _setting(ON_COVER, values)
    error = _apply(final_error(), values, *setting, *sure.known)

    cover = assume(covers(S, H, cover_radius)), assume(H(target))
    every_target = by(covers.args[0](S, H, cover_radius).args[1], cover[0])
    likely.obtain(g, by(exists(g, S(g) & NEAR), use(every_target, target), cover[1]))
    clamped = by(
        BALLS_SPLIT.args[0](t),
        use(ON_COVER.value_of(length), t),
        use(assume(EVERY_BALL_SPLITS), length(t)),
        name="by the clamp, the premise holds at every Δ(t)",
    )
    facts = *setting, generalise(t, clamped)
    clauses = sure.qed("", error), _chance(ON_COVER, values, likely, *facts)
    return by(statement, *clauses, prove_closed_form(closed, factor))
