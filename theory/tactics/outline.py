"""The outline of a proof: its premises, its witnesses and its named steps."""

from collections.abc import Iterable

from splitindex.theory.kernel.rules import Theorem, assume, discharge, generalise, solve
from splitindex.theory.kernel.terms import KernelError, Operand, Term
from splitindex.theory.language.syntax import bound_variable, conjuncts, expose
from splitindex.theory.tactics.steps import by


class Proof:
    """A proof in progress. It starts by fixing the goal's variables and assuming its premises.

    Variables keep the names that the goal gives them. Every step may use the premises, and
    what `obtain` and `know` have added to them.
    """

    def __init__(self, goal: Term, *known: Theorem) -> None:
        self.known = list(known)
        self._layers: list[Term] = []
        self._witnesses: list[tuple[Term, Term, Theorem]] = []
        while (layer := expose(goal)).op in ("forall", "=>"):
            self._layers.append(layer)
            if layer.op == "forall":
                goal = layer.args[0](bound_variable(layer.args[0]))
            else:
                self.known += map(assume, conjuncts(layer.args[0]))
                goal = layer.args[1]
        self.goal = goal

    def know(self, *facts: Theorem) -> None:
        self.known += facts

    def step(
        self, name: str, goal: Term, *facts: Theorem, at: Iterable[Operand] | None = None
    ) -> Theorem:
        """Prove one step, which `splitindex show` lists if it has a name."""
        return by(goal, *facts, *self.known, at=at, name=name)

    def obtain(self, witness: Term, existence: Theorem) -> Theorem:
        """From ∃v A(v), let the new variable `witness` be such a v. Returns A(witness)."""
        negated = expose(existence.conclusion)
        if negated.op != "not" or negated.args[0].op != "forall":
            raise KernelError("obtain: the theorem must start with ∃")
        formula = negated.args[0].args[0](witness).args[0]
        self._witnesses.append((witness, formula, existence))
        self.know(assume(formula))
        return self.known[-1]

    def qed(self, name: str, *facts: Theorem, at: Iterable[Operand] | None = None) -> Theorem:
        """The last step, which proves what is left of the goal. Returns the whole goal."""
        theorem = self.step(name, self.goal, *facts, at=at)
        for witness, formula, existence in reversed(self._witnesses):
            absurd = solve(~formula, [discharge(formula, theorem), assume(~self.goal)])
            theorem = solve(
                self.goal, [discharge(~self.goal, generalise(witness, absurd)), existence]
            )
        for layer in reversed(self._layers):
            if layer.op == "forall":
                theorem = generalise(bound_variable(layer.args[0]), theorem)
            else:
                for premise in conjuncts(layer.args[0]):
                    theorem = discharge(premise, theorem)
                theorem = solve(layer, [theorem])
        return theorem
