"""A lemma: a written statement, proved once, and used at any values."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from inspect import getdoc

from splitindex.theory.kernel.rules import Theorem, restate
from splitindex.theory.kernel.terms import Operand, Term, normal
from splitindex.theory.language.derivation import LemmaNote
from splitindex.theory.tactics.steps import by, for_all, use


@dataclass(frozen=True, eq=False)
class Lemma:
    """Call it with a value for each parameter, or with none to get it as it is stated."""

    parameters: tuple[Term, ...]
    statement: Term
    prove: Callable[[Term], Theorem]

    @cached_property
    def theorem(self) -> Theorem:
        proved = self.prove(self.statement)
        if normal(proved.conclusion) != normal(self.statement):
            proved = by(self.statement, proved, at=self.parameters)  # such as ∀k, by induction
        name = self.prove.__name__
        is_general = str(self.prove.__module__).startswith("splitindex.theory.library")
        note = LemmaNote(name, getdoc(self.prove) or "", is_general, name.startswith("_"))
        return restate(proved, self.statement, note)

    @cached_property
    def _general(self) -> Theorem:
        return for_all(self.parameters, self.theorem)

    def __call__(self, *values: Operand) -> Theorem:
        return use(self._general, *values) if values else self.theorem


def lemma(*parameters: Term, states: Term) -> Callable[[Callable[[Term], Theorem]], Lemma]:
    """Decorate a function from the statement to its proof. The docstring says it in words.

    Calling the result with a value for each of the `parameters` gives that instance.

    >>> from splitindex.logic import *
    >>> @lemma(h, states=mass(h) <= 1)
    ... def mass_is_small(goal):
    ...     "No mass is over 1."
    ...     return Proof(goal).conclude("it is a probability", ranges)
    >>> mass_is_small(g)
    <Theorem ⊢ Mass(g) ≤ 1>
    """
    return lambda prove: Lemma(parameters, states, prove)
