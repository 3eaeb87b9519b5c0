"""Quantifier-free steps, written in SMT-LIB and decided by both z3 and cvc5."""

from collections.abc import Sequence
from functools import cache

from theory.kernel.terms import ARITHMETIC, BOOL, INT, ORDER, REAL, Sort, Term, normal

# Counts of solver work, not seconds, so that a verdict does not depend on the machine.
Z3_LIMIT, CVC5_LIMIT = 20_000_000, 500_000
INTERPRETED = (*ARITHMETIC, *ORDER, "=", "not", "and", "or", "=>", "ite")


class Script:
    """An SMT-LIB script that asserts the formulas.

    What the solvers do not interpret (a variable, exp, a sum, an expectation, a quantifier)
    becomes an unknown function of its largest closed parts, one function for each shape that is
    left. The true meaning is one such function, so an unsatisfiable script has no true model.
    No name from a term reaches the solvers.
    """

    def __init__(self, formulas: Sequence[Term]) -> None:
        self._unknowns: dict[object, str] = {}
        self._declarations: list[str] = []
        self._sorts: dict[Sort, str] = {BOOL: "Bool", INT: "Real", REAL: "Real"}
        self.variables: dict[str, Term] = {}
        assertions = [f"(assert {self._write(normal(formula))})" for formula in formulas]
        lines = ["(set-logic QF_UFNIRA)", *self._declarations, *assertions, "(check-sat)"]
        self.text = "\n".join(lines) + "\n"

    def _write(self, term: Term) -> str:
        """The term in SMT-LIB, where every number is a Real."""
        if term.op == "number":
            size = f"(/ {abs(term.data.numerator)}.0 {term.data.denominator}.0)"
            size = f"{abs(term.data)}.0" if term.sort == INT else size
            return f"(- {size})" if term.data < 0 else size
        if term.op == "floor":
            return f"(to_real (to_int {self._write(term.args[0])}))"
        if term.op in INTERPRETED:
            return f"({term.op} {' '.join(map(self._write, term.args))})"
        parts: list[Term] = []
        shape = term.sort, _shape(term, parts), tuple(self._sort(part.sort) for part in parts)
        if shape not in self._unknowns:
            name = self._unknowns[shape] = f"f{len(self._unknowns)}"
            result = "Int" if term.sort == INT else self._sort(term.sort)
            self._declarations.append(f"(declare-fun {name} ({' '.join(shape[2])}) {result})")
            if term.op == "variable":
                self.variables[name] = term
        call = self._unknowns[shape]
        if parts:
            call = f"({call} {' '.join(map(self._write, parts))})"
        return f"(to_real {call})" if term.sort == INT else call

    def _sort(self, sort: Sort) -> str:
        if sort not in self._sorts:
            self._sorts[sort] = f"S{len(self._sorts)}"
            self._declarations.append(f"(declare-sort {self._sorts[sort]} 0)")
        return self._sorts[sort]


def _shape(term: Term, parts: list[Term]) -> object:
    """The term with a hole for each largest closed part that is no function, added to `parts`."""
    children: list[object] = []
    for arg in term.args:
        if arg.loose or isinstance(arg.sort, tuple):
            children.append(_shape(arg, parts))
        else:
            children.append(None)
            parts.append(arg)
    return term.op, term.data, tuple(children)


@cache
def ask_z3(text: str) -> tuple[str, dict[str, str]]:
    """`sat`, `unsat` or `unknown`, and the model if there is one."""
    import z3

    solver = z3.SimpleSolver(ctx=z3.Context())
    solver.set(rlimit=Z3_LIMIT)
    solver.from_string(text)
    answer = str(solver.check())
    model = solver.model() if answer == "sat" else {}
    return answer, {str(name): str(model[name]) for name in model}


@cache
def ask_cvc5(text: str) -> str:
    """`sat`, `unsat` or `unknown`."""
    import cvc5

    terms = cvc5.TermManager()
    solver, symbols = cvc5.Solver(terms), cvc5.SymbolManager(terms)
    solver.setOption("rlimit-per", str(CVC5_LIMIT))
    solver.setOption("nl-cov", "true")  # complete for polynomials, unlike the default
    solver.setOption("nl-ext", "light")
    parser = cvc5.InputParser(solver, symbols)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, text, "step")
    output = ""
    while not (command := parser.nextCommand()).isNull():
        output += command.invoke(solver, symbols)
    return output.strip()
