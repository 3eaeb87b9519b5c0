"""Nonlinear steps, as laws of the real numbers."""

from splitindex.theory.kernel.rules import Theorem, solve
from splitindex.theory.kernel.terms import (
    BOOL,
    REAL,
    KernelError,
    Term,
    normal,
    variable,
)
from splitindex.theory.language.logic import given
from splitindex.theory.tactics.advice import atoms, failure
from splitindex.theory.tactics.steps import for_all, named, use


def algebra(goal: Term, *facts: Theorem, name: str = "") -> Theorem:
    """Prove a nonlinear step as a law of the real numbers.

    Sums, probabilities and integers become plain real variables. The solvers are complete for
    such problems, and often lost in the same ones with integers about. Give it few facts.

    >>> from splitindex.logic import *
    >>> algebra(4 * mass(h) * (1 - mass(h)) <= 1)
    <Theorem ⊢ 4·Mass(h)·(1 − Mass(h)) ≤ 1>
    """
    claim = given([fact.conclusion for fact in facts], goal)
    unknowns: dict[Term, Term] = {}

    def abstracted(term: Term) -> Term:
        if next(atoms(term), None) is not term:
            return term.func(*map(abstracted, term.args))
        sort = BOOL if term.sort == BOOL else REAL
        return unknowns.setdefault(term, variable(f"#{len(unknowns)}", sort))

    law = abstracted(normal(claim))
    try:
        general = for_all(list(unknowns.values()), solve(law))
    except KernelError as error:
        words = {atom: abstracted(normal(atom)) for atom in [*atoms(goal), *atoms(claim)]}
        raise failure(error, name, goal, [~law], words) from None
    return named(name, solve(goal, [use(general, *unknowns), *facts]))
