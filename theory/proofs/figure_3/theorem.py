"""Theorem 4: its premises and constants give the setting of the analysis, in both forms."""

from theory.definitions import (
    H,
    S,
    ball,
    delta,
    distance,
    epsilon,
    g,
    h,
    k,
    radius,
    rho,
    splittable,
    tau,
)
from theory.exponentials import (
    power_of_successor,
    power_of_zero_exponent,
    power_positive,
)
from theory.facts import omega
from theory.figure_3 import K, T, alive, cover_radius, length, t, target
from theory.kernel.rules import Theorem, assume, discharge, generalise
from theory.kernel.terms import Operand, Term, normal
from theory.linear import linearly
from theory.logic import (
    define,
    exists,
    forall,
    function,
)
from theory.proofs.figure_3.closed_form import prove_closed_form
from theory.proofs.figure_3.constants import (
    COVERED,
    FINITE,
    HALF,
    RARELY_SEPARATED,
    Constants,
    within,
)
from theory.proofs.figure_3.luck import BAD_ROUND, risk_of_failure
from theory.proofs.figure_3.runs import (
    BALLS_SPLIT,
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
from theory.syntax import conjuncts
from theory.tactics import Proof, algebra, by, by_induction, for_all, use

EACH_BALL_SPLITS = function([H], BALLS_SPLIT)(S)
covers = define(
    "Covers",
    [S, H, radius],
    forall(h, S(h) >> H(h)) & forall(h, H(h) >> exists(g, S(g) & (distance(h, g) <= radius))),
)
EVERY_BALL_SPLITS = define(
    "BallsSplit",
    [],
    forall(
        radius,
        (radius >= epsilon / 2) >> splittable(ball(H, target, 4 * radius), rho, radius, tau),
    ),
)
_GENERIC = H, g, cover_radius, epsilon


def _apply(lemma: Theorem, values: tuple[Operand, ...], *facts: Theorem) -> Theorem:
    """A lemma of the analysis for this class, neighbour, radius and accuracy."""
    conclusion = function(_GENERIC, lemma.conclusion)(*values)
    for formula in SETTING:
        if normal(formula) in lemma.hypotheses:
            lemma = discharge(formula, lemma)
    return linearly(conclusion, use(for_all(_GENERIC, lemma), *values), *facts)


def _setting(constants: Constants, values: tuple[Operand, ...]) -> list[Theorem]:
    """What the constants contribute to the setting."""
    ranges, lengths, last = (
        function(_GENERIC, formula)(*values) for formula in (RANGES, LENGTHS, LAST_LENGTH)
    )
    known = constants.phases_suffice, within(epsilon, rho, tau), constants.radius_is_small
    table = constants.value_of(length)
    halves = linearly(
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
        linearly(ranges, constants.draws_suffice, *known),
        generalise(t, halves),
        linearly(last, use(table, T), *known, name="the last length, with ε₀, is within ε"),
        constants.rounds_suffice,
    ]


def _chance(
    constants: Constants, values: tuple[Operand, ...], proof: Proof, *facts: Theorem
) -> Theorem:
    risk = _apply(risk_of_failure(), values, *facts, *proof.known)
    bad_round = function([cover_radius], BAD_ROUND)(values[2])
    radius_fits = [assume(RARELY_SEPARATED)] if constants is COVERED else []
    in_all = algebra(K * bad_round <= delta, constants.misses_are_rare, *radius_fits)
    return proof.qed(
        "", linearly(proof.goal, risk, in_all, name="so it fails with chance at most δ")
    )


def prove_finite(statement: Term, accuracy: Term) -> Theorem:
    """The target is its own neighbour, and no answer removes it."""
    sure, likely = map(Proof, conjuncts(statement))
    values = S, target, 0, accuracy
    setting = *_setting(FINITE, values), no_length(target)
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
    clauses = sure.qed("", error, use(stays, k)), _chance(FINITE, values, likely, *setting, inside)
    return linearly(statement, *clauses)


def prove_covered(statement: Term, accuracy: Term, factor: int) -> Theorem:
    """The neighbour is a member of the cover within ε₀ of the target."""
    sure, likely, closed = map(Proof, conjuncts(statement))
    values = H, g, cover_radius, accuracy
    setting = _setting(COVERED, values)
    error = _apply(final_error(), values, *setting, *sure.known)

    cover = assume(covers(S, H, cover_radius)), assume(H(target))
    every_target = by(covers.args[0](S, H, cover_radius).args[1], cover[0])
    likely.obtain(g, by(exists(g, S(g) & NEAR), use(every_target, target), cover[1]))
    clamped = linearly(
        BALLS_SPLIT.args[0](t),
        use(COVERED.value_of(length), t),
        use(assume(EVERY_BALL_SPLITS), length(t)),
        name="by the clamp, the premise holds at every Δ(t)",
    )
    facts = *setting, generalise(t, clamped)
    clauses = sure.qed("", error), _chance(COVERED, values, likely, *facts)
    return linearly(statement, *clauses, prove_closed_form(closed, factor))
