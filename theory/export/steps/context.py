"""What the parts of one step's search share: numbered formulas, and names for terms."""

from collections.abc import Callable

from splitindex.theory.export.steps.search import Clause, Search
from splitindex.theory.export.terms import INFIX, TermWriter, infix
from splitindex.theory.kernel.terms import INT, Sort, Term

Signed = tuple[Term, bool]
"""A formula, and whether it holds."""


class Context:
    def __init__(self, terms: TermWriter) -> None:
        self.terms, self.search = terms, Search()
        self.bindings: list[str] = []
        self._numbers: dict[Term, int] = {}
        self._formulas: dict[int, Term] = {}
        self._names: dict[Term, str] = {}

    def literal(self, formula: Term, holds: bool) -> int:
        number = self._numbers.setdefault(formula, len(self._numbers) + 1)
        self._formulas[number] = formula
        return number if holds else -number

    def formula(self, literal: int) -> Term:
        return self._formulas[abs(literal)]

    def truth(self, formula: Term) -> bool | None:
        """Its value in the case under study, if it has one."""
        number = self._numbers.get(formula, 0)
        if number in self.search.holding:
            return True
        return False if -number in self.search.holding else None

    def exclude(self, case: list[Signed], proof: Callable[[], str], guarded: bool = False) -> bool:
        """Add that these cannot all be so, and say if that is new. Only used proofs are written."""
        literals = tuple(self.literal(formula, holds) for formula, holds in case)
        return self.search.add(Clause(literals, proof, guarded))

    def bind(self, text: str) -> str:
        """A short name for the text, within the step's proof."""
        name = f"s{len(self.bindings)}"
        self.bindings.append(f"let {name} := {text} in")
        return name

    def name(self, term: Term, wanted: "Sort | None" = None) -> str:
        if wanted == INT or not term.args:
            return self.terms.write(term, wanted)
        if term not in self._names:
            if term.op == "not":
                text = f"~ {self.name(term.args[0])}"
            elif term.op in INFIX:
                text = f"{self.name(term.args[0])} {infix(term)} {self.name(term.args[1])}"
            else:
                text = self.terms.write(term)
            self._names[term] = self.bind(text)
        return self._names[term]

    def says(self, formula: Term, holds: bool) -> str:
        return self.name(formula) if holds else f"~ {self.name(formula)}"

    def exclude_by_equation(
        self, case: list[Signed], equation: Term, proof: Callable[[], str]
    ) -> bool:
        """Add that the case gives the equation. Its proof calls the case's parts q0, q1, ..."""

        def clause_proof() -> str:
            parts = "".join(f" (q{k} : {self.says(*part)})" for k, part in enumerate(case))
            return f"(fun{parts} (differ : ~ {self.name(equation)}) => differ {proof()})"

        return self.exclude([*case, (equation, False)], clause_proof)
