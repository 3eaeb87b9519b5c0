"""The lemmas on plain real numbers that one file's steps use."""

from splitindex.theory.export.steps.context import Signed
from splitindex.theory.export.steps.polynomials import Unknowns
from splitindex.theory.export.steps.products import product_tactic
from splitindex.theory.kernel.terms import Term


class ArithmeticLemmas:
    def __init__(self) -> None:
        self.texts: list[str] = []
        self._names: dict[str, str] = {}

    def refuting(self, case: list[Signed], is_linear: bool) -> tuple[str, list[Term]]:
        """A lemma that the comparisons cannot all be so, and the terms to apply it to."""
        unknowns = Unknowns()
        constraints = [unknowns.constraint(comparison, holds) for comparison, holds in case]

        def write(term: Term) -> str:
            if term in unknowns.numbers:
                return f"x{unknowns.numbers[term]}"
            if term.op == "number":
                return f"({term.data})"
            return f"({write(term.args[0])} {term.op} {write(term.args[1])})"

        binders = "".join(f" (x{number} : R)" for number in unknowns.numbers.values())
        premises = "".join(f"{'' if holds else '~ '}{write(part)} -> " for part, holds in case)
        statement = f"{binders} : {premises}False"
        if statement not in self._names:
            tactic = "lra" if is_linear else product_tactic(constraints)
            name = self._names[statement] = f"arithmetic{len(self._names)}"
            self.texts.append(f"Lemma {name}{statement}.\nProof. intros; {tactic}. Qed.")
        return self._names[statement], list(unknowns.numbers)
