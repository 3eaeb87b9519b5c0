"""The best lower bound on a class's index that a proved claim of the ledger gives.

A claim that S is (ρ, ε, τ)-splittable holds of every part of S, and at every smaller τ.
"""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import Any

from splitindex.impl.classes.circle.hypotheses import Circle
from splitindex.impl.classes.line.hypotheses import Intervals, LineClass, Thresholds
from splitindex.impl.classes.sphere.hypotheses import Semicircles, Sphere
from splitindex.impl.core.hypothesis_class import HypothesisClass
from splitindex.impl.estimate.result import ClassQuestion, Proved
from splitindex.theory import definitions as the
from splitindex.theory.claims import TOPICS
from splitindex.theory.claims.claim import Status
from splitindex.theory.kernel.terms import Term
from splitindex.theory.language.enclosure import Undecided, enclose
from splitindex.theory.language.evaluation import Unbound, Values, evaluate
from splitindex.theory.language.syntax import as_written, conjuncts, spine

# The definition that all members meet. A subclass may label or draw otherwise, so it has none.
MEMBERS = {
    Thresholds: the.thresholds,
    Intervals: the.intervals,
    Circle: the.arcs,
    Semicircles: the.semicircles,
    Sphere: the.separators,
}
TINY = Fraction(1, 10**9)  # the share of ε at which premises on τ are read, for the limit τ → 0


def proved_lower_bound(question: ClassQuestion[Any]) -> Proved:
    """A claim applies only if its premises can be decided, and hold."""
    found = [Proved(Fraction(0), None)]
    for claim_id, premises, arguments in _splitting_claims():
        with suppress(Unbound, Undecided):
            if (rho := _rho(question, premises, *arguments)) is not None:
                found.append(Proved(rho, claim_id))
    return max(found, key=lambda proved: proved.lower)


def true_words(space: HypothesisClass[Any], centre: Any) -> Values:
    """What the words in the claims' premises mean for this class, with h at the centre."""

    def mass(hypothesis: Any) -> Fraction:
        cells = space.cells([hypothesis])
        return cells.where(space.predict([hypothesis], cells.points)[0]).mass

    members = MEMBERS.get(type(space))
    return {
        **{word: lambda _, word=word: word is members for word in MEMBERS.values()},
        the.uniform: lambda _: members is the.separators,
        the.D: space.dimension if isinstance(space, Sphere) else 0,
        the.atomless: isinstance(space, LineClass) and not space.distribution.atoms,
        the.h: centre,
        the.mass: mass,
    }


def _splitting_claims() -> Iterator[tuple[str, list[Term], list[Term]]]:
    """Each clause that says, if its premises hold, that a set is splittable."""
    for claim in (claim for topic in TOPICS for claim in topic.CLAIMS):
        for clause in conjuncts(claim.statement) if claim.reach is Status.PROVED else ():
            _, premises, conclusion = as_written(clause)
            head, arguments = spine(conclusion)
            if head is the.splittable and arguments[2] is the.epsilon:
                yield claim.id, premises, arguments


def _rho(
    question: ClassQuestion[Any], premises: list[Term], subset: Term, rho: Term, _: Term, tau: Term
) -> Fraction | None:
    """The clause's ρ, if it applies."""
    centre = question.ball[0] if question.ball else None
    values = {**true_words(question.space, centre), the.epsilon: question.epsilon}
    values[the.tau] = question.tau or TINY * question.epsilon
    if not _contains(subset, question, values):
        return None
    conditions = [*premises, the.tau <= tau]
    values |= _least_alpha(conditions, values)
    if not all(evaluate(condition, values) for condition in conditions):
        return None
    if not question.tau:
        values[the.tau] = Fraction(0)
        values |= _least_alpha(conditions, values)
    return enclose(evaluate(rho, values)).low


def _contains(subset: Term, question: ClassQuestion[Any], values: Values) -> bool:
    """Whether the claim's set holds all that is asked about."""
    head, arguments = spine(subset)
    if head is not the.ball:
        return subset is the.S or subset is MEMBERS.get(type(question.space))
    members, centre, radius = arguments
    return bool(
        question.ball
        and centre is the.h
        and _contains(members, question, values)
        and question.ball[1] <= evaluate(radius, values)
    )


def _least_alpha(conditions: list[Term], values: Values) -> Values:
    """Lemma 1 trades ρ for τ by α. The condition that ties α to τ is linear, and is made tight."""
    for condition in conditions:
        if {the.alpha, the.tau} <= condition.free:
            small, large = condition.args
            at_0, at_1 = (evaluate(small - large, {**values, the.alpha: end}) for end in (0, 1))
            if at_0 != at_1:
                return {the.alpha: Fraction(at_0) / (at_0 - at_1)}
    return {}
